/* Where a spectator looks from. */
#include "net/replication/viewer.h"

void spectator_place(match_viewer *viewer, const sim_level *level) {
    const level_desc *desc = level_describe(level);
    if (desc->spawns.count > 0) {
        viewer->stream.x = (int32_t)decimal_to_fixed(desc->spawns.items[0].at[0], 16);
        viewer->stream.z = (int32_t)decimal_to_fixed(desc->spawns.items[0].at[2], 16);
    }
}

static int32_t clamp_coordinate(int64_t metres) {
    return (int32_t)(fixed_clamp(metres, -MAX_COORDINATE_M, MAX_COORDINATE_M) * ONE(16));
}

void spectator_look(match_viewer *viewer, const viewpoint_message *viewpoint) {
    viewer->followed_boat = (sim_id)viewpoint->boat;
    if (viewpoint->boat == 0) {
        viewer->stream.x = clamp_coordinate(viewpoint->x);
        viewer->stream.z = clamp_coordinate(viewpoint->z);
    }
}

/* A hidden boat cannot be followed, since the view would betray where it is. */
void spectator_follow(match_viewer *viewer, const sim_world *world) {
    sim_boat boat;
    if (viewer->followed_boat != 0 && world_get_boat(world, viewer->followed_boat, &boat) &&
        !visibility_hides(viewer->stream.interest.visibility, boat.id)) {
        viewer->stream.x = boat.x;
        viewer->stream.z = boat.z;
    }
}
