/* The ways in which the two sides of a diff differ at one tick. */
#ifndef TOOLS_CLI_REPLAY_DIFFERENCES_H
#define TOOLS_CLI_REPLAY_DIFFERENCES_H

#include "net/record/replay.h"
#include "tools/cli/json_line.h"

enum {
    DIFFERENCES_KEPT = 12,
    DIFFERENCE_VALUE_CAPACITY = 48,
};

typedef struct difference {
    const char *kind; /* "boat", "person", "rope", "class", "solid" or "environment". */
    sim_id id;
    char name[NAME_CAPACITY];
    char field[NAME_CAPACITY];                 /* "exists" if only one side has the entity. */
    char values[2][DIFFERENCE_VALUE_CAPACITY]; /* As JSON. */
    const char *unit;
} difference;

/* A zeroed one is empty. It counts all, and keeps the first. */
typedef struct difference_list {
    uint32_t count;
    difference kept[DIFFERENCES_KEPT];
} difference_list;

void differences_add(difference_list *list, const difference *found);
void differences_add_absence(difference_list *list, difference found, bool first_has_it);
void differences_add_environment(difference_list *list, const char *first_hash,
                                 const char *second_hash);

/* Field by field. Names are taken from `replay`. */
void differences_of_worlds(difference_list *list, const twr_replay *replay, const sim_world *first,
                           const sim_world *second);

/* Puts the first difference's keys in the line itself, and then `differences`. `sides` are the keys
 * of the two values. */
void differences_put(json_line *line, const difference_list *list, const char *const sides[2]);
void differences_print(const difference_list *list, const char *const sides[2]);

#endif
