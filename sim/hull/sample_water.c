#include "sim/hull/sample_water.h"

#include "sim/query/bed.h"
#include "sim/query/sea.h"
#include "sim/query/waters.h"
#include "sim/state/boat.h"

#include <string.h>

enum {
    ALL_PARTS = (1 << PART_COUNT) - 1
};

static bool below_bed(const sim_world *world, vec3 point) {
    return point.y < bed_height(world, point.x, point.z);
}

static void make_uneven(sea_block *sea) {
    if (!sea->uneven) {
        memset(sea->rise, 0, sizeof sea->rise);
        sea->uneven = true;
    }
}

static void make_flowing(sea_block *sea) {
    if (!sea->flowing) {
        memset(sea->current_x, 0, sizeof sea->current_x);
        memset(sea->current_z, 0, sizeof sea->current_z);
        sea->flowing = true;
    }
}

static wave_field *field_of(sea_block *sea, const water_now *now) {
    for (wave_field *field = sea->fields; field < sea->fields + sea->field_count; field++) {
        if (field->trains == now->trains) {
            return field;
        }
    }
    make_uneven(sea);
    ASSERT(sea->field_count < BLOCK_BOATS);
    sea->fields[sea->field_count] =
        (wave_field){.trains = now->trains, .train_count = now->train_count};
    return &sea->fields[sea->field_count++];
}

/* Gives a range of the block's boats the same waves and current. */
static void set_waves_and_current(sea_block *sea, uint32_t from, uint32_t to, const water_now *now,
                                  sea_exposure here) {
    if (here.waves > 0) {
        wave_field *field = field_of(sea, now);
        for (uint32_t at = from; at < to; at++) {
            field->scale[at] = (int32_t)here.waves;
            sea->surface_moving[at] = -1;
        }
    }
    if (here.current.x != 0 || here.current.z != 0) {
        make_flowing(sea);
        for (uint32_t at = from; at < to; at++) {
            sea->current_x[at] = (int32_t)here.current.x;
            sea->current_z[at] = (int32_t)here.current.z;
        }
    }
}

void sample_one_water(const sim_world *world, uint32_t index, const water_body *water,
                      sea_block *sea) {
    const uint32_t at = index % BLOCK_BOATS;
    sea->surface[at] = water != NULL ? water->now.surface
                                     : (int32_t)(BOAT(world, index, y) + OUT_OF_WATER_M * ONE(16));
    sea->dry_parts[at] = water != NULL && water->desc.kind == WATER_LAVA ? ALL_PARTS : 0;
}

vec3 sample_point(const compiled_class *class, const pose *hull, int point) {
    return pose_apply(hull, point < FLOAT_POINTS ? class->floats[point]
                                                 : class->parts[point - FLOAT_POINTS]);
}

void sample_many_waters(const sim_world *world, uint32_t index,
                        const water_body *const waters[SAMPLE_POINTS], sea_block *sea) {
    const uint32_t at = index % BLOCK_BOATS;
    make_uneven(sea);
    sea->surface[at] = BOAT(world, index, y);
    for (int i = 0; i < SAMPLE_POINTS; i++) {
        const water_body *water = waters[i];
        const int64_t rise =
            water != NULL
                ? fixed_limit((int64_t)water->now.surface - sea->surface[at], MAX_DEPTH_M * ONE(16))
                : OUT_OF_WATER_M * ONE(16);
        sea->rise[i][at] = (int32_t)(rise * ONE(4));
        if (i >= FLOAT_POINTS && water != NULL && water->desc.kind == WATER_LAVA) {
            sea->dry_parts[at] |= 1 << (i - FLOAT_POINTS);
        }
    }
}

/* A hull across the edge of a body feels at each point only water that it could enter. */
static const water_body *find_waters(const sim_world *world, uint32_t index, sea_block *sea) {
    const environment *env = &world->environment;
    const compiled_class *class = boat_class_at(world, index);
    const water_body *water = NULL;
    if (!environment_has_floors(env) &&
        environment_water_over(env, BOAT(world, index, x), BOAT(world, index, z), class->radius,
                               &water)) {
        sample_one_water(world, index, water, sea);
        return water;
    }
    const pose hull = boat_pose_at(world, index);
    const water_access access = hull_water_access(world, class, &hull);
    const water_body *waters[SAMPLE_POINTS];
    const bool near_edge = water_limit_is_near(world, hull.origin, class->radius);
    bool all_own = true;
    for (int i = 0; near_edge && i < SAMPLE_POINTS; i++) {
        waters[i] = water_access_felt(world, &access, sample_point(class, &hull, i));
        all_own &= waters[i] == access.own;
    }
    if (all_own) {
        sample_one_water(world, index, access.own, sea);
    } else {
        sample_many_waters(world, index, waters, sea);
    }
    return access.own;
}

