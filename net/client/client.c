/* The life of a client, and what it does in each update. */
#include "net/client/client.h"
#include "sim/step/physics.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_TIMEOUT_MS = 5000,
    LEAVE_SECONDS = 1,
    REDIAL_PAUSE_SECONDS = 1,
    IDLE_PACKET_TICKS = 2, /* While the clock stands, packets still acknowledge snapshots. */
};

tw_result client_init(net_client *client, const client_desc *desc, sim_problem *problem) {
    const size_t name_size = strlen(desc->name);
    if (name_size >= NAME_CAPACITY || !text_is_plain(desc->name, name_size)) {
        problem_set(problem, "name", "must be under %d bytes of UTF-8, with no control characters",
                    NAME_CAPACITY);
        return TW_ERROR_ARGUMENT;
    }
    const size_t secret_size = strlen(desc->secret);
    if (secret_size >= SECRET_CAPACITY || !text_is_plain(desc->secret, secret_size)) {
        problem_set(problem, "rejoin_secret", "is not one that tw_client_rejoin_secret gave");
        return TW_ERROR_ARGUMENT;
    }
    const size_t data_size = strlen(desc->join_data);
    if (data_size >= TW_JOIN_DATA_SIZE || !text_is_plain(desc->join_data, data_size)) {
        problem_set(problem, "join_data",
                    "must be under %d bytes of UTF-8, with no control characters",
                    TW_JOIN_DATA_SIZE);
        return TW_ERROR_ARGUMENT;
    }
    client->hello = (hello_message){.physics = physics_newest(),
                                    .game_version = desc->game_version,
                                    .level_hash = UNSET,
                                    .light = desc->light,
                                    .spectator = desc->spectator,
                                    .map = desc->map,
                                    .waits = desc->waits,
                                    .follows = desc->follows};
    client->waits_for_each_level = desc->waits;
    memcpy(client->hello.name, desc->name, name_size);
    memcpy(client->hello.secret, desc->secret, secret_size);
    memcpy(client->hello.join_data, desc->join_data, data_size);
    snprintf(client->server, sizeof client->server, "%s", desc->server);
    client->timeout = (desc->timeout_ms > 0 ? desc->timeout_ms : DEFAULT_TIMEOUT_MS) / 1000.0;
    client->path = desc->path;
    client->linked = true;
    client->duties = DUTY_HELLO;

    const size_t size = desc->cached_level_size;
    if (desc->cached_level != NULL && size > 0) {
        uint8_t *copy = malloc(size);
        if (copy == NULL) {
            problem_set(problem, "cached_level", "there is not enough memory to copy it");
            return TW_ERROR_MEMORY;
        }
        client->packed_level =
            (transfer_receiver){TRANSFER_LEVEL, memcpy(copy, desc->cached_level, size), size, size};
        client->hello.level_hash = transfer_hash(copy, size);
    }
    return TW_OK;
}

static void free_match(net_client *client) {
    prediction_free(&client->prediction);
    replica_free(&client->replica);
    directory_free(&client->directory);
    level_destroy(client->level);
    free(client->environment.data);
    result_clear(&client->result);
}

void client_free(net_client *client) {
    free_match(client);
    game_free(&client->game);
    relay_free(&client->relay);
    free(client->packed_level.data);
}

/* What a game compares from frame to frame counts on, and the last messages stay to be read. */
void client_leave_match(net_client *client) {
    const uint64_t events_fired = client->prediction.events.fired_count;
    const uint32_t roster_changes = client->directory.roster_changes;
    free_match(client);
    memset(&client->prediction, 0, sizeof client->prediction);
    memset(&client->replica, 0, sizeof client->replica);
    client->prediction.events.oldest = client->prediction.events.fired_count = events_fired;
    client->directory = (client_directory){.roster_changes = roster_changes + 1};
    client->level = NULL;
    client->environment = (transfer_receiver){0};
    game_leave_match(&client->game);
    relay_leave_match(&client->relay);

    client->clock = (client_clock){.updated_seconds = client->now};
    client->controls = (client_controls){.wanted = client->controls.wanted,
                                         .game.wanted = client->controls.game.wanted};
    client->ready = client->in_match = client->confirmed = client->wants_reset = false;
    client->established = client->has_viewpoint = false;
    client->person = 0;
    client->confirmed_tick = 0;
    client->desyncs_before = client->stats.desyncs;
    client->duties = 0;
    client->hello.waits = client->waits_for_each_level;
    client->matches_followed++;
}

/* ---- Ending ---- */

static bool has_spoken(const net_client *client) {
    return client->linked && (client->duties & DUTY_HELLO) == 0;
}

