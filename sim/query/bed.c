#include "sim/query/bed.h"

#include "sim/number/hash.h"
#include "sim/state/world_data.h"
#include "sim/water/sides.h"

enum {
    BANK_RUN = 3,   /* A bank falls 1 in this many, which wheels can climb. */
    BANK_SHARE = 4, /* In a narrow body it is steeper, and takes 1 in this many of the width. */
    WEIR_FALL = 8,  /* Under the lip of a higher body, the bed falls this many in 1. */
};

#define NARROWEST_BANK THOUSANDTHS(100, 16)
#define HOLLOW_GRAIN THOUSANDTHS(500, 16)
#define SLOPE_STEP THOUSANDTHS(10, 16)
#define SHARED_SIDE_GAP THOUSANDTHS(200, 16)
#define SHARED_SIDE_COSINE THOUSANDTHS(900, 30)

/* A point of the map, with the terrain's height there as its y. */
typedef struct spot {
    const environment *env;
    vec3 at;
} spot;

static bool can_hollow(const spot *s, const water_body *body) {
    return body->now.floor != NO_FLOOR && body->now.floor < s->at.y;
}

static bool covers(const water_body *body, vec3 at) {
    return area_covers(&body->area, at.x, at.z, 0) == COVER_ALL;
}

/* From a point just beyond a side of `body` to the bank of a neighbour that lies there. */
static int64_t distance_across(const water_body *neighbour, const water_body *body,
                               const area_side *crossed, vec3 beyond, int64_t enough) {
    side_walk walk = side_walk_start_for_point(&neighbour->area, beyond, enough);
    for (area_side side; side_walk_next(&walk, &side);) {
        const bool shared =
            side.distance < SHARED_SIDE_GAP &&
            fixed_abs(vec3_along(side.direction, crossed->direction)) > SHARED_SIDE_COSINE;
        walk.reach = shared || covers(body, side.nearest) ? walk.reach : side.distance;
    }
    return walk.reach;
}

/* How much farther than a side the bank is, because another hollow lies beyond that side. */
static int64_t opening_beyond(const spot *s, const water_body *body, const area_side *side,
                              int64_t enough) {
    vec3 beyond = side_beside(side, side->along, side_across(side));
    if (covers(body, beyond)) {
        beyond = side_beside(side, side->along, vec3_negate(side_across(side)));
    }
    int64_t opening = 0;
    for (const water_body *other = s->env->waters; other < s->env->waters + s->env->water_count;
         other++) {
        if (other != body && can_hollow(s, other) && covers(other, beyond)) {
            opening = fixed_max(opening, distance_across(other, body, side, beyond, enough));
        }
    }
    return opening;
}

static int64_t bank_width(const water_body *body, int64_t drop) {
    return given(body->desc.bank)
               ? decimal_to_fixed(body->desc.bank, 16)
               : fixed_max(fixed_min(BANK_RUN * drop, body->area.width * ONE(8) / BANK_SHARE),
                           NARROWEST_BANK);
}

/* How far below the terrain a body digs at a spot within it. */
static int64_t cut_of(const spot *s, const water_body *body) {
    const int64_t drop = s->at.y - body->now.floor, width = bank_width(body, drop);
    side_walk walk = side_walk_start_for_point(&body->area, s->at, width);
    for (area_side side; side_walk_next(&walk, &side);) {
        walk.reach = side.distance + opening_beyond(s, body, &side, walk.reach - side.distance);
    }
    return fixed_mul(drop, fixed_div(walk.reach, width, 24), 24);
}

/* The floor of `owner`, which slopes up to meet that of a shallower body, as at a ford. */
static int64_t floor_of(const spot *s, const water_body *owner) {
    int64_t floor = owner->now.floor;
    for (const water_body *other = s->env->waters; other < s->env->waters + s->env->water_count;
         other++) {
        const int64_t rise = other->now.floor - floor;
        if (!can_hollow(s, other) || rise <= 0) {
            continue;
        }
        const bool weir = other->now.floor >= owner->now.surface;
        const water_body *outlined = covers(other, s->at) ? owner : other;
        const int64_t run = weir ? rise / WEIR_FALL : rise * BANK_RUN;
        const int64_t distance = area_outline_distance(&outlined->area, s->at, run);
        if (distance < run) {
            floor = other->now.floor - (weir ? distance * WEIR_FALL : distance / BANK_RUN);
        }
    }
    return floor;
}

OUT_OF_LINE static int64_t hollowed_height(const spot *s) {
    const water_body *owner = NULL;
    int64_t cut = 0;
    for (const water_body *body = s->env->waters; body < s->env->waters + s->env->water_count;
         body++) {
        if (can_hollow(s, body) && covers(body, s->at)) {
            cut = fixed_max(cut, cut_of(s, body));
            owner = body;
        }
    }
    return owner != NULL ? fixed_max(s->at.y - cut, floor_of(s, owner)) : s->at.y;
}

int64_t bed_height_under(const sim_level *level, const environment *env, int64_t x, int64_t z) {
    const spot here = {env, {x, terrain_height(&level->land, x, z), z}};
    return environment_has_floors(env) ? hollowed_height(&here) : here.at.y;
}

int64_t bed_height(const sim_world *world, int64_t x, int64_t z) {
    return bed_height_under(world->level, &world->environment, x, z);
}

static bool may_hollow(const sim_world *world, const water_body *body) {
    return body->now.floor != NO_FLOOR && body->now.floor < world->level->land.highest;
}

bool bed_is_hollowed(const sim_world *world, vec3 at, int64_t reach) {
    const environment *env = &world->environment;
    for (uint32_t i = 0; environment_has_floors(env) && i < env->water_count; i++) {
        const water_body *body = &env->waters[i];
        if (may_hollow(world, body) && area_covers(&body->area, at.x, at.z, reach) != COVER_NONE) {
            return true;
        }
    }
    return false;
}

static uint64_t hash_hollow(uint64_t hash, const water_body *body) {
    const map_area *area = &body->area;
    const int64_t traits[] = {body->now.surface, body->now.floor, body->desc.bank, area->shape,
                              area->center_x,    area->center_z,  area->cosine,    area->sine,
                              area->half_x,      area->half_z};
    for (size_t i = 0; i < sizeof traits / sizeof *traits; i++) {
        hash = hash_pair(hash, (uint64_t)traits[i]);
    }
    return hash_pair(hash, hash_bytes(area->points, area->point_count * sizeof *area->points));
}

uint32_t bed_revision(const sim_world *world) {
    const environment *env = &world->environment;
    uint64_t hash = 0;
    for (const water_body *body = env->waters; body < env->waters + env->water_count; body++) {
        hash = may_hollow(world, body) ? hash_hollow(hash, body) : hash;
    }
    return hash != 0 ? (uint32_t)(hash % INT32_MAX) + 1 : 0;
}

vec3 bed_normal(const sim_world *world, int64_t x, int64_t z) {
    if (!bed_is_hollowed(world, (vec3){x, 0, z}, 0)) {
        return terrain_normal(&world->level->land, x, z);
    }
    return vec3_unit((vec3){
        bed_height(world, x - SLOPE_STEP, z) - bed_height(world, x + SLOPE_STEP, z), 2 * SLOPE_STEP,
        bed_height(world, x, z - SLOPE_STEP) - bed_height(world, x, z + SLOPE_STEP)});
}

int64_t bed_grain(const sim_world *world, vec3 at, int64_t reach) {
    const int64_t cell = world->level->land.cell;
    return bed_is_hollowed(world, at, reach) ? fixed_min(cell, HOLLOW_GRAIN) : cell;
}
