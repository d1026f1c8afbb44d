/* What a node holds, and the methods that are written by hand. bind/by_hand.py describes those. */
#ifndef TOOLS_CLIENTS_GODOT_EXTENSION_NODE_H
#define TOOLS_CLIENTS_GODOT_EXTENSION_NODE_H

#include "tools/clients/godot/extension/call.h"

typedef struct held_event held_event;

typedef struct node_state {
    tw_client *client;
    tw_server *server;
    held_event *first_event, *last_event; /* The server's, until a script polls them. */
    char error[ERROR_CAPACITY];           /* The cause of the last failure. */
} node_state;

static inline node_state *node_of(bound_instance *instance) {
    return (node_state *)instance->data;
}

static inline tw_client *call_client(const bound_call *call) {
    return node_of(call->self)->client;
}

static inline tw_server *call_server(const bound_call *call) {
    return node_of(call->self)->server;
}

static inline const tw_client *call_world(const bound_call *call) {
    return call_server(call) != NULL ? tw_server_world(call_server(call)) : call_client(call);
}

/* node.c */
bool node_is_server(const bound_instance *instance);
void node_free(node_state *node);
void run_is_open(bound_call *call);
void run_get_error_text(bound_call *call);
void run_close(bound_call *call);
void run_open_client(bound_call *call);
void run_open_on(bound_call *call);
void run_open_playback(bound_call *call);
void run_open_server(bound_call *call);
void run_poll_server_event(bound_call *call);

/* queries.c */
void run_get_boat_transform(bound_call *call);
void run_get_person_transform(bound_call *call);
void run_place_nodes(bound_call *call);
void run_get_terrain_heights(bound_call *call);
void run_map_ground(bound_call *call);
void run_map_exposure(bound_call *call);
void run_list_blocks(bound_call *call);
void run_find_block(bound_call *call);
void run_get_values(bound_call *call);
void run_get_intermission(bound_call *call);
void run_get_result(bound_call *call);
void run_next_key(bound_call *call);
void run_route(bound_call *call);

#endif
