/* What came of a call to the backend. */
#ifndef SERVER_BACKEND_OUTCOME_H
#define SERVER_BACKEND_OUTCOME_H

#include "sim/schema/problem.h"

#include <stddef.h>
#include <stdint.h>

enum {
    BACKEND_MAX_BODY_BYTES = 64 << 10, /* Each way. */
    BACKEND_ERROR_CAPACITY = 256,
};

typedef struct backend_outcome {
    uint32_t status;                    /* Of HTTP; 0 if no whole answer came. */
    char *body;                         /* JSON on one line, for cJSON_free; or null. */
    char error[BACKEND_ERROR_CAPACITY]; /* Empty for a success. */
} backend_outcome;

/* An answer is a success if its status is 2xx, and its body is JSON or nothing. */
backend_outcome backend_judge(uint32_t status, const uint8_t *body, size_t size);
backend_outcome backend_failure(const char *format, ...) PRINTF_LIKE(1);
backend_outcome backend_timed_out(uint32_t timeout_ms);

#endif
