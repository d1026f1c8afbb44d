#include "sim/rope/rope.h"

#include "sim/query/ropes.h"
#include "sim/state/boat.h"

/* A rope breaks when it is stretched by a twentieth of its length plus this much. */
#define LEAST_STRETCH THOUSANDTHS(100, 16)

/* A boat that was moved farther than this beyond a rope's length is not hauled back. */
#define HAULED_BACK THOUSANDTHS(250, 16)

static void link_rope(sim_world *world, const sim_rope *rope) {
    world_link(world, ENTITY_ROPE, rope->id, ENTITY_BOAT, rope->boat);
    if (rope->other != 0) {
        world_link(world, ENTITY_ROPE, rope->id, ENTITY_BOAT, rope->other);
    }
}

void rope_remove(sim_world *world, uint32_t index) {
    const sim_rope *rope = world_rope(world, index);
    const sim_id ends[] = {rope->boat, rope->other};
    for (int i = 0; i < 2; i++) {
        const int32_t boat = world_find(world, ENTITY_BOAT, ends[i]);
        if (boat >= 0) {
            boat_wake(world, (uint32_t)boat);
        }
    }
    link_rope(world, rope);
    store_remove(&world->stores[ENTITY_ROPE], index);
}

void rope_untie(sim_world *world, sim_id boat) {
    for (uint32_t i = world_count(world, ENTITY_ROPE); i-- > 0;) {
        if (world_rope(world, i)->boat == boat || world_rope(world, i)->other == boat) {
            rope_remove(world, i);
        }
    }
}

static bool is_overstretched(const sim_world *world, const sim_rope *rope) {
    return rope->breaking_load != 0 &&
           vec3_length(rope_span(world, rope)) > rope->length + rope->length / 20 + LEAST_STRETCH;
}

void ropes_note_move(sim_world *world, uint32_t boat, command_type by) {
    (void)by;
    BOAT(world, boat, flags) |= BOAT_MOVED;
}

static bool is_left_behind(const sim_world *world, const sim_rope *rope, uint32_t boat,
                           uint32_t other) {
    return ((BOAT(world, boat, flags) | BOAT(world, other, flags)) & BOAT_MOVED) != 0 &&
           vec3_length(rope_span(world, rope)) > rope->length + HAULED_BACK;
}

void ropes_prepare(sim_world *world) {
    for (uint32_t i = 0; i < world_count(world, ENTITY_ROPE);) {
        const sim_rope *rope = world_rope(world, i);
        uint32_t boat = 0;
        int32_t other = 0;
        const bool made_fast = rope_boats(world, rope, &boat, &other);
        const uint32_t far = other >= 0 ? (uint32_t)other : boat;
        if (is_overstretched(world, rope) ||
            (made_fast && is_left_behind(world, rope, boat, far))) {
            world_emit(world, (sim_event){.type = EVENT_ROPE_BROKE,
                                          .rope = rope->id,
                                          .boat = rope->boat,
                                          .other = rope->other});
            rope_remove(world, i);
            continue;
        }
        if (made_fast) {
            BOAT(world, boat, flags) |= BOAT_HELD;
            BOAT(world, far, flags) |= BOAT_HELD;
        }
        link_rope(world, rope);
        i++;
    }
}
