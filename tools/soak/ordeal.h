/* One run of the soak: faults and random commands for a while, then a sound network and disk, on
 * which all must come to agree. The seed decides everything. */
#ifndef TOOLS_SOAK_ORDEAL_H
#define TOOLS_SOAK_ORDEAL_H

#include "tools/soak/faults.h"
#include "tools/soak/outages.h"

typedef struct ordeal_desc {
    uint64_t seed;
    uint32_t clients;
    uint32_t milliseconds; /* Before the network heals. */
    link_weather link;     /* Between faults. */
    sim_path path;
} ordeal_desc;

typedef struct ordeal_totals {
    uint64_t ticks, joins, snapshots, desyncs;
    uint64_t recordings; /* That were verified. */
    uint64_t faults[FAULT_COUNT];
    uint64_t outages[OUTAGE_COUNT];
    uint64_t commands[COMMAND_TYPE_COUNT]; /* Those that were accepted. */
} ordeal_totals;

/* Adds to `totals`. It stops at the first broken invariant, and names it. */
bool ordeal_run(const ordeal_desc *desc, ordeal_totals *totals, sim_problem *problem);

#endif
