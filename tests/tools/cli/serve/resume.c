/* `serve --resume` and `--record-dir`, as processes. */
#include "net/record/replay.h"
#include "net/record/verify.h"
#include "sim/number/random.h"
#include "tests/support/folder.h"
#include "tests/support/served.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <truewake/client.h>
#include <unistd.h>

TestSuite(resume, .init = folder_enter, .fini = folder_leave);

#define ROUGH_SEA                                                                               \
    "{\"water\": [{\"current\": [0.5, 0], \"waves\": [{\"height\": 0.6, \"length\": 20}]}],"    \
    " \"wind\": {\"speed\": 8, \"gusts\": 0.4}, \"auto_moor\": false, \"boats\": [{\"class\": " \
    "\"sloop\", \"at\": [9, 9]}], \"spawns\": [{\"class\": \"speedboat\", \"at\": [0, 0]}]}"

static double now_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double first_tick_of(served *server) {
    return json_number_at(program_json(&server->run, 0), "tick");
}

/* ---- A crash at any moment ---- */

enum {
    CRASHED_MATCHES = 10,
    CRASHES_EACH = 10,
    TICK_RATE = 60,
};

/* One match that is killed again and again, and the one player who keeps coming back to it. */
typedef struct cursed_match {
    char folder[24];
    served server;
    tw_client *client;
    char secret[128];
    tw_client_status first; /* As the player first joined. */
    uint64_t kill_tick;     /* 0 until the player is in. */
    int crashes;
} cursed_match;

static void revive(cursed_match *match) {
    match->server = SERVE("sea.json", "--no-http", "--record-dir", match->folder, "--resume",
                          match->folder, "--rotate", "0.7", "--grace", "60");
    const tw_client_desc desc = {sizeof desc, .address = match->server.address, .timeout_ms = 30000,
                                 .rejoin_secret = match->crashes > 0 ? match->secret : NULL};
    cr_assert(tw_client_create(&desc, &match->client, NULL, 0) == TW_OK);
    tw_client_set_input(match->client, &(tw_input){sizeof(tw_input), .throttle = 1, .rudder = 0.3});
    match->kill_tick = 0;
}

static void welcome(cursed_match *match, const tw_client_status *status, random_stream *random) {
    match->kill_tick = status->confirmed_tick + 1 + random_below(random, TICK_RATE);
    if (match->crashes == 0) {
        match->first = *status;
        match->kill_tick += TICK_RATE; /* So that the join is not in the second that may be lost. */
        snprintf(match->secret, sizeof match->secret, "%s", tw_client_rejoin_secret(match->client));
    }
    cr_assert(status->person == match->first.person && status->boat == match->first.boat &&
                  strcmp(match->secret, tw_client_rejoin_secret(match->client)) == 0,
              "%s: the player lost their seat in crash %d", match->folder, match->crashes);
}

static void crash(cursed_match *match) {
    kill(match->server.run.pid, SIGKILL);
    program_wait(&match->server.run);
    program_free(&match->server.run);
    tw_client_destroy(match->client);
    match->crashes++;
}

static void play_a_frame(cursed_match *match, random_stream *random) {
    tw_client_status status;
    tw_client_update(match->client, now_seconds());
    tw_client_get_status(match->client, &status, sizeof status);
    cr_assert(status.state != TW_STATE_CLOSED, "%s", tw_client_close_text(match->client));
    if (status.state == TW_STATE_PLAYING && match->kill_tick == 0) {
        welcome(match, &status, random);
    } else if (match->kill_tick != 0 && status.confirmed_tick >= match->kill_tick) {
        crash(match);
        revive(match);
        cr_assert(first_tick_of(&match->server) + TICK_RATE >= (double)status.confirmed_tick,
                  "%s: tick %.0f is all that is left of %llu", match->folder,
                  first_tick_of(&match->server), (unsigned long long)status.confirmed_tick);
    }
}

Test(resume,
     at_length_after_each_of_100_kills_the_world_is_under_a_second_old_and_the_player_seated) {
    folder_write("sea.json", ROUGH_SEA);
    random_stream random = {7};
    cursed_match matches[CRASHED_MATCHES] = {0};
    for (int i = 0; i < CRASHED_MATCHES; i++) {
        snprintf(matches[i].folder, sizeof matches[i].folder, "match-%d", i);
        revive(&matches[i]);
    }
    for (int ended = 0; ended < CRASHED_MATCHES; pause_briefly()) {
        for (cursed_match *match = matches; match < matches + CRASHED_MATCHES; match++) {
            if (match->crashes <= CRASHES_EACH) {
                play_a_frame(match, &random);
            }
            if (match->crashes == CRASHES_EACH && match->kill_tick != 0) {
                crash(match);
                ended++;
            }
        }
    }
}

/* ---- The same outcome ---- */

static void pass_on_command(void *world, const sim_command *command) {
    cr_assert(world_apply(world, command, NULL));
}

static void pass_on_input(void *world, sim_id person, sim_input input) {
    cr_assert(world_set_input(world, person, input));
}

