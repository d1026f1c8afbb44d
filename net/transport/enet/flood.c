#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for SO_ATTACH_FILTER. */
#include "net/transport/enet/flood.h"

#include "sim/number/assert.h"

#include <enet/utility.h>

#ifdef __linux__
#include <arpa/inet.h>
#include <linux/filter.h>
#include <sys/socket.h>

enum {
    SOURCE_ADDRESS_AT = SKF_NET_OFF + 12, /* In the IP header. */
    SOURCE_PORT_AT = 0,                   /* In the UDP header. */
    UDP_HEADER_BYTES = 8,
    OTHER_STEPS = 5,
    STEPS_PER_RULE = 5,
};

/* ENet stops reading at a datagram that is empty or too long, and does not say whose it was. So
 * those are always dropped here. */
static void attach_filter(const flood_guard *guard, ENetSocket socket) {
    struct sock_filter steps[STEPS_PER_RULE * FLOOD_MAX_RULES + OTHER_STEPS];
    struct sock_filter *step = steps;
    *step++ = (struct sock_filter){BPF_LD | BPF_W | BPF_LEN, .k = 0};
    *step++ = (struct sock_filter){BPF_JMP | BPF_JGT, .jf = 1, .k = UDP_HEADER_BYTES};
    *step++ = (struct sock_filter){BPF_JMP | BPF_JGT, .jf = 1,
                                   .k = UDP_HEADER_BYTES + ENET_PROTOCOL_MAXIMUM_MTU};
    *step++ = (struct sock_filter){BPF_RET, .k = 0};
    for (const flood_rule *rule = guard->rules; rule < guard->rules + guard->rule_count; rule++) {
        const uint16_t port = rule->source.port;
        *step++ = (struct sock_filter){BPF_LD | BPF_W | BPF_ABS, .k = (uint32_t)SOURCE_ADDRESS_AT};
        *step++ = (struct sock_filter){BPF_JMP | BPF_JEQ, .jf = 3, .k = ntohl(rule->source.host)};
        *step++ = (struct sock_filter){BPF_LD | BPF_H | BPF_ABS, .k = SOURCE_PORT_AT};
        *step++ = (struct sock_filter){BPF_JMP | BPF_JEQ, .jf = port != 0, .k = port};
        *step++ = (struct sock_filter){BPF_RET, .k = rule->drops ? 0 : UINT32_MAX};
    }
    *step++ = (struct sock_filter){BPF_RET, .k = UINT32_MAX};
    ASSERT(step <= steps + sizeof steps / sizeof *steps);
    const struct sock_fprog program = {(unsigned short)(step - steps), steps};
    /* If the new filter is refused, the old one is removed, or its blocks would never end. */
    if (setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &program, sizeof program) != 0) {
        setsockopt(socket, SOL_SOCKET, SO_DETACH_FILTER, &(int){0}, sizeof(int));
    }
}
#else
static void attach_filter(const flood_guard *guard, ENetSocket socket) {
    (void)guard;
    (void)socket;
}
#endif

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
        attach_filter(guard, socket);
    }
}
