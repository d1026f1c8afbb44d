/* The public calls about whose a boat is. */
#include "server/library/server_state.h"

#include <string.h>

const char *tw_server_owner_of(const tw_server *server, tw_boat_id boat) {
    return server != NULL && boat <= INT32_MAX &&
                   world_find(server->game.world, ENTITY_BOAT, (sim_id)boat) >= 0
               ? match_owner_of(server->game.match, (sim_id)boat)
               : "";
}

tw_result tw_server_set_owner(tw_server *server, tw_boat_id boat, const char *account) {
    const char *owner = account != NULL ? account : "";
    if (strlen(owner) >= NAME_CAPACITY || !text_is_plain(owner, strlen(owner))) {
        return server_fail(server, TW_ERROR_ARGUMENT,
                           "account: must be under %d bytes of plain text", NAME_CAPACITY);
    }
    const tw_result result = server_require(server, TW_KIND_BOAT, boat);
    if (result == TW_OK) {
        match_set_owner(server->game.match, (sim_id)boat, owner);
    }
    return result;
}
