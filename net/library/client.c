/* The public calls that drive a client. */
#include "net/library/library.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)TW_MAX_MESSAGE_SIZE == (int)MESSAGE_MAX_BYTES, "one limit on messages");
_Static_assert((int)TW_CHANNEL_RELIABLE == (int)CHANNEL_RELIABLE &&
                   (int)TW_CHANNEL_UNRELIABLE == (int)CHANNEL_UNRELIABLE,
               "one numbering of channels");

/* Any clock's reading is far below this, and its microseconds fit 64 bits. */
static const double time_limit_seconds = 1e12;

uint32_t tw_revision(void) {
    return TW_REVISION;
}

const char *tw_result_text(tw_result result) {
    static const char *const texts[] = {
        [TW_OK] = "success",
        [TW_ERROR_ARGUMENT] = "an argument is invalid",
        [TW_ERROR_MEMORY] = "there is not enough memory",
        [TW_ERROR_NOT_READY] = "it has not arrived yet",
        [TW_ERROR_NOT_FOUND] = "nothing here has that id",
        [TW_ERROR_EMPTY] = "the queue is empty",
        [TW_ERROR_NETWORK] = "the network is unusable",
        [TW_ERROR_UNSUPPORTED] = "this build or this machine cannot do that",
        [TW_ERROR_FILE] = "a file cannot be used",
        [TW_ERROR_FULL] = "a limit has been reached",
        [TW_ERROR_START] = "the server cannot start",
    };
    return (uint32_t)result < sizeof texts / sizeof *texts ? texts[result] : "an unknown result";
}

static void copy_resized(void *to, size_t to_size, const void *from, size_t from_size) {
    memset(to, 0, to_size);
    memcpy(to, from, to_size < from_size ? to_size : from_size);
}

tw_result library_give(void *to, uint32_t to_size, const void *from, size_t from_size) {
    if (to == NULL || to_size == 0) {
        return TW_ERROR_ARGUMENT;
    }
    copy_resized(to, to_size, from, from_size);
    return TW_OK;
}

bool library_take(void *to, size_t to_size, const void *from) {
    if (from == NULL || *(const uint32_t *)from < sizeof(uint32_t)) {
        return false;
    }
    copy_resized(to, to_size, from, *(const uint32_t *)from);
    return true;
}

tw_result library_explain(tw_result result, const sim_problem *problem, char *error,
                          uint32_t error_size) {
    if (error != NULL) {
        const char *message =
            problem->message[0] != '\0' ? problem->message : tw_result_text(result);
        snprintf(error, error_size, "%s%s%s", problem->path, problem->path[0] != '\0' ? ": " : "",
                 result != TW_OK ? message : "");
    }
    return result;
}

/* ---- Joining and leaving ---- */

