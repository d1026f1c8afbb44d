/* A boat's blocks, for a game to keep. */
#include "server/library/server_state.h"

#include "levels/json/blueprint.h"
#include "net/library/views/view.h"
#include "sim/query/classes.h"

tw_result tw_server_get_blueprint(tw_server *server, tw_boat_id boat, const char **json) {
    if (server == NULL || json == NULL) {
        return server_fail(server, TW_ERROR_ARGUMENT, "an argument is null");
    }
    const sim_world *world = server->game.world;
    sim_boat state;
    hull_design design;
    sim_problem problem;
    *json = NULL;
    if (!world_get_boat(world, view_id(boat), &state)) {
        return server_fail(server, TW_ERROR_NOT_FOUND, "boat: no boat has the id %u", boat);
    }
    if (!world_get_design(world, &state, &design, &problem)) {
        return server_fail(server, TW_ERROR_ARGUMENT, "boat: %s", problem.message);
    }
    cJSON *tree = blueprint_to_json(&design, world_class(world, design.class)->desc->name);
    cJSON_free(server->blueprint);
    *json = server->blueprint = cJSON_PrintUnformatted(tree);
    cJSON_Delete(tree);
    grid_free(&design.grid);
    return *json != NULL
               ? TW_OK
               : server_fail(server, TW_ERROR_MEMORY, "not enough memory for the blueprint");
}
