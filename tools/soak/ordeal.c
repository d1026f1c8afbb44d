#include "tools/soak/ordeal.h"

#include "net/library/library.h"
#include "tools/soak/arena.h"
#include "tools/soak/invariants.h"
#include "tools/soak/mischief.h"
#include "tools/soak/places.h"
#include "tools/soak/seeded_secrets.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    HEALING_MS = 3000,
    HEALING_ROUND_TRIPS = 8,  /* On top of that: enough to join. */
    CLIENT_TIMEOUT_MS = 5000, /* And before it, for one who has yet to learn of a crash. */
    MAX_FILE_SECONDS = 20,
    MAX_DRIFT_PPM = 1000,
    SECONDS_PER_HEAP = 150,
    SECONDS_PER_FLOOD = 100,
    FLOOD_COMMANDS = 1100, /* More than a tick's history holds. */
};

typedef struct soak_ordeal {
    const ordeal_desc *desc;
    ordeal_totals *totals;
    sim_problem *problem;
    random_stream random;
    sim_level *level;
    net_testbed *bed;
    saved_server server;
    outage_plan outages;
    world_warden warden;
    fault_victim *victims;
    player_place *places; /* One for each of those. */
    uint32_t commands_per_second;
    bool desync_reported;
} soak_ordeal;

/* ---- Judging ---- */

static bool check_player(const soak_ordeal *ordeal, uint32_t index, sim_problem *problem) {
    const testbed_player *player = ordeal->victims[index].player;
    player_place *place = &ordeal->places[index];
    const net_client *core = &player->client->core;
    const client_baseline *held = core->mirror.latest;
    if (core->stats.desyncs > 0 || core->stats.malformed > 0) {
        return problem_set(problem, "", "it met a %s",
                           core->stats.desyncs > 0 ? "desync" : "malformed message");
    }
    if (!place_follow(place, &ordeal->victims[index], ordeal->server.audit.count - 1, problem)) {
        return false;
    }
    if (core->state == TW_STATE_CLOSED) {
        return place->may_close || core->close_reason == TW_CLOSE_LEFT ||
               core->close_reason == TW_CLOSE_FULL ||
               problem_set(problem, "", "it closed: %s", core->close_text);
    }
    if (held != NULL && entity_set_find(&held->states, ENTITY_PERSON, core->person) < 0 &&
        world_find(match_world(ordeal->server.match), ENTITY_PERSON, core->person) >= 0) {
        return problem_set(problem, "", "its view lacks its own person");
    }
    return held == NULL || invariants_check_ties(&held->states, problem);
}

static bool fail(const soak_ordeal *ordeal, const char *who, const char *what) {
    return problem_set(ordeal->problem, "", "at tick %" PRIu64 ": %s%s%s",
                       world_tick(match_world(ordeal->server.match)), who,
                       who[0] != '\0' ? ": " : "", what);
}

static bool check_server(const soak_ordeal *ordeal) {
    return !ordeal->server.failed || fail(ordeal, "the server", ordeal->server.problem.message);
}

static bool check_all(const soak_ordeal *ordeal) {
    if (!check_server(ordeal)) {
        return false;
    }
    if (ordeal->warden.failed) {
        return fail(ordeal, ordeal->warden.problem.path, ordeal->warden.problem.message);
    }
    if (testbed_is_broken(ordeal->bed)) {
        return fail(ordeal, "", testbed_first_difference(ordeal->bed));
    }
    for (uint32_t i = 0; i < ordeal->desc->clients; i++) {
        sim_problem found = {0};
        if (!check_player(ordeal, i, &found)) {
            return fail(ordeal, "a client", found.message);
        }
    }
    return match_count(ordeal->server.match).malformed == 0 ||
           fail(ordeal, "the server", "it met a malformed message");
}

static void note_report(void *context, const match_event *event) {
    soak_ordeal *ordeal = context;
    if (event->type == MATCH_DESYNC && !ordeal->desync_reported) {
        ordeal->desync_reported = true;
        problem_set(ordeal->problem, "", "with a desync %s", event->reason);
    }
}

