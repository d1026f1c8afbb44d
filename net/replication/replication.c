#include "net/replication/replication.h"

#include "net/replication/map.h"
#include "sim/number/sparse.h"
#include "sim/query/classes.h"

#include <stdlib.h>

enum {
    SNAPSHOTS_PER_PLAIN_VIEW = 2
};

typedef struct due_snapshot {
    uint64_t turn;
    match_viewer *viewer;
} due_snapshot;

struct match_replication {
    replication_desc desc;
    replication_counters counters;
    match_history history;
    snapshot_composer *composer;
    report_quota reports;
    map_page page;
    uint32_t next_phase;
    uint32_t viewer_end; /* No later slot has been used. */
    bool has_had_plain;  /* Some viewer has taken the plain view. */
    match_viewer *viewers;
    due_snapshot *due; /* Working memory. */
};

match_replication *replication_create(const replication_desc *desc) {
    match_replication *replication = calloc(1, sizeof *replication);
    if (replication == NULL) {
        return NULL;
    }
    replication->desc = *desc;
    replication->viewers = sparse_allocate(desc->max_viewers, sizeof *replication->viewers);
    replication->due = calloc(desc->max_viewers, sizeof *replication->due);
    if (history_init(&replication->history, desc->world, desc->is_resumed)) {
        replication->composer = composer_create(&replication->history);
    }
    if (replication->viewers == NULL || replication->due == NULL || replication->composer == NULL) {
        replication_destroy(replication);
        return NULL;
    }
    return replication;
}

void replication_destroy(match_replication *replication) {
    if (replication == NULL) {
        return;
    }
    for (uint32_t i = 0; i < replication->viewer_end; i++) {
        snapshot_stream_free(&replication->viewers[i].stream);
    }
    composer_destroy(replication->composer);
    history_free(&replication->history);
    free(replication->viewers);
    free(replication->due);
    free(replication);
}

replication_counters replication_count(const match_replication *replication) {
    return replication->counters;
}

/* ---- Viewers ---- */

match_viewer *replication_add_viewer(match_replication *replication, const viewer_desc *desc) {
    uint32_t slot = 0;
    while (slot < replication->viewer_end && replication->viewers[slot].stage != VIEWER_FREE) {
        slot++;
    }
    ASSERT(slot < replication->desc.max_viewers);
    replication->has_had_plain |= desc->plain;
    replication->viewer_end += slot == replication->viewer_end;
    match_viewer *viewer = &replication->viewers[slot];
    *viewer = (match_viewer){.stage = VIEWER_LOADING, .desc = *desc};
    snapshot_stream_init(&viewer->stream, desc->max_message_bytes, replication->desc.first_tick);
    return viewer;
}

void replication_start_viewer(match_replication *replication, match_viewer *viewer, sim_id person) {
    ASSERT(viewer->stage == VIEWER_LOADING);
    viewer->stage = VIEWER_STARTED;
    viewer->stream.person = person;
    viewer->phase = replication->next_phase++ % snapshot_interval(replication->history.tick_rate);
    replication->counters.spectators += person == 0;
}

void replication_remove_viewer(match_replication *replication, match_viewer *viewer) {
    ASSERT(viewer->stage != VIEWER_FREE);
    replication->counters.spectators -=
        viewer->stage == VIEWER_STARTED && viewer->stream.person == 0;
    snapshot_stream_free(&viewer->stream);
    viewer->stage = VIEWER_FREE;
}

desync_outcome replication_take_evidence(match_replication *replication, match_viewer *viewer,
                                         const uint8_t *data, size_t size) {
    return desync_report_add(&viewer->report, &replication->reports, &viewer->stream,
                             &replication->history, data, size);
}

/* ---- A tick ---- */

void replication_add_command(match_replication *replication, const sim_command *command) {
    history_add_command(&replication->history, replication->desc.world, command);
}

void replication_add_input(match_replication *replication, sim_id person, sim_input input) {
    history_add_input(&replication->history, person, input);
}

void replication_add_step(match_replication *replication) {
    history_add_step(&replication->history, replication->desc.world);
}

