/* The public calls that tell how a client is doing. */
#include "net/library/views/view.h"

tw_result tw_client_get_status(const tw_client *client, tw_client_status *status,
                               uint32_t status_size) {
    if (client == NULL) {
        return TW_ERROR_ARGUMENT;
    }
    tw_client_status out = client->status;
    sim_person person;
    if (view_world(client) != NULL &&
        world_get_person(view_world(client), (sim_id)out.person, &person)) {
        out.boat = (uint32_t)person.boat;
    }
    return library_give(status, status_size, &out, sizeof out);
}

const char *tw_client_close_text(const tw_client *client) {
    if (client != NULL && client->core != NULL) {
        return client->core->close_text;
    }
    return client != NULL && client->status.state == TW_STATE_CLOSED ? "the player left" : "";
}

const char *tw_client_rejoin_secret(const tw_client *client) {
    return client != NULL && client->core != NULL ? client->core->welcome.secret : "";
}

const char *tw_client_result(const tw_client *client, double *intermission_seconds) {
    const bool has_one =
        client != NULL && client->core != NULL && result_is_whole(&client->core->result);
    if (intermission_seconds != NULL) {
        *intermission_seconds = has_one ? client->core->result.intermission_ms / 1000.0 : 0;
    }
    return has_one ? client->core->result.text : "";
}

tw_result tw_client_get_stats(const tw_client *client, tw_client_stats *stats,
                              uint32_t stats_size) {
    if (client == NULL) {
        return TW_ERROR_ARGUMENT;
    }
    const tw_client_stats out = client->core != NULL ? client->core->stats : (tw_client_stats){0};
    return library_give(stats, stats_size, &out, sizeof out);
}

tw_result tw_client_get_level_bytes(const tw_client *client, const void **bytes, uint32_t *size) {
    if (view_world(client) == NULL) {
        return view_failure(client);
    }
    if (bytes == NULL || size == NULL) {
        return TW_ERROR_ARGUMENT;
    }
    if (client->core == NULL) {
        return TW_ERROR_UNSUPPORTED;
    }
    *bytes = client->core->packed_level.data;
    *size = (uint32_t)client->core->packed_level.size;
    return TW_OK;
}
