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
    withheld_free(&stream->withheld);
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
                        tick >= stream->withheld.since && tick < history->tick &&
                        environment_fits(stream, history, tick);
    return usable ? view_log_at(&stream->views, tick, history->tick_rate) : NULL;
}

uint64_t snapshot_stream_turn(const snapshot_stream *stream, const match_history *history) {
    const view_list *baseline = usable_baseline(stream, history);
    const uint64_t age = baseline != NULL ? history->tick - stream->baseline_tick : 0;
    const uint64_t band = (uint32_t)stream->z >> BAND_BITS;
    return age << 48 | band << 32 | (uint32_t)stream->x;
}

static uint32_t next_transfer(const snapshot_stream *stream) {
    return stream->environment.number + 1;
}

static bool start_transfer(snapshot_stream *stream, const environment *env) {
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
    stream->environment = (transfer_sender){
        .number = next_transfer(stream), .data = writer.data, .size = writer.size};
    return true;
}

/* The environment as it is, without the hulls that are secrets. False without memory. */
static bool post_environment(snapshot_stream *stream, const client_sight *sight) {
    const environment *whole = world_environment(sight->world);
    environment shown = *whole;
    shown.additions = (sim_additions){0};
    additions_copy(&shown.additions, &whole->additions);
    withheld_hulls withheld;
    const bool posted =
        withheld_choose(&withheld, sight) &&
        additions_remove_hulls(&shown.additions, withheld.boats, withheld.count, NULL) &&
        start_transfer(stream, &shown);
    additions_clear(&shown.additions);
    withheld_free(posted ? &stream->withheld : &withheld);
    if (posted) {
        stream->withheld = withheld;
        stream->environment_tick = world_tick(sight->world);
    }
    return posted;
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

static snapshot_order make_order(const snapshot_stream *stream, const match_history *history,
                                 const view_list *baseline) {
    const uint64_t echo_age = history->tick - stream->echo_tick;
    const bool changed_since = stream->environment_tick < history->environment_since;
    const uint64_t fresh_start = changed_since ? stream->environment_tick : history->tick;
    return (snapshot_order){
        .header = {.tick = history->tick,
                   .since = baseline != NULL ? stream->baseline_tick : fresh_start,
                   .has_baseline = baseline != NULL,
                   .person = stream->person,
                   .environment = stream->environment.number,
                   .has_echo = stream->has_echo && echo_age <= SNAPSHOT_MAX_SPAN_TICKS,
                   .echo_sequence = stream->echo_sequence,
                   .echo_age = (uint32_t)echo_age},
        .baseline = baseline,
        .interest = &stream->interest,
        .max_bytes = stream->max_bytes,
    };
}

/* Chooses a snapshot that builds on a new transfer of the environment, and starts that. */
static bool start_over(snapshot_stream *stream, snapshot_composer *composer,
                       const match_history *history, const client_sight *sight, view_list *view) {
    snapshot_order order = make_order(stream, history, NULL);
    order.header.since = history->tick;
    order.header.environment = next_transfer(stream);
    stream->had_room = composer_choose(composer, &order, view);
    return post_environment(stream, sight);
}

bool snapshot_stream_write(snapshot_stream *stream, snapshot_composer *composer,
                           const match_history *history, const sim_world *world,
                           net_message *message) {
    const view_list *baseline = usable_baseline(stream, history);
    const bool may_go_on =
        baseline != NULL || environment_fits(stream, history, stream->environment_tick);
    const bool may_start_over = transfer_delivered(&stream->environment); /* One at a time. */
    if (!may_go_on && !may_start_over) {
        return false;
    }
    snapshot_order order = make_order(stream, history, baseline);
    const uint32_t revision =
        stream->interest.visibility != NULL ? stream->interest.visibility->revision : 0;
    if (stream->snapshots_sent++ % SNAPSHOTS_PER_RANKING == 0 ||
        revision != stream->ranked_revision) {
        stream->ranked_revision = revision;
        refresh_interest(stream, composer_index(composer), history, world_level(world));
    } else {
        order.settled =
            stream->had_room && baseline != NULL && baseline == view_log_newest(&stream->views);
    }
    slot_key keys[2][VIEW_MAX_ENTITIES];
    view_list usual = {.keys = keys[0]}, fresh = {.keys = keys[1]};
    const client_sight sight = {world, stream->interest.visibility, {&usual, &fresh}};
    stream->had_room = may_go_on && composer_choose(composer, &order, &usual);
    const bool goes_on =
        may_go_on && !composer_steps_any(composer, &stream->withheld) &&
        withheld_is_current(&stream->withheld, &sight, history, order.header.since);
    if (!goes_on && !(may_start_over && start_over(stream, composer, history, &sight, &fresh))) {
        stream->had_room = false;
        return false;
    }
    composer_write(composer, world, &stream->withheld, message);
    stream->withheld.sent_tick = history->tick;
    stream->withheld.sent_revision = revision;
    view_log_add(&stream->views, history->tick, history->tick_rate, goes_on ? &usual : &fresh);
    return true;
}
