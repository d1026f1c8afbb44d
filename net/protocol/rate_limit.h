/* A token bucket: it allows `per_second` events each second, and up to `burst` at once. */
#ifndef NET_PROTOCOL_RATE_LIMIT_H
#define NET_PROTOCOL_RATE_LIMIT_H

#include <stdbool.h>

/* A zeroed one allows a whole burst. */
typedef struct rate_limit {
    double busy_until;
} rate_limit;

bool rate_limit_take(rate_limit *limit, double now_seconds, double per_second, double burst);

#endif
