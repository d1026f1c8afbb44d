#include "server/game/triggers.h"

#include "net/protocol/slots.h"
#include "sim/query/query.h"

#include <stdlib.h>
#include <string.h>

#define WIDEST_CIRCLE (64 * ONE(16))
#define NARROWEST_CIRCLE (ONE(16) / 4)

enum {
    CIRCLE_TESTS_PER_STEP = 20000
};

uint32_t trigger_set_find(const trigger_set *set, bool has, uint32_t from, uint32_t count) {
    const uint64_t none = has ? 0 : UINT64_MAX;
    while (from < count && trigger_set_has(set, from) != has) {
        from = set->words[from / 64] == none ? from / 64 * 64 + 64 : from + 1;
    }
    return from < count ? from : count;
}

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
    watch->count = count;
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
    for (int kind = 0; kind < VISITOR_KINDS; kind++) {
        free(watch->visitors[kind].items);
    }
    free(watch->moves);
}

trigger_visitor *triggers_visitor(trigger_watch *watch, entity_ref visitor) {
    ASSERT((int)visitor.kind < VISITOR_KINDS);
    const uint32_t slot = id_slot(visitor.id);
    trigger_visitor *items = slots_reach(watch->visitors[visitor.kind].items,
                                         &watch->visitors[visitor.kind].count, slot, sizeof *items);
    if (items == NULL) {
        return NULL;
    }
    watch->visitors[visitor.kind].items = items;
    return &items[slot];
}

bool triggers_add_move(trigger_watch *watch, const trigger_move *move) {
    if (watch->first_move > 0 && watch->first_move >= triggers_backlog(watch)) {
        memmove(watch->moves, watch->moves + watch->first_move,
                triggers_backlog(watch) * sizeof *move);
        watch->move_end -= watch->first_move;
        watch->first_move = 0;
    }
    trigger_move *moves =
        slots_reach(watch->moves, &watch->move_capacity, watch->move_end, sizeof *move);
    if (moves != NULL) {
        watch->moves = moves;
        moves[watch->move_end++] = *move;
    }
    return moves != NULL;
}

/* ---- Who has moved ---- */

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

static bool is_in_circle(const trigger_visitor *visitor, vec3 at) {
    const vec3 apart = vec3_sub(at, visitor->center);
    return vec3_largest(apart) < visitor->radius &&
           vec3_dot(apart, apart) < visitor->radius * visitor->radius;
}

/* Gives the count of triggers that it looked at. */
static int64_t draw_circle(const trigger_watch *watch, trigger_visitor *visitor) {
    const vec3 at = visitor->center = visitor->to;
    int64_t radius = WIDEST_CIRCLE, tests = 0;
    tree_walk walk;
    tree_walk_start(&walk, &watch->tree, (bounds){at, {radius, 0, radius}});
    for (uint32_t i = 0; radius > 0 && tree_walk_next(&walk, &i); tests++) {
        while (radius > 0 && area_covers(&watch->areas[i], at.x, at.z, radius) == COVER_SOME) {
            radius = radius > NARROWEST_CIRCLE ? radius / 2 : 0;
        }
    }
    visitor->radius = radius;
    return tests;
}

/* One who stays within their circle enters and leaves nothing. */
static void follow_visitors(trigger_watch *watch, const sim_world *world) {
    int64_t tests_left = CIRCLE_TESTS_PER_STEP;
    for (uint32_t i = 0; i < count_visitors(watch, world); i++) {
        entity_ref who;
        const vec3 from = watch->starts[i], to = locate(world, i, &who);
        trigger_visitor *visitor = who.id != 0 ? triggers_visitor(watch, who) : NULL;
        if (visitor == NULL) {
            continue;
        }
        visitor->has_moved = visitor->id != who.id || !is_in_circle(visitor, visitor->to) ||
                             !is_in_circle(visitor, from) || !is_in_circle(visitor, to);
        visitor->swept_id = who.id;
        visitor->from = from;
        visitor->to = to;
        visitor->is_located = true;
        if (visitor->has_moved && tests_left > 0) {
            tests_left -= draw_circle(watch, visitor);
        }
    }
}

