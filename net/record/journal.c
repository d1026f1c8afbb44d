#include "net/record/journal.h"

#include "net/record/buffer.h"
#include "net/record/entry.h"

typedef void encoder(const void *subject, byte_writer *writer);

static void encode_start(const void *world, byte_writer *writer) {
    bytes_put_varint(writer, TWR_FORMAT);
    bytes_put_varint(writer, (uint64_t)level_describe(world_level(world))->physics);
    bytes_put_varint(writer, world_capacity(world, ENTITY_BOAT));
    bytes_put_varint(writer, world_capacity(world, ENTITY_PERSON));
}

static void encode_level(const void *level, byte_writer *writer) {
    level_encode(level, writer);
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

/* An encoding that overflows has at least measured itself, so the second try fits. */
static void append(twr_journal *journal, encoder *encode, const void *subject) {
    if (journal->failed) {
        return;
    }
    byte_writer *body = &journal->body;
    const size_t start = body->size;
    encode(subject, body);
    if (bytes_fit(body)) {
        return;
    }
    const size_t size = body->size - start;
    body->size = start;
    if (twr_buffer_reserve(body, size)) {
        encode(subject, body);
    } else {
        journal->failed = !problem_set(&journal->problem, "", "out of memory");
    }
}

static void emit(twr_journal *journal, twr_chunk_type type) {
    if (!journal->failed && journal->body.size > 0) {
        const twr_chunk chunk = {.type = (uint16_t)type,
                                 .tick = journal->body_tick,
                                 .body = journal->body.data,
                                 .size = journal->body.size};
        journal->failed = !journal->sink.put(journal->sink.context, &chunk, &journal->problem);
    }
    twr_buffer_clear(&journal->body);
    journal->stepped_size = 0;
    journal->body_tick = journal->tick;
}

static void emit_keyframe(twr_journal *journal, const sim_world *world) {
    append(journal, encode_keyframe, world);
    emit(journal, TWR_CHUNK_KEYFRAME);
    journal->keyframe_tick = journal->tick;
}

void twr_journal_begin(twr_journal *journal, twr_sink sink, const sim_world *world) {
    const uint64_t tick = world_tick(world);
    *journal =
        (twr_journal){.sink = sink, .body_tick = tick, .tick = tick, .hash = world_hash(world)};
    append(journal, encode_start, world);
    emit(journal, TWR_CHUNK_START);
    append(journal, encode_level, world_level(world));
    emit(journal, TWR_CHUNK_LEVEL);
    emit_keyframe(journal, world);
}

void twr_journal_command(twr_journal *journal, const sim_command *command) {
    append(journal, encode_entry, &(twr_entry){.kind = TWR_ENTRY_COMMAND, .command = command});
}

void twr_journal_input(twr_journal *journal, sim_id person, sim_input input) {
    append(journal, encode_entry,
           &(twr_entry){.kind = TWR_ENTRY_INPUT, .slot = id_slot(person), .input = input});
}

void twr_journal_step(twr_journal *journal, const sim_world *world) {
    journal->tick = world_tick(world);
    journal->hash = world_hash(world);
    append(journal, encode_entry, &(twr_entry){.kind = TWR_ENTRY_STEP, .hash = journal->hash});
    journal->stepped_size = journal->body.size;

    const uint64_t tick_rate = level_tick_rate(world_level(world));
    if (journal->tick - journal->body_tick < tick_rate / TWR_CHUNKS_PER_SECOND) {
        return;
    }
    emit(journal, TWR_CHUNK_TICKS);
    if (journal->tick - journal->keyframe_tick >= tick_rate * TWR_KEYFRAME_SECONDS) {
        emit_keyframe(journal, world);
    }
}

void twr_journal_end(twr_journal *journal) {
    journal->body.size = journal->stepped_size;
    emit(journal, TWR_CHUNK_TICKS);
    append(journal, encode_end, &journal->hash);
    emit(journal, TWR_CHUNK_END);
    twr_buffer_free(&journal->body);
}
