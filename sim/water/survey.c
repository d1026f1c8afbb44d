#include "sim/water/survey.h"

#include "sim/world/boat.h"

#include <string.h>

static bool below_bed(const sim_world *world, vec3 point) {
    return point.y < terrain_height(&world->level->land, point.x, point.z);
}

/* A hull across the edge of a body takes each point's water separately. */
static void survey_edge(const sim_world *world, uint32_t index, sea_block *sea) {
    const uint32_t at = index % BLOCK_BOATS;
    const boat_rig *rig = boat_rig_at(world, index);
    const pose hull = boat_pose_at(world, index);
    if (!sea->uneven) {
        memset(sea->rise, 0, sizeof sea->rise);
        sea->uneven = true;
    }
    sea->surface[at] = (int32_t)hull.origin.y;
    for (int i = 0; i < FLOAT_POINTS + PART_COUNT; i++) {
        const vec3 point =
            pose_apply(&hull, i < FLOAT_POINTS ? rig->floats[i] : rig->parts[i - FLOAT_POINTS]);
        const water_body *water = environment_water_at(&world->environment, point.x, point.z);
        const int64_t rise =
            water != NULL ? fixed_limit(water->surface - hull.origin.y, MAX_DEPTH_M * ONE(16))
                          : OUT_OF_WATER_M * ONE(16);
        sea->rise[i][at] = (int32_t)(rise * ONE(4));
    }
}

static int32_t buried_parts(const sim_world *world, uint32_t index, int64_t ceiling) {
    const boat_rig *rig = boat_rig_at(world, index);
    const pose hull = boat_pose_at(world, index);
    const vec3 up = {hull.axes.x.y, hull.axes.y.y, hull.axes.z.y};
    int32_t buried = 0;
    for (int part = 0; part < PART_COUNT; part++) {
        if (hull.origin.y + vec3_along(rig->parts[part], up) < ceiling &&
            below_bed(world, pose_apply(&hull, rig->parts[part]))) {
            buried |= 1 << part;
        }
    }
    return buried;
}

static void survey_boat(const sim_world *world, uint32_t index, sea_block *sea) {
    const uint32_t at = index % BLOCK_BOATS;
    const vec3 center = boat_center_at(world, index);
    const int64_t radius = boat_rig_at(world, index)->radius;
    const water_body *water = NULL;
    if (environment_water_over(&world->environment, center.x, center.z, radius, &water)) {
        sea->surface[at] =
            water != NULL ? water->surface : (int32_t)(center.y + OUT_OF_WATER_M * ONE(16));
    } else {
        survey_edge(world, index, sea);
    }
    const int64_t ceiling = terrain_ceiling(&world->level->land, center.x, center.z, radius);
    if (center.y - radius < ceiling) {
        sea->dry_parts[at] = buried_parts(world, index, ceiling);
    }
}

/* The common case: one sea, and no ground within reach of any boat of the block. */
static bool survey_open_water(const sim_world *world, const boat_block *boats,
                              const rig_block *rigs, sea_block *sea) {
    const environment *env = &world->environment;
    const water_body *top = env->water_count > 0 ? &env->waters[env->water_count - 1] : NULL;
    if (top == NULL || top->outline.shape != WATER_EVERYWHERE) {
        return false;
    }
    const int32_t highest = world->level->land.highest, surface = top->surface;
    int32_t near_ground = 0;
    for (int i = 0; i < BLOCK_BOATS; i++) {
        near_ground |= (boats->y[i] - rigs->radius[i] < highest) & (boats->id[i] != 0);
        sea->surface[i] = surface;
    }
    return near_ground == 0;
}

void survey_block(const sim_world *world, uint32_t block, sea_block *sea) {
    const boat_block *boats = world_block(world, block);
    memset(sea->surface, 0, sizeof sea->surface);
    memset(sea->dry_parts, 0, sizeof sea->dry_parts);
    sea->uneven = false;
    if (survey_open_water(world, boats, &world->rigs[block], sea)) {
        return;
    }
    for (uint32_t at = 0; at < BLOCK_BOATS && boats->id[at] != 0; at++) {
        if ((boats->flags[at] & BOAT_ASLEEP) == 0) {
            survey_boat(world, block * BLOCK_BOATS + at, sea);
        }
    }
}

int32_t survey_wetness(const sim_world *world, const boat_rig *rig, const pose *hull,
                       hull_part part) {
    const vec3 point = pose_apply(hull, rig->parts[part]);
    const water_body *water = environment_water_at(&world->environment, point.x, point.z);
    if (water == NULL || below_bed(world, point)) {
        return 0;
    }
    return (int32_t)fixed_clamp(ONE(15) + 2 * (water->surface - point.y), 0, ONE(16));
}
