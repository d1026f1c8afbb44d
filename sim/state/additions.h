/* All that commands have added to a level. It is part of the environment, so every world of a match
 * has the whole of it, whichever boats that world holds.
 *
 * Each kind has a list, which never changes: a change makes a new list, which shares the additions
 * that it leaves alone. So a copy costs three pointers, and nothing is compiled twice. */
#ifndef SIM_STATE_ADDITIONS_H
#define SIM_STATE_ADDITIONS_H

#include "sim/state/addition.h"

enum {
    MAX_BUILT_BOATS = 4096,
    MAX_BUILT_BLOCKS = 1 << 20, /* In all of them together. */
    MAX_ADDED_SOLIDS = 1024,
    MAX_ADDED_PROPERTIES = 4096, /* Of the classes together, and likewise of the solids. */
};

typedef struct addition_list {
    uint32_t references;
    uint32_t count, end;     /* No slot from `end` on is filled. */
    uint64_t hash;           /* The sum of theirs. */
    uint32_t property_count; /* Likewise. */

    sail_curve *sails;    /* Of classes: the level's and then these, for the kernel to index. */
    uint32_t block_count; /* Of hulls. */
    box_tree tree;        /* Of the solids that are switched on. Its items are their slots. */

    sim_addition *slots[];
} addition_list;

/* With only its level set, it is empty. */
typedef struct sim_additions {
    const sim_level *level;
    addition_list *lists[ADDED_KIND_COUNT]; /* Null for a kind that has none. */
} sim_additions;

/* Makes `to`, which is of the same level or zeroed, share all that `from` has. */
void additions_copy(sim_additions *to, const sim_additions *from);
void additions_clear(sim_additions *all);

/* Puts additions of one kind in their slots, all or none, and takes its own references. It refuses
 * to go past a limit. */
bool additions_put(sim_additions *all, sim_addition *const *added, uint32_t count,
                   sim_problem *problem);

/* False without memory. The slot must be filled. */
bool additions_remove(sim_additions *all, addition_kind kind, uint32_t slot, sim_problem *problem);

/* The same for the hulls of these boats, which must all be built. */
bool additions_remove_hulls(sim_additions *all, const sim_id *boats, uint32_t count,
                            sim_problem *problem);

/* Whatever `known` has too is only named, and so the reader must be given the same. It may be null.
 * A failed decode changes nothing. */
void additions_encode(const sim_additions *all, const sim_additions *known, byte_writer *writer);
bool additions_decode(sim_additions *all, const sim_additions *known, byte_reader *reader,
                      sim_problem *problem);

static inline uint32_t additions_end(const sim_additions *all, addition_kind kind) {
    return all->lists[kind] != NULL ? all->lists[kind]->end : 0;
}

static inline uint64_t additions_hash(const sim_additions *all, addition_kind kind) {
    return all->lists[kind] != NULL ? all->lists[kind]->hash : 0;
}

static inline bool additions_any(const sim_additions *all) {
    return all->lists[ADDED_CLASS] != NULL || all->lists[ADDED_HULL] != NULL ||
           all->lists[ADDED_SOLID] != NULL;
}

/* Null if the slot is empty. */
static inline sim_addition *additions_at(const sim_additions *all, addition_kind kind,
                                         uint32_t slot) {
    return slot < additions_end(all, kind) ? all->lists[kind]->slots[slot] : NULL;
}

/* ---- Classes: the level's, and then those that were defined ---- */

static inline uint32_t additions_class_count(const sim_additions *all) {
    return all->level->desc.classes.count + additions_end(all, ADDED_CLASS);
}

static inline const compiled_class *additions_class(const sim_additions *all, uint32_t index) {
    ASSERT(index < additions_class_count(all));
    const uint32_t own = all->level->desc.classes.count;
    return index < own ? &all->level->classes[index]
                       : &all->lists[ADDED_CLASS]->slots[index - own]->class;
}

static inline const sail_curve *additions_sails(const sim_additions *all) {
    return all->lists[ADDED_CLASS] != NULL ? all->lists[ADDED_CLASS]->sails : all->level->sails;
}

/* ---- Hulls ---- */

/* Null unless the boat is built. */
static inline const sim_addition *additions_hull(const sim_additions *all, sim_id boat) {
    const sim_addition *hull = additions_at(all, ADDED_HULL, id_slot(boat));
    return hull != NULL && hull->key == boat ? hull : NULL;
}

/* What the step uses for a boat: its own hull if it is built, and otherwise its class. */
static inline const compiled_class *additions_class_of(const sim_additions *all, sim_id boat,
                                                       int64_t class) {
    const sim_addition *hull = additions_hull(all, boat);
    return hull != NULL ? &hull->class : additions_class(all, (uint32_t) class);
}

#endif
