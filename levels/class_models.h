/* Where the models of a level's classes lie. A compiled level holds only their names, as written,
 * so this reads its files again. */
#ifndef LEVELS_CLASS_MODELS_H
#define LEVELS_CLASS_MODELS_H

#include "levels/file/source.h"

typedef void class_model_visitor(void *context, const char *class_name, const source_path *model);

/* Visits each class of a level's file that has a `model`, its own or inherited. That is relative to
 * the file in which it is written. What cannot be read any more is passed over. */
void level_visit_class_models(const char *level_file, class_model_visitor *visit, void *context);

#endif
