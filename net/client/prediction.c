#include "net/client/prediction.h"

#include <string.h>

bool prediction_init(client_prediction *prediction, const client_mirror *mirror, sim_path path) {
    const sim_level *level = world_level(mirror->world);
    prediction->events.tick_rate = level_tick_rate(level);
    prediction->world = mirror_create_world(level, path, 2); /* What is exact, and what coasts. */
    return prediction->world != NULL && entity_set_init(&prediction->previous, prediction->world) &&
           entity_set_init(&prediction->shown, prediction->world) &&
           entity_set_init(&prediction->coast.states, mirror->world);
}

void prediction_free(client_prediction *prediction) {
    entity_set_free(&prediction->coast.states);
    entity_set_free(&prediction->previous);
    entity_set_free(&prediction->shown);
    world_destroy(prediction->world);
}

/* ---- Judging ---- */

static prediction_mark *mark_at(client_prediction *prediction, uint64_t tick) {
    return &prediction->marks[tick % (sizeof prediction->marks / sizeof *prediction->marks)];
}

static prediction_mark mark_of(const sim_world *world, sim_id person) {
    prediction_mark mark = {.valid = true, .tick = world_tick(world), .hash = world_hash(world)};
    if (world_get_person(world, person, &mark.person)) {
        world_get_boat(world, mark.person.boat, &mark.boat);
    }
    return mark;
}

static drawn_pose own_pose(const sim_level *level, const prediction_mark *mark) {
    drawn_pose pose = {0};
    if (mark->boat.id != 0) {
        drawn_pose_of(level, ENTITY_BOAT, mark->boat.fields, &pose);
    } else {
        drawn_pose_of(level, ENTITY_PERSON, mark->person.fields, &pose);
    }
    return pose;
}

static prediction_verdict compare_marks(const client_prediction *prediction,
                                        const prediction_mark *guess,
                                        const prediction_mark *truth) {
    prediction_verdict verdict = {.rolled_back = !prediction->stale && guess->hash != truth->hash};
    if (!prediction->corrected &&
        (memcmp(guess->person.fields, truth->person.fields, sizeof truth->person.fields) != 0 ||
         memcmp(guess->boat.fields, truth->boat.fields, sizeof truth->boat.fields) != 0)) {
        const drawn_pose guessed = own_pose(world_level(prediction->world), guess);
        const drawn_pose true_pose = own_pose(world_level(prediction->world), truth);
        verdict.corrected = true;
        verdict.correction_metres = drawn_pose_distance(&guessed, &true_pose);
    }
    return verdict;
}

prediction_verdict prediction_judge(client_prediction *prediction, client_mirror *mirror,
                                    const net_snapshot *snapshot) {
    if (!snapshot->header.has_baseline) {
        prediction->person = snapshot->header.person;
    }
    const prediction_mark truth = mark_of(mirror->world, prediction->person);
    const prediction_mark *guess = mark_at(prediction, truth.tick);
    const bool predicted = guess->valid && guess->tick == truth.tick;
    const prediction_verdict verdict =
        predicted ? compare_marks(prediction, guess, &truth) : (prediction_verdict){0};
    prediction->stale = prediction->stale || !predicted || verdict.rolled_back;
    prediction->corrected = prediction->corrected || verdict.corrected;

    for (uint32_t i = 0; i < mirror->event_count; i++) {
        event_log_add(&prediction->events, &mirror->events[i], true);
    }
    coast_advance(&prediction->coast, mirror, snapshot);
    return verdict;
}

/* ---- Running ---- */

static void step(client_prediction *prediction, const client_mirror *mirror,
                 const client_controls *controls) {
    sim_world *world = prediction->world;
    sim_input input;
    if (controls_input_at(controls, world_tick(world), &input)) {
        world_set_input(world, prediction->person, input);
    }
    world_step(world);
    uint32_t count = 0;
    const sim_event *events = world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        event_log_add(&prediction->events, &events[i], false);
    }
    if (mirror->hook.after_step != NULL) {
        mirror->hook.after_step(mirror->hook.context, world);
    }
    const uint64_t tick = world_tick(world);
    if ((tick - mirror->latest->tick) % snapshot_interval(prediction->events.tick_rate) == 0) {
        *mark_at(prediction, tick) = mark_of(world, prediction->person);
    }
}

static void rewind_to_latest(client_prediction *prediction, const client_baseline *latest) {
    world_reset(prediction->world, latest->tick);
    environment_restore(&latest->environment, prediction->world);
    entity_set_put(&latest->states, prediction->world);
    entity_set_put(&prediction->coast.states, prediction->world);
    event_log_rewind(&prediction->events, latest->tick);
    prediction->stale = prediction->corrected = false;
}

void prediction_run(client_prediction *prediction, const client_mirror *mirror,
                    const client_controls *controls, uint64_t tick) {
    sim_world *world = prediction->world;
    const uint64_t shown_tick = world_tick(world);
    const bool smooth = prediction->stale && shown_tick >= mirror->latest->tick;
    const uint64_t end = tick > shown_tick ? tick : shown_tick;
    if (prediction->stale) {
        entity_set_capture(&prediction->shown, world);
        entity_set_clear(&prediction->previous);
        rewind_to_latest(prediction, mirror->latest);
    }
    for (;; step(prediction, mirror, controls)) {
        if (smooth && world_tick(world) == shown_tick) {
            smoothing_absorb(&prediction->smoothing, &prediction->shown, world);
        }
        if (world_tick(world) >= end) {
            return;
        }
        if (world_tick(world) + 1 == end) {
            entity_set_capture(&prediction->previous, world);
        }
    }
}

bool prediction_drawn_pose(const client_prediction *prediction, entity_ref entity, double fraction,
                           drawn_pose *pose) {
    const sim_level *level = world_level(prediction->world);
    const int32_t index = world_find(prediction->world, entity.kind, entity.id);
    if (index < 0) {
        return false;
    }
    int32_t state[ENTITY_MAX_FIELDS];
    world_read(prediction->world, entity.kind, (uint32_t)index, state);
    if (!drawn_pose_of(level, entity.kind, state, pose)) {
        return false;
    }
    const int32_t *previous = entity_set_get(&prediction->previous, entity.kind, entity.id);
    drawn_pose from;
    if (previous != NULL && drawn_pose_of(level, entity.kind, previous, &from)) {
        *pose = drawn_pose_between(&from, pose, fraction);
    }
    smoothing_apply(&prediction->smoothing, entity, pose);
    return true;
}
