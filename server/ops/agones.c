#include "server/ops/agones.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>
#include <uv.h>

#define COUNTER_PATH "/v1beta1/counters/players"

enum {
    ROUND_MS = 100,
    ROUNDS_PER_HEALTH = 10, /* What has failed is tried again this often too. */
    WAIT_SECONDS = 1,       /* For each step of a request. */
    SHUTDOWN_TRIES = 3,
};

struct agones_client {
    uint16_t port;
    uint32_t max_players;
    uv_thread_t thread;
    atomic_bool ticked, finishing;
    atomic_uint players;
    _Atomic(const char *) failure; /* The path that the sidecar last refused; null if it is well. */
    const char *reported;
};

/* The answer is wanted only for its status, and HTTP/1.0 keeps that to one read. */
static bool request(const agones_client *client, const char *method, const char *path,
                    const char *body) {
    const struct sockaddr_in sidecar = {.sin_family = AF_INET,
                                        .sin_port = htons(client->port),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const struct timeval wait = {.tv_sec = WAIT_SECONDS};
    char text[256];
    const int length = snprintf(text, sizeof text,
                                "%s %s HTTP/1.0\r\nHost: localhost\r\nContent-Length: %zu\r\n"
                                "Content-Type: application/json\r\n\r\n%s",
                                method, path, strlen(body), body);
    char status[sizeof "HTTP/1.0 2"] = "";
    const int link = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (link >= 0) {
        if (setsockopt(link, SOL_SOCKET, SO_SNDTIMEO, &wait, sizeof wait) == 0 &&
            setsockopt(link, SOL_SOCKET, SO_RCVTIMEO, &wait, sizeof wait) == 0 &&
            connect(link, (const struct sockaddr *)&sidecar, sizeof sidecar) == 0 &&
            send(link, text, (size_t)length, MSG_NOSIGNAL) == length &&
            recv(link, status, sizeof status - 1, MSG_WAITALL) > 0) {
            /* Closing on unread bytes would reset the connection while the sidecar still writes. */
            recv(link, text, sizeof text, MSG_WAITALL);
        }
        close(link);
    }
    return strncmp(status, "HTTP/1.", strlen("HTTP/1.")) == 0 && status[sizeof status - 2] == '2';
}

static bool tell_players(const agones_client *client, uint32_t players) {
    char body[64];
    snprintf(body, sizeof body, "{\"count\":\"%" PRIu32 "\",\"capacity\":\"%" PRIu32 "\"}", players,
             client->max_players);
    return request(client, "PATCH", COUNTER_PATH, body);
}

static void run(void *context) {
    agones_client *client = context;
    bool ready = false;
    int64_t told_players = -1;
    for (uint64_t round = 0; !client->finishing; uv_sleep(ROUND_MS)) {
        if (!client->ticked) {
            continue;
        }
        const bool is_due = round++ % ROUNDS_PER_HEALTH == 0;
        const uint32_t players = client->players;
        const char *failure = is_due ? NULL : client->failure;
        if (is_due) {
            client->ticked = false;
            ready = ready || request(client, "POST", "/ready", "{}");
            failure = !ready                                      ? "/ready"
                      : !request(client, "POST", "/health", "{}") ? "/health"
                                                                  : NULL;
        }
        if (failure == NULL && players != told_players) {
            failure = tell_players(client, players) ? NULL : COUNTER_PATH;
            told_players = failure == NULL ? players : told_players;
        }
        client->failure = failure;
    }
}

agones_client *agones_start(uint16_t port, uint32_t max_players, sim_problem *problem) {
    agones_client *client = calloc(1, sizeof *client);
    int error = UV_ENOMEM;
    if (client != NULL) {
        client->port = port;
        client->max_players = max_players;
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

bool agones_tick(agones_client *client, uint32_t players, sim_problem *problem) {
    client->players = players;
    client->ticked = true;
    const char *failure = client->failure;
    const bool is_news = failure != NULL && failure != client->reported;
    client->reported = failure;
    return !is_news || complain(client, failure, problem);
}

bool agones_finish(agones_client *client, sim_problem *problem) {
    client->finishing = true;
    uv_thread_join(&client->thread);
    bool heard = false;
    for (int tries = 0; !heard && tries < SHUTDOWN_TRIES; tries++) {
        uv_sleep(tries > 0 ? ROUND_MS : 0);
        heard = request(client, "POST", "/shutdown", "{}");
    }
    complain(client, "/shutdown", problem);
    free(client);
    return heard;
}
