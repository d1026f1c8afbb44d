/* From the welcome, or the news of another match, to being ready: the level, or the way back in. */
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
    if (replica_init(&client->replica, client->level, client->path) &&
        prediction_init(&client->prediction, &client->replica, client->path)) {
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
    replica_forget(&client->replica);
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

static void start_loading(net_client *client) {
    client->state = TW_STATE_LOADING;
    client->clock.tick_rate = (uint32_t)client->welcome.tick_rate;
    if (client->hello.light) {
        become_ready(client);
    } else if (client->hello.level_hash == client->welcome.level_hash) {
        load_level(client);
    } else {
        client->packed_level.received = 0;
    }
}

bool client_take_welcome(net_client *client, byte_reader *reader) {
    welcome_message welcome;
    if (!message_read(reader, MESSAGE_WELCOME, &welcome, NULL)) {
        return false;
    }
    const bool same_match =
        welcome.level_hash == client->welcome.level_hash && welcome.match == client->welcome.match;
    if (strcmp(welcome.secret, client->welcome.secret) != 0) {
        client->person = 0;
        client->established = false;
    }
    client->welcome = welcome;
    client->welcomed = true;
    client->server_restarting = false;
    result_clear(&client->result); /* If it still holds, it follows. */
    if (client->state != TW_STATE_RECONNECTING || !client->ready) {
        start_loading(client);
    } else if (same_match) {
        return_to_match(client);
    } else if (client->hello.follows) {
        client_leave_match(client);
        start_loading(client);
    } else {
        client_close(client, TW_CLOSE_LEVEL_CHANGED, "%s now runs another level", client->server);
    }
    return true;
}

bool client_take_new_match(net_client *client, byte_reader *reader) {
    new_match_message news;
    if (!message_read(reader, MESSAGE_NEW_MATCH, &news, NULL)) {
        return false;
    }
    client->hello.level_hash = client->ready ? client->welcome.level_hash : UNSET;
    client->welcome.match = news.match;
    client->welcome.tick_rate = news.tick_rate;
    client->welcome.level_hash = news.level_hash;
    client->is_marked = news.marked != 0;
    client_leave_match(client);
    client->duties = DUTY_FOLLOWED;
    start_loading(client);
    return true;
}

/* The level comes before the client is ready, and environments after. */
bool client_take_piece(net_client *client, byte_reader *reader) {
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
    } else if (progress == TRANSFER_COMPLETE && !client->hello.light) {
        return replica_take_environment(&client->replica, transfer);
    }
    return true;
}
