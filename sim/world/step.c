/* One tick, in order. */
#include "sim/land/wheels.h"
#include "sim/people/crew.h"
#include "sim/people/walk.h"
#include "sim/rope/rope.h"
#include "sim/water/survey.h"
#include "sim/world/boat.h"
#include "sim/world/physics.h"

#include <string.h>

/* Brings a block's class constants in line with the boats that are in it now. They are larger than
 * its state, so blocks of one class share theirs, which keeps a great fleet in the cache. */
static void refresh_rigs(sim_world *world, uint32_t block) {
    const int32_t *classes = world_block(world, block)->class;
    const rig_block *before = world->rigs[block];
    if (memcmp(before->class, classes, sizeof before->class) == 0) {
        return;
    }
    world->rigs[block] = &world->level->uniform_rigs[classes[0]];
    if (memcmp(world->rigs[block]->class, classes, sizeof before->class) == 0) {
        return;
    }
    rig_block *mixed = &world->mixed_rigs[block];
    for (int at = 0; at < BLOCK_BOATS; at++) {
        if (before != mixed || mixed->class[at] != classes[at]) {
            rig_block_set(mixed, at, &world->level->rigs[classes[at]].constants);
        }
    }
    world->rigs[block] = mixed;
}

static bool any_awake(const boat_block *boats) {
    int32_t awake = 0;
    for (int at = 0; at < BLOCK_BOATS; at++) {
        awake |= (boats->id[at] != 0) & ((boats->flags[at] & BOAT_ASLEEP) == 0);
    }
    return awake != 0;
}

static void push_boats(sim_world *world, uint32_t block) {
    boat_block *boats = world_block(world, block);
    memcpy(&world->flags_before[(size_t)block * BLOCK_BOATS], boats->flags, sizeof boats->flags);
    refresh_rigs(world, block);
    if (any_awake(boats)) {
        sea_block sea;
        survey_block(world, block, &sea);
        world->kernel->push(boats, world->rigs[block], &sea, &world->level->tick);
        wheels_step(world, block, &sea);
    }
}

static void report_changes(sim_world *world, uint32_t block) {
    const boat_block *boats = world_block(world, block);
    const int32_t *before = &world->flags_before[(size_t)block * BLOCK_BOATS];
    int32_t changed = 0;
    for (int at = 0; at < BLOCK_BOATS; at++) {
        changed |= before[at] ^ boats->flags[at];
    }
    for (uint32_t at = 0; (changed & BOAT_REPORTED_FLAGS) != 0 && at < BLOCK_BOATS; at++) {
        const int32_t raised = boats->flags[at] & ~before[at];
        boat_report_flags(world, block * BLOCK_BOATS + at, before[at]);
        if ((raised & BOAT_UNTENABLE) != 0) {
            crew_abandon(world, block * BLOCK_BOATS + at);
        }
    }
}

void physics_1_step(sim_world *world) {
    const uint32_t blocks = store_block_count(&world->stores[ENTITY_BOAT]);
    report_open(&world->report);
    for (uint32_t block = 0; block < blocks; block++) {
        push_boats(world, block);
    }
    people_step(world);
    ropes_prepare(world);
    contact_resolve(world);
    for (uint32_t block = 0; block < blocks; block++) {
        world->kernel->move(world_block(world, block), &world->level->tick);
        report_changes(world, block);
    }
    world->tick++;
    environment_set_tick(&world->environment, world->tick);
    world->report.finished = true;
}

void world_step(sim_world *world) {
    physics_of((uint32_t)world->level->desc.physics)->step(world);
}
