#include "sim/step/step.h"

#include "sim/command/apply.h"
#include "sim/hull/sea_block.h"
#include "sim/people/crew.h"
#include "sim/state/boat.h"

#include <string.h>

/* False if every boat of the block has a class of the level's, and is not built. Otherwise it
 * copies the constants of those that differ afresh, since any command may have replaced them. */
static bool refresh_added_constants(sim_world *world, uint32_t block) {
    const boat_block *boats = world_block(world, block);
    const compiled_class *classes[BLOCK_BOATS];
    bool any_added = false;
    for (int at = 0; at < BLOCK_BOATS; at++) {
        classes[at] =
            additions_class_of(&world->environment.additions, boats->id[at], boats->class[at]);
        any_added |= classes[at]->constants.class == NOT_A_LEVEL_CLASS;
    }
    if (!any_added) {
        return false;
    }
    constants_block *mixed = &world->mixed_constants[block];
    const bool is_kept = world->constants[block] == mixed;
    for (int at = 0; at < BLOCK_BOATS; at++) {
        const int32_t wanted = classes[at]->constants.class;
        if (!is_kept || mixed->class[at] != wanted || wanted == NOT_A_LEVEL_CLASS) {
            constants_block_set(mixed, at, &classes[at]->constants);
        }
    }
    world->constants[block] = mixed;
    return true;
}

/* Brings a block's class constants in line with the boats that are in it now. The constants are
 * larger than the block's state, so all blocks of a single class share one copy, which keeps a
 * large fleet in the cache. */
static void refresh_constants(sim_world *world, uint32_t block) {
    const int32_t *classes = world_block(world, block)->class;
    const constants_block *before = world->constants[block];
    if (memcmp(before->class, classes, sizeof before->class) == 0) {
        return;
    }
    world->constants[block] = &world->level->uniform_constants[classes[0]];
    if (memcmp(world->constants[block]->class, classes, sizeof before->class) == 0) {
        return;
    }
    constants_block *mixed = &world->mixed_constants[block];
    for (int at = 0; at < BLOCK_BOATS; at++) {
        if (before != mixed || mixed->class[at] != classes[at]) {
            constants_block_set(mixed, at, &world->level->classes[classes[at]].constants);
        }
    }
    world->constants[block] = mixed;
}

static bool any_awake(const boat_block *boats) {
    int32_t awake = 0;
    for (int at = 0; at < BLOCK_BOATS; at++) {
        awake |= (boats->id[at] != 0) & ((boats->flags[at] & BOAT_ASLEEP) == 0);
    }
    return awake != 0;
}

static void apply_hull_forces(sim_world *world, uint32_t block) {
    boat_block *boats = world_block(world, block);
    memcpy(&world->flags_before[(size_t)block * BLOCK_BOATS], boats->flags, sizeof boats->flags);
    if (!additions_any(&world->environment.additions) || !refresh_added_constants(world, block)) {
        refresh_constants(world, block);
        ASSERT(memcmp(world->constants[block]->class, boats->class, sizeof boats->class) == 0);
    }
    if (any_awake(boats)) {
        sea_block sea;
        world->stages.sample_water(world, block, &sea);
        world->stages.apply_forces(world, block, &sea);
        world->stages.drive_wheels(world, block, &sea);
    }
}

static void report_changes(sim_world *world, uint32_t block) {
    const boat_block *boats = world_block(world, block);
    const int32_t *before = &world->flags_before[(size_t)block * BLOCK_BOATS];
    int32_t changed = 0;
    for (int at = 0; at < BLOCK_BOATS; at++) {
        changed |= before[at] ^ boats->flags[at];
    }
    if ((changed & BOAT_REPORTED_FLAGS) == 0) {
        return;
    }
    for (uint32_t at = 0; at < BLOCK_BOATS && boats->id[at] != 0; at++) {
        const int32_t raised = boats->flags[at] & ~before[at];
        boat_report_flags(world, block * BLOCK_BOATS + at, before[at]);
        if ((raised & BOAT_UNTENABLE) != 0) {
            world->stages.abandon_boat(world, block * BLOCK_BOATS + at);
        }
    }
}

void world_step(sim_world *world) {
    const uint32_t blocks = store_block_count(&world->stores[ENTITY_BOAT]);
    ASSERT(!world->environment.stale);
    report_open(&world->report);
    world->stages.weigh_crews(world);
    for (uint32_t block = 0; block < blocks; block++) {
        apply_hull_forces(world, block);
    }
    world->stages.step_people(world);
    world->stages.prepare_ropes(world);
    world->stages.resolve_contacts(world);
    for (uint32_t block = 0; block < blocks; block++) {
        world->stages.integrate(world, block);
        report_changes(world, block);
    }
    world->tick++;
    environment_set_tick(&world->environment, world->tick);
    world->report.finished = true;
}

bool world_populate(sim_world *world) {
    return apply_placed_boats(world);
}

bool world_apply(sim_world *world, const sim_command *command, sim_problem *problem) {
    return command_apply(world, command, problem);
}

bool world_set_input(sim_world *world, sim_id person, sim_input input) {
    return world->stages.set_input(world, person, input);
}

void world_refresh_helms(sim_world *world) {
    report_open(&world->report);
    for (uint32_t boat = 0; boat < world_boat_count(world); boat++) {
        crew_update_helm(world, boat);
    }
}