/* The server's report says more than the client knows. */
static void await_report(soak_ordeal *ordeal) {
    testbed_heal(ordeal->bed);
    testbed_run(ordeal->bed, SECONDS(1) + ordeal->desc->link.lag_ms);
}

/* ---- Playing ---- */

static bool happens(soak_ordeal *ordeal, uint32_t times, uint32_t seconds) {
    return random_below(&ordeal->random, seconds * level_tick_rate(ordeal->level)) < times;
}

static void make_mischief(soak_ordeal *ordeal) {
    random_stream *random = &ordeal->random;
    while (happens(ordeal, ordeal->commands_per_second, 1)) {
        const command_type type = (command_type)random_below(random, COMMAND_TYPE_COUNT);
        ordeal->totals->commands[type] += mischief_apply(ordeal->server.match, random, type);
    }
    if (happens(ordeal, 1, SECONDS_PER_HEAP)) {
        mischief_heap(ordeal->server.match, random, 10 + random_below(random, 70));
    }
    for (int i = happens(ordeal, 1, SECONDS_PER_FLOOD) ? FLOOD_COMMANDS : 0; i > 0; i--) {
        mischief_apply(ordeal->server.match, random, COMMAND_REPAIR);
    }
}

static bool follow_new_match(soak_ordeal *ordeal) {
    /* The last moment is the new match's own first. */
    for (uint32_t i = 0; i < ordeal->desc->clients; i++) {
        place_rewind(&ordeal->places[i], ordeal->server.audit.count - 2);
    }
    warden_free(&ordeal->warden);
    ordeal->warden = (world_warden){0};
    return warden_start(&ordeal->warden, match_world(ordeal->server.match)) ||
           fail(ordeal, "", "not enough memory for the soak");
}

static bool run_tick(soak_ordeal *ordeal) {
    testbed_tick(ordeal->bed);
    ordeal->totals->ticks++;
    return check_all(ordeal);
}

static bool suffer(soak_ordeal *ordeal) {
    do {
        for (uint32_t i = 0; i < ordeal->desc->clients; i++) {
            if (!faults_advance(&ordeal->victims[i], ordeal->bed, &ordeal->random,
                                ordeal->totals->faults)) {
                return fail(ordeal, "", "not enough memory for a client");
            }
        }
        if (ordeal->server.recorder != NULL) {
            make_mischief(ordeal);
        }
        /* After that, so that a stop meets commands which no step has followed. */
        const bool resumed = outages_advance(&ordeal->outages);
        if (!check_server(ordeal) || (resumed && !follow_new_match(ordeal)) || !run_tick(ordeal)) {
            return false;
        }
    } while (testbed_now_us(ordeal->bed) < ordeal->desc->milliseconds * INT64_C(1000));
    return true;
}

static bool heal(soak_ordeal *ordeal) {
    const ordeal_desc *desc = ordeal->desc;
    const bool resumed = outages_end(&ordeal->outages);
    if (!check_server(ordeal) || (resumed && !follow_new_match(ordeal))) {
        return false;
    }
    bool has_orphans = false;
    int64_t clear_us = testbed_now_us(ordeal->bed); /* When all that was held up has come. */
    for (uint32_t i = 0; i < desc->clients; i++) {
        testbed_player *player = ordeal->victims[i].player;
        player->weather = desc->link;
        has_orphans |= player->orphaned && player->client->core.state != TW_STATE_CLOSED;
        clear_us = fixed_max(clear_us,
                             fixed_max(player->up.reliable_due_us, player->down.reliable_due_us));
    }
    testbed_heal(ordeal->bed);
    const int64_t end_ms = clear_us / 1000 + (has_orphans ? CLIENT_TIMEOUT_MS : 0) + HEALING_MS +
                           HEALING_ROUND_TRIPS * (int64_t)desc->link.lag_ms;
    while (testbed_now_us(ordeal->bed) < end_ms * 1000) {
        if (!run_tick(ordeal)) {
            return false;
        }
    }
    return testbed_agrees(ordeal->bed) ||
           fail(ordeal, "after healing", testbed_first_difference(ordeal->bed));
}