static void add_moves(trigger_watch *watch, uint64_t tick, entity_kind kind, move_part part) {
    for (uint32_t slot = 0; slot < watch->visitors[kind].count; slot++) {
        trigger_visitor *visitor = &watch->visitors[kind].items[slot];
        if (part == MOVE_EXITS) {
            if (visitor->id != 0 && visitor->id != visitor->swept_id) {
                triggers_add_move(watch,
                                  &(trigger_move){tick, {kind, visitor->id}, .part = MOVE_REMOVAL});
            }
            visitor->id = visitor->swept_id;
            visitor->swept_id = 0;
        }
        if (visitor->id != 0 && visitor->has_moved) {
            triggers_add_move(
                watch,
                &(trigger_move){tick, {kind, visitor->id}, part, visitor->from, visitor->to});
        }
    }
}

bool triggers_sweep(trigger_watch *watch, const sim_world *world) {
    const uint32_t backlog = triggers_backlog(watch);
    follow_visitors(watch, world);
    for (move_part part = MOVE_EXITS; part <= MOVE_ENTRIES; part++) {
        add_moves(watch, world_tick(world), ENTITY_BOAT, part);
        add_moves(watch, world_tick(world), ENTITY_PERSON, part);
    }
    return triggers_backlog(watch) > backlog;
}

uint32_t triggers_list_inside(const trigger_watch *watch, entity_kind kind, uint32_t trigger,
                              uint32_t *ids, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t slot = 0; trigger < watch->count && slot < watch->visitors[kind].count; slot++) {
        const trigger_visitor *visitor = &watch->visitors[kind].items[slot];
        const bool is_inside =
            visitor->is_located
                ? area_covers(&watch->areas[trigger], visitor->to.x, visitor->to.z, 0) == COVER_ALL
                : trigger_set_has(&visitor->inside, trigger);
        if (visitor->id != 0 && is_inside && count++ < capacity) {
            ids[count - 1] = (uint32_t)visitor->id;
        }
    }
    return count;
}

/* ---- What they entered and left ---- */

static trigger_set find_near(const trigger_watch *watch, const trigger_move *move,
                             int64_t *tests_left) {
    trigger_set near = {{0}};
    tree_walk walk;
    tree_walk_start(
        &walk, &watch->tree,
        bounds_sweep((bounds){.middle = move->from}, vec3_sub(move->to, move->from), 0));
    for (uint32_t i = 0; tree_walk_next(&walk, &i); --*tests_left) {
        trigger_set_put(&near, i, true);
    }
    return near;
}

static void tell(const trigger_move *move, uint32_t trigger, bool enters, telling_budget *budget,
                 trigger_listener listener) {
    budget->events--;
    if (listener.hear != NULL) {
        listener.hear(listener.context,
                      &(trigger_crossing){move->tick, move->visitor, trigger, enters});
    }
}

static bool tell_first_move(trigger_watch *watch, telling_budget *budget,
                            trigger_listener listener) {
    const trigger_move *move = &watch->moves[watch->first_move];
    trigger_visitor *visitor = triggers_visitor(watch, move->visitor);
    ASSERT(visitor != NULL); /* It was reached when the move was noted. */
    visitor->told_id = move->visitor.id;
    const trigger_set suspects =
        move->part == MOVE_ENTRIES ? find_near(watch, move, &budget->tests) : visitor->inside;
    for (uint32_t i = watch->next_trigger;
         (i = trigger_set_find(&suspects, true, i, watch->count)) < watch->count; i++) {
        if (budget->events <= 0) {
            watch->next_trigger = i;
            return false;
        }
        budget->tests--;
        const map_area *area = &watch->areas[i];
        const bool is_there = move->part != MOVE_REMOVAL;
        const bool stays = is_there && area_covers(area, move->to.x, move->to.z, 0) == COVER_ALL;
        const bool touches = stays || (is_there && area_is_crossed(area, move->from, move->to));
        if (move->part == MOVE_ENTRIES && touches && !trigger_set_has(&visitor->inside, i)) {
            trigger_set_put(&visitor->inside, i, true);
            tell(move, i, true, budget, listener);
        }
        if (move->part == MOVE_ENTRIES ? touches && !stays : !touches) {
            trigger_set_put(&visitor->inside, i, false);
            tell(move, i, false, budget, listener);
        }
    }
    return true;
}

bool triggers_tell(trigger_watch *watch, uint64_t tick, telling_budget *budget,
                   trigger_listener listener) {
    for (; triggers_backlog(watch) > 0 && watch->moves[watch->first_move].tick <= tick;
         watch->first_move++, watch->next_trigger = 0) {
        if (budget->tests-- <= 0 || !tell_first_move(watch, budget, listener)) {
            return false;
        }
    }
    return true;
}
