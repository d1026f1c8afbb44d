/* What users call things. The simulation knows only ids and indices. */
#ifndef LEVELS_JSON_NAMES_H
#define LEVELS_JSON_NAMES_H

#include "sim/level/level_desc.h"

typedef struct name_entry {
    char name[NAME_CAPACITY];
    field_target target;
    int64_t value;
    uint32_t next; /* The next entry in its bucket, counted from 1; or 0. */
} name_entry;

/* Starts zeroed. Entries keep the order in which they were added. */
typedef struct name_table {
    name_entry *entries;
    uint32_t *buckets;
    uint32_t count, capacity;
    bool takes_ids; /* JSON may give the value itself, in place of a name. */
} name_table;

/* Hides any earlier entry of that name. False without memory. */
bool names_add(name_table *names, field_target target, const char *name, int64_t value);
const name_entry *names_find(const name_table *names, field_target target, const char *name);

/* As names_find, among only the first `count` entries. */
const name_entry *names_find_among(const name_table *names, uint32_t count, field_target target,
                                   const char *name);

/* Adds every name of a level, in order of target and then of value. False without memory. */
bool names_add_level(name_table *names, const level_desc *desc);

void names_free(name_table *names);

/* A kind of thing that can be named. */
typedef struct name_kind {
    const char *noun; /* "boat" */
    const char *list; /* The key under which a level would list them: "boats". */
    bool has_id;      /* Referred to by a sim_id, not by its index in that list. */
} name_kind;

/* Null past the last target, so that a loop can start at TARGET_NONE + 1. */
const name_kind *name_kind_of(field_target target);

/* How a reference stores an item of a level's list. */
int64_t name_value_of_placed(field_target target, uint32_t index);

/* `name`, or if that is empty, where the thing was declared: "boats[2]". */
const char *name_or_place(const char *name, const char *list, uint32_t index,
                          char buffer[NAME_CAPACITY]);

#endif
