#include "net/protocol/rate_limit.h"

#include "sim/number/assert.h"

#include <math.h>

bool rate_limit_take(rate_limit *limit, double now_seconds, double per_second, double burst) {
    ASSERT(per_second > 0);
    const double start =
        limit->busy_until != 0 ? fmax(limit->busy_until, now_seconds) : now_seconds;
    const bool allowed = (start - now_seconds) * per_second < burst - 0.5;
    if (allowed) {
        limit->busy_until = start + 1 / per_second;
    }
    return allowed;
}
