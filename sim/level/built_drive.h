/* How a class's drive, steering and drag go over to a hull that is built from it. */
#ifndef SIM_LEVEL_BUILT_DRIVE_H
#define SIM_LEVEL_BUILT_DRIVE_H

#include "sim/level/compiled_class.h"

/* `desc` has the class's settings, and the built hull's size, mass and centre of mass. `displaced`
 * is what that hull displaces at rest. */
void built_drive_fit(class_desc *desc, const compiled_class *class, const form_measure *displaced);

#endif
