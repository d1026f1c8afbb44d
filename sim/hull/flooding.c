#include "sim/hull/flooding.h"

#include "sim/hull/free_surface.h"
#include "sim/state/bilge.h"
#include "sim/state/boat.h"
#include "sim/water/water_desc.h"

/* Of the flow that Torricelli's law gives, what passes a sharp edge. */
#define DISCHARGE THOUSANDTHS(600, 16)

/* Under this difference of level nothing flows, so that a holed hull comes to rest. */
#define LEAST_HEAD THOUSANDTHS(1, 16)

enum {
    DECK_PER_HATCH = 100, /* A compartment's hatches are a hundredth of its deck. */
    MOST_HEAD_M = 100,
};

/* One boat, and the water round it. */
typedef struct flooding {
    const sim_world *world;
    const sea_block *sea;
    uint32_t at;
    vec3 up; /* Q30, in the hull's frame. */
    bilge bilge;
    bool flowing;
} flooding;

/* How deep a point of the hull lies in the sea, by the plane that the kernel floated it on. */
static int64_t depth_outside(const flooding *f, vec3 point) {
    const hull_constants *k = &f->bilge.class->constants;
    const sea_block *sea = f->sea;
    const vec3 from = vec3_sub(vec3_times(point, ONE(4)),
                               (vec3){k->base_x, k->base_y + k->height / 2, k->base_z});
    const int station = from.z > k->reach / 2 ? 0 : from.z < -k->reach / 2 ? 4 : 2;
    const int64_t depth =
        (int64_t)sea->depth[f->at] + sea->depth_to_port[f->at] * from.x / k->half_beam +
        sea->depth_to_bow[f->at] * from.z / k->reach - fixed_mul(f->up.y, from.y, 30) +
        (sea->uneven ? sea->rise[station + (from.x < 0)][f->at] : 0);
    return fixed_round(depth, 4);
}

/* What passes a hole in a tick under a head, as a Q24 share of the hull. The fraction that is left
 * over is made up by rounding up on some ticks, so that a small hole still floods a large ship. */
static int64_t flow_through(const flooding *f, int64_t area, int64_t head) {
    const int64_t speed =
        fixed_sqrt(2 * decimal_to_fixed(GRAVITY, 16) * fixed_min(head, MOST_HEAD_M * ONE(16)));
    const int64_t volume =
        fixed_mul(area, fixed_mul(speed, DISCHARGE, 16), 8) / f->world->level->desc.tick_rate;
    const int64_t hull = f->bilge.class->compartments.volume;
    const int64_t dither = (int64_t)(f->world->tick * 40503 % 65536);
    return (fixed_ratio(fixed_min(volume, hull * ONE(16)), hull, 24) + dither) >> 16;
}

static void flood_through(flooding *f, const boat_hole *hole) {
    const compartment *c = &f->bilge.class->compartments.items[hole->compartment];
    int64_t *water = &f->bilge.water[hole->compartment];
    const int64_t inside =
        free_surface_head(c->tank, fixed_div(*water, c->room, 24), f->up, hole->point);
    const int64_t head = fixed_max(depth_outside(f, hole->point), 0) - fixed_max(inside, 0);
    const int64_t room = head > 0 ? c->room - *water : *water;
    if (fixed_abs(head) < LEAST_HEAD || room == 0) {
        return;
    }
    /* However large the hole, a tick takes the level inside only half way to the sea's. */
    const int64_t half_way = c->room * fixed_abs(head) / (2 * free_surface_range(c->tank, f->up));
    const int64_t flow =
        fixed_min(flow_through(f, hole->area, fixed_abs(head)), fixed_min(half_way, room));
    *water += head > 0 ? flow : -flow;
    f->flowing |= half_way > 0;
}

/* Once a hull is holed, the sea also comes down its hatches wherever the deck is under. That is how
 * a ship that is down by the head loses one compartment after another. */
static void flood_through_openings(flooding *f) {
    const compiled_class *class = f->bilge.class;
    for (uint32_t i = 0; i < f->bilge.hole_count; i++) {
        flood_through(f, &f->bilge.holes[i]);
    }
    for (uint32_t i = 0; i < class->compartments.count; i++) {
        const bounds tank = class->compartments.items[i].tank;
        const boat_hole hatch = {i, vec3_add(tank.middle, (vec3){0, tank.half.y, 0}),
                                 fixed_mul(tank.half.x, tank.half.z, 6) / DECK_PER_HATCH};
        if (depth_outside(f, hatch.point) > 0) {
            flood_through(f, &hatch);
        }
    }
}

