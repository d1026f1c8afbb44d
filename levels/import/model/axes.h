/* Which way is up in a model, and which forward. */
#ifndef LEVELS_IMPORT_MODEL_AXES_H
#define LEVELS_IMPORT_MODEL_AXES_H

#include "levels/import/model/solid.h"

/* Along one of a model's own axes. Zeroed, it is not known. */
typedef struct model_direction {
    int axis, sign;
    const char *reason; /* Why it was guessed, as in "as ..."; null if it was not. */
} model_direction;

typedef struct model_axes {
    model_direction up, forward;
    double askew; /* The degrees by which the model lay off its axes, before it was straightened. */
} model_axes;

/* Such as "z", "+X" or "-y". */
bool direction_parse(model_direction *direction, const char *text);
const char *direction_name(model_direction direction);

/* If the boat lies at an angle to the axes, as one does that was placed in a scene, swings the mesh
 * level onto the nearest of them, and builds the solid again. Gives what it did in `swing`. */
bool axes_straighten(model_axes *axes, mesh_transform *swing, solid *s, model_mesh *mesh,
                     int usual_up, sim_problem *problem);

/* Fills in whichever is not known. `usual_up` is the axis that the file's format favours. */
void axes_guess(model_axes *axes, const solid *s, int usual_up);

/* The rotation to the hull's frame: +X to port, +Y up and +Z forward. */
mesh_transform axes_turn(const model_axes *axes);

#endif
