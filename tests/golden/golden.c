/* The outcomes of each version of the physics are pinned by the recordings in this folder. */
#include "net/record/verify.h"
#include "sim/state/environment.h"
#include "sim/step/physics.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <string.h>
#include <truewake/server.h>
#include <xxhash.h>

#define ADVICE "\nA released version must not change: add one. Otherwise run `make goldens`."

static glob_t find(const char *pattern) {
    glob_t found;
    cr_assert(glob(pattern, 0, NULL, &found) == 0, "nothing matches %s" ADVICE, pattern);
    return found;
}

Test(golden, every_version_of_the_physics_repeats_its_recordings) {
    for (uint32_t version = 1; version <= physics_newest(); version++) {
        char pattern[64];
        snprintf(pattern, sizeof pattern, "tests/golden/physics-%u/*.twr", version);
        glob_t files = find(pattern);
        for (size_t i = 0; i < files.gl_pathc; i++) {
            const twr_verdict verdict = twr_verify(files.gl_pathv[i], SIM_PATH_BEST);
            cr_assert(verdict.status == TWR_ENDED, "%s: %s" ADVICE, files.gl_pathv[i],
                      verdict.problem.message);
        }
        globfree(&files);
    }
}

/* A recording holds its level compiled, so only this sees a stock class or a default change. */
Test(golden, each_scenario_still_comes_to_the_hash_of_its_recording) {
    glob_t scenarios = find("tests/golden/scenarios/*.json");
    for (size_t i = 0; i < scenarios.gl_pathc; i++) {
        const char *name = strrchr(scenarios.gl_pathv[i], '/') + 1;
        char file[256];
        snprintf(file, sizeof file, "tests/golden/physics-%u/%.*s.twr", physics_newest(),
                 (int)strcspn(name, "."), name);
        program run = PROGRAM_RUN("run", scenarios.gl_pathv[i], "--every", "100000");
        program info = PROGRAM_RUN("replay", "info", file, "--json");
        cr_assert(run.status == 0 && info.status == 0, "%s%s" ADVICE, run.err, info.err);
        cr_assert_str_eq(json_text_at(program_json(&run, -1), "hash"),
                         json_text_at(program_json(&info, -1), "hash"),
                         "%s has another outcome." ADVICE, name);
        program_free(&run);
        program_free(&info);
    }
    globfree(&scenarios);
}

Test(golden, one_bit_of_change_in_the_physics_fails_them) {
    twr_replay replay;
    cr_assert(twr_replay_open_file(&replay, "tests/golden/physics-1/sea.twr", SIM_PATH_BEST));
    cr_assert(twr_replay_seek(&replay, 299));
    sim_boat boat;
    world_read(replay.world, ENTITY_BOAT, 1, boat.fields);
    boat.vy ^= 1;
    cr_assert(world_put(replay.world, ENTITY_BOAT, boat.fields, NULL));
    cr_assert(!twr_replay_step(&replay) && replay.status == TWR_MISMATCH);
    cr_assert(strstr(replay.problem.message, "tick 300"), "%s", replay.problem.message);
    twr_replay_close(&replay);
}

/* The match goes on under the newest physics, from the same tick and with the same entities. */
static void migrate_to_newest(twr_replay *replay) {
    const bool is_newest = level_physics(replay->level) == physics_newest();
    uint32_t counts[ENTITY_KIND_COUNT];
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        counts[kind] = world_count(replay->world, kind);
    }
    sim_problem problem;
    cr_assert(twr_replay_migrate(replay, &problem), "%s", problem.message);
    cr_assert(level_physics(replay->level) == physics_newest());
    cr_assert(world_tick(replay->world) == replay->tick);
    cr_assert(!is_newest || world_hash(replay->world) == replay->hash);
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        cr_assert(world_count(replay->world, kind) == counts[kind]);
    }
}

static void resume_save(const char *save) {
    twr_replay replay;
    twr_replay_open_file(&replay, save, SIM_PATH_BEST);
    while (twr_replay_step(&replay)) {
    }
    cr_assert(replay.status == TWR_ENDED, "%s", replay.problem.message);
    migrate_to_newest(&replay);
    tw_server *server = NULL;
    char error[256];
    cr_assert(tw_server_create(&(tw_server_desc){sizeof(tw_server_desc), .resume = save}, &server,
                               error, sizeof error) == TW_OK,
              "%s", error);
    cr_assert(tw_server_hash(server) == world_hash(replay.world));
    tw_person_id people[3];
    tw_player player;
    cr_assert(tw_server_list_players(server, people, 3) == 3);
    cr_assert(tw_server_get_player(server, people[0], &player, sizeof player) == TW_OK);
    cr_assert(strncmp(player.name, "bot ", 4) == 0 && player.boat != 0 && !player.connected);

    /* The rules rank only those whom their saved state knows. */
    tw_server_set_value(server, TW_KIND_PERSON, people[0], 0, 0, 0);
    for (int tick = 0; tick < 120; tick++) {
        cr_assert(tw_server_tick(server));
    }
    tw_server_status status;
    int32_t place = 0;
    tw_server_get_status(server, &status, sizeof status);
    tw_server_get_value(server, TW_KIND_PERSON, people[0], 0, &place);
    cr_assert(status.rules_errors == 0 && place > 0);
    tw_server_destroy(server);
    twr_replay_close(&replay);
}

