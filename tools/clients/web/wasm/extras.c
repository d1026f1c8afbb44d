#include "tools/clients/web/wasm/extras.h"

#include "net/library/offline/offline.h"
#include "net/library/views/view.h"
#include "sim/query/sea.h"
#include "sim/step/decide.h"

tw_result tw_web_get_server_pose(const tw_client *client, tw_boat_id id, tw_pose *out,
                                 uint32_t out_size) {
    const sim_world *world = view_world(client);
    const client_baseline *latest =
        world != NULL && client->core != NULL ? client->core->replica.latest : NULL;
    const int32_t *state =
        latest != NULL ? entity_set_get(&latest->states, ENTITY_BOAT, view_id(id)) : NULL;
    drawn_pose found;
    _Static_assert(sizeof found == sizeof *out, "one form of a pose");
    return state != NULL && drawn_pose_of(world, ENTITY_BOAT, state, &found)
               ? library_give(out, out_size, &found, sizeof found)
               : view_failure(client);
}

static tw_action action_of(const sim_command *command) {
    switch (command->type) {
    case COMMAND_SEAT:
        return (tw_action){TW_ACTION_SIT, (uint32_t)command->as.seat.boat,
                           (uint32_t)command->as.seat.seat};
    case COMMAND_RIGHT:
        return (tw_action){.type = TW_ACTION_RIGHT, .boat = (uint32_t)command->as.right.boat};
    case COMMAND_RECALL:
        return (tw_action){.type = TW_ACTION_RECALL, .boat = (uint32_t)command->as.recall.boat};
    case COMMAND_STAND:
        return (tw_action){.type = TW_ACTION_STAND, .boat = (uint32_t)command->as.stand.boat};
    default:
        return (tw_action){.type = TW_ACTION_LEAVE};
    }
}

tw_result tw_web_get_action(const tw_client *client, uint32_t button, tw_action *out,
                            uint32_t out_size) {
    const sim_world *world = view_world(client);
    sim_command command;
    if (world == NULL || !(button == TW_BUTTON_USE ? decide_use : decide_jump)(
                             world, (sim_id)client->status.person, &command)) {
        return view_failure(client);
    }
    const tw_action action = action_of(&command);
    return library_give(out, out_size, &action, sizeof action);
}

const char *tw_web_name(const tw_client *client, uint32_t kind, uint32_t id) {
    static const twr_names none;
    if (view_world(client) == NULL || kind >= ENTITY_KIND_COUNT || id == 0) {
        return "";
    }
    const offline_client *offline = offline_of(client, NULL);
    return twr_names_find(offline != NULL ? offline->names : &none, world_level(view_world(client)),
                          (entity_ref){kind, view_id(id)});
}

double tw_web_respawn_seconds(const tw_client *client) {
    const sim_world *world = view_world(client);
    const level_desc *level = world != NULL ? level_describe(world_level(world)) : NULL;
    for (uint32_t i = 0; level != NULL && i < level->spawns.count; i++) {
        if (given(level->spawns.items[i].class)) {
            return (double)level->respawn_seconds / DECIMAL_ONE;
        }
    }
    return -1;
}

tw_result tw_web_map_exposure(const tw_client *client, double west, double north, double cell,
                              uint32_t side, float *shares) {
    if (view_world(client) == NULL) {
        return view_failure(client);
    }
    const sim_level *level = world_level(view_world(client));
    for (uint32_t row = 0; row < side; row++) {
        const int32_t z = view_coordinate(north + row * cell);
        for (uint32_t column = 0; column < side; column++) {
            const int32_t x = view_coordinate(west + column * cell);
            *shares++ = (float)real(sea_shelter_at(level, x, z), 16);
        }
    }
    return TW_OK;
}
