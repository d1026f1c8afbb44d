/* Turns a client's running totals into the recent rates that a debug display shows. */
#ifndef NET_CLIENT_LINK_METER_H
#define NET_CLIENT_LINK_METER_H

#include "truewake/client.h"

enum {
    METER_READINGS = 8 /* A quarter of a second apart. */
};

typedef struct meter_reading {
    double seconds;
    uint64_t snapshots, snapshots_lost, bytes_received, bytes_sent;
} meter_reading;

/* A zeroed one has seen nothing. */
typedef struct link_meter {
    uint64_t count;
    meter_reading readings[METER_READINGS];
} link_meter;

void meter_update(link_meter *meter, tw_client_stats *stats, double now_seconds);

#endif
