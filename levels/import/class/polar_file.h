/* A polar's file: a table of knots, with a column for each true wind speed and a row for each
 * angle. */
#ifndef LEVELS_IMPORT_CLASS_POLAR_FILE_H
#define LEVELS_IMPORT_CLASS_POLAR_FILE_H

#include "levels/import/draft/options.h"
#include "sim/level/class_desc.h"

enum {
    POLAR_MAX_MIB = 1
};

/* Winds and angles rise, and every cell has a speed. */
typedef struct polar_table {
    int wind_count, row_count;
    double winds[POLAR_MAX_WINDS], angles[POLAR_MAX_ROWS];
    double knots[POLAR_MAX_ROWS][POLAR_MAX_WINDS];
} polar_table;

/* Fills in the speeds that the file leaves out, and says so in the notes. */
bool polar_file_read(polar_table *polar, const char *path, import_notes *notes);

#endif
