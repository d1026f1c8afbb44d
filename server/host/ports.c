#include "server/host/ports.h"

enum {
    /* ENet ignores a connection that it has no slot for. With these to spare, the session can say
     * that it is full. */
    REFUSAL_SLOTS = 32,
    /* What a burst of one tick's inputs takes of the socket's buffer, with room for a late tick. */
    SOCKET_BYTES_PER_PLAYER = 3 << 10,
};

_Static_assert(MATCH_MAX_PLAYERS + SESSION_SPARE_CONNECTIONS + REFUSAL_SLOTS <=
                   LISTENER_MAX_CONNECTIONS,
               "every player fits one port");

static uint32_t slots_for(const server_session *session) {
    return session_max_connections(session) + REFUSAL_SLOTS;
}

udp_transport *ports_open_udp(const ports_desc *desc, const server_session *session,
                              server_auth *auth, listener_hooks hooks, sim_problem *problem) {
    const uint32_t slots = (uint32_t)fixed_min(slots_for(session), LISTENER_MAX_CONNECTIONS);
    return udp_open(&(listener_desc){.bind = desc->bind,
                                     .port = desc->port,
                                     .max_connections = slots,
                                     .per_address = desc->per_address,
                                     .limit_loopback = desc->limit_loopback,
                                     .hooks = hooks},
                    auth_acceptor(auth), problem);
}

web_transport *ports_open_web(const ports_desc *desc, const server_session *session,
                              server_auth *auth, const char *address, struct uv_loop_s *loop,
                              sim_problem *problem) {
    http_desc http = {*desc->http, loop, address, .max_sockets = slots_for(session)};
    if (desc->per_address != 0) {
        http.settings.per_address = desc->per_address;
    }
    http.settings.limit_loopback |= desc->limit_loopback;
    return web_open(&http, desc->tls_proxy, auth_acceptor(auth), problem);
}

void ports_warn(const listener_info *udp, const server_session *session, const server_auth *auth,
                warning_log log) {
    const uint32_t players = session_max_players(session);
    const uint32_t granted = udp->socket_buffer_bytes;
    sim_problem warning;
    if (granted < LISTENER_SOCKET_BUFFER_BYTES && granted < players * SOCKET_BYTES_PER_PLAYER) {
        problem_set(&warning, "",
                    "the system caps socket buffers at %u bytes, which may lose packets of %u "
                    "players; raise net.core.rmem_max and wmem_max to %d",
                    granted, players, LISTENER_SOCKET_BUFFER_BYTES);
        log_warning(log, &warning);
    }
    if (!auth_needs_token(auth) && !address_is_loopback(udp->address)) {
        problem_set(&warning, "",
                    "warning: the server is open on %s, so anyone who can reach it can join, and "
                    "nothing is encrypted; a key for tokens (--key) mends both",
                    udp->address);
        log_warning(log, &warning);
    }
}
