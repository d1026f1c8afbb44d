/* Scenarios, played through the library. */
#include "levels/scenario/scenario.h"
#include "tests/levels/fixture.h"

#define POND(more) \
    "{'water': [{}], 'boats': [{'name': 'a', 'class': 'launch', 'at': [0, 0]}]" more "}"
#define SCRIPT(steps) "{'seconds': 2, 'level': " POND("") ", 'script': [" steps "]}"
#define SPAWN_B "'do': 'spawn', 'name': 'b', 'class': 'dinghy', 'at': [20, 0]"

static level_report report;
static scenario *plan;
static scenario_run *run;

static void tear_down(void) {
    scenario_stop(run);
    scenario_destroy(plan);
    run = NULL;
    plan = NULL;
}

TestSuite(scenario, .fini = tear_down);

static void start(const char *text, const scenario_hooks *hooks) {
    tear_down();
    plan = scenario_parse(fixture_json(text), &report);
    run = plan ? scenario_start(plan, SIM_PATH_BEST, hooks, &report) : NULL;
    cr_assert(run, "%s", report.lines[0]);
}

static void play_until(uint64_t tick) {
    cr_assert(scenario_play_until(run, tick, &report), "%s", report.lines[0]);
}

static sim_boat boat_called(const scenario_run *playing, const char *name) {
    sim_boat boat;
    cr_assert(
        world_get_boat(scenario_world(playing), scenario_find(playing, TARGET_BOAT, name), &boat));
    return boat;
}

static void note_health(void *healths, const scenario_run *playing) {
    ((int32_t *)healths)[world_tick(scenario_world(playing))] = boat_called(playing, "a").health;
}

Test(scenario, a_step_applies_at_the_nearest_tick_after_that_tick_is_shown) {
    int32_t healths[41] = {0};
    start("{'seconds': 2, 'level': " POND(
              ", 'tick_rate': 20") ", 'script': ["
                                   "{'t': 1.03, 'do': 'damage', 'boat': 'a', 'amount': 0.25},"
                                   "{'t': 0, 'do': 'damage', 'boat': 'a', 'amount': 0.25}]}",
          &(scenario_hooks){.user = healths, .on_tick = note_health});
    cr_assert_eq(scenario_last_tick(plan), 40);
    play_until(40);
    for (int tick = 0; tick <= 40; tick++) {
        cr_expect_eq(healths[tick],
                     (tick == 0    ? 4
                      : tick <= 21 ? 3
                                   : 2) *
                         ONE(22),
                     "tick %d", tick);
    }
}

Test(scenario, a_name_follows_the_boat_that_has_it_at_the_time) {
    start(SCRIPT("{'t': 1.5, 'do': 'damage', 'boat': 'b', 'amount': 0.5},"
                 "{'t': 0.5, " SPAWN_B "}, {'t': 1, 'do': 'remove', 'boat': 'b'},"
                 "{'do': 'spawn', 'boat': 'b', 'class': 'ship', 'at': [90, 0]}"),
          NULL);
    cr_expect_eq(scenario_find(run, TARGET_BOAT, "b"), 0);
    play_until(40);
    const sim_boat first = boat_called(run, "b");
    play_until(120);
    const sim_boat second = boat_called(run, "b");
    cr_expect_eq(first.class, level_find_class(scenario_level(plan), "dinghy"));
    cr_expect_eq(second.class, level_find_class(scenario_level(plan), "ship"));
    cr_expect(first.id != second.id && second.health == ONE(23));
    cr_expect_str_eq(scenario_name(run, TARGET_BOAT, first.id), "b");
    cr_expect_str_eq(scenario_name(run, TARGET_BOAT, id_of_placed(0)), "a");
}

Test(scenario, an_input_follows_the_commands_of_its_tick_and_drives_the_boat) {
    start(SCRIPT("{'t': 0, 'do': 'input', 'person': 'p', 'throttle': 1, 'rudder': -0.25},"
                 "{'do': 'add_person', 'name': 'p', 'at': [3, 0]},"
                 "{'do': 'seat', 'person': 'p', 'boat': 'a'},"
                 "{'t': 1, 'do': 'input', 'person': 'p', 'direction': [1, -0.5], 'boost': true}"),
          NULL);
    play_until(60);
    cr_expect_lt(boat_called(run, "a").vz, 0);
    cr_expect_eq(boat_called(run, "a").helm_rudder, -ONE(14));
    play_until(61);
    sim_person person;
    cr_assert(
        world_get_person(scenario_world(run), scenario_find(run, TARGET_PERSON, "p"), &person));
    cr_expect(input_equal(person_input(&person),
                          (sim_input){100, -50, INPUT_BOOST | INPUT_BY_DIRECTION}));
}

Test(scenario, a_refused_step_stops_the_run_and_is_named) {
    static const char *const cases[][2] = {
        {SCRIPT("{'t': 1, 'do': 'helm', 'boat': 'a'}, {'t': 0.5, 'do': 'remove', 'boat': 'a'}"),
         "script[0].boat: refused at tick 60: 'a' has been removed"},
        {SCRIPT("{'t': 0, " SPAWN_B "}, {'t': 1, " SPAWN_B "}"),
         "script[1].name: refused at tick 60: another boat is still called 'b'"},
        {SCRIPT("{'do': 'add_person', 'name': 'p', 'at': [3, 0]},"
                "{'t': 1, 'do': 'seat', 'person': 'p', 'boat': 'a', 'seat': 31}"),
         "script[1].seat: refused at tick 60: "},
        {"{'seconds': 2, 'level': " POND(", 'max_boats': 1") ", 'script': [{'t': 1, " SPAWN_B "}]}",
         "script[0]: refused at tick 60: there is no room for more than 1 boats"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        start(cases[i][0], NULL);
        report.count = 0;
        cr_expect_not(scenario_play_until(run, 120, &report));
        cr_expect_eq(world_tick(scenario_world(run)), 60);
        expect_line(&report, cases[i][1]);
    }
}

Test(scenario, every_mistake_in_a_script_is_reported_before_it_runs) {
    cr_assert_null(scenario_parse(
        fixture_json("{'second': 2, 'level': " POND(
            "") ", 'script': ["
                "{'t': -1, 'do': 'hlem'}, {'do': 'helm', 'boat': 'a', 'throttle': 2},"
                "{'t': 0, 'do': 'release', 'boat': 'b'}, {'t': 1, " SPAWN_B "},"
                "{'do': 'impulse', 'boat': 'a'}, {'t': 1}, 7]}"),
        &report));
    expect_line(&report, "second: unknown key; did you mean 'seconds'?");
    expect_line(&report, "seconds: is required");
    expect_line(&report, "script[0].t: must be from 0 to");
    expect_line(&report, "script[0].do: no command 'hlem'; did you mean 'helm'?");
    expect_line(&report, "script[1].throttle: must be from -1 to 1, not 2");
    expect_line(&report, "script[2].boat: no boat 'b'");
    expect_line(&report, "script[4].impulse: is required");
    expect_line(&report, "script[5].do: is required");
    expect_line(&report, "script[6]: must be an object");
    cr_expect_eq(report.count, 9);
}

Test(scenario, a_mistake_in_an_inline_level_has_its_whole_path) {
    cr_assert_null(scenario_parse(
        fixture_json("{'seconds': 1, 'level': " POND(", 'classes': {'t': {'top_speed': 80}}") "}"),
        &report));
    expect_line(&report, "level.classes.t.top_speed: ");
}
