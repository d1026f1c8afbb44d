/* Stands between a client's core and its transport. With a token it makes the handshake, and seals
 * and opens every message; without one it passes them on.
 *
 * WebAssembly has no libsodium. There the token is sent as it is, and TLS must guard it. */
#ifndef NET_LIBRARY_SECURE_CHANNEL_H
#define NET_LIBRARY_SECURE_CHANNEL_H

#include "net/client/client.h"
#include "net/crypto/cipher.h"
#include "net/protocol/token_text.h"

typedef struct secure_channel {
    net_client *client;
    enum {
        SECURITY_OFF,      /* There is no token. */
        SECURITY_STARTING, /* On a new connection. */
        SECURITY_OFFERED,
        SECURITY_AGREED,
        SECURITY_BOUND,
        SECURITY_PROVEN, /* The server has shown that it has the key. */
    } stage;
    token_text token;
    size_t token_sent; /* Characters, on this connection. */
    net_cipher cipher;
} secure_channel;

/* `token` may be null or empty. */
tw_result secure_channel_init(secure_channel *secure, net_client *client, const char *token,
                              sim_problem *problem);

/* These stand for the client's calls of the same names. */
void secure_channel_transport_opened(secure_channel *secure);
bool secure_channel_take_message(secure_channel *secure, net_message *message);
void secure_channel_receive(secure_channel *secure, net_channel channel, const uint8_t *data,
                            size_t size, double now_seconds);

#endif
