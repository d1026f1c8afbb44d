#include "tools/cli/bench/network/meter.h"

#include "net/library/library.h"
#include "tools/cli/bench/results.h"

#include <math.h>
#include <stdlib.h>

/* ---- The match ---- */

static void note_input(void *context, sim_id person, sim_input input) {
    (void)person;
    (void)input;
    network_meter *meter = context;
    meter->helm_changes += meter->bed != NULL;
}

static void note_step(void *context, const sim_world *world) {
    network_meter *meter = context;
    if (meter->bed == NULL) {
        return;
    }
    for (uint32_t i = 0; i < world_count(world, ENTITY_BOAT); i++) {
        sim_boat boat;
        world_read(world, ENTITY_BOAT, i, boat.fields);
        meter->speeds += ldexp(hypot(boat.vx, boat.vz), -20);
        meter->boat_ticks++;
    }
    meter->touching += bench_count_touching(world, meter->touched_at);
    meter->started = bench_processor_ns();
}

match_journal meter_journal(network_meter *meter) {
    return (match_journal){.context = meter, .input = note_input, .stepped = note_step};
}

/* ---- The clients ---- */

static void note_message(void *context, testbed_player *player, bool to_server,
                         const net_message *message) {
    network_meter *meter = context;
    if (message->size > meter->largest_message) {
        meter->largest_message = message->size;
    }
    if (meter->bed != NULL && !to_server && !player->client->core->hello.light) {
        meter->bytes += message->size;
    }
}

static void note_outcome(network_meter *meter, const net_client *client) {
    if (client->stats.snapshots > meter->before.snapshots) {
        meter->snapshots++;
        meter->exact_boats += client->replica.latest->states.count[ENTITY_BOAT];
    }
    if (client->stats.corrections > meter->before.corrections &&
        meter->correction_count < meter->correction_capacity) {
        meter->corrections[meter->correction_count++] = client->stats.last_correction;
    }
}

static void note_work(void *context, testbed_player *player, bool begins) {
    network_meter *meter = context;
    if (meter->bed == NULL || (player != NULL && player->client->core->hello.light)) {
        return;
    }
    if (player == NULL) {
        meter->server_ns += begins ? 0 : bench_processor_ns() - meter->started;
    } else if (begins) {
        meter->before = player->client->core->stats;
        meter->started = bench_processor_ns();
    } else {
        meter->client_ns += bench_processor_ns() - meter->started;
        note_outcome(meter, player->client->core);
    }
}

testbed_tap meter_tap(network_meter *meter) {
    return (testbed_tap){meter, note_message, note_work};
}

/* ---- The whole ---- */

bool meter_start(network_meter *meter, const net_testbed *bed, uint32_t seconds,
                 sim_problem *problem) {
    meter->bed = bed;
    meter->server_snapshots_before = session_count(testbed_session(bed)).snapshots;
    meter->correction_capacity = testbed_player_count(bed) * (seconds + 1) * SNAPSHOTS_PER_SECOND;
    meter->corrections = malloc(meter->correction_capacity * sizeof *meter->corrections);
    meter->touched_at = calloc(ID_SLOTS, sizeof *meter->touched_at);
    return (meter->corrections != NULL && meter->touched_at != NULL) ||
           problem_set(problem, "", "out of memory");
}

static double correction_at_99th_percentile(network_meter *meter) {
    const uint64_t worse = meter->snapshots / 100;
    qsort(meter->corrections, meter->correction_count, sizeof *meter->corrections,
          bench_compare_numbers);
    return meter->correction_count > worse ? meter->corrections[meter->correction_count - 1 - worse]
                                           : 0;
}

network_figures meter_read(network_meter *meter) {
    const server_match *match = testbed_match(meter->bed);
    const double boat_ticks = (double)meter->boat_ticks;
    const double snapshots = (double)meter->snapshots;
    const double sent = (double)(session_count(testbed_session(meter->bed)).snapshots -
                                 meter->server_snapshots_before);
    const double tick_rate = level_tick_rate(world_level(match_world(match)));
    return (network_figures){
        .touching = 100 * (double)meter->touching / boat_ticks,
        .speed = meter->speeds / boat_ticks,
        .helm_changes = (double)meter->helm_changes * tick_rate / boat_ticks,
        .exact_boats = (double)meter->exact_boats / snapshots,
        .bits = 8 * (double)meter->bytes / (double)meter->exact_boats,
        .uncorrected = 100 * (1 - meter->correction_count / snapshots),
        .correction_cm = 100 * correction_at_99th_percentile(meter),
        .client_ms = meter->client_ns / 1e6 / snapshots,
        .server_us = meter->server_ns / 1e3 / sent,
        .datagram_bytes = (double)(meter->largest_message + DATAGRAM_MAX_BYTES - MESSAGE_MAX_BYTES),
    };
}

void meter_free(network_meter *meter) {
    free(meter->corrections);
    free(meter->touched_at);
}
