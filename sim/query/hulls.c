#include "sim/query/hulls.h"

#include "sim/state/boat.h"

const compiled_class *world_boat_class(const sim_world *world, uint32_t index) {
    return boat_class_at(world, index);
}

pose world_boat_pose(const sim_world *world, uint32_t index) {
    return boat_pose_at(world, index);
}
