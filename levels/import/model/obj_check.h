/* An OBJ file has no mark at its end, and Assimp reads half of one without a word. */
#ifndef LEVELS_IMPORT_MODEL_OBJ_CHECK_H
#define LEVELS_IMPORT_MODEL_OBJ_CHECK_H

#include "sim/schema/problem.h"

#include <stddef.h>
#include <stdint.h>

/* Refuses a file whose last part lacks the faces for many of its vertices, as it does if it is cut
 * short. A file that ends with a comment is taken to be whole. */
bool obj_check(const uint8_t *bytes, size_t size, sim_problem *problem);

#endif
