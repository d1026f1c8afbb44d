/* A command as a snapshot carries it. Each is repeated until it is acknowledged, so the commonest,
 * an edit of one block of a built hull, has a short form. Any other is as command_encode has it. */
#ifndef NET_SNAPSHOT_COMMAND_CODE_H
#define NET_SNAPSHOT_COMMAND_CODE_H

#include "sim/state/commands.h"
#include "sim/state/world.h"

enum {
    SHORT_EDIT_MAX_BYTES = 32
};

/* The command's body points into the bytes that it was read from, or into `edit`. */
typedef struct received_command {
    sim_command command;
    uint8_t edit[SHORT_EDIT_MAX_BYTES];
} received_command;

/* The command is one that a world has accepted. */
void command_code_write(const sim_command *command, byte_writer *writer);

/* The short form names only a slot, so it means the hull that `world` has there. */
bool command_code_read(received_command *received, byte_reader bytes, const sim_world *world);

#endif
