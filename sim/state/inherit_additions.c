/* What commands added to a level, in a world of that level after it was edited. */
#include "sim/state/solids.h"
#include "sim/state/world_data.h"

#include <string.h>

static int32_t find_class(const sim_additions *all, const char *name) {
    for (uint32_t i = 0; i < additions_class_count(all); i++) {
        if (strcmp(additions_class(all, i)->desc->name, name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

static void put(sim_additions *all, sim_addition *added) {
    if (added != NULL) {
        additions_put(all, &added, 1, NULL);
    }
    addition_release(added);
}

static void inherit_class(sim_additions *all, const sim_addition *old) {
    if (find_class(all, old->settings.name) < 0) {
        put(all, addition_decode(all, ADDED_CLASS, (int32_t)additions_end(all, ADDED_CLASS),
                                 addition_bytes(old), NULL));
    }
}

static void inherit_hull(sim_additions *all, const sim_addition *old) {
    const int32_t class = find_class(all, old->settings.name);
    byte_reader bytes = addition_bytes(old);
    hull_design design;
    if (class >= 0 && design_decode(&design, &bytes, NULL)) {
        design.class = class;
        put(all, addition_of_hull(all, old->key, &design, NULL));
        grid_free(&design.grid);
    }
}

void world_inherit_additions(sim_world *to, const sim_world *from) {
    environment *env = &to->environment;
    const sim_additions *old = &from->environment.additions;
    for (addition_kind kind = 0; kind < ADDED_KIND_COUNT; kind++) {
        for (uint32_t slot = 0; slot < additions_end(old, kind); slot++) {
            sim_addition *item = additions_at(old, kind, slot);
            if (item != NULL && kind == ADDED_CLASS) {
                inherit_class(&env->additions, item);
            } else if (item != NULL && kind == ADDED_HULL) {
                inherit_hull(&env->additions, item);
            } else if (item != NULL && solids_find(env, item->description.name) < 0) {
                put(&env->additions, addition_retain(item));
            }
        }
    }
    environment_note_additions(env);
}
