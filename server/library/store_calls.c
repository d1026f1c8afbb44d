/* The store as a server keeps it, and the public calls of it. */
#include "server/library/server_state.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    SIMULATED_EPOCH = 1893456000, /* The start of 2030, in UTC. */
    TOLD_DELAY_MS = 3000,         /* A commit that takes as long is logged. */
};

_Static_assert((int)TW_STORE_KEY_SIZE == STORE_KEY_CAPACITY, "the header states the limit");

/* ---- Its life ---- */

static int64_t simulated_seconds(const tw_server *server) {
    const hosted_game *game = &server->game;
    return game->began_seconds +
           (int64_t)(world_tick(game->world) / level_tick_rate(world_level(game->world)));
}

static void report_delay(tw_server *server) {
    const store_health health = store_describe(server->store);
    if (health.delay_ms >= TOLD_DELAY_MS && !server->store_is_late) {
        server->store_is_late = true;
        server_log(server, TW_LOG_WARNING, "%s: %s; writes wait in the recording meanwhile",
                   health.obstacle.path, health.obstacle.message);
        server->commits_when_late = health.commits;
    } else if (server->store_is_late && health.commits > server->commits_when_late) {
        server->store_is_late = false;
        tw_server_log(server, TW_LOG_WARNING, "the store's file takes writes again");
    }
}

void server_tend_store(tw_server *server) {
    twr_recorder *recorder = host_recording_of(server->host)->recorder;
    store_end_tick(server->store, recorder_mark(recorder),
                   recorder != NULL ? recorder_describe(recorder).saved_mark : 0);
    report_delay(server);
    if (server->settings.flags & TW_SERVER_UNPACED) {
        server->played_seconds = simulated_seconds(server);
    }
}

void server_close_store(tw_server *server, bool is_saved) {
    game_store *store = server->store;
    sim_problem problem;
    server->store = NULL;
    if (!store_close(store, is_saved, &problem)) {
        server_log(server, TW_LOG_WARNING, "%s: %s", problem.path, problem.message);
    }
}

/* ---- The public calls ---- */

static bool has_store(const tw_server *server) {
    return server != NULL && server->store != NULL;
}

tw_result tw_server_write_key(tw_server *server, const char *key, const void *value,
                              uint32_t size) {
    if (!has_store(server)) {
        return TW_ERROR_ARGUMENT;
    }
    sim_problem problem;
    const tw_result result = store_set_limited(server->store, key, value, size, &problem);
    return result == TW_OK ? TW_OK : server_fail_with(server, result, &problem);
}

tw_result tw_server_read_key(tw_server *server, const char *key, const void **value,
                             uint32_t *size) {
    if (!has_store(server) || value == NULL || size == NULL) {
        return server_fail(server, TW_ERROR_ARGUMENT, "an argument is null");
    }
    sim_problem problem;
    byte_reader found;
    server->game.has_read_store = true;
    const tw_result result = store_get(server->store, STORE_KEYS, key, &found, &problem);
    if (result == TW_ERROR_NOT_FOUND) {
        return server_fail(server, result, "the store has no key \"%s\"", key);
    }
    if (result != TW_OK) {
        return server_fail_with(server, result, &problem);
    }
    *value = found.data;
    *size = (uint32_t)found.size;
    return TW_OK;
}

static bool copy_key(void *copy, const char *key) {
    snprintf(copy, STORE_KEY_CAPACITY, "%s", key);
    return false;
}

tw_result tw_server_next_key(tw_server *server, const char *prefix, const char *after, char *key,
                             uint32_t capacity) {
    if (!has_store(server) || key == NULL || capacity < TW_STORE_KEY_SIZE) {
        return server_fail(server, TW_ERROR_ARGUMENT, "key: must have room for %d bytes",
                           TW_STORE_KEY_SIZE);
    }
    sim_problem problem;
    char next[STORE_KEY_CAPACITY] = "";
    server->game.has_read_store = true;
    const store_walk walk = {STORE_KEYS, prefix, after, copy_key, next};
    const tw_result result = store_walk_keys(server->store, &walk, &problem);
    if (result != TW_OK) {
        return server_fail_with(server, result, &problem);
    }
    if (next[0] == '\0') {
        return server_fail(server, TW_ERROR_EMPTY, "the store has no further key");
    }
    memcpy(key, next, strlen(next) + 1);
    return TW_OK;
}

int64_t tw_server_now(const tw_server *server) {
    const bool is_simulated = server != NULL && (server->settings.flags & TW_SERVER_UNPACED);
    return is_simulated ? SIMULATED_EPOCH + simulated_seconds(server) : (int64_t)time(NULL);
}
