/* The projectiles that are in the air. They are no part of the world: what they do to it is done by
 * command. */
#ifndef SERVER_GAME_PROJECTILES_H
#define SERVER_GAME_PROJECTILES_H

#include "net/match/game.h"

/* A zeroed one is empty. */
typedef struct projectile_list {
    int64_t last_id;
    uint32_t count;
    launch_message items[GAME_MAX_PROJECTILES];
} projectile_list;

/* Gives it its id, and tells whoever could see it. False if there are too many. */
bool projectiles_launch(projectile_list *projectiles, server_match *match, launch_message *launch);

typedef void projectile_listener(void *context, const launch_message *launch,
                                 const landing_message *landing);

/* After each step: flies them through it, and tells of those that end. */
void projectiles_advance(projectile_list *projectiles, server_match *match,
                         projectile_listener *listener, void *context);

/* As a run of messages. Restoring passes over those of other types. */
void projectiles_save(const projectile_list *projectiles, byte_writer *run);
void projectiles_restore(projectile_list *projectiles, const byte_writer *run);

#endif
