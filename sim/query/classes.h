/* A world's classes, which are its level's and those that commands defined; and its built hulls.
 * What these point to holds until the world next changes. */
#ifndef SIM_QUERY_CLASSES_H
#define SIM_QUERY_CLASSES_H

#include "sim/level/hull_design.h"
#include "sim/state/environment.h"
#include "sim/state/world.h"

uint32_t world_class_count(const sim_world *world);
const compiled_class *world_class(const sim_world *world, int64_t index);
int32_t world_find_class(const sim_world *world, const char *name); /* An index, or -1. */

/* One of the level's own that stands in for a class, where only those are known. */
uint32_t world_level_class_like(const sim_world *world, int64_t index);

/* Null for one of the level's. */
const sim_addition *world_defined_class(const sim_world *world, int64_t index);

/* The settings that a class was defined with, as a record, and then its properties; empty for one
 * of the level's. */
byte_reader world_class_as_defined(const sim_world *world, int64_t index);

/* A boat's own hull if it is built, and otherwise its class. The boat need not be in the world. */
const compiled_class *world_class_of(const sim_world *world, const sim_boat *boat);

/* The same for the boat that a spawn would make, whose hull may be laid down already. */
const compiled_class *world_class_of_spawn(const sim_world *world, const spawn_command *spawn);

/* Null unless the boat is built. */
const sim_addition *world_built_hull(const sim_world *world, sim_id boat);

/* A boat's blocks as they are now, built or not. Free the design's grid. It refuses a boat whose
 * class has no blocks. */
bool world_get_design(const sim_world *world, const sim_boat *boat, hull_design *design,
                      sim_problem *problem);

#endif
