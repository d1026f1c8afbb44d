/* All that a client takes but snapshots: the handshake, transfers, news and the last word. */
#include "net/client/client.h"

#include "net/compress/packed_level.h"

#include <string.h>

static void become_ready(net_client *client) {
    client->ready = true;
    if (client->hello.waits) {
        client->state = TW_STATE_WAITING;
    } else {
        client->duties |= DUTY_READY;
    }
    if (client->has_viewpoint) {
        client->duties |= DUTY_VIEWPOINT;
    }
}

void client_join(net_client *client) {
    client->hello.waits = false;
    if (client->state == TW_STATE_WAITING) {
        client->state = TW_STATE_LOADING;
        become_ready(client);
    }
}

void client_watch(net_client *client, const viewpoint_message *viewpoint) {
    const bool same =
        client->has_viewpoint && memcmp(viewpoint, &client->viewpoint, sizeof *viewpoint) == 0;
    client->has_viewpoint = true;
    client->viewpoint = *viewpoint;
    if (!same && client->welcomed && client->state < TW_STATE_LEAVING) {
        client->duties |= DUTY_VIEWPOINT;
    }
}

static sim_level *open_level(const net_client *client, sim_problem *problem) {
    const transfer_receiver *packed = &client->packed_level;
    if (transfer_hash(packed->data, packed->size) != client->welcome.level_hash) {
        problem_set(problem, "", "it does not match its hash");
        return NULL;
    }
    sim_level *level = packed_level_open(packed->data, packed->size, problem);
    if (level != NULL && level_tick_rate(level) != client->welcome.tick_rate) {
        problem_set(problem, "tick_rate", "is not the one that the server announced");
        level_destroy(level);
        return NULL;
    }
    return level;
}

static void create_worlds(net_client *client) {
    if (mirror_init(&client->mirror, client->level, client->path) &&
        prediction_init(&client->prediction, &client->mirror, client->path)) {
        become_ready(client);
    } else {
        client->ready = false;
        client_close(client, TW_CLOSE_NO_MEMORY, "there is not enough memory for the world");
    }
}

static void load_level(net_client *client) {
    sim_problem problem = {0};
    client->level = open_level(client, &problem);
    if (client->level != NULL) {
        create_worlds(client);
    } else {
        client_close(client, TW_CLOSE_BAD_LEVEL, "the server's level is unusable: %.100s%s%s",
                     problem.path, problem.path[0] != '\0' ? ": " : "", problem.message);
    }
}

/* A match that was resumed from a recording may be at a tick that the client has seen before. The
 * world that the game draws stays until the next snapshot. */
static void forget_the_future(net_client *client) {
    client->confirmed = false;
    client->confirmed_tick = 0;
    mirror_forget(&client->mirror);
}

/* The server knows nothing of the last connection, so all that was counted on it starts again. */
static void return_to_match(net_client *client) {
    client->clock =
        (client_clock){.tick_rate = client->clock.tick_rate, .updated_seconds = client->now};
    client->controls = (client_controls){.wanted = client->controls.wanted,
                                         .game.wanted = client->controls.game.wanted};
    game_forget(&client->game);
    client->environment.number = 0;
    client->desyncs_before = client->stats.desyncs;
    client->wants_reset = true;
    client->directory.has_page = false;
    become_ready(client);
    if ((uint64_t)client->welcome.tick < client->confirmed_tick) {
        forget_the_future(client);
    }
}

static bool take_welcome(net_client *client, byte_reader *reader) {
    welcome_message welcome;
    if (!message_read(reader, MESSAGE_WELCOME, &welcome, NULL)) {
        return false;
    }
    const bool same_level = welcome.level_hash == client->welcome.level_hash;
    if (strcmp(welcome.secret, client->welcome.secret) != 0) {
        client->person = 0;
        client->established = false;
    }
    client->welcome = welcome;
    client->welcomed = true;
    client->server_restarting = false;
    if (client->state == TW_STATE_RECONNECTING && client->ready) {
        if (same_level) {
            return_to_match(client);
        } else {
            client_close(client, TW_CLOSE_LEVEL_CHANGED, "%s now runs another level",
                         client->server);
        }
        return true;
    }
    client->state = TW_STATE_LOADING;
    client->clock.tick_rate = (uint32_t)welcome.tick_rate;
    if (client->hello.light) {
        become_ready(client);
    } else if (client->hello.level_hash == client->welcome.level_hash) {
        load_level(client);
    } else {
        client->packed_level.received = 0;
    }
    return true;
}

