#include "net/record/journal.h"

#include "net/record/entry.h"
#include "sim/number/assert.h"

#include <string.h>

typedef struct named_world {
    const twr_names *names;
    const sim_world *world;
} named_world;

static void encode_start(const void *world, byte_writer *writer) {
    bytes_put_varint(writer, TWR_FORMAT);
    bytes_put_varint(writer, (uint64_t)level_describe(world_level(world))->physics);
    bytes_put_varint(writer, world_capacity(world, ENTITY_BOAT));
    bytes_put_varint(writer, world_capacity(world, ENTITY_PERSON));
}

static void encode_level(const void *level, byte_writer *writer) {
    level_encode(level, writer);
}

static void encode_names(const void *subject, byte_writer *writer) {
    const named_world *named = subject;
    twr_names_encode(named->names, named->world, writer);
}

static void encode_keyframe(const void *world, byte_writer *writer) {
    bytes_put_le(writer, world_hash(world), 8);
    world_encode(world, writer);
}

static void encode_entry(const void *entry, byte_writer *writer) {
    twr_entry_encode(entry, writer);
}

static void encode_end(const void *hash, byte_writer *writer) {
    bytes_put_le(writer, *(const uint64_t *)hash, 8);
}

static void append(twr_journal *journal, byte_writer *buffer, twr_encoder *encode,
                   const void *subject) {
    if (!journal->failed && !twr_buffer_encode(buffer, encode, subject)) {
        journal->failed = !problem_set(&journal->problem, "", "out of memory");
    }
}

static void give(twr_journal *journal, unsigned type, const byte_writer *body) {
    if (!journal->failed) {
        const twr_chunk chunk = {.type = (uint16_t)type,
                                 .flags = type > TWR_CHUNK_END ? TWR_OPTIONAL : 0,
                                 .tick = journal->chunk_tick,
                                 .body = body->data,
                                 .size = body->size};
        journal->failed = !journal->sink.put(journal->sink.context, &chunk, &journal->problem);
    }
}

static void emit(twr_journal *journal, twr_chunk_type type, twr_encoder *encode,
                 const void *subject) {
    append(journal, &journal->body, encode, subject);
    if (journal->body.size > 0) {
        give(journal, type, &journal->body);
    }
    twr_buffer_clear(&journal->body);
}

static bool are_equal(const byte_writer *a, const byte_writer *b) {
    return a->size == b->size && (a->size == 0 || memcmp(a->data, b->data, a->size) == 0);
}

static void emit_states(twr_journal *journal, bool for_keyframe) {
    for (unsigned kind = 0; kind < TWR_STATE_COUNT; kind++) {
        const twr_state_source *source = &journal->notes.states[kind];
        if (source->encode == NULL) {
            continue;
        }
        byte_writer last = journal->states[kind];
        byte_writer *state = &journal->states[kind];
        *state = journal->spare;
        append(journal, state, source->encode, source->subject);
        if (!are_equal(&last, state) || (for_keyframe && state->size > 0)) {
            emit(journal, TWR_CHUNK_STATES + kind, twr_splice_encode,
                 &(twr_splice){for_keyframe ? &(byte_writer){0} : &last, state});
        }
        twr_buffer_clear(&last);
        journal->spare = last;
    }
}

static void forget_ticks(twr_journal *journal) {
    twr_buffer_clear(&journal->entries);
    twr_buffer_clear(&journal->messages);
    journal->stepped_size = journal->stepped_messages_size = 0;
    journal->chunk_tick = journal->tick;
}

/* The states go first, so that no cut can leave ticks without the players who joined in them. */
void twr_journal_flush(twr_journal *journal) {
    ASSERT(journal->stepped_size <= journal->entries.size);
    ASSERT(journal->stepped_messages_size <= journal->messages.size);
    journal->entries.size = journal->stepped_size;
    journal->messages.size = journal->stepped_messages_size;
    if (journal->messages.size > 0) {
        give(journal, TWR_CHUNK_MESSAGES, &journal->messages);
    }
    if (journal->entries.size > 0) {
        emit_states(journal, false);
        give(journal, TWR_CHUNK_TICKS, &journal->entries);
    }
    forget_ticks(journal);
}

