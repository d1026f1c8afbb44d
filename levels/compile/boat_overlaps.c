#include "levels/compile/boat_overlaps.h"

#include "sim/level/level_data.h"
#include "sim/query/bed.h"
#include "sim/query/hulls.h"
#include "sim/query/query.h"
#include "sim/shape/collide.h"

#include <stdlib.h>

#define MERE_TOUCH THOUSANDTHS(20, 16)

enum {
    POINTS_WANTED = 8
};

static bounds box_of(const sim_world *world, uint32_t boat) {
    const pose hull = world_boat_pose(world, boat);
    return bounds_transform(world_boat_class(world, boat)->box, &hull);
}

bool overlaps_init(boat_overlaps *overlaps, const sim_world *world) {
    *overlaps = (boat_overlaps){.world = world};
    const uint32_t count = world_count(world, ENTITY_BOAT);
    bounds *boxes = calloc(count + 1, sizeof *boxes);
    for (uint32_t i = 0; boxes && i < count; i++) {
        boxes[i] = box_of(world, i);
    }
    const bool built = boxes && tree_build(&overlaps->boats, boxes, count);
    free(boxes);
    return built;
}

void overlaps_free(boat_overlaps *overlaps) {
    tree_free(&overlaps->boats);
}

bool overlaps_is_aground(const boat_overlaps *overlaps, uint32_t boat) {
    const compiled_class *class = world_boat_class(overlaps->world, boat);
    const pose hull = world_boat_pose(overlaps->world, boat);
    const sim_probe middle =
        world_probe(overlaps->world, (int32_t)hull.origin.x, (int32_t)hull.origin.z);
    for (const vec3 *point = class->ground_points;
         point < class->ground_points + class->ground_point_count; point++) {
        const vec3 at = pose_apply(&hull, *point);
        if (middle.surface + point->y - class->origin.y < bed_height(overlaps->world, at.x, at.z)) {
            return true;
        }
    }
    return false;
}

static bool cuts_into(const sim_world *world, uint32_t boat, const sim_shape *shape,
                      const pose *frame) {
    const pose hull = world_boat_pose(world, boat);
    const relative_motion relative = {.frame = pose_within(&hull, frame)};
    patch found[POINTS_WANTED];
    const uint32_t count = collide_shapes(&world_boat_class(world, boat)->shape, shape, &relative,
                                          POINTS_WANTED, found);
    for (const patch *p = found; p < found + count; p++) {
        for (uint32_t i = 0; i < p->count; i++) {
            if (p->gaps[i] < -MERE_TOUCH) {
                return true;
            }
        }
    }
    return false;
}

int32_t overlaps_find_solid(const boat_overlaps *overlaps, uint32_t boat) {
    const sim_level *level = world_level(overlaps->world);
    tree_walk walk;
    tree_walk_start(&walk, &level->solids.tree, box_of(overlaps->world, boat));
    for (uint32_t i = 0; tree_walk_next(&walk, &i);) {
        const sim_solid *solid = &level->solids.items[i];
        if (level->desc.solids.items[i].enabled &&
            cuts_into(overlaps->world, boat, &solid->shape, &solid->frame)) {
            return (int32_t)i;
        }
    }
    return -1;
}

int32_t overlaps_find_boat(const boat_overlaps *overlaps, uint32_t boat) {
    tree_walk walk;
    tree_walk_start(&walk, &overlaps->boats, box_of(overlaps->world, boat));
    for (uint32_t i = 0; tree_walk_next(&walk, &i);) {
        const pose other = world_boat_pose(overlaps->world, i);
        if (i != boat && cuts_into(overlaps->world, boat,
                                   &world_boat_class(overlaps->world, i)->shape, &other)) {
            return (int32_t)i;
        }
    }
    return -1;
}
