/* Random commands. They are made from the simulation's tables, so a new one is covered at once. */
#ifndef TOOLS_CLI_SOAK_RANDOM_COMMANDS_H
#define TOOLS_CLI_SOAK_RANDOM_COMMANDS_H

#include "net/match/match.h"
#include "sim/number/random.h"

/* Tries a few commands of one type, and stops at the first that the match accepts. Most values are
 * everyday ones, and some are at the ends of their range. */
bool random_command_apply(server_match *match, random_stream *random, command_type type);

/* Drops boats almost on top of each other, as far as there is room. */
void random_commands_heap(server_match *match, random_stream *random, uint32_t count);

#endif
