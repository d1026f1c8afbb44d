/* Makes a class of boat from a model, a polar or both. docs/boats.md has what it reads and guesses.
 */
#ifndef LEVELS_IMPORT_CLASS_IMPORT_H
#define LEVELS_IMPORT_CLASS_IMPORT_H

#include "levels/import/draft/options.h"
#include "levels/import/draft/output.h"
#include "levels/import/model/hull.h"

typedef enum imported_drive {
    IMPORTED_DRIVE_GUESSED,
    IMPORTED_PROPELLER,
    IMPORTED_SAIL,
} imported_drive;

/* Messages call each field by its option of `class import`. */
typedef struct class_import_options {
    const char *model, *polar; /* Either may be null. */
    const char *output;
    double length, draught; /* The draught is 0 to have it guessed. */
    model_axes axes;
    imported_drive drive;
    bool boxes, force;
    bool (*is_recording)(const char *path); /* May be null. */

    /* Draws the hull over the model, in a PNG file. */
    bool (*draw)(const char *path, const found_hull *hull, const model_mesh *mesh,
                 sim_problem *problem);
} class_import_options;

/* Start it zeroed. Without a model, only the class's own file is named. */
typedef struct imported_class {
    output_file class, model, picture;
    found_hull hull;
    model_axes axes;
    size_t triangles;
    double mass;
    bool sails;
} imported_class;

/* On failure it leaves no file, and a line in the notes' errors. */
bool class_import(imported_class *made, const class_import_options *options, import_notes *notes);

#endif
