#include "net/replication/map.h"

void map_turn_page(map_page *page, const sim_world *world) {
    *page = (map_page){.tick = (uint32_t)world_tick(world),
                       .first_slot = page->end_slot % ID_SLOTS,
                       .end_slot = ID_SLOTS};
    for (uint32_t i = 0; i < world_count(world, ENTITY_BOAT); i++) {
        const uint32_t slot = id_slot(world_id_at(world, ENTITY_BOAT, i));
        if (page->count == MAP_PAGE_BOATS) {
            page->end_slot = slot;
            break;
        }
        if (slot >= page->first_slot) {
            page->boats[page->count++] = map_boat_at(world, i);
        }
    }
}

void map_write_page(const map_page *page, const visibility_list *visibility, net_message *message) {
    map_page shown = *page;
    shown.count = 0;
    for (uint32_t i = 0; i < page->count; i++) {
        if (!visibility_hides(visibility, page->boats[i].id)) {
            shown.boats[shown.count++] = page->boats[i];
        }
    }
    map_page_write(&shown, message);
}
