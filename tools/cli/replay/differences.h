/* The ways in which two accounts of one tick differ. */
#ifndef TOOLS_CLI_REPLAY_DIFFERENCES_H
#define TOOLS_CLI_REPLAY_DIFFERENCES_H

#include "net/record/replay.h"
#include "tools/cli/json_line.h"

enum {
    FINDINGS_KEPT = 12,
    FINDING_VALUE_CAPACITY = 48,
};

typedef struct finding {
    const char *kind; /* "boat", "person", "rope" or "environment". */
    sim_id id;
    char name[NAME_CAPACITY];
    char field[NAME_CAPACITY];              /* "exists" if only one account has the entity. */
    char values[2][FINDING_VALUE_CAPACITY]; /* As JSON. */
    const char *unit;
} finding;

/* A zeroed one is empty. It counts all, and keeps the first. */
typedef struct finding_list {
    uint32_t count;
    finding kept[FINDINGS_KEPT];
} finding_list;

void findings_add(finding_list *list, const finding *found);
void findings_add_absence(finding_list *list, finding found, bool first_has_it);
void findings_add_environment(finding_list *list, const char *first_hash, const char *second_hash);

/* Field by field. Names are taken from `replay`. */
void findings_of_worlds(finding_list *list, const twr_replay *replay, const sim_world *first,
                        const sim_world *second);

/* Puts the first finding's keys in the line itself, and then `differences`. `sides` are the keys of
 * the two values. */
void findings_put(json_line *line, const finding_list *list, const char *const sides[2]);
void findings_print(const finding_list *list, const char *const sides[2]);

#endif
