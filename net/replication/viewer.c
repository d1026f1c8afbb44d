#include "net/replication/viewer.h"

#include <stdlib.h>
#include <string.h>

enum {
    SNAPSHOTS_PER_RANKING = 4,
    /* Commands on the environment may take up to one part in this many of a packet. */
    ENVIRONMENT_SHARE = 3,
    BAND_BITS = 16 + 8, /* Neighbours are sought along bands of the map, 256 m wide. */
};

void viewer_init(match_viewer *viewer, size_t max_bytes, uint64_t first_tick) {
    memset(viewer, 0, sizeof *viewer);
    viewer->max_bytes = max_bytes;
    viewer->environment_tick = first_tick;
}

void viewer_free(match_viewer *viewer) {
    free(viewer->environment_bytes);
    viewer->environment_bytes = NULL;
    view_log_free(&viewer->views);
}

static bool environment_fits(const match_viewer *viewer, const match_history *history,
                             uint64_t since) {
    return history_environment_bits(history, since) <= viewer->max_bytes * 8 / ENVIRONMENT_SHARE;
}

/* The acknowledged view, if it was really sent and a snapshot can still start from it. */
static const view_list *usable_baseline(const match_viewer *viewer, const match_history *history) {
    const uint64_t tick = viewer->baseline_tick;

    const bool usable = viewer->has_baseline && tick >= history->whole_since &&
                        tick < history->tick && environment_fits(viewer, history, tick);
    return usable ? view_log_at(&viewer->views, tick, history->tick_rate) : NULL;
}

uint64_t viewer_turn(const match_viewer *viewer, const match_history *history) {
    const view_list *baseline = usable_baseline(viewer, history);
    const uint64_t age = baseline != NULL ? history->tick - viewer->baseline_tick : 0;
    const uint64_t band = (uint32_t)viewer->z >> BAND_BITS;
    return age << 48 | band << 32 | (uint32_t)viewer->x;
}

/* One transfer travels at a time. */
static bool post_environment(match_viewer *viewer, const sim_world *world) {
    if (!transfer_delivered(&viewer->environment)) {
        return false;
    }
    byte_writer writer = {0};
    world_encode_environment(world, &writer);
    writer = (byte_writer){.data = malloc(writer.size), .capacity = writer.size};
    if (writer.data == NULL) {
        return false;
    }
    world_encode_environment(world, &writer);
    free(viewer->environment_bytes);
    viewer->environment_bytes = writer.data;
    viewer->environment_tick = world_tick(world);
    viewer->environment = (transfer_sender){
        .number = viewer->environment.number + 1, .data = writer.data, .size = writer.size};
    return true;
}

static bool start_afresh(match_viewer *viewer, const match_history *history, const sim_world *world,
                         snapshot_header *header) {
    if (!environment_fits(viewer, history, viewer->environment_tick) &&
        !post_environment(viewer, world)) {
        return false;
    }
    const bool changed_since = viewer->environment_tick < history->environment_since;
    header->since = changed_since ? viewer->environment_tick : history->tick;
    header->environment = viewer->environment.number;
    return true;
}

static void refresh_interest(match_viewer *viewer, interest_index *index,
                             const match_history *history, const sim_level *level) {
    const entity_set *states = &history_at(history, history->tick)->states;
    const sim_person *person =
        (const sim_person *)entity_set_get(states, ENTITY_PERSON, viewer->person);
    if (person != NULL) {
        const sim_boat *boat = (const sim_boat *)entity_set_get(states, ENTITY_BOAT, person->boat);
        viewer->x = boat != NULL ? boat->x : person->x;
        viewer->z = boat != NULL ? boat->z : person->z;
    }
    interest_rank(&viewer->interest, index, viewer->x, viewer->z,
                  decimal_to_fixed(level_describe(level)->view_distance, 16),
                  view_log_newest(&viewer->views));
}

bool viewer_write_snapshot(match_viewer *viewer, snapshot_composer *composer,
                           const match_history *history, const sim_world *world,
                           net_message *message) {
    const view_list *baseline = usable_baseline(viewer, history);
    const uint64_t echo_age = history->tick - viewer->echo_tick;
    snapshot_order order = {
        .header = {.tick = history->tick,
                   .since = viewer->baseline_tick,
                   .has_baseline = baseline != NULL,
                   .person = viewer->person,
                   .has_echo = viewer->has_echo && echo_age <= SNAPSHOT_MAX_SPAN_TICKS,
                   .echo_sequence = viewer->echo_sequence,
                   .echo_age = (uint32_t)echo_age},
        .baseline = baseline,
        .interest = &viewer->interest,
        .max_bytes = viewer->max_bytes,
    };
    if (baseline == NULL && !start_afresh(viewer, history, world, &order.header)) {
        return false;
    }
    if (viewer->snapshots_sent++ % SNAPSHOTS_PER_RANKING == 0) {
        refresh_interest(viewer, composer_index(composer), history, world_level(world));
    } else {
        order.settled = viewer->had_room && baseline == view_log_newest(&viewer->views);
    }
    slot_key keys[VIEW_MAX_ENTITIES];
    view_list view = {.keys = keys};
    viewer->had_room = composer_write(composer, &order, message, &view);
    view_log_add(&viewer->views, history->tick, history->tick_rate, &view);
    return true;
}
