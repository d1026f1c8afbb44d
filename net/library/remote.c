#include "net/library/remote.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)TW_MAX_MESSAGE_SIZE == (int)MESSAGE_MAX_BYTES, "one limit on messages");
_Static_assert((int)TW_CHANNEL_RELIABLE == (int)CHANNEL_RELIABLE &&
                   (int)TW_CHANNEL_UNRELIABLE == (int)CHANNEL_UNRELIABLE,
               "one numbering of channels");

/* After anything that may have changed the core. */
static void show(remote_client *client) {
    const net_client *core = &client->core;
    const transfer_receiver *level = &core->packed_level;
    tw_client_status *status = &client->base.status;
    if (core->matches_followed != status->matches_followed) {
        view_state_leave_match(&client->base.views);
    }
    *status = (tw_client_status){.state = core->state,
                                 .close_reason = core->close_reason,
                                 .person = (uint32_t)core->person,
                                 .tick = client_tick(core),
                                 .confirmed_tick = core->confirmed_tick,
                                 .level_progress = core->ready,
                                 .matches_followed = core->matches_followed};
    if (!core->ready && core->state != TW_STATE_CONNECTING && level->size > 0) {
        status->level_progress = (double)level->received / (double)level->size;
    }
    if (core->state == TW_STATE_RECONNECTING) {
        status->redial_seconds = fmax(core->give_up_at - core->now, 0);
        status->server_restarting = core->server_restarting;
    }
    client->base.tick_rate = core->clock.tick_rate;
    drawn_scene *scene = &client->base.scene;
    scene->world = core->ready ? core->prediction.world : NULL;
    scene->previous = core->prediction.previous;
    scene->fraction = client_tick_fraction(core);
}

/* ---- The kind ---- */

static void update(tw_client *base, double now_seconds) {
    remote_client *client = remote_of(base);
    if (client->host.update != NULL) {
        now_seconds = client->host.update(client->host.context, now_seconds);
    }
    dialer_receive(&client->dialer, now_seconds);
    client_update(&client->core, now_seconds);
    dialer_send(&client->dialer);
    show(client);
}

static void leave(tw_client *base) {
    client_leave(base->core);
    show(remote_of(base));
}

static void destroy(tw_client *base) {
    remote_client *client = remote_of(base);
    client_close(&client->core, TW_CLOSE_LEFT, "the player left");
    dialer_send(&client->dialer);
    if (client->host.destroy != NULL) {
        client->host.destroy(client->host.context);
    }
    client_free(&client->core);
}

static const client_kind remote_kind = {update, leave, destroy};

remote_client *remote_of(const tw_client *client) {
    return client != NULL && client->kind == &remote_kind ? (remote_client *)client : NULL;
}

/* ---- Joining ---- */

static tw_result start(remote_client *client, const tw_client_desc *given, sim_problem *problem) {
    tw_client_desc desc;
    if (!library_take(&desc, sizeof desc, given)) {
        problem_set(problem, "desc", "must be given, with its size set");
        return TW_ERROR_ARGUMENT;
    }
    if (desc.flags >= 2U * TW_CLIENT_FOLLOW) {
        problem_set(problem, "desc", LIBRARY_UNKNOWN_BITS);
        return TW_ERROR_ARGUMENT;
    }
    if (!(desc.loss_percent >= 0 && desc.loss_percent <= 100)) {
        problem_set(problem, "loss_percent", "must be from 0 to 100");
        return TW_ERROR_ARGUMENT;
    }
    client_desc core = {.name = desc.name != NULL ? desc.name : "",
                        .server = desc.address != NULL ? desc.address : "the server",
                        .secret = desc.rejoin_secret != NULL ? desc.rejoin_secret : "",
                        .join_data = desc.join_data != NULL ? desc.join_data : "",
                        .cached_level = desc.cached_level,
                        .cached_level_size = desc.cached_level_size,
                        .game_version = desc.game_version,
                        .timeout_ms = desc.timeout_ms,
                        .light = (desc.flags & TW_CLIENT_LIGHT) != 0,
                        .waits = (desc.flags & TW_CLIENT_WAIT) != 0,
                        .spectator = (desc.flags & TW_CLIENT_SPECTATOR) != 0,
                        .map = (desc.flags & TW_CLIENT_MAP) != 0,
                        .follows = (desc.flags & TW_CLIENT_FOLLOW) != 0};
    if (!sim_path_parse(getenv("TRUEWAKE_SIMD"), &core.path, problem)) {
        snprintf(problem->path, sizeof problem->path, "TRUEWAKE_SIMD");
        return TW_ERROR_UNSUPPORTED;
    }
    client->own_transport = desc.address == NULL;
    tw_result result = client_init(&client->core, &core, problem);
    result = result != TW_OK
                 ? result
                 : secure_channel_init(&client->secure, &client->core, desc.token, problem);
    return result != TW_OK || client->own_transport
               ? result
               : dialer_open(&client->dialer, &client->secure, &desc, problem);
}

