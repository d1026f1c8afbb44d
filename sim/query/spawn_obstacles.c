#include "sim/query/spawn_obstacles.h"

#include "sim/state/boat.h"
#include "sim/state/solids.h"

#define MARGIN THOUSANDTHS(100, 16) /* Far more than any rounding. */

spawn_obstacles spawn_obstacles_of(const sim_world *world, const compiled_class *class) {
    const environment *env = &world->environment;
    int64_t highest = world->level->land.highest - (class->box.middle.y - class->box.half.y);
    int64_t lowest = highest;
    for (uint32_t i = 0; i < env->water_count; i++) {
        const water_now *now = &env->waters[i].now;
        int64_t swell = 0;
        for (uint32_t train = 0; train < now->train_count; train++) {
            swell += fixed_abs(now->trains[train].amplitude);
        }
        const int64_t calm = now->surface - class_middle(class).y;
        lowest = i == 0 ? calm - swell : fixed_min(lowest, calm - swell);
        highest = fixed_max(highest, calm + swell);
    }
    const int64_t corner = class->shape.parts[0].vertices[0].y;
    return (spawn_obstacles){world, class->radius, lowest + corner, highest + corner};
}

/* How far an upright segment may slide on the map and stay inside a part. */
static int64_t reach_within(const convex *part, const pose *frame, vec3 foot, vec3 head) {
    foot = pose_undo(frame, foot);
    head = pose_undo(frame, head);
    int64_t reach = INT32_MAX;
    for (const convex_face *face = part->faces; face < part->faces + part->face_count; face++) {
        const int64_t depth =
            face->offset - MARGIN -
            fixed_max(vec3_along(foot, face->normal), vec3_along(head, face->normal));
        if (depth < 0) {
            return -1;
        }
        const vec3 normal = basis_apply(&frame->axes, face->normal);
        reach = normal.x != 0 || normal.z != 0 ? fixed_min(reach, depth) : reach;
    }
    return reach;
}

int64_t spawn_blocked_radius(const spawn_obstacles *query, vec3 at) {
    const sim_level *level = query->world->level;
    const int64_t beyond = fixed_max(fixed_abs(at.x) - level->tick.half_width,
                                     fixed_abs(at.z) - level->tick.half_depth);
    if (beyond >= 0) {
        return beyond;
    }
    const vec3 foot = {at.x, query->lowest, at.z}, head = {at.x, query->highest, at.z};
    int64_t reach = -1;
    solid_walk walk;
    solid_walk_start(&walk, &query->world->environment, (bounds){foot, {0}});
    for (const sim_solid *solid; (solid = solid_walk_next(&walk)) != NULL;) {
        if (solid->shape.part_count == 1) {
            reach = fixed_max(reach, reach_within(solid->shape.parts, &solid->frame, foot, head) -
                                         query->radius);
        }
    }
    return reach;
}
