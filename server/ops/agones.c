#include "server/ops/agones.h"

#include "server/ops/sidecar.h"
#include "sim/number/fixed.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#define COUNTER_PATH "/v1beta1/counters/players"

enum {
    ROUND_MS = 100,
    ROUNDS_PER_HEALTH = 10, /* What has failed is tried again this often too. */
    SHUTDOWN_TRIES = 3,
};

/* An allocation may add to the counter, to reserve places for the players that it sends. */
typedef struct player_counter {
    int64_t count, capacity; /* As the sidecar last had them. */
    int64_t players, reserved;
    uint64_t reserved_until_ns;
} player_counter;

struct agones_client {
    uint16_t port;
    uint64_t reservation_ns;
    uv_thread_t thread;
    atomic_bool ticked, finishing, allocated;
    atomic_uint players, capacity;
    _Atomic(const char *) failure; /* The path that the sidecar last refused; null if it is well. */
    const char *reported;

    /* The thread's own. */
    bool ready;
    player_counter counter;
};

/* ---- The counter ---- */

/* Protocol Buffers' JSON gives 64 bits as text, and may leave out a zero. */
static int64_t whole_member(const cJSON *tree, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(tree, key));
    return text != NULL ? fixed_clamp(strtoll(text, NULL, 10), 0, INT32_MAX) : 0;
}

static bool read_counter(agones_client *client) {
    cJSON *tree = sidecar_ask(client->port, COUNTER_PATH);
    if (tree == NULL) {
        return false;
    }
    player_counter *counter = &client->counter;
    const int64_t added = whole_member(tree, "count") - counter->count;
    counter->count += added;
    counter->capacity = whole_member(tree, "capacity");
    counter->reserved = fixed_max(counter->reserved + added, 0);
    if (added > 0) {
        counter->reserved_until_ns = uv_hrtime() + client->reservation_ns;
    }
    cJSON_Delete(tree);
    return true;
}

/* The sidecar takes one change a request. */
static bool change_counter(const agones_client *client, const char *key, int64_t value) {
    char body[64];
    snprintf(body, sizeof body, "{\"%s\":\"%" PRId64 "\"}", key, value);
    return sidecar_tell(client->port, "PATCH", COUNTER_PATH, body);
}

/* It sends a difference, since a count would undo an allocation made since the counter was read. */
static bool update_counter(agones_client *client) {
    const int64_t players = client->players;
    const int64_t capacity = client->capacity;
    player_counter *counter = &client->counter;
    if (!read_counter(client)) {
        return false;
    }
    const int64_t arrivals = fixed_max(players - counter->players, 0);
    counter->players = players;
    counter->reserved =
        uv_hrtime() < counter->reserved_until_ns ? fixed_max(counter->reserved - arrivals, 0) : 0;
    if (counter->capacity != capacity) {
        return change_counter(client, "capacity", capacity); /* Which may lower the count too. */
    }
    const int64_t change = fixed_min(players + counter->reserved, capacity) - counter->count;
    if (change != 0 && !change_counter(client, "countDiff", change)) {
        return false;
    }
    counter->count += change;
    return true;
}

/* ---- The thread ---- */

static bool read_state(agones_client *client) {
    cJSON *tree = sidecar_ask(client->port, "/gameserver");
    const char *state = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(
        cJSON_GetObjectItemCaseSensitive(tree, "status"), "state"));
    const bool is_read = state != NULL;
    client->allocated = is_read && strcmp(state, "Allocated") == 0;
    cJSON_Delete(tree);
    return is_read;
}

/* Gives the path that failed, or null. */
static const char *check_in(agones_client *client) {
    client->ready = client->ready || sidecar_tell(client->port, "POST", "/ready", "{}");
    if (!client->ready) {
        return "/ready";
    }
    if (!sidecar_tell(client->port, "POST", "/health", "{}")) {
        return "/health";
    }
    return client->allocated || read_state(client) ? NULL : "/gameserver";
}

static void run(void *context) {
    agones_client *client = context;
    for (uint64_t round = 0; !client->finishing; uv_sleep(ROUND_MS)) {
        if (!client->ticked) {
            continue;
        }
        const bool is_due = round++ % ROUNDS_PER_HEALTH == 0;
        const char *failure = client->failure;
        if (is_due) {
            client->ticked = false;
            failure = check_in(client);
        }
        if (failure == NULL && (is_due || client->players != client->counter.players) &&
            !update_counter(client)) {
            failure = COUNTER_PATH;
        }
        client->failure = failure;
    }
}

agones_client *agones_start(uint16_t port, double reservation_seconds, sim_problem *problem) {
    agones_client *client = calloc(1, sizeof *client);
    int error = UV_ENOMEM;
    if (client != NULL) {
        client->port = port;
        client->reservation_ns = (uint64_t)(reservation_seconds * 1e9);
        error = uv_thread_create(&client->thread, run, client);
    }
    if (error != 0) {
        problem_set(problem, "", "cannot start a thread for Agones: %s", uv_strerror(error));
        free(client);
        return NULL;
    }
    return client;
}

static bool complain(const agones_client *client, const char *path, sim_problem *problem) {
    return problem_set(problem, "", "the Agones sidecar on port %u did not accept %s", client->port,
                       path);
}

bool agones_tick(agones_client *client, uint32_t players, uint32_t capacity, sim_problem *problem) {
    client->players = players;
    client->capacity = capacity;
    client->ticked = true;
    const char *failure = client->failure;
    const bool is_news = failure != NULL && failure != client->reported;
    client->reported = failure;
    return !is_news || complain(client, failure, problem);
}

bool agones_is_allocated(const agones_client *client) {
    return client->allocated;
}

bool agones_finish(agones_client *client, sim_problem *problem) {
    client->finishing = true;
    uv_thread_join(&client->thread);
    bool heard = false;
    for (int tries = 0; !heard && tries < SHUTDOWN_TRIES; tries++) {
        uv_sleep(tries > 0 ? ROUND_MS : 0);
        heard = sidecar_tell(client->port, "POST", "/shutdown", "{}");
    }
    complain(client, "/shutdown", problem);
    free(client);
    return heard;
}