Test(resume, a_resumed_match_hashes_as_an_unbroken_one_with_the_same_inputs) {
    folder_write("sea.json", ROUGH_SEA);
    served first = SERVE("sea.json", "--record", "a.twr", "--bots", "6");
    served_await_log(&first, "\"bot 6\" joined");
    served_stop(&first, SIGINT);
    served second = SERVE("--resume", "a.twr", "--record", "b.twr", "--grace", "0.5");
    program bots = BOTS(second, "--count", "4", "--seconds", "1.5");
    program_ended(&bots, 0);
    served_stop(&second, SIGINT);

    /* This world is never saved or loaded after its first tick. */
    twr_replay unbroken, resumed;
    cr_assert(twr_replay_open_file(&unbroken, "a.twr", SIM_PATH_BEST));
    while (twr_replay_step(&unbroken)) {
    }
    cr_assert(twr_replay_open_file(&resumed, "b.twr", SIM_PATH_BEST));
    resumed.hooks = (twr_hooks){unbroken.world, pass_on_command, pass_on_input, NULL};
    cr_assert(resumed.tick == unbroken.tick && resumed.hash == unbroken.hash);
    while (twr_replay_step(&resumed)) {
        world_step(unbroken.world);
        cr_assert(world_hash(unbroken.world) == resumed.hash);
    }
    cr_assert(resumed.status == TWR_ENDED && resumed.tick > unbroken.tick + 30);
    twr_replay_close(&unbroken);
    twr_replay_close(&resumed);
    program_free(&bots);
    program_free(&first.run);
    program_free(&second.run);
}

/* ---- An edited level ---- */

#define HARBOUR(heights, boats)                                                            \
    "{\"terrain\": {\"cell\": 100, \"heights\": [" heights ", " heights "]}, \"berths\": " \
    "[{\"boat\": \"Tern\", \"bollard\": [-95, 0], \"at\": [-90, 20]}], \"boats\": [" boats "]}"
#define BOAT(name, x, z) "{\"name\": \"" name "\", \"class\": \"launch\", \"at\": [" #x ", " #z "]}"

static const cJSON *boat_named(const cJSON *line, const char *name) {
    const cJSON *boat = NULL;
    cJSON_ArrayForEach(boat, json_at(line, "boats")) {
        if (strcmp(json_text_at(boat, "name"), name) == 0) {
            return boat;
        }
    }
    return NULL;
}

static bool lies_at(const cJSON *line, const char *name, double x, double z) {
    const cJSON *boat = boat_named(line, name);
    return boat != NULL && fabs(json_number_at(boat, "position.0") - x) < 0.1 &&
           fabs(json_number_at(boat, "position.2") - z) < 0.1;
}

Test(resume, an_edited_level_keeps_boats_and_people_and_sends_a_stranded_boat_to_its_berth) {
    folder_write("old.json", HARBOUR("[-9, -9, -9]", BOAT("Tern", -80, 0) ", " BOAT(
                                                         "Gull", -60, 0) ", " BOAT("Gone", 0, 0)));
    folder_write("new.json", HARBOUR("[-9, -9, 9]", BOAT("New", -30, 30) ", " BOAT(
                                                        "Gull", -60, 0) ", " BOAT("Tern", -80, 0)));
    folder_write(
        "day.json",
        "{\"level\": \"old.json\", \"seconds\": 1, \"script\": ["
        "{\"do\": \"place\", \"boat\": \"Tern\", \"position\": [80, 0, 0]},"
        "{\"do\": \"place\", \"boat\": \"Gull\", \"position\": [-40, 0, -30]},"
        "{\"do\": \"damage\", \"boat\": \"Gull\", \"amount\": 0.25},"
        "{\"do\": \"spawn\", \"name\": \"Stray\", \"class\": \"dinghy\", \"at\": [90, 30]},"
        "{\"do\": \"add_person\", \"name\": \"Ann\", \"at\": [0, 20]},"
        "{\"do\": \"seat\", \"person\": \"Ann\", \"boat\": \"Tern\"}]}");
    program day = PROGRAM_RUN("run", "day.json", "--record", "a.twr");
    program_ended(&day, 0);
    served server = SERVE("new.json", "--resume", "a.twr", "--record", "b.twr", "--seconds", "0.1");
    program_ended(&server.run, 0);
    cr_assert(
        strstr(server.run.err, "\"Tern\" can no longer lie where it was, and goes to its berth") &&
            strstr(server.run.err, "\"Gone\" is left out"),
        "%s", server.run.err);

    program trace = PROGRAM_RUN("replay", "trace", "b.twr");
    const cJSON *last = program_ended(&trace, 0);
    cr_assert(json_number_at(last, "tick") == 66 && boat_named(last, "Gone") == NULL);
    cr_assert(lies_at(last, "Tern", -90, 20) && lies_at(last, "Gull", -40, -30) &&
                  lies_at(last, "New", -30, 30),
              "%s", trace.out);
    cr_assert(json_number_at(boat_named(last, "Gull"), "health") == 0.75);
    cr_assert(json_number_at(boat_named(last, "Stray"), "position.0") < 50, "%s", trace.out);
    cr_assert_str_eq(json_text_at(last, "people.0.name"), "Ann");
    cr_assert_str_eq(json_text_at(last, "people.0.boat"), "Tern");
    program_free(&day);
    program_free(&trace);
    program_free(&server.run);
}

