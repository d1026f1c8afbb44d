#include "tools/cli/soak/server_faults.h"

/* The longest that each lasts. */
enum {
    SOUND_MS = 3000,
    FAULT_MS = 2500,
    STALL_MS = 5000,
    RUNNING_MS = 12000,
    DYING_MS = 600, /* So that the last write may be any that a tick makes. */
    DOWN_MS = 1500,
};

const char *outage_name(uint32_t outage) {
    static const char *const names[OUTAGE_COUNT] = {
        [DISK_FAILED_WRITE - 1] = "failed_write",
        [DISK_SHORT_WRITE - 1] = "short_write",
        [DISK_FULL - 1] = "full_disk",
        [DISK_STALLED_SYNC - 1] = "stalled_sync",
        [OUTAGE_STOP] = "stop",
        [OUTAGE_CRASH] = "crash",
    };
    return names[outage];
}

void outages_count(const outage_plan *plan, uint64_t counts[OUTAGE_COUNT]) {
    for (disk_condition fault = DISK_SOUND + 1; fault < DISK_FAULTS_END; fault++) {
        counts[fault - 1] += faulty_disk_hits(plan->server->disk, fault);
    }
    counts[OUTAGE_STOP] += plan->stops;
    counts[OUTAGE_CRASH] += plan->server->crashes;
}

static int64_t within(outage_plan *plan, uint32_t most_ms) {
    return testbed_now_us(plan->bed) + 1 + random_below(&plan->random, most_ms * 1000);
}

static void change_disk(outage_plan *plan) {
    const disk_condition next = plan->server->condition == DISK_SOUND
                                    ? 1 + random_below(&plan->random, DISK_FAULTS_END - 1)
                                    : DISK_SOUND;
    saved_server_set_disk(plan->server, next);
    plan->disk_until_us = within(plan, next == DISK_SOUND          ? SOUND_MS
                                       : next == DISK_STALLED_SYNC ? STALL_MS
                                                                   : FAULT_MS);
}

static void stop(outage_plan *plan) {
    const bool crashes = plan->server->condition == DISK_DYING;
    plan->stops += !crashes;
    saved_server_stop(plan->server);
    if (!crashes) {
        session_stop(plan->server->session);
    }
    testbed_lose_server(plan->bed, random_below(&plan->random, 2) == 0);
    plan->server_until_us = within(plan, DOWN_MS);
}

static bool resume(outage_plan *plan) {
    saved_server_resume(plan->server);
    if (plan->server->failed) {
        return false;
    }
    testbed_regain_server(plan->bed, plan->server->session);
    plan->server_until_us = within(plan, RUNNING_MS);
    return true;
}

bool outages_advance(outage_plan *plan) {
    saved_server *server = plan->server;
    const int64_t now_us = testbed_now_us(plan->bed);
    if (now_us == 0) {
        plan->disk_until_us = within(plan, SOUND_MS);
        plan->server_until_us = within(plan, RUNNING_MS);
    }
    if (now_us >= plan->disk_until_us && server->condition != DISK_DYING) {
        change_disk(plan);
    }
    if (now_us < plan->server_until_us) {
        return false;
    }
    if (server->recorder == NULL) {
        return resume(plan);
    }
    if (server->condition == DISK_DYING || random_below(&plan->random, 2) == 0) {
        stop(plan);
    } else {
        saved_server_set_disk(server, DISK_DYING);
        plan->server_until_us = within(plan, DYING_MS);
    }
    return false;
}

bool outages_end(outage_plan *plan) {
    if (plan->server->condition == DISK_DYING) {
        stop(plan);
    }
    saved_server_set_disk(plan->server, DISK_SOUND);
    return plan->server->recorder == NULL && resume(plan);
}
