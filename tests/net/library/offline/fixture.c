#include "tests/net/library/offline/fixture.h"

#include "net/library/library.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

enum {
    FRAME_RATE = 50
};

tw_client *offline_open(offline_creator *create, tw_offline_desc desc) {
    tw_client *client = NULL;
    char error[256];
    desc.size = sizeof desc;
    cr_assert(create(&desc, &client, error, sizeof error) == TW_OK, "%s", error);
    cr_assert(tw_client_update(client, 1000) == TW_OK);
    return client;
}

void offline_expect_refusal(offline_creator *create, tw_offline_desc desc, tw_result result,
                            const char *cause) {
    tw_client *client = NULL;
    char error[256];
    desc.size = sizeof desc;
    cr_assert(create(&desc, &client, error, sizeof error) == result && client == NULL, "%s", cause);
    cr_assert(strstr(error, cause), "%s", error);
}

void offline_run(tw_client *client, double seconds) {
    const double start = client->views.updated_at;
    for (long frame = 1; frame <= lround(seconds * FRAME_RATE); frame++) {
        cr_assert(tw_client_update(client, start + (double)frame / FRAME_RATE) == TW_OK);
    }
}

tw_client_status offline_status(const tw_client *client) {
    tw_client_status status;
    cr_assert(tw_client_get_status(client, &status, sizeof status) == TW_OK);
    return status;
}

tw_timeline offline_timeline(const tw_client *client) {
    tw_timeline timeline;
    cr_assert(tw_client_get_timeline(client, &timeline, sizeof timeline) == TW_OK);
    return timeline;
}

tw_boat_view offline_boat(const tw_client *client, tw_boat_id boat) {
    tw_boat_view view;
    cr_assert(tw_client_get_boat(client, boat, &view, sizeof view) == TW_OK);
    return view;
}

uint64_t offline_hash(const tw_client *client) {
    return world_hash(client->scene.world);
}

uint32_t offline_count_events(tw_client *client, uint32_t type) {
    uint32_t count = 0;
    for (tw_event event; tw_client_poll_event(client, &event, sizeof event) == TW_OK;) {
        cr_assert(event.status == TW_STATUS_CONFIRMED);
        count += event.type == type;
    }
    return count;
}
