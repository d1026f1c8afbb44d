/* The hull that was found, drawn over its model from the side, from above and from ahead. */
#ifndef TOOLS_CLI_CLASS_PICTURE_H
#define TOOLS_CLI_CLASS_PICTURE_H

#include "levels/import/model/hull.h"

/* The mesh is in the hull's frame. */
bool hull_picture_draw(const char *path, const found_hull *hull, const model_mesh *mesh,
                       sim_problem *problem);

#endif
