/* Measures a match on the testbed. What concerns clients counts only those that are not light. */
#ifndef TOOLS_CLI_BENCH_NETWORK_METER_H
#define TOOLS_CLI_BENCH_NETWORK_METER_H

#include "tools/testbed/testbed.h"

/* clang-format off */
#define NETWORK_FIGURES(X) \
    X(touching)        /* Percent of boats in contact with another. */ \
    X(speed)           /* m/s. */ \
    X(helm_changes)    /* For each boat, a second. */ \
    X(exact_boats)     /* That a snapshot leaves a client holding. */ \
    X(bits)            /* Of all that clients were sent, for each such boat. */ \
    X(uncorrected)     /* Percent of snapshots that leave the player's own boat as predicted. */ \
    X(correction_cm)   /* The 99th percentile over all snapshots. */ \
    X(client_ms)       /* All of a client's processor time, for each snapshot. */ \
    X(server_us)       /* From the step's end to the tick's, for each snapshot. */ \
    X(datagram_bytes)  /* The largest message to or from anyone, with ENet's headers. */
/* clang-format on */

#define FIGURE_MEMBER(name) double name;

typedef struct network_figures {
    NETWORK_FIGURES(FIGURE_MEMBER)
} network_figures;

/* It starts zeroed, and until meter_start notes nothing but the largest message. */
typedef struct network_meter {
    const net_testbed *bed;
    size_t largest_message;
    uint64_t boat_ticks, touching, helm_changes;
    double speeds;
    uint64_t *touched_at; /* By slot. */

    uint64_t snapshots, exact_boats, bytes;
    uint32_t correction_count, correction_capacity;
    double *corrections;
    tw_client_stats before; /* Of the client at work. */

    uint64_t server_snapshots_before;
    double started, client_ns, server_ns;
} network_meter;

match_journal meter_journal(network_meter *meter);
testbed_tap meter_tap(network_meter *meter);

bool meter_start(network_meter *meter, const net_testbed *bed, uint32_t seconds,
                 sim_problem *problem);
network_figures meter_read(network_meter *meter);
void meter_free(network_meter *meter);

#endif
