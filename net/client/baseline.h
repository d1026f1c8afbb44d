/* What a client held, exactly, at the tick of one snapshot. */
#ifndef NET_CLIENT_BASELINE_H
#define NET_CLIENT_BASELINE_H

#include "net/snapshot/entity_set.h"

/* An encoded environment. It is encoded and decoded only when hashes differ, which is seldom. */
typedef struct saved_environment {
    uint64_t hash;
    uint8_t *bytes; /* From malloc; null until the first save. */
    size_t size;
} saved_environment;

/* False without memory. */
bool environment_save(saved_environment *saved, const sim_world *world);
void environment_restore(const saved_environment *saved, sim_world *world);

typedef struct client_baseline {
    bool valid;
    uint64_t tick;
    entity_set states;
    saved_environment environment;
} client_baseline;

void baseline_free(client_baseline *baseline);

#endif
