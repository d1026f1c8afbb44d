#include "tools/cli/bench/network/scene_run.h"

#include "levels/load.h"
#include "tools/cli/text_stream.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WARMING_SECONDS = 8,
    WEATHER_SECONDS = 5,
    LOOKOUT_TICKS = 6,
};

static const double golden_angle = 2.39996322972865332;
static const double pi = 3.14159265358979324;

typedef struct scene_run {
    const scene_run_desc *desc;
    random_stream luck;
    sim_level *level;
    net_testbed *bed;
    network_meter meter;
} scene_run;

static double radius_for(const scene_run_desc *desc, double boats) {
    return desc->spacing * sqrt(boats / pi);
}

/* Stock launches, but proof against impacts: a crowd would otherwise sink itself. */
void scene_run_write_level(const scene_run_desc *desc, FILE *json) {
    random_stream luck = {1};
    (void)fputs("{\"size\": [10000, 10000], \"water\": [{}], \"classes\": {\"fendered\": "
                "{\"extends\": \"launch\", \"safe_impact_speed\": 25}}, \"spawns\": [",
                json);
    for (uint32_t i = 0; i < desc->boats; i++) {
        const double radius = radius_for(desc, i + 0.5);
        (void)fprintf(json, "%s{\"class\": \"fendered\", \"at\": [%.2f, %.2f], \"heading\": %u}",
                      i > 0 ? "," : "", radius * cos(i * golden_angle),
                      radius * sin(i * golden_angle), random_below(&luck, 360));
    }
    (void)fputs("]}", json);
}

static bool make_level(scene_run *running, sim_problem *problem) {
    text_stream json;
    const char *text = NULL;
    if (text_stream_open(&json)) {
        scene_run_write_level(running->desc, json.file);
        text = text_stream_take(&json, NULL);
    }
    level_report report = {0};
    const bool written = text != NULL;
    running->level = written ? level_parse(text, &report) : NULL;
    text_stream_close(&json);
    return running->level != NULL ||
           problem_set(problem, "", "%s", written ? report.lines[0] : "out of memory");
}

/* ---- Playing ---- */

static int leaning_of(const scene_run *running, const sim_boat *boat) {
    const scene_run_desc *desc = running->desc;
    const double x = ldexp(boat->x, -16), z = ldexp(boat->z, -16);
    const double qy = ldexp(boat->qy, -24), qw = ldexp(boat->qw, -24);
    const double bow_x = 2 * qw * qy, bow_z = 1 - 2 * qy * qy;
    if (hypot(x, z) < desc->bound * radius_for(desc, desc->boats)) {
        return 0;
    }
    return bow_z * x - bow_x * z > 0 ? 1 : -1;
}

static void keep_in_bounds(const scene_run *running) {
    const sim_world *world = match_world(testbed_match(running->bed));
    for (uint32_t i = 0; i < testbed_player_count(running->bed); i++) {
        testbed_player *player = testbed_player_at(running->bed, i);
        tw_client_status status;
        sim_person person;
        sim_boat boat;
        if (tw_client_get_status(player->client, &status, sizeof status) == TW_OK &&
            world_get_person(world, (sim_id)status.person, &person) &&
            world_get_boat(world, person.boat, &boat)) {
            player->helmsman.habit = running->desc->habit;
            player->helmsman.leaning = leaning_of(running, &boat);
        }
    }
}

static decimal any_up_to(scene_run *running, decimal most) {
    return random_below(&running->luck, (uint32_t)most);
}

static bool change_weather(scene_run *running, sim_problem *problem) {
    sim_command waves = command_make(COMMAND_WAVES);
    waves.as.waves.waves.count = 2;
    for (int i = 0; i < 2; i++) {
        wave_desc *train = &waves.as.waves.waves.items[i];
        train->length = (UNITS(25) + any_up_to(running, UNITS(15))) / (i + 1);
        train->height = train->length / 50;
        train->heading = any_up_to(running, UNITS(360));
    }
    sim_command wind = command_make(COMMAND_WIND);
    wind.as.wind.speed = any_up_to(running, UNITS(12));
    wind.as.wind.from = any_up_to(running, UNITS(360));
    sim_command current = command_make(COMMAND_CURRENT);
    current.as.current.current[0] = any_up_to(running, UNITS(1)) - MILLI(500);
    current.as.current.current[1] = any_up_to(running, UNITS(1)) - MILLI(500);
    server_match *match = testbed_match(running->bed);
    return match_apply(match, &waves, problem) && match_apply(match, &wind, problem) &&
           match_apply(match, &current, problem);
}

static bool play(scene_run *running, uint32_t seconds, sim_problem *problem) {
    const sim_world *world = match_world(testbed_match(running->bed));
    const uint64_t rate = level_tick_rate(running->level);
    for (uint64_t ticks = seconds * rate; ticks > 0; ticks--) {
        if (world_tick(world) % LOOKOUT_TICKS == 0) {
            keep_in_bounds(running);
        }
        if (running->desc->weather && world_tick(world) % (WEATHER_SECONDS * rate) == 0 &&
            !change_weather(running, problem)) {
            return false;
        }
        testbed_tick(running->bed);
    }
    return true;
}

/* Everyone joins on a clean link, so that they take the spawns in order. */
static bool gather(scene_run *running, sim_path path, sim_problem *problem) {
    const scene_run_desc *desc = running->desc;
    running->bed =
        testbed_open(&(testbed_desc){.match = {.level = running->level,
                                               .max_players = desc->boats,
                                               .path = path,
                                               .journal = meter_journal(&running->meter)},
                                     .seed = 1,
                                     .weather.lag_ms = desc->link.lag_ms,
                                     .tap = meter_tap(&running->meter)},
                     problem);
    if (running->bed == NULL) {
        return false;
    }
    const uint32_t stride = desc->boats / desc->watchers;
    for (uint32_t i = 0; i < desc->boats; i++) {
        const tw_client_desc client = {.size = sizeof client,
                                       .flags = i % stride == stride / 2 ? 0 : TW_CLIENT_LIGHT};
        if (testbed_join(running->bed, &client) == NULL) {
            return problem_set(problem, "", "not enough memory for a client");
        }
        if (i % 4 == 3) {
            testbed_tick(running->bed);
        }
    }
    testbed_run(running->bed, SECONDS(1) + 3 * desc->link.lag_ms);
    for (uint32_t i = 0; i < desc->boats; i++) {
        testbed_player_at(running->bed, i)->weather = desc->link;
    }
    return true;
}

static bool all_was_well(const scene_run *running, sim_problem *problem) {
    const tw_client_stats totals = testbed_totals(running->bed);
    if (testbed_is_broken(running->bed)) {
        return problem_set(problem, "", "%s", testbed_first_difference(running->bed));
    }
    return (totals.desyncs == 0 && totals.malformed == 0 &&
            session_count(testbed_session(running->bed)).players == running->desc->boats) ||
           problem_set(problem, "", "a client met a desync or a bad message, or was dropped");
}

bool scene_run_play(const scene_run_desc *desc, uint32_t seconds, sim_path path,
                    network_figures *figures, sim_problem *problem) {
    scene_run running = {desc, .luck = {1}};
    const bool ran = make_level(&running, problem) && gather(&running, path, problem) &&
                     play(&running, WARMING_SECONDS, problem) &&
                     meter_start(&running.meter, running.bed, seconds, problem) &&
                     play(&running, seconds, problem) && all_was_well(&running, problem);
    if (ran) {
        *figures = meter_read(&running.meter);
    }
    meter_free(&running.meter);
    testbed_close(running.bed);
    level_destroy(running.level);
    return ran;
}
