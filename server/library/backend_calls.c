/* The rules' calls to their backend: from tw_server_call to the `reply` hook. They belong to the
 * server, so they outlast a reload and a change of level. */
#include "server/library/server_state.h"

#include <math.h>
#include <string.h>
#include <uv.h>

enum {
    DEFAULT_TIMEOUT_MS = 5000,
    REPLIES_PER_TICK = 8, /* So that a burst of answers makes no tick late. */
    /* So many failures are logged at once, and then one in each interval. */
    LOG_BURST = 3,
    LOG_INTERVAL_SECONDS = 10,
    STOP_POLL_MS = 5,
};

bool calls_open(tw_server *server, sim_problem *problem) {
    const tw_server_desc *desc = &server->settings;
    backend_calls *calls = &server->calls;
    calls->timeout_ms = desc->backend_timeout > 0 ? (uint32_t)ceil(desc->backend_timeout * 1000)
                                                  : DEFAULT_TIMEOUT_MS;
    const backend_settings settings = {desc->backend, desc->backend_ca, calls->timeout_ms};
    return desc->backend == NULL || (calls->client = backend_open(&settings, problem)) != NULL;
}

void calls_free(backend_calls *calls) {
    backend_close(calls->client);
    call_list_free(&calls->list);
}

/* ---- Outcomes ---- */

void calls_conclude(tw_server *server, backend_call *call, backend_outcome outcome) {
    ASSERT(!call->has_outcome);
    backend_calls *calls = &server->calls;
    call->outcome = outcome;
    call->has_outcome = true;
    if (outcome.error[0] == '\0') {
        return;
    }
    calls->failures++;
    if (rate_limit_take(&calls->logging, session_seconds(server->session),
                        1.0 / LOG_INTERVAL_SECONDS, LOG_BURST)) {
        server_log(server, TW_LOG_WARNING, "call %u, to %s, failed: %s", call->id, call->path,
                   outcome.error);
    }
}

static void collect(tw_server *server) {
    backend_calls *calls = &server->calls;
    uint32_t id = 0;
    backend_outcome outcome;
    while (calls->client != NULL && backend_take(calls->client, &id, &outcome)) {
        calls_conclude(server, call_list_find(&calls->list, id), outcome);
    }
}

void calls_deliver(tw_server *server) {
    collect(server);
    backend_call *call = NULL;
    for (int i = 0;
         i < REPLIES_PER_TICK && (call = call_list_take_concluded(&server->calls.list)) != NULL;
         i++) {
        const backend_outcome *outcome = &call->outcome;
        const tw_reply reply = {.call = call->id,
                                .status = outcome->status,
                                .path = call->path,
                                .request = call->request,
                                .body = outcome->body,
                                .error = outcome->error[0] != '\0' ? outcome->error : NULL};
        for (const tw_hooks *hooks = server->game.hooks;
             hooks < server->game.hooks + HOOK_OWNER_COUNT; hooks++) {
            if (hooks->reply != NULL) {
                hooks->reply(hooks->context, server, &reply);
            }
        }
        backend_call_free(call);
    }
}

/* ---- Calling ---- */

static tw_result post(tw_server *server, const char *path, const char *json, uint32_t *id) {
    backend_calls *calls = &server->calls;
    backend_call *call = call_list_add(&calls->list, path, json);
    if (call == NULL) {
        return server_fail(server, TW_ERROR_MEMORY, "out of memory");
    }
    calls->made++;
    if (calls->client == NULL && !calls->is_simulated) {
        calls_conclude(server, call, backend_failure("the server has no --backend"));
    } else if (calls->client != NULL && !backend_post(calls->client, call->id, path, json)) {
        calls_conclude(server, call, backend_failure("out of memory"));
    }
    if (id != NULL) {
        *id = call->id;
    }
    return TW_OK;
}

tw_result tw_server_call(tw_server *server, const char *path, const char *json, uint32_t *call) {
    if (server == NULL || path == NULL || json == NULL) {
        return server_fail(server, TW_ERROR_ARGUMENT, "the path or the body is null");
    }
    if (server_require_acting(server, "a call may be made") != TW_OK) {
        return TW_ERROR_NOT_READY;
    }
    sim_problem problem;
    if (!backend_check_path(path, &problem)) {
        return server_fail_with(server, TW_ERROR_ARGUMENT, &problem);
    }
    if (strlen(json) > BACKEND_MAX_BODY_BYTES) {
        return server_fail(server, TW_ERROR_ARGUMENT, "body: must be at most %d KiB of JSON",
                           BACKEND_MAX_BODY_BYTES >> 10);
    }
    if (server->calls.list.count == BACKEND_MAX_CALLS) {
        return server_fail(server, TW_ERROR_FULL, "%d calls await their replies already",
                           BACKEND_MAX_CALLS);
    }
    char *strict = NULL;
    tw_result result = server_take_json(server, "body", json, &strict);
    result = result == TW_OK ? post(server, path, strict, call) : result;
    cJSON_free(strict);
    return result;
}

/* ---- Stopping and resuming ---- */

static bool is_any_in_flight(const call_list *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (!list->calls[i]->has_outcome) {
            return true;
        }
    }
    return false;
}

void calls_await(tw_server *server) {
    const backend_calls *calls = &server->calls;
    collect(server);
    for (uint32_t waited_ms = 0;
         calls->client != NULL && is_any_in_flight(&calls->list) && waited_ms <= calls->timeout_ms;
         waited_ms += STOP_POLL_MS) {
        uv_sleep(STOP_POLL_MS);
        collect(server);
    }
    for (uint32_t i = 0; i < calls->list.count; i++) {
        const backend_call *call = calls->list.calls[i];
        const char *error = call->has_outcome ? call->outcome.error : "it has had no answer";
        server_log(server, error[0] != '\0' ? TW_LOG_WARNING : TW_LOG_INFO,
                   "the match stops before the reply to call %u, to %s: %s", call->id, call->path,
                   error[0] != '\0' ? error : "it succeeded");
    }
}

bool calls_restore(tw_server *server, byte_reader *reader) {
    call_list *list = &server->calls.list;
    if (!call_list_restore(list, reader)) {
        return false;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        if (!list->calls[i]->has_outcome) {
            calls_conclude(server, list->calls[i],
                           backend_failure("the server stopped before the answer came"));
        }
    }
    return true;
}
