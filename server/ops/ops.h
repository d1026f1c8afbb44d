/* What an operator and a fleet see of a server: health, status, metrics, the admin interface and
 * Agones. docs/operating.md describes each. */
#ifndef SERVER_OPS_OPS_H
#define SERVER_OPS_OPS_H

#include "server/host/host.h"
#include "server/store/store.h"

#include <cJSON.h>
#include <truewake/server.h>

enum {
    OPS_MIN_SECRET_BYTES = 16,
    OPS_MAX_SECRET_BYTES = 256,
};

typedef struct server_ops server_ops;

/* The text must outlive the ops. */
typedef struct ops_settings {
    const char *admin_secret; /* Null turns the admin interface off. */
    const char *save_dir;     /* Null is the working directory. */
    bool public_metrics, public_admin;
    double idle_seconds;  /* Ends a match that all have left for so long; 0 is never. */
    uint16_t agones_port; /* Of the sidecar, or 0. */
} ops_settings;

/* For settings that a user gave, before anything is opened. */
bool ops_check(const ops_settings *settings, bool has_http, sim_problem *problem);

typedef struct account_order {
    const char *account;
    int64_t keys; /* How many the operator means to erase; negative if they do not say. */
} account_order;

/* Adds to the reply. TW_ERROR_NOT_READY asks the operator to do something first. */
typedef tw_result account_action(tw_server *server, const account_order *order, cJSON *reply,
                                 sim_problem *problem);

/* A server whose host is open, and what its public calls do not offer. */
typedef struct ops_subject {
    tw_server *server;
    server_host *host;
    bool (*save)(tw_server *server, const char *new_file, sim_problem *problem);
    saving_status (*describe_saving)(const tw_server *server);
    const uint64_t *dropped_log_lines;
    bool (*is_changing_level)(const tw_server *server);
    tw_result (*reload)(tw_server *server, const char **warning);
    tw_result (*message)(tw_server *server, const char *json, const char **reply);
    game_store *store;
    account_action *export_account, *erase_account;
} ops_subject;

server_ops *ops_open(const ops_subject *subject, const ops_settings *settings,
                     sim_problem *problem);

/* After each tick, with the time that it took. It may end the session. */
void ops_tick(server_ops *ops, uint64_t busy_ns);

/* Once the level that was asked for has loaded; or has not, for the reason `error`. */
void ops_report_level(server_ops *ops, const char *error);

/* After the host has closed, since Agones may then end the process. Null is allowed. */
void ops_close(server_ops *ops);

#endif
