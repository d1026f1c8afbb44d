#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for SO_ATTACH_FILTER. */
#include "net/transport/enet/flood.h"

#include "sim/number/assert.h"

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
void flood_attach_filter(const flood_guard *guard, ENetSocket socket) {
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
