/* The manual names all that the tables hold, and its examples work. */
#include "levels/scenario/action.h"
#include "sim/level/level_desc.h"
#include "sim/state/commands.h"
#include "sim/state/events.h"
#include "tests/levels/fixture.h"
#include "tests/support/program.h"

#include <stdlib.h>
#include <string.h>

static char *classes_page, *levels_page, *scenarios_page;

static void set_up(void) {
    classes_page = folder_read("docs/classes.md", NULL);
    levels_page = folder_read("docs/levels.md", NULL);
    scenarios_page = folder_read("docs/scenarios.md", NULL);
    folder_enter();
}

static void tear_down(void) {
    folder_leave();
    free(classes_page);
    free(levels_page);
    free(scenarios_page);
}

TestSuite(manual, .init = set_up, .fini = tear_down);

/* Where a word stands as code, or null. */
static const char *find_word(const char *text, const char *word) {
    char quoted[80];
    (void)snprintf(quoted, sizeof quoted, "`%s`", word);
    return strstr(text, quoted);
}

/* A record of one field is written as that field alone, and a class's name is its key. A level's
 * classes have a page of their own, and its properties have any keys. */
static void expect_keys(const char *page, const sim_schema *schema) {
    for (size_t i = 0; i < schema->field_count; i++) {
        const sim_field *field = &schema->fields[i];
        cr_expect(schema->field_count == 1 || strcmp(field->name, "name") == 0 ||
                      find_word(page, field->name),
                  "`%s` is not in the manual", field->name);
        if (field_is_list(field) && strcmp(field->name, "classes") != 0 &&
            strcmp(field->name, "properties") != 0) {
            expect_keys(page, field->schema());
        }
    }
}

/* The row of a table whose first cell has the word, to be freed. */
static char *row_of(const char *page, const char *word) {
    for (const char *row = page; (row = strstr(row, "\n| `")) != NULL; row++) {
        const char *found = find_word(row, word);
        if (found != NULL && found < strchr(row + 2, '|')) {
            return strndup(row + 1, strcspn(row + 1, "\n"));
        }
    }
    cr_assert_fail("`%s` has no row in the manual", word);
    return NULL;
}

static void save_example(const char *page, int index, const char *path) {
    static const char fence[] = "```json\n";
    for (int i = 0; i <= index; i++) {
        page = strstr(page, fence);
        cr_assert_not_null(page);
        page += strlen(fence);
    }
    folder_write_bytes(path, page, (size_t)(strstr(page, "```") - page));
}

Test(manual, has_every_class_setting) {
    expect_keys(classes_page, class_desc_schema());
}

Test(manual, has_every_level_key) {
    expect_keys(levels_page, level_desc_schema());
}

Test(manual, has_every_command_with_its_keys) {
    for (command_type type = 0; type < COMMAND_TYPE_COUNT; type++) {
        const command_info *info = command_info_of(type);
        char *row = row_of(strstr(scenarios_page, "## Commands"), info->name);
        const sim_schema *schema = action_keys_at(type);
        const bool as_in_a_level = strstr(row, "levels.md") != NULL;
        for (size_t i = info->creates; !as_in_a_level && i < schema->field_count; i++) {
            cr_expect(find_word(row, schema->fields[i].name), "%s: no `%s`", info->name,
                      schema->fields[i].name);
        }
        free(row);
    }
}

Test(manual, has_every_event) {
    for (event_type type = 0; type < EVENT_TYPE_COUNT; type++) {
        free(row_of(strstr(scenarios_page, "An event has"), event_info_of(type)->name));
    }
}

/* What the pilot makes good in the last 10 s, which is some five waves. */
static double pilots_speed(const char *weather) {
    char scenario[512];
    (void)snprintf(scenario, sizeof scenario,
                   "{'level': 'harbour.json', 'seconds': 40, 'script': [%s"
                   "{'do': 'add_person', 'name': 'pilot', 'at': [0, -75], 'heading': 180},"
                   "{'do': 'input', 'person': 'pilot', 'throttle': 1},"
                   "{'t': 5, 'do': 'use', 'person': 'pilot'}]}",
                   weather);
    fixture_write("trip.json", scenario);
    program trip = PROGRAM_RUN("run", "trip.json");
    cr_assert_eq(trip.status, 0, "%s", trip.err);
    const double from = json_number_at(program_json(&trip, 30), "boats.0.position.2");
    const cJSON *end = program_json(&trip, -1);
    cr_expect_str_eq(json_text_at(end, "people.0.boat"), "Fulmar");
    cr_expect_gt(from, 100);
    cr_expect_eq(json_number_at(end, "boats.0.health"), 1);
    const double speed = (json_number_at(end, "boats.0.position.2") - from) / 10;
    program_free(&trip);
    return speed;
}

Test(manual, its_pilot_walks_down_the_pier_boards_and_puts_to_sea) {
    save_example(classes_page, 0, "pilot.json");
    save_example(classes_page, 1, "harbour.json");
    program check = PROGRAM_RUN("level", "check", "harbour.json", "--json");
    cr_expect_eq(check.status, 0, "%s", check.err);
    cr_expect_eq(cJSON_GetArraySize(json_at(program_json(&check, 0), "warnings")), 0);
    program_free(&check);

    const double calm = pilots_speed("{'do': 'waves', 'waves': []},");
    cr_expect_float_eq(calm, 11, 0.03 * 11, "%g m/s", calm);
    cr_expect_lt(pilots_speed(""), 0.995 * calm, "a head sea slows every class");
}

Test(manual, its_raft_takes_its_size_and_mass_from_its_blocks) {
    save_example(classes_page, 2, "raft.json");
    sim_level *level = fixture_level("{'water': [{}], 'classes': {'raft': 'raft.json'}}");
    const class_desc *raft = fixture_class(level, "raft");
    cr_expect_eq(raft->length, UNITS(6));
    cr_expect_eq(raft->beam, UNITS(4));
    cr_expect_eq(raft->mass, UNITS((22 * 2 + 12) * 250));
    level_destroy(level);
}
