/* The opening and closing of a node's client or server. */
#include "tools/clients/godot/extension/node.h"

#include <stdlib.h>
#include <string.h>

enum {
    EVENT_LOG = 1024 /* As bind/by_hand.py has it. */
};

/* ---- A server's events ----
 *
 * No script runs within a hook, so none can free the server in the middle of its tick. */

struct held_event {
    held_event *next;
    tw_server_event event;
};

static void hold_event(void *context, tw_server *server, const tw_server_event *event) {
    (void)server;
    node_state *node = context;
    held_event *held = malloc(sizeof *held);
    if (held != NULL) {
        *held = (held_event){.event = *event};
        record_adopt(&class_tw_server_event, &held->event);
        *(node->last_event != NULL ? &node->last_event->next : &node->first_event) = held;
        node->last_event = held;
    }
}

static void hold_line(void *context, uint32_t level, const char *text) {
    hold_event(context, NULL, &(tw_server_event){.type = EVENT_LOG, .kind = level, .reason = text});
}

static void drop_event(node_state *node) {
    held_event *held = node->first_event;
    node->first_event = held->next;
    node->last_event = held->next != NULL ? node->last_event : NULL;
    record_release(&class_tw_server_event, &held->event);
    free(held);
}

void run_poll_server_event(bound_call *call) {
    node_state *node = node_of(call->self);
    if (node->first_event != NULL) {
        give_record(call, &class_tw_server_event, &node->first_event->event);
        drop_event(node);
    }
}

/* ---- Either kind ---- */

bool node_is_server(const bound_instance *instance) {
    return strcmp(instance->class->name, "TruewakeServerBase") == 0;
}

static tw_result close_node(node_state *node) {
    tw_client_destroy(node->client);
    const tw_result result = tw_server_destroy(node->server);
    node->client = NULL;
    node->server = NULL;
    return result;
}

void node_free(node_state *node) {
    close_node(node);
    while (node->first_event != NULL) {
        drop_event(node);
    }
}

void run_is_open(bound_call *call) {
    give_flag(call, call_world(call) != NULL);
}

void run_get_error_text(bound_call *call) {
    give_text(call, node_of(call->self)->error);
}

void run_close(bound_call *call) {
    const tw_result result = close_node(node_of(call->self));
    if (result != TW_OK) {
        call_fail(call, result, "the match was not saved whole");
    }
}

/* ---- Opening ---- */

/* The description that is the first argument; or null, if the node cannot open. */
static const void *take_desc(bound_call *call) {
    const void *desc = argument_record(call, 0);
    if (desc == NULL) {
        call_fail(call, TW_ERROR_ARGUMENT, "the description is null");
    } else if (call_world(call) != NULL) {
        call_fail(call, TW_ERROR_ARGUMENT, "the node has a match already");
    }
    return call->failed ? NULL : desc;
}

static void report(bound_call *call, tw_result result, const char *error) {
    if (result != TW_OK) {
        call_fail(call, result, "%s", error);
    }
}

void run_open_client(bound_call *call) {
    const tw_client_desc *desc = take_desc(call);
    char error[ERROR_CAPACITY];
    if (desc != NULL && desc->address == NULL) {
        call_fail(call, TW_ERROR_ARGUMENT, "the address is empty");
    } else if (desc != NULL) {
        report(call, tw_client_create(desc, &node_of(call->self)->client, error, sizeof error),
               error);
    }
}

void run_open_on(bound_call *call) {
    const tw_client_desc *desc = take_desc(call);
    const int64_t id = argument_whole(call, 1, INT64_MIN, INT64_MAX);
    bound_instance *host = instance_of(engine.object_get_instance_from_id((uint64_t)id));
    tw_server *server = host != NULL && node_is_server(host) ? node_of(host)->server : NULL;
    if (server == NULL) {
        call_fail(call, TW_ERROR_NOT_READY, "the server is not running; call its start() first");
    } else if (desc != NULL) {
        const tw_result result = tw_server_connect(server, desc, &node_of(call->self)->client);
        report(call, result, tw_server_error(server));
    }
}

void run_open_playback(bound_call *call) {
    const tw_offline_desc *desc = take_desc(call);
    char error[ERROR_CAPACITY];
    if (desc != NULL) {
        tw_client **client = &node_of(call->self)->client;
        report(call, tw_client_create_playback(desc, client, error, sizeof error), error);
    }
}

void run_open_server(bound_call *call) {
    const tw_server_desc *given = take_desc(call);
    node_state *node = node_of(call->self);
    char error[ERROR_CAPACITY];
    if (given != NULL) {
        tw_server_desc desc = *given;
        desc.hooks = &(tw_hooks){
            .size = sizeof(tw_hooks), .context = node, .event = hold_event, .log = hold_line};
        report(call, tw_server_create(&desc, &node->server, error, sizeof error), error);
    }
}