Test(resume, an_edited_level_that_takes_a_boats_slot_keeps_its_ropes_and_those_on_its_deck) {
    folder_write("old.json", HARBOUR("[-9, -9, -9]", BOAT("Tern", -80, 0)));
    folder_write("new.json",
                 HARBOUR("[-9, -9, -9]", BOAT("Tern", -80, 0) ", " BOAT("New", 60, 30)));
    folder_write("day.json",
                 "{\"level\": \"old.json\", \"seconds\": 1, \"script\": ["
                 "{\"do\": \"spawn\", \"name\": \"Auk\", \"class\": \"ship\", \"at\": [-40, 0]},"
                 "{\"do\": \"rope\", \"boat\": \"Auk\", \"other\": \"Tern\", \"length\": 70},"
                 "{\"do\": \"add_person\", \"name\": \"Ann\", \"at\": [0, 20]},"
                 "{\"do\": \"add_person\", \"name\": \"Bo\", \"at\": [5, 20]},"
                 "{\"do\": \"stand\", \"person\": \"Ann\", \"boat\": \"Auk\", \"at\": [0, 4]}]}");
    program day = PROGRAM_RUN("run", "day.json", "--record", "a.twr");
    program_ended(&day, 0);
    served server = SERVE("new.json", "--resume", "a.twr", "--record", "b.twr", "--seconds", "0.1");
    program_ended(&server.run, 0);

    program trace = PROGRAM_RUN("replay", "trace", "b.twr");
    const cJSON *last = program_ended(&trace, 0);
    cr_assert(lies_at(last, "Auk", -40, 0) && lies_at(last, "New", 60, 30), "%s", trace.out);
    cr_assert_str_eq(json_text_at(last, "ropes.0.boat"), "Auk");
    cr_assert_str_eq(json_text_at(last, "ropes.0.other"), "Tern");
    cr_assert_str_eq(json_text_at(last, "people.0.boat"), "Auk");
    cr_assert(fabs(json_number_at(last, "people.0.position.2") + 4) < 0.1);
    cr_assert(json_number_at(last, "people.1.position.0") == 5);
    program_free(&day);
    program_free(&trace);
    program_free(&server.run);
}

/* ---- A folder ---- */

Test(resume, a_folder_rotates_into_files_that_stand_alone_and_keeps_to_its_cap) {
    folder_write("tapes/notes.txt", "not a recording");
    served trial = SERVE("cove", "--record", "one.twr", "--seconds", "0.5");
    program_ended(&trial.run, 0);
    struct stat one;
    cr_assert(stat("one.twr", &one) == 0);
    char cap[32];
    snprintf(cap, sizeof cap, "%f", 3.5 * (double)one.st_size / 1e6);

    served server = SERVE("cove", "--record-dir", "tapes", "--record-cap", cap, "--rotate", "0.5",
                          "--seconds", "2.9");
    const cJSON *stopped = program_ended(&server.run, 0);
    glob_t files;
    cr_assert(glob("tapes/*.twr", 0, NULL, &files) == 0 && files.gl_pathc == 3);
    uint64_t tick = 90;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        twr_replay replay;
        cr_assert(twr_replay_open_file(&replay, files.gl_pathv[i], SIM_PATH_BEST));
        cr_assert(replay.tick == tick, "%s", files.gl_pathv[i]);
        twr_replay_seek(&replay, UINT64_MAX);
        cr_assert(replay.status == TWR_ENDED);
        tick = replay.tick;
        twr_replay_close(&replay);
    }
    cr_assert((double)tick == json_number_at(stopped, "tick"));
    cr_assert(access("tapes/notes.txt", F_OK) == 0);
    globfree(&files);
    program_free(&trial.run);
    program_free(&server.run);
}

Test(resume, what_cannot_be_resumed_is_named_and_left_as_it_is) {
    served server = SERVE("--record", "a.twr", "--seconds", "0.6");
    program_ended(&server.run, 0);
    program_free(&server.run);
    size_t size = 0;
    char *bytes = folder_read("a.twr", &size);
    bytes[size - 40] ^= 1;
    folder_write_bytes("b.twr", bytes, size);
    free(bytes);
    folder_write("c.twr", "a shopping list");

    program_expect_failure(PROGRAM_START("serve", "--resume", "b.twr"), 2, "`replay cut --to 30`");
    program_expect_failure(PROGRAM_START("serve", "--resume", "c.twr"), 2, "not a Truewake");
    program_expect_failure(PROGRAM_START("serve", "--resume", "d.twr"), 2, "No such file");
    program_expect_failure(
        PROGRAM_START("serve", "--port", "0", "--resume", "a.twr", "--record", "a.twr"), 2,
        "exists");
    cr_assert(twr_verify("a.twr", SIM_PATH_BEST).status == TWR_ENDED);
}
