/* Classes in physics 1: every hull floats on six points that span its whole beam. */
#ifndef SIM_PAST_1_CLASS_H
#define SIM_PAST_1_CLASS_H

#include "sim/level/compiled_class.h"
#include "sim/level/level_desc.h"

class_compiler physics1_compile_class;

/* Takes out of a saved level the defaults that physics 1 filled in and physics 2 changed, except
 * where a class cannot do without them. */
void physics1_migrate_classes(level_desc *desc);

#endif
