/* A TCP port that answers HTTP from a table of routes, and takes WebSockets for the match.
 *
 * It runs on its owner's libuv loop. Routes and hooks are called from that loop, between ticks. */
#ifndef SERVER_HTTP_HTTP_H
#define SERVER_HTTP_HTTP_H

#include "server/http/route.h"
#include "server/http/websocket.h"
#include "sim/schema/problem.h"

enum {
    HTTP_MAX_ROUTES = 32,
    HTTP_SPARE_CONNECTIONS = 128,      /* For requests, beyond the WebSockets. */
    HTTP_CONNECTIONS_PER_ADDRESS = 32, /* Further ones are closed unread. */
};

typedef struct http_server http_server;
struct uv_loop_s;

/* What a user chooses. The text must outlive the server. */
typedef struct http_settings {
    uint16_t port;           /* 0 picks a free one. */
    bool any_port_if_taken;  /* Takes a free port rather than fail. */
    const char *root;        /* The folder of the browser client, or null. */
    const char *certificate; /* PEM files. With them, the port speaks only TLS. */
    const char *private_key;
    const char *origins;  /* Other pages that may connect, parted by commas; or "*"; or null. */
    uint32_t per_address; /* Connections at once; 0 selects the default. */
    bool limit_loopback;  /* Loopback is otherwise exempt from that. */
} http_settings;

typedef struct http_desc {
    http_settings settings;
    struct uv_loop_s *loop;
    const char *address; /* IPv4, in figures. */
    uint32_t max_sockets;
    websocket_hooks hooks;
} http_desc;

typedef struct http_info {
    uint16_t port;
    bool secure;
    bool has_page;        /* The root has an index.html. */
    uint32_t connections; /* Of any kind. */
    uint32_t sockets;     /* WebSockets, with those still closing. */
    uint64_t requests;
    uint64_t refusals;  /* For their origin, or for want of room. */
    uint64_t skipped;   /* Unreliable messages that a slow reader never got. */
    uint64_t overflows; /* WebSockets dropped for falling behind. */
} http_info;

/* Opening and closing run the loop, which must not be running or have other work. */
http_server *http_open(const http_desc *desc, sim_problem *problem);

/* Cuts whatever connections remain, and calls no hook. Null is allowed. */
void http_close(http_server *server);

/* Routes are tried in the order of adding, and before the files. False if the table is full. */
bool http_add_route(http_server *server, const http_route *route);

/* Has `answer` finish the response that has that ticket, unless its caller has gone. */
void http_answer_later(http_server *server, uint64_t ticket, void *context,
                       void (*answer)(void *context, http_response *response));

/* Call this at the end of each tick. */
void http_end_tick(http_server *server);

const http_info *http_describe(const http_server *server);

#endif
