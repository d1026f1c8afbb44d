/* A local match through the calls of a live client. It records itself in memory, and that is its
 * save. */
#include "net/library/offline/solo.h"
#include "net/library/offline/stage.h"
#include "net/library/offline/system.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    /* Beyond its opening: about a day of play. The recording then starts again from the present. */
    TAPE_CAPACITY_BYTES = 64 << 20
};

/* A game that has been held up for longer carries on from where it was. */
#define LONGEST_FRAME_SECONDS 0.25

typedef struct local_match {
    offline_stage stage;
    solo_match solo;
    twr_journal journal;
    byte_writer tape;
    size_t opening_size;
    byte_writer save;
} local_match;

static bool put_chunk(void *tape, const twr_chunk *chunk, sim_problem *problem) {
    return twr_chunk_append(tape, 0, *chunk, offline_system.pack) ||
           problem_set(problem, "", "out of memory");
}

static void begin_tape(local_match *local, const twr_names *names) {
    twr_buffer_clear(&local->tape);
    twr_journal_begin(&local->journal, (twr_sink){put_chunk, &local->tape},
                      (twr_notes){.names = names}, local->solo.world);
    local->opening_size = local->tape.size;
    local->stage.first_tick = world_tick(local->solo.world);
}

static void renew_tape(local_match *local) {
    twr_names names = local->journal.names;
    local->journal.names = (twr_names){0};
    twr_journal_end(&local->journal);
    begin_tape(local, &names);
    twr_names_free(&names);
}

static void tick(local_match *local) {
    client_controls *controls = &local->stage.core->controls;
    const press_button *press =
        controls->presses_acknowledged != controls->presses_made
            ? &controls->presses[controls->presses_acknowledged++ % CONTROLS_PRESSES].button
            : NULL;
    stage_before_step(&local->stage);
    solo_tick(&local->solo, controls->wanted, press);
    stage_after_step(&local->stage, true);
    local->stage.last_tick = world_tick(local->solo.world);
    if (local->tape.size - local->opening_size > TAPE_CAPACITY_BYTES) {
        renew_tape(local);
    }
}

static void advance(offline_stage *stage, double seconds) {
    offline_pace *pace = &stage->core->offline;
    pace->fraction +=
        fmin(seconds, LONGEST_FRAME_SECONDS) * pace->speed * level_tick_rate(stage->replay.level);
    while (pace->fraction > 1 + 1e-6) {
        tick((local_match *)stage);
        pace->fraction -= 1;
    }
}

static tw_result start(offline_stage *stage, const tw_offline_desc *desc, sim_problem *problem) {
    local_match *local = (local_match *)stage;
    const char *name = desc->name != NULL && desc->name[0] != '\0' ? desc->name : "Player";
    if (strlen(name) >= NAME_CAPACITY || !text_is_plain(name, strlen(name))) {
        problem_set(problem, "name", "must be plain UTF-8 of at most %d bytes", NAME_CAPACITY - 1);
        return TW_ERROR_ARGUMENT;
    }
    twr_replay_seek(&stage->replay, UINT64_MAX);
    if (!twr_replay_holds(&stage->replay)) {
        *problem = stage->replay.problem;
        return TW_ERROR_FILE;
    }
    local->solo = (solo_match){.world = stage->replay.world, .journal = &local->journal};
    snprintf(local->solo.name, sizeof local->solo.name, "%s", name);
    begin_tape(local, &stage->replay.names);
    if (local->journal.failed) {
        return TW_ERROR_MEMORY;
    }
    if (!solo_join(&local->solo, problem)) {
        return TW_ERROR_FILE;
    }
    stage->names = &local->journal.names;
    stage->core->person = local->solo.person;
    stage->last_tick = world_tick(local->solo.world);
    stage_before_step(stage);
    stage_after_step(stage, false);
    return TW_OK;
}

static void free_local(offline_stage *stage) {
    local_match *local = (local_match *)stage;
    if (local->solo.journal != NULL) {
        twr_journal_end(&local->journal);
    }
    twr_buffer_free(&local->tape);
    twr_buffer_free(&local->save);
}

static const offline_kind local_kind = {sizeof(local_match), start, advance, free_local};

tw_result tw_client_create_local(const tw_offline_desc *desc, tw_client **client, char *error,
                                 uint32_t error_size) {
    return stage_create(&local_kind, desc, client, error, error_size);
}

/* ---- Saving ---- */

tw_result tw_client_save_bytes(tw_client *client, const void **bytes, uint32_t *size) {
    local_match *local = (local_match *)stage_of(client, &local_kind);
    if (local == NULL || bytes == NULL || size == NULL) {
        return local == NULL ? stage_failure(client) : TW_ERROR_ARGUMENT;
    }
    /* The tape goes on as if it had not been ended. */
    twr_journal_flush(&local->journal);
    const size_t open_size = local->tape.size;
    twr_journal_mark_end(&local->journal);
    twr_buffer_clear(&local->save);
    const bool saved =
        !local->journal.failed && twr_buffer_put(&local->save, local->tape.data, local->tape.size);
    local->tape.size = open_size;
    *bytes = local->save.data;
    *size = (uint32_t)local->save.size;
    return saved ? TW_OK : TW_ERROR_MEMORY;
}
