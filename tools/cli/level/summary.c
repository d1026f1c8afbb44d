#include "tools/cli/level/summary.h"

#include "tools/cli/print.h"

void summary_put_lines(json_line *line, const char *key, const level_report *report) {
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

void summary_put_level(json_line *line, const sim_level *level) {
    json_put_flag(line, "ok", level != NULL);
    if (level) {
        const level_desc *desc = level_describe(level);
        int32_t lowest = 0;
        int32_t highest = 0;
        level_height_range(level, &lowest, &highest);
        json_put_text(line, "name", desc->name);
        json_open_array(line, "size");
        json_put_decimal(line, NULL, desc->size[0]);
        json_put_decimal(line, NULL, desc->size[1]);
        json_close_array(line);
        json_put_fixed(line, "height_min", lowest, 16);
        json_put_fixed(line, "height_max", highest, 16);
    }
}

void summary_print_level(const sim_level *level) {
    const level_desc *desc = level_describe(level);
    const terrain_desc *grid = level_terrain(level);
    int32_t lowest = 0;
    int32_t highest = 0;
    level_height_range(level, &lowest, &highest);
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
        if (list->kind == FIELD_MANY && field_item_count(list, desc) > 0) {
            print_line(stdout, "  %-8s %u", list->name, field_item_count(list, desc));
        }
    }
}

void summary_print_lines(const char *label, const level_report *report) {
    for (uint32_t i = 0; i < report_line_count(report); i++) {
        print_line(stdout, "%s: %s", label, report->lines[i]);
    }
    if (report->count > REPORT_MAX_LINES) {
        print_line(stdout, "and %u more", report->count - REPORT_MAX_LINES);
    }
}
