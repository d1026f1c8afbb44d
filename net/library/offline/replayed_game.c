#include "net/library/offline/replayed_game.h"

static void hear(void *game, const twr_message *message) {
    game_receive(game, message->data, message->size);
}

void replayed_game_follow(client_game *game, twr_replay *replay) {
    replay->hooks = (twr_hooks){.context = game, .message = hear};
}

/* A game's data is kept whole only between chunks, so this goes by way of the last such place. */
bool replayed_game_seek(client_game *game, twr_replay *replay, uint64_t tick) {
    const uint64_t second = level_tick_rate(replay->level);
    twr_replay_seek(replay, tick > second ? tick - second : 0);
    do {
        if (bytes_left(&replay->entries) == 0) {
            game_restore(game, &replay->notes.states[TWR_STATE_PUBLIC]);
        }
    } while (replay->tick < tick && twr_replay_step(replay));
    game->read = game->received;
    game->landings_read = game->landed;
    return replay->status == TWR_OK;
}
