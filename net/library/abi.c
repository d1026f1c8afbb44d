#include "net/library/abi.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Any clock's reading is far below this, and its microseconds fit 64 bits. */
static const double time_limit_seconds = 1e12;

uint32_t tw_revision(void) {
    return TW_REVISION;
}

const char *tw_result_text(tw_result result) {
    static const char *const texts[] = {
        [TW_OK] = "success",
        [TW_ERROR_ARGUMENT] = "an argument is invalid",
        [TW_ERROR_MEMORY] = "there is not enough memory",
        [TW_ERROR_NOT_READY] = "it has not arrived yet",
        [TW_ERROR_NOT_FOUND] = "nothing here has that id",
        [TW_ERROR_EMPTY] = "the queue is empty",
        [TW_ERROR_NETWORK] = "the network is unusable",
        [TW_ERROR_UNSUPPORTED] = "this build or this machine cannot do that",
        [TW_ERROR_FILE] = "a file cannot be used",
        [TW_ERROR_FULL] = "a limit has been reached",
        [TW_ERROR_START] = "the server cannot start",
        [TW_ERROR_RULES] = "a hook of the script failed",
    };
    return (uint32_t)result < sizeof texts / sizeof *texts ? texts[result] : "an unknown result";
}

static void copy_resized(void *to, size_t to_size, const void *from, size_t from_size) {
    memset(to, 0, to_size);
    memcpy(to, from, to_size < from_size ? to_size : from_size);
}

tw_result library_give(void *to, uint32_t to_size, const void *from, size_t from_size) {
    if (to == NULL || to_size == 0) {
        return TW_ERROR_ARGUMENT;
    }
    copy_resized(to, to_size, from, from_size);
    return TW_OK;
}

bool library_take(void *to, size_t to_size, const void *from) {
    if (from == NULL || *(const uint32_t *)from < sizeof(uint32_t)) {
        return false;
    }
    copy_resized(to, to_size, from, *(const uint32_t *)from);
    return true;
}

tw_result library_explain(tw_result result, const sim_problem *problem, char *error,
                          uint32_t error_size) {
    if (error != NULL) {
        const char *message =
            problem->message[0] != '\0' ? problem->message : tw_result_text(result);
        snprintf(error, error_size, "%s%s%s", problem->path, problem->path[0] != '\0' ? ": " : "",
                 result != TW_OK ? message : "");
    }
    return result;
}

bool library_is_time(double seconds) {
    return fabs(seconds) < time_limit_seconds;
}
