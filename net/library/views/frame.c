/* The instant that is drawn. */
#include "net/library/views/view.h"

static const double max_lead_seconds = 0.1;
static const drawn_swell default_swell = {.height = 0.12, .frequency = 0.7};
static const drawn_swell max_swell = {.height = 10, .frequency = 10};

tw_result tw_client_set_draw_time(tw_client *client, double now_seconds) {
    if (client == NULL || !isfinite(now_seconds)) {
        return TW_ERROR_ARGUMENT;
    }
    const double lead = fmax(0, fmin(now_seconds - client->views.updated_at, max_lead_seconds));
    client->scene.lead = lead * client->views.pace;
    return TW_OK;
}

double tw_client_match_time(const tw_client *client) {
    return view_world(client) != NULL ? drawing_seconds(&client->scene) : 0;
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
    client->scene.swell = swell != NULL ? chosen : (drawn_swell){0};
    return TW_OK;
}
