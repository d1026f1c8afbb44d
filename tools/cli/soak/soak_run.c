#include "tools/cli/soak/soak_run.h"

#include "net/library/library.h"
#include "tools/cli/soak/invariants.h"
#include "tools/cli/soak/match_changes.h"
#include "tools/cli/soak/random_commands.h"
#include "tools/cli/soak/random_level.h"
#include "tools/cli/soak/rejoin_audit.h"
#include "tools/cli/soak/seeded_secrets.h"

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

typedef struct soak_run {
    const soak_run_desc *desc;
    soak_run_totals *totals;
    sim_problem *problem;
    random_stream random;
    sim_level *levels[CHANGE_LEVELS];
    net_testbed *bed;
    saved_server server;
    outage_plan outages;
    change_plan changes;
    bool is_healed;
    world_warden warden;
    fault_victim *victims;
    player_place *places; /* One for each of those. */
    uint32_t commands_per_second;
    bool desync_reported;
} soak_run;

/* ---- Judging ---- */

static bool check_player(const soak_run *run, uint32_t index, sim_problem *problem) {
    const testbed_player *player = run->victims[index].player;
    player_place *place = &run->places[index];
    const net_client *core = player->client->core;
    const client_baseline *held = core->replica.latest;
    if (core->stats.desyncs > 0 || core->stats.malformed > 0) {
        return problem_set(problem, "", "it met a %s",
                           core->stats.desyncs > 0 ? "desync" : "malformed message");
    }
    if (!place_follow(place, &run->victims[index], run->server.audit.count - 1, problem) ||
        !changes_check_result(player->client, !run->is_healed, problem)) {
        return false;
    }
    if (core->state == TW_STATE_CLOSED) {
        return place->may_close || core->close_reason == TW_CLOSE_LEFT ||
               core->close_reason == TW_CLOSE_FULL ||
               problem_set(problem, "", "it closed: %s", core->close_text);
    }
    if (held != NULL && entity_set_find(&held->states, ENTITY_PERSON, core->person) < 0 &&
        world_find(match_world(run->server.match), ENTITY_PERSON, core->person) >= 0) {
        return problem_set(problem, "", "its view lacks its own person");
    }
    return held == NULL || invariants_check_ties(&held->states, problem);
}

static bool fail(const soak_run *run, const char *who, const char *what) {
    return problem_set(run->problem, "", "at tick %" PRIu64 ": %s%s%s",
                       world_tick(match_world(run->server.match)), who, who[0] != '\0' ? ": " : "",
                       what);
}

static bool check_server(const soak_run *run) {
    return !run->server.failed || fail(run, "the server", run->server.problem.message);
}

static bool check_all(const soak_run *run) {
    if (!check_server(run)) {
        return false;
    }
    if (run->warden.failed) {
        return fail(run, run->warden.problem.path, run->warden.problem.message);
    }
    if (testbed_is_broken(run->bed)) {
        return fail(run, "", testbed_first_difference(run->bed));
    }
    for (uint32_t i = 0; i < run->desc->clients; i++) {
        sim_problem found = {0};
        if (!check_player(run, i, &found)) {
            return fail(run, "a client", found.message);
        }
    }
    return session_count(run->server.session).malformed == 0 ||
           fail(run, "the server", "it met a malformed message");
}

static void note_report(void *context, const match_event *event) {
    soak_run *run = context;
    if (event->type == MATCH_DESYNC && !run->desync_reported) {
        run->desync_reported = true;
        problem_set(run->problem, "", "with a desync %s", event->reason);
    }
}

/* The server's report says more than the client knows. */
static void await_report(soak_run *run) {
    testbed_heal(run->bed);
    testbed_run(run->bed, SECONDS(1) + run->desc->link.lag_ms);
}

/* ---- Playing ---- */

static bool happens(soak_run *run, uint32_t times, uint32_t seconds) {
    const uint32_t tick_rate = level_tick_rate(world_level(match_world(run->server.match)));
    return random_below(&run->random, seconds * tick_rate) < times;
}

