/* One check gives every error, and warns of boats that start in trouble. */
#include "tests/levels/fixture.h"

TestSuite(level_problems, .init = folder_enter, .fini = folder_leave);

#define CONTRADICTIONS                                                                           \
    "'size': [200, 200], 'max_boats': 1,"                                                        \
    "'classes': {'slug': {'extends': 'launch', 'top_speed': 80, 'thrust_per_tonne': 10}},"       \
    "'water': [{'waves': [{'height': 9, 'length': 20}]}, {'shape': 'disc'}],"                    \
    "'solids': [{'shape': 'polygon', 'height': 1, 'points': [[0, 0], [5, 5], [5, 0], [0, 5]]}]," \
    "'boats': [{'name': 'a', 'class': 'slug', 'at': [500, 0]}, {'class': 'ship', 'at': [0, "     \
    "900]}],"                                                                                    \
    "'berths': [{'boat': 'a', 'bollard': [0, 0]}, {'boat': 'a', 'bollard': [0, 101]}]"

static void expect_contradictions(const level_report *report) {
    static const char *const lines[] = {"max_boats: is less than",
                                        "classes.slug.top_speed: ",
                                        "water[0].waves[0].height: is too",
                                        "water[1].radius: is required",
                                        "solids[0].points: must not cross",
                                        "boats[0].at: (500, 0) is outside",
                                        "boats[1].at: (0, 900) is outside",
                                        "berths[1].boat: already has a berth",
                                        "berths[1].bollard: (0, 101) is outside"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        expect_line(report, lines[i]);
    }
}

Test(level_problems, every_contradiction_is_listed_once) {
    level_report report = {0};
    cr_assert_null(level_parse(fixture_json("{" CONTRADICTIONS "}"), &report));
    expect_contradictions(&report);
    cr_expect_eq(report.count, 9);
}

Test(level_problems, misspellings_neither_hide_contradictions_nor_cause_them) {
    level_report report = {0};
    cr_assert_null(level_parse(
        fixture_json("{" CONTRADICTIONS ", 'tick_rate': 1, 'shelters': [{'radus': 5}]}"), &report));
    expect_contradictions(&report);
    expect_line(&report, "shelters[0].radus: unknown key; did you mean 'radius'?");
    expect_line(&report, "tick_rate: must be from 20");
    cr_expect_eq(report.count, 11);
}

Test(level_problems, newer_physics_is_one_error_and_hides_no_other) {
    expect_refusal("{'physics': 200, 'water': [{}]}", "physics: needs a newer Truewake");
    level_report report = {0};
    cr_assert_null(level_parse(fixture_json("{" CONTRADICTIONS ", 'physics': 200}"), &report));
    expect_contradictions(&report);
    cr_expect_eq(report.count, 10);
}

#define POLYGON(points) "[{'shape': 'polygon', 'points': [" points "]}]"
#define BOW_TIE POLYGON("[0, 0], [10, 10], [10, 0], [0, 10]")

Test(level_problems, no_outline_may_cross_itself) {
    expect_refusal("{'water': " BOW_TIE "}", "water[0].points: must not cross");
    expect_refusal("{'water': [], 'shelters': " BOW_TIE "}", "shelters[0].points: must not cross");
    expect_refusal("{'water': [], 'triggers': " BOW_TIE "}", "triggers[0].points: must not cross");
    expect_refusal("{'water': " POLYGON("[5, 5], [10, 10], [10, 0], [5, 5], [0, 10], [0, 0]") "}",
                   "water[0].points: must not cross");
}

Test(level_problems, a_moat_may_touch_itself_and_repeat_its_first_corner) {
    level_destroy(
        fixture_level("{'water': " POLYGON("[0, 0], [9, 0], [9, 9], [0, 9], [0, 0], [3, 3], [3, "
                                           "6], [6, 6], [6, 3], [3, 3], [0, 0]") "}"));
}

Test(level_problems, boats_are_judged_by_their_whole_hulls) {
    /* The bed rises from 20 m deep to the shore at x = 0, by 1 in 5. */
    fixture_write("level.json",
                  "{'terrain': {'heights': [[-20, 20], [-20, 20]], 'cell': 200},"
                  "'classes': {'barge': {'extends': 'launch', 'length': 12, 'beam': 3}},"
                  "'solids': [{'name': 'pile', 'center': [-50, 0, 5], 'size': [1, 9, 1]},"
                  "  {'center': [-50, 9, 30], 'size': [20, 1, 20]},"
                  "  {'center': [-50, 0, 30], 'size': [1, 9, 1], 'enabled': false}],"
                  "'boats': [{'class': 'barge', 'at': [-7, -80], 'heading': 90},"
                  "  {'class': 'barge', 'at': [-7, -50]},"
                  "  {'class': 'barge', 'at': [-50, 1]}, {'class': 'barge', 'at': [-50, 30]},"
                  "  {'name': 'Ada', 'class': 'barge', 'at': [-80, 60]},"
                  "  {'name': 'Bea', 'class': 'barge', 'at': [-80, 68]},"
                  "  {'class': 'barge', 'at': [-76.5, 60]}, {'class': 'amphibian', 'at': [50, 0]}],"
                  "'spawns': [{'at': [0, 0]}]}");
    level_report errors = {0};
    level_report warnings = {0};
    level_destroy(level_check("level.json", &errors, &warnings));
    cr_assert_eq(errors.count, 0, "%s", errors.lines[0]);
    expect_line(&warnings, "boats[0]: is aground");
    expect_line(&warnings, "boats[2]: is inside a solid: pile");
    expect_line(&warnings, "boats[4]: 'Ada' overlaps another boat: Bea");
    cr_expect_eq(warnings.count, 3, "%s", warnings.lines[3]);
}
