#include "sim/past/1/contact.h"

#include "sim/contact/contact.h"
#include "sim/rope/rope.h"
#include "sim/state/world_data.h"

static void rub_hulls(manifold *t) {
    t->friction = (t->a->class->friction + t->b->class->friction) / 4;
}

static bool rolls_over_nothing(const manifold *t, const sim_shape *solid,
                               const relative_motion *relative) {
    (void)t, (void)solid, (void)relative;
    return false;
}

static void meet_plainly(manifold *t) {
    (void)t;
}

static void meet_no_water_edges(const sim_world *world, body *boat, vec3 travel, int64_t margin,
                                solver *into) {
    (void)world, (void)boat, (void)travel, (void)margin, (void)into;
}

void physics1_resolve_contacts(sim_world *world) {
    static const contact_rules rules = {
        .rub_hulls = rub_hulls,
        .rolls_over = rolls_over_nothing,
        .meet_ground = meet_plainly,
        .meet_level_edge = meet_plainly,
        .meet_water_edges = meet_no_water_edges,
    };
    contact_resolve(world, &rules);
}

void physics1_note_move(sim_world *world, uint32_t boat, command_type by) {
    if (by == COMMAND_RECALL) {
        rope_untie(world, BOAT(world, boat, id));
    }
}

void physics1_migrate_groundings(sim_world *world) {
    for (uint32_t boat = 0; boat < world_boat_count(world); boat++) {
        if ((BOAT(world, boat, flags) & (BOAT_AGROUND | BOAT_SUNK)) == BOAT_AGROUND) {
            BOAT(world, boat, refloat_ticks) = (int32_t)world->level->desc.tick_rate;
        }
    }
}
