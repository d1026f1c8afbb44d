/* The protocol's two channels over one WebSocket: see docs/protocol.md.
 *
 * TCP loses nothing, so the unreliable channel is made to: a message that is still waiting when a
 * later tick sends another is dropped. A slow reader thus gets fewer snapshots, and fresh ones. */
#ifndef SERVER_HTTP_WEBSOCKET_H
#define SERVER_HTTP_WEBSOCKET_H

#include "net/protocol/channel.h"

#include <stddef.h>
#include <stdint.h>

#define WEBSOCKET_PATH "/play"
#define WEBSOCKET_PROTOCOL "truewake"

enum {
    WEBSOCKET_MAX_QUEUED_BYTES = 1 << 20, /* A connection that falls further behind is dropped. */
};

/* Valid from the `connect` hook until the `disconnect` hook or websocket_hang_up. */
typedef struct http_connection http_connection;

/* They may send and hang up. */
typedef struct websocket_hooks {
    void *context;
    /* Gives the `user` of the other two hooks; or null, which hangs up. */
    void *(*connect)(void *context, http_connection *connection);
    void (*receive)(void *context, void *user, net_channel channel, const uint8_t *data,
                    size_t size);
    void (*disconnect)(void *context, void *user);
} websocket_hooks;

/* `size` is at most MESSAGE_MAX_BYTES. */
void websocket_send(http_connection *connection, net_channel channel, const uint8_t *data,
                    size_t size);

/* Delivers the reliable messages already sent, then closes. No hook follows. */
void websocket_hang_up(http_connection *connection);

/* Its IPv4 address, in figures. */
const char *websocket_peer(const http_connection *connection);

#endif
