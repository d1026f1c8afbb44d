/* The inside of a tw_client: all that the public calls read. Tests and tools may reach it through
 * this; a game cannot.
 *
 * It is the first member of each kind of client, which keeps it up to date: a client of a server
 * (remote.h), a playback and a local match (offline/). On its own it is a handle on a world. */
#ifndef NET_LIBRARY_LIBRARY_H
#define NET_LIBRARY_LIBRARY_H

#include "net/client/client.h"
#include "net/library/abi.h"
#include "net/library/view_state.h"

typedef struct client_kind {
    void (*update)(tw_client *client, double now_seconds);
    void (*leave)(tw_client *client);
    void (*destroy)(tw_client *client); /* All that is the kind's own, but not the memory itself. */
} client_kind;

struct tw_client {
    const client_kind *kind; /* Null for a handle. */
    tw_client_status status; /* But for `boat`, which is read off the world. */
    uint32_t tick_rate;
    drawn_scene scene; /* Its world is null until the level has been loaded. */
    view_state views;
    uint32_t buttons_down;

    /* Each is null in a kind that has none. */
    net_client *core;
    client_controls *controls;
    event_log *events;
    client_game *game;
    client_directory *directory;
};

/* Lets the public queries read a world as it is. The handle owns nothing. */
tw_client library_handle_on(const sim_world *world);

#endif
