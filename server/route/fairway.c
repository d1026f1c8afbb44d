#include "server/route/hazards.h"
#include "sim/query/spawn.h"

#define HEADROOM_M 0.5
#define OVERLAND_M 100.0
#define SEA_ROOM_SECONDS 0.6 /* At top speed. */

static const water_body *plain_water_at(const environment *env, vec2 at) {
    const water_body *body =
        environment_water_at(env, view_coordinate(at.x), view_coordinate(at.z));
    return body != NULL && body->desc.kind == WATER_PLAIN ? body : NULL;
}

/* How far the troughs fall in water that is just deep enough, given that waves fade in shallows. */
static double trough_over(const water_body *body, double depth) {
    double amplitude = 0;
    for (uint32_t i = 0; i < body->now.train_count; i++) {
        amplitude += real(body->now.trains[i].amplitude, 16);
    }
    const double fade_depth = real(body->now.fade_depth, 16);
    return depth + amplitude < fade_depth ? depth * amplitude / (fade_depth - amplitude)
                                          : amplitude;
}

sim_fairway fairway_make(const environment *env, uint32_t class_index, double sinkage, vec2 near,
                         vec2 far) {
    return fairway_for_hull(env, additions_class(&env->additions, class_index), sinkage, near, far);
}

sim_fairway fairway_for_hull(const environment *env, const compiled_class *class, double sinkage,
                             vec2 near, vec2 far) {
    sim_fairway fairway = {.level = env->additions.level,
                           .env = env,
                           .surface = NAN,
                           .length = real(2 * class->box.half.z, 16),
                           .beam = real(2 * class->box.half.x, 16)};
    fairway.sea_room = greater(greater(fairway.length, 2 * fairway.beam + 1),
                               class->desc->drive == DRIVE_SAIL
                                   ? 2 * fairway.length
                                   : SEA_ROOM_SECONDS * real_decimal(class->desc->top_speed));
    fairway.launching_reach = 2 * fairway.length + (class->desc->wheels.count > 0 ? OVERLAND_M : 0);
    const water_body *body = plain_water_at(env, near);
    body = body != NULL ? body : plain_water_at(env, far);
    if (body != NULL) {
        const double depth = real(class_depth_needed(class), 16) + sinkage;
        const double top =
            real(class->box.middle.y + class->box.half.y - class_middle(class).y, 16);
        fairway.surface = real(body->now.surface, 16);
        fairway.floor = fairway.surface - depth - trough_over(body, depth);
        fairway.roof = fairway.surface + top + HEADROOM_M;
    }
    return fairway;
}

static bool is_within_walls(const sim_fairway *fairway, vec2 at, double radius) {
    const decimal *size = fairway->level->desc.size;
    return fabs(at.x) + radius <= real_decimal(size[0]) / 2 &&
           fabs(at.z) + radius <= real_decimal(size[1]) / 2;
}

bool fairway_is_clear(sim_fairway *fairway, vec2 from, vec2 to, double radius) {
    ASSERT(radius > 0);
    const plane_capsule way = {from, to, radius};
    fairway->work += 4;
    return !isnan(fairway->surface) && is_within_walls(fairway, from, radius) &&
           is_within_walls(fairway, to, radius) && !shoals_touch(fairway, &way) &&
           !solids_touch(fairway, &way) && !water_edges_touch(fairway, &way);
}
