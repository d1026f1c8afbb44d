#include "net/library/offline/stage.h"

#include "net/library/offline/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SPEED = 1000
};

offline_stage *stage_of(const tw_client *client, const offline_kind *kind) {
    offline_stage *stage = client != NULL ? client->offline : NULL;
    return stage != NULL && (kind == NULL || stage->kind == kind) ? stage : NULL;
}

void stage_before_step(offline_stage *stage) {
    world_copy(stage->core->prediction.previous, stage->replay.world);
}

void stage_after_step(offline_stage *stage, bool with_events) {
    net_client *core = stage->core;
    core->confirmed_tick = world_tick(stage->replay.world);
    uint32_t count = 0;
    const sim_event *events = world_events(stage->replay.world, &count);
    for (uint32_t i = 0; with_events && i < count; i++) {
        event_log_add(&core->prediction.events, &events[i], true);
    }
}

/* ---- Creating ---- */

static tw_result open_source(offline_stage *stage, const tw_offline_desc *desc,
                             sim_problem *problem) {
    if ((desc->file == NULL) == (desc->bytes == NULL)) {
        problem_set(problem, "desc", "must have either a file or bytes");
        return TW_ERROR_ARGUMENT;
    }
    if (!sim_path_parse(getenv("TRUEWAKE_SIMD"), &stage->core->path, problem)) {
        problem_within(problem, "TRUEWAKE_SIMD");
        return TW_ERROR_UNSUPPORTED;
    }
    const size_t size = desc->file != NULL ? strlen(desc->file) + 1 : desc->byte_count;
    stage->source = malloc(size + 1);
    if (stage->source == NULL) {
        return TW_ERROR_MEMORY;
    }
    memcpy(stage->source, desc->file != NULL ? desc->file : desc->bytes, size);
    const twr_origin origin = {.file = desc->file != NULL ? stage->source : NULL,
                               .files = offline_system.files,
                               .bytes = stage->source,
                               .size = size,
                               .unpack = offline_system.unpack};
    if (!twr_replay_open(&stage->replay, &origin, stage->core->path)) {
        *problem = stage->replay.problem;
        return TW_ERROR_FILE;
    }
    return TW_OK;
}

static tw_result set_up(tw_client *client, const offline_kind *kind, const tw_offline_desc *given,
                        sim_problem *problem) {
    tw_offline_desc desc;
    if (!library_take(&desc, sizeof desc, given)) {
        problem_set(problem, "desc", "must be given, with its size set");
        return TW_ERROR_ARGUMENT;
    }
    offline_stage *stage = client->offline = calloc(1, kind->size);
    if (stage == NULL) {
        return TW_ERROR_MEMORY;
    }
    net_client *core = stage->core = &client->core;
    stage->kind = kind;
    tw_result result = open_source(stage, &desc, problem);
    if (result != TW_OK) {
        return result;
    }
    const world_desc *shape = &stage->replay.shape;
    core->state = TW_STATE_PLAYING;
    core->ready = true;
    core->offline = (offline_pace){.on = true, .fraction = 1, .speed = 1};
    core->prediction.world = stage->replay.world;
    core->prediction.previous = world_create(shape);
    core->clock.tick_rate = core->prediction.events.tick_rate = level_tick_rate(shape->level);
    stage->names = &stage->replay.names;
    result = core->prediction.previous != NULL && stage_make_directory(stage)
                 ? kind->start(stage, &desc, problem)
                 : TW_ERROR_MEMORY;
    if (result == TW_OK) {
        stage_fill_directory(stage);
    }
    return result;
}

tw_result stage_create(const offline_kind *kind, const tw_offline_desc *desc, tw_client **client,
                       char *error, uint32_t error_size) {
    sim_problem problem = {0};
    if (client == NULL) {
        return library_explain(TW_ERROR_ARGUMENT, &problem, error, error_size);
    }
    tw_client *made = calloc(1, sizeof *made);
    const tw_result result = made != NULL ? set_up(made, kind, desc, &problem) : TW_ERROR_MEMORY;
    if (result != TW_OK) {
        tw_client_destroy(made);
    }
    *client = result == TW_OK ? made : NULL;
    return library_explain(result, &problem, error, error_size);
}

/* ---- What the calls of a live client turn into ---- */

void offline_update(offline_stage *stage, double now_seconds) {
    net_client *core = stage->core;
    const double elapsed = core->has_time ? fmax(0, now_seconds - core->now) : 0;
    core->now = core->has_time ? core->now + elapsed : now_seconds;
    core->has_time = true;
    const uint64_t tick = core->confirmed_tick;
    if (core->state == TW_STATE_PLAYING) {
        stage->kind->advance(stage, elapsed);
    }
    if (core->confirmed_tick != tick) {
        stage_fill_directory(stage);
    }
}

void offline_destroy(offline_stage *stage) {
    if (stage == NULL) {
        return;
    }
    if (stage->kind->free != NULL) {
        stage->kind->free(stage);
    }
    world_destroy(stage->core->prediction.previous);
    stage->core->prediction.world = stage->core->prediction.previous = NULL;
    twr_replay_close(&stage->replay);
    free(stage->source);
    free(stage);
}

/* ---- Public ---- */

tw_result tw_client_set_speed(tw_client *client, double speed) {
    if (stage_of(client, NULL) == NULL) {
        return stage_failure(client);
    }
    if (!(speed >= 0 && speed <= MAX_SPEED)) {
        return TW_ERROR_ARGUMENT;
    }
    client->core.offline.speed = speed;
    return TW_OK;
}

tw_result tw_client_get_timeline(const tw_client *client, tw_timeline *timeline,
                                 uint32_t timeline_size) {
    const offline_stage *stage = stage_of(client, NULL);
    if (stage == NULL) {
        return stage_failure(client);
    }
    const offline_pace *pace = &client->core.offline;
    const double rate = level_tick_rate(stage->replay.level);
    const tw_timeline out = {.start = (double)stage->first_tick / rate,
                             .end = (double)stage->last_tick / rate,
                             .time =
                                 ((double)client->core.confirmed_tick - 1 + pace->fraction) / rate,
                             .speed = pace->speed,
                             .flags = stage->flags | (pace->at_end ? TW_TIMELINE_AT_END : 0)};
    return library_give(timeline, timeline_size, &out, sizeof out);
}

const char *tw_client_timeline_fault(const tw_client *client) {
    const offline_stage *stage = stage_of(client, NULL);
    return stage != NULL ? stage->fault : "";
}