void client_close(net_client *client, uint32_t reason, const char *format, ...) {
    if (client->state == TW_STATE_CLOSED) {
        return;
    }
    if (client->state == TW_STATE_LEAVING) {
        snprintf(client->close_text, sizeof client->close_text, "the player left");
    } else {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(client->close_text, sizeof client->close_text, format, arguments);
        va_end(arguments);
        client->close_reason = reason;
        client->duties = has_spoken(client) ? DUTY_CLOSE : 0;
    }
    client->state = TW_STATE_CLOSED;
    relay_disconnect(&client->relay);
}

static double redial_window_seconds(const net_client *client) {
    const bool has_place = client->ready || client->matches_followed > 0;
    return fmax(has_place ? (double)client->welcome.grace_ms / 1000 : 0, client->redial_seconds);
}

void client_lose_server(net_client *client) {
    /* A server that restarts twice in a row holds the place afresh each time. */
    if (client->state != TW_STATE_RECONNECTING ||
        (client->welcomed && client->redial_seconds > 0)) {
        client->give_up_at = client->now + redial_window_seconds(client);
    }
    client->linked = client->welcomed = client->in_match = false;
    relay_disconnect(&client->relay);
    if (client->state == TW_STATE_CONNECTING) {
        client_close(client, TW_CLOSE_UNREACHABLE, "%s is unreachable: it did not answer",
                     client->server);
    } else if (client->state < TW_STATE_LEAVING && client->now < client->give_up_at) {
        client->state = TW_STATE_RECONNECTING;
    } else if (client->server_restarting) {
        client_close(client, TW_CLOSE_SERVER_STOPPED, "%s stopped, and has not come back",
                     client->server);
    } else {
        client_close(client, TW_CLOSE_LOST, "the connection to %s was lost", client->server);
    }
    client->duties = 0;
}

void client_redial_later(net_client *client) {
    client->redial_at = client->now + REDIAL_PAUSE_SECONDS;
    client_lose_server(client);
}

void client_leave(net_client *client) {
    if (client->state >= TW_STATE_LEAVING) {
        return;
    }
    const bool spoken = has_spoken(client);
    client->state = TW_STATE_LEAVING;
    client->close_reason = TW_CLOSE_LEFT;
    client->left_at = client->now;
    relay_disconnect(&client->relay);
    client->duties = spoken ? DUTY_CLOSE : 0;
    if (!spoken) {
        client_lose_server(client);
    }
}

/* ---- Reconnecting ---- */

void client_transport_closed(net_client *client) {
    client_lose_server(client);
}

bool client_needs_transport(const net_client *client) {
    return client->state == TW_STATE_RECONNECTING && !client->linked &&
           client->now >= client->redial_at;
}

void client_transport_opened(net_client *client) {
    client->linked = true;
    client->heard_at = client->now;
    client->checks = (link_checks){0};
    client->is_marked = false;
    client->duties = DUTY_HELLO;
    client->hello.level_hash = client->ready ? client->welcome.level_hash : UNSET;
    /* A newcomer whom a crash took out of the save has nothing to lose by joining again. */
    client->hello.only_rejoin =
        client->person != 0 && (client->established || client->redial_seconds == 0);
    memcpy(client->hello.secret, client->welcome.secret, sizeof client->hello.secret);
}

/* ---- Receiving and updating ---- */

static void set_time(net_client *client, double now_seconds) {
    if (!client->has_time) {
        client->has_time = true;
        client->now = client->heard_at = client->sent_at = client->left_at = now_seconds;
        client->redial_at = now_seconds;
        client->clock.updated_seconds = now_seconds;
    }
    /* While the game is stalled, the server could speak and not be heard. */
    client->heard_at += fmax(now_seconds - client->now - client->timeout / 2, 0);
    client->now = fmax(client->now, now_seconds);
}

void client_receive(net_client *client, net_channel channel, const uint8_t *data, size_t size,
                    double now_seconds) {
    set_time(client, now_seconds);
    if (client->state >= TW_STATE_LEAVING || !client->linked) {
        return;
    }
    client->stats.bytes_received += size;
    /* The channels keep no order between them, so a welcome may be overtaken. */
    if (channel == CHANNEL_UNRELIABLE && !client->welcomed) {
        return;
    }
    const checks_verdict verdict = checks_unwrap(&client->checks, channel, &data, &size);
    if (verdict == CHECKS_BREACHED && client->checks.sending) {
        client_close(client, TW_CLOSE_LOST, CHECKS_FAILED);
    }
    if (verdict == CHECKS_OFFERED) {
        return;
    }
    const bool understood =
        verdict == CHECKS_PASSED && size > 0 && size <= MESSAGE_MAX_BYTES &&
        (channel == CHANNEL_RELIABLE
             ? client_take_reliable(client, &(byte_reader){.data = data, .size = size})
             : client_take_unreliable(client, data, size));
    if (understood) {
        client->heard_at = client->now;
    } else {
        client->stats.malformed++;
    }
}

