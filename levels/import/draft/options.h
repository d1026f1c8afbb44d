/* What every importer is given, and where it reports. */
#ifndef LEVELS_IMPORT_DRAFT_OPTIONS_H
#define LEVELS_IMPORT_DRAFT_OPTIONS_H

#include "levels/file/report.h"
#include "levels/grid/heightmap.h"

/* How an image keeps heights in its colours. */
typedef enum height_encoding {
    ENCODING_NONE,
    ENCODING_TERRAIN_RGB,
    ENCODING_TERRARIUM,
} height_encoding;

/* Messages call each field by its option of `level import`. */
typedef struct import_options {
    const char *input, *output;
    const char *name;  /* These three may be null. */
    const char *class; /* Of spawns and boats that name none. */
    const char *roles; /* "NAME=ROLE,...", for a Tiled map. */
    decimal sea_level;
    decimal sea_depth; /* 0 leaves the bed as the file has it. */
    height_encoding encoding;
    heightmap_desc grid;                    /* Start it with record_init. */
    bool force;                             /* Whether files may be replaced. */
    bool (*is_recording)(const char *path); /* A recording is never replaced. May be null. */
} import_options;

/* Start it zeroed. */
typedef struct import_notes {
    level_report errors;
    level_report assumed;
    level_report warnings; /* What was skipped, and what `level check` would say. */
} import_notes;

#endif
