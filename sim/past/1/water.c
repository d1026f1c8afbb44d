#include "sim/past/1/water.h"

#include "sim/state/boat.h"

static const water_body *find_waters(const sim_world *world, uint32_t index, sea_block *sea) {
    const environment *env = &world->environment;
    const compiled_class *class = boat_class_at(world, index);
    const vec3 center = boat_center_at(world, index);
    const water_body *water = NULL;
    if (environment_water_over(env, center.x, center.z, class->radius, &water)) {
        sample_one_water(world, index, water, sea);
        return water;
    }
    const pose hull = boat_pose_at(world, index);
    const water_body *waters[SAMPLE_POINTS];
    for (int i = 0; i < SAMPLE_POINTS; i++) {
        const vec3 point = sample_point(class, &hull, i);
        waters[i] = environment_water_at(env, point.x, point.z);
    }
    sample_many_waters(world, index, waters, sea);
    return environment_water_at(env, center.x, center.z);
}

void physics1_sample_water(const sim_world *world, uint32_t block, sea_block *sea) {
    sample_water_with(world, block, find_waters, sea);
}
