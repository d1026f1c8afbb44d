/* Classes at the edge of what the loader accepts. `make sanitize` makes any overflow fatal; in
 * other builds one shows only if it puts a state out of range or the two paths apart. */
#include "sim/level/compiled_class.h"
#include "sim/step/load.h"
#include "tests/sim/support/pond.h"
#include "tests/sim/support/random_world.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHANGES = 100, /* To each class. */
    HALVINGS = 8,
};

static int refusals;

static bool acceptable(const class_desc *class, uint32_t tick_rate) {
    class_desc copy = *class;
    compiled_class compiled = {0};
    sim_problem problem = {0};
    const bool accepted = class_compile(&compiled, &copy, tick_rate, &problem);
    compiled_class_free(&compiled);
    refusals += !accepted;
    ASSERT_ABOVE(accepted || problem.message[0] != '\0', 1);
    return accepted;
}

static const sim_field *any_field(random_stream *rng, const sim_schema *schema) {
    return &schema->fields[random_below(rng, (uint32_t)schema->field_count)];
}

/* Moves one setting as far toward a random value as the loader allows. */
static void change_a_setting(random_stream *rng, class_desc *class, uint32_t tick_rate) {
    class_desc tried = *class;
    const void *before = class, *after = &tried;
    const sim_field *field = any_field(rng, class_desc_schema());
    if (field->kind == FIELD_PART && field_item_count(field, class) > 0) {
        before = field_item(field, before, 0);
        after = field_item(field, after, 0);
        field = any_field(rng, field->schema());
    }
    if (field->kind >= FIELD_TEXT) {
        return;
    }
    int64_t *values = field_values(field, after);
    const int64_t *kept = field_values(field, before);
    for (uint32_t i = 0; i < field->count; i++) {
        values[i] = random_value(rng, field);
    }
    for (int halving = 0; halving < HALVINGS; halving++) {
        if (acceptable(&tried, tick_rate)) {
            *class = tried;
            return;
        }
        for (uint32_t i = 0; i < field->count; i++) {
            values[i] = (values[i] + given_or(kept[i], fixed_max(field->min, 0))) / 2;
        }
    }
}

/* It keeps the drive and the fittings of a stock class, and starts afresh with the rest. */
static class_desc extreme_class(random_stream *rng, const class_desc *stock, uint32_t tick_rate) {
    class_desc class;
    record_init(class_desc_schema(), &class);
    class.drive = stock->drive;
    class.boost = stock->boost;
    class.wheels = stock->wheels;
    class.sail = stock->sail;
    for (int i = 0; i < CHANGES; i++) {
        change_a_setting(rng, &class, tick_rate);
    }
    return class;
}

/* A random level, with every class replaced. */
static sim_level *extreme_level(random_stream *rng) {
    sim_level *plain = random_level(rng);
    level_desc desc;
    cr_assert(record_copy(level_desc_schema(), &desc, level_describe(plain)));
    for (class_desc *class = desc.classes.items; class < desc.classes.items + desc.classes.count;
         class ++) {
        record_free(class_desc_schema(), class);
        *class = extreme_class(rng, class, level_tick_rate(plain));
    }
    terrain_desc grid = *level_terrain(plain);
    const size_t size = sizeof *grid.heights * grid.columns * grid.rows;
    grid.heights = memcpy(malloc(size), grid.heights, size);
    level_destroy(plain);
    sim_problem problem = {0};
    sim_level *level = level_create(&desc, &grid, &problem);
    cr_assert(level, "%s: %s", problem.path, problem.message);
    return level;
}

Test(extremes, a_class_is_either_refused_or_runs_without_overflow) {
    for (uint64_t seed = 1; seed <= 10; seed++) {
        assert_context("seed %d", (int)seed);
        random_stream rng = {seed};
        sim_level *level = extreme_level(&rng);
        sim_world *worlds[] = {random_world(level, SIM_PATH_SCALAR, RANDOM_WORLD_ROOM, 0),
                               random_world(level, SIM_PATH_BEST, RANDOM_WORLD_ROOM, 0)};
        for (int tick = 1; tick <= 150; tick++) {
            random_tick(&rng, worlds, 2);
            if (tick % 10 == 0) {
                expect_states_in_range(worlds[0]);
            }
        }
        world_destroy(worlds[0]);
        world_destroy(worlds[1]);
        level_destroy(level);
    }
    ASSERT_ABOVE(refusals, 100);
}