static int32_t buried_parts(const sim_world *world, uint32_t index) {
    const compiled_class *class = boat_class_at(world, index);
    const vec3 center = boat_center_at(world, index);
    const int64_t ceiling = terrain_ceiling(&world->level->land, center.x, center.z, class->radius);
    if (center.y - class->radius >= ceiling) {
        return 0;
    }
    const pose hull = boat_pose_at(world, index);
    const vec3 up = {hull.axes.x.y, hull.axes.y.y, hull.axes.z.y};
    int32_t buried = 0;
    for (int part = 0; part < PART_COUNT; part++) {
        if (center.y + vec3_along(class->parts[part], up) < ceiling &&
            below_bed(world, pose_apply(&hull, class->parts[part]))) {
            buried |= 1 << part;
        }
    }
    return buried;
}

static void sample_water_boat(const sim_world *world, uint32_t index, water_finder *find,
                              sea_block *sea) {
    const environment *env = &world->environment;
    const uint32_t at = index % BLOCK_BOATS;
    const int32_t flags = BOAT(world, index, flags);
    if ((flags & (BOAT_FORCED | BOAT_ASHORE)) == BOAT_FORCED) {
        sea->surface[at] = BOAT(world, index, surface);
        return;
    }
    const vec3 center = boat_center_at(world, index);
    const water_body *water = find(world, index, sea);
    sea->dry_parts[at] |= (flags & BOAT_ASHORE) != 0 ? ALL_PARTS : buried_parts(world, index);
    if (water != NULL && env->animated) {
        sea_exposure here = sea_exposure_at(world->level, water, &water->now, center.x, center.z);
        here.waves = (flags & BOAT_SUNK) != 0 ? 0 : here.waves;
        set_waves_and_current(sea, at, at + 1, &water->now, here);
    }
}

/* The common case: one sea that is the same everywhere, and no ground within reach of any boat of
 * the block. It must give what sample_water_boat would. */
FLATTENED static bool sample_open_water(const sim_world *world, const boat_block *boats,
                                        const constants_block *constants, sea_block *sea) {
    const environment *env = &world->environment;
    const water_body *top = env->water_count > 0 ? &env->waters[env->water_count - 1] : NULL;
    const int32_t highest = world->level->land.highest;
    if (top == NULL || top->area.shape != WATER_EVERYWHERE || top->desc.kind == WATER_LAVA ||
        environment_has_floors(env)) {
        return false;
    }
    const water_now *now = &top->now;
    if (env->animated && (top->desc.river.count > 0 || world->level->desc.shelters.count > 0 ||
                          now->surface - highest < now->fade_depth)) {
        return false;
    }
    int32_t special = 0;
    for (int i = 0; i < BLOCK_BOATS; i++) {
        special |= (boats->y[i] - constants->radius[i] < highest) & (boats->id[i] != 0);
        special |= boats->flags[i] & (BOAT_FORCED | BOAT_ASHORE | BOAT_SUNK);
    }
    if (special != 0) {
        return false;
    }
    const int32_t surface = now->surface;
    for (int i = 0; i < BLOCK_BOATS; i++) {
        sea->surface[i] = surface;
    }
    set_waves_and_current(sea, 0, BLOCK_BOATS, now,
                          (sea_exposure){.waves = now->train_count > 0 ? ONE(16) : 0,
                                         .current = {now->east, 0, now->south}});
    return true;
}

void sample_water_with(const sim_world *world, uint32_t block, water_finder *find, sea_block *sea) {
    const boat_block *boats = world_block(world, block);
    memset(sea->surface, 0, sizeof sea->surface);
    memset(sea->dry_parts, 0, sizeof sea->dry_parts);
    memset(sea->surface_moving, world->environment.changing ? 0xff : 0, sizeof sea->surface_moving);
    sea->uneven = sea->flowing = false;
    sea->field_count = 0;
    sea->wind = &world->environment.wind.now;
    sea->sails = additions_sails(&world->environment.additions);
    if (sample_open_water(world, boats, world->constants[block], sea)) {
        return;
    }
    for (uint32_t at = 0; at < BLOCK_BOATS && boats->id[at] != 0; at++) {
        if ((boats->flags[at] & BOAT_ASLEEP) == 0) {
            sample_water_boat(world, block * BLOCK_BOATS + at, find, sea);
        }
    }
}

void sample_water_block(const sim_world *world, uint32_t block, sea_block *sea) {
    sample_water_with(world, block, find_waters, sea);
}
