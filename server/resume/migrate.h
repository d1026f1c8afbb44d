/* Carries a world's boats, people, ropes and environment over into an edited level. */
#ifndef SERVER_RESUME_MIGRATE_H
#define SERVER_RESUME_MIGRATE_H

#include "server/resume/level_edit.h"

typedef struct migration_desc {
    const sim_world *from;
    const level_edit *edit;
    sim_path path;
    void *context;
    /* Each tells why a boat could not stay as it was. */
    void (*moved)(void *context, sim_id boat, const char *whither);
    void (*lost)(void *context, sim_id boat, const char *reason);
} migration_desc;

/* A world of the edited level at the same tick, in which all keep their ids. Null without memory.
 */
sim_world *migrate_world(const migration_desc *desc);

#endif
