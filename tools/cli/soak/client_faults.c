#include "tools/cli/soak/client_faults.h"

#include "net/library/library.h"

enum {
    REST_MS = 1000 /* After each fault, so that two never add up to a timeout. */
};

static void start_calm(fault_victim *victim, random_stream *random) {
    (void)victim;
    (void)random;
}

/* One way, the other, or both. */
static void start_burst(fault_victim *victim, random_stream *random) {
    const uint32_t ways = random_below(random, 3);
    victim->player->up.dark_until_us = ways != 0 ? victim->until_us : 0;
    victim->player->down.dark_until_us = ways != 1 ? victim->until_us : 0;
}

static void start_storm(fault_victim *victim, random_stream *random) {
    link_weather *weather = &victim->player->weather;
    weather->jitter_ms += random_below(random, 200);
    weather->loss_percent += random_below(random, 40);
    weather->duplicate_percent += random_below(random, 50);
}

/* The longest outlast every baseline. */
static void start_delay(fault_victim *victim, random_stream *random) {
    victim->player->weather.lag_ms += random_below(random, 1200);
}

static void start_stall(fault_victim *victim, random_stream *random) {
    (void)random;
    victim->player->frozen = true;
}

/* The connection breaks, and only the client is told. It rejoins at once. */
static void start_cut(fault_victim *victim, random_stream *random) {
    (void)random;
    tw_client_transport_closed(victim->player->client);
}

/* A burst that may be long enough for the client to time out, and have to rejoin. */
static void start_exile(fault_victim *victim, random_stream *random) {
    (void)random;
    victim->player->up.dark_until_us = victim->player->down.dark_until_us = victim->until_us;
}

static void start_leave(fault_victim *victim, random_stream *random) {
    (void)random;
    tw_client_leave(victim->player->client);
    victim->gone = true;
}

/* The game crashes. The server either hears of it from its transport or has to time out. */
static void start_drop(fault_victim *victim, random_stream *random) {
    testbed_player *player = victim->player;
    player->vanished = victim->gone = true;
    tw_client_leave(player->client);
    if (player->peer != NULL && random_below(random, 2) == 0) {
        connection_lose(player->peer);
        player->peer = NULL;
    }
}

#define FAULT_ROW(name, weight, most_ms, in_play) {#name, weight, most_ms, in_play, start_##name},

static const struct fault_info {
    const char *name;
    uint32_t weight, most_ms;
    bool in_play;
    void (*start)(fault_victim *victim, random_stream *random);
} faults[FAULT_COUNT] = {FAULTS(FAULT_ROW)};

const char *fault_name(uint32_t fault) {
    return faults[fault].name;
}

static uint32_t pick_fault(random_stream *random) {
    uint32_t picked = 0;
    for (uint32_t i = 0, total = 0; i < FAULT_COUNT; i++) {
        total += faults[i].weight;
        picked = random_below(random, total) < faults[i].weight ? i : picked;
    }
    return picked;
}

bool faults_advance(fault_victim *victim, net_testbed *bed, random_stream *random,
                    uint64_t counts[FAULT_COUNT]) {
    const int64_t now_us = testbed_now_us(bed);
    if (now_us < victim->until_us) {
        return true;
    }
    if (victim->player == NULL || victim->gone) {
        const uint32_t flags = random_below(random, 4) > 0 ? TW_CLIENT_FOLLOW : 0;
        victim->player =
            testbed_join(bed, &(tw_client_desc){sizeof(tw_client_desc), .flags = flags});
        victim->gone = victim->faulted = false;
        victim->until_us = now_us + random_below(random, REST_MS * 1000);
    } else if (victim->faulted) {
        victim->player->weather = victim->link;
        victim->player->frozen = victim->faulted = false;
        victim->until_us = now_us + REST_MS * INT64_C(1000);
    } else if (victim->player->client->core->state != TW_STATE_CONNECTING) {
        const uint32_t fault = pick_fault(random);
        if (faults[fault].in_play && victim->player->client->core->state != TW_STATE_PLAYING) {
            return true;
        }
        victim->until_us = now_us + random_below(random, faults[fault].most_ms * 1000);
        victim->faulted = true;
        faults[fault].start(victim, random);
        counts[fault]++;
    }
    return victim->player != NULL;
}
