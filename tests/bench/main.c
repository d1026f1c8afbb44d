/* `make bench`: the scenes of `truewake bench`, with the double-precision twin as a further runner.
 */
#include "tests/twin/twin.h"
#include "tools/bench/bench.h"
#include "tools/cli/invoke.h"

#include <stdlib.h>

/* The twin has no hash, and does not look for contacts. */
typedef struct twin_fleet {
    twin_class classes[256];
    uint32_t count;
    twin_boat boats[];
} twin_fleet;

static void *open_fleet(const bench_take *take) {
    const level_desc *desc = level_describe(take->level);
    twin_fleet *fleet = malloc(sizeof *fleet + take->boats * sizeof *fleet->boats);
    if (!fleet) {
        return NULL;
    }
    for (uint32_t i = 0; i < desc->classes.count; i++) {
        fleet->classes[i] = twin_class_of(&desc->classes.items[i], level_tick_rate(take->level));
    }
    for (fleet->count = 0; fleet->count < take->boats; fleet->count++) {
        sim_boat boat;
        world_read(take->start, ENTITY_BOAT, fleet->count, boat.fields);
        fleet->boats[fleet->count] = twin_boat_of(&fleet->classes[boat.class], &boat);
    }
    return fleet;
}

static void order(void *self, const helm_command *helm) {
    ((twin_fleet *)self)->boats[id_slot((sim_id)helm->boat)].helm = twin_helm_of(helm);
}

static void tick(void *self) {
    twin_fleet *fleet = self;
    for (uint32_t i = 0; i < fleet->count; i++) {
        twin_step(&fleet->boats[i]);
    }
}

/* Within 10 cm, so it has done the same work. */
static bool arrived(const void *self, const bench_take *take) {
    const twin_fleet *fleet = self;
    for (uint32_t i = 0; i < fleet->count; i++) {
        sim_boat boat;
        world_read(take->end, ENTITY_BOAT, i, boat.fields);
        const triple apart = minus(fleet->boats[i].center, twin_boat_of(NULL, &boat).center);
        if (!(dot(apart, apart) < 0.1 * 0.1)) {
            return false;
        }
    }
    return true;
}

static cli_status run(const cli_context *context, const void *settings) {
    static const bench_runner twin = {"twin", true, open_fleet, order, tick, arrived, free};
    return bench_run(context, settings, &twin);
}

int main(int argc, char **argv) {
    cli_command command = cli_bench;
    command.run = run;
    return cli_invoke(&command, argv + (argc > 0));
}
