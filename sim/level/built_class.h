/* Compiles a built hull into a class of its own, which is what the step then uses for that boat. */
#ifndef SIM_LEVEL_BUILT_CLASS_H
#define SIM_LEVEL_BUILT_CLASS_H

#include "sim/level/compiled_class.h"
#include "sim/level/hull_design.h"

/* `base` is the design's class, and the result keeps nothing of it. Unlike a class, a hull may be
 * tiny, lopsided or too heavy to float. The result points to `desc`, which has the size of a block
 * but no layers. Free it even after a refusal. */
bool built_class_compile(compiled_class *class, class_desc *desc, const compiled_class *base,
                         const hull_design *design, uint32_t tick_rate, sim_problem *problem);

#endif
