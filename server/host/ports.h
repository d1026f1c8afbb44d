/* A server's UDP port, and its HTTP port if it has one. */
#ifndef SERVER_HOST_PORTS_H
#define SERVER_HOST_PORTS_H

#include "server/auth/auth.h"
#include "server/resume/warning_log.h"
#include "server/transport/udp.h"
#include "server/transport/web.h"

typedef struct ports_desc {
    const char *bind;          /* Null is 127.0.0.1. */
    uint16_t port;             /* 0 picks a free one. */
    uint32_t per_address;      /* Connections at once on each port; 0 selects the default. */
    bool limit_loopback;       /* Loopback is otherwise exempt from the limits per address. */
    bool tls_proxy;            /* Whatever reaches the HTTP port has come through TLS. */
    const http_settings *http; /* Null for no HTTP port, and so no browsers. */
} ports_desc;

/* Each is sized for the session. `hooks` answers queries. */
udp_transport *ports_open_udp(const ports_desc *desc, const server_session *session,
                              server_auth *auth, listener_hooks hooks, sim_problem *problem);
web_transport *ports_open_web(const ports_desc *desc, const server_session *session,
                              server_auth *auth, const char *address, struct uv_loop_s *loop,
                              sim_problem *problem);

/* Of what an operator should mend, though the port works. */
void ports_warn(const listener_info *udp, const server_session *session, const server_auth *auth,
                warning_log log);

#endif
