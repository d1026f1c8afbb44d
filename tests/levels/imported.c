#include "tests/levels/imported.h"

#include "tests/support/program.h"

#include <glob.h>
#include <math.h>

enum {
    MAX_WORDS = 24
};

static sim_level *level;
static char said[4096];

static int run_import(const char *const *arguments) {
    const char *all[MAX_WORDS] = {"level", "import", "-o", "out.json"};
    for (size_t i = 0; arguments[i]; i++) {
        cr_assert(i + 5 < MAX_WORDS);
        all[i + 4] = arguments[i];
    }
    (void)remove("out.json");
    (void)remove("out.heights.png");
    program run = program_run(all);
    (void)snprintf(said, sizeof said, "%s%s", run.out, run.err);
    const int status = run.status;
    program_free(&run);
    return status;
}

const terrain_desc *imported_run(const char *const *arguments) {
    cr_assert_eq(run_import(arguments), 0, "%s", said);
    level_destroy(level);
    level = fixture_load("out.json");
    return level_terrain(level);
}

void imported_refuse(const char *expected, const char *const *arguments) {
    cr_expect_eq(run_import(arguments), 2, "%s", said);
    expect_within(said, expected);
    glob_t left;
    cr_expect_eq(glob("out.*", 0, NULL, &left), GLOB_NOMATCH, "a file is left after: %s", said);
    globfree(&left);
}

const char *imported_said(void) {
    return said;
}

double imported_sample(uint32_t column, uint32_t row) {
    const terrain_desc *grid = level_terrain(level);
    cr_assert(column < grid->columns && row < grid->rows);
    return ldexp(grid->heights[(size_t)row * grid->columns + column], -16);
}

double imported_ground(double x, double z) {
    return fixture_ground(level, x, z);
}

double imported_span(int axis) {
    return (double)level_describe(level)->size[axis] / DECIMAL_ONE;
}

void imported_leave(void) {
    level_destroy(level);
    folder_leave();
}
