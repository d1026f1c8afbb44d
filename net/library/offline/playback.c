/* A recording, played through the calls of a live client. */
#include "net/library/offline/offline.h"
#include "net/library/offline/replayed_game.h"

#include <math.h>
#include <string.h>

enum {
    LEAP_SECONDS = 20 /* An update that covers more is a seek. */
};

typedef struct playback {
    offline_client offline;
    sim_id followed;
} playback;

/* Nothing after a fault can be played, so the timeline ends there. */
static void end_at_fault(offline_client *offline, uint64_t tick) {
    offline->last_tick = tick;
    offline->flags |= TW_TIMELINE_FAULTY;
    memcpy(offline->fault, offline->replay.problem.message, sizeof offline->fault);
}

static void choose_person(playback *player) {
    const sim_world *world = player->offline.replay.world;
    const bool takes_first = player->followed == 0 && world_count(world, ENTITY_PERSON) > 0;
    player->offline.base.status.person =
        (uint32_t)(takes_first ? world_id_at(world, ENTITY_PERSON, 0) : player->followed);
}

static void step(offline_client *offline, bool with_events) {
    offline_before_step(offline);
    if (!twr_replay_step(&offline->replay)) {
        end_at_fault(offline, offline->replay.tick);
        world_copy(offline->replay.world, offline->previous);
    }
    offline_after_step(offline, with_events);
    game_trace_projectiles(&offline->game, offline->replay.world);
}

/* Leaves the world at `tick`, and the one that is drawn from a tick before. */
static void leap(offline_client *offline, uint64_t tick) {
    twr_replay *replay = &offline->replay;
    if (!replayed_game_seek(&offline->game, replay, tick > 0 ? tick - 1 : 0)) {
        end_at_fault(offline, replay->tick);
        twr_replay_seek(replay, offline->last_tick);
    }
    offline_before_step(offline);
    offline_after_step(offline, false);
    if (replay->tick < tick && replay->tick < offline->last_tick) {
        step(offline, false);
    }
}

/* `position` is in ticks from the first. The world is kept at the first tick not before it. */
static void go_to(playback *player, double position, bool is_seek) {
    offline_client *offline = &player->offline;
    const twr_replay *replay = &offline->replay;
    position = fmax(0, fmin(position, (double)(offline->last_tick - offline->first_tick)));
    /* Seconds that stand for a whole tick seldom multiply back to it exactly. */
    position = fabs(position - round(position)) < 1e-6 ? round(position) : position;
    const uint64_t tick = offline->first_tick + (uint64_t)ceil(position);
    if (is_seek || tick > replay->tick + LEAP_SECONDS * (uint64_t)level_tick_rate(replay->level)) {
        leap(offline, tick);
    }
    while (replay->tick < tick && replay->tick < offline->last_tick) {
        step(offline, true);
    }
    const double fraction = replay->tick == tick ? 1 + position - ceil(position) : 1;
    const bool at_end = replay->tick == offline->last_tick && fraction == 1;
    offline->base.scene.fraction = fraction;
    offline->flags =
        (offline->flags & ~(uint32_t)TW_TIMELINE_AT_END) | (at_end ? TW_TIMELINE_AT_END : 0);
    choose_person(player);
}

static void advance(offline_client *offline, double seconds) {
    go_to((playback *)offline,
          (double)(offline->replay.tick - offline->first_tick) - 1 + offline->base.scene.fraction +
              seconds * offline->speed * level_tick_rate(offline->replay.level),
          false);
}

static void count_step(void *last_tick, const twr_entry *entry) {
    *(uint64_t *)last_tick += entry->kind == TWR_ENTRY_STEP;
}

static tw_result start(offline_client *offline, const tw_offline_desc *desc, sim_problem *problem) {
    (void)desc;
    twr_replay *replay = &offline->replay;
    if (!offline_set_world(offline, replay->world)) {
        return TW_ERROR_MEMORY;
    }
    offline->first_tick = offline->last_tick = replay->first_tick;
    twr_replay_skim(replay, count_step, &offline->last_tick);
    offline->flags = replay->status == TWR_TRUNCATED ? TW_TIMELINE_TRUNCATED : 0;
    if (!twr_replay_holds(replay)) {
        end_at_fault(offline, offline->last_tick);
    }
    replayed_game_follow(&offline->game, replay);
    go_to((playback *)offline, 0, true);
    *problem = replay->problem;
    return replay->status == TWR_OK ? TW_OK : TW_ERROR_FILE;
}

static const offline_kind playback_kind = {sizeof(playback), start, advance, NULL};

tw_result tw_client_create_playback(const tw_offline_desc *desc, tw_client **client, char *error,
                                    uint32_t error_size) {
    return offline_create(&playback_kind, desc, client, error, error_size);
}

tw_result tw_client_seek(tw_client *client, double seconds) {
    offline_client *offline = offline_of(client, &playback_kind);
    if (offline == NULL || isnan(seconds)) {
        return offline == NULL ? offline_failure(client) : TW_ERROR_ARGUMENT;
    }
    go_to((playback *)offline,
          seconds * level_tick_rate(offline->replay.level) - (double)offline->first_tick, true);
    offline_fill_directory(offline);
    event_log_forget(&offline->events);
    return TW_OK;
}

tw_result tw_client_follow(tw_client *client, tw_person_id person) {
    playback *player = (playback *)offline_of(client, &playback_kind);
    if (player == NULL || person > INT32_MAX) {
        return player == NULL ? offline_failure(client) : TW_ERROR_ARGUMENT;
    }
    player->followed = (sim_id)person;
    choose_person(player);
    return TW_OK;
}
