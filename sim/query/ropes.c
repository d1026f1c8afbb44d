#include "sim/query/ropes.h"

#include "sim/query/query.h"
#include "sim/state/boat.h"

bool rope_boats(const sim_world *world, const sim_rope *rope, uint32_t *boat, int32_t *other) {
    const int32_t found = world_find(world, ENTITY_BOAT, rope->boat);
    *boat = (uint32_t)found;
    *other = world_find(world, ENTITY_BOAT, rope->other);
    return found >= 0 && *other != found && (*other >= 0 || rope->other == 0);
}

vec3 rope_near_arm(const compiled_class *class, const sim_rope *rope) {
    return vec3_add((vec3){rope->x, rope->y, rope->z}, class->origin);
}

vec3 rope_far_arm(const compiled_class *class, const sim_rope *rope) {
    return vec3_add(vec3_shorten((vec3){rope->far_x, rope->far_y, rope->far_z}, 260 * ONE(16)),
                    class->origin);
}

bool world_rope_ends(const sim_world *world, const sim_rope *rope, vec3 ends[2]) {
    uint32_t boat = 0;
    int32_t other = 0;
    if (!rope_boats(world, rope, &boat, &other)) {
        return false;
    }
    const pose hull = boat_pose_at(world, boat);
    ends[0] = pose_apply(&hull, rope_near_arm(boat_class_at(world, boat), rope));
    ends[1] = (vec3){rope->far_x, rope->far_y, rope->far_z};
    if (other >= 0) {
        const pose far_hull = boat_pose_at(world, (uint32_t)other);
        ends[1] = pose_apply(&far_hull, rope_far_arm(boat_class_at(world, (uint32_t)other), rope));
    }
    return true;
}

vec3 rope_span(const sim_world *world, const sim_rope *rope) {
    vec3 ends[2] = {0};
    world_rope_ends(world, rope, ends);
    const vec3 span = vec3_sub(ends[1], ends[0]);
    return (vec3){span.x, rope->anchor != 0 ? 0 : span.y, span.z};
}
