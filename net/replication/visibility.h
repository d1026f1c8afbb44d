/* The boats that a game's rules keep from one client, and those that they keep in its view. */
#ifndef NET_REPLICATION_VISIBILITY_H
#define NET_REPLICATION_VISIBILITY_H

#include "sim/step/step.h"

enum {
    VISIBILITY_MAX_BOATS = 1024,
    VISIBILITY_MAX_PINNED = 16,
};

typedef enum boat_visibility {
    VISIBILITY_USUAL,
    VISIBILITY_HIDDEN,
    VISIBILITY_PINNED,
    VISIBILITY_SHOWN, /* To spectators, as usual, although it is hidden from a player. */
} boat_visibility;

typedef struct visibility_entry {
    sim_id boat;
    boat_visibility visibility;
} visibility_entry;

/* It may list boats that have gone. */
typedef struct visibility_list {
    uint32_t revision; /* It changes whenever they do. */
    uint32_t count;
    visibility_entry items[]; /* In order of id. */
} visibility_list;

/* An empty one, to be freed; or null. */
visibility_list *visibility_create(uint32_t capacity);

boat_visibility visibility_of(const visibility_list *visibility, sim_id boat);

static inline bool visibility_hides(const visibility_list *visibility, sim_id boat) {
    return visibility != NULL && visibility_of(visibility, boat) == VISIBILITY_HIDDEN;
}

/* `visibility` has room for VISIBILITY_MAX_BOATS. False if there are too many, even without those
 * that `world` lacks. */
bool visibility_set(visibility_list *visibility, const sim_world *world, sim_id boat,
                    boat_visibility wanted);

#endif
