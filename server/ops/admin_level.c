/* The admin's request for another level. It is answered once that has loaded, or has failed to. */
#include "server/ops/admin.h"

#include "levels/file/source.h"

/* clang-format off */
#define LEVEL_ORDER_ROWS(X) \
    X(TEXT, level, "A stock level's name, or a file's path", SOURCE_PATH_CAPACITY)
RECORD_DECLARE(level_order, LEVEL_ORDER_ROWS);
RECORD_DEFINE(level_order, LEVEL_ORDER_ROWS)
/* clang-format on */

enum {
    LEVEL_TICKET = 1 /* Only one level loads at a time. */
};

bool admin_level(admin_call *call) {
    level_order order;
    if (!admin_read_body(call, level_order_schema(), &order)) {
        return false;
    }
    const ops_subject *subject = &call->ops->subject;
    if (subject->is_changing_level(subject->server)) {
        return admin_fail(call, 409, "", "the level is changing already");
    }
    if (tw_server_change_level(subject->server, order.level) != TW_OK) {
        return admin_fail(call, 400, "", tw_server_error(subject->server));
    }
    call->ticket = LEVEL_TICKET;
    return true;
}

typedef struct level_outcome {
    server_ops *ops;
    const char *error;
} level_outcome;

static void answer(void *context, http_response *response) {
    const level_outcome *outcome = context;
    admin_call call = {outcome->ops, .reply = cJSON_CreateObject()};
    admin_respond(&call, outcome->error == NULL || admin_fail(&call, 400, "", outcome->error),
                  response);
}

void ops_report_level(server_ops *ops, const char *error) {
    http_server *http = host_http(ops->subject.host);
    if (http != NULL) {
        http_answer_later(http, LEVEL_TICKET, &(level_outcome){ops, error}, answer);
    }
}
