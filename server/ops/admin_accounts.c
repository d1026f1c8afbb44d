/* The admin's requests about all that is kept of one account. */
#include "server/ops/admin.h"

/* clang-format off */
#define ACCOUNT_ROWS(X) \
    X(TEXT,  account, "Whose data it is", NAME_CAPACITY) \
    X(WHOLE, keys,    "How many are to be erased", 0, UINT32_MAX, UNSET)
RECORD_DECLARE(admin_account, ACCOUNT_ROWS);
RECORD_DEFINE(admin_account, ACCOUNT_ROWS)
/* clang-format on */

static int status_of(tw_result failure) {
    switch (failure) {
    case TW_ERROR_ARGUMENT:
        return 400;
    case TW_ERROR_NOT_FOUND:
        return 404;
    case TW_ERROR_NOT_READY:
        return 409;
    default:
        return 500;
    }
}

static bool act(admin_call *call, account_action *action, bool takes_count) {
    admin_account target;
    if (!admin_read_body(call, admin_account_schema(), &target)) {
        return false;
    }
    if (target.account[0] == '\0') {
        return admin_fail(call, 400, "account", "must be given");
    }
    if (given(target.keys) && !takes_count) {
        return admin_fail(call, 400, "keys", "only erasing takes a count");
    }
    const account_order order = {target.account, given(target.keys) ? target.keys : -1};
    sim_problem problem;
    cJSON_AddStringToObject(call->reply, "account", target.account);
    const tw_result result = action(call->ops->subject.server, &order, call->reply, &problem);
    return result == TW_OK || admin_fail(call, status_of(result), problem.path, problem.message);
}

bool admin_export(admin_call *call) {
    return act(call, call->ops->subject.export_account, false);
}

bool admin_erase(admin_call *call) {
    return act(call, call->ops->subject.erase_account, true);
}
