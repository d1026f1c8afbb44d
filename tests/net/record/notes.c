#include "net/record/verify.h"
#include "server/resume/resume.h"
#include "tests/net/record/recorded_match.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <string.h>
#include <unistd.h>

enum {
    CHUNK_TICKS = RECORDED_MATCH_RATE / TWR_CHUNKS_PER_SECOND,
    KEYFRAME_TICKS = RECORDED_MATCH_RATE * TWR_KEYFRAME_SECONDS,
    TICKS = 2 * KEYFRAME_TICKS + 100,
    MESSAGE_TICKS = 7,
};

/* A score that changes every 100 ticks, and that is empty for some of them. */
static void encode_score(const void *world, byte_writer *writer) {
    const uint64_t score = world_tick(world) / 100;
    if (score % 4 != 3) {
        bytes_put_le(writer, score, 1);
    }
}

static void record(void) {
    folder_enter();
    recorded_match trip = recorded_match_make(0);
    const recorder_desc desc = {.path = "a.twr",
                                .pace = RECORDER_OFFLINE,
                                .notes.states[TWR_STATE_RULES] = {encode_score, trip.world}};
    trip.recorder = recorder_start(&desc, trip.world, NULL);
    for (uint64_t tick = 1; tick <= TICKS; tick++) {
        if (tick % MESSAGE_TICKS == 0) {
            recorder_message(trip.recorder, &tick, sizeof tick);
            recorder_message(trip.recorder, NULL, 0);
        }
        world_step(trip.world);
        recorder_step(trip.recorder, trip.world);
    }
    recorded_match_end(&trip);
}

TestSuite(notes, .init = record, .fini = folder_leave);

static void hear(void *count, const twr_message *message) {
    const bool is_first_of_its_tick = ++*(uint64_t *)count % 2 == 1;
    cr_assert(message->size == (is_first_of_its_tick ? sizeof message->tick : 0));
    cr_assert(memcmp(message->data, &message->tick, message->size) == 0);
}

static void check_score(const twr_replay *replay, uint64_t tick) {
    const byte_writer *state = &replay->notes.states[TWR_STATE_RULES];
    cr_assert(state->size == (tick / 100 % 4 != 3), "tick %d", (int)tick);
    cr_assert(state->size == 0 || state->data[0] == tick / 100);
    cr_assert(replay->notes.states[TWR_STATE_ROSTER].size == 0);
}

static void check_from(const char *file, uint64_t first) {
    twr_replay replay;
    cr_assert(twr_replay_open_file(&replay, file, SIM_PATH_BEST));
    cr_assert(twr_replay_seek(&replay, TICKS) && twr_replay_seek(&replay, first));
    uint64_t heard = 0;
    replay.hooks = (twr_hooks){.context = &heard, .message = hear};
    do {
        check_score(&replay, replay.tick - (replay.tick < TICKS ? replay.tick % CHUNK_TICKS : 0));
        cr_assert(heard == 2 * (replay.tick / MESSAGE_TICKS - first / MESSAGE_TICKS));
    } while (twr_replay_step(&replay));
    cr_assert(replay.status == TWR_ENDED && replay.tick == TICKS);
    twr_replay_close(&replay);
}

Test(notes, states_and_messages_come_back_on_their_ticks_wherever_a_replay_starts) {
    const uint64_t starts[] = {0, 310, KEYFRAME_TICKS, KEYFRAME_TICKS + 44, 2 * KEYFRAME_TICKS};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        check_from("a.twr", starts[i]);
    }
}

Test(notes, a_cut_keeps_them) {
    program cut = PROGRAM_RUN("replay", "cut", "a.twr", "--from", "990", "-o", "b.twr");
    cr_assert(cut.status == 0, "%s", cut.err);
    program_free(&cut);
    check_from("b.twr", 990);
}

Test(notes, a_small_change_of_a_large_state_takes_a_few_bytes_and_a_bad_one_is_damage) {
    static const char *const states[] = {
        "the quick brown fox", "the quick red fox", "the fox", "the the fox", "fox", "", "a dog"};
    twr_notebook book = {0};
    byte_writer before = {0}, body = {0};
    for (size_t i = 0; i < sizeof states / sizeof *states; i++) {
        const byte_writer after = {.data = (uint8_t *)states[i], .size = strlen(states[i])};
        twr_buffer_clear(&body);
        cr_assert(twr_buffer_encode(&body, twr_splice_encode, &(twr_splice){&before, &after}));
        cr_assert(i == 0 || body.size <= 7, "%s", states[i]);
        const twr_chunk chunk = {TWR_CHUNK_STATES, .body = body.data, .size = body.size};
        cr_assert(twr_notebook_read(&book, &chunk, NULL) == TWR_OK);
        twr_notebook_settle(&book);
        cr_assert(book.states[0].size == after.size &&
                  (after.size == 0 || memcmp(book.states[0].data, after.data, after.size) == 0));
        before = after;
    }
    const twr_chunk too_long = {TWR_CHUNK_STATES, .body = (const uint8_t[]){3, 3}, .size = 2};
    cr_assert(twr_notebook_read(&book, &too_long, NULL) == TWR_DAMAGED);
    twr_buffer_free(&body);
    twr_notebook_free(&book);
}

static void encode_mark(const void *mark, byte_writer *writer) {
    bytes_put(writer, mark, 1);
}

/* The start, a chunk of ticks and a keyframe each save a state, and the end then saves another. */
Test(notes, a_resume_takes_the_last_of_the_states_of_one_tick) {
    const int lengths[] = {0, 1, CHUNK_TICKS, KEYFRAME_TICKS};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        char mark = 'a';
        recorded_match trip = recorded_match_make(0);
        const recorder_desc desc = {.path = "b.twr",
                                    .pace = RECORDER_OFFLINE,
                                    .notes.states[TWR_STATE_RULES] = {encode_mark, &mark}};
        trip.recorder = recorder_start(&desc, trip.world, NULL);
        for (int tick = 0; tick < lengths[i]; tick++) {
            mark = 'b';
            world_step(trip.world);
            recorder_step(trip.recorder, trip.world);
        }
        mark = 'c';
        recorded_match_end(&trip);

        saved_match save;
        cr_assert(resume_load(&save, &(resume_desc){.path = "b.twr"}, NULL));
        const byte_writer *state = &save.replay.notes.states[TWR_STATE_RULES];
        cr_assert(state->size == 1 && state->data[0] == 'c', "after %d ticks", lengths[i]);
        resume_free(&save);
        cr_assert(unlink("b.twr") == 0);
    }
}
