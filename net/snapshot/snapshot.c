/* The wire form of a snapshot. docs/netcode.md lays it out. */
#include "net/snapshot/snapshot.h"

#include "net/protocol/input_code.h"
#include "net/protocol/message.h"
#include "net/snapshot/state_code.h"
#include "sim/number/assert.h"

#include <string.h>
#include <xxhash.h>

enum {
    HASH_BITS = 32,
    COMMAND_SIZE_ORDER = 4,
    HELD_FATES =
        FATE_GONE - FATE_CARRIED, /* The fates of a baseline's entity, other than FATE_CARRIED. */
    FATE_MAX_BITS = 4,            /* For each held entity, on average. */
    LIST_END_BITS = 1,
    WORD_BITS = 32, /* Coded entries are copied by the word, and so are stored in whole ones. */
};

/* Far beyond any match, and safe to add to. */
#define TICK_LIMIT (UINT64_C(1) << 62)

/* `storage` is null when writing. */
typedef struct snapshot_coder {
    bit_coder *bits;
    snapshot_storage *storage;
    uint64_t since;
    uint32_t span;
    uint32_t stick_ticks;
    uint32_t physics;
} snapshot_coder;

static snapshot_coder coder_for(const net_snapshot *snapshot, bit_coder *bits,
                                snapshot_storage *storage) {
    const snapshot_header *header = &snapshot->header;
    return (snapshot_coder){bits,
                            storage,
                            header->since,
                            (uint32_t)(header->tick - header->since),
                            stick_interval(snapshot->tick_rate),
                            snapshot->physics != 0 ? snapshot->physics : UINT32_MAX};
}

/* ---- The header ---- */

static void code_fresh_start(bit_coder *bits, snapshot_header *header) {
    const uint32_t span = (uint32_t)(header->tick - header->since);
    const uint64_t low = bits_fixed(bits, (uint32_t)header->tick, 32);
    header->tick = (uint64_t)bits_fixed(bits, (uint32_t)(header->tick >> 32), 32) << 32 | low;
    header->since = header->tick - bits_below(bits, span, SNAPSHOT_MAX_SPAN_TICKS + 1);
    header->person = (sim_id)bits_fixed(bits, (uint32_t)header->person, 31);
    header->environment = bits_fixed(bits, header->environment, 32);
}

static void code_header(bit_coder *bits, snapshot_header *header, uint32_t tick_rate,
                        uint64_t near) {
    bits_require(bits, bits_fixed(bits, MESSAGE_SNAPSHOT, 8) == MESSAGE_SNAPSHOT);
    const uint32_t interval = snapshot_interval(tick_rate);
    const uint32_t span = header->has_baseline ? (uint32_t)(header->tick - header->since) : 0;
    ASSERT(span % interval == 0); /* The baseline is named by its age in whole intervals. */
    const uint32_t age = bits_below(bits, span / interval, BASELINE_COUNT);
    header->has_baseline = age > 0;
    if (header->has_baseline) {
        const uint32_t low = bits_fixed(bits, (uint32_t)header->tick, SNAPSHOT_TICK_BITS);
        header->tick = bits_widen(low, SNAPSHOT_TICK_BITS, near);
        header->since = header->tick - age * interval;
    } else {
        code_fresh_start(bits, header);
    }
    bits_require(bits, header->tick < TICK_LIMIT && header->since <= header->tick);
    header->overflowed = bits_flag(bits, header->overflowed);
    header->has_echo = bits_flag(bits, header->has_echo);
    if (header->has_echo) {
        header->echo_sequence = bits_fixed(bits, header->echo_sequence, ECHO_SEQUENCE_BITS);
        header->echo_age = bits_small(bits, header->echo_age, 1);
    }
}

/* ---- Input changes ---- */

/* Codes whether a person's input changes again, and at which offset from `since`. `free_from` is
 * the first offset after the last change. A moving stick changes again at a known interval. */
