/* A level's keys, defaults and errors. */
#include "tests/levels/fixture.h"

TestSuite(compile, .init = folder_enter, .fini = folder_leave);

Test(compile, water_alone_makes_a_level_that_can_be_served) {
    sim_level *level = fixture_level("{'water': [{'surface': 2}]}");
    const level_desc *desc = level_describe(level);
    cr_expect_eq(fixture_ground(level, 300, -700), -20);
    cr_expect(desc->size[0] == UNITS(2000) && desc->tick_rate == 60);
    cr_assert_eq(desc->spawns.count, 1);
    cr_expect_eq(desc->spawns.items[0].class, level_find_class(level, "launch"));
    level_destroy(level);
}

Test(compile, terrain_alone_gets_a_sea_and_an_empty_list_keeps_it_dry) {
    sim_level *wet = fixture_level("{'terrain': {'height': -3}}");
    sim_level *dry = fixture_level("{'terrain': {'height': -3}, 'water': []}");
    cr_assert_eq(level_describe(wet)->water.count, 1);
    const water_desc *sea = level_describe(wet)->water.items;
    cr_expect(sea->shape == WATER_EVERYWHERE && sea->surface == 0);
    cr_expect_eq(level_describe(dry)->water.count, 0);
    level_destroy(wet);
    level_destroy(dry);
}

Test(compile, boats_may_come_before_their_class) {
    sim_level *level = fixture_level(
        "{'boats': [{'name': 'a', 'class': 'tug', 'at': [4, 0.5, -6], 'heading': 90}],"
        "'spawns': [{'at': [1, 2]}], 'classes': {'tug': {}}, 'water': [{}], '$schema': 'x'}");
    const placed_boat *boat = level_describe(level)->boats.items;
    cr_expect_eq(boat->class, level_find_class(level, "tug"));
    cr_expect(boat->at[1] == MILLI(500) && boat->at[2] == UNITS(-6) && boat->heading == UNITS(90));
    cr_expect_not(given(level_describe(level)->spawns.items[0].class));
    level_destroy(level);
}

Test(compile, bad_values_are_refused_by_path) {
    static const char *const cases[][2] = {
        {"{}", "a level needs 'water' or 'terrain'"},
        {"[]", "must be a level"},
        {"{'format': 2, 'tides': 1}", "format: is 2, but this version of Truewake reads only"},
        {"{'format': '1', 'water': []}", "format: must be 1, not the text '1'"},
        {"{'water': {}}", "water: must be a list"},
        {"{'water': [], 'tick_rate': 10}", "tick_rate: must be from 20 to 120, not 10"},
        {"{'water': [], 'tickRate': 30}", "tickRate: unknown key; did you mean 'tick_rate'?"},
        {"{'water': [], 'size': [10, 70000]}", "size[1]: must be from 1 to 60000 m, not 70000"},
        {"{'water': [{'surface': 1e999}]}", "water[0].surface: is far out of range"},
        {"{'water': [{'surface': '1,5'}]}", "must be a number, not the text '1,5'"},
        {"{'water': [{'shape': 'disc'}]}", "water[0].radius"},
        {"{'water': [], 'name': 'a\\u001b[2J'}", "name: must be UTF-8 text with no control"},
        {"{'water': [{'name': 'w'}, {'name': 'w'}]}", "water[1].name: another water is already"},
        {"{'water': [], 'boats': [{'class': 'ship', 'at': [0, 1001]}]}", "is outside the level"},
        {"{'water': [], 'boats': [{'class': 'ship'}]}", "boats[0].at: is required"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_refusal(cases[i][0], cases[i][1]);
    }
}

Test(compile, one_pass_finds_the_problems_of_every_part_and_file) {
    fixture_write("maps/tug.json", "{'mass': 0}");
    fixture_write("maps/reef.json",
                  "{'terrain': {'heightmap': 'gone.png', 'cell': 1, 'min': 0},"
                  "'classes': {'tug': 'tug.json'}, 'boats': ["
                  "{'class': 'tug', 'at': [0, 0]}, {'class': 'dingy', 'at': [0, 0]}]}");
    level_report report = {0};
    cr_assert_null(level_load("maps/reef.json", &report));
    expect_line(&report, "maps/tug.json: mass: must be from 1 to 1000000000 kg, not 0");
    expect_line(&report,
                "maps/reef.json: boats[1].class: no class 'dingy'; did you mean 'dinghy'?");
    expect_line(&report, "maps/reef.json: terrain.max: is required");
    expect_line(&report, "terrain.heightmap: cannot read 'maps/gone.png': No such file");
    cr_expect_eq(report.count, 4);
}

Test(compile, a_stock_name_wins_over_a_file_and_a_near_miss_is_pointed_out) {
    fixture_write("cove", "{'name': 'Mine', 'water': []}");
    sim_level *stock = fixture_load("cove");
    sim_level *own = fixture_load("./cove");
    cr_expect_str_eq(level_describe(stock)->name, "Cove");
    cr_expect_str_eq(level_describe(own)->name, "Mine");
    level_destroy(stock);
    level_destroy(own);

    level_report report = {0};
    cr_assert_null(level_load("cave", &report));
    cr_assert_null(level_load(".", &report));
    expect_line(&report, "cannot read 'cave': No such file or directory; did you mean 'cove'?");
    expect_line(&report, "cannot read '.': Is a directory");
}