/* What leaks in less what is bailed out, Q24 a tick. A sound hull pumps itself dry. */
static int64_t net_leak(const sim_world *world, uint32_t index) {
    const hull_constants *k = &boat_class_at(world, index)->constants;
    const int64_t damage = ONE(24) - BOAT(world, index, health);
    const int64_t hands =
        BOAT(world, index, bailers) + (damage == 0 && BOAT(world, index, hole_1) == 0);
    return fixed_mul(damage, k->leak_step, 24) - hands * k->bail_step;
}

/* A hull that has gone under, with too little lift left to come up again, is wrecked. */
static bool founders(const sim_world *world, uint32_t index, const sea_block *sea) {
    const uint32_t at = index % BLOCK_BOATS;
    const compiled_class *class = boat_class_at(world, index);
    const bool is_laden = (BOAT(world, index, flood) | BOAT(world, index, cargo)) != 0;
    return sea->under[at] != 0 && ((class->constants.features & FEATURE_OVERWEIGHT) != 0 ||
                                   (is_laden && class->capacity * sea->lightness[at] < ONE(48)));
}

/* A wreck that goes down by one end is left when the middle of its deck is under. */
static bool is_awash(const sim_world *world, uint32_t index, const sea_block *sea) {
    const uint32_t at = index % BLOCK_BOATS;
    const int64_t depth =
        (int64_t)sea->depth[at] + (sea->uneven ? fixed_min(sea->rise[2][at], sea->rise[3][at]) : 0);
    return depth >= boat_class_at(world, index)->constants.height / 2;
}

/* Tells whether the water is still changing. */
static bool move_water(sim_world *world, uint32_t index, const sea_block *sea, int64_t leak) {
    const int32_t before = BOAT(world, index, flood);
    const bool holed = BOAT(world, index, hole_1) != 0 && BOAT(world, index, health) > 0;
    if (!holed && (leak > 0 ? before == ONE(24) : leak == 0 || before == 0)) {
        return false;
    }
    flooding f = {
        .world = world, .sea = sea, .at = index % BLOCK_BOATS, .bilge = bilge_at(world, index)};
    if (holed) {
        const basis axes = boat_pose_at(world, index).axes;
        f.up = (vec3){axes.x.y, axes.y.y, axes.z.y};
        flood_through_openings(&f);
    }
    (leak > 0 ? bilge_fill : bilge_drain)(&f.bilge, fixed_abs(leak));
    bilge_store(world, index, &f.bilge);
    return f.flowing || BOAT(world, index, flood) != before;
}

static void flood_boat(sim_world *world, uint32_t index, const sea_block *sea) {
    if (founders(world, index, sea)) {
        BOAT(world, index, health) = 0;
    }
    const bool wrecked = BOAT(world, index, health) == 0;
    const int64_t leak =
        wrecked ? boat_class_at(world, index)->constants.flood_step : net_leak(world, index);
    int32_t raised = move_water(world, index, sea, leak) ? BOAT_KEPT_AWAKE : 0;
    if (wrecked) {
        raised |= BOAT_WRECKED | (is_awash(world, index, sea) ? BOAT_AWASH : 0);
    }
    if (wrecked && BOAT(world, index, flood) == ONE(24)) {
        raised |= BOAT_SUNK;
        BOAT(world, index, flags) &= ~BOAT_AFLOAT;
    }
    BOAT(world, index, flags) |= raised;
}

void flooding_step(sim_world *world, uint32_t block, const sea_block *sea) {
    const boat_block *boats = world_block(world, block);
    const int32_t *features = world->constants[block]->features;
    int32_t needs[BLOCK_BOATS], any = 0;
    for (int at = 0; at < BLOCK_BOATS; at++) {
        const int32_t awake = -((boats->id[at] != 0) & ((boats->flags[at] & BOAT_ASLEEP) == 0));
        needs[at] =
            awake & ((boats->health[at] ^ (int32_t)ONE(24)) | boats->flood[at] | boats->cargo[at] |
                     boats->hole_1[at] | (features[at] & FEATURE_OVERWEIGHT));
        any |= needs[at];
    }
    for (uint32_t at = 0; any != 0 && at < BLOCK_BOATS; at++) {
        if (needs[at] != 0) {
            flood_boat(world, block * BLOCK_BOATS + at, sea);
        }
    }
}
