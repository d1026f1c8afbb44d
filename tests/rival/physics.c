/* Takes the place of sim/step/physics.c in `truewake-rival`, a build that tests hold against the
 * real one. It has a version 2, and its version 1 can be given a fault:
 *
 *   TRUEWAKE_FAULT="TICK BOAT FIELD AMOUNT" adds to a field of the boat at an index, at a tick. */
#include "sim/step/physics.h"

#include <stdlib.h>
#include <string.h>

static void plant_fault(sim_world *world, const char *fault) {
    char *rest = NULL;
    if (strtoull(fault, &rest, 10) != world_tick(world)) {
        return;
    }
    const uint32_t boat = (uint32_t)strtoul(rest, &rest, 10);
    const char *name = rest + strspn(rest, " ");
    const size_t length = strcspn(name, " ");
    const state_table *table = state_table_of(ENTITY_BOAT);
    for (uint32_t field = 0; field < table->field_count; field++) {
        const char *known = table->fields[field].name;
        if (strlen(known) == length && strncmp(known, name, length) == 0) {
            sim_boat state;
            world_read(world, ENTITY_BOAT, boat, state.fields);
            state.fields[field] += (int32_t)strtol(name + length, NULL, 10);
            world_put(world, ENTITY_BOAT, state.fields, NULL);
        }
    }
}

static void faulty_step(sim_world *world) {
    physics_1_step(world);
    const char *fault = getenv("TRUEWAKE_FAULT");
    if (fault != NULL) {
        plant_fault(world, fault);
    }
}

/* Air drags on boats too. */
static void physics_2_step(sim_world *world) {
    for (uint32_t i = 0; i < world_count(world, ENTITY_BOAT); i++) {
        sim_boat boat;
        world_read(world, ENTITY_BOAT, i, boat.fields);
        boat.vx -= boat.vx / 256;
        boat.vz -= boat.vz / 256;
        world_put(world, ENTITY_BOAT, boat.fields, NULL);
    }
    physics_1_step(world);
}

static const sim_physics versions[] = {{.step = faulty_step}, {.step = physics_2_step}};

uint32_t physics_newest(void) {
    return sizeof versions / sizeof *versions;
}

const sim_physics *physics_of(uint32_t version) {
    return &versions[version - 1];
}
