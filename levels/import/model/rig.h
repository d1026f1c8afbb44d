/* Whether a model is that of a boat which sails. */
#ifndef LEVELS_IMPORT_MODEL_RIG_H
#define LEVELS_IMPORT_MODEL_RIG_H

#include "levels/import/model/axes.h"

/* The area of what is thin and stands over the body, from the side or from ahead, whichever shows
 * more. In the squares of the mesh's units. */
double rig_canvas(const solid *s, const model_axes *axes);

/* Why it sails, as in "as ...", or null. The canvas is in square metres, and the mesh is in metres
 * and the hull's frame. */
const char *rig_find(const model_mesh *mesh, double canvas, double length, double freeboard);

#endif
