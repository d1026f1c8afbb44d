#include "sim/query/sea.h"

#include "sim/query/bed.h"
#include "sim/query/waters.h"
#include "sim/state/world_data.h"

/* The step over which a slope is taken. It also catches the slope that fading adds. */
#define SLOPE_STEP ONE(11)

int64_t sea_shelter_at(const sim_level *level, int64_t x, int64_t z) {
    int64_t left = ONE(16);
    for (uint32_t i = 0; i < level->desc.shelters.count; i++) {
        const shelter_desc *desc = &level->desc.shelters.items[i];
        const int64_t fade = decimal_to_fixed(desc->fade, 16),
                      depth = area_depth(&level->shelters[i], x, z, fade);
        if (depth > 0) {
            const int64_t taken = fixed_mul(smooth_step(fixed_div(depth, fade, 16)),
                                            decimal_to_fixed(DECIMAL_ONE - desc->share, 16), 16);
            left -= fixed_mul(left, taken, 16);
        }
    }
    return left;
}

sea_exposure sea_exposure_at(const sim_level *level, const water_body *body, const water_now *now,
                             int64_t x, int64_t z) {
    sea_exposure here = {.shelter = sea_shelter_at(level, x, z)};
    if (now->train_count > 0) {
        const int64_t depth =
            now->surface -
            (now->floor != NO_FLOOR ? now->floor : terrain_height(&level->land, x, z));
        here.waves =
            depth >= now->fade_depth
                ? here.shelter
                : fixed_mul(here.shelter, smooth_step(fixed_div(depth, now->fade_depth, 16)), 16);
    }
    const vec3 current = vec3_add((vec3){now->east, 0, now->south}, water_river_flow(body, x, z));
    here.current =
        vec3_scale(vec3_shorten(current, 2 * MAX_CURRENT_MPS * ONE(20)), here.shelter, 16);
    return here;
}

int64_t sea_height_at(const sim_level *level, const water_body *body, const water_now *now,
                      int64_t x, int64_t z) {
    int64_t swell = 0;
    for (uint32_t i = 0; i < now->train_count; i++) {
        swell += now->trains[i].amplitude * angle_sin(wave_phase_at(&now->trains[i], x, z));
    }
    return now->surface + (swell == 0
                               ? 0
                               : fixed_mul(fixed_round(swell, 22),
                                           sea_exposure_at(level, body, now, x, z).waves, 24));
}

sea_sample world_sample_sea(const sim_world *world, int32_t x, int32_t z, sim_moment when) {
    const sim_level *level = world->level;
    const wind_now wind = wind_at(&world->environment.wind, when);
    sea_sample sample = {.wind = wind_velocity(&wind, x, z)};
    const water_body *body = water_topmost(world, x, z);
    if (body == NULL) {
        return sample;
    }
    water_now now;
    water_at(body, when, &now);
    if (now.surface <= bed_height(world, x, z)) {
        return sample;
    }
    const sea_exposure here = sea_exposure_at(level, body, &now, x, z);
    const int64_t east = sea_height_at(level, body, &now, x + SLOPE_STEP, z) -
                         sea_height_at(level, body, &now, x - SLOPE_STEP, z);
    const int64_t south = sea_height_at(level, body, &now, x, z + SLOPE_STEP) -
                          sea_height_at(level, body, &now, x, z - SLOPE_STEP);
    sample.water = body->id;
    sample.lava = body->desc.kind == WATER_LAVA;
    sample.height = (int32_t)sea_height_at(level, body, &now, x, z);
    sample.slope_x = (int32_t)fixed_div(east, 2 * SLOPE_STEP, 16);
    sample.slope_z = (int32_t)fixed_div(south, 2 * SLOPE_STEP, 16);
    sample.shelter = (int32_t)here.shelter;
    sample.flow = here.current;
    return sample;
}

void world_water_now(const sim_world *world, uint32_t index, sim_moment when, water_now *now) {
    ASSERT(index < world->environment.water_count);
    water_at(&world->environment.waters[index], when, now);
}

int64_t boat_resting_height(const sim_world *world, const compiled_class *class, const pose *hull,
                            const water_body *water) {
    int64_t height = water != NULL ? sea_height_at(world->level, water, &water->now, hull->origin.x,
                                                   hull->origin.z) -
                                         basis_apply(&hull->axes, class_middle(class)).y -
                                         (class->waterline - class->amidships.y)
                                   : INT32_MIN;
    const int64_t floor = water != NULL ? water->now.floor : NO_FLOOR;
    for (uint32_t i = 0; i < class->ground_point_count; i++) {
        const vec3 arm = basis_apply(&hull->axes, class->ground_points[i]);
        const int64_t bed = bed_height(world, hull->origin.x + arm.x, hull->origin.z + arm.z);
        height = fixed_max(height, fixed_max(bed, floor) - arm.y);
    }
    return height;
}
