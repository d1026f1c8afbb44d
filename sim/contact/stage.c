#include "sim/contact/stage.h"

#include "sim/contact/contact.h"
#include "sim/contact/level_edge.h"
#include "sim/contact/water_edge.h"
#include "sim/state/boat.h"

/* The cosine of the steepest deck that carries a hull, or road that wheels roll on: 45 degrees. */
#define STEEPEST_FLOOR THOUSANDTHS(707, 30)

/* The highest kerb that wheels mount. */
#define KERB THOUSANDTHS(300, 16)

/* Wet sides grip half as well as a deck does. */
static void rub_hulls(manifold *t) {
    const bool carries = fixed_abs(t->normal.y) > STEEPEST_FLOOR;
    t->friction = (t->a->class->friction + t->b->class->friction) / (carries ? 2 : 4);
    t->kind = carries ? MANIFOLD_CARRYING : MANIFOLD_PLAIN;
}

static bool is_on_wheels(const body *b) {
    return b->class->desc->wheels.count > 0 && b->frame.axes.y.y > STEEPEST_FLOOR;
}

static void meet_ground(manifold *t) {
    t->kind =
        t->normal.y > STEEPEST_FLOOR && is_on_wheels(t->a) ? MANIFOLD_ROLLING : MANIFOLD_PLAIN;
}

/* Without its side, a kerb is met by its top, which lifts the hull. */
static bool rolls_over(const manifold *t, const sim_shape *solid, const relative_motion *relative) {
    if (t->normal.y > ONE(29) || !is_on_wheels(t->a)) {
        return false;
    }
    relative_motion raised = *relative;
    raised.frame.origin.y -= KERB;
    raised.margin = 0;
    /* The hull must be clear where it meets the solid, even if it is not yet moving that way. */
    const vec3 toward =
        basis_undo(&t->a->frame.axes, vec3_scale(t->normal, KERB + relative->margin, 30));
    raised.motion = vec3_add(raised.motion, toward);
    patch found;
    return collide_shapes(&t->a->class->shape, solid, &raised, 1, &found) == 0;
}

static const contact_rules rules = {
    .rub_hulls = rub_hulls,
    .rolls_over = rolls_over,
    .meet_ground = meet_ground,
    .meet_level_edge = level_edge_meet,
    .meet_water_edges = water_edges_collide,
};

static int32_t any_of(const int32_t row[BLOCK_BOATS]) {
    int32_t any = 0;
    for (int at = 0; at < BLOCK_BOATS; at++) {
        any |= row[at];
    }
    return any;
}

static void prepare_block(sim_world *world, uint32_t block) {
    boat_block *boats = world_block(world, block);
    if ((any_of(boats->flags) & (BOAT_TURNING_BACK | BOAT_MOVED)) == 0) {
        return;
    }
    for (uint32_t at = 0; at < BLOCK_BOATS; at++) {
        boats->flags[at] &= ~BOAT_MOVED;
        if ((boats->flags[at] & BOAT_TURNING_BACK) != 0) {
            level_edge_turn_back(world, block * BLOCK_BOATS + at);
        }
    }
}

/* A hull that bumps along the bottom touches it only now and then. So it counts as aground until it
 * has floated clear for a second. */
static void follow_grounding(sim_world *world, uint32_t boat) {
    const int32_t flags = BOAT(world, boat, flags), second = (int32_t)world->level->desc.tick_rate;
    int32_t *ticks = &BOAT(world, boat, refloat_ticks);
    if ((flags & BOAT_SUNK) != 0) {
        *ticks = 0;
    } else if (*ticks == 0 && (flags & BOAT_AGROUND) != 0) {
        *ticks = second;
        world_emit(world, (sim_event){.type = EVENT_AGROUND, .boat = BOAT(world, boat, id)});
    } else if (*ticks > 0 && (flags & (BOAT_AGROUND | BOAT_AFLOAT)) != BOAT_AFLOAT) {
        *ticks = second;
    } else if (*ticks > 0) {
        BOAT(world, boat, flags) |= BOAT_KEPT_AWAKE;
        if (--*ticks == 0) {
            world_emit(world, (sim_event){.type = EVENT_REFLOATED, .boat = BOAT(world, boat, id)});
        }
    }
}

static void finish_block(sim_world *world, uint32_t block) {
    const boat_block *boats = world_block(world, block);
    if (((any_of(boats->flags) & BOAT_AGROUND) | any_of(boats->refloat_ticks)) == 0) {
        return;
    }
    for (uint32_t at = 0; at < BLOCK_BOATS && boats->id[at] != 0; at++) {
        if ((boats->flags[at] & BOAT_ASLEEP) == 0) {
            follow_grounding(world, block * BLOCK_BOATS + at);
        }
    }
}

void contact_step(sim_world *world) {
    const uint32_t blocks = store_block_count(&world->stores[ENTITY_BOAT]);
    for (uint32_t block = 0; block < blocks; block++) {
        prepare_block(world, block);
    }
    contact_resolve(world, &rules);
    for (uint32_t block = 0; block < blocks; block++) {
        finish_block(world, block);
    }
}
