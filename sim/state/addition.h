/* One thing that a command added to a level: a class, a built hull or a solid.
 *
 * It is its bytes, and all else is compiled from them, so whoever decodes it gets the same as
 * whoever made it. It never changes, and so is shared by counting references. The count is not
 * atomic: worlds that were copied from one another belong to one thread. */
#ifndef SIM_STATE_ADDITION_H
#define SIM_STATE_ADDITION_H

#include "sim/level/hull_design.h"
#include "sim/level/level_data.h"

typedef enum addition_kind {
    ADDED_CLASS, /* Its key is its place after the level's classes, and its bytes a class_desc. */
    ADDED_HULL,  /* Its key is its boat's id, and its bytes a hull_design. */
    ADDED_SOLID, /* Its key is its place after the level's solids, and its bytes a solid_desc. */
    ADDED_KIND_COUNT,
} addition_kind;

/* In the bytes of a class or a solid, after its record, each is two terminated texts. */
typedef struct added_property {
    const char *key, *json;
} added_property;

typedef struct sim_addition {
    uint32_t references;
    addition_kind kind;
    int32_t key;
    uint64_t hash; /* Of its kind, its key and its bytes. */
    uint8_t *bytes;
    size_t size;
    size_t record_size; /* The rest of its bytes are its properties. */
    uint32_t property_count;
    added_property *properties; /* They point into its bytes. */
    union {
        struct { /* A class or a hull. */
            compiled_class class;
            class_desc settings;
            uint32_t base;        /* A hull's class; or the level's class that is most like it. */
            uint32_t block_count; /* Of a hull. */
            cell_range extent;    /* Likewise. */
        };
        struct {
            sim_solid solid;
            solid_desc description;
        };
    };
} sim_addition;

struct sim_additions;

/* Each gives one reference, or null with the reason. `others` has the classes so far.
 * `properties` is what is left of a reader, and is not trusted. */
sim_addition *addition_of_class(const struct sim_additions *others, int32_t key,
                                const class_desc *desc, byte_reader properties,
                                sim_problem *problem);
sim_addition *addition_of_hull(const struct sim_additions *others, sim_id boat,
                               const hull_design *design, sim_problem *problem);
sim_addition *addition_of_solid(int32_t key, const solid_desc *desc, byte_reader properties,
                                sim_problem *problem);

/* The same from its bytes, which it does not trust. */
sim_addition *addition_decode(const struct sim_additions *others, addition_kind kind, int32_t key,
                              byte_reader bytes, sim_problem *problem);

static inline byte_reader addition_bytes(const sim_addition *addition) {
    return (byte_reader){.data = addition->bytes, .size = addition->size};
}

static inline byte_reader addition_properties(const sim_addition *addition) {
    return (byte_reader){addition->bytes, addition->size, .at = addition->record_size};
}

void addition_put_property(byte_writer *writer, const property_desc *property);

static inline uint32_t addition_slot(addition_kind kind, int32_t key) {
    return kind == ADDED_HULL ? id_slot(key) : (uint32_t)key;
}

/* Both allow null. */
sim_addition *addition_retain(sim_addition *addition);
void addition_release(sim_addition *addition);

#endif
