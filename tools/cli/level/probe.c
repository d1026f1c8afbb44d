/* `truewake level probe`: what lies at one point of a level. */
#include "levels/json/names.h"
#include "levels/load.h"
#include "sim/query/query.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"

#include <math.h>

typedef struct probe_settings {
    const char *level;
    double x, z;
} probe_settings;

#define COORDINATE .required = true, .min = -MAX_COORDINATE_M, .max = MAX_COORDINATE_M

static const cli_option options[] = {
    {"LEVEL", NULL, "A level's file, or a stock level's name", CLI_INTO(probe_settings, level),
     .required = true},
    {"X", NULL, "Metres east of the level's centre", CLI_INTO(probe_settings, x), COORDINATE},
    {"Z", NULL, "Metres south of the level's centre", CLI_INTO(probe_settings, z), COORDINATE},
};

typedef struct finding {
    sim_probe probe;
    const char *water; /* Names, or null. */
    const char *solid;
    bool inside;
} finding;

static void print_json(const finding *found) {
    const sim_probe *probe = &found->probe;
    json_line line = json_line_begin(stdout);
    json_put_fixed(&line, "ground", probe->ground, 16);
    if (found->water) {
        json_put_fixed(&line, "surface", probe->surface, 16);
    } else {
        json_put_null(&line, "surface");
    }
    json_put_fixed(&line, "depth", probe->depth, 16);
    json_put_flag(&line, "solid", found->solid != NULL);
    json_put_flag(&line, "inside", found->inside);
    if (found->water) {
        json_put_text(&line, "water", found->water);
    }
    if (found->solid) {
        json_put_text(&line, "solid_name", found->solid);
        json_put_fixed(&line, "solid_bottom", probe->solid_bottom, 16);
        json_put_fixed(&line, "solid_top", probe->solid_top, 16);
    }
    json_line_end(&line);
}

static void print_summary(const finding *found) {
    const sim_probe *probe = &found->probe;
    print_line(stdout, "ground   %.3f m%s", print_metres(probe->ground),
               found->inside ? "" : ", outside the level");
    if (found->water) {
        print_line(stdout, "surface  %.3f m, in %s", print_metres(probe->surface), found->water);
    } else {
        print_line(stdout, "surface  none: dry land");
    }
    print_line(stdout, "depth    %.3f m", print_metres(probe->depth));
    if (found->solid) {
        print_line(stdout, "solid    %s, from %.3f to %.3f m", found->solid,
                   print_metres(probe->solid_bottom), print_metres(probe->solid_top));
    } else {
        print_line(stdout, "solid    none");
    }
}

static void probe_world(const sim_world *world, const probe_settings *settings, bool json) {
    const level_desc *desc = level_describe(world_level(world));
    finding found = {.probe = world_probe(world, (int32_t)lround(ldexp(settings->x, 16)),
                                          (int32_t)lround(ldexp(settings->z, 16))),
                     .inside =
                         2 * llround(fabs(settings->x) * (double)DECIMAL_ONE) <= desc->size[0] &&
                         2 * llround(fabs(settings->z) * (double)DECIMAL_ONE) <= desc->size[1]};
    char water_place[NAME_CAPACITY];
    char solid_place[NAME_CAPACITY];
    if (found.probe.water) {
        const uint32_t index = id_slot(found.probe.water);
        found.water = name_or_place(desc->water.items[index].name, "water", index, water_place);
    }
    if (found.probe.solid >= 0) {
        const uint32_t index = (uint32_t)found.probe.solid;
        found.solid = name_or_place(desc->solids.items[index].name, "solids", index, solid_place);
    }
    if (json) {
        print_json(&found);
    } else {
        print_summary(&found);
    }
}

static cli_status probe(const cli_context *context, const void *given_settings) {
    const probe_settings *settings = given_settings;
    level_report report = {0};
    sim_level *level = level_load(settings->level, &report);
    if (!level) {
        return print_report(&report);
    }
    sim_world *world = world_create(
        &(world_desc){.level = level, .max_boats = 1, .max_people = 1, .path = context->path});
    const cli_status status = world ? CLI_OK : print_error("out of memory");
    if (world) {
        probe_world(world, settings, context->json);
        world_destroy(world);
    }
    level_destroy(level);
    return status;
}

const cli_command cli_level_probe = {"level probe", "Tell the ground, water and solid at a point",
                                     CLI_OPTIONS(probe_settings, options), probe};
