/* Carries a world's boats, people and ropes over into an edited level. */
#ifndef SERVER_PROCESS_CARRY_H
#define SERVER_PROCESS_CARRY_H

#include "net/record/names.h"

typedef struct carried_boat {
    sim_id was, is; /* `is` is 0 for one that was left behind. */
    bool moved;
} carried_boat;

typedef struct carry_desc {
    const sim_world *from;
    const sim_level *level;
    sim_path path;
    carried_boat *boats; /* Room for each of `from`'s, to be filled in. */
    void *context;
    /* Tells of each boat that could not stay as it was. */
    void (*tell)(void *context, sim_id boat, const char *fate);
} carry_desc;

/* A world of the new level at the same tick, with the new level's environment. Null without memory.
 */
sim_world *carry_over(const carry_desc *desc);

#endif
