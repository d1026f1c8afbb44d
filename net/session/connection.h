/* A client's connection to a session, as the layer above it sees it. */
#ifndef NET_SESSION_CONNECTION_H
#define NET_SESSION_CONNECTION_H

#include "net/session/session.h"

/* It is valid from session_connect until connection_lose or its link's `close`. */
typedef struct session_connection session_connection;

/* Null if the session has stopped or has no room. The link has then been told why, and closed. */
session_connection *session_connect(server_session *session, const net_link *link);
void connection_receive(session_connection *connection, net_channel channel, const uint8_t *data,
                        size_t size);

/* The link has ended, and is not used again. A player may still rejoin. */
void connection_lose(session_connection *connection);

/* Those three, for a transport with nothing between it and the session. */
link_acceptor session_acceptor(server_session *session);

/* Sends the client away, with one of TW_CLOSE_*. Being lost keeps a player's place for them. */
void connection_close(session_connection *connection, uint32_t reason, const char *format, ...)
    PRINTF_LIKE(3);

/* Who a client is, as a join token says. */
typedef struct client_identity {
    char account[NAME_CAPACITY]; /* The backend's id for them. */
    char name[NAME_CAPACITY];
    char data[TW_JOIN_DATA_SIZE];
    bool spectator;
} client_identity;

typedef struct client_credentials {
    const client_identity *identity;
    /* Null; or why the token lets nobody new in, and serves only with a rejoin secret. */
    const char *stale;
    bool sealed; /* Its messages are encrypted, which also checks them. */
} client_credentials;

/* For the first message of a client that has a token, in place of connection_receive. False if it
 * is not welcomed, and so has been sent away. */
bool connection_greet(session_connection *connection, const client_credentials *credentials,
                      const uint8_t *data, size_t size);

#endif
