/* Classes that the first release took, and that would now be refused. */
#ifndef LEVELS_COMPILE_OLD_CLASSES_H
#define LEVELS_COMPILE_OLD_CLASSES_H

#include "levels/json/node.h"
#include "sim/level/level_desc.h"

/* `desc` holds the tick rate, and what compile_classes made of `node`. Each class in it that is
 * refused, but that the first release took, gets what it inherited and what it left out as they
 * were then, and a line in `warnings` if that is not null. */
void keep_old_classes(const json_node *node, level_desc *desc, level_report *warnings);

#endif