Test(golden, the_save_of_every_version_resumes_with_its_players_and_its_game) {
    for (uint32_t version = 1; version <= physics_newest(); version++) {
        char save[64];
        snprintf(save, sizeof save, "tests/golden/physics-%u/stored/save.twr", version);
        resume_save(save);
    }
}

/* ---- The hashed form, worked out from docs/formats.md ---- */

static uint8_t scratch[1 << 16];

static byte_writer blank(void) {
    return (byte_writer){.data = scratch, .capacity = sizeof scratch};
}

static uint64_t hash_of(byte_writer bytes) {
    cr_assert(bytes_fit(&bytes));
    return XXH3_64bits(bytes.data, bytes.size);
}

static uint64_t hash_of_hashes(const uint64_t *hashes, size_t count) {
    byte_writer bytes = blank();
    for (size_t i = 0; i < count; i++) {
        bytes_put_le(&bytes, hashes[i], 8);
    }
    return hash_of(bytes);
}

static uint64_t hash_entities(const sim_world *world, entity_kind kind, uint32_t block) {
    byte_writer bytes = blank();
    for (uint32_t first = 0; first < world_count(world, kind); first += block) {
        for (uint32_t field = 0; field < state_table_of(kind)->field_count; field++) {
            if (state_table_of(kind)->fields[field].since > level_physics(world_level(world))) {
                continue;
            }
            for (uint32_t index = first; index < first + block; index++) {
                int32_t fields[ENTITY_MAX_FIELDS] = {0};
                if (index < world_count(world, kind)) {
                    world_read(world, kind, index, fields);
                }
                bytes_put_le(&bytes, (uint32_t)fields[field], 4);
            }
        }
    }
    return hash_of(bytes);
}

static uint64_t hash_additions(const sim_additions *all) {
    uint64_t sum = 0;
    for (addition_kind kind = 0; kind < ADDED_KIND_COUNT; kind++) {
        for (uint32_t slot = 0; slot < additions_end(all, kind); slot++) {
            const sim_addition *item = additions_at(all, kind, slot);
            if (item != NULL) {
                sum += hash_of_hashes((uint64_t[]){((uint64_t)kind << 32) + (uint64_t)item->key,
                                                   XXH3_64bits(item->bytes, item->size)},
                                      2);
            }
        }
    }
    return sum;
}

static uint64_t hash_environment(const sim_world *world) {
    const environment *env = world_environment(world);
    const uint32_t solids = level_describe(world_level(world))->solids.count;
    byte_writer bytes = blank();
    record_encode(ramp_schema(), &env->wind.blowing, &bytes);
    uint64_t hash = hash_of_hashes(
        (uint64_t[]){XXH3_64bits(env->solids_on, (solids + 7) / 8), hash_of(bytes)}, 2);
    for (uint32_t i = 0; i < env->water_count; i++) {
        bytes = blank();
        water_encode(&env->waters[i], env->physics, &bytes);
        hash = hash_of_hashes((uint64_t[]){hash, hash_of(bytes)}, 2);
    }
    return additions_any(&env->additions)
               ? hash_of_hashes((uint64_t[]){hash, hash_additions(&env->additions)}, 2)
               : hash;
}

Test(golden, the_hashed_form_is_as_documented) {
    glob_t files = find("tests/golden/physics-*/*.twr");
    for (size_t i = 0; i < files.gl_pathc; i++) {
        twr_replay replay;
        twr_replay_open_file(&replay, files.gl_pathv[i], SIM_PATH_BEST);
        cr_assert(twr_replay_seek(&replay, 300), "%s" ADVICE, replay.problem.message);
        const sim_world *world = replay.world;
        const uint64_t parts[] = {
            300, hash_environment(world), hash_entities(world, ENTITY_BOAT, 16),
            hash_entities(world, ENTITY_PERSON, 1), hash_entities(world, ENTITY_ROPE, 1)};
        cr_assert(hash_of_hashes(parts, 5) == replay.hash, "%s", files.gl_pathv[i]);
        twr_replay_close(&replay);
    }
    globfree(&files);
}
