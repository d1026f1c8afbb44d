/* A recording, played through the calls of a live client. */
#include "net/library/offline/stage.h"

#include <math.h>
#include <string.h>

enum {
    LEAP_SECONDS = 20 /* An update that covers more is a seek. */
};

typedef struct playback {
    offline_stage stage;
    sim_id followed;
} playback;

/* Nothing after a fault can be played, so the timeline ends there. */
static void end_at_fault(offline_stage *stage, uint64_t tick) {
    stage->last_tick = tick;
    stage->flags |= TW_TIMELINE_FAULTY;
    memcpy(stage->fault, stage->replay.problem.message, sizeof stage->fault);
}

static void choose_person(playback *player) {
    const sim_world *world = player->stage.replay.world;
    player->stage.core->person = player->followed == 0 && world_count(world, ENTITY_PERSON) > 0
                                     ? world_id_at(world, ENTITY_PERSON, 0)
                                     : player->followed;
}

static void hear(void *game, const twr_message *message) {
    game_receive(game, message->data, message->size);
}

static void step(offline_stage *stage, bool with_events) {
    stage_before_step(stage);
    if (!twr_replay_step(&stage->replay)) {
        end_at_fault(stage, stage->replay.tick);
        world_copy(stage->replay.world, stage->core->prediction.previous);
    }
    stage_after_step(stage, with_events);
    game_trace_projectiles(&stage->core->game, stage->replay.world);
}

/* A game's data is kept whole only between chunks, so this goes by way of the last such place. */
static bool seek_with_game(offline_stage *stage, uint64_t tick) {
    twr_replay *replay = &stage->replay;
    client_game *game = &stage->core->game;
    const uint64_t second = level_tick_rate(replay->level);
    twr_replay_seek(replay, tick > second ? tick - second : 0);
    do {
        if (bytes_left(&replay->entries) == 0) {
            game_restore(game, &replay->notes.states[TWR_STATE_PUBLIC]);
        }
    } while (replay->tick < tick && twr_replay_step(replay));
    game->read = game->received;
    game->landings_read = game->landed;
    return replay->status == TWR_OK;
}

/* Leaves the world at `tick`, and the one that is drawn from a tick before. */
static void leap(offline_stage *stage, uint64_t tick) {
    twr_replay *replay = &stage->replay;
    if (!seek_with_game(stage, tick > 0 ? tick - 1 : 0)) {
        end_at_fault(stage, replay->tick);
        twr_replay_seek(replay, stage->last_tick);
    }
    stage_before_step(stage);
    stage_after_step(stage, false);
    if (replay->tick < tick && replay->tick < stage->last_tick) {
        step(stage, false);
    }
}

/* `position` is in ticks from the first. The world is kept at the first tick not before it. */
static void go_to(playback *player, double position, bool is_seek) {
    offline_stage *stage = &player->stage;
    const twr_replay *replay = &stage->replay;
    position = fmax(0, fmin(position, (double)(stage->last_tick - stage->first_tick)));
    /* Seconds that stand for a whole tick seldom multiply back to it exactly. */
    position = fabs(position - round(position)) < 1e-6 ? round(position) : position;
    const uint64_t tick = stage->first_tick + (uint64_t)ceil(position);
    if (is_seek || tick > replay->tick + LEAP_SECONDS * (uint64_t)level_tick_rate(replay->level)) {
        leap(stage, tick);
    }
    while (replay->tick < tick && replay->tick < stage->last_tick) {
        step(stage, true);
    }
    offline_pace *pace = &stage->core->offline;
    pace->fraction = replay->tick == tick ? 1 + position - ceil(position) : 1;
    pace->at_end = replay->tick == stage->last_tick && pace->fraction == 1;
    choose_person(player);
}

static void advance(offline_stage *stage, double seconds) {
    const offline_pace *pace = &stage->core->offline;
    go_to((playback *)stage,
          (double)(stage->replay.tick - stage->first_tick) - 1 + pace->fraction +
              seconds * pace->speed * level_tick_rate(stage->replay.level),
          false);
}

static void count_step(void *last_tick, const twr_entry *entry) {
    *(uint64_t *)last_tick += entry->kind == TWR_ENTRY_STEP;
}

static tw_result start(offline_stage *stage, const tw_offline_desc *desc, sim_problem *problem) {
    (void)desc;
    twr_replay *replay = &stage->replay;
    stage->first_tick = stage->last_tick = replay->first_tick;
    twr_replay_skim(replay, count_step, &stage->last_tick);
    stage->flags = replay->status == TWR_TRUNCATED ? TW_TIMELINE_TRUNCATED : 0;
    if (!twr_replay_holds(replay)) {
        end_at_fault(stage, stage->last_tick);
    }
    replay->hooks = (twr_hooks){.context = &stage->core->game, .message = hear};
    go_to((playback *)stage, 0, true);
    *problem = replay->problem;
    return replay->status == TWR_OK ? TW_OK : TW_ERROR_FILE;
}

static const offline_kind playback_kind = {sizeof(playback), start, advance, NULL};

tw_result tw_client_create_playback(const tw_offline_desc *desc, tw_client **client, char *error,
                                    uint32_t error_size) {
    return stage_create(&playback_kind, desc, client, error, error_size);
}

tw_result tw_client_seek(tw_client *client, double seconds) {
    offline_stage *stage = stage_of(client, &playback_kind);
    if (stage == NULL || isnan(seconds)) {
        return stage == NULL ? stage_failure(client) : TW_ERROR_ARGUMENT;
    }
    go_to((playback *)stage,
          seconds * level_tick_rate(stage->replay.level) - (double)stage->first_tick, true);
    stage_fill_directory(stage);
    event_log_forget(&client->core.prediction.events);
    return TW_OK;
}

tw_result tw_client_follow(tw_client *client, tw_person_id person) {
    playback *player = (playback *)stage_of(client, &playback_kind);
    if (player == NULL || person > INT32_MAX) {
        return player == NULL ? stage_failure(client) : TW_ERROR_ARGUMENT;
    }
    player->followed = (sim_id)person;
    choose_person(player);
    return TW_OK;
}
