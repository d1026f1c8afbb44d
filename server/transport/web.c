#include "server/transport/web.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct web_transport {
    http_server *http;
    link_acceptor acceptor;
    bool limit_loopback, behind_tls;
};

bool address_is_loopback(const char *figures) {
    return strncmp(figures, "127.", strlen("127.")) == 0;
}

/* ---- A link ---- */

static void send_message(void *connection, net_channel channel, const uint8_t *data, size_t size) {
    websocket_send(connection, channel, data, size);
}

static void hang_up(void *connection, const char *why) {
    (void)why;
    websocket_hang_up(connection);
}

/* ---- From the HTTP server ---- */

static void *on_connect(void *context, http_connection *connection) {
    const web_transport *web = context;
    const bool local = address_is_loopback(websocket_peer(connection));
    const bool confidential = local || web->behind_tls || http_describe(web->http)->secure;
    net_link link = {.context = connection,
                     .send = send_message,
                     .close = hang_up,
                     .traits = (local && !web->limit_loopback ? LINK_EXEMPT : 0U) |
                               (confidential ? LINK_CONFIDENTIAL : 0U)};
    snprintf(link.address, sizeof link.address, "%s", websocket_peer(connection));
    return web->acceptor.connect(web->acceptor.context, &link);
}

static void on_receive(void *context, void *user, net_channel channel, const uint8_t *data,
                       size_t size) {
    ((const web_transport *)context)->acceptor.receive(user, channel, data, size);
}

static void on_disconnect(void *context, void *user) {
    ((const web_transport *)context)->acceptor.disconnect(user);
}

/* ---- The transport ---- */

web_transport *web_open(const http_desc *desc, bool behind_tls, link_acceptor acceptor,
                        sim_problem *problem) {
    web_transport *web = calloc(1, sizeof *web);
    if (web == NULL) {
        problem_set(problem, "", "out of memory");
        return NULL;
    }
    http_desc own = *desc;
    own.hooks = (websocket_hooks){web, on_connect, on_receive, on_disconnect};
    *web = (web_transport){NULL, acceptor, desc->settings.limit_loopback, behind_tls};
    web->http = http_open(&own, problem);
    if (web->http == NULL) {
        free(web);
        return NULL;
    }
    return web;
}

http_server *web_http(const web_transport *web) {
    return web->http;
}

static void flush(void *context) {
    http_end_tick(web_http(context));
}

static bool is_delivering(const void *context) {
    return http_describe(web_http(context))->sockets > 0;
}

static void close_port(void *context) {
    http_close(web_http(context));
    free(context);
}

server_transport web_as_transport(web_transport *web) {
    return (server_transport){web, NULL, flush, is_delivering, close_port};
}
