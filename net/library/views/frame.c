/* The instant that is drawn. */
#include "net/library/views/view.h"

static const double max_lead_seconds = 0.1;
static const drawn_swell default_swell = {.height = 0.12, .frequency = 0.7};
static const drawn_swell max_swell = {.height = 10, .frequency = 10};

drawn_scene view_scene(const tw_client *client) {
    const client_prediction *prediction = &client->core.prediction;
    const view_state *views = &client->views;
    return (drawn_scene){.previous = prediction->previous,
                         .world = prediction->world,
                         .smoothing = &prediction->smoothing,
                         .fraction = client_tick_fraction(&client->core),
                         .lead = views->lead_from == client->core.now ? views->lead : 0,
                         .swell = views->swell};
}

tw_result tw_client_set_draw_time(tw_client *client, double now_seconds) {
    if (client == NULL || !isfinite(now_seconds)) {
        return TW_ERROR_ARGUMENT;
    }
    client->views.lead_from = client->core.now;
    client->views.lead = fmax(0, fmin(now_seconds - client->core.now, max_lead_seconds));
    const offline_pace *pace = &client->core.offline;
    client->views.lead *= !pace->on ? 1 : pace->at_end ? 0 : fmin(pace->speed, 1);
    return TW_OK;
}

double tw_client_match_time(const tw_client *client) {
    if (view_world(client) == NULL) {
        return 0;
    }
    const drawn_scene scene = view_scene(client);
    return drawing_seconds(&scene);
}

tw_result tw_client_set_swell(tw_client *client, const tw_swell *swell) {
    tw_swell given = {0};
    if (client == NULL || (swell != NULL && !library_take(&given, sizeof given, swell)) ||
        given.reserved != 0 || !(given.height >= 0 && given.height <= max_swell.height) ||
        !(given.frequency >= 0 && given.frequency <= max_swell.frequency)) {
        return TW_ERROR_ARGUMENT;
    }
    const drawn_swell chosen = {given.height > 0 ? given.height : default_swell.height,
                                given.frequency > 0 ? given.frequency : default_swell.frequency};
    client->views.swell = swell != NULL ? chosen : (drawn_swell){0};
    return TW_OK;
}
