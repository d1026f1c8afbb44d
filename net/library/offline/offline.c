#include "net/library/offline/offline.h"

#include "net/library/offline/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SPEED = 1000
};

/* ---- The world ---- */

bool offline_set_world(offline_client *offline, const sim_world *world) {
    const uint32_t boats = world_capacity(world, ENTITY_BOAT);
    const uint32_t people = world_capacity(world, ENTITY_PERSON);
    world_desc shape = offline->replay.shape;
    shape.max_boats = boats;
    shape.max_people = people;
    offline->previous = world_create(&shape);
    offline->directory.members = calloc(people + 1, sizeof *offline->directory.members);
    offline->directory.boats = calloc(boats + 1, sizeof *offline->directory.boats);
    offline->base.scene =
        (drawn_scene){.previous = offline->previous, .world = world, .fraction = 1};
    offline->base.tick_rate = offline->events.tick_rate = level_tick_rate(world_level(world));
    return offline->previous != NULL && offline->directory.members != NULL &&
           offline->directory.boats != NULL;
}

void offline_before_step(offline_client *offline) {
    world_copy(offline->previous, offline->base.scene.world);
}

void offline_after_step(offline_client *offline, bool with_events) {
    const sim_world *world = offline->base.scene.world;
    offline->base.status.tick = offline->base.status.confirmed_tick = world_tick(world);
    uint32_t count = 0;
    const sim_event *events = world_events(world, &count);
    for (uint32_t i = 0; with_events && i < count; i++) {
        event_log_add(&offline->events, &events[i], true);
    }
}

/* ---- The kind ---- */

static void update(tw_client *client, double now_seconds) {
    offline_client *offline = (offline_client *)client;
    const double elapsed = offline->has_time ? fmax(0, now_seconds - offline->now) : 0;
    offline->now = offline->has_time ? offline->now + elapsed : now_seconds;
    offline->has_time = true;
    const uint64_t tick = client->status.tick;
    if (client->status.state == TW_STATE_PLAYING) {
        offline->kind->advance(offline, elapsed);
    }
    if (client->status.tick != tick) {
        offline_fill_directory(offline);
    }
    client->views.pace = offline->flags & TW_TIMELINE_AT_END ? 0 : fmin(offline->speed, 1);
}

static void leave(tw_client *client) {
    client->status.state = TW_STATE_CLOSED;
    client->status.close_reason = TW_CLOSE_LEFT;
}

static void destroy(tw_client *client) {
    offline_client *offline = (offline_client *)client;
    if (offline->kind->free != NULL) {
        offline->kind->free(offline);
    }
    world_destroy(offline->previous);
    directory_free(&offline->directory);
    game_free(&offline->game);
    twr_replay_close(&offline->replay);
    free(offline->source);
}

static const client_kind any_offline_kind = {update, leave, destroy};

offline_client *offline_of(const tw_client *client, const offline_kind *kind) {
    offline_client *offline =
        client != NULL && client->kind == &any_offline_kind ? (offline_client *)client : NULL;
    return offline != NULL && (kind == NULL || offline->kind == kind) ? offline : NULL;
}

/* ---- Creating ---- */

static tw_result open_source(offline_client *offline, const tw_offline_desc *desc,
                             sim_problem *problem) {
    if ((desc->file == NULL) == (desc->bytes == NULL)) {
        problem_set(problem, "desc", "must have either a file or bytes");
        return TW_ERROR_ARGUMENT;
    }
    if (!sim_path_parse(getenv("TRUEWAKE_SIMD"), &offline->path, problem)) {
        problem_within(problem, "TRUEWAKE_SIMD");
        return TW_ERROR_UNSUPPORTED;
    }
    const size_t size = desc->file != NULL ? strlen(desc->file) + 1 : desc->byte_count;
    offline->source = malloc(size + 1);
    if (offline->source == NULL) {
        return TW_ERROR_MEMORY;
    }
    memcpy(offline->source, desc->file != NULL ? desc->file : desc->bytes, size);
    const twr_origin origin = {.file = desc->file != NULL ? offline->source : NULL,
                               .files = offline_system.files,
                               .bytes = offline->source,
                               .size = size,
                               .unpack = offline_system.unpack};
    if (!twr_replay_open(&offline->replay, &origin, offline->path)) {
        *problem = offline->replay.problem;
        return TW_ERROR_FILE;
    }
    return TW_OK;
}

static tw_result set_up(offline_client *offline, const offline_kind *kind,
                        const tw_offline_desc *given, sim_problem *problem) {
    offline->base = (tw_client){.kind = &any_offline_kind,
                                .status = {.state = TW_STATE_PLAYING, .level_progress = 1},
                                .events = &offline->events,
                                .game = &offline->game,
                                .directory = &offline->directory};
    offline->kind = kind;
    offline->names = &offline->replay.names;
    offline->speed = 1;
    tw_offline_desc desc;
    if (!library_take(&desc, sizeof desc, given)) {
        problem_set(problem, "desc", "must be given, with its size set");
        return TW_ERROR_ARGUMENT;
    }
    tw_result result = open_source(offline, &desc, problem);
    result = result != TW_OK ? result : kind->start(offline, &desc, problem);
    if (result == TW_OK) {
        offline_fill_directory(offline);
    }
    return result;
}

tw_result offline_create(const offline_kind *kind, const tw_offline_desc *desc, tw_client **client,
                         char *error, uint32_t error_size) {
    sim_problem problem = {0};
    if (client == NULL) {
        return library_explain(TW_ERROR_ARGUMENT, &problem, error, error_size);
    }
    offline_client *made = calloc(1, kind->size);
    const tw_result result = made != NULL ? set_up(made, kind, desc, &problem) : TW_ERROR_MEMORY;
    *client = made != NULL ? &made->base : NULL;
    if (result != TW_OK) {
        tw_client_destroy(*client);
        *client = NULL;
    }
    return library_explain(result, &problem, error, error_size);
}

/* ---- The timeline ---- */

tw_result tw_client_set_speed(tw_client *client, double speed) {
    offline_client *offline = offline_of(client, NULL);
    if (offline == NULL) {
        return offline_failure(client);
    }
    if (!(speed >= 0 && speed <= MAX_SPEED)) {
        return TW_ERROR_ARGUMENT;
    }
    offline->speed = speed;
    client->views.pace = fmin(client->views.pace, speed);
    return TW_OK;
}

tw_result tw_client_get_timeline(const tw_client *client, tw_timeline *timeline,
                                 uint32_t timeline_size) {
    const offline_client *offline = offline_of(client, NULL);
    if (offline == NULL) {
        return offline_failure(client);
    }
    const double rate = client->tick_rate;
    const tw_timeline out = {.start = (double)offline->first_tick / rate,
                             .end = (double)offline->last_tick / rate,
                             .time =
                                 ((double)client->status.tick - 1 + client->scene.fraction) / rate,
                             .speed = offline->speed,
                             .flags = offline->flags};
    return library_give(timeline, timeline_size, &out, sizeof out);
}

const char *tw_client_timeline_fault(const tw_client *client) {
    const offline_client *offline = offline_of(client, NULL);
    return offline != NULL ? offline->fault : "";
}
