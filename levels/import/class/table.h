/* A table of numbers in text, as spreadsheets and people save it: with tabs, semicolons, commas or
 * spaces between its cells, a decimal point or comma, and titles and notes round it. */
#ifndef LEVELS_IMPORT_CLASS_TABLE_H
#define LEVELS_IMPORT_CLASS_TABLE_H

#include "levels/file/report.h"

enum {
    TABLE_MAX_SIDE = 384
};

/* Row 0 is the headings, and column 0 the rows' labels. An empty cell is NAN, and so is the corner
 * unless it holds a number. */
typedef struct number_table {
    double cells[TABLE_MAX_SIDE][TABLE_MAX_SIDE];
    int lines[TABLE_MAX_SIDE]; /* Of the text, for each row. */
    int rows, columns;
    char corner[64];
} number_table;

/* A problem's path is a line, and its message is worded to follow the file's name. A line that has
 * numbers, but is no row, gets a warning. */
bool table_read(number_table *table, const char *text, level_report *warnings,
                sim_problem *problem);

#endif