static remote_client *allocate(void) {
    remote_client *client = calloc(1, sizeof *client);
    if (client != NULL) {
        net_client *core = &client->core;
        client->base = (tw_client){.kind = &remote_kind,
                                   .scene.smoothing = &core->prediction.smoothing,
                                   .views.pace = 1,
                                   .core = core,
                                   .controls = &core->controls,
                                   .events = &core->prediction.events,
                                   .game = &core->game,
                                   .directory = &core->directory};
    }
    return client;
}

tw_result tw_client_create(const tw_client_desc *desc, tw_client **client, char *error,
                           uint32_t error_size) {
    sim_problem problem = {0};
    if (client == NULL) {
        return library_explain(TW_ERROR_ARGUMENT, &problem, error, error_size);
    }
    remote_client *made = allocate();
    const tw_result result = made != NULL ? start(made, desc, &problem) : TW_ERROR_MEMORY;
    *client = made != NULL ? &made->base : NULL;
    if (result == TW_OK) {
        show(made);
    } else {
        tw_client_destroy(*client);
        *client = NULL;
    }
    return library_explain(result, &problem, error, error_size);
}

tw_result tw_client_join(tw_client *client) {
    if (remote_of(client) != NULL) {
        client_join(client->core);
        show(remote_of(client));
    }
    return client != NULL ? TW_OK : TW_ERROR_ARGUMENT;
}

/* ---- Messages that another carries ---- */

void remote_set_host(remote_client *client, client_host host) {
    client->own_transport = false;
    client->host = host;
}

void remote_receive(remote_client *client, net_channel channel, const uint8_t *data, size_t size,
                    double now_seconds) {
    secure_channel_receive(&client->secure, channel, data, size, now_seconds);
    show(client);
}

bool remote_take_message(remote_client *client, net_message *message) {
    return secure_channel_take_message(&client->secure, message);
}

void remote_end(remote_client *client, uint32_t reason, const char *text) {
    client_close(&client->core, reason, "%s", text);
    show(client);
}

/* Null unless the game carries its messages. */
static remote_client *with_own_transport(const tw_client *client) {
    remote_client *remote = remote_of(client);
    return remote != NULL && remote->own_transport ? remote : NULL;
}

tw_result tw_client_receive(tw_client *client, uint32_t channel, const void *message, uint32_t size,
                            double now_seconds) {
    if (with_own_transport(client) == NULL || channel >= CHANNEL_COUNT ||
        (message == NULL && size > 0) || !library_is_time(now_seconds)) {
        return TW_ERROR_ARGUMENT;
    }
    remote_receive(remote_of(client), (net_channel)channel, message, size, now_seconds);
    return TW_OK;
}

tw_result tw_client_take_message(tw_client *client, uint32_t *channel, void *message,
                                 uint32_t capacity, uint32_t *size) {
    if (with_own_transport(client) == NULL || channel == NULL || message == NULL || size == NULL ||
        capacity < TW_MAX_MESSAGE_SIZE) {
        return TW_ERROR_ARGUMENT;
    }
    net_message taken;
    if (!remote_take_message(remote_of(client), &taken)) {
        return TW_ERROR_EMPTY;
    }
    *channel = taken.channel;
    *size = (uint32_t)taken.size;
    memcpy(message, taken.data, taken.size);
    return TW_OK;
}

void tw_client_transport_closed(tw_client *client) {
    if (with_own_transport(client) != NULL) {
        client_transport_closed(client->core);
        show(remote_of(client));
    }
}

uint32_t tw_client_needs_transport(const tw_client *client) {
    return with_own_transport(client) != NULL && client_needs_transport(client->core);
}

tw_result tw_client_transport_opened(tw_client *client) {
    if (!tw_client_needs_transport(client)) {
        return TW_ERROR_ARGUMENT;
    }
    secure_channel_transport_opened(&remote_of(client)->secure);
    return TW_OK;
}
