/* Classes at the edge of what the loader accepts. `make sanitize` makes any overflow fatal; in
 * other builds one shows only if it puts a state out of range or the two paths apart. */
#include "sim/level/compiled_class.h"
#include "sim/past/1/class.h"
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
static class_compiler *loader = class_compile;

static bool acceptable(const class_desc *class, uint32_t tick_rate) {
    class_desc copy = *class;
    compiled_class compiled = {0};
    sim_problem problem = {0};
    const bool accepted = loader(&compiled, &copy, tick_rate, &problem);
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
    if (field->kind >= FIELD_TEXT || (field->since > 1 && loader != class_compile)) {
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

/* Boxes of any size and anywhere, and bulkheads between them, so far as the loader allows. */
static void give_a_shape(random_stream *rng, class_desc *class, uint32_t tick_rate) {
    const sim_field *boxes = schema_find(class_desc_schema(), "boxes");
    const sim_field *center = schema_find(hull_box_schema(), "center");
    const sim_field *size = schema_find(hull_box_schema(), "size");
    for (int attempt = 0; attempt < HALVINGS; attempt++) {
        cr_assert(field_reset_items(boxes, class, 1 + random_below(rng, 4)));
        for (uint32_t i = 0; i < 3 * class->boxes.count; i++) {
            class->boxes.items[i / 3].center[i % 3] = random_value(rng, center) >> attempt;
            class->boxes.items[i / 3].size[i % 3] = random_value(rng, size);
        }
        class->bulkheads.count = loader == class_compile ? random_below(rng, 3) : 0;
        class->bulkheads.items[0].z = class->boxes.items[0].center[2];
        class->bulkheads.items[1].z =
            class->bulkheads.items[0].z + class->boxes.items[0].size[2] / 3;
        class->bulkheads.items[1].z = fixed_limit(class->bulkheads.items[1].z, center->max);
        if (acceptable(class, tick_rate)) {
            return;
        }
    }
    field_reset_items(boxes, class, class->bulkheads.count = 0);
}

/* It keeps the drive and the fittings of a stock class, and starts afresh with the rest. */
static class_desc extreme_class(random_stream *rng, const class_desc *stock, uint32_t tick_rate) {
    class_desc class;
    record_init(class_desc_schema(), &class);
    class.drive = stock->drive;
    class.boost = stock->boost;
    class.wheels = stock->wheels;
    class.sail = stock->sail;
    if (loader == class_compile && random_below(rng, 2) == 0) {
        class.buoyancy = BUOYANCY_VOLUME;
    }
    const bool shaped = random_below(rng, 2) == 0;
    for (int i = 0; i < CHANGES; i++) {
        if (shaped && i == CHANGES / 2) {
            give_a_shape(rng, &class, tick_rate);
        }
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

Test(extremes, at_length_a_class_is_either_refused_or_runs_without_overflow) {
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

/* Sparse or solid, light or leaden, and of any size that physics 1 takes. */
static void give_blocks(random_stream *rng, class_desc *class, uint32_t tick_rate) {
    const sim_field *layers = schema_find(blocks_desc_schema(), "layers");
    const sim_field *mass = schema_find(blocks_desc_schema(), "mass");
    blocks_desc *grid = class->blocks.items;
    class->blocks.count = 1;
    record_init(blocks_desc_schema(), grid);
    cr_assert(field_reset_items(layers, grid, 1 + random_below(rng, 3)));
    const uint32_t rows = 2 + random_below(rng, 9), columns = 1 + random_below(rng, 6);
    const uint32_t marks = 2 + random_below(rng, 6);
    for (block_layer *layer = grid->layers.items; layer < grid->layers.items + grid->layers.count;
         layer++) {
        cr_assert(field_reset_items(schema_find(block_layer_schema(), "rows"), layer, rows));
        for (uint32_t i = 0; i < rows * columns; i++) {
            layer->rows.items[i / columns].marks[i % columns] = "##9...."[random_below(rng, marks)];
        }
    }
    do {
        grid->size = MILLI(50) << random_below(rng, 8);
        grid->mass = random_below(rng, 2) == 0 ? UNSET : mass->max >> random_below(rng, 30);
        class->draught = random_below(rng, 2) == 0 ? UNSET : MILLI(50) << random_below(rng, 7);
        if (acceptable(class, tick_rate)) {
            return;
        }
    } while (random_below(rng, 20) != 0);
    record_free(blocks_desc_schema(), grid);
    class->blocks.count = 0;
    class->draught = UNSET;
}

Test(extremes, a_class_that_physics_1_took_still_loads_as_it_is_and_from_a_save) {
    class_desc plain;
    record_init(class_desc_schema(), &plain);
    loader = physics1_compile_class;
    int adapted = 0;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        random_stream rng = {seed};
        const uint32_t tick_rate = 20 + 20 * random_below(&rng, 6);
        class_desc fresh = plain;
        if (seed % 2 == 0) {
            give_blocks(&rng, &fresh, tick_rate);
            for (uint32_t i = random_below(&rng, 2) * CHANGES / 4; i > 0; i--) {
                change_a_setting(&rng, &fresh, tick_rate);
            }
        } else {
            fresh = extreme_class(&rng, &plain, tick_rate);
        }
        class_desc saved = fresh;
        compiled_class as_it_is = {0}, migrated = {0};
        sim_problem problem = {0};
        cr_assert(class_try(physics1_compile_class, &saved, tick_rate, &problem));
        physics1_migrate_classes(&(level_desc){.tick_rate = tick_rate, .classes = {1, &saved}});
        adapted += !level_takes_class(&fresh, tick_rate, NULL);
        level_adapt_first_class(&fresh, tick_rate);
        cr_expect(class_compile(&as_it_is, &fresh, tick_rate, &problem) &&
                      class_compile(&migrated, &saved, tick_rate, &problem),
                  "seed %d: %s %s", (int)seed, problem.path, problem.message);
        /* A save of blocks keeps the draught that they had. */
        cr_expect(fresh.draught != saved.draught ||
                      as_it_is.constants.half_beam == migrated.constants.half_beam,
                  "seed %d", (int)seed);
        compiled_class_free(&as_it_is);
        compiled_class_free(&migrated);
        record_free(class_desc_schema(), &fresh);
    }
    ASSERT_ABOVE(adapted, 5);
}
