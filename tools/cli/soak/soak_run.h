/* One run of the soak: faults and random commands for a while, then a sound network and disk, on
 * which all must come to agree. The seed decides everything. */
#ifndef TOOLS_CLI_SOAK_SOAK_RUN_H
#define TOOLS_CLI_SOAK_SOAK_RUN_H

#include "tools/cli/soak/client_faults.h"
#include "tools/cli/soak/server_faults.h"

typedef struct soak_run_desc {
    uint64_t seed;
    uint32_t clients;
    uint32_t milliseconds; /* Before the network heals. */
    link_weather link;     /* Between faults. */
    sim_path path;
} soak_run_desc;

typedef struct soak_run_totals {
    uint64_t ticks, joins, snapshots, desyncs;
    uint64_t rounds, level_changes;
    uint64_t recordings; /* That were verified. */
    uint64_t faults[FAULT_COUNT];
    uint64_t outages[OUTAGE_COUNT];
    uint64_t commands[COMMAND_TYPE_COUNT]; /* Those that were accepted. */
} soak_run_totals;

/* Adds to `totals`. It stops at the first broken invariant, and names it. */
bool soak_run_play(const soak_run_desc *desc, soak_run_totals *totals, sim_problem *problem);

#endif
