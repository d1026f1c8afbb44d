/* What the admin interface's actions share. admin.c has the table of them. */
#ifndef SERVER_OPS_ADMIN_H
#define SERVER_OPS_ADMIN_H

#include "levels/file/report.h"
#include "server/ops/ops_state.h"

/* An action adds to the reply, or fails with a status and a line in the report. */
typedef struct admin_call {
    server_ops *ops;
    const char *body;
    cJSON *reply; /* An object, which is given the tick; or any JSON, as a raw node. */
    int status;
    uint64_t ticket; /* Or the reply comes later, by this. */
    level_report report;
} admin_call;

/* Each is false for a failure. */
bool admin_fail(admin_call *call, int status, const char *path, const char *why);
bool admin_read_body(admin_call *call, const sim_schema *schema, void *record);
bool admin_require_no_body(admin_call *call);

/* Takes the reply. */
void admin_respond(admin_call *call, bool succeeded, http_response *response);

/* admin_level.c */
bool admin_level(admin_call *call);

/* admin_accounts.c */
bool admin_export(admin_call *call);
bool admin_erase(admin_call *call);

/* admin_rules.c */
bool admin_reload(admin_call *call);
bool admin_message(admin_call *call);

#endif
