/* Bots that play within a server's own ticks, each a client in its process. */
#ifndef SERVER_BOTS_OWN_BOTS_H
#define SERVER_BOTS_OWN_BOTS_H

#include "net/session/members.h"
#include "server/transport/own_clients.h"

typedef struct own_bots own_bots;

/* "bot 1" for the first. After a resume, a bot takes the place that has its name. */
void bot_name(char name[TW_NAME_SIZE], uint32_t index);

/* Before the first tick. Null without memory. */
own_bots *own_bots_create(server_session *session, own_clients *clients, uint32_t count,
                          uint64_t seed);
void own_bots_destroy(own_bots *bots); /* Null is allowed. */

/* After each tick: each looks at what it has been sent, and steers. */
void own_bots_play(own_bots *bots);

#endif
