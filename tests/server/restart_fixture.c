#include "tests/server/restart_fixture.h"

#include "net/crypto/secret.h"

enum {
    MOST_CLIENTS = 8
};

void restart_open(stage_desc desc) {
    desc.server.resume = desc.server.record_dir = "saves";
    stage_open(desc);
}

void restart_with(stage_desc desc) {
    char secrets[MOST_CLIENTS][SECRET_CAPACITY];
    const uint32_t count = testbed_player_count(story.bed);
    cr_assert(count <= MOST_CLIENTS);
    for (uint32_t i = 0; i < count; i++) {
        snprintf(secrets[i], sizeof *secrets, "%s",
                 tw_client_rejoin_secret(story_player(i)->client));
    }
    stage_end();
    desc.bed.clients = 0;
    restart_open(desc);
    for (uint32_t i = 0; i < count; i++) {
        testbed_join(story.bed, &(tw_client_desc){sizeof(tw_client_desc), TW_CLIENT_MAP,
                                                  .rejoin_secret = secrets[i]});
    }
    story_settle();
}
