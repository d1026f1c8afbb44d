/* The boats that a game's rules keep from one client, and those that they keep in its view. */
#ifndef NET_REPLICATION_VISIBILITY_H
#define NET_REPLICATION_VISIBILITY_H

#include "sim/step/step.h"

enum {
    BIAS_MAX_BOATS = 1024,
    BIAS_MAX_PINNED = 16,
};

typedef enum boat_bias {
    BIAS_NONE,
    BIAS_HIDDEN,
    BIAS_PINNED,
    BIAS_SHOWN, /* To spectators, as usual, although it is hidden from a player. */
} boat_bias;

typedef struct biased_boat {
    sim_id boat;
    boat_bias bias;
} biased_boat;

/* It may list boats that have gone. */
typedef struct view_bias {
    uint32_t revision; /* It changes whenever they do. */
    uint32_t count;
    biased_boat items[]; /* In order of id. */
} view_bias;

/* An empty one, to be freed; or null. */
view_bias *bias_create(uint32_t capacity);

boat_bias bias_of(const view_bias *bias, sim_id boat);

static inline bool bias_hides(const view_bias *bias, sim_id boat) {
    return bias != NULL && bias_of(bias, boat) == BIAS_HIDDEN;
}

/* `bias` has room for BIAS_MAX_BOATS. False if there are too many, even without those that `world`
 * lacks. */
bool bias_set(view_bias *bias, const sim_world *world, sim_id boat, boat_bias wanted);

#endif
