#include "net/library/offline/tape.h"

#include "net/library/offline/system.h"

enum {
    /* Beyond its opening: about a day of play. The recording then starts again from the present. */
    CAPACITY_BYTES = 64 << 20
};

static bool put_chunk(void *bytes, const twr_chunk *chunk, sim_problem *problem) {
    return twr_chunk_append(bytes, 0, *chunk, offline_system.pack) ||
           problem_set(problem, "", "out of memory");
}

bool tape_begin(match_tape *tape, const sim_world *world, const twr_names *names) {
    twr_buffer_clear(&tape->bytes);
    twr_journal_begin(&tape->journal, (twr_sink){put_chunk, &tape->bytes},
                      (twr_notes){.names = names}, world);
    tape->opening_size = tape->bytes.size;
    tape->first_tick = world_tick(world);
    return !tape->journal.failed;
}

static void begin_again(match_tape *tape, const sim_world *world) {
    twr_names names = tape->journal.names;
    tape->journal.names = (twr_names){0};
    twr_journal_free(&tape->journal);
    tape_begin(tape, world, &names);
    twr_names_free(&names);
}

static void on_command(void *tape, const sim_command *command) {
    twr_journal_command(&((match_tape *)tape)->journal, command);
}

static void on_input(void *tape, sim_id person, sim_input input) {
    twr_journal_input(&((match_tape *)tape)->journal, person, input);
}

static void on_stepped(void *context, const sim_world *world) {
    match_tape *tape = context;
    twr_journal_step(&tape->journal, world, world_hash(world));
    if (tape->bytes.size - tape->opening_size > CAPACITY_BYTES) {
        begin_again(tape, world);
    }
}

match_journal tape_journal(match_tape *tape) {
    return (match_journal){tape, on_command, on_input, on_stepped, NULL};
}

/* The tape goes on as if it had not been ended. */
const byte_writer *tape_save(match_tape *tape) {
    twr_journal_flush(&tape->journal);
    const size_t open_size = tape->bytes.size;
    twr_journal_mark_end(&tape->journal);
    twr_buffer_clear(&tape->save);
    const bool saved =
        !tape->journal.failed && twr_buffer_put(&tape->save, tape->bytes.data, tape->bytes.size);
    tape->bytes.size = open_size;
    return saved ? &tape->save : NULL;
}

void tape_free(match_tape *tape) {
    twr_journal_free(&tape->journal);
    twr_buffer_free(&tape->bytes);
    twr_buffer_free(&tape->save);
}