static bool code_change_time(const snapshot_coder *coder, bool more, uint32_t *offset,
                             uint32_t free_from, sim_input held) {
    if (free_from >= coder->span) {
        return false;
    }
    const uint32_t next_sample = free_from - 1 + coder->stick_ticks;
    const bool sampling = free_from > 0 && !input_is_keyed(held) && next_sample < coder->span;
    if (sampling && bits_flag(coder->bits, more && *offset == next_sample)) {
        *offset = next_sample;
        return true;
    }
    if (!bits_flag(coder->bits, more)) {
        return false;
    }
    *offset = free_from + bits_below(coder->bits, *offset - free_from, coder->span - free_from);
    return true;
}

static void write_changes(const snapshot_coder *coder, const input_change *change, sim_input held) {
    uint32_t free_from = 0;
    uint32_t offset = 0;
    for (; change != NULL; change = change->next) {
        ASSERT(change->tick >= coder->since + free_from &&
               change->tick < coder->since + coder->span);
        offset = (uint32_t)(change->tick - coder->since);
        code_change_time(coder, true, &offset, free_from, held);
        held = input_code(coder->bits, change->input, held);
        free_from = offset + 1;
    }
    code_change_time(coder, false, &offset, free_from, held);
}

static const input_change *read_changes(const snapshot_coder *coder, sim_id person,
                                        sim_input held) {
    snapshot_storage *storage = coder->storage;
    const input_change *first = NULL;
    const input_change **link = &first;
    uint32_t offset = 0;
    for (uint32_t free_from = 0; code_change_time(coder, false, &offset, free_from, held);
         free_from = offset + 1) {
        held = input_code(coder->bits, held, held);
        if (!bits_require(coder->bits, storage->change_count < SNAPSHOT_MAX_CHANGES)) {
            break;
        }
        input_change *change = &storage->changes[storage->change_count++];
        *change = (input_change){NULL, coder->since + offset, person, held};
        *link = change;
        link = &change->next;
    }
    return first;
}

/* ---- Entries ---- */

static const int32_t *code_state(const snapshot_coder *coder, entity_kind kind,
                                 const int32_t *reference, const int32_t *state) {
    snapshot_storage *storage = coder->storage;
    int32_t fields[ENTITY_MAX_FIELDS] = {0};
    const size_t size = sizeof *fields * state_table_of(kind)->field_count;
    if (storage == NULL) {
        ASSERT(state != NULL);
        state_code(coder->bits, coder->physics, kind, reference, memcpy(fields, state, size));
        return state;
    }
    state_code(coder->bits, coder->physics, kind, reference, fields);
    if (!bits_require(coder->bits, storage->state_count < VIEW_MAX_ENTITIES)) {
        return NULL;
    }
    return memcpy(storage->states[storage->state_count++], fields, size);
}

/* Codes the state and input changes that an entry's fate calls for. */
static void code_contents(const snapshot_coder *coder, snapshot_entry *entry) {
    if (entry->fate == FATE_INTRODUCED) {
        entry->then = code_state(coder, entry->kind, NULL, entry->then);
    } else if (fate_given_whole(entry->fate)) {
        const int32_t *reference = entry->fate == FATE_RESENT ? entry->then : NULL;
        entry->now = code_state(coder, entry->kind, reference, entry->now);
    }
    if (entry->kind != ENTITY_PERSON || !fate_is_resimulated(entry->fate) || entry->then == NULL) {
        return;
    }
    const sim_person *person = (const sim_person *)entry->then;
    if (coder->storage == NULL) {
        write_changes(coder, entry->changes, person_input(person));
    } else {
        entry->changes = read_changes(coder, person->id, person_input(person));
    }
}

/* Lists the baseline's entities whose fate is not FATE_CARRIED, each by how many entities lie
 * between it and the last one listed. */
static void code_held_fates(bit_coder *bits, net_snapshot *snapshot) {
    for (uint32_t at = 0; at < snapshot->held_count; at++) {
        uint32_t skip = 0;
        while (!bits_reading(bits) && at + skip < snapshot->held_count &&
               snapshot->entries[at + skip].fate == FATE_CARRIED) {
            skip++;
        }
        if (!bits_flag(bits, at + skip < snapshot->held_count)) {
            return;
        }
        at += bits_small(bits, skip, 0);
        if (!bits_require(bits, at < snapshot->held_count)) {
            return;
        }
        entity_fate *fate = &snapshot->entries[at].fate;
        *fate = (entity_fate)(FATE_RESENT + bits_below(bits, *fate - FATE_RESENT, HELD_FATES));
    }
}

