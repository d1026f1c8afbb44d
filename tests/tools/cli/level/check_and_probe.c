/* `level check` and `level probe`, from a folder that holds nothing of the project's. */
#include "tests/levels/fixture.h"
#include "tests/support/program.h"

TestSuite(level_commands, .init = folder_enter, .fini = folder_leave);

/* A bed that rises from 9 m under water in the west to 1 m above it in the east. */
#define SHELF "'terrain': {'heights': [[-9, 1], [-9, 1]], 'cell': 200}"

static program check(const char *level) {
    fixture_write("level.json", level);
    return PROGRAM_RUN("level", "check", "level.json", "--json");
}

Test(level_commands, the_default_level_is_the_cove_and_it_is_clean) {
    program run = PROGRAM_RUN("level", "check");
    cr_expect_eq(run.status, 0);
    expect_within(run.out, "cove: ok: 'Cove'\n  size     1024 by 1024 m");
    cr_expect_null(strstr(run.out, "warning"));
    program_free(&run);
}

Test(level_commands, check_gives_the_size_and_heights_and_spares_the_default_spawn) {
    program run = check("{'terrain': {'heights': [[-9, 2.5, 2], [-9, 2, 2]], 'cell': 200}}");
    cr_expect_eq(run.status, 0);
    cr_expect_str_eq(run.out,
                     fixture_json("{'ok': true, 'name': '', 'size': [400, 200], 'height_min': -9, "
                                  "'height_max': 2.5, 'errors': [], 'warnings': []}\n"));
    program_free(&run);
}

Test(level_commands, check_warns_of_boats_and_spawns_that_cannot_float) {
    program run = check("{" SHELF ", 'boats': [{'name': 'fine', 'class': 'ship', 'at': [-70, 0]},"
                        "{'name': 'Ada', 'class': 'ship', 'at': [60, 0]},"
                        "{'class': 'dinghy', 'at': [95, 0]}],"
                        "'spawns': [{'at': [95, 0]}, {'class': 'ship', 'at': [60, 50]}]}");
    cr_expect_eq(run.status, 0);
    const cJSON *warnings = json_at(program_json(&run, 0), "warnings");
    cr_assert_eq(cJSON_GetArraySize(warnings), 3, "%s", run.out);
    expect_within(json_text_at(warnings, "0"),
                  "boats[1]: 'Ada' is in a depth of 1 m, but class 'ship'");
    expect_within(json_text_at(warnings, "1"), "boats[2]: is on dry land");
    expect_within(json_text_at(warnings, "2"), "spawns[1]: is in a depth of 1 m");
    expect_within(json_text_at(warnings, "2"), "players will start near [");
    program_free(&run);
}

Test(level_commands, check_warns_when_nobody_could_join) {
    program run = check("{'terrain': {'height': 5}}");
    expect_within(run.out, "spawns: there are none, and no water is deep enough");
    program_free(&run);
    run = check("{'water': [{}], 'solids': [{'size': [2000, 10, 2000]}]}");
    expect_within(json_text_at(program_json(&run, 0), "warnings.0"),
                  "spawns: no water has room for class 'launch'");
    program_free(&run);
    run = check("{'water': [{}], 'solids': [{'size': [200, 10, 200]}]}");
    expect_within(run.out, "'warnings': []");
    program_free(&run);
}

Test(level_commands, check_warns_of_rules_that_cannot_be_read) {
    program run = check("{'water': [{}], 'rules': 'race.lua'}");
    cr_expect_eq(run.status, 0);
    expect_within(json_text_at(program_json(&run, 0), "warnings.0"),
                  "rules: cannot read 'race.lua'");
    program_free(&run);
    folder_write("race.lua", "");
    run = check("{'water': [{}], 'rules': 'race.lua'}");
    expect_within(run.out, "'warnings': []");
    program_free(&run);
    run = PROGRAM_RUN("level", "check", "regatta", "--json");
    expect_within(run.out, "'warnings': []");
    program_free(&run);
}

Test(level_commands, a_broken_level_is_bad_input) {
    program run = check("{'water': [], 'boats': [{'class': 'dingy', 'at': [0, 0]}]}");
    cr_expect_eq(run.status, 2);
    cr_expect_str_eq(
        run.err,
        fixture_json("level.json: boats[0].class: no class 'dingy'; did you mean 'dinghy'?\n"));
    cr_expect(cJSON_IsFalse(json_at(program_json(&run, 0), "ok")));
    program_free(&run);
}

Test(level_commands, probe_tells_water_land_and_solids_apart) {
    fixture_write("level.json",
                  "{" SHELF ", 'water': [{}, {'name': 'pool', 'shape': 'disc', "
                  "'center': [-50, -50], 'radius': 5, 'surface': 4}],"
                  "'solids': [{'name': 'pier', 'center': [0, 1, 0], 'size': [4, 1, 20]}]}");
    static const char *const cases[][3] = {
        {"-50", "-50", "{'ground': -6.5, 'surface': 4, 'depth': 10.5, 'solid': false"},
        {"-50", "-.5", "{'ground': -6.5, 'surface': 0, 'depth': 6.5, 'solid': false"},
        {"100", "0", "{'ground': 1, 'surface': null, 'depth': 0, 'solid': false"},
        {"0", "9", "'solid_name': 'pier', 'solid_bottom': 0.5, 'solid_top': 1.5"},
        {"0", "101", "'inside': false"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        program run =
            PROGRAM_RUN("level", "probe", "level.json", cases[i][0], cases[i][1], "--json");
        cr_expect_eq(run.status, 0, "%s", run.err);
        expect_within(run.out, cases[i][2]);
        program_free(&run);
    }
    program run = PROGRAM_RUN("level", "probe", "level.json", "-50", "-50");
    expect_within(run.out, "surface  4.000 m, in pool\ndepth    10.500 m\n");
    program_free(&run);
}