/* The end of the run must resume too. */
static bool check_saves(soak_ordeal *ordeal) {
    saved_server_stop(&ordeal->server);
    testbed_lose_server(ordeal->bed, false);
    saved_server_verify(&ordeal->server, &ordeal->totals->recordings);
    saved_server_resume(&ordeal->server);
    return check_server(ordeal);
}

/* ---- Setting up ---- */

static testbed_desc describe_bed(soak_ordeal *ordeal) {
    static const uint32_t frame_rates[] = {0, 0, 30, 144};
    static const uint32_t message_limits[] = {0, 0, 0, MESSAGE_MIN_LIMIT};
    static const int tick_widths[] = {9, 16, 31, 32};
    random_stream *random = &ordeal->random;
    const ordeal_desc *desc = ordeal->desc;
    testbed_desc bed = {.match = {.level = ordeal->level,
                                  .max_players = 8 * desc->clients,
                                  .path = desc->path,
                                  .journal = warden_journal(&ordeal->warden),
                                  .observer = {ordeal, note_report}},
                        .weather = desc->link,
                        .habit = HABIT_ANTIC};
    bed.seed = random_next(random);
    bed.match.tick = (UINT64_C(1) << tick_widths[random_below(random, 4)]) - 512;
    bed.frame_rate = frame_rates[random_below(random, 4)];
    bed.drift_ppm = random_below(random, MAX_DRIFT_PPM);
    bed.max_message_bytes = message_limits[random_below(random, 4)];
    return bed;
}

static bool set_up(soak_ordeal *ordeal) {
    level_report report = {0};
    ordeal->level = arena_make(&ordeal->random, ordeal->desc->clients, &report);
    if (ordeal->level == NULL) {
        return problem_set(ordeal->problem, "", "%s", report.lines[0]);
    }
    testbed_desc bed = describe_bed(ordeal);
    saved_server *server = &ordeal->server;
    secrets_seed(random_next(&ordeal->random));
    server->desc = bed.match;
    server->file_ticks =
        1 + random_below(&ordeal->random, MAX_FILE_SECONDS * level_tick_rate(ordeal->level));
    saved_server_open(server, random_next(&ordeal->random));
    if (server->failed) {
        return problem_set(ordeal->problem, "", "to start: %s", server->problem.message);
    }
    bed.host = (testbed_host){server->match, server, saved_server_tick};
    ordeal->bed = testbed_open(&bed, ordeal->problem);
    if (ordeal->bed == NULL) {
        return false;
    }
    ordeal->outages = (outage_plan){server, ordeal->bed, .random = {random_next(&ordeal->random)}};
    ordeal->places = calloc(ordeal->desc->clients, sizeof *ordeal->places);
    ordeal->commands_per_second = 1 + random_below(&ordeal->random, 15);
    ordeal->victims = calloc(ordeal->desc->clients, sizeof *ordeal->victims);
    for (uint32_t i = 0; ordeal->victims != NULL && i < ordeal->desc->clients; i++) {
        ordeal->victims[i].link = ordeal->desc->link;
    }
    return (ordeal->victims != NULL && ordeal->places != NULL &&
            warden_start(&ordeal->warden, match_world(ordeal->server.match))) ||
           problem_set(ordeal->problem, "", "not enough memory for the soak");
}

bool ordeal_run(const ordeal_desc *desc, ordeal_totals *totals, sim_problem *problem) {
    soak_ordeal ordeal = {desc, totals, problem, .random = {desc->seed}};
    const bool passed = set_up(&ordeal) && suffer(&ordeal) && heal(&ordeal) && check_saves(&ordeal);
    if (ordeal.bed != NULL) {
        const tw_client_stats stats = testbed_totals(ordeal.bed);
        if (stats.desyncs > 0) {
            await_report(&ordeal);
        }
        outages_count(&ordeal.outages, totals->outages);
        totals->snapshots += stats.snapshots;
        totals->desyncs += stats.desyncs;
        totals->joins += ordeal.server.joins + match_count(ordeal.server.match).joins;
    }
    saved_server_close(&ordeal.server);
    testbed_close(ordeal.bed);
    warden_free(&ordeal.warden);
    level_destroy(ordeal.level);
    free(ordeal.victims);
    free(ordeal.places);
    return passed;
}
