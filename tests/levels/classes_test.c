/* Classes: stock, in files, and built on one another. */
#include "tests/levels/fixture.h"

#define WITH_CLASSES(classes) "{'water': [{}], 'classes': {" classes "}}"

TestSuite(classes, .init = folder_enter, .fini = folder_leave);

Test(classes, every_level_has_the_stock_classes) {
    static const struct {
        const char *name;
        decimal length, top_speed;
    } stock[] = {{"dinghy", UNITS(4), MILLI(4500)},
                 {"skiff", UNITS(4), MILLI(1500)},
                 {"launch", UNITS(5), UNITS(8)},
                 {"speedboat", UNITS(6), UNITS(25)},
                 {"ship", UNITS(30), UNITS(7)}};
    sim_level *level = fixture_level(WITH_CLASSES("'tug': {}"));
    for (size_t i = 0; i < sizeof stock / sizeof *stock; i++) {
        const class_desc *class = fixture_class(level, stock[i].name);
        cr_expect(class->length == stock[i].length && class->top_speed == stock[i].top_speed, "%s",
                  stock[i].name);
    }
    level_destroy(level);
}

Test(classes, extends_works_in_any_order_and_across_files) {
    fixture_write("game/boats/tug.json", "{'format': 1, 'extends': 'work', 'top_speed': 5}");
    fixture_write("game/port.json", WITH_CLASSES("'tug': 'boats\\\\tug.json',"
                                                 "'work': {'extends': 'launch', 'mass': 8000}"));
    sim_level *level = fixture_load("game/port.json");
    const class_desc *tug = fixture_class(level, "tug");
    cr_expect(tug->mass == UNITS(8000) && tug->top_speed == UNITS(5) && tug->length == UNITS(5));
    cr_expect_eq(fixture_class(level, "work")->top_speed, UNITS(8));
    level_destroy(level);
}

Test(classes, a_part_merges_and_null_removes_it) {
    sim_level *level = fixture_level(WITH_CLASSES("'a': {'boost': {'speed': 2, 'seconds': 7}},"
                                                  "'b': {'extends': 'a', 'boost': {'speed': 1}},"
                                                  "'c': {'extends': 'b', 'boost': null}"));
    const boost_desc *merged = PART_OF(fixture_class(level, "b")->boost);
    cr_expect(merged->speed == UNITS(1) && merged->seconds == UNITS(7));
    cr_expect_eq(fixture_class(level, "c")->boost.count, 0);
    level_destroy(level);
}

Test(classes, inherited_positions_keep_their_place_on_a_hull_of_another_size) {
    sim_level *level = fixture_level(
        WITH_CLASSES("'small': {'length': 5, 'beam': 2, 'draught': 0.3, 'height': 0.7,"
                     "  'bow_length': 1, 'gyration': [1.5, 1.5, 0.5], 'float_size': [2, 4],"
                     "  'rudder_position': [0, -0.4, -2.5], 'seats': [{'role': 'helm', 'position': "
                     "[0.5, 0.1, 1]}]},"
                     "'large': {'extends': 'small', 'length': 20, 'beam': 6, 'draught': 0.6,"
                     "  'keel_position': [0, -1, 1]}"));
    const class_desc *large = fixture_class(level, "large");
    const size_t size = 3 * sizeof(decimal);
    cr_expect_arr_eq(large->rudder_position, ((decimal[]){0, MILLI(-800), UNITS(-10)}), size);
    cr_expect_arr_eq(large->seats.items[0].position,
                     ((decimal[]){MILLI(1500), MILLI(200), UNITS(4)}), size);
    cr_expect_arr_eq(large->keel_position, ((decimal[]){0, UNITS(-1), UNITS(1)}), size);
    cr_expect_arr_eq(large->gyration, ((decimal[]){UNITS(6), UNITS(6), MILLI(1500)}), size);
    cr_expect(large->float_size[0] == UNITS(6) && large->float_size[1] == UNITS(16));
    cr_expect(large->height == MILLI(1400) && large->bow_length == UNITS(4));
    level_destroy(level);
}

Test(classes, a_level_may_adjust_a_stock_class_without_changing_the_other_stock) {
    sim_level *level = fixture_level(WITH_CLASSES("'dinghy': {'extends': 'dinghy', 'mass': 90},"
                                                  "'mine': {'extends': 'dinghy'}"));
    cr_expect_eq(fixture_class(level, "dinghy")->length, UNITS(4));
    cr_expect_eq(fixture_class(level, "dinghy")->mass, UNITS(90));
    cr_expect_eq(fixture_class(level, "mine")->mass, UNITS(90));
    cr_expect_eq(fixture_class(level, "skiff")->mass, UNITS(200));
    level_destroy(level);
}

