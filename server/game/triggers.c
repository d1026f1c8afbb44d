#include "server/game/triggers.h"

#include "net/protocol/slots.h"
#include "sim/query/query.h"

#include <stdlib.h>
#include <string.h>

static bounds bounds_of(const map_area *area) {
    const int64_t reach = area->shape == WATER_EVERYWHERE
                              ? MAX_COORDINATE_M * ONE(17)
                              : (area->half_x + area->half_z + 1) * ONE(8);
    return (bounds){{area->center_x * ONE(8), 0, area->center_z * ONE(8)}, {reach, 0, reach}};
}

bool triggers_init(trigger_watch *watch, const sim_world *world) {
    const level_desc *level = level_describe(world_level(world));
    const uint32_t count = level->triggers.count;
    if (count == 0) {
        return true;
    }
    bounds *boxes = calloc(count, sizeof *boxes);
    watch->areas = calloc(count, sizeof *watch->areas);
    watch->starts =
        calloc(world_capacity(world, ENTITY_BOAT) + world_capacity(world, ENTITY_PERSON),
               sizeof *watch->starts);
    bool ok = boxes != NULL && watch->areas != NULL && watch->starts != NULL;
    for (uint32_t i = 0; ok && i < count; i++) {
        area_init(&watch->areas[i], &AREA_OF(&level->triggers.items[i]));
        boxes[i] = bounds_of(&watch->areas[i]);
    }
    ok = ok && tree_build(&watch->tree, boxes, count);
    free(boxes);
    return ok;
}

void triggers_free(trigger_watch *watch) {
    tree_free(&watch->tree);
    free(watch->areas);
    free(watch->starts);
    free(watch->inside.items);
    free(watch->touched.items);
}

/* ---- Who is where ---- */

static uint32_t count_visitors(const trigger_watch *watch, const sim_world *world) {
    return watch->areas != NULL
               ? world_count(world, ENTITY_BOAT) + world_count(world, ENTITY_PERSON)
               : 0;
}

/* Its place on the map. The id is 0 for someone aboard, since their boat stands for them. */
static vec3 locate(const sim_world *world, uint32_t index, entity_ref *visitor) {
    const uint32_t boats = world_count(world, ENTITY_BOAT);
    vec3 at = {0};
    if (index < boats) {
        sim_boat boat;
        world_read(world, ENTITY_BOAT, index, boat.fields);
        at = boat_position(world, &boat);
        *visitor = (entity_ref){ENTITY_BOAT, boat.id};
    } else {
        sim_person person;
        world_read(world, ENTITY_PERSON, index - boats, person.fields);
        world_person_position(world, &person, &at);
        *visitor = (entity_ref){ENTITY_PERSON, person_is_aboard(&person) ? 0 : person.id};
    }
    return (vec3){at.x, 0, at.z};
}

void triggers_note_starts(trigger_watch *watch, const sim_world *world) {
    for (uint32_t i = 0; i < count_visitors(watch, world); i++) {
        watch->starts[i] = locate(world, i, &(entity_ref){0});
    }
}

static int compare_visits(const void *left, const void *right) {
    const trigger_visit *a = left, *b = right;
    if (a->visitor.kind != b->visitor.kind) {
        return (int)a->visitor.kind - (int)b->visitor.kind;
    }
    return a->visitor.id != b->visitor.id ? a->visitor.id - b->visitor.id
                                          : (int)a->trigger - (int)b->trigger;
}

static void sort_visits(visit_list *list) {
    if (list->count > 1) {
        qsort(list->items, list->count, sizeof *list->items, compare_visits);
    }
}

static void add_visit(visit_list *list, trigger_visit visit) {
    trigger_visit *items = slots_reach(list->items, &list->capacity, list->count, sizeof visit);
    if (items != NULL) {
        list->items = items;
        items[list->count++] = visit;
    }
}

static void find_touched(trigger_watch *watch, const sim_world *world) {
    visit_list *touched = &watch->touched;
    touched->count = 0;
    for (uint32_t i = 0; i < count_visitors(watch, world); i++) {
        trigger_visit visit;
        const vec3 from = watch->starts[i], to = locate(world, i, &visit.visitor);
        tree_walk walk;
        tree_walk_start(&walk, &watch->tree,
                        bounds_sweep((bounds){.middle = from}, vec3_sub(to, from), 0));
        while (visit.visitor.id != 0 && tree_walk_next(&walk, &visit.trigger)) {
            const map_area *area = &watch->areas[visit.trigger];
            visit.stays = area_covers(area, to.x, to.z, 0) == COVER_ALL;
            if (visit.stays || area_is_crossed(area, from, to)) {
                add_visit(touched, visit);
            }
        }
    }
    sort_visits(touched);
}

static bool is_listed(const visit_list *list, const trigger_visit *visit) {
    return list->count > 0 &&
           bsearch(visit, list->items, list->count, sizeof *visit, compare_visits) != NULL;
}

void triggers_sweep(trigger_watch *watch, const sim_world *world, trigger_listener *listener,
                    void *context) {
    find_touched(watch, world);
    visit_list *inside = &watch->inside;
    const visit_list *touched = &watch->touched;
    for (uint32_t i = 0; listener != NULL && i < inside->count; i++) {
        if (!is_listed(touched, &inside->items[i])) {
            listener(context, &inside->items[i], false);
        }
    }
    for (uint32_t i = 0; listener != NULL && i < touched->count; i++) {
        if (!is_listed(inside, &touched->items[i])) {
            listener(context, &touched->items[i], true);
        }
        if (!touched->items[i].stays) {
            listener(context, &touched->items[i], false);
        }
    }
    inside->count = 0;
    for (uint32_t i = 0; i < touched->count; i++) {
        if (touched->items[i].stays) {
            add_visit(inside, touched->items[i]);
        }
    }
}

/* ---- Saving ---- */

void trigger_write(const level_desc *level, uint32_t trigger, byte_writer *writer) {
    bytes_put_varint(writer, trigger);
    bytes_put_text(writer, level->triggers.items[trigger].name);
}

int32_t trigger_read(const level_desc *level, byte_reader *reader) {
    const uint64_t was = bytes_get_varint(reader);
    char name[NAME_CAPACITY];
    bytes_get_text(reader, name, sizeof name);
    const trigger_desc *triggers = level->triggers.items;
    if (was < level->triggers.count && strcmp(triggers[was].name, name) == 0) {
        return (int32_t)was;
    }
    for (uint32_t i = 0; name[0] != '\0' && i < level->triggers.count; i++) {
        if (strcmp(triggers[i].name, name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

void triggers_save(const trigger_watch *watch, const level_desc *level, byte_writer *writer) {
    for (uint32_t i = 0; i < watch->inside.count; i++) {
        const trigger_visit *visit = &watch->inside.items[i];
        bytes_put_varint(writer, (uint64_t)visit->visitor.id);
        bytes_put_varint(writer, visit->visitor.kind);
        trigger_write(level, visit->trigger, writer);
    }
    bytes_put_varint(writer, 0);
}

void triggers_restore(trigger_watch *watch, const level_desc *level, byte_reader *reader) {
    watch->inside.count = 0;
    for (sim_id visitor; (visitor = id_read(reader)) != 0;) {
        const entity_kind kind = (entity_kind)bytes_get_up_to(reader, ENTITY_PERSON);
        const int32_t trigger = trigger_read(level, reader);
        if (trigger >= 0) {
            add_visit(&watch->inside, (trigger_visit){{kind, visitor}, (uint32_t)trigger, true});
        }
    }
    sort_visits(&watch->inside);
}
