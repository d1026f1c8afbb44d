#include "net/client/prediction.h"

#include "net/client/rollback_scope.h"
#include "net/protocol/press.h"

#include <string.h>

enum {
    VIEWS_HELD = 2 /* What is exact, and as much again that coasts. */
};

bool prediction_init(client_prediction *prediction, const client_replica *replica, sim_path path) {
    const sim_level *level = world_level(replica->world);
    prediction->events.tick_rate = level_tick_rate(level);
    prediction->world = replica_create_world(level, path, VIEWS_HELD);
    prediction->previous = replica_create_world(level, path, VIEWS_HELD);
    prediction->rerun = replica_create_world(level, path, VIEWS_HELD);
    return prediction->world != NULL && prediction->previous != NULL && prediction->rerun != NULL &&
           entity_set_init(&prediction->coast.states, replica->world);
}

void prediction_free(client_prediction *prediction) {
    entity_set_free(&prediction->coast.states);
    world_destroy(prediction->world);
    world_destroy(prediction->previous);
    world_destroy(prediction->rerun);
}

static predicted_tick *predicted_tick_at(client_prediction *prediction, uint64_t tick) {
    return &prediction->predicted_ticks[tick % (INPUT_MAX_LEAD_TICKS + 1)];
}

/* ---- Judging ---- */

static drawn_pose own_pose(const sim_world *world, const own_states *own) {
    drawn_pose drawn = {0};
    if (own->boat.id != 0) {
        drawn_pose_of(world, ENTITY_BOAT, own->boat.fields, &drawn);
    } else {
        drawn_pose_of(world, ENTITY_PERSON, own->person.fields, &drawn);
    }
    return drawn;
}

static void judge_own(client_prediction *prediction, const own_states *guess,
                      const sim_world *confirmed, prediction_verdict *verdict) {
    const own_states truth = own_states_of(confirmed, prediction->person);
    const bool same =
        memcmp(guess->person.fields, truth.person.fields, sizeof truth.person.fields) == 0 &&
        memcmp(guess->boat.fields, truth.boat.fields, sizeof truth.boat.fields) == 0;
    if (!same && !prediction->corrected) {
        const drawn_pose guessed = own_pose(prediction->world, guess);
        const drawn_pose true_pose = own_pose(confirmed, &truth);
        prediction->corrected = verdict->corrected = true;
        verdict->correction_metres = drawn_pose_distance(&guessed, &true_pose);
    }
}

static bool was_stepped(const void *context, sim_id boat) {
    const net_snapshot *snapshot = context;
    for (uint32_t i = 0; i < snapshot->entry_count; i++) {
        const snapshot_entry *entry = &snapshot->entries[i];
        if (entry->kind == ENTITY_BOAT && fate_is_resimulated(entry->fate) &&
            *entry->then == boat) {
            return true;
        }
    }
    return false;
}

static void confirm_events(event_log *log, const client_replica *replica,
                           const net_snapshot *snapshot) {
    for (uint32_t i = 0; i < replica->event_count; i++) {
        event_log_add(log, &replica->events[i], true);
    }
    event_log_settle(log, snapshot->header.tick, was_stepped, snapshot);
}

/* What was predicted before a first snapshot is of a future that the server has lost. */
static void start_over(client_prediction *prediction) {
    world_reset(prediction->world, 0);
    memset(prediction->predicted_ticks, 0, sizeof prediction->predicted_ticks);
    prediction->smoothing.count = 0;
    prediction->removals.count = 0;
    event_log_abandon(&prediction->events);
}

prediction_verdict prediction_judge(client_prediction *prediction, client_replica *replica,
                                    const net_snapshot *snapshot) {
    if (replica->latest == NULL) {
        start_over(prediction);
    }
    if (!snapshot->header.has_baseline) {
        prediction->person = snapshot->header.person;
    }
    prediction_verdict verdict = {0};
    rollback_extent extent = ROLLBACK_ALL;
    const predicted_tick *guess = predicted_tick_at(prediction, snapshot->header.tick);
    if (guess->valid && guess->tick == snapshot->header.tick) {
        if (predicted_tick_compare(guess, &replica->pending, &prediction->surprises)) {
            extent = prediction->surprises.count > 0 ? ROLLBACK_PART : ROLLBACK_NONE;
        }
        verdict.rolled_back = extent != ROLLBACK_NONE && prediction->due == ROLLBACK_NONE;
        judge_own(prediction, &guess->own, replica->world, &verdict);
    }
    prediction->due = extent > prediction->due ? extent : prediction->due;

    confirm_events(&prediction->events, replica, snapshot);
    removal_log_note(&prediction->removals, snapshot, &replica->pending.states);
    extrapolation_advance(&prediction->coast, replica, snapshot);
    return verdict;
}

