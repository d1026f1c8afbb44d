#include "net/transport/enet/flood.h"

#include "sim/number/assert.h"

#include <enet/utility.h>

static bool is_covered(const flood_guard *guard, const ENetAddress *source) {
    for (uint32_t i = 0; i < guard->rule_count; i++) {
        const ENetAddress *ruled = &guard->rules[i].source;
        if (ruled->host == source->host && (ruled->port == 0 || ruled->port == source->port)) {
            return true;
        }
    }
    return false;
}

/* The Boyer-Moore majority vote finds the main source without a table that a flood could fill. */
bool flood_note(flood_guard *guard, const ENetAddress *source, double now_seconds) {
    if (guard->lead == 0 && guard->suspect != source->host) {
        guard->suspect = source->host;
        guard->pace = (rate_limit){0};
    }
    if (guard->suspect != source->host) {
        ASSERT(guard->lead > 0);
        guard->lead--;
        return false;
    }
    guard->lead = ENET_MIN(guard->lead + 1, FLOOD_BURST);
    return !rate_limit_take(&guard->pace, now_seconds, FLOOD_PER_SECOND, FLOOD_BURST) &&
           !is_covered(guard, source);
}

bool flood_add_rule(flood_guard *guard, ENetAddress source, bool drops, double now_seconds) {
    if (guard->rule_count == FLOOD_MAX_RULES) {
        return false;
    }
    guard->rules[guard->rule_count++] =
        (flood_rule){source, drops, now_seconds + FLOOD_BLOCK_SECONDS};
    guard->attached = false;
    return true;
}

void flood_apply(flood_guard *guard, ENetSocket socket, double now_seconds) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < guard->rule_count; i++) {
        if (guard->rules[i].end_seconds > now_seconds) {
            guard->rules[kept++] = guard->rules[i];
        }
    }
    guard->attached &= kept == guard->rule_count;
    guard->rule_count = kept;
    if (!guard->attached) {
        guard->attached = true;
        flood_attach_filter(guard, socket);
    }
}
