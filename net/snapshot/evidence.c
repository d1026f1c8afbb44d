#include "net/snapshot/evidence.h"

#include "sim/number/assert.h"
#include "sim/step/physics.h"

#include <string.h>

enum {
    /* A client does not know its link's limit, so it keeps to the smallest. A message takes another
     * state only up to here, which leaves room for the largest state and for the end. */
    FULL_BITS = 8 * (MESSAGE_MIN_LIMIT - 2) - 33 * ENTITY_MAX_FIELDS
};

static evidence_header code_header(bit_coder *bits, evidence_header header) {
    bits_require(bits, bits_fixed(bits, MESSAGE_EVIDENCE, 8) == MESSAGE_EVIDENCE);
    const uint64_t low = bits_fixed(bits, (uint32_t)header.tick, 32);
    header.tick = (uint64_t)bits_fixed(bits, (uint32_t)(header.tick >> 32), 32) << 32 | low;
    header.environment_hash = bits_fixed(bits, header.environment_hash, 32);
    return header;
}

static bool code_state(bit_coder *bits, uint32_t physics, bool more, entity_kind *kind,
                       int32_t *fields) {
    if (!bits_flag(bits, more)) {
        return false;
    }
    *kind = (entity_kind)bits_below(bits, *kind, ENTITY_KIND_COUNT);
    for (uint32_t i = 0; i < state_field_count(state_table_of(*kind), physics); i++) {
        const uint32_t word = (uint32_t)fields[i];
        const uint32_t coded = bits_flag(bits, word != 0) ? bits_fixed(bits, word, 32) : 0;
        memcpy(&fields[i], &coded, sizeof coded);
    }
    return !bits->failed;
}

bool evidence_write(net_message *message, evidence_header header, uint32_t physics,
                    const entity_set *states, uint32_t *sent) {
    bit_coder writer = bits_writer(message->data, MESSAGE_MIN_LIMIT);
    code_header(&writer, header);
    uint32_t first = 0;
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; first += states->count[kind++]) {
        for (; *sent < first + states->count[kind] && writer.at <= FULL_BITS; ++*sent) {
            int32_t fields[ENTITY_MAX_FIELDS] = {0};
            memcpy(fields, entity_set_at(states, kind, *sent - first),
                   states->stride[kind] * sizeof *fields);
            code_state(&writer, physics, true, &kind, fields);
        }
    }
    code_state(&writer, physics, false, NULL, NULL);
    const bool last = bits_flag(&writer, *sent == first);
    ASSERT(!writer.failed); /* FULL_BITS left room for the last state and the end. */
    message->channel = CHANNEL_RELIABLE;
    message->size = bits_finish(&writer);
    return last;
}

evidence_header evidence_read_header(bit_coder *reader) {
    return code_header(reader, (evidence_header){0});
}

bool evidence_read_state(bit_coder *reader, entity_kind *kind, int32_t fields[ENTITY_MAX_FIELDS]) {
    *kind = ENTITY_BOAT;
    memset(fields, 0, ENTITY_MAX_FIELDS * sizeof *fields);
    return code_state(reader, physics_newest(), false, kind, fields);
}

bool evidence_read_end(bit_coder *reader, bool *last) {
    *last = bits_flag(reader, false);
    return bits_finish(reader) > 0;
}