/* ---- Running ---- */

typedef struct prediction_pass {
    client_prediction *prediction;
    const client_replica *replica;
    const client_controls *controls;
    sim_world *world;
    bool whole; /* Or else `world` holds only a part, and what it finds amends the rest. */
} prediction_pass;

static void put_all(sim_world *to, const sim_world *from) {
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < world_count(from, kind); i++) {
            int32_t state[ENTITY_MAX_FIELDS];
            world_read(from, kind, i, state);
            world_put(to, kind, state, NULL);
        }
    }
}

static void act(const prediction_pass *pass) {
    const sim_id person = pass->prediction->person;
    const uint64_t tick = world_tick(pass->world);
    button_press press;
    sim_command command;
    if (controls_next_press(pass->controls, pass->replica->latest->tick, tick, &press) &&
        press.tick == tick && press_decide(pass->world, person, press.button, &command)) {
        world_apply(pass->world, &command, NULL);
    }
    sim_input input;
    if (controls_input_at(pass->controls, tick, &input)) {
        world_set_input(pass->world, person, input);
    }
}

static void step(const prediction_pass *pass) {
    client_prediction *prediction = pass->prediction;
    sim_world *world = pass->world;
    act(pass);
    world_step(world);
    prediction->boat_steps += world_count(world, ENTITY_BOAT);
    uint32_t count = 0;
    const sim_event *events = world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        event_log_add(&prediction->events, &events[i], false);
    }
    if (pass->replica->hook.after_step != NULL) {
        pass->replica->hook.after_step(pass->replica->hook.context, world);
    }
    const uint64_t ahead = world_tick(world) - pass->replica->latest->tick;
    if (ahead % snapshot_interval(prediction->events.tick_rate) == 0) {
        predicted_tick *guess = predicted_tick_at(prediction, world_tick(world));
        if (pass->whole) {
            predicted_tick_start(guess, world);
        }
        predicted_tick_note(guess, world, prediction->person);
    }
}

static void run_to(const prediction_pass *pass, uint64_t tick) {
    while (world_tick(pass->world) < tick) {
        if (world_tick(pass->world) + 1 == tick && pass->whole) {
            world_copy(pass->prediction->previous, pass->world);
        } else if (world_tick(pass->world) + 1 == tick) {
            put_all(pass->prediction->previous, pass->world);
        }
        step(pass);
    }
}

static void start_rerun(const prediction_pass *pass) {
    const client_baseline *latest = pass->replica->latest;
    world_reset(pass->world, latest->tick);
    environment_restore(&latest->environment, pass->world);
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < latest->states.count[kind]; i++) {
            if (pass->whole || pass->prediction->surprises.chosen[kind][i]) {
                world_put(pass->world, kind, entity_set_at(&latest->states, kind, i), NULL);
            }
        }
    }
    if (pass->whole) {
        entity_set_put(&pass->prediction->coast.states, pass->world);
        world_reset(pass->prediction->previous, latest->tick);
    }
}

/* Amending the world has its price, so beyond this much it is cheaper to replace it. */
static bool is_most_of(const entity_choice *choice, const entity_set *states) {
    uint32_t total = 0;
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        total += states->count[kind];
    }
    return choice->count * 3 > total * 2;
}

static void roll_back(client_prediction *prediction, const client_replica *replica,
                      const client_controls *controls) {
    sim_world *shown = prediction->world;
    entity_choice *part = &prediction->surprises;
    /* What a press comes to may depend on anything in view. */
    const uint64_t confirmed = replica->latest->tick;
    const bool pressed = controls_next_press(controls, confirmed, confirmed, &(button_press){0});
    const bool whole = prediction->due == ROLLBACK_ALL || pressed ||
                       is_most_of(part, &replica->latest->states) ||
                       !rollback_scope_widen(part, replica->latest, shown) ||
                       is_most_of(part, &replica->latest->states);
    const prediction_pass pass = {prediction, replica, controls, prediction->rerun, whole};
    event_log_rewind(&prediction->events);
    start_rerun(&pass);
    run_to(&pass, world_tick(shown));
    if (world_tick(pass.world) == world_tick(shown)) {
        smoothing_absorb(&prediction->smoothing, shown, pass.world);
    }
    if (whole) {
        prediction->world = pass.world;
        prediction->rerun = shown;
    } else {
        put_all(shown, pass.world);
    }
    prediction->due = ROLLBACK_NONE;
    prediction->corrected = false;
}

void prediction_run(client_prediction *prediction, const client_replica *replica,
                    const client_controls *controls, uint64_t tick) {
    if (prediction->due != ROLLBACK_NONE) {
        roll_back(prediction, replica, controls);
    }
    run_to(&(prediction_pass){prediction, replica, controls, prediction->world, true}, tick);
}
