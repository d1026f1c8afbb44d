/* The body of a TICKS chunk is a run of entries: all that was done to a world, in order. */
#ifndef NET_RECORD_ENTRY_H
#define NET_RECORD_ENTRY_H

#include "sim/state/commands.h"

typedef enum twr_entry_kind {
    TWR_ENTRY_STEP,
    TWR_ENTRY_COMMAND,
    TWR_ENTRY_INPUT,
} twr_entry_kind;

typedef struct twr_entry {
    twr_entry_kind kind;
    uint64_t hash;              /* Of the tick that a step reached. */
    const sim_command *command; /* Of a command. */
    uint32_t slot;              /* Of the person who holds `input`. */
    sim_input input;
} twr_entry;

void twr_entry_encode(const twr_entry *entry, byte_writer *writer);

/* A command is decoded into `storage`. */
bool twr_entry_decode(twr_entry *entry, sim_command *storage, byte_reader *reader,
                      sim_problem *problem);

#endif
