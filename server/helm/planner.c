#include "server/helm/planner.h"

#include "server/helm/saved_lengths.h"

/* Work is in a fairway's units. */
enum {
    QUICK_WORK_PER_SECOND = 900000,
    SETTING_OUT_WORK = 300, /* What even the shortest search costs. */
};

static const struct search_queue {
    route_need need;
    uint64_t work_per_tick, work;
} queues[PLANNER_QUEUES] = {
    {NEEDS_LONG_SEARCH, 16000, 1500000},
    {NEEDS_LONGEST_SEARCH, 8000, 20000000},
};

static void stop(long_search *slow) {
    route_search_destroy(slow->search);
    environment_free(&slow->env);
    *slow = (long_search){0};
}

void planner_stop(route_planner *planner) {
    for (int i = 0; i < PLANNER_QUEUES; i++) {
        stop(&planner->searches[i]);
    }
}

/* Boats without a route go first, and then those that have waited longest. */
static boat_voyage *next_in_need(boat_voyage *voyages, uint32_t count, route_need need) {
    boat_voyage *next = NULL;
    for (boat_voyage *voyage = voyages; voyage < voyages + count; voyage++) {
        const bool waits = voyage->route.count == 0 && !voyage->has_no_way;
        const bool next_waits = next != NULL && next->route.count == 0 && !next->has_no_way;
        if (voyage->need == need &&
            (next == NULL ||
             (waits != next_waits ? waits : voyage->route_tick < next->route_tick))) {
            next = voyage;
        }
    }
    return next;
}

static void search_quickly(route_planner *planner, const sim_world *world, boat_voyage *voyage) {
    route_question question;
    if (!voyage_ask(voyage, world, &question)) {
        voyage->need = NEEDS_NO_ROUTE;
        return;
    }
    sim_fairway fairway = route_question_fairway(&question, world_environment(world));
    const route_outcome outcome =
        route_find(&fairway, question.request, ROUTE_QUICK_WORK, &voyage->route);
    planner->debt += fairway.work + SETTING_OUT_WORK;
    if (outcome == ROUTE_UNFINISHED) {
        voyage->need = NEEDS_LONG_SEARCH;
    } else {
        voyage_take_answer(voyage, outcome, world_tick(world));
    }
}

/* ---- The long search ---- */

/* The question and the copy of the environment are in place. False without memory. */
static bool open_search(long_search *slow) {
    environment_set_tick(&slow->env, slow->began_tick);
    slow->fairway = route_question_fairway(&slow->question, &slow->env);
    slow->search = route_search_create(&slow->fairway, slow->question.request);
    return slow->search != NULL;
}

static bool begin(long_search *slow, const sim_world *world, const boat_voyage *voyage) {
    slow->boat = voyage->boat;
    slow->began_tick = world_tick(world);
    if (!voyage_ask(voyage, world, &slow->question) ||
        !environment_init(&slow->env, world_level(world))) {
        return false;
    }
    environment_copy(&slow->env, world_environment(world));
    return open_search(slow);
}

static void search_at_length(long_search *slow, const struct search_queue *queue,
                             const sim_world *world, boat_voyage *voyages, uint32_t count) {
    boat_voyage *voyage = NULL;
    for (uint32_t i = 0; slow->boat != 0 && i < count; i++) {
        voyage =
            voyages[i].boat == slow->boat && voyages[i].need == queue->need ? &voyages[i] : voyage;
    }
    if (voyage == NULL) {
        stop(slow);
        voyage = next_in_need(voyages, count, queue->need);
    }
    if (voyage == NULL) {
        return;
    }
    const route_outcome outcome =
        slow->boat == 0 && !begin(slow, world, voyage)
            ? ROUTE_TOO_INTRICATE
            : route_search_run(slow->search, slow->fairway.work + queue->work_per_tick,
                               &voyage->route);
    if (outcome == ROUTE_UNFINISHED && slow->fairway.work < queue->work) {
        return;
    }
    if (outcome == ROUTE_UNFINISHED && queue->need != NEEDS_LONGEST_SEARCH) {
        voyage->need = NEEDS_LONGEST_SEARCH;
    } else {
        voyage_take_answer(voyage, outcome, world_tick(world));
    }
    stop(slow);
}

