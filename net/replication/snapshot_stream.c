#include "net/replication/snapshot_stream.h"

#include <stdlib.h>
#include <string.h>

enum {
    SNAPSHOTS_PER_RANKING = 4,
    /* Commands on the environment may take up to one part in this many of a packet. */
    ENVIRONMENT_SHARE = 3,
    BAND_BITS = 16 + 8, /* Neighbours are sought along bands of the map, 256 m wide. */
};

void snapshot_stream_init(snapshot_stream *stream, size_t max_bytes, uint64_t first_tick) {
    memset(stream, 0, sizeof *stream);
    stream->max_bytes = max_bytes;
    stream->environment_tick = first_tick;
}

void snapshot_stream_free(snapshot_stream *stream) {
    free(stream->environment_bytes);
    stream->environment_bytes = NULL;
    additions_clear(&stream->additions);
    view_log_free(&stream->views);
}

static bool environment_fits(const snapshot_stream *stream, const match_history *history,
                             uint64_t since) {
    return history_environment_bits(history, since) <= stream->max_bytes * 8 / ENVIRONMENT_SHARE;
}

/* The acknowledged view, if it was really sent and a snapshot can still start from it. */
static const view_list *usable_baseline(const snapshot_stream *stream,
                                        const match_history *history) {
    const uint64_t tick = stream->baseline_tick;

    const bool usable = stream->has_baseline && tick >= history->whole_since &&
                        tick < history->tick && environment_fits(stream, history, tick);
    return usable ? view_log_at(&stream->views, tick, history->tick_rate) : NULL;
}

uint64_t snapshot_stream_turn(const snapshot_stream *stream, const match_history *history) {
    const view_list *baseline = usable_baseline(stream, history);
    const uint64_t age = baseline != NULL ? history->tick - stream->baseline_tick : 0;
    const uint64_t band = (uint32_t)stream->z >> BAND_BITS;
    return age << 48 | band << 32 | (uint32_t)stream->x;
}

/* One transfer travels at a time. */
static bool post_environment(snapshot_stream *stream, const sim_world *world) {
    if (!transfer_delivered(&stream->environment)) {
        return false;
    }
    const environment *env = world_environment(world);
    byte_writer writer = {0};
    environment_encode_against(env, &stream->additions, &writer);
    writer = (byte_writer){.data = malloc(writer.size), .capacity = writer.size};
    if (writer.data == NULL) {
        return false;
    }
    environment_encode_against(env, &stream->additions, &writer);
    additions_copy(&stream->additions, &env->additions);
    free(stream->environment_bytes);
    stream->environment_bytes = writer.data;
    stream->environment_tick = world_tick(world);
    stream->environment = (transfer_sender){
        .number = stream->environment.number + 1, .data = writer.data, .size = writer.size};
    return true;
}

static bool start_afresh(snapshot_stream *stream, const match_history *history,
                         const sim_world *world, snapshot_header *header) {
    if (!environment_fits(stream, history, stream->environment_tick) &&
        !post_environment(stream, world)) {
        return false;
    }
    const bool changed_since = stream->environment_tick < history->environment_since;
    header->since = changed_since ? stream->environment_tick : history->tick;
    header->environment = stream->environment.number;
    return true;
}

static void refresh_interest(snapshot_stream *stream, interest_index *index,
                             const match_history *history, const sim_level *level) {
    const entity_set *states = &history_at(history, history->tick)->states;
    const sim_person *person =
        (const sim_person *)entity_set_get(states, ENTITY_PERSON, stream->person);
    if (person != NULL) {
        const sim_boat *boat = (const sim_boat *)entity_set_get(states, ENTITY_BOAT, person->boat);
        stream->x = boat != NULL ? boat->x : person->x;
        stream->z = boat != NULL ? boat->z : person->z;
    }
    interest_rank(&stream->interest, index, stream->x, stream->z,
                  decimal_to_fixed(level_describe(level)->view_distance, 16),
                  view_log_newest(&stream->views));
}

bool snapshot_stream_write(snapshot_stream *stream, snapshot_composer *composer,
                           const match_history *history, const sim_world *world,
                           net_message *message) {
    const view_list *baseline = usable_baseline(stream, history);
    const uint64_t echo_age = history->tick - stream->echo_tick;
    snapshot_order order = {
        .header = {.tick = history->tick,
                   .since = stream->baseline_tick,
                   .has_baseline = baseline != NULL,
                   .person = stream->person,
                   .has_echo = stream->has_echo && echo_age <= SNAPSHOT_MAX_SPAN_TICKS,
                   .echo_sequence = stream->echo_sequence,
                   .echo_age = (uint32_t)echo_age},
        .baseline = baseline,
        .interest = &stream->interest,
        .max_bytes = stream->max_bytes,
    };
    if (baseline == NULL && !start_afresh(stream, history, world, &order.header)) {
        return false;
    }
    const uint32_t revision =
        stream->interest.visibility != NULL ? stream->interest.visibility->revision : 0;
    if (stream->snapshots_sent++ % SNAPSHOTS_PER_RANKING == 0 ||
        revision != stream->ranked_revision) {
        stream->ranked_revision = revision;
        refresh_interest(stream, composer_index(composer), history, world_level(world));
    } else {
        order.settled = stream->had_room && baseline == view_log_newest(&stream->views);
    }
    slot_key keys[VIEW_MAX_ENTITIES];
    view_list view = {.keys = keys};
    stream->had_room = composer_write(composer, &order, message, &view);
    view_log_add(&stream->views, history->tick, history->tick_rate, &view);
    return true;
}