static void give_random_commands(soak_run *run) {
    random_stream *random = &run->random;
    while (happens(run, run->commands_per_second, 1)) {
        const command_type type = (command_type)random_below(random, COMMAND_TYPE_COUNT);
        run->totals->commands[type] += random_command_apply(run->server.match, random, type);
    }
    if (happens(run, run->commands_per_second, 2)) {
        run->totals->commands[COMMAND_BUILD] +=
            random_command_apply(run->server.match, random, COMMAND_BUILD);
    }
    if (happens(run, 1, SECONDS_PER_HEAP)) {
        random_commands_heap(run->server.match, random, 10 + random_below(random, 70));
    }
    for (int i = happens(run, 1, SECONDS_PER_FLOOD) ? FLOOD_COMMANDS : 0; i > 0; i--) {
        random_command_apply(run->server.match, random, COMMAND_REPAIR);
    }
}

static bool watch_new_world(soak_run *run) {
    warden_free(&run->warden);
    run->warden = (world_warden){0};
    return warden_start(&run->warden, match_world(run->server.match)) ||
           fail(run, "", "not enough memory for the soak");
}

static bool follow_resume(soak_run *run) {
    /* The last moment is the new session's own first. */
    for (uint32_t i = 0; i < run->desc->clients; i++) {
        place_rewind(&run->places[i], run->server.audit.count - 2);
    }
    return watch_new_world(run);
}

static void tick_server(void *context) {
    soak_run *run = context;
    saved_server_tick(&run->server);
    if (!run->server.failed) {
        changes_advance(&run->changes);
    }
}

static bool run_tick(soak_run *run) {
    const uint32_t match = session_match_number(run->server.session);
    testbed_tick(run->bed);
    run->totals->ticks++;
    return check_all(run) &&
           (session_match_number(run->server.session) == match || watch_new_world(run));
}

static bool suffer(soak_run *run) {
    do {
        for (uint32_t i = 0; i < run->desc->clients; i++) {
            if (!faults_advance(&run->victims[i], run->bed, &run->random, run->totals->faults)) {
                return fail(run, "", "not enough memory for a client");
            }
        }
        if (run->server.recorder != NULL && !match_is_over(run->server.match)) {
            give_random_commands(run);
        }
        /* After that, so that a stop meets commands which no step has followed. */
        const bool resumed = outages_advance(&run->outages);
        if (!check_server(run) || (resumed && !follow_resume(run)) || !run_tick(run)) {
            return false;
        }
    } while (testbed_now_us(run->bed) < run->desc->milliseconds * INT64_C(1000));
    return true;
}

static bool heal(soak_run *run) {
    const soak_run_desc *desc = run->desc;
    const bool resumed = outages_end(&run->outages);
    if (!check_server(run) || (resumed && !follow_resume(run))) {
        return false;
    }
    run->changes.is_ending = true;
    bool has_orphans = false;
    int64_t clear_us = testbed_now_us(run->bed); /* When all that was held up has come. */
    for (uint32_t i = 0; i < desc->clients; i++) {
        testbed_player *player = run->victims[i].player;
        player->weather = desc->link;
        has_orphans |= player->orphaned && player->client->core->state != TW_STATE_CLOSED;
        clear_us = fixed_max(clear_us,
                             fixed_max(player->up.reliable_due_us, player->down.reliable_due_us));
    }
    testbed_heal(run->bed);
    const int64_t end_ms = clear_us / 1000 + (has_orphans ? CLIENT_TIMEOUT_MS : 0) + HEALING_MS +
                           HEALING_ROUND_TRIPS * (int64_t)desc->link.lag_ms;
    while (testbed_now_us(run->bed) < end_ms * 1000) {
        if (!run_tick(run)) {
            return false;
        }
    }
    run->is_healed = true;
    return check_all(run) && (testbed_agrees(run->bed) ||
                              fail(run, "after healing", testbed_first_difference(run->bed)));
}

/* The end of the run must resume too. */
static bool check_saves(soak_run *run) {
    saved_server_stop(&run->server);
    testbed_lose_server(run->bed, false);
    saved_server_verify(&run->server, &run->totals->recordings);
    saved_server_resume(&run->server);
    return check_server(run);
}

