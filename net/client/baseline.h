/* What a client held, exactly, at the tick of one snapshot. */
#ifndef NET_CLIENT_BASELINE_H
#define NET_CLIENT_BASELINE_H

#include "net/snapshot/entity_set.h"
#include "sim/state/environment.h"

/* An environment. It shares the world's additions. The rest is encoded and decoded only when its
 * hash differs, which is seldom. */
typedef struct saved_environment {
    uint64_t hash, weather_hash;
    sim_additions additions;
    uint8_t *bytes; /* From malloc; null until the first save. */
    size_t size;
} saved_environment;

/* False without memory. */
bool environment_save(saved_environment *saved, const sim_world *world);
void environment_restore(const saved_environment *saved, sim_world *world);
void environment_discard(saved_environment *saved);

typedef struct client_baseline {
    bool valid;
    uint64_t tick;
    entity_set states;
    saved_environment environment;
} client_baseline;

void baseline_free(client_baseline *baseline);

#endif
