/* Makes a whole class of a hull: its weight, its drive and its handling. */
#ifndef LEVELS_IMPORT_CLASS_DESIGN_H
#define LEVELS_IMPORT_CLASS_DESIGN_H

#include "levels/import/class/polar_file.h"
#include "levels/import/model/hull.h"

typedef struct class_design {
    const found_hull *hull;
    const polar_table *polar; /* Null for a motor boat. */
    const char *model;        /* The name of its GLB, or null. */
} class_design;

/* A yacht's hull with no boxes, for a polar that comes with no model. */
void design_plain_hull(found_hull *hull, const hull_wishes *wishes);

/* A cruiser's, which nears its hull speed in a strong wind; for a rig that comes with no polar. */
void design_plain_polar(polar_table *polar, double length);

/* The class's file, to be freed; or null without memory. */
char *design_write(const class_design *design);

#endif