/* ---- Setting up ---- */

static testbed_desc describe_bed(soak_run *run) {
    static const uint32_t frame_rates[] = {0, 0, 30, 144};
    static const uint32_t message_limits[] = {0, 0, 0, MESSAGE_MIN_LIMIT};
    static const int tick_widths[] = {9, 16, 31, 32};
    random_stream *random = &run->random;
    const soak_run_desc *desc = run->desc;
    testbed_desc bed = {.match = {.level = run->levels[0],
                                  .max_players = 8 * desc->clients,
                                  .path = desc->path,
                                  .journal = warden_journal(&run->warden),
                                  .observer = {run, note_report}},
                        .weather = desc->link,
                        .habit = HABIT_ANTIC};
    bed.seed = random_next(random);
    bed.match.tick = (UINT64_C(1) << tick_widths[random_below(random, 4)]) - 512;
    bed.frame_rate = frame_rates[random_below(random, 4)];
    bed.drift_ppm = random_below(random, MAX_DRIFT_PPM);
    bed.max_message_bytes = message_limits[random_below(random, 4)];
    return bed;
}

static bool set_up(soak_run *run) {
    level_report report = {0};
    run->changes = (change_plan){&run->server, .random = {random_next(&run->random)}};
    for (int i = 0; i < CHANGE_LEVELS; i++) {
        run->changes.levels[i] = run->levels[i] =
            arena_make(&run->random, run->desc->clients, &report);
        if (run->levels[i] == NULL) {
            return problem_set(run->problem, "", "%s", report.lines[0]);
        }
    }
    testbed_desc bed = describe_bed(run);
    saved_server *server = &run->server;
    secrets_seed(random_next(&run->random));
    server->desc = bed.match;
    server->session_desc = bed.session;
    server->file_ticks =
        1 + random_below(&run->random, MAX_FILE_SECONDS * level_tick_rate(run->levels[0]));
    saved_server_open(server, random_next(&run->random));
    if (server->failed) {
        return problem_set(run->problem, "", "to start: %s", server->problem.message);
    }
    bed.host = (testbed_host){server->session, run, tick_server};
    run->bed = testbed_open(&bed, run->problem);
    if (run->bed == NULL) {
        return false;
    }
    run->outages = (outage_plan){server, run->bed, .random = {random_next(&run->random)}};
    run->places = calloc(run->desc->clients, sizeof *run->places);
    run->commands_per_second = 1 + random_below(&run->random, 15);
    run->victims = calloc(run->desc->clients, sizeof *run->victims);
    for (uint32_t i = 0; run->victims != NULL && i < run->desc->clients; i++) {
        run->victims[i].link = run->desc->link;
    }
    return (run->victims != NULL && run->places != NULL &&
            warden_start(&run->warden, match_world(run->server.match))) ||
           problem_set(run->problem, "", "not enough memory for the soak");
}

bool soak_run_play(const soak_run_desc *desc, soak_run_totals *totals, sim_problem *problem) {
    soak_run run = {desc, totals, problem, .random = {desc->seed}};
    const bool passed = set_up(&run) && suffer(&run) && heal(&run) && check_saves(&run);
    if (run.bed != NULL) {
        const tw_client_stats stats = testbed_totals(run.bed);
        if (stats.desyncs > 0) {
            await_report(&run);
        }
        outages_count(&run.outages, totals->outages);
        totals->rounds += run.changes.rounds;
        totals->level_changes += run.changes.level_changes;
        totals->snapshots += stats.snapshots;
        totals->desyncs += stats.desyncs;
        totals->joins += run.server.joins + session_count(run.server.session).joins;
    }
    saved_server_close(&run.server);
    testbed_close(run.bed);
    warden_free(&run.warden);
    for (int i = 0; i < CHANGE_LEVELS; i++) {
        level_destroy(run.levels[i]);
    }
    free(run.victims);
    free(run.places);
    return passed;
}
