/* A world's entities as plain state. */
#include "sim/state/boat.h"

#include <inttypes.h>
#include <string.h>

const sim_level *world_level(const sim_world *world) {
    return world->level;
}

uint64_t world_tick(const sim_world *world) {
    return world->tick;
}

uint32_t world_capacity(const sim_world *world, entity_kind kind) {
    return world->stores[kind].capacity;
}

uint32_t world_count(const sim_world *world, entity_kind kind) {
    return world->stores[kind].count;
}

int32_t world_find(const sim_world *world, entity_kind kind, sim_id id) {
    return store_find(&world->stores[kind], id);
}

sim_id world_id_at(const sim_world *world, entity_kind kind, uint32_t index) {
    ASSERT(index < world_count(world, kind));
    return store_id(&world->stores[kind], index);
}

void world_read(const sim_world *world, entity_kind kind, uint32_t index, int32_t *fields) {
    ASSERT(index < world_count(world, kind));
    store_read(&world->stores[kind], index, fields);
}

static bool get(const sim_world *world, entity_kind kind, sim_id id, int32_t *fields) {
    const int32_t index = world_find(world, kind, id);
    if (index >= 0) {
        world_read(world, kind, (uint32_t)index, fields);
    }
    return index >= 0;
}

bool world_get_boat(const sim_world *world, sim_id id, sim_boat *boat) {
    return get(world, ENTITY_BOAT, id, boat->fields);
}

bool world_get_person(const sim_world *world, sim_id id, sim_person *person) {
    return get(world, ENTITY_PERSON, id, person->fields);
}

static bool check_ranges(const state_table *table, uint32_t in_use, const int32_t *fields,
                         sim_problem *problem) {
    for (uint32_t i = in_use; i < table->field_count; i++) {
        if (fields[i] != 0) {
            return problem_set(problem, table->fields[i].name, "needs physics %" PRIu32,
                               table->fields[i].since);
        }
    }
    for (uint32_t i = 0; i < in_use; i++) {
        if (fields[i] < table->fields[i].min || fields[i] > table->fields[i].max) {
            return problem_set(problem, table->fields[i].name, "is out of range: %" PRId32,
                               fields[i]);
        }
    }
    return true;
}

static bool check_boat(const sim_world *world, const int32_t *fields, sim_problem *problem) {
    sim_boat boat;
    memcpy(boat.fields, fields, sizeof boat);
    const vec3 axis = {boat.qx, boat.qy, boat.qz}, velocity = {boat.vx, boat.vy, boat.vz};
    const int64_t norm = vec3_dot(axis, axis) + (int64_t)boat.qw * boat.qw;
    const int64_t top_speed = (MAX_SPEED_MPS + 1) * ONE(20);
    return world_check_class(world, boat.class, problem) &&
           (boat_is_tuned(&boat) == ((boat.flags & BOAT_TUNED) != 0) ||
            problem_set(problem, "flags", "do not agree with the handling")) &&
           (fixed_abs(norm - ONE(48)) < ONE(43) ||
            problem_set(problem, "qw", "is not part of a unit quaternion")) &&
           (vec3_dot(velocity, velocity) < top_speed * top_speed ||
            problem_set(problem, "vx", "is part of too high a speed"));
}

bool world_put(sim_world *world, entity_kind kind, const int32_t *fields, sim_problem *problem) {
    const state_table *table = state_table_of(kind);
    const bool put = check_ranges(table, world->stores[kind].fields_in_use, fields, problem) &&
                     (kind != ENTITY_BOAT || check_boat(world, fields, problem)) &&
                     (store_put(&world->stores[kind], fields) >= 0 ||
                      problem_set(problem, "", "does not fit: the world is full"));
    return put || problem_within(problem, "%s", table->name);
}

bool world_drop(sim_world *world, entity_kind kind, sim_id id) {
    const int32_t index = world_find(world, kind, id);
    if (index >= 0) {
        store_remove(&world->stores[kind], (uint32_t)index);
    }
    return index >= 0;
}

static void set_tick(sim_world *world, uint64_t tick) {
    world->tick = tick;
    environment_set_tick(&world->environment, tick);
    world->report.finished = true;
    report_open(&world->report);
}

void world_reset(sim_world *world, uint64_t tick) {
    for (int kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        store_clear(&world->stores[kind]);
    }
    set_tick(world, tick);
}

bool world_copy(sim_world *to, const sim_world *from) {
    ASSERT(to->level == from->level);
    for (int kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        if (from->stores[kind].count > to->stores[kind].capacity) {
            return false;
        }
    }
    for (int kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        store_copy(&to->stores[kind], &from->stores[kind]);
    }
    environment_copy(&to->environment, &from->environment);
    set_tick(to, from->tick);
    return true;
}

void world_set_additions(sim_world *world, const sim_additions *from) {
    additions_copy(&world->environment.additions, from);
    environment_note_additions(&world->environment);
}

uint64_t world_environment_hash(const sim_world *world) {
    return world->environment.hash;
}

const environment *world_environment(const sim_world *world) {
    return &world->environment;
}

int32_t world_require(const sim_world *world, entity_kind kind, int64_t id, sim_problem *problem) {
    const int32_t index = world_find(world, kind, (sim_id)id);
    if (index < 0) {
        problem_set(problem, state_table_of(kind)->name, "is not in the world");
    }
    return index;
}

bool world_check_class(const sim_world *world, int64_t class, sim_problem *problem) {
    ASSERT(class >= 0);
    return class < additions_class_count(&world->environment.additions) ||
           problem_set(problem, "class", "is not one of the level's");
}

bool world_check_room(const sim_world *world, entity_kind kind, int64_t id, sim_problem *problem) {
    const entity_store *store = &world->stores[kind];
    const char *name = state_table_of(kind)->name;
    if (store->count == store->capacity) {
        return problem_set(problem, name, "does not fit: the world has room for %u",
                           (unsigned)store->capacity);
    }
    return (id_generation((sim_id)id) != 0 && !store_slot_taken(store, id_slot((sim_id)id))) ||
           problem_set(problem, name, "needs an id that is not in use");
}
