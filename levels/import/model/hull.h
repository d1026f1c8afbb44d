/* A model's hull as a class's boxes, floating at a waterline. */
#ifndef LEVELS_IMPORT_MODEL_HULL_H
#define LEVELS_IMPORT_MODEL_HULL_H

#include "levels/import/model/axes.h"
#include "levels/import/model/survey.h"

enum {
    HULL_MAX_BOXES = 8192 /* Half of the blocks that a hull may have, so that it can grow. */
};

/* In metres and the hull's frame. */
typedef struct found_hull {
    double length, beam, draught, height;
    mesh_box boxes[HULL_MAX_BOXES]; /* They do not overlap. */
    int box_count;
    double block_size; /* If not 0, each box is a block, and they are by layer from the bottom. */
    double helm[3];
    bool has_fin, lopsided;
    const char *rig;        /* Why it seems to sail, as in "as ..."; or null. */
    mesh_transform placing; /* From the model as its file has it. */
} found_hull;

typedef struct hull_wishes {
    double length;
    double draught; /* 0 to have it guessed. */
    int usual_up;   /* The axis that the file's format favours. */
} hull_wishes;

/* Guesses the axes that are not known, and leaves the mesh in metres and the hull's frame. */
bool hull_find(found_hull *hull, model_mesh *mesh, model_axes *axes, const hull_wishes *wishes,
               sim_problem *problem);

static inline const char *hull_parts_name(const found_hull *hull) {
    return hull->block_size > 0 ? "blocks" : "boxes";
}

#endif
