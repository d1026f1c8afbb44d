/* `truewake level check`: compiles a level and says what is wrong with it. */
#include "levels/load.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"

typedef struct check_settings {
    const char *level;
} check_settings;

static const cli_option options[] = {
    {"LEVEL", NULL, "A level's file, or a stock level's name", CLI_INTO(check_settings, level),
     .fallback = DEFAULT_LEVEL},
};

static void put_lines(json_line *line, const char *key, const level_report *report) {
    json_open_array(line, key);
    for (uint32_t i = 0; i < report_line_count(report); i++) {
        json_put_text(line, NULL, report->lines[i]);
    }
    if (report->count > REPORT_MAX_LINES) {
        char rest[NAME_CAPACITY];
        (void)snprintf(rest, sizeof rest, "and %u more", report->count - REPORT_MAX_LINES);
        json_put_text(line, NULL, rest);
    }
    json_close_array(line);
}

static void print_json(const sim_level *level, const level_report *errors,
                       const level_report *warnings) {
    json_line line = json_line_begin(stdout);
    json_put_flag(&line, "ok", level != NULL);
    if (level) {
        const level_desc *desc = level_describe(level);
        int32_t lowest = 0;
        int32_t highest = 0;
        level_height_range(level, &lowest, &highest);
        json_put_text(&line, "name", desc->name);
        json_open_array(&line, "size");
        json_put_decimal(&line, NULL, desc->size[0]);
        json_put_decimal(&line, NULL, desc->size[1]);
        json_close_array(&line);
        json_put_fixed(&line, "height_min", lowest, 16);
        json_put_fixed(&line, "height_max", highest, 16);
    }
    put_lines(&line, "errors", errors);
    put_lines(&line, "warnings", warnings);
    json_line_end(&line);
}

static void print_summary(const char *source, const sim_level *level,
                          const level_report *warnings) {
    const level_desc *desc = level_describe(level);
    const terrain_desc *grid = level_terrain(level);
    int32_t lowest = 0;
    int32_t highest = 0;
    level_height_range(level, &lowest, &highest);
    print_line(stdout, desc->name[0] ? "%s: ok: \"%s\"" : "%s: ok%s", source, desc->name);
    print_line(stdout, "  size     %s by %s m, at %u ticks a second",
               decimal_spell(desc->size[0]).text, decimal_spell(desc->size[1]).text,
               level_tick_rate(level));
    if (grid->columns == 1) {
        print_line(stdout, "  terrain  flat, at %.2f m", print_metres(lowest));
    } else {
        print_line(stdout, "  terrain  %u by %u samples, %s m apart, from %.2f to %.2f m",
                   grid->columns, grid->rows, decimal_spell(grid->cell).text, print_metres(lowest),
                   print_metres(highest));
    }
    const sim_schema *schema = level_desc_schema();
    for (const sim_field *list = schema->fields; list < schema->fields + schema->field_count;
         list++) {
        if (list->kind == FIELD_MANY) {
            print_line(stdout, "  %-8s %u", list->name, field_item_count(list, desc));
        }
    }
    for (uint32_t i = 0; i < report_line_count(warnings); i++) {
        print_line(stdout, "warning: %s", warnings->lines[i]);
    }
    if (warnings->count > REPORT_MAX_LINES) {
        print_line(stdout, "and %u more", warnings->count - REPORT_MAX_LINES);
    }
}

static cli_status check(const cli_context *context, const void *given_settings) {
    const check_settings *settings = given_settings;
    level_report errors = {0};
    level_report warnings = {0};
    sim_level *level = level_check(settings->level, &errors, &warnings);
    if (context->json) {
        print_json(level, &errors, &warnings);
    } else if (level) {
        print_summary(settings->level, level, &warnings);
    }
    if (!level) {
        return print_report(&errors);
    }
    level_destroy(level);
    return CLI_OK;
}

const cli_command cli_level_check = {"level check", "List a level's errors and warnings",
                                     CLI_OPTIONS(check_settings, options), check};
