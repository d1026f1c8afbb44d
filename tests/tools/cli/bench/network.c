/* That the network benchmark measures what it says, in scenes a tenth of the size. */
#include "tests/sim/support/pond.h"
#include "tests/support/program.h"
#include "tools/cli/bench/network/scenes.h"

#include <string.h>

static network_figures play_small(const char *name) {
    const network_scene *scene = network_scenes;
    while (strcmp(scene->name, name) != 0) {
        scene++;
    }
    scene_run_desc desc = scene->regatta;
    desc.boats = 100;
    desc.watchers = 2;
    network_figures figures;
    sim_problem problem = {0};
    cr_assert(scene_run_play(&desc, 3, SIM_PATH_BEST, &figures, &problem), "%s", problem.message);
    return figures;
}

Test(bench_network, a_harbour_is_crowded_and_busy_and_costs_under_20_bits_a_boat) {
    const network_figures harbour = play_small("harbour-keys");
    ASSERT_WITHIN(harbour.touching, 30, 60);
    ASSERT_WITHIN(harbour.helm_changes, 1.2, 1.5);
    ASSERT_WITHIN(harbour.exact_boats, 63, 64);
    ASSERT_WITHIN(harbour.bits, 2, 20); /* The header and the hash alone are over 1. */
}

Test(bench_network, sticks_cost_under_40_bits_and_a_bad_link_at_most_doubles_that) {
    const double usual = play_small("open-sticks").bits;
    ASSERT_WITHIN(usual, 10, 40);
    ASSERT_WITHIN(play_small("open-sticks-lossy").bits / usual, 1.3, 2);
}

Test(bench_network, a_misspelt_scene_is_pointed_out) {
    program run = PROGRAM_RUN("bench", "network", "--scene", "pileup");
    cr_assert(run.status == 2 && strstr(run.err, "did you mean \"pile-up\"?"), "%s", run.err);
    program_free(&run);
}
