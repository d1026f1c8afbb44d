#include "server/backend/outcome.h"

#include "levels/json/text.h"

#include <stdarg.h>
#include <stdio.h>

backend_outcome backend_failure(const char *format, ...) {
    backend_outcome outcome = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(outcome.error, sizeof outcome.error, format, arguments);
    va_end(arguments);
    return outcome;
}

backend_outcome backend_timed_out(uint32_t timeout_ms) {
    return backend_failure("no answer within %u ms", timeout_ms);
}

backend_outcome backend_judge(uint32_t status, const uint8_t *body, size_t size) {
    if (size > BACKEND_MAX_BODY_BYTES) {
        return backend_failure("the answer is larger than %d KiB", BACKEND_MAX_BODY_BYTES >> 10);
    }
    cJSON *tree = size > 0 ? json_parse(body, size, &(sim_problem){0}) : NULL;
    char *json = tree != NULL ? json_print(tree) : NULL;
    cJSON_Delete(tree);
    backend_outcome outcome = {0};
    if (status / 100 != 2) {
        outcome = backend_failure("the backend answered with status %u", status);
    } else if (size > 0 && json == NULL) {
        outcome = backend_failure("the answer is not JSON");
    }
    outcome.status = status;
    outcome.body = json;
    return outcome;
}
