/* Lets so many things through each second, and saves up for bursts. */
#ifndef NET_PROTOCOL_RATE_LIMIT_H
#define NET_PROTOCOL_RATE_LIMIT_H

#include <stdbool.h>

/* A zeroed one is full. */
typedef struct rate_limit {
    double busy_until;
} rate_limit;

bool rate_limit_take(rate_limit *limit, double now_seconds, double per_second, double burst);

#endif
