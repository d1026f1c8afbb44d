#include "net/client/game_data.h"

#include "net/protocol/slots.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Short enough that a chord lies within 13 mm of its arc. */
static const double chord_seconds = 0.1;

void game_free(client_game *game) {
    game_forget(game);
    free(game->inbox);
    free(game->projectiles);
    free(game->landings);
}

void game_forget(client_game *game) {
    for (int kind = 0; kind < VALUE_KINDS; kind++) {
        free(game->values[kind]);
        game->values[kind] = NULL;
        game->value_slots[kind] = 0;
    }
    game->values_revision++;
    game->projectile_count = 0;
    game->goal = (goal_message){0};
}

void game_leave_match(client_game *game) {
    game_forget(game);
    game->landings_read = game->landed;
    game->sent = game->posted;
}

/* ---- Messages ---- */

bool game_post(client_game *game, const void *data, uint32_t size) {
    if (game->posted - game->sent == GAME_OUTBOX) {
        return false;
    }
    game_letter *letter = &game->outbox[game->posted++ % GAME_OUTBOX];
    letter->size = size;
    memcpy(letter->data, data, size);
    return true;
}

bool game_take_message(client_game *game, double now_seconds, net_message *message) {
    if (game->sent == game->posted ||
        !rate_limit_take(&game->pace, now_seconds, GAME_MESSAGES_PER_SECOND, GAME_OUTBOX)) {
        return false;
    }
    const game_letter *letter = &game->outbox[game->sent++ % GAME_OUTBOX];
    game_message_write(message, letter->data, letter->size);
    return true;
}

/* Where the next item of a ring goes. */
static uint32_t ring_add(uint32_t *added, uint32_t *taken) {
    *taken += *added - *taken == GAME_INBOX;
    return (*added)++ % GAME_INBOX;
}

static tw_result take_letter(client_game *game, byte_reader *reader) {
    const size_t size = bytes_left(reader);
    if (size == 0 || size > TW_GAME_MESSAGE_SIZE) {
        return TW_ERROR_ARGUMENT;
    }
    if (game->inbox == NULL && (game->inbox = calloc(GAME_INBOX, sizeof *game->inbox)) == NULL) {
        return TW_ERROR_MEMORY;
    }
    game_letter *letter = &game->inbox[ring_add(&game->received, &game->read)];
    letter->size = (uint32_t)size;
    memcpy(letter->data, bytes_get(reader, size), size);
    return TW_OK;
}

/* ---- Values ---- */

static tw_result take_values(client_game *game, byte_reader *reader) {
    game->values_revision++;
    while (bytes_left(reader) > 0) {
        values_entry entry;
        if (!values_entry_read(&entry, reader)) {
            return TW_ERROR_ARGUMENT;
        }
        held_values *all = slots_reach(game->values[entry.kind], &game->value_slots[entry.kind],
                                       id_slot(entry.id), sizeof *all);
        if (all == NULL) {
            return TW_ERROR_MEMORY;
        }
        game->values[entry.kind] = all;
        held_values *held = &all[id_slot(entry.id)];
        if (entry.afresh || held->id != entry.id) {
            *held = (held_values){.id = entry.id};
        }
        for (int i = 0; i < TW_VALUE_COUNT; i++) {
            held->values[i] = entry.mask >> i & 1 ? entry.values[i] : held->values[i];
        }
    }
    return TW_OK;
}

const int32_t *game_values_of(const client_game *game, entity_kind kind, sim_id id) {
    const uint32_t slot = id_slot(id);
    return slot < game->value_slots[kind] && game->values[kind][slot].id == id
               ? game->values[kind][slot].values
               : NULL;
}

/* ---- Projectiles ---- */

static void drop_projectile(client_game *game, uint32_t index) {
    memmove(game->projectiles + index, game->projectiles + index + 1,
            (--game->projectile_count - index) * sizeof *game->projectiles);
}

static tw_result take_launch(client_game *game, byte_reader *reader) {
    launch_message launch;
    if (!message_read(reader, MESSAGE_LAUNCH, &launch, NULL)) {
        return TW_ERROR_ARGUMENT;
    }
    if (game->projectiles == NULL &&
        (game->projectiles = calloc(GAME_MAX_PROJECTILES, sizeof *game->projectiles)) == NULL) {
        return TW_ERROR_MEMORY;
    }
    if (game->projectile_count == GAME_MAX_PROJECTILES) {
        drop_projectile(game, 0);
    }
    game->projectiles[game->projectile_count++] = (held_projectile){.launch = launch};
    return TW_OK;
}

static tw_result take_landing(client_game *game, byte_reader *reader) {
    landing_message landing;
    if (!message_read(reader, MESSAGE_LANDING, &landing, NULL)) {
        return TW_ERROR_ARGUMENT;
    }
    if (game->landings == NULL &&
        (game->landings = calloc(GAME_INBOX, sizeof *game->landings)) == NULL) {
        return TW_ERROR_MEMORY;
    }
    game->landings[ring_add(&game->landed, &game->landings_read)] = landing;
    for (uint32_t i = game->projectile_count; i-- > 0;) {
        if (game->projectiles[i].launch.id == landing.id) {
            drop_projectile(game, i);
        }
    }
    return TW_OK;
}

void game_trace_projectiles(client_game *game, const sim_world *world) {
    const uint32_t tick_rate = level_tick_rate(world_level(world));
    for (uint32_t i = game->projectile_count; i-- > 0;) {
        held_projectile *held = &game->projectiles[i];
        if (world_tick(world) > launch_last_tick(&held->launch, tick_rate)) {
            drop_projectile(game, i);
            continue;
        }
        const double age = ((double)world_tick(world) - (double)held->launch.tick) / tick_rate;
        while (!held->struck && held->traced_seconds < age) {
            const double from = held->traced_seconds;
            held->traced_seconds = fmin(from + chord_seconds, age);
            held->struck =
                launch_trace(&held->launch, world, from, held->traced_seconds, &(sim_hit){0});
        }
    }
}

/* ---- All of it ---- */

static tw_result take_goal(client_game *game, byte_reader *reader) {
    goal_message goal;
    if (!message_read(reader, MESSAGE_GOAL, &goal, NULL)) {
        return TW_ERROR_ARGUMENT;
    }
    game->goal = goal;
    return TW_OK;
}

tw_result game_receive(client_game *game, const uint8_t *data, size_t size) {
    byte_reader reader = {.data = data, .size = size};
    switch (bytes_get_le(&reader, 1)) {
    case MESSAGE_GAME:
        return take_letter(game, &reader);
    case MESSAGE_VALUES:
        return take_values(game, &reader);
    case MESSAGE_LAUNCH:
        return take_launch(game, &reader);
    case MESSAGE_LANDING:
        return take_landing(game, &reader);
    case MESSAGE_GOAL:
        return take_goal(game, &reader);
    default:
        return TW_ERROR_ARGUMENT;
    }
}

void game_restore(client_game *game, const byte_writer *state) {
    game_forget(game);
    byte_reader run = {.data = state->data, .size = state->size};
    for (byte_reader message; message_run_take(&run, &message);) {
        game_receive(game, message.data, message.size);
    }
}
