/* What a client does with a snapshot. */
#include "net/client/client.h"

#include <math.h>

enum {
    NEWCOMER_SECONDS = 5 /* A crash undoes about one, and more on a slow disk. */
};

static void smooth(double *mean, double sample) {
    *mean = *mean == 0 ? sample : *mean + (sample - *mean) / 16;
}

static void take_echo(net_client *client, const snapshot_header *header) {
    const sent_packet *packet = header->has_echo && header->echo_age <= header->tick
                                    ? controls_acknowledge(&client->controls, header->echo_sequence)
                                    : NULL;
    if (packet == NULL) {
        return;
    }
    const uint64_t arrival_tick = header->tick - header->echo_age;
    clock_add_sample(&client->clock, packet->seconds, arrival_tick);

    /* A packet arrives, on average, halfway through a tick. */
    const double tick_rate = client->clock.tick_rate;
    const double held_seconds = (header->echo_age - 0.5) / tick_rate;
    smooth(&client->stats.round_trip, fmax(client->now - packet->seconds - held_seconds, 0));
    if (packet->end_tick != 0) {
        const double early_ticks = (double)(packet->end_tick - 1) - (double)arrival_tick;
        smooth(&client->stats.input_margin, early_ticks / tick_rate);
    }
}

static void accept(net_client *client, const snapshot_header *header) {
    const uint64_t interval = snapshot_interval(client->clock.tick_rate);
    if (client->confirmed) {
        client->stats.snapshots_lost += (header->tick - client->confirmed_tick - 1) / interval;
    }
    if (client->person == 0) {
        client->joined_tick = header->tick;
    }
    client->established |=
        header->tick > client->joined_tick + (uint64_t)NEWCOMER_SECONDS * client->clock.tick_rate;
    if (!header->has_baseline) {
        client->person = header->person;
        client->wants_reset = false;
    }
    client->stats.snapshots++;
    client->confirmed = true;
    client->confirmed_tick = header->tick;
    take_echo(client, header);
}

static void confirm(net_client *client) {
    const prediction_verdict verdict =
        prediction_judge(&client->prediction, &client->replica, &client->snapshot);
    replica_commit(&client->replica);
    client->stats.rollbacks += verdict.rolled_back;
    if (verdict.corrected) {
        client->stats.corrections++;
        client->stats.last_correction = verdict.correction_metres;
    }
    accept(client, &client->snapshot.header);
}

static bool take_body(net_client *client, bit_coder *reader) {
    const snapshot_header *header = &client->snapshot.header;
    const client_baseline *baseline =
        header->has_baseline ? replica_baseline(&client->replica, header->since) : NULL;
    if ((header->has_baseline && baseline == NULL) ||
        !snapshot_read_body(&client->snapshot, reader, baseline != NULL ? &baseline->states : NULL,
                            &client->storage)) {
        return false;
    }
    const replica_outcome outcome =
        replica_compute(&client->replica, &client->snapshot, &client->environment);
    if (outcome == REPLICA_AGREES) {
        confirm(client);
    } else if (outcome == REPLICA_DIFFERS) {
        client->stats.desyncs++;
        client->wants_reset = true;
        client->duties |= replica_keep_evidence(&client->replica) ? DUTY_EVIDENCE : 0U;
    } else if (outcome == REPLICA_NO_MEMORY) {
        client_close(client, TW_CLOSE_NO_MEMORY, "there is not enough memory for the environment");
    }
    return outcome != REPLICA_MALFORMED;
}

bool client_take_snapshot(net_client *client, const uint8_t *data, size_t size) {
    bit_coder reader = bits_reader(data, size);
    const snapshot_header *header = &client->snapshot.header;
    if (!client->ready ||
        !snapshot_read_header(&client->snapshot, &reader, client->clock.tick_rate,
                              client->confirmed_tick) ||
        (header->has_baseline && !client->confirmed)) {
        return false;
    }
    client->in_match = true;
    /* Snapshots that were on their way when a reset was asked for would only differ again. */
    const bool late = client->confirmed && header->tick <= client->confirmed_tick;
    if (late || (client->wants_reset && header->has_baseline)) {
        return true;
    }
    if (client->hello.light) {
        accept(client, header);
        return true;
    }
    client->snapshot.physics = level_physics(world_level(client->replica.world));
    return take_body(client, &reader);
}