static tw_result start(tw_client *client, const tw_client_desc *given, sim_problem *problem) {
    tw_client_desc desc;
    if (!library_take(&desc, sizeof desc, given)) {
        problem_set(problem, "desc", "must be given, with its size set");
        return TW_ERROR_ARGUMENT;
    }
    if (desc.flags >= 2U * TW_CLIENT_MAP) {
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
                        .map = (desc.flags & TW_CLIENT_MAP) != 0};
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

tw_result tw_client_create(const tw_client_desc *desc, tw_client **client, char *error,
                           uint32_t error_size) {
    sim_problem problem = {0};
    tw_result result = TW_ERROR_ARGUMENT;
    if (client != NULL) {
        *client = calloc(1, sizeof **client);
        result = *client != NULL ? start(*client, desc, &problem) : TW_ERROR_MEMORY;
    }
    if (client != NULL && result != TW_OK) {
        tw_client_destroy(*client);
        *client = NULL;
    }
    return library_explain(result, &problem, error, error_size);
}

tw_result tw_client_join(tw_client *client) {
    if (client == NULL) {
        return TW_ERROR_ARGUMENT;
    }
    client_join(&client->core);
    return TW_OK;
}

void tw_client_leave(tw_client *client) {
    if (client != NULL) {
        client_leave(&client->core);
    }
}

void tw_client_destroy(tw_client *client) {
    if (client == NULL) {
        return;
    }
    client_close(&client->core, TW_CLOSE_LEFT, "the player left");
    dialer_send(&client->dialer);
    offline_destroy(client->offline);
    views_free(&client->views);
    client_free(&client->core);
    free(client);
}

const char *tw_client_close_text(const tw_client *client) {
    return client != NULL ? client->core.close_text : "";
}

const char *tw_client_rejoin_secret(const tw_client *client) {
    return client != NULL ? client->core.welcome.secret : "";
}

/* ---- Playing ---- */

static int8_t axis_of(double value) {
    return (int8_t)lround(fmax(fmin(value, 1), -1) * INPUT_FULL);
}

static long aim_steps(double degrees) {
    return lround(remainder(degrees, 360) / 360 * GAME_INPUT_STEPS);
}

tw_result tw_client_set_input(tw_client *client, const tw_input *input) {
    tw_input given;
    if (client == NULL || !library_take(&given, sizeof given, input) ||
        given.steering > TW_STEER_DIRECTION || given.reserved != 0 || given.reserved_too != 0) {
        return TW_ERROR_ARGUMENT;
    }
    const bool by_direction = given.steering == TW_STEER_DIRECTION;
    const double x = by_direction ? given.direction[0] : given.rudder;
    const double y = by_direction ? given.direction[1] : given.throttle;
    if (isnan(x) || isnan(y) || !isfinite(given.aim_heading) || isnan(given.aim_pitch)) {
        return TW_ERROR_ARGUMENT;
    }
    client_controls *controls = &client->core.controls;
    const int buttons = (by_direction ? INPUT_BY_DIRECTION : 0) |
                        (given.buttons & TW_BUTTON_BOOST ? INPUT_BOOST : 0) |
                        (given.buttons & TW_BUTTON_BAIL ? INPUT_BAIL : 0);
    controls->wanted = (sim_input){axis_of(x), axis_of(y), (uint8_t)buttons};

    const bool playing = client->core.state == TW_STATE_PLAYING;
    const uint32_t pressed = playing ? given.buttons & ~client->buttons_down : 0;
    client->buttons_down = given.buttons;
    if (pressed & TW_BUTTON_USE) {
        controls_press(controls, PRESS_USE);
    }
    if (pressed & TW_BUTTON_JUMP) {
        controls_press(controls, PRESS_JUMP);
    }
    if (playing && client->offline == NULL) {
        game_input_set(&controls->game,
                       (game_input){(uint16_t)given.game_buttons,
                                    (uint16_t)aim_steps(given.aim_heading),
                                    (int16_t)aim_steps(fmax(fmin(given.aim_pitch, 90), -90))});
    }
    return TW_OK;
}

static bool is_time(double seconds) {
    return fabs(seconds) < time_limit_seconds;
}

tw_result tw_client_update(tw_client *client, double now_seconds) {
    if (client == NULL || !is_time(now_seconds)) {
        return TW_ERROR_ARGUMENT;
    }
    if (client->offline != NULL) {
        offline_update(client->offline, now_seconds);
        return TW_OK;
    }
    dialer_receive(&client->dialer, now_seconds);
    client_update(&client->core, now_seconds);
    dialer_send(&client->dialer);
    return TW_OK;
}

/* ---- A transport of your own ---- */

tw_result tw_client_receive(tw_client *client, uint32_t channel, const void *message, uint32_t size,
                            double now_seconds) {
    if (client == NULL || !client->own_transport || channel >= CHANNEL_COUNT ||
        (message == NULL && size > 0) || !is_time(now_seconds)) {
        return TW_ERROR_ARGUMENT;
    }
    secure_channel_receive(&client->secure, (net_channel)channel, message, size, now_seconds);
    return TW_OK;
}

tw_result tw_client_take_message(tw_client *client, uint32_t *channel, void *message,
                                 uint32_t capacity, uint32_t *size) {
    if (client == NULL || !client->own_transport || channel == NULL || message == NULL ||
        size == NULL || capacity < TW_MAX_MESSAGE_SIZE) {
        return TW_ERROR_ARGUMENT;
    }
    net_message taken;
    if (!secure_channel_take_message(&client->secure, &taken)) {
        return TW_ERROR_EMPTY;
    }
    *channel = taken.channel;
    *size = (uint32_t)taken.size;
    memcpy(message, taken.data, taken.size);
    return TW_OK;
}

void tw_client_transport_closed(tw_client *client) {
    if (client != NULL && client->own_transport) {
        client_transport_closed(&client->core);
    }
}

uint32_t tw_client_needs_transport(const tw_client *client) {
    return client != NULL && client->own_transport && client_needs_transport(&client->core);
}

tw_result tw_client_transport_opened(tw_client *client) {
    if (!tw_client_needs_transport(client)) {
        return TW_ERROR_ARGUMENT;
    }
    secure_channel_transport_opened(&client->secure);
    return TW_OK;
}
