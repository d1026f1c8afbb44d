#include "tests/bench/extra_runners.h"

#include "sim/level/level_data.h"

#include <stdlib.h>

twin_fleet *twin_fleet_of(const bench_take *take) {
    const level_desc *desc = level_describe(take->level);
    twin_fleet *fleet = malloc(sizeof *fleet + take->boats * sizeof *fleet->boats);
    if (!fleet) {
        return NULL;
    }
    for (uint32_t i = 0; i < desc->classes.count; i++) {
        fleet->classes[i] = twin_class_of(&take->level->classes[i], level_tick_rate(take->level));
    }
    for (fleet->count = 0; fleet->count < take->boats; fleet->count++) {
        sim_boat boat;
        world_read(take->start, ENTITY_BOAT, fleet->count, boat.fields);
        fleet->boats[fleet->count] = twin_boat_of(&fleet->classes[boat.class], &boat);
    }
    return fleet;
}

void twin_fleet_order(twin_fleet *fleet, const helm_command *helm) {
    fleet->boats[id_slot((sim_id)helm->boat)].helm = twin_helm_of(helm);
}

bool twin_fleet_agrees(const twin_fleet *fleet, const sim_world *world, double metres) {
    for (uint32_t i = 0; i < fleet->count; i++) {
        sim_boat boat;
        world_read(world, ENTITY_BOAT, i, boat.fields);
        const triple apart = minus(fleet->boats[i].center, twin_boat_of(NULL, &boat).center);
        if (!(dot(apart, apart) < metres * metres)) {
            return false;
        }
    }
    return true;
}

static void *open_fleet(const bench_take *take) {
    return twin_fleet_of(take);
}

static void order(void *self, const helm_command *helm) {
    twin_fleet_order(self, helm);
}

static void tick(void *self) {
    twin_fleet *fleet = self;
    for (uint32_t i = 0; i < fleet->count; i++) {
        twin_step(&fleet->boats[i]);
    }
}

static bool arrived(void *self, const bench_take *take) {
    return twin_fleet_agrees(self, take->end, TWIN_AGREES_M);
}

const bench_runner twin_runner = {.name = "twin",
                                  .has = BENCH_CLASSES,
                                  .open = open_fleet,
                                  .order = order,
                                  .tick = tick,
                                  .arrived = arrived,
                                  .close = free};
