#include "tools/cli/trial/polar.h"

#include "sim/level/polar.h"
#include "tools/cli/trial/level.h"

#include <math.h>

enum {
    RUN_UP_SECONDS = 90,
    TIMED_SECONDS = 30,
};

static sim_boat sail_for(sim_world *world, uint32_t seconds) {
    for (uint32_t i = 0; i < seconds * level_tick_rate(world_level(world)); i++) {
        world_step(world);
    }
    sim_boat boat;
    world_read(world, ENTITY_BOAT, 0, boat.fields);
    return boat;
}

/* Metres a second toward a compass bearing. */
static double made_good(const sim_boat *from, const sim_boat *to, double radians) {
    return ldexp((to->x - from->x) * sin(radians) - (to->z - from->z) * cos(radians), -16) /
           TIMED_SECONDS;
}

static polar_point sail_course(sim_world *world, double off_wind) {
    const double bearing = fmod(TRIAL_WIND_FROM + off_wind, 360);
    const double degree = acos(-1) / 180, course = bearing * degree;
    sim_command place = command_make(COMMAND_PLACE), helm = command_make(COMMAND_HELM);
    place.as.place.boat = helm.as.helm.boat = world_id_at(world, ENTITY_BOAT, 0);
    place.as.place.heading = llround(bearing * DECIMAL_ONE);
    helm.as.helm.direction[0] = llround(sin(course) * DECIMAL_ONE);
    helm.as.helm.direction[1] = llround(-cos(course) * DECIMAL_ONE);
    world_apply(world, &place, NULL);
    world_apply(world, &helm, NULL);
    const sim_boat from = sail_for(world, RUN_UP_SECONDS);
    const sim_boat to = sail_for(world, TIMED_SECONDS);
    return (polar_point){off_wind, made_good(&from, &to, course),
                         made_good(&from, &to, TRIAL_WIND_FROM * degree)};
}

void polar_sail(polar_point points[POLAR_POINTS], sim_world *world, const sim_world *at_rest) {
    for (int i = 0; i < POLAR_POINTS; i++) {
        world_copy(world, at_rest);
        points[i] = sail_course(world, i * POLAR_STEP_DEGREES);
    }
}

void polar_sail_targets(polar_target *targets, const polar_desc *polar, double wind,
                        sim_world *world, const sim_world *at_rest) {
    for (uint32_t i = 0; i < polar->rows.count; i++) {
        const decimal angle = polar->rows.items[i].angle;
        world_copy(world, at_rest);
        targets[i] = (polar_target){(double)polar_speed(polar, llround(wind * DECIMAL_ONE), angle) /
                                        DECIMAL_ONE,
                                    sail_course(world, (double)angle / DECIMAL_ONE)};
    }
}

const polar_point *polar_best_beat(const polar_point points[POLAR_POINTS]) {
    const polar_point *best = points;
    for (const polar_point *point = points; point < points + POLAR_POINTS; point++) {
        best = point->to_windward > best->to_windward ? point : best;
    }
    return best;
}
