/* What boats and people are called. Names are not state, so a recording keeps those that commands
 * gave in a note beside each keyframe. */
#ifndef NET_RECORD_NAMES_H
#define NET_RECORD_NAMES_H

#include "sim/step/step.h"

typedef struct twr_name {
    sim_id id;
    char text[NAME_CAPACITY];
} twr_name;

/* By kind and slot. A zeroed one is empty. */
typedef struct twr_names {
    twr_name *slots[ENTITY_KIND_COUNT];
    uint32_t slot_counts[ENTITY_KIND_COUNT];
} twr_names;

/* Without memory the entity stays unnamed. */
void twr_names_set(twr_names *names, entity_ref entity, const char *text);

/* Takes note of what a command creates. */
void twr_names_learn(twr_names *names, const sim_command *command);

/* As a command or the level gave it; "" if neither did. */
const char *twr_names_find(const twr_names *names, const sim_level *level, entity_ref entity);

/* Leaves out those whom `world` no longer holds. */
void twr_names_encode(const twr_names *names, const sim_world *world, byte_writer *writer);

/* Adds to `names`. False if the bytes are malformed. */
bool twr_names_decode(twr_names *names, byte_reader *reader);

/* Adds all of `from`. */
void twr_names_copy(twr_names *names, const twr_names *from);

void twr_names_free(twr_names *names);

#endif
