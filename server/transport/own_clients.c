#include "server/transport/own_clients.h"

#include "net/library/remote.h"
#include "net/transport/in_process.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* How far a client's clock may be from the server's. Between them, it follows the game's. */
    MOST_TICKS_BEHIND = 2,
    MOST_TICKS_AHEAD = 1,
};

typedef struct own_client {
    struct own_client *next;
    const server_session *session;
    remote_client *client; /* Null once the game has destroyed it. */
    in_process_link link;
    bool has_connected;
    net_message last_words; /* Of a client that was destroyed; or empty. */
    double seconds;         /* On the client's clock. */
    double game_seconds;    /* At its last update, or NaN. */
} own_client;

struct own_clients {
    link_acceptor acceptor;
    const server_session *session;
    own_client *first;
};

/* ---- The clock ---- */

static double advance_clock(own_client *own, double seconds) {
    const double now = session_seconds(own->session);
    const double tick = 1.0 / level_tick_rate(match_describe(session_match(own->session))->level);
    own->seconds = fmin(fmax(own->seconds + seconds, now - MOST_TICKS_BEHIND * tick),
                        now + MOST_TICKS_AHEAD * tick);
    return own->seconds;
}

static double on_update(void *context, double game_seconds) {
    own_client *own = context;
    const double elapsed = fmax(game_seconds - own->game_seconds, 0); /* It passes over a NaN. */
    own->game_seconds = game_seconds;
    return advance_clock(own, elapsed);
}

/* ---- The client's end of the link ---- */

static void on_receive(void *context, net_channel channel, const uint8_t *data, size_t size) {
    own_client *own = context;
    if (own->client != NULL) {
        remote_receive(own->client, channel, data, size, advance_clock(own, 0));
    }
}

static bool on_take(void *context, net_message *message) {
    own_client *own = context;
    if (own->client != NULL) {
        return remote_take_message(own->client, message);
    }
    *message = own->last_words;
    own->last_words.size = 0;
    return message->size > 0;
}

static void on_closed(void *context, const char *why) {
    const own_client *own = context;
    if (own->client != NULL) {
        remote_end(own->client, TW_CLOSE_LOST, why);
    }
}

/* A hook may destroy a client, so the server hears of it only before its next tick. */
static void on_destroy(void *context) {
    own_client *own = context;
    if (!remote_take_message(own->client, &own->last_words)) {
        own->last_words.size = 0;
    }
    own->client = NULL;
}

/* ---- The transport ---- */

own_clients *own_clients_create(link_acceptor acceptor, const server_session *session) {
    own_clients *clients = malloc(sizeof *clients);
    if (clients != NULL) {
        *clients = (own_clients){acceptor, session, NULL};
    }
    return clients;
}

bool own_clients_add(own_clients *clients, tw_client *client) {
    own_client **end = &clients->first;
    while (*end != NULL) {
        end = &(*end)->next;
    }
    *end = malloc(sizeof **end);
    if (*end == NULL) {
        return false;
    }
    **end = (own_client){.session = clients->session,
                         .client = remote_of(client),
                         .seconds = session_seconds(clients->session),
                         .game_seconds = NAN};
    remote_set_host((*end)->client, (client_host){*end, on_update, on_destroy});
    return true;
}

static void receive(void *context) {
    own_clients *clients = context;
    for (own_client **place = &clients->first; *place != NULL;) {
        own_client *own = *place;
        if (!own->has_connected && own->client != NULL) {
            own->has_connected = true;
            in_process_connect(&own->link, (in_process_client){own, on_receive, on_take, on_closed},
                               clients->acceptor);
        }
        in_process_pump(&own->link);
        if (own->client != NULL) {
            place = &own->next;
            continue;
        }
        in_process_disconnect(&own->link);
        *place = own->next;
        free(own);
    }
}

static void close_all(void *context) {
    own_clients *clients = context;
    for (own_client *own; (own = clients->first) != NULL; free(own)) {
        clients->first = own->next;
        if (own->client != NULL) {
            remote_end(own->client, TW_CLOSE_SERVER_STOPPED, "the server has stopped");
            remote_set_host(own->client, (client_host){0});
        }
    }
    free(clients);
}

server_transport own_clients_as_transport(own_clients *clients) {
    return (server_transport){.context = clients, .receive = receive, .close = close_all};
}
