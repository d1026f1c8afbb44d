/* Where a spectator looks from. They cannot follow a hidden boat, since the view would betray it.
 */
#include "net/match/match_state.h"

void spectator_place(const server_match *match, match_peer *peer) {
    peer->viewer.interest.bias = match->spectators.bias;
    const level_desc *level = level_describe(match->desc.level);
    if (level->spawns.count > 0) {
        peer->viewer.x = (int32_t)decimal_to_fixed(level->spawns.items[0].at[0], 16);
        peer->viewer.z = (int32_t)decimal_to_fixed(level->spawns.items[0].at[2], 16);
    }
}

void spectator_follow(server_match *match, match_peer *peer) {
    sim_boat boat;
    if (world_get_boat(match->world, peer->followed_boat, &boat) &&
        !sight_hides_from_spectators(match, boat.id)) {
        peer->viewer.x = boat.x;
        peer->viewer.z = boat.z;
    }
}

static int32_t clamp_coordinate(int64_t metres) {
    return (int32_t)(fixed_clamp(metres, -MAX_COORDINATE_M, MAX_COORDINATE_M) * ONE(16));
}

bool spectator_take_viewpoint(match_peer *peer, byte_reader *reader) {
    viewpoint_message viewpoint;
    if (!message_read(reader, MESSAGE_VIEWPOINT, &viewpoint, NULL)) {
        return false;
    }
    peer->followed_boat = (sim_id)viewpoint.boat;
    if (viewpoint.boat == 0) {
        peer->viewer.x = clamp_coordinate(viewpoint.x);
        peer->viewer.z = clamp_coordinate(viewpoint.z);
    }
    return true;
}
