/* Runs a client over the built-in transport, and dials again when its connection is lost. */
#ifndef NET_LIBRARY_DIALER_H
#define NET_LIBRARY_DIALER_H

#include "net/library/secure_channel.h"
#include "net/library/transport.h"

/* A zeroed dialer does nothing. */
typedef struct client_dialer {
    secure_channel *secure;
    client_transport *transport; /* Until the client closes. */
    enum {
        DIALER_IDLE,
        DIALER_DIALING,
        DIALER_CONNECTED,
    } stage;
    double dialed_at;
} client_dialer;

tw_result dialer_open(client_dialer *dialer, secure_channel *secure, const tw_client_desc *desc,
                      sim_problem *problem);

/* Before and after each client_update. Sending frees the transport of a client that has closed. */
void dialer_receive(client_dialer *dialer, double now_seconds);
void dialer_send(client_dialer *dialer);

#endif
