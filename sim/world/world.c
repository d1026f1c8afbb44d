/* A world's life, and its entities as plain state. */
#include "sim/world/boat.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    REPORTS_PER_BOAT = 48,
    REPORTS_PER_PERSON = 20,
    REPORTS_FOR_COMMANDS = 1024,
};

static bool take_scratch(sim_world *world, const world_desc *desc) {
    const size_t blocks = desc->max_boats / BLOCK_BOATS + 1;
    tick_report *report = &world->report;
    report->event_capacity = report->link_capacity = REPORTS_PER_BOAT * desc->max_boats +
                                                     REPORTS_PER_PERSON * desc->max_people +
                                                     REPORTS_FOR_COMMANDS;
    report->events = calloc(report->event_capacity, sizeof *report->events);
    report->links = calloc(report->link_capacity, sizeof *report->links);
    world->flags_before = calloc(blocks * BLOCK_BOATS, sizeof *world->flags_before);
    world->rigs = calloc(blocks, sizeof(const rig_block *));
    world->mixed_rigs = rig_blocks_allocate(blocks);
    for (size_t i = 0; world->rigs != NULL && i < blocks; i++) {
        world->rigs[i] = world->level->uniform_rigs;
    }
    world->contact = contact_create(desc->max_boats, world_capacity(world, ENTITY_ROPE));
    return world->contact != NULL && report->events != NULL && report->links != NULL &&
           world->flags_before != NULL && world->rigs != NULL && world->mixed_rigs != NULL;
}

sim_world *world_create(const world_desc *desc) {
    if (desc->max_boats > ID_SLOTS || desc->max_people > ID_SLOTS ||
        !sim_path_available(desc->path)) {
        return NULL;
    }
    sim_world *world = calloc(1, sizeof *world);
    if (world == NULL) {
        return NULL;
    }
    const bool avx2 = desc->path != SIM_PATH_SCALAR && sim_path_available(SIM_PATH_AVX2);
    world->kernel = avx2 ? hull_kernel_avx2() : hull_kernel_scalar();
    world->level = desc->level;
    world->tick = desc->tick;
    if (!environment_init(&world->environment, desc->level) ||
        !store_init(&world->stores[ENTITY_BOAT], ENTITY_BOAT, desc->max_boats) ||
        !store_init(&world->stores[ENTITY_PERSON], ENTITY_PERSON, desc->max_people) ||
        !store_init(&world->stores[ENTITY_ROPE], ENTITY_ROPE,
                    (uint32_t)fixed_min(2 * (int64_t)desc->max_boats + 8, ID_SLOTS)) ||
        !take_scratch(world, desc)) {
        world_destroy(world);
        return NULL;
    }
    environment_set_tick(&world->environment, world->tick);
    return world;
}

void world_destroy(sim_world *world) {
    if (world == NULL) {
        return;
    }
    environment_free(&world->environment);
    for (int kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        store_free(&world->stores[kind]);
    }
    free(world->report.events);
    free(world->report.links);
    free(world->flags_before);
    contact_destroy(world->contact);
    free(world->rigs);
    aligned_release(world->mixed_rigs);
    free(world);
}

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
    return store_id(&world->stores[kind], index);
}

void world_read(const sim_world *world, entity_kind kind, uint32_t index, int32_t *fields) {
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

static bool check_ranges(const state_table *table, const int32_t *fields, sim_problem *problem) {
    for (uint32_t i = 0; i < table->field_count; i++) {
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
    return level_check_class(world->level, boat.class, problem) &&
           (boat_is_tuned(&boat) == ((boat.flags & BOAT_TUNED) != 0) ||
            problem_set(problem, "flags", "do not agree with the handling")) &&
           (fixed_abs(norm - ONE(48)) < ONE(43) ||
            problem_set(problem, "qw", "is not part of a unit quaternion")) &&
           (vec3_dot(velocity, velocity) < top_speed * top_speed ||
            problem_set(problem, "vx", "is part of too high a speed"));
}

bool world_put(sim_world *world, entity_kind kind, const int32_t *fields, sim_problem *problem) {
    const state_table *table = state_table_of(kind);
    const bool put = check_ranges(table, fields, problem) &&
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

uint64_t world_environment_hash(const sim_world *world) {
    return world->environment.hash;
}
