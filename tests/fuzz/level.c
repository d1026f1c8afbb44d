/* Levels, classes, heightmaps and scenarios. The first part is a level or a scenario, and the last
 * is any file that it names. */
#include "levels/load.h"
#include "levels/stock/stock.h"
#include "sim/step/load.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/play.h"

#include <stdlib.h>
#include <string.h>

enum {
    TICKS = 3
};

static level_report errors, warnings;

/* Clients and recordings must be able to read whatever compiles. */
static void require_it_travels(const sim_level *level) {
    byte_writer measure = {0};
    level_encode(level, &measure);
    byte_writer writer = {.data = malloc(measure.size), .capacity = measure.size};
    level_encode(level, &writer);
    sim_level *copy = level_decode(&(byte_reader){.data = writer.data, .size = writer.size}, NULL);
    FUZZ_REQUIRE(copy != NULL);
    level_destroy(copy);
    free(writer.data);
}

static void try_level(void) {
    sim_level *level = level_check("main.json", &errors, &warnings);
    FUZZ_REQUIRE((level == NULL) == (errors.count > 0));
    if (level != NULL) {
        require_it_travels(level);
    }
    level_destroy(level);
}

static void try_scenario(void) {
    scenario *plan = scenario_load("main.json", &errors);
    FUZZ_REQUIRE((plan == NULL) == (errors.count > 0));
    scenario_run *run = plan != NULL ? scenario_start(plan, SIM_PATH_BEST, NULL, &errors) : NULL;
    if (run != NULL) {
        scenario_play_until(run, TICKS, &errors);
        scenario_stop(run);
    }
    if (plan != NULL) {
        scenario_destroy(plan);
    }
}

static bool mentions(const fuzz_part *part, const char *word) {
    for (size_t at = 0; at + strlen(word) <= part->size; at++) {
        if (memcmp(part->data + at, word, strlen(word)) == 0) {
            return true;
        }
    }
    return false;
}

void fuzz_run(const fuzz_part *parts, size_t count) {
    fuzz_serve_files(parts, count);
    errors.count = warnings.count = 0;
    if (mentions(&parts[0], "\"script\"")) {
        try_scenario();
    } else {
        try_level();
    }
}

void fuzz_make_seeds(void) {
    static const char uses_a_class[] =
        "{\"water\": [{}], \"classes\": {\"own\": \"own.json\"},"
        " \"boats\": [{\"class\": \"own\", \"at\": [0, 0]}]}" FUZZ_CUT;
    char name[NAME_CAPACITY];
    for (const stock_file *file = stock_files; file->path != NULL; file++) {
        const bool is_class = stock_name(file, STOCK_CLASSES, name);
        if (is_class || stock_name(file, STOCK_LEVELS, name)) {
            seed_put(uses_a_class, is_class ? sizeof uses_a_class - 1 : 0);
            seed_put(file->data, file->size);
            seed_finish();
        }
    }
    play_each_scenario(seed_from_file);
}
