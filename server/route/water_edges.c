/* Where a fairway's water gives out. Bodies that meet at one level count as one. */
#include "server/route/hazards.h"

#define SAME_LEVEL_M 0.1

enum {
    RIM_SAMPLES = 8
};

static bool is_usable(const sim_fairway *fairway, const water_body *body) {
    return body->desc.kind == WATER_PLAIN &&
           fabs(real(body->now.surface, 16) - fairway->surface) <= SAME_LEVEL_M;
}

/* COVER_SOME if usable water may cover it all, but no one body does. */
static area_cover cover_of(sim_fairway *fairway, vec2 middle, double radius) {
    area_cover found = COVER_NONE;
    for (uint32_t i = fairway->env->water_count; i-- > 0;) {
        const water_body *body = &fairway->env->waters[i];
        const area_cover cover =
            body->area.shape == WATER_EVERYWHERE
                ? COVER_ALL
                : area_covers(&body->area, view_coordinate(middle.x), view_coordinate(middle.z),
                              (int64_t)(radius * ONE(16)));
        fairway->work += body->area.shape == WATER_EVERYWHERE ? 1 : 4 + 2 * body->area.point_count;
        if (cover != COVER_NONE && !is_usable(fairway, body)) {
            return found;
        }
        if (cover == COVER_ALL) {
            return COVER_ALL;
        }
        found = cover == COVER_SOME ? COVER_SOME : found;
    }
    return found;
}

/* Samples could miss much of a wide circle, so only one of about a hull's width is sampled. */
static bool seam_is_whole(sim_fairway *fairway, vec2 middle, double radius) {
    bool whole = radius <= 2 * fairway_least_room(fairway);
    for (int i = 0; whole && i < RIM_SAMPLES; i++) {
        const vec2 out = vec2_turn((vec2){radius, 0}, 2 * PLANE_PI * i / RIM_SAMPLES);
        whole = cover_of(fairway, vec2_add(middle, out), 0) == COVER_ALL;
    }
    return whole;
}

bool water_edges_touch(sim_fairway *fairway, const plane_capsule *way) {
    const vec2 middle = vec2_mix(way->from, way->to, 0.5);
    const double half = vec2_distance(way->from, middle);
    if (cover_of(fairway, middle, half + way->radius) == COVER_ALL) {
        return false;
    }
    const area_cover cover = cover_of(fairway, middle, way->radius);
    if (cover == COVER_NONE ||
        (cover == COVER_SOME && !seam_is_whole(fairway, middle, way->radius))) {
        return true;
    }
    return half > way->radius / 2 &&
           (water_edges_touch(fairway, &(plane_capsule){way->from, middle, way->radius}) ||
            water_edges_touch(fairway, &(plane_capsule){middle, way->to, way->radius}));
}