/* Codes whether another entry follows those of the baseline, and what it is. */
static bool code_newcomer(bit_coder *bits, bool more, snapshot_entry *entry) {
    if (!bits_flag(bits, more)) {
        return false;
    }
    entry->kind = (entity_kind)bits_below(bits, entry->kind, ENTITY_KIND_COUNT);
    entry->fate = bits_flag(bits, entry->fate == FATE_NEW) ? FATE_NEW : FATE_INTRODUCED;
    return true;
}

static uint32_t word_at(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void write_entry(const snapshot_coder *coder, const snapshot_entry *entry) {
    const coded_entry *coded = &entry->coded;
    if (coded->data == NULL) {
        snapshot_entry copy = *entry;
        if (entry->fate >= FATE_INTRODUCED) {
            code_newcomer(coder->bits, true, &copy);
        }
        code_contents(coder, &copy);
        return;
    }
    const uint8_t *word = coded->data;
    for (uint32_t at = 0; at < coded->bits; at += WORD_BITS, word += WORD_BITS / 8) {
        bits_fixed(coder->bits, word_at(word), (unsigned)fixed_min(coded->bits - at, WORD_BITS));
    }
}

/* Most coded entries are a bit or none, so they are gathered into words. */
static void write_entries(const snapshot_coder *coder, const net_snapshot *snapshot) {
    uint32_t word = 0;
    unsigned filled = 0;
    for (uint32_t at = 0; at < snapshot->entry_count; at++) {
        const snapshot_entry *entry = &snapshot->entries[at];
        const coded_entry *coded = &entry->coded;
        const bool is_short = coded->data != NULL && coded->bits < WORD_BITS;
        if (!is_short || filled + coded->bits >= WORD_BITS) {
            bits_fixed(coder->bits, word, filled);
            word = filled = 0;
        }
        if (!is_short) {
            write_entry(coder, entry);
        } else if (coded->bits > 0) {
            word |= word_at(coded->data) << filled;
            filled += coded->bits;
        }
    }
    bits_fixed(coder->bits, word, filled);
    code_newcomer(coder->bits, false, &(snapshot_entry){0});
}

static void read_entries(const snapshot_coder *coder, net_snapshot *snapshot) {
    uint32_t at = 0;
    for (; at < snapshot->held_count; at++) {
        code_contents(coder, &snapshot->entries[at]);
    }
    for (snapshot_entry entry = {0}; code_newcomer(coder->bits, false, &entry) &&
                                     bits_require(coder->bits, at < 2 * VIEW_MAX_ENTITIES);
         entry = (snapshot_entry){0}) {
        code_contents(coder, &entry);
        snapshot->entries[at++] = entry;
    }
    snapshot->entry_count = at;
}

/* ---- Commands ---- */

static void code_command(const snapshot_coder *coder, snapshot_command *command) {
    bit_coder *bits = coder->bits;
    command->tick =
        coder->since + bits_below(bits, (uint32_t)(command->tick - coder->since), coder->span);
    command->size = bits_small(bits, command->size, COMMAND_SIZE_ORDER);
    snapshot_storage *storage = coder->storage;
    if (storage == NULL) {
        for (uint32_t i = 0; i < command->size; i++) {
            bits_fixed(bits, command->bytes[i], 8);
        }
    } else if (bits_require(bits, command->size <= MESSAGE_MAX_BYTES - storage->byte_count)) {
        command->bytes = storage->bytes + storage->byte_count;
        for (uint32_t i = 0; i < command->size; i++) {
            storage->bytes[storage->byte_count++] = (uint8_t)bits_fixed(bits, 0, 8);
        }
    }
}

static void code_commands(const snapshot_coder *coder, net_snapshot *snapshot) {
    uint32_t at = 0;
    for (; bits_flag(coder->bits, at < snapshot->command_count) &&
           bits_require(coder->bits, at < SNAPSHOT_MAX_COMMANDS);
         at++) {
        snapshot_command *command = &snapshot->commands[at];
        code_command(coder, command);
        bits_require(coder->bits, at == 0 || command[-1].tick <= command->tick);
    }
    snapshot->command_count = at;
}

/* ---- The whole ---- */

static size_t code_body(net_snapshot *snapshot, bit_coder *bits, snapshot_storage *storage) {
    const snapshot_coder coder = coder_for(snapshot, bits, storage);
    code_held_fates(bits, snapshot);
    if (storage == NULL) {
        write_entries(&coder, snapshot);
    } else {
        read_entries(&coder, snapshot);
    }
    code_commands(&coder, snapshot);
    snapshot->hash = bits_fixed(bits, snapshot->hash, HASH_BITS);
    return bits_finish(bits);
}

uint32_t snapshot_hash(const snapshot_header *header, uint64_t environment_hash, uint64_t states) {
    uint8_t bytes[4 * 8];
    byte_writer writer = {.data = bytes, .capacity = sizeof bytes};
    bytes_put_le(&writer, header->tick, 8);
    bytes_put_le(&writer, header->has_baseline ? 0 : (uint32_t)header->person, 8);
    bytes_put_le(&writer, environment_hash, 8);
    bytes_put_le(&writer, states, 8);
    return (uint32_t)XXH3_64bits(bytes, sizeof bytes);
}

size_t snapshot_write(net_snapshot *snapshot, uint8_t *data, size_t capacity) {
    ASSERT(snapshot->header.since <= snapshot->header.tick);
    ASSERT(snapshot->held_count <= snapshot->entry_count);
    ASSERT(snapshot->entry_count <= 2 * VIEW_MAX_ENTITIES);
    ASSERT(snapshot->command_count <= SNAPSHOT_MAX_COMMANDS);
    bit_coder writer = bits_writer(data, capacity);
    code_header(&writer, &snapshot->header, snapshot->tick_rate, snapshot->header.tick);
    return code_body(snapshot, &writer, NULL);
}

bool snapshot_read_header(net_snapshot *snapshot, bit_coder *reader, uint32_t tick_rate,
                          uint64_t near) {
    snapshot->header = (snapshot_header){0};
    snapshot->tick_rate = tick_rate;
    code_header(reader, &snapshot->header, tick_rate, near);
    return !reader->failed;
}

bool snapshot_read_body(net_snapshot *snapshot, bit_coder *reader, const entity_set *baseline,
                        snapshot_storage *storage) {
    storage->state_count = storage->change_count = storage->byte_count = 0;
    snapshot->held_count = snapshot->entry_count = snapshot->command_count = 0;
    for (entity_kind kind = 0; baseline != NULL && kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < baseline->count[kind]; i++) {
            ASSERT(snapshot->held_count < 2 * VIEW_MAX_ENTITIES);
            snapshot->entries[snapshot->held_count++] =
                (snapshot_entry){kind, FATE_CARRIED, .then = entity_set_at(baseline, kind, i)};
        }
    }
    return code_body(snapshot, reader, storage) > 0;
}

