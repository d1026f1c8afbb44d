/* Takes a compiled class back to what its designer wrote, so that another can extend it. */
#ifndef LEVELS_COMPILE_CLASS_AS_WRITTEN_H
#define LEVELS_COMPILE_CLASS_AS_WRITTEN_H

#include "sim/level/class_desc.h"

/* A copy that leaves out each setting which the compiler would fill in just as it is. False without
 * memory; `written` then needs no freeing. */
bool class_as_written(const class_desc *complete, class_desc *written);

#endif
