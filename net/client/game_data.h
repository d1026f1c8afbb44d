/* What a client holds for a game's rules: messages both ways, values, projectiles and a goal. */
#ifndef NET_CLIENT_GAME_DATA_H
#define NET_CLIENT_GAME_DATA_H

#include "net/protocol/game.h"
#include "sim/step/step.h"

enum {
    GAME_INBOX = 256, /* Messages, and landings. The oldest makes way. */
    GAME_OUTBOX = 16,
};

typedef struct game_letter {
    uint32_t size;
    uint8_t data[TW_GAME_MESSAGE_SIZE];
} game_letter;

typedef struct held_values {
    sim_id id;
    int32_t values[TW_VALUE_COUNT];
} held_values;

typedef struct held_projectile {
    launch_message launch;
    double traced_seconds; /* Of its flight, against the predicted world. */
    bool struck;
} held_projectile;

/* A zeroed one is empty. It takes memory only for what a game uses. */
typedef struct client_game {
    game_letter outbox[GAME_OUTBOX];
    uint32_t posted, sent;
    rate_limit pace;

    game_letter *inbox;
    uint32_t received, read;

    held_values *values[VALUE_KINDS]; /* By slot. */
    uint32_t value_slots[VALUE_KINDS];
    uint32_t values_revision;

    held_projectile *projectiles;
    uint32_t projectile_count;
    landing_message *landings;
    uint32_t landed, landings_read;

    goal_message goal;
} client_game;

void game_free(client_game *game);

/* Forgets the values, the projectiles and the goal, which will be told afresh. */
void game_forget(client_game *game);

/* And the landings, and the messages that are yet to be sent. */
void game_leave_match(client_game *game);

/* Takes a whole message of one of this file's types. Otherwise it gives TW_ERROR_ARGUMENT, as for a
 * malformed one, or TW_ERROR_MEMORY. */
tw_result game_receive(client_game *game, const uint8_t *data, size_t size);

/* Starts again from the run of messages that a recording keeps as its public state. */
void game_restore(client_game *game, const byte_writer *state);

/* False if the outbox is full. */
bool game_post(client_game *game, const void *data, uint32_t size);

/* False if nothing waits, or it is too soon for it. */
bool game_take_message(client_game *game, double now_seconds, net_message *message);

/* Null if there are none. */
const int32_t *game_values_of(const client_game *game, entity_kind kind, sim_id id);

/* Flies the projectiles up to the world's tick, and drops those whose time has run out. */
void game_trace_projectiles(client_game *game, const sim_world *world);

#endif
