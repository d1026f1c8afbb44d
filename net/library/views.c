/* The public calls that tell how a client is doing. */
#include "net/library/views/view.h"

tw_result tw_client_get_status(const tw_client *client, tw_client_status *status,
                               uint32_t status_size) {
    if (client == NULL) {
        return TW_ERROR_ARGUMENT;
    }
    const net_client *core = &client->core;
    const transfer_receiver *level = &core->packed_level;
    tw_client_status out = {.state = core->state,
                            .close_reason = core->close_reason,
                            .person = (uint32_t)core->person,
                            .tick = client_tick(core),
                            .confirmed_tick = core->confirmed_tick,
                            .level_progress = core->ready};
    if (!core->ready && core->state != TW_STATE_CONNECTING && level->size > 0) {
        out.level_progress = (double)level->received / (double)level->size;
    }
    if (core->state == TW_STATE_RECONNECTING) {
        out.redial_seconds = fmax(core->give_up_at - core->now, 0);
        out.server_restarting = core->server_restarting;
    }
    sim_person person;
    if (view_world(client) != NULL && world_get_person(view_world(client), core->person, &person)) {
        out.boat = (uint32_t)person.boat;
    }
    return library_give(status, status_size, &out, sizeof out);
}

tw_result tw_client_get_stats(const tw_client *client, tw_client_stats *stats,
                              uint32_t stats_size) {
    return client != NULL
               ? library_give(stats, stats_size, &client->core.stats, sizeof client->core.stats)
               : TW_ERROR_ARGUMENT;
}

tw_result tw_client_get_level_bytes(const tw_client *client, const void **bytes, uint32_t *size) {
    if (view_world(client) == NULL) {
        return view_failure(client);
    }
    if (bytes == NULL || size == NULL) {
        return TW_ERROR_ARGUMENT;
    }
    if (client->offline != NULL) {
        return TW_ERROR_UNSUPPORTED;
    }
    *bytes = client->core.packed_level.data;
    *size = (uint32_t)client->core.packed_level.size;
    return TW_OK;
}
