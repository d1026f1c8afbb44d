/* Clients in the server's own process: a game's player, and bots.
 *
 * Each is an ordinary predicting client, whose clock is held to the server's. So it stands still
 * while the server does, and keeps up however fast the server is ticked. */
#ifndef SERVER_TRANSPORT_OWN_CLIENTS_H
#define SERVER_TRANSPORT_OWN_CLIENTS_H

#include "net/session/session.h"
#include "server/transport/transport.h"

typedef struct own_clients own_clients;

/* Null without memory. The session is only its clock. */
own_clients *own_clients_create(link_acceptor acceptor, const server_session *session);
server_transport own_clients_as_transport(own_clients *clients);

/* For a new client that has no address. It connects before the next tick. Either of the two may be
 * destroyed first. False without memory. */
bool own_clients_add(own_clients *clients, tw_client *client);

#endif
