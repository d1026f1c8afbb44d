/* That the benchmark measures what it says. How fast anything is does not belong in a test. */
#include "tests/sim/support/pond.h"
#include "tests/support/program.h"
#include "tools/cli/bench/runner.h"

#include <string.h>

static void rehearse(bench_take *take, const bench_scene *scene) {
    static level_report report;
    assert_context("%s", scene->name);
    cr_assert(bench_rehearse(take, scene, SIM_PATH_BEST, &report), "%s", report.lines[0]);
}

static const bench_scene *scene_named(const char *name) {
    const bench_scene *scene = bench_scenes;
    while (scene->name && strcmp(scene->name, name) != 0) {
        scene++;
    }
    cr_assert(scene->name, "no scene \"%s\"", name);
    return scene;
}

Test(bench, as_many_boats_touch_as_each_target_supposes) {
    static const struct {
        const char *scene;
        double least, most;
    } shares[] = {
        {"open", 0, 0}, {"harbour", 0.25, 0.4}, {"grind-100", 0.95, 1}, {"grind-1000", 0.95, 1}};
    for (size_t i = 0; i < sizeof shares / sizeof *shares; i++) {
        bench_take take;
        rehearse(&take, scene_named(shares[i].scene));
        ASSERT_WITHIN(take.touching, shares[i].least, shares[i].most);
        bench_take_free(&take);
    }
}

Test(bench, every_target_names_scenes_that_exist) {
    for (const bench_target *target = bench_targets; target->name; target++) {
        scene_named(target->over.scene);
        scene_named(target->under.scene);
    }
}

Test(bench, a_runner_that_skips_some_work_is_caught) {
    bench_take take;
    rehearse(&take, scene_named("grind-100"));
    double ns = 0;
    cr_assert(bench_time(bench_runner_of(SIM_PATH_SCALAR), &take, &ns, NULL));
    take.order_count /= 2;
    cr_assert(!bench_time(bench_runner_of(SIM_PATH_SCALAR), &take, &ns, NULL));
    bench_take_free(&take);
}

Test(bench, it_prints_one_scene_as_json_and_points_out_a_misspelt_one) {
    program run = PROGRAM_RUN("bench", "--scene", "moored", "--rounds", "1", "--json");
    cr_assert(run.status == 0, "%s", run.err);
    cr_assert_str_eq(json_text_at(program_json(&run, -1), "scene"), "moored");
    cr_assert(json_number_at(program_json(&run, 0), "boats") == 1000);
    cr_assert(cJSON_GetArraySize(json_at(program_json(&run, 0), "ns_per_boat_tick")) >= 1);
    program_free(&run);
    run = PROGRAM_RUN("bench", "--scene", "harbor");
    cr_assert(run.status == 2 && strstr(run.err, "did you mean \"harbour\"?"), "%s", run.err);
    program_free(&run);
}
