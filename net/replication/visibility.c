#include "net/replication/visibility.h"

#include <stdlib.h>
#include <string.h>

visibility_list *visibility_create(uint32_t capacity) {
    return calloc(1, sizeof(visibility_list) + capacity * sizeof(visibility_entry));
}

/* Where the boat is, or would go. */
static uint32_t place_of(const visibility_list *visibility, sim_id boat) {
    uint32_t low = 0;
    for (uint32_t high = visibility->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (visibility->items[middle].boat < boat) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

boat_visibility visibility_of(const visibility_list *visibility, sim_id boat) {
    const uint32_t at = place_of(visibility, boat);
    return at < visibility->count && visibility->items[at].boat == boat
               ? visibility->items[at].visibility
               : VISIBILITY_USUAL;
}

bool visibility_set(visibility_list *visibility, const sim_world *world, sim_id boat,
                    boat_visibility wanted) {
    if (visibility_of(visibility, boat) == wanted) {
        return true;
    }
    uint32_t kept = 0, pinned = 0, others = 0;
    for (uint32_t i = 0; i < visibility->count; i++) {
        const visibility_entry item = visibility->items[i];
        if (item.visibility != VISIBILITY_USUAL && world_find(world, ENTITY_BOAT, item.boat) >= 0) {
            visibility->items[kept++] = item;
            pinned += item.visibility == VISIBILITY_PINNED;
            others += item.boat != boat;
        }
    }
    visibility->count = kept;
    if (others == VISIBILITY_MAX_BOATS ||
        (wanted == VISIBILITY_PINNED && pinned == VISIBILITY_MAX_PINNED)) {
        return false;
    }
    const uint32_t at = place_of(visibility, boat);
    if (others == kept) {
        memmove(visibility->items + at + 1, visibility->items + at,
                (visibility->count++ - at) * sizeof *visibility->items);
    }
    visibility->revision++;
    visibility->items[at] = (visibility_entry){boat, wanted};
    return true;
}