size_t snapshot_overhead_bits(const net_snapshot *snapshot) {
    bit_coder measure = {0};
    snapshot_header header = snapshot->header;
    code_header(&measure, &header, snapshot->tick_rate, header.tick);
    return measure.at + (size_t)snapshot->held_count * FATE_MAX_BITS + 3 * LIST_END_BITS +
           HASH_BITS;
}

coded_entry snapshot_code_entry(const net_snapshot *snapshot, const snapshot_entry *entry,
                                byte_writer *store) {
    ASSERT(bytes_fit(store));
    uint8_t *data = store->data + store->size;
    bit_coder writer = bits_writer(data, store->capacity - store->size);
    const snapshot_coder coder = coder_for(snapshot, &writer, NULL);
    write_entry(&coder, entry);
    const uint32_t bits = (uint32_t)writer.at;
    bits_fixed(&writer, 0, (WORD_BITS - bits % WORD_BITS) % WORD_BITS);
    store->size += writer.failed ? 0 : writer.at / 8;
    return (coded_entry){writer.failed ? NULL : data, bits};
}

size_t snapshot_command_bits(uint32_t size) {
    bit_coder measure = {0};
    bits_flag(&measure, true);
    bits_below(&measure, 0, SNAPSHOT_MAX_SPAN_TICKS);
    bits_small(&measure, size, COMMAND_SIZE_ORDER);
    return measure.at + (size_t)size * 8;
}
