#include "sim/state/solids.h"

#include <string.h>

static const sim_addition *added_at(const environment *env, int64_t index) {
    return index >= env->solid_count && index < solids_end(env)
               ? additions_at(&env->additions, ADDED_SOLID, (uint32_t)index - env->solid_count)
               : NULL;
}

const sim_solid *solids_at(const environment *env, int64_t index) {
    if (index >= 0 && index < env->solid_count) {
        return &env->additions.level->solids.items[index];
    }
    const sim_addition *added = added_at(env, index);
    return added != NULL ? &added->solid : NULL;
}

const solid_desc *solids_describe(const environment *env, int64_t index) {
    if (index >= 0 && index < env->solid_count) {
        return &env->additions.level->desc.solids.items[index];
    }
    const sim_addition *added = added_at(env, index);
    return added != NULL ? &added->description : NULL;
}

bool solids_is_on(const environment *env, uint32_t index) {
    const sim_addition *added = added_at(env, index);
    return index < env->solid_count ? environment_solid_on(env, index)
                                    : added != NULL && added->description.enabled != 0;
}

int32_t solids_find(const environment *env, const char *name) {
    for (uint32_t index = solids_end(env); index-- > 0;) {
        const solid_desc *desc = solids_describe(env, index);
        if (desc != NULL && strcmp(desc->name, name) == 0) {
            return (int32_t)index;
        }
    }
    return -1;
}

const box_tree *solids_added_tree(const environment *env) {
    const addition_list *list = env->additions.lists[ADDED_SOLID];
    return list != NULL && list->tree.nodes != NULL ? &list->tree : NULL;
}

int32_t solids_top(const environment *env) {
    const int32_t own = env->additions.level->top;
    const box_tree *tree = solids_added_tree(env);
    return tree != NULL ? (int32_t)fixed_clamp(tree->nodes->box.middle.y + tree->nodes->box.half.y,
                                               own, INT32_MAX)
                        : own;
}

bool solids_or_ground_near(const environment *env, bounds box) {
    if (level_near(env->additions.level, box)) {
        return true;
    }
    if (solids_added_tree(env) == NULL) {
        return false;
    }
    tree_walk walk;
    uint32_t first = 0;
    tree_walk_start(&walk, solids_added_tree(env), box);
    return tree_walk_next(&walk, &first);
}

void solid_walk_start(solid_walk *walk, const environment *env, bounds box) {
    walk->env = env;
    walk->is_in_added = false;
    tree_walk_start(&walk->tree, &env->additions.level->solids.tree, box);
}

const sim_solid *solid_walk_next(solid_walk *walk) {
    const environment *env = walk->env;
    if (!walk->is_in_added) {
        while (tree_walk_next(&walk->tree, &walk->index)) {
            if (environment_solid_on(env, walk->index)) {
                return &env->additions.level->solids.items[walk->index];
            }
        }
        if (solids_added_tree(env) == NULL) {
            return NULL;
        }
        walk->is_in_added = true;
        tree_walk_start(&walk->tree, solids_added_tree(env), walk->tree.box);
    }
    if (!tree_walk_next(&walk->tree, &walk->index)) {
        return NULL;
    }
    walk->index += env->solid_count;
    return solids_at(env, walk->index);
}