/* The level comes before the client is ready, and environments after. */
static bool take_piece(net_client *client, byte_reader *reader) {
    transfer_receiver *transfer = client->ready ? &client->environment : &client->packed_level;
    const transfer_progress progress = transfer_take_piece(transfer, reader);
    if (progress == TRANSFER_MALFORMED) {
        return false;
    }
    client->duties |= DUTY_RECEIPT;
    if (progress == TRANSFER_NO_MEMORY) {
        client_close(client, TW_CLOSE_NO_MEMORY, "there is not enough memory for the download");
    } else if (progress == TRANSFER_COMPLETE && !client->ready) {
        load_level(client);
    }
    return true;
}

static bool take_redial(net_client *client, message_type type, byte_reader *reader) {
    redial_message redial;
    if (!message_read(reader, type, &redial, NULL)) {
        return false;
    }
    client->redial_seconds = (double)redial.redial_ms / 1000;
    if (type == MESSAGE_RESTARTING) {
        client->server_restarting = true;
        client_redial_later(client);
    }
    return true;
}

/* A returning client may reach a server that has yet to exit, or one that all its players are
 * dialling at once. */
static bool is_passing_refusal(const net_client *client, int64_t reason) {
    return client->state == TW_STATE_RECONNECTING && !client->welcomed &&
           client->now < client->give_up_at &&
           (reason == TW_CLOSE_SERVER_STOPPED || reason == TW_CLOSE_FULL ||
            reason == TW_CLOSE_TOO_FAST || reason == TW_CLOSE_TOO_SLOW);
}

static bool take_close(net_client *client, byte_reader *reader) {
    close_message why;
    if (!message_read(reader, MESSAGE_CLOSE, &why, NULL)) {
        return false;
    }
    if (why.reason == TW_CLOSE_LOST && client->welcome.grace_ms > 0) {
        client_lose_server(client);
        return true;
    }
    if (client->redial_seconds > 0 && is_passing_refusal(client, why.reason)) {
        client_redial_later(client);
        return true;
    }
    client_close(client, (uint32_t)why.reason, "%s", why.text);
    client->duties = 0;
    return true;
}

static bool take_roster(net_client *client, byte_reader *reader) {
    roster_message roster;
    if (!message_read(reader, MESSAGE_ROSTER, &roster, NULL)) {
        return false;
    }
    if (!directory_take_roster(&client->directory, &roster)) {
        client_close(client, TW_CLOSE_NO_MEMORY, "there is not enough memory for the roster");
    }
    return true;
}

static bool take_map(net_client *client, byte_reader *reader) {
    map_page page;
    if (!map_page_read(&page, reader)) {
        return false;
    }
    if (!directory_take_page(&client->directory, &page)) {
        client_close(client, TW_CLOSE_NO_MEMORY, "there is not enough memory for the map");
    }
    return true;
}

static bool take_game_data(net_client *client, const byte_reader *reader) {
    const tw_result result = game_receive(&client->game, reader->data, reader->size);
    if (result == TW_ERROR_MEMORY) {
        client_close(client, TW_CLOSE_NO_MEMORY, "there is not enough memory for the game's data");
    }
    return result != TW_ERROR_ARGUMENT;
}

bool client_take_unreliable(net_client *client, const uint8_t *data, size_t size) {
    byte_reader reader = {.data = data, .size = size};
    switch (bytes_get_le(&reader, 1)) {
    case MESSAGE_PULSE:
        return bytes_left(&reader) == 0;
    case MESSAGE_MAP:
        return take_map(client, &reader);
    default:
        return client_take_snapshot(client, data, size);
    }
}

bool client_take_reliable(net_client *client, byte_reader *reader) {
    switch (bytes_get_le(reader, 1)) {
    case MESSAGE_WELCOME:
        return !client->welcomed && take_welcome(client, reader);
    case MESSAGE_PIECE:
        return client->welcomed && take_piece(client, reader);
    case MESSAGE_ROSTER:
        return client->welcomed && take_roster(client, reader);
    case MESSAGE_RESUMABLE:
        return client->welcomed && take_redial(client, MESSAGE_RESUMABLE, reader);
    case MESSAGE_RESTARTING:
        return client->welcomed && take_redial(client, MESSAGE_RESTARTING, reader);
    case MESSAGE_CLOSE:
        return take_close(client, reader);
    default:
        return client->welcomed && take_game_data(client, reader);
    }
}
