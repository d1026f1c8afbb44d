/* Stands between a client's core and its transport. With a token it makes the handshake, and seals
 * and opens every message; without one it passes them on.
 *
 * WebAssembly has no libsodium. There the token is sent as it is, and TLS must guard it. */
#ifndef NET_LIBRARY_SHIELD_H
#define NET_LIBRARY_SHIELD_H

#include "net/client/client.h"
#include "net/crypto/session.h"
#include "net/protocol/token_text.h"

typedef struct client_shield {
    net_client *client;
    enum {
        SHIELD_DOWN,     /* There is no token. */
        SHIELD_STARTING, /* On a new connection. */
        SHIELD_OFFERED,
        SHIELD_AGREED,
        SHIELD_BOUND,
        SHIELD_PROVEN, /* The server has shown that it has the key. */
    } stage;
    token_text token;
    size_t token_sent; /* Characters, on this connection. */
    net_session session;
} client_shield;

/* `token` may be null or empty. */
tw_result shield_init(client_shield *shield, net_client *client, const char *token,
                      sim_problem *problem);

/* These stand for the client's calls of the same names. */
void shield_transport_opened(client_shield *shield);
bool shield_take_message(client_shield *shield, net_message *message);
void shield_receive(client_shield *shield, net_channel channel, const uint8_t *data, size_t size,
                    double now_seconds);

#endif
