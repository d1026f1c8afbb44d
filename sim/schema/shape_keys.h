/* Checks a record whose `shape` decides which of its other keys it needs. */
#ifndef SIM_SCHEMA_SHAPE_KEYS_H
#define SIM_SCHEMA_SHAPE_KEYS_H

#include "sim/schema/problem.h"

#include <stddef.h>

/* A key that some shapes need and the others have no use for. */
typedef struct shape_key {
    const char *name;
    bool given, needed;
} shape_key;

bool shape_check_keys(const char *shape, const shape_key *keys, size_t count, sim_problem *problem);

#endif
