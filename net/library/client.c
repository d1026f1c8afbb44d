/* The public calls that drive a client of any kind. */
#include "net/library/library.h"

#include <math.h>
#include <stdlib.h>

tw_client library_handle_on(const sim_world *world) {
    return (tw_client){.status = {.state = TW_STATE_PLAYING, .level_progress = 1},
                       .tick_rate = level_tick_rate(world_level(world)),
                       .scene = {.previous = world, .world = world, .fraction = 1}};
}

tw_result tw_client_update(tw_client *client, double now_seconds) {
    if (client == NULL || client->kind == NULL || !library_is_time(now_seconds)) {
        return TW_ERROR_ARGUMENT;
    }
    client->scene.lead = 0;
    client->views.updated_at = now_seconds;
    client->kind->update(client, now_seconds);
    return TW_OK;
}

void tw_client_leave(tw_client *client) {
    if (client != NULL && client->kind != NULL) {
        client->kind->leave(client);
    }
}

void tw_client_destroy(tw_client *client) {
    if (client != NULL && client->kind != NULL) {
        client->kind->destroy(client);
        for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
            free(client->views.told[kind].ids);
        }
        free(client);
    }
}

/* ---- Input ---- */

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
    client_controls *controls = client->controls;
    if (controls == NULL) {
        return TW_OK;
    }
    const int buttons = (by_direction ? INPUT_BY_DIRECTION : 0) |
                        (given.buttons & TW_BUTTON_BOOST ? INPUT_BOOST : 0) |
                        (given.buttons & TW_BUTTON_BAIL ? INPUT_BAIL : 0);
    controls->wanted = (sim_input){axis_of(x), axis_of(y), (uint8_t)buttons};

    const bool playing = client->status.state == TW_STATE_PLAYING;
    const uint32_t pressed = playing ? given.buttons & ~client->buttons_down : 0;
    client->buttons_down = given.buttons;
    if (pressed & TW_BUTTON_USE) {
        controls_press(controls, PRESS_USE);
    }
    if (pressed & TW_BUTTON_JUMP) {
        controls_press(controls, PRESS_JUMP);
    }
    if (playing && client->core != NULL) {
        game_input_set(&controls->game,
                       (game_input){(uint16_t)given.game_buttons,
                                    (uint16_t)aim_steps(given.aim_heading),
                                    (int16_t)aim_steps(fmax(fmin(given.aim_pitch, 90), -90))});
    }
    return TW_OK;
}
