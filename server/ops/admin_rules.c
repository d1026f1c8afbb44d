/* The admin's requests to a game's rules. */
#include "server/ops/admin.h"

static bool fail_with(admin_call *call, tw_result result) {
    const int status = result == TW_ERROR_NOT_FOUND                             ? 404
                       : result == TW_ERROR_NOT_READY                           ? 503
                       : result == TW_ERROR_ARGUMENT || result == TW_ERROR_FILE ? 400
                                                                                : 500;
    return admin_fail(call, status, "", tw_server_error(call->ops->subject.server));
}

bool admin_reload(admin_call *call) {
    if (!admin_require_no_body(call)) {
        return false;
    }
    const ops_subject *subject = &call->ops->subject;
    const char *warning = NULL;
    const tw_result result = subject->reload(subject->server, &warning);
    if (warning != NULL) {
        cJSON_AddStringToObject(call->reply, "warning", warning);
    }
    return result == TW_OK || fail_with(call, result);
}

bool admin_message(admin_call *call) {
    const ops_subject *subject = &call->ops->subject;
    const char *reply = NULL;
    const tw_result result =
        subject->message(subject->server, call->body[0] != '\0' ? call->body : "{}", &reply);
    if (result != TW_OK) {
        return fail_with(call, result);
    }
    cJSON_Delete(call->reply);
    call->reply = cJSON_CreateRaw(reply);
    return true;
}
