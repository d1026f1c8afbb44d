#include "tests/levels/fixture.h"

#include <math.h>
#include <string.h>

const char *fixture_json(const char *text) {
    static char json[1 << 16];
    cr_assert(strlen(text) < sizeof json);
    for (size_t i = 0; i <= strlen(text); i++) {
        json[i] = text[i] == '\'' ? '"' : text[i];
    }
    return json;
}

void fixture_write(const char *path, const char *text) {
    folder_write(path, fixture_json(text));
}

sim_level *fixture_level(const char *text) {
    level_report report = {0};
    sim_level *level = level_parse(fixture_json(text), &report);
    cr_assert(level && report.count == 0, "%s", report.lines[0]);
    return level;
}

sim_level *fixture_load(const char *path) {
    level_report report = {0};
    sim_level *level = level_load(path, &report);
    cr_assert(level && report.count == 0, "%s", report.lines[0]);
    return level;
}

void expect_line(const level_report *report, const char *expected) {
    bool found = false;
    for (uint32_t i = 0; i < report_line_count(report); i++) {
        found |= strstr(report->lines[i], fixture_json(expected)) != NULL;
    }
    cr_expect(found, "wanted: %s\nfirst of %u: %s", expected, report->count, report->lines[0]);
}

void expect_within(const char *output, const char *expected) {
    cr_expect(strstr(output, fixture_json(expected)), "wanted: %s\nin: %s", expected, output);
}

void expect_refusal(const char *text, const char *expected) {
    level_report report = {0};
    cr_assert_null(level_parse(fixture_json(text), &report), "accepted: %s", text);
    cr_expect_eq(report.count, 1, "%s\n%s", report.lines[0], report.lines[1]);
    expect_line(&report, expected);
}

double fixture_ground(const sim_level *level, double x, double z) {
    return ldexp(level_ground(level, (int32_t)ldexp(x, 16), (int32_t)ldexp(z, 16)), -16);
}

const class_desc *fixture_class(const sim_level *level, const char *name) {
    const int32_t index = level_find_class(level, name);
    cr_assert_geq(index, 0, "no class %s", name);
    return &level_describe(level)->classes.items[index];
}
