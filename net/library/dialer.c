#include "net/library/dialer.h"

#include <math.h>

#ifdef TRUEWAKE_NO_ENET

tw_result dialer_open(client_dialer *dialer, secure_channel *secure, const tw_client_desc *desc,
                      sim_problem *problem) {
    (void)dialer;
    (void)secure;
    (void)desc;
    problem_set(problem, "address", "must be null, since this library was built without ENet");
    return TW_ERROR_UNSUPPORTED;
}

void dialer_receive(client_dialer *dialer, double now_seconds) {
    (void)dialer;
    (void)now_seconds;
}

void dialer_send(client_dialer *dialer) {
    (void)dialer;
}

#else

static const double redial_pause_seconds = 0.25;

tw_result dialer_open(client_dialer *dialer, secure_channel *secure, const tw_client_desc *desc,
                      sim_problem *problem) {
    const net_client *client = secure->client;
    dialer->secure = secure;
    dialer->stage = DIALER_DIALING;
    dialer->dialed_at = -INFINITY;
    dialer->transport =
        transport_open(&(transport_desc){.address = desc->address,
                                         .timeout_ms = (uint32_t)lround(client->timeout * 1000),
                                         .lag_ms = desc->lag_ms,
                                         .jitter_ms = desc->jitter_ms,
                                         .loss_ppm = (uint32_t)lround(desc->loss_percent * 10000),
                                         .seed = desc->link_seed},
                       problem);
    return dialer->transport != NULL ? TW_OK : TW_ERROR_NETWORK;
}

static void take_arrival(client_dialer *dialer, const transport_arrival *arrival,
                         double now_seconds) {
    net_client *client = dialer->secure->client;
    if (arrival->type == ARRIVAL_MESSAGE) {
        secure_channel_receive(dialer->secure, arrival->channel, arrival->data, arrival->size,
                               now_seconds);
    } else if (arrival->type == ARRIVAL_CLOSED) {
        dialer->stage = DIALER_IDLE;
        client_transport_closed(client);
    } else {
        dialer->stage = DIALER_CONNECTED;
        if (client_needs_transport(client)) {
            secure_channel_transport_opened(dialer->secure);
        }
    }
}

void dialer_receive(client_dialer *dialer, double now_seconds) {
    if (dialer->transport == NULL) {
        return;
    }
    net_client *client = dialer->secure->client;
    /* ENet drops a silent peer without telling it. Waiting to find out would use up the grace. */
    const bool stalled =
        client->state == TW_STATE_PLAYING && now_seconds - client->now > client->timeout;
    transport_arrival arrival;
    while (transport_receive(dialer->transport, llround(now_seconds * 1e6), &arrival)) {
        take_arrival(dialer, &arrival, now_seconds);
    }
    if (stalled && client->welcome.grace_ms > 0) {
        client_transport_closed(client);
    }
}

void dialer_send(client_dialer *dialer) {
    if (dialer->transport == NULL) {
        return;
    }
    const net_client *client = dialer->secure->client;
    if (client_needs_transport(client) && dialer->stage != DIALER_DIALING &&
        client->now - dialer->dialed_at >= redial_pause_seconds) {
        dialer->dialed_at = client->now;
        dialer->stage = transport_redial(dialer->transport) ? DIALER_DIALING : DIALER_IDLE;
    }
    const int64_t now_us = llround(client->now * 1e6);
    net_message message;
    while (dialer->stage == DIALER_CONNECTED &&
           secure_channel_take_message(dialer->secure, &message)) {
        transport_send(dialer->transport, now_us, message.channel, message.data, message.size);
    }
    transport_flush(dialer->transport, now_us);
    if (client->state == TW_STATE_CLOSED) {
        transport_close(dialer->transport);
        dialer->transport = NULL;
    }
}

#endif
