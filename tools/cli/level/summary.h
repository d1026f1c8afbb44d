/* What `level check` and `level import` both tell of a level. */
#ifndef TOOLS_CLI_LEVEL_SUMMARY_H
#define TOOLS_CLI_LEVEL_SUMMARY_H

#include "levels/file/report.h"
#include "sim/level/level.h"
#include "tools/cli/json_line.h"

/* `ok`, and if `level` is not null, its name, size and heights. */
void summary_put_level(json_line *line, const sim_level *level);
void summary_put_lines(json_line *line, const char *key, const level_report *report);

void summary_print_level(const sim_level *level);
void summary_print_lines(const char *label, const level_report *report);

#endif
