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

/* ---- One body. Its outline is in its own frame, in Q8 m ---- */

static vec2 to_own_frame(const map_area *area, vec2 at) {
    const vec2 axis = {real(area->cosine, 30), real(area->sine, 30)};
    const vec2 offset = {at.x * ONE(8) - (double)area->center_x,
                         at.z * ONE(8) - (double)area->center_z};
    return (vec2){vec2_dot(axis, offset), vec2_cross(axis, offset)};
}

static area_cover outline_covers(sim_fairway *fairway, const int32_t (*corners)[2], uint32_t count,
                                 const plane_capsule *way) {
    const double north = lesser(way->from.z, way->to.z) - way->radius;
    const double south = greater(way->from.z, way->to.z) + way->radius;
    const double west = lesser(way->from.x, way->to.x) - way->radius;
    const double east = greater(way->from.x, way->to.x) + way->radius;
    bool is_inside = false;
    vec2 to = {corners[count - 1][0], corners[count - 1][1]};
    fairway->work += count / 4;
    for (uint32_t i = 0; i < count; i++) {
        const vec2 from = to;
        to = (vec2){corners[i][0], corners[i][1]};
        if (greater(from.z, to.z) < north || lesser(from.z, to.z) > south ||
            greater(from.x, to.x) < west) {
            continue;
        }
        if (lesser(from.x, to.x) <= east) {
            fairway->work += 3;
            if (capsule_gap(way, &(plane_capsule){from, to, 0}) <= 0) {
                return COVER_SOME;
            }
        }
        /* A ray to the east from a point inside crosses an odd number of edges. */
        if ((from.z > way->from.z) != (to.z > way->from.z)) {
            is_inside ^=
                (vec2_cross(vec2_sub(to, from), vec2_sub(way->from, from)) > 0) == (to.z > from.z);
        }
    }
    return is_inside ? COVER_ALL : COVER_NONE;
}

static area_cover body_covers(sim_fairway *fairway, const map_area *area,
                              const plane_capsule *way) {
    fairway->work++;
    if (area->shape == WATER_EVERYWHERE) {
        return COVER_ALL;
    }
    const plane_capsule own = {to_own_frame(area, way->from), to_own_frame(area, way->to),
                               way->radius * ONE(8)};
    const vec2 middle = {0, 0}, half = {(double)area->half_x, (double)area->half_z};
    if (!capsule_nears_box(&own, middle, half)) {
        return COVER_NONE;
    }
    if (area->shape == WATER_DISC) {
        return greater(vec2_length(own.from), vec2_length(own.to)) + own.radius <= half.x
                   ? COVER_ALL
               : sqrt(segment_square_gap(own.from, own.to, middle)) - own.radius > half.x
                   ? COVER_NONE
                   : COVER_SOME;
    }
    const int32_t x = (int32_t)area->half_x, z = (int32_t)area->half_z;
    const int32_t box[4][2] = {{-x, -z}, {x, -z}, {x, z}, {-x, z}};
    return area->shape == WATER_BOX
               ? outline_covers(fairway, box, 4, &own)
               : outline_covers(fairway, area->points, area->point_count, &own);
}

/* ---- All of them ---- */

/* COVER_SOME at a seam: no one body covers it all, but several together may. */
static area_cover cover_of(sim_fairway *fairway, const plane_capsule *way) {
    uint32_t parts = 0;
    for (uint32_t i = fairway->env->water_count; i-- > 0;) {
        const water_body *body = &fairway->env->waters[i];
        const area_cover cover = body_covers(fairway, &body->area, way);
        if (cover != COVER_NONE && !is_usable(fairway, body)) {
            break;
        }
        if (cover == COVER_ALL) {
            return COVER_ALL;
        }
        parts += cover == COVER_SOME;
    }
    return parts > 1 ? COVER_SOME : COVER_NONE;
}

/* Samples could miss much of a wide circle, so only one of about a hull's size is sampled. */
static bool seam_is_whole(sim_fairway *fairway, vec2 middle, double radius) {
    bool whole = radius <= 2 * fairway->beam + fairway->length / 2;
    for (int i = 0; whole && i <= RIM_SAMPLES; i++) {
        const vec2 at = vec2_add(middle, vec2_turn((vec2){i < RIM_SAMPLES ? radius : 0, 0},
                                                   2 * PLANE_PI * i / RIM_SAMPLES));
        whole = cover_of(fairway, &(plane_capsule){at, at, 0}) != COVER_NONE;
    }
    return whole;
}

bool water_edges_touch(sim_fairway *fairway, const plane_capsule *way) {
    const area_cover cover = cover_of(fairway, way);
    if (cover != COVER_SOME) {
        return cover == COVER_NONE;
    }
    const vec2 middle = vec2_mix(way->from, way->to, 0.5);
    return vec2_distance(way->from, way->to) <= greater(way->radius, fairway->beam / 2)
               ? !seam_is_whole(fairway, middle, way->radius)
               : water_edges_touch(fairway, &(plane_capsule){way->from, middle, way->radius}) ||
                     water_edges_touch(fairway, &(plane_capsule){middle, way->to, way->radius});
}
