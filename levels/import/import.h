/* Makes a level from a heightmap, a survey grid or a Tiled map. docs/importing.md has the rules. */
#ifndef LEVELS_IMPORT_IMPORT_H
#define LEVELS_IMPORT_IMPORT_H

#include "levels/grid/heightmap.h"
#include "levels/report.h"
#include "sim/level/level.h"

/* Messages name these as `level import` does. */
typedef struct import_options {
    const char *input, *output;
    const char *name;  /* These three may be null. */
    const char *class; /* Of spawns and boats that name none. */
    const char *roles; /* "NAME=ROLE,...", for a Tiled map. */
    decimal sea_level;
    heightmap_desc grid;                    /* Start it with record_init. */
    bool force;                             /* Whether files may be replaced. */
    bool (*is_recording)(const char *path); /* Those never are. It may be null. */
} import_options;

/* Start it zeroed. */
typedef struct import_notes {
    level_report errors;
    level_report assumed;
    level_report warnings; /* What was skipped, and what `level check` would say. */
} import_notes;

/* Writes the level and gives it, compiled. If it gives null, there is an error and no file has
 * changed. */
sim_level *level_import(const import_options *options, import_notes *notes);

#endif
