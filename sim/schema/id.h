/* Ids of boats, people and bodies of water: a slot and a generation. */
#ifndef SIM_SCHEMA_ID_H
#define SIM_SCHEMA_ID_H

#include "sim/number/assert.h"
#include "sim/schema/bytes.h"

/* 0 is nobody. The slot is the upper part, so that the order of ids is the order of slots. */
typedef int32_t sim_id;

enum {
    ID_GENERATION_BITS = 15,
    ID_MAX_GENERATION = (1 << ID_GENERATION_BITS) - 1, /* Generations count from 1. */
    ID_SLOTS = 1 << 16,
};

static inline sim_id id_make(uint32_t slot, uint32_t generation) {
    ASSERT(slot < ID_SLOTS && generation <= ID_MAX_GENERATION);
    return (sim_id)(slot << ID_GENERATION_BITS | generation);
}

static inline uint32_t id_slot(sim_id id) {
    return (uint32_t)id >> ID_GENERATION_BITS;
}

static inline uint32_t id_generation(sim_id id) {
    return (uint32_t)id & ID_MAX_GENERATION;
}

/* The id of the level's own boat, or body of water, at an index. */
static inline sim_id id_of_placed(uint32_t index) {
    return id_make(index, 1);
}

static inline bool id_is_placed(sim_id id) {
    return id == id_of_placed(id_slot(id));
}

/* From a varint. */
static inline sim_id id_read(byte_reader *reader) {
    return (sim_id)bytes_get_up_to(reader, INT32_MAX);
}

#endif
