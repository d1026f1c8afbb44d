/* The solids of an environment: the level's, and then those that commands added. An added solid's
 * index may be given to another once it is removed. */
#ifndef SIM_STATE_SOLIDS_H
#define SIM_STATE_SOLIDS_H

#include "sim/state/environment.h"

/* No solid has this index or a later one. */
static inline uint32_t solids_end(const environment *env) {
    return env->solid_count + additions_end(&env->additions, ADDED_SOLID);
}

/* Both are null if no solid has the index. */
const sim_solid *solids_at(const environment *env, int64_t index);
const solid_desc *solids_describe(const environment *env, int64_t index);

/* Whether there is a solid at the index, and it is switched on. */
bool solids_is_on(const environment *env, uint32_t index);

/* The index of the solid with a name, or -1. */
int32_t solids_find(const environment *env, const char *name);

/* Of the added solids that are switched on, or null. Its items count from the first added index. */
const box_tree *solids_added_tree(const environment *env);

/* Q16 m: no ground or solid is higher. */
int32_t solids_top(const environment *env);

/* False only if a box is clear of the ground and of every solid. It costs little. */
bool solids_or_ground_near(const environment *env, bounds box);

/* Visits the solids that are switched on and may overlap a box, always in the same order. */
typedef struct solid_walk {
    const environment *env;
    tree_walk tree;
    bool is_in_added;
    uint32_t index; /* Of the last one. */
} solid_walk;

void solid_walk_start(solid_walk *walk, const environment *env, bounds box);
const sim_solid *solid_walk_next(solid_walk *walk); /* Null at the end. */

#endif
