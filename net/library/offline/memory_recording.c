#include "net/library/offline/memory_recording.h"

#include "net/library/offline/system.h"

enum {
    /* Beyond its opening: about a day of play. The recording then starts again from the present. */
    CAPACITY_BYTES = 64 << 20
};

static bool put_chunk(void *bytes, const twr_chunk *chunk, sim_problem *problem) {
    return twr_chunk_append(bytes, 0, *chunk, offline_system.pack) ||
           problem_set(problem, "", "out of memory");
}

bool memory_recording_begin(memory_recording *recording, const sim_world *world,
                            const twr_names *names) {
    twr_buffer_clear(&recording->bytes);
    twr_journal_begin(&recording->journal, (twr_sink){put_chunk, &recording->bytes},
                      (twr_notes){.names = names}, world);
    recording->opening_size = recording->bytes.size;
    recording->first_tick = world_tick(world);
    return !recording->journal.failed;
}

static void begin_again(memory_recording *recording, const sim_world *world) {
    twr_names names = recording->journal.names;
    recording->journal.names = (twr_names){0};
    twr_journal_free(&recording->journal);
    memory_recording_begin(recording, world, &names);
    twr_names_free(&names);
}

static void on_command(void *recording, const sim_command *command) {
    twr_journal_command(&((memory_recording *)recording)->journal, command);
}

static void on_input(void *recording, sim_id person, sim_input input) {
    twr_journal_input(&((memory_recording *)recording)->journal, person, input);
}

static void on_stepped(void *context, const sim_world *world) {
    memory_recording *recording = context;
    twr_journal_step(&recording->journal, world, world_hash(world));
    if (recording->bytes.size - recording->opening_size > CAPACITY_BYTES) {
        begin_again(recording, world);
    }
}

match_journal memory_recording_journal(memory_recording *recording) {
    return (match_journal){recording, on_command, on_input, on_stepped, NULL};
}

/* The recording goes on as if it had not been ended. */
const byte_writer *memory_recording_save(memory_recording *recording) {
    twr_journal_flush(&recording->journal);
    const size_t open_size = recording->bytes.size;
    twr_journal_mark_end(&recording->journal);
    twr_buffer_clear(&recording->save);
    const bool saved =
        !recording->journal.failed &&
        twr_buffer_put(&recording->save, recording->bytes.data, recording->bytes.size);
    recording->bytes.size = open_size;
    return saved ? &recording->save : NULL;
}

void memory_recording_free(memory_recording *recording) {
    twr_journal_free(&recording->journal);
    twr_buffer_free(&recording->bytes);
    twr_buffer_free(&recording->save);
}
