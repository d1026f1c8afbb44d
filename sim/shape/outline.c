#include "sim/shape/outline.h"

#include "sim/shape/shape.h"

#include <string.h>

/* Positive if going from a through b to c turns anticlockwise on the map. */
static int64_t turn(vec3 a, vec3 b, vec3 c) {
    return vec3_cross(vec3_sub(b, a), vec3_sub(c, a)).y;
}

static void remove_corner(vec3 *corners, uint32_t *count, uint32_t at) {
    memmove(corners + at, corners + at + 1, (--*count - at) * sizeof *corners);
}

/* Drops repeated corners, such as a closing one, and corners in a straight run. */
static uint32_t simplify(vec3 *corners, uint32_t count) {
    for (uint32_t at = 0, unchanged = 0; count >= 3 && unchanged < count; at %= count) {
        if (turn(corners[(at + count - 1) % count], corners[at], corners[(at + 1) % count]) == 0) {
            remove_corner(corners, &count, at);
            unchanged = 0;
        } else {
            at++;
            unchanged++;
        }
    }
    return count;
}

static bool opposite(int64_t a, int64_t b) {
    return (a < 0 && b > 0) || (a > 0 && b < 0);
}

static bool crosses_itself(const vec3 *corners, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const vec3 a = corners[i], b = corners[(i + 1) % count], c = corners[j],
                       d = corners[j + 1];
            if (opposite(turn(a, b, c), turn(a, b, d)) && opposite(turn(c, d, a), turn(c, d, b))) {
                return true;
            }
        }
    }
    return false;
}

bool outline_crosses_itself(vec3 *corners, uint32_t count) {
    return crosses_itself(corners, simplify(corners, count));
}

/* Makes the outline anticlockwise, and tells whether it is convex. */
static bool orient(vec3 *corners, uint32_t count) {
    int64_t area = 0;
    uint32_t left_turns = 0;
    for (uint32_t i = 0; i < count; i++) {
        area += fixed_round(turn(corners[0], corners[i], corners[(i + 1) % count]), 12);
        left_turns += turn(corners[i], corners[(i + 1) % count], corners[(i + 2) % count]) > 0;
    }
    for (uint32_t i = 0; area < 0 && i < count / 2; i++) {
        const vec3 kept = corners[i];
        corners[i] = corners[count - 1 - i];
        corners[count - 1 - i] = kept;
    }
    return left_turns == (area < 0 ? 0 : count);
}

static bool is_ear(const vec3 *corners, uint32_t count, uint32_t at) {
    const vec3 a = corners[(at + count - 1) % count], b = corners[at],
               c = corners[(at + 1) % count];
    for (uint32_t i = 2; turn(a, b, c) > 0 && i + 1 < count; i++) {
        const vec3 p = corners[(at + i) % count];
        if (turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) {
            return false;
        }
    }
    return turn(a, b, c) > 0;
}

/* Cuts off one triangle after another. A corner's y is set if the side after that corner is a cut,
 * and so a hidden face. */
static bool clip_ears(sim_shape *s, vec3 *corners, uint32_t count, int64_t half_height) {
    for (uint32_t at = 0, tried = 0; count >= 3; at %= count) {
        if (!is_ear(corners, count, at)) {
            at++;
            if (++tried > count) {
                return false;
            }
            continue;
        }
        vec3 *before = &corners[(at + count - 1) % count];
        const vec3 ear[] = {*before, corners[at], corners[(at + 1) % count]};
        convex *part = &s->parts[count - 3];
        if (!convex_prism(part, ear, 3, -half_height, half_height)) {
            return false;
        }
        part->faces[0].hidden = ear[0].y != 0;
        part->faces[1].hidden = ear[1].y != 0;
        part->faces[2].hidden = count > 3 || ear[2].y != 0;
        before->y = 1;
        remove_corner(corners, &count, at++);
        tried = 0;
    }
    return true;
}

bool outline_extrude(sim_shape *s, vec3 *corners, uint32_t count, int64_t half_height,
                     sim_problem *problem) {
    count = simplify(corners, count);
    if (count < 3) {
        return problem_set(problem, "points",
                           "must have at least 3 corners that are not in one line");
    }
    if (crosses_itself(corners, count)) {
        return problem_set(problem, "points", "must not cross themselves");
    }
    const bool whole = orient(corners, count) && count <= CONVEX_MAX_RING;
    const bool built =
        whole ? shape_reserve(s, 1) &&
                    convex_prism(s->parts, corners, count, -half_height, half_height)
              : shape_reserve(s, count - 2) && clip_ears(s, corners, count, half_height);
    return (built && shape_finish(s)) ||
           problem_set(problem, "points",
                       "could not be cut into triangles: the outline must not touch itself");
}