Test(classes, a_bad_class_is_refused_by_name_and_only_once) {
    static const char *const cases[][2] = {
        {WITH_CLASSES("'tug': {'mass': 0}, 'b': {'extends': 'tug'}"), "classes.tug.mass: must be"},
        {WITH_CLASSES("'a': {}, 'tug': {'top_speed': 80}"), "classes.tug.top_speed: "},
        {WITH_CLASSES("'tug': {'draft': 1}"), "tug.draft: unknown key; did you mean 'draught'?"},
        {WITH_CLASSES("'tug': {'extends': 'lanch'}"), "no class 'lanch'; did you mean 'launch'?"},
        {WITH_CLASSES("'a': {'extends': 'b'}, 'b': {'extends': 'a'}"), "b.extends: goes round"},
        {WITH_CLASSES("'a': {'extends': 'a'}"), "classes.a.extends: goes round"},
        {WITH_CLASSES("'a': {}, 'a': {}"), "classes.a: is given twice"},
        {WITH_CLASSES("'a': 'gone.json'"), "classes.a: cannot read 'gone.json'"},
        {WITH_CLASSES("'a': 3"), "classes.a: must be an object"},
        {WITH_CLASSES("'': {}"), "name must be 1 to 63 bytes"},
        {"{'water': [], 'classes': [{}]}", "classes: must be an object"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_refusal(cases[i][0], cases[i][1]);
    }
}

#define LEADEN "'blocks': {'mass': 2000, 'layers': [['##', '##', '##']]}"

Test(classes, blocks_too_heavy_to_float_lie_as_in_the_first_release_with_a_warning) {
    fixture_write("old.json", "{'water': [{}], 'leak_seconds': 9, 'classes': {'slab': {" LEADEN "},"
                              "'raft': {'blocks': {'layers': [['##', '##', '##']]}}}}");
    level_report report = {0}, warnings = {0};
    sim_level *level = level_check("old.json", &report, &warnings);
    cr_assert(level, "%s", report.lines[0]);
    const class_desc *slab = fixture_class(level, "slab");
    cr_expect(slab->draught == MILLI(300) && slab->mass == UNITS(12000) &&
              slab->leak_seconds == UNITS(9));
    cr_expect_eq(fixture_class(level, "raft")->draught, MILLI(600));
    cr_expect_eq(warnings.count, 1);
    expect_line(&warnings, "classes.slab.blocks.mass: is too heavy to float");
    level_destroy(level);
    expect_refusal(WITH_CLASSES("'slab': {" LEADEN "}, 'tub': {'length': 1}"), "tub.length");
}

/* That release had no `buoyancy` and no `bulkheads`, and no hull over 8 draughts high. */
Test(classes, blocks_too_heavy_to_float_are_refused_if_the_first_release_refused_them) {
    const char *const heavy = "slab.blocks.mass: is too heavy to float: it must be from 0.001 to";
    expect_refusal(WITH_CLASSES("'slab': {'buoyancy': 'volume'," LEADEN "}"), heavy);
    expect_refusal(WITH_CLASSES("'slab': {'bulkheads': [0]," LEADEN "}"), heavy);
    expect_refusal(WITH_CLASSES("'slab': {'blocks': {'size': 3, 'layers': [['99', '99']]}}"),
                   heavy);
}

Test(classes, one_that_cannot_work_with_a_retuned_parent_has_the_parent_of_the_first_release) {
    sim_level *level = fixture_level(WITH_CLASSES(
        "'skimmer': {'extends': 'speedboat', 'draught': 0.065},"
        "'chip': {'extends': 'speedboat', 'blocks': {'size': 0.5, 'layers': [['####', '####', "
        "'####', '####']]}},"
        "'racer': {'extends': 'speedboat', 'top_speed': 20}"));
    cr_expect_eq(fixture_class(level, "skimmer")->outboard_angle, UNITS(10));
    cr_expect_eq(fixture_class(level, "chip")->rudder_position[2], UNITS(-1));
    cr_expect_eq(fixture_class(level, "racer")->outboard_angle,
                 fixture_class(level, "speedboat")->outboard_angle);
    cr_expect_neq(fixture_class(level, "speedboat")->bounce, 0);
    level_destroy(level);
}
