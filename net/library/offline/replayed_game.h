/* The values, messages and projectiles that a recording shows to everyone, as it is replayed. */
#ifndef NET_LIBRARY_OFFLINE_REPLAYED_GAME_H
#define NET_LIBRARY_OFFLINE_REPLAYED_GAME_H

#include "net/client/game_data.h"
#include "net/record/replay.h"

/* Takes the replay's hooks, so that `game` keeps up with its steps. */
void replayed_game_follow(client_game *game, twr_replay *replay);

/* As twr_replay_seek, for a replay that `game` follows. */
bool replayed_game_seek(client_game *game, twr_replay *replay, uint64_t tick);

#endif
