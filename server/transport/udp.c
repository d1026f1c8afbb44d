#include "server/transport/udp.h"

#include <stdlib.h>
#include <string.h>

struct udp_transport {
    net_listener *listener;
    link_acceptor acceptor;
    listener_hooks given;
};

/* ---- A link ---- */

static void send_message(void *connection, net_channel channel, const uint8_t *data, size_t size) {
    listener_send(connection, channel, data, size);
}

static void hang_up(void *connection, const char *why) {
    (void)why;
    listener_hang_up(connection);
}

static void allow_silence(void *connection, uint32_t milliseconds) {
    listener_set_timeout(connection, milliseconds);
}

/* ---- From the listener ---- */

static void *on_connect(void *context, udp_connection *connection, uint32_t max_message_bytes) {
    const udp_transport *udp = context;
    const listener_source source = listener_source_of(connection);
    net_link link = {.context = connection,
                     .max_message_bytes = max_message_bytes,
                     .send = send_message,
                     .close = hang_up,
                     .allow_silence = allow_silence,
                     .traits = source.exempt ? LINK_EXEMPT : 0};
    memcpy(link.address, source.address, sizeof source.address);
    return udp->acceptor.connect(udp->acceptor.context, &link);
}

static void on_receive(void *context, void *user, net_channel channel, const uint8_t *data,
                       size_t size) {
    ((const udp_transport *)context)->acceptor.receive(user, channel, data, size);
}

static void on_disconnect(void *context, void *user) {
    ((const udp_transport *)context)->acceptor.disconnect(user);
}

static void on_query(void *context, query_reply *reply) {
    const udp_transport *udp = context;
    udp->given.query(udp->given.context, reply);
}

/* ---- The transport ---- */

udp_transport *udp_open(const listener_desc *desc, link_acceptor acceptor, sim_problem *problem) {
    udp_transport *udp = calloc(1, sizeof *udp);
    if (udp == NULL) {
        problem_set(problem, "", "out of memory");
        return NULL;
    }
    listener_desc own = *desc;
    own.hooks = (listener_hooks){udp, on_connect, on_receive, on_disconnect, on_query};
    *udp = (udp_transport){listener_open(&own, problem), acceptor, desc->hooks};
    if (udp->listener == NULL) {
        free(udp);
        return NULL;
    }
    return udp;
}

const listener_info *udp_describe(const udp_transport *udp) {
    return listener_describe(udp->listener);
}

static void receive(void *context) {
    listener_drain(((udp_transport *)context)->listener);
}

static void flush(void *context) {
    listener_flush(((udp_transport *)context)->listener);
}

static bool is_delivering(const void *context) {
    return udp_describe(context)->connections > 0;
}

static void close_port(void *context) {
    listener_close(((udp_transport *)context)->listener);
    free(context);
}

server_transport udp_as_transport(udp_transport *udp) {
    return (server_transport){udp, receive, flush, is_delivering, close_port};
}
