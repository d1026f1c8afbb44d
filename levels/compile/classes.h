/* A level's `classes`: in place or in files, and built on one another or on the stock classes. */
#ifndef LEVELS_COMPILE_CLASSES_H
#define LEVELS_COMPILE_CLASSES_H

#include "levels/json/names.h"
#include "levels/json/node.h"
#include "sim/level/level_desc.h"

/* Lists the level's own classes, then every stock class that none of them replaces, and adds their
 * names. A class that has problems is still listed, at the defaults, so that boats and spawns of
 * that class get no errors of their own. */
bool compile_classes(const json_node *node, level_desc *desc, name_table *names);

/* The same, on stock classes that `adjust` has changed before anything extends them. */
typedef void stock_adjuster(const char *name, class_desc *stock);
bool compile_classes_on(const json_node *node, stock_adjuster *adjust, level_desc *desc,
                        name_table *names);

/* Reads one class over `desc`, which is the class that it extends, or else is at the defaults. */
bool compile_class_over(const json_node *body, bool has_parent, class_desc *desc);

#endif
