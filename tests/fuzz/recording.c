/* Recordings, with the compiled levels, keyframes, commands and rosters in them, as `replay` and
 * `--resume` read them.
 *
 * No mutation would get past a checksum, so a part is a chunk's type, flags, tick and body, and is
 * framed here. An input that starts like a file is taken as one. */
#include "levels/file/source.h"
#include "net/record/buffer.h"
#include "net/record/files.h"
#include "net/record/packing.h"
#include "net/record/recorder.h"
#include "net/record/verify.h"
#include "net/session/members.h"
#include "server/resume/migrate.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/play.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TICKS = 8,
    TICK_BYTES = 8,
    MAX_RESUMED_PLAYERS = 16,
};

static byte_writer frame(const fuzz_part *parts, size_t count) {
    byte_writer file = {0};
    if (parts[0].data[0] == (uint8_t)TWR_SIGNATURE[0]) {
        FUZZ_REQUIRE(twr_buffer_put(&file, parts[0].data, parts[0].size));
        return file;
    }
    for (size_t i = 0; i < count; i++) {
        byte_reader reader = {.data = parts[i].data, .size = parts[i].size};
        twr_chunk chunk = {.type = (uint16_t)bytes_get_le(&reader, 1)};
        chunk.flags = (uint16_t)bytes_get_le(&reader, 1);
        chunk.tick = bytes_get_le(&reader, TICK_BYTES);
        chunk.body = reader.data + reader.at;
        chunk.size = bytes_left(&reader);
        FUZZ_REQUIRE(twr_chunk_append(&file, 0, chunk, NULL));
    }
    return file;
}

static void resume(const twr_replay *replay, const byte_writer *roster) {
    const uint32_t players = match_players_of(replay->world);
    const match_desc desc = {
        .level = replay->level, .world = replay->world, .max_players = players};
    server_session *session =
        players <= MAX_RESUMED_PLAYERS
            ? session_create(&(session_desc){.services = &system_services}, &desc, NULL)
            : NULL;
    if (session != NULL && session_import_members(session, roster->data, roster->size, NULL)) {
        session_tick(session);
    }
    session_destroy(session);
}

static void ignore_fate(void *context, sim_id boat, const char *fate) {
    (void)context;
    (void)boat;
    (void)fate;
}

static void migrate_to_another_level(const sim_world *world) {
    level_edit edit = {0};
    if (level_edit_find(&edit, play_level(), world, NULL) && edit.changes_anything) {
        sim_world *migrated = migrate_world(
            &(migration_desc){world, &edit, .moved = ignore_fate, .lost = ignore_fate});
        FUZZ_REQUIRE(migrated != NULL);
        world_destroy(migrated);
    }
    level_edit_free(&edit);
}

void fuzz_run(const fuzz_part *parts, size_t count) {
    byte_writer file = frame(parts, count);
    const twr_origin origin = {.bytes = file.data, .size = file.size, .unpack = twr_unpack};
    twr_replay replay;
    if (twr_replay_open(&replay, &origin, SIM_PATH_BEST)) {
        for (int ticks = 0; ticks < 2 * TICKS && twr_replay_step(&replay); ticks++) {
        }
        const byte_writer *roster = &replay.notes.states[TWR_STATE_ROSTER];
        if (roster->size > 0 && twr_replay_holds(&replay)) {
            resume(&replay, roster);
            migrate_to_another_level(replay.world);
        }
        twr_replay_seek(&replay, replay.first_tick + 1);
    }
    twr_replay_close(&replay);
    twr_buffer_free(&file);
}

/* ---- Seeds ---- */

static char path[SOURCE_PATH_CAPACITY];
static twr_recorder *recorder;

static void start_recording(const sim_world *world, twr_notes notes) {
    snprintf(path, sizeof path, "%s/seed.twr", fuzz_scratch_folder());
    recorder = recorder_start(
        &(recorder_desc){.path = path, .pace = RECORDER_OFFLINE, .notes = notes}, world, NULL);
    FUZZ_REQUIRE(recorder != NULL);
}

static void finish_recording(void) {
    FUZZ_REQUIRE(recorder_close(recorder, NULL));
    recorder = NULL;
    twr_reader *reader = twr_reader_open(
        &(twr_origin){.file = path, .files = &twr_stdio, .unpack = twr_unpack}, NULL);
    for (twr_chunk chunk; twr_reader_next(reader, &chunk, NULL) == TWR_OK;) {
        uint8_t head[1 + TICK_BYTES] = {chunk.flags & TWR_OPTIONAL};
        bytes_put_le(&(byte_writer){head + 1, TICK_BYTES, 0}, chunk.tick, TICK_BYTES);
        seed_start_part((uint8_t)chunk.type);
        seed_put(head, sizeof head);
        seed_put(chunk.body, chunk.size);
    }
    twr_reader_close(reader);
    seed_finish();
    seed_from_file(path);
    remove(path);
}

static void on_command(void *context, const sim_command *command) {
    (void)context;
    if (recorder != NULL) {
        recorder_command(recorder, command);
    }
}

static void on_input(void *context, sim_id person, sim_input input) {
    (void)context;
    if (recorder != NULL) {
        recorder_input(recorder, person, input);
    }
}

/* Its first ticks, which have most of its commands, and some from its middle. */
static void record_scenario(const char *file) {
    static level_report report;
    scenario *plan = scenario_load(file, &report);
    FUZZ_REQUIRE(plan != NULL);
    const scenario_hooks hooks = {.on_command = on_command, .on_input = on_input};
    scenario_run *run = scenario_start(plan, SIM_PATH_BEST, &hooks, &report);
    for (uint64_t half = 0; half < 2; half++) {
        const uint64_t first = half * scenario_last_tick(plan) / 2;
        FUZZ_REQUIRE(scenario_play_until(run, first, &report));
        start_recording(scenario_world(run), (twr_notes){0});
        for (uint64_t tick = first + 1; tick <= first + TICKS; tick++) {
            FUZZ_REQUIRE(scenario_play_until(run, tick, &report));
            recorder_step(recorder, scenario_world(run));
        }
        finish_recording();
    }
    scenario_stop(run);
    scenario_destroy(plan);
}

static void record_match(void) {
    testbed_desc desc = play_match();
    desc.clients = 2;
    desc.habit = HABIT_STICK;
    desc.match.journal = (match_journal){.command = on_command, .input = on_input};
    net_testbed *bed = testbed_open(&desc, NULL);
    testbed_run(bed, 500);
    const server_match *match = testbed_match(bed);
    start_recording(
        match_world(match),
        (twr_notes){.states[TWR_STATE_ROSTER] = {session_export_members, testbed_session(bed)}});
    for (int tick = 0; tick < TICKS; tick++) {
        testbed_tick(bed);
        recorder_step(recorder, match_world(match));
    }
    finish_recording();
    testbed_close(bed);
}

void fuzz_make_seeds(void) {
    play_each_scenario(record_scenario);
    record_match();
}
