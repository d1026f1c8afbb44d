/* Carries a world's boats, people, ropes and environment over into an edited level. */
#ifndef SERVER_PROCESS_CARRY_H
#define SERVER_PROCESS_CARRY_H

#include "server/process/level_edit.h"

typedef struct carry_desc {
    const sim_world *from;
    const level_edit *edit;
    sim_path path;
    void *context;
    /* Each tells why a boat could not stay as it was. */
    void (*moved)(void *context, sim_id boat, const char *whither);
    void (*lost)(void *context, sim_id boat, const char *reason);
} carry_desc;

/* A world of the edited level at the same tick, in which all keep their ids. Null without memory.
 */
sim_world *carry_over(const carry_desc *desc);

#endif
