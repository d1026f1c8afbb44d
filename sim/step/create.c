/* A world's memory. */
#include "sim/contact/contact.h"
#include "sim/hull/kernel.h"
#include "sim/number/sparse.h"
#include "sim/people/surroundings.h"
#include "sim/state/world_data.h"
#include "sim/step/physics.h"
#include "sim/step/step.h"

#include <stdlib.h>

enum {
    REPORTS_PER_BOAT = 48,
    REPORTS_PER_PERSON = PERSON_MAX_MET + 4,
    REPORTS_FOR_COMMANDS = 1024,
};

static bool take_scratch(sim_world *world, const world_desc *desc) {
    const size_t blocks = desc->max_boats / BLOCK_BOATS + 1;
    tick_report *report = &world->report;
    report->event_capacity = report->link_capacity = REPORTS_PER_BOAT * desc->max_boats +
                                                     REPORTS_PER_PERSON * desc->max_people +
                                                     REPORTS_FOR_COMMANDS;
    report->events = sparse_allocate(report->event_capacity, sizeof *report->events);
    report->links = sparse_allocate(report->link_capacity, sizeof *report->links);
    world->flags_before = calloc(blocks * BLOCK_BOATS, sizeof *world->flags_before);
    world->crews = calloc(blocks * BLOCK_BOATS, sizeof *world->crews);
    world->crewed = calloc(blocks, sizeof *world->crewed);
    world->constants = calloc(blocks, sizeof(const constants_block *));
    world->mixed_constants = constants_blocks_allocate(blocks);
    for (size_t i = 0; world->constants != NULL && i < blocks; i++) {
        world->constants[i] = world->level->uniform_constants;
    }
    world->contact = contact_create(desc->max_boats, world_capacity(world, ENTITY_ROPE));
    return world->contact != NULL && report->events != NULL && report->links != NULL &&
           world->flags_before != NULL && world->crews != NULL && world->crewed != NULL &&
           world->constants != NULL && world->mixed_constants != NULL;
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
    world->hash = world->kernel->hash;
    const uint32_t physics = level_physics(desc->level);
    physics_get_stages(physics, &world->stages);
    world->level = desc->level;
    world->tick = desc->tick;
    if (!environment_init(&world->environment, desc->level) ||
        !store_init(&world->stores[ENTITY_BOAT], ENTITY_BOAT, desc->max_boats, physics) ||
        !store_init(&world->stores[ENTITY_PERSON], ENTITY_PERSON, desc->max_people, physics) ||
        !store_init(&world->stores[ENTITY_ROPE], ENTITY_ROPE,
                    (uint32_t)fixed_min(2 * (int64_t)desc->max_boats + 8, ID_SLOTS), physics) ||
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
    free(world->crews);
    free(world->crewed);
    contact_destroy(world->contact);
    free(world->constants);
    aligned_release(world->mixed_constants);
    free(world);
}
