/* A level as it is downloaded: its binary form, in one zstd frame.
 *
 * This is all that the client and the match know of zstd, so a target without it replaces one file.
 */
#ifndef NET_COMPRESS_PACKED_LEVEL_H
#define NET_COMPRESS_PACKED_LEVEL_H

#include "sim/level/level.h"

/* The result is from malloc, or null. */
uint8_t *packed_level_make(const sim_level *level, size_t *size, sim_problem *problem);

/* Trusts nothing. */
sim_level *packed_level_open(const uint8_t *data, size_t size, sim_problem *problem);

#endif