static void emit_keyframe(twr_journal *journal, const sim_world *world) {
    ASSERT(journal->chunk_tick == world_tick(world) && journal->entries.size == 0);
    emit(journal, TWR_CHUNK_NAMES, encode_names, &(named_world){&journal->names, world});
    emit_states(journal, true);
    emit(journal, TWR_CHUNK_KEYFRAME, encode_keyframe, world);
    journal->keyframe_tick = journal->tick;
}

void twr_journal_begin(twr_journal *journal, twr_sink sink, twr_notes notes,
                       const sim_world *world) {
    const uint64_t tick = world_tick(world);
    *journal = (twr_journal){
        .sink = sink, .notes = notes, .chunk_tick = tick, .tick = tick, .hash = world_hash(world)};
    if (notes.names != NULL) {
        append(journal, &journal->body, encode_names, &(named_world){notes.names, world});
        twr_names_decode(&journal->names,
                         &(byte_reader){.data = journal->body.data, .size = journal->body.size});
        twr_buffer_clear(&journal->body);
    }
    emit(journal, TWR_CHUNK_START, encode_start, world);
    emit(journal, TWR_CHUNK_LEVEL, encode_level, world_level(world));
    emit_keyframe(journal, world);
}

static void add_entry(twr_journal *journal, twr_entry entry) {
    append(journal, &journal->entries, encode_entry, &entry);
}

void twr_journal_command(twr_journal *journal, const sim_command *command) {
    twr_names_learn(&journal->names, command);
    add_entry(journal, (twr_entry){.kind = TWR_ENTRY_COMMAND, .command = command});
}

void twr_journal_input(twr_journal *journal, sim_id person, sim_input input) {
    add_entry(journal,
              (twr_entry){.kind = TWR_ENTRY_INPUT, .slot = id_slot(person), .input = input});
}

void twr_journal_message(twr_journal *journal, const void *data, size_t size) {
    append(journal, &journal->messages, twr_message_encode,
           &(twr_message){journal->tick + 1 - journal->chunk_tick, data, size});
}

void twr_journal_step(twr_journal *journal, const sim_world *world, uint64_t hash) {
    journal->tick++;
    ASSERT(journal->tick == world_tick(world)); /* The journal is told of every step. */
    journal->hash = hash;
    add_entry(journal, (twr_entry){.kind = TWR_ENTRY_STEP, .hash = hash});
    journal->stepped_size = journal->entries.size;
    journal->stepped_messages_size = journal->messages.size;

    const uint64_t tick_rate = level_tick_rate(world_level(world));
    if (journal->tick - journal->chunk_tick < tick_rate / TWR_CHUNKS_PER_SECOND) {
        return;
    }
    twr_journal_flush(journal);
    if (journal->tick - journal->keyframe_tick >= tick_rate * TWR_KEYFRAME_SECONDS) {
        emit_keyframe(journal, world);
    }
}

/* Commands and states may have changed since the last step, and a resume must have them. */
static void flush_last(twr_journal *journal) {
    const size_t stepped = journal->stepped_size;
    const byte_writer unstepped = {stepped < journal->entries.size ? journal->entries.data + stepped
                                                                   : NULL,
                                   .size = journal->entries.size - stepped};
    if (unstepped.size > 0) {
        journal->notes.states[TWR_STATE_UNSTEPPED] = (twr_state_source){twr_state_copy, &unstepped};
    }
    if (stepped == 0) {
        emit_states(journal, false);
    }
    twr_journal_flush(journal);
    journal->notes.states[TWR_STATE_UNSTEPPED] = (twr_state_source){0};
}

void twr_journal_mark_end(twr_journal *journal) {
    flush_last(journal);
    emit(journal, TWR_CHUNK_END, encode_end, &journal->hash);
}

void twr_journal_restart(twr_journal *journal, const sim_world *world) {
    journal->failed = false;
    journal->hash = world_hash(world);
    forget_ticks(journal);
    emit_keyframe(journal, world);
}

void twr_journal_free(twr_journal *journal) {
    twr_names_free(&journal->names);
    twr_buffer_free(&journal->entries);
    twr_buffer_free(&journal->body);
    twr_buffer_free(&journal->spare);
    twr_buffer_free(&journal->messages);
    for (int kind = 0; kind < TWR_STATE_COUNT; kind++) {
        twr_buffer_free(&journal->states[kind]);
    }
}
