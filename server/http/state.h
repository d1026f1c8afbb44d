/* The inside of an HTTP server, for the files of this folder. */
#ifndef SERVER_HTTP_STATE_H
#define SERVER_HTTP_STATE_H

#include "platform/socket.h"
#include "server/http/files.h"
#include "server/http/http.h"

#include <libwebsockets.h>
#include <uv.h>

/* A connection carries one request. */
typedef struct http_exchange {
    enum {
        EXCHANGE_UNREAD,
        EXCHANGE_READING_BODY,
        EXCHANGE_WAITING, /* For http_answer_later. */
        EXCHANGE_READY,   /* That has come. */
        EXCHANGE_ANSWERING,
    } stage;
    byte_writer body;
    http_response response;
    const uint8_t *unsent;
    size_t unsent_size;
} http_exchange;

/* Messages that wait for the socket, each behind its size in two bytes. */
typedef struct message_queue {
    byte_writer bytes;
    size_t sent;
    uint32_t count;
} message_queue;

typedef struct websocket_state {
    bool open;
    bool closing; /* Once the reliable queue is empty. */
    bool broken;
    void *user; /* Null unless the hooks know of it. */
    message_queue queues[CHANNEL_COUNT];
    uint64_t unreliable_tick; /* The tick in which the queued unreliable messages were sent. */
    size_t arrived_size;
    uint8_t arrived[1 + MESSAGE_MAX_BYTES];
} websocket_state;

struct http_connection {
    http_server *server;
    struct lws *wsi;
    uint32_t slot;
    struct in_addr address;
    char peer[INET_ADDRSTRLEN];
    http_exchange exchange;
    websocket_state websocket;
};

struct http_server {
    http_desc desc;
    http_info info;
    uint64_t tick;
    bool on_loopback;
    bool closing;

    socket_handle socket;
    uv_poll_t acceptor;
    struct lws_context *context;
    struct lws_vhost *vhost;
    void *loops[1];

    http_files files;
    uint32_t route_count;
    http_route routes[HTTP_MAX_ROUTES];

    uint32_t capacity;
    http_connection *connections[]; /* The first `info.connections` are in use. */
};

static inline bool http_is_loopback(struct in_addr address) {
    return ntohl(address.s_addr) >> 24 == 127;
}

/* The functions that return a bool give false when the connection must end. */

/* exchange.c */
bool exchange_begin(http_connection *connection);
bool exchange_take_body(http_connection *connection, const void *data, size_t size);
bool exchange_end_body(http_connection *connection);
bool exchange_write(http_connection *connection);
bool exchange_allow_upgrade(http_connection *connection, char *protocol);
void exchange_free(http_exchange *exchange);

/* websocket.c */
void websocket_begin(http_connection *connection);
bool websocket_take(http_connection *connection, const uint8_t *data, size_t size);
bool websocket_write(http_connection *connection);
void websocket_end(http_connection *connection);

#endif