static int by_turn(const void *a, const void *b) {
    const uint64_t first = ((const due_snapshot *)a)->turn;
    const uint64_t second = ((const due_snapshot *)b)->turn;
    return (first > second) - (first < second);
}

static void send_snapshot(match_replication *replication, match_viewer *viewer) {
    net_message message;
    const bool written =
        snapshot_stream_write(&viewer->stream, replication->composer, &replication->history,
                              replication->desc.world, &message);
    viewer_send_pieces(viewer, &viewer->stream.environment);
    if (written) {
        replication->counters.snapshots++;
        replication->counters.snapshot_bytes += message.size;
        viewer_send(viewer, &message);
    }
}

void replication_send(match_replication *replication) {
    const sim_world *world = replication->desc.world;
    const match_history *history = &replication->history;
    ASSERT(history->tick == world_tick(world));
    const uint32_t interval = snapshot_interval(history->tick_rate);
    uint32_t count = 0;
    for (uint32_t i = 0; i < replication->viewer_end; i++) {
        match_viewer *viewer = &replication->viewers[i];
        if (viewer->stage != VIEWER_STARTED) {
            continue;
        }
        spectator_follow(viewer, world);
        if (viewer->phase != history->tick % interval) {
            continue;
        }
        if (!viewer->desc.plain) {
            replication->due[count++] =
                (due_snapshot){snapshot_stream_turn(&viewer->stream, history), viewer};
        } else if (history->tick / interval % SNAPSHOTS_PER_PLAIN_VIEW == 0) {
            plain_send_view(viewer, replication->composer, history, world);
            replication_send_news(replication, viewer);
        }
    }
    qsort(replication->due, count, sizeof *replication->due, by_turn);
    for (uint32_t i = 0; i < count; i++) {
        send_snapshot(replication, replication->due[i].viewer);
        replication_send_news(replication, replication->due[i].viewer);
    }
}

/* ---- At any time ---- */

void replication_send_near(match_replication *replication, const net_message *message, vec3 point,
                           int64_t radius) {
    const level_desc *level = level_describe(world_level(replication->desc.world));
    const int64_t reach = radius + decimal_to_fixed(level->view_distance, 16);
    for (uint32_t i = 0; i < replication->viewer_end; i++) {
        const match_viewer *viewer = &replication->viewers[i];
        if (viewer->stage == VIEWER_STARTED && fixed_abs(viewer->stream.x - point.x) <= reach &&
            fixed_abs(viewer->stream.z - point.z) <= reach) {
            viewer_send(viewer, message);
        }
    }
}

void replication_send_event(const match_replication *replication, const sim_event *event) {
    for (uint32_t i = 0; replication->has_had_plain && i < replication->viewer_end; i++) {
        const match_viewer *viewer = &replication->viewers[i];
        if (viewer->stage == VIEWER_STARTED && viewer->desc.plain) {
            plain_send_event(viewer, event);
        }
    }
}

void replication_send_news(const match_replication *replication, match_viewer *viewer) {
    if (replication->desc.values->revision > 0) {
        values_tell(replication->desc.values, &viewer->values,
                    &(value_order){replication->desc.world, viewer->stream.person,
                                   view_log_newest(&viewer->stream.views), viewer->desc.context,
                                   viewer->desc.send});
    }
    if (viewer->unsent_goal != NULL) {
        net_message message;
        message_write(&message, MESSAGE_GOAL, viewer->unsent_goal);
        viewer_send(viewer, &message);
        viewer->unsent_goal = NULL;
    }
}

void replication_turn_map_page(match_replication *replication) {
    map_turn_page(&replication->page, replication->desc.world);
}

void replication_send_map_page(const match_replication *replication, const match_viewer *viewer) {
    if (replication->page.end_slot == 0) {
        return; /* A resumed match has no page until its first turn. */
    }
    net_message message;
    map_page page = replication->page;
    for (uint32_t i = 0; viewer->desc.plain && i < page.count; i++) {
        page.boats[i].class =
            (uint8_t)world_level_class_like(replication->desc.world, page.boats[i].class);
    }
    map_write_page(&page, viewer->stream.interest.visibility, &message);
    viewer_send(viewer, &message);
}
