/* What goes wrong for the server of a soak: its disk fails, and meanwhile it stops or crashes. */
#ifndef TOOLS_CLI_SOAK_SERVER_FAULTS_H
#define TOOLS_CLI_SOAK_SERVER_FAULTS_H

#include "tools/cli/soak/saved_server.h"
#include "tools/testbed/testbed.h"

/* The faults of the disk have the numbers of their conditions, less one. */
enum {
    OUTAGE_STOP = DISK_FAULTS_END - 1,
    OUTAGE_CRASH,
    OUTAGE_COUNT,
};

/* Set the first three, and zero the rest. */
typedef struct outage_plan {
    saved_server *server;
    net_testbed *bed;
    random_stream random;

    uint32_t stops;
    int64_t disk_until_us;
    int64_t server_until_us; /* When it stops running, dying or being down. */
} outage_plan;

const char *outage_name(uint32_t outage);

/* Adds to `counts`. For a fault of the disk, that is the calls which it has hindered. */
void outages_count(const outage_plan *plan, uint64_t counts[OUTAGE_COUNT]);

/* Call before each tick. True if the server has resumed, and so has a new session. */
bool outages_advance(outage_plan *plan);

/* Leaves the server running on a sound disk. Gives the same. */
bool outages_end(outage_plan *plan);

#endif
