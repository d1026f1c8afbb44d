/* The inside of the ops, for the files of this folder. */
#ifndef SERVER_OPS_OPS_STATE_H
#define SERVER_OPS_OPS_STATE_H

#include "net/session/members.h"
#include "server/ops/agones.h"
#include "server/ops/ops.h"

#include <cJSON.h>

enum {
    TICK_BUCKETS = 10,
    FIRST_BUCKET_NS = 125000, /* Each later one is twice as long. */
};

struct server_ops {
    ops_settings settings;
    ops_subject subject;
    server_session *session;
    agones_client *agones;
    uint64_t started_ns, ticked_ns;
    uint64_t busy_ns;
    uint64_t tick_counts[TICK_BUCKETS + 1]; /* By how long they took. The last has no bound. */
    uint64_t occupied_ms;                   /* When a player last had a place, or was sent. */
    uint64_t admin_refusals;
};

typedef void ops_answer(void *ops, const http_request *request, http_response *response);

/* Refuses a request from another machine, unless `is_public`. */
bool ops_allow(const http_request *request, bool is_public, const char *option,
               http_response *response);

/* What /status and /metrics say of the saves. */
saving_status ops_saving(const server_ops *ops);

void ops_log(const server_ops *ops, uint32_t level, const char *format, ...) PRINTF_LIKE(3);

/* Takes the tree, which is null if memory ran out. */
void ops_reply(http_response *response, cJSON *tree);

/* metrics.c and admin.c */
ops_answer metrics_answer, admin_answer;

/* admin.c: all that follows the check of the secret. */
void admin_act(server_ops *ops, const http_request *request, http_response *response);

#endif