void planner_run(route_planner *planner, const sim_world *world, boat_voyage *voyages,
                 uint32_t count) {
    const uint64_t scenery = environment_scenery_hash(world_environment(world));
    const bool has_changed = planner->environment_hash != scenery;
    planner->environment_hash = scenery;
    for (uint32_t i = 0; has_changed && i < count; i++) {
        voyages[i].is_route_stale = voyages[i].route.count > 0 || voyages[i].has_no_way ||
                                    voyages[i].need >= NEEDS_LONG_SEARCH;
    }
    for (int i = 0; i < PLANNER_QUEUES; i++) {
        search_at_length(&planner->searches[i], &queues[i], world, voyages, count);
    }

    const uint64_t allowance = QUICK_WORK_PER_SECOND / level_tick_rate(world_level(world));
    planner->debt -= planner->debt < allowance ? planner->debt : allowance;
    for (boat_voyage *voyage;
         planner->debt < allowance &&
         (voyage = next_in_need(voyages, count, NEEDS_QUICK_SEARCH)) != NULL;) {
        search_quickly(planner, world, voyage);
    }
}

/* ---- Saving ---- */

static void save_search(const long_search *slow, byte_writer *writer) {
    bytes_put_varint(writer, (uint64_t)slow->boat);
    if (slow->boat == 0) {
        return;
    }
    bytes_put_varint(writer, slow->fairway.work);
    bytes_put_varint(writer, slow->began_tick);
    bytes_put_varint(writer, slow->question.class_index);
    length_save(slow->question.sinkage, writer);
    vec2_save(slow->question.request.from, writer);
    vec2_save(slow->question.request.to, writer);
    length_save(slow->question.request.reach, writer);
    byte_writer measure = {0};
    environment_encode(&slow->env, &measure);
    bytes_put_varint(writer, measure.size);
    environment_encode(&slow->env, writer);
}

/* A search that an edit of the level has made nonsense of is dropped, and so begins again. */
static void restore_search(long_search *slow, uint64_t most_work, const sim_world *world,
                           byte_reader *reader) {
    const sim_level *level = world_level(world);
    slow->boat = id_read(reader);
    if (slow->boat == 0) {
        return;
    }
    const uint64_t work = bytes_get_up_to(reader, most_work);
    slow->began_tick = bytes_get_up_to(reader, world_tick(world));
    slow->question.boat = slow->boat;
    slow->question.class_index = (uint32_t)bytes_get_up_to(reader, UINT32_MAX);
    slow->question.sinkage = clamped(length_read(reader), 0, MAX_ALTITUDE_M / 100.0);
    slow->question.request.from = vec2_read(reader);
    slow->question.request.to = vec2_read(reader);
    slow->question.request.reach = length_read(reader);
    const size_t size = (size_t)bytes_get_up_to(reader, bytes_left(reader));
    byte_reader env = {.data = bytes_get(reader, size), .size = size};
    sim_boat boat;
    sea_route found = {0};
    if (reader->failed || !world_get_boat(world, slow->boat, &boat) ||
        (uint32_t)boat.class != slow->question.class_index ||
        !environment_init(&slow->env, level) || !environment_decode(&slow->env, &env, NULL) ||
        slow->question.class_index >= additions_class_count(&slow->env.additions) ||
        !open_search(slow) || route_search_run(slow->search, work, &found) != ROUTE_UNFINISHED) {
        stop(slow);
    }
    route_free(&found);
}

void planner_save(const route_planner *planner, byte_writer *writer) {
    bytes_put_varint(writer, planner->debt);
    bytes_put_le(writer, planner->environment_hash, sizeof planner->environment_hash);
    for (int i = 0; i < PLANNER_QUEUES; i++) {
        save_search(&planner->searches[i], writer);
    }
}

void planner_restore(route_planner *planner, const sim_world *world, byte_reader *reader) {
    planner->debt = bytes_get_up_to(reader, INT32_MAX);
    planner->environment_hash = bytes_get_le(reader, sizeof planner->environment_hash);
    for (int i = 0; i < PLANNER_QUEUES; i++) {
        restore_search(&planner->searches[i], queues[i].work, world, reader);
    }
}
