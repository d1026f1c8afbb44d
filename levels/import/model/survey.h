/* A hull cut into upright columns, each with a bottom and a top. */
#ifndef LEVELS_IMPORT_MODEL_SURVEY_H
#define LEVELS_IMPORT_MODEL_SURVEY_H

#include "levels/import/model/outline.h"

enum {
    HULL_COLUMNS = 12, /* From side to side. */
    HULL_ROWS = 24,
};

/* What a plumb line meets in the hull, or the middling one of several; in steps above its bottom.
 */
typedef struct hull_column {
    int bottom;
    int brim;  /* How high water could be held in it. */
    int floor; /* Where one would stand. */
    double coverage;
} hull_column;

/* The outermost cells of body in one slice across the hull. */
typedef struct station_sides {
    int first, last;
} station_sides;

typedef struct hull_survey {
    const solid *solid;
    hull_outline outline;
    double scale; /* Metres to the mesh's unit. */
    double step;  /* Metres. */
    station_sides sides[SOLID_SIDE];
    hull_column columns[HULL_ROWS][HULL_COLUMNS]; /* From the stern, and from starboard. */
} hull_survey;

/* Fills in the sides and the columns. Gives whether the two sides were alike, and so were made the
 * same. */
bool survey_take(hull_survey *survey);

/* The cell of the solid that lies a share of the way across or along the hull. */
int survey_cell(const hull_survey *survey, int axis, double share);

static inline bool is_hull(const hull_column *column) {
    return column->brim > column->bottom;
}

#endif