static void run_clock(net_client *client) {
    client_clock *clock = &client->clock;
    clock_advance(clock, client->now, client->confirmed_tick + INPUT_MAX_LEAD_TICKS);
    const uint64_t sent_tick = client->controls.end_tick;
    if (clock->running) {
        client->state = TW_STATE_PLAYING;
        controls_extend(&client->controls, clock_tick(clock) + 1, clock->tick_rate);
    }
    const bool idle = (client->now - client->sent_at) * clock->tick_rate >= IDLE_PACKET_TICKS;
    if (client->in_match && (client->controls.end_tick != sent_tick || idle)) {
        client->duties |= DUTY_INPUT;
    }
}

static bool is_overdue(const net_client *client) {
    if (client->state == TW_STATE_LEAVING) {
        return client->now - client->left_at > LEAVE_SECONDS;
    }
    return client->linked ? client->now - client->heard_at > client->timeout
                          : client->now >= client->give_up_at;
}

void client_update(net_client *client, double now_seconds) {
    set_time(client, now_seconds);
    if (client->state != TW_STATE_CLOSED && is_overdue(client)) {
        client_lose_server(client);
    }
    if (client->state >= TW_STATE_LEAVING || !client->welcomed) {
        return;
    }
    const double elapsed = client->now - client->clock.updated_seconds;
    run_clock(client);
    meter_update(&client->meter, &client->stats, client->now);
    if (client->level != NULL && client->confirmed) {
        prediction_run(&client->prediction, &client->replica, &client->controls,
                       client_tick(client));
        smoothing_fade(&client->prediction.smoothing, elapsed);
        game_trace_projectiles(&client->game, client->prediction.world);
    }
}

uint64_t client_tick(const net_client *client) {
    const uint64_t tick = client->controls.end_tick;
    return tick > client->confirmed_tick ? tick : client->confirmed_tick;
}

double client_tick_fraction(const net_client *client) {
    return client->controls.end_tick > client->confirmed_tick ? clock_fraction(&client->clock) : 1;
}

/* ---- Sending ---- */

static void write_hello(const net_client *client, net_message *message) {
    hello_message hello = client->hello;
    /* One that dials again may find another match, and wait for its level. */
    hello.waits |= hello.follows && client->waits_for_each_level;
    message_write(message, MESSAGE_HELLO, &hello);
}

static void write_input(net_client *client, net_message *message) {
    input_packet packet = {.desyncs = (uint8_t)(client->stats.desyncs - client->desyncs_before),
                           .has_baseline = client->confirmed && !client->wants_reset,
                           .baseline_tick = client->confirmed_tick};
    controls_fill_packet(&client->controls, &packet, client->now);
    input_packet_write(&packet, message);
    client->sent_at = client->now;
}

static void write_receipt(const net_client *client, net_message *message) {
    const transfer_receiver *transfer =
        client->environment.data != NULL ? &client->environment : &client->packed_level;
    message_write(message, MESSAGE_RECEIPT,
                  &(receipt_message){transfer->number, (int64_t)transfer->received});
}

static void write_close(const net_client *client, net_message *message) {
    close_message why = {.reason = client->close_reason};
    if (strcmp(client->close_text, CHECKS_FAILED) == 0) {
        memcpy(why.text, CHECKS_FAILED, sizeof CHECKS_FAILED);
    }
    message_write(message, MESSAGE_CLOSE, &why);
}

static bool write_next(net_client *client, net_message *message) {
    const unsigned duty = client->duties & -client->duties;
    const bool is_playing = client->state == TW_STATE_PLAYING;
    client->duties &= ~duty;
    switch (duty) {
    case DUTY_HELLO:
        write_hello(client, message);
        break;
    case DUTY_FOLLOWED:
        message_write(message, MESSAGE_FOLLOWED,
                      &(followed_message){client->welcome.match, client->hello.level_hash,
                                          client->waits_for_each_level});
        break;
    case DUTY_RECEIPT:
        write_receipt(client, message);
        break;
    case DUTY_READY:
        message_write(message, MESSAGE_READY, NULL);
        break;
    case DUTY_INPUT:
        write_input(client, message);
        break;
    case DUTY_VIEWPOINT:
        message_write(message, MESSAGE_VIEWPOINT, &client->viewpoint);
        break;
    case DUTY_CLOSE:
        write_close(client, message);
        break;
    case DUTY_EVIDENCE:
        client->duties |= replica_write_evidence(&client->replica, message) ? 0U : DUTY_EVIDENCE;
        break;
    default:
        return (is_playing && game_take_message(&client->game, client->now, message)) ||
               relay_take_message(&client->relay, is_playing, client->now, message);
    }
    return true;
}

bool client_take_message(net_client *client, net_message *message) {
    if (!write_next(client, message)) {
        return false;
    }
    if (client->is_marked) {
        message_mark(message);
    }
    net_message checked;
    if (checks_wrap(&client->checks, message, &checked) == &checked) {
        *message = checked;
    }
    client->stats.bytes_sent += message->size;
    return true;
}
