/* Two shapes of many parts.
 *
 * Grinding hulls touch in hundreds of places, and a solver needs few. So the two trees are opened
 * only until their overlap is cut into as many regions as points are wanted, and each region gives
 * one contact, searching its deeper half first. The cost grows with the depth of the trees, not
 * their size. */
#include "sim/shape/collide.h"

#include <stddef.h>

typedef struct region {
    uint32_t a, b; /* A node of each tree. */
    int64_t gap;
} region;

typedef struct tree_pair {
    const sim_shape *a, *b;
    const relative_motion *relative;
    basis spread;     /* B's axes, without their signs. */
    vec3 motion_in_b; /* In B's frame. */
} tree_pair;

static int64_t axis_gap(int64_t apart, int64_t motion, int64_t reach) {
    /* The least distance between the boxes' centres during the motion. */
    const int64_t nearest = fixed_max(0, fixed_abs(2 * apart + motion) - fixed_abs(motion)) / 2;
    return nearest - reach;
}

static int64_t widest_gap(vec3 apart, vec3 motion, vec3 reach) {
    return fixed_max(
        axis_gap(apart.x, motion.x, reach.x),
        fixed_max(axis_gap(apart.y, motion.y, reach.y), axis_gap(apart.z, motion.z, reach.z)));
}

/* False if the two boxes stay clear of each other. */
static bool open_region(const tree_pair *d, uint32_t a, uint32_t b, region *opened) {
    const bounds *box_a = &d->a->tree.nodes[a].box, *box_b = &d->b->tree.nodes[b].box;
    const vec3 apart = vec3_sub(pose_apply(&d->relative->frame, box_b->middle), box_a->middle);
    int64_t gap = widest_gap(apart, d->relative->motion,
                             vec3_add(box_a->half, basis_apply(&d->spread, box_b->half)));
    if (gap <= d->relative->margin) {
        gap =
            fixed_max(gap, widest_gap(basis_undo(&d->relative->frame.axes, apart), d->motion_in_b,
                                      vec3_add(box_b->half, basis_undo(&d->spread, box_a->half))));
    }
    *opened = (region){a, b, gap};
    return gap <= d->relative->margin;
}

static bool is_leaf(const tree_pair *d, region r) {
    return d->a->tree.nodes[r.a].second == 0 && d->b->tree.nodes[r.b].second == 0;
}

/* Opens the larger node, and returns how many of the two halves still overlap. The half with the
 * deeper overlap is last. */
static uint32_t split(const tree_pair *d, region r, region halves[2]) {
    ASSERT(!is_leaf(d, r));
    const tree_node *a = &d->a->tree.nodes[r.a], *b = &d->b->tree.nodes[r.b];
    const bool open_a = b->second == 0 ||
                        (a->second != 0 && vec3_largest(a->box.half) >= vec3_largest(b->box.half));
    uint32_t count = open_region(d, open_a ? r.a + 1 : r.a, open_a ? r.b : r.b + 1, &halves[0]);
    count += open_region(d, open_a ? a->second : r.a, open_a ? r.b : b->second, &halves[count]);
    if (count == 2 && halves[1].gap > halves[0].gap) {
        const region deeper = halves[0];
        halves[0] = halves[1];
        halves[1] = deeper;
    }
    return count;
}

/* Splits regions in turn until there are `wanted`, or only pairs of leaves. */
static uint32_t divide(const tree_pair *d, region *regions, uint32_t wanted) {
    uint32_t count = open_region(d, 0, 0, &regions[0]);
    for (bool any_split = true; any_split && count < wanted;) {
        any_split = false;
        for (uint32_t i = count; i-- > 0 && count < wanted;) {
            if (!is_leaf(d, regions[i])) {
                const region whole = regions[i];
                regions[i] = regions[--count];
                count += split(d, whole, &regions[count]);
                any_split = true;
            }
        }
    }
    return count;
}

static bool first_contact(const tree_pair *d, region start, uint32_t max_points, patch *found) {
    region pending[2 * TREE_MAX_DEPTH];
    pending[0] = start;
    for (uint32_t count = 1; count > 0;) {
        const region r = pending[--count];
        if (!is_leaf(d, r)) {
            ASSERT(count + 2 <= 2 * TREE_MAX_DEPTH);
            count += split(d, r, &pending[count]);
        } else if (collide_convex(&d->a->parts[d->a->tree.nodes[r.a].item],
                                  &d->b->parts[d->b->tree.nodes[r.b].item], d->relative, max_points,
                                  found)) {
            return true;
        }
    }
    return false;
}

uint32_t collide_shapes(const sim_shape *a, const sim_shape *b, const relative_motion *relative,
                        uint32_t max_points, patch *found) {
    ASSERT(max_points >= 1 && max_points <= COLLIDE_MAX_POINTS);
    if (a->part_count == 1 && b->part_count == 1) {
        return collide_convex(a->parts, b->parts, relative, max_points, found);
    }
    const basis *axes = &relative->frame.axes;
    const tree_pair d = {a,
                         b,
                         relative,
                         {vec3_abs(axes->x), vec3_abs(axes->y), vec3_abs(axes->z)},
                         basis_undo(axes, relative->motion)};
    region regions[COLLIDE_MAX_POINTS + 1];
    const uint32_t region_count = divide(&d, regions, max_points);
    uint32_t count = 0;
    for (uint32_t i = 0; i < region_count; i++) {
        count += first_contact(&d, regions[i], max_points / region_count, &found[count]);
    }
    return count;
}

static int64_t extent_along(bounds box, const pose *frame, vec3 direction) {
    return vec3_along(box.half, vec3_abs(basis_undo(&frame->axes, direction)));
}

vec3 collide_horizontal_exit(bounds a, const pose *frame_a, bounds b, const pose *frame_b,
                             int64_t *distance) {
    const vec3 apart = vec3_sub(pose_apply(frame_a, a.middle), pose_apply(frame_b, b.middle));
    const vec3 axes[] = {frame_b->axes.x, frame_b->axes.z, frame_a->axes.x, frame_a->axes.z};
    vec3 best = {0};
    *distance = INT64_MAX;
    for (size_t i = 0; i < sizeof axes / sizeof *axes; i++) {
        const vec3 direction = vec3_unit((vec3){axes[i].x, 0, axes[i].z});
        const int64_t ahead = vec3_along(apart, direction);
        const int64_t overlap = extent_along(a, frame_a, direction) +
                                extent_along(b, frame_b, direction) - fixed_abs(ahead);
        if (overlap < *distance && vec3_largest(direction) != 0) {
            *distance = overlap;
            best = ahead < 0 ? vec3_negate(direction) : direction;
        }
    }
    return best;
}
