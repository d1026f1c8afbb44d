#include "net/client/link_meter.h"

static const double reading_seconds = 0.25;

static void measure(const meter_reading *from, const meter_reading *to, tw_client_stats *stats) {
    const double seconds = to->seconds - from->seconds;
    const double lost = (double)(to->snapshots_lost - from->snapshots_lost);
    const double due = lost + (double)(to->snapshots - from->snapshots);
    stats->loss = due > 0 ? lost / due : to->snapshots > 0;
    stats->receive_rate = (double)(to->bytes_received - from->bytes_received) / seconds;
    stats->send_rate = (double)(to->bytes_sent - from->bytes_sent) / seconds;
}

void meter_update(link_meter *meter, tw_client_stats *stats, double now_seconds) {
    const meter_reading now = {now_seconds, stats->snapshots, stats->snapshots_lost,
                               stats->bytes_received, stats->bytes_sent};
    if (meter->count > 0) {
        const meter_reading *newest = &meter->readings[(meter->count - 1) % METER_READINGS];
        if (now_seconds - newest->seconds < reading_seconds) {
            return;
        }
        const uint64_t oldest = meter->count < METER_READINGS ? 0 : meter->count % METER_READINGS;
        measure(&meter->readings[oldest], &now, stats);
    }
    meter->readings[meter->count++ % METER_READINGS] = now;
}
