/* How an edited level relates to the one that a save was made in.
 *
 * A level's boats and bodies of water have the ids of their places in its lists. So that an edit
 * changes no id, the match runs a copy of the edited level in which each has the place that it had
 * before. What the edit removes leaves a vacancy, and what it adds takes a place never used. */
#ifndef SERVER_RESUME_LEVEL_EDIT_H
#define SERVER_RESUME_LEVEL_EDIT_H

#include "sim/step/step.h"

typedef struct level_edit {
    sim_level *level;
    bool changes_anything;
    environment_edit environment;
} level_edit;

/* Free the edit whether or not this succeeds. */
bool level_edit_find(level_edit *edit, const sim_level *edited, const sim_world *saved,
                     sim_problem *problem);
void level_edit_free(level_edit *edit);

#endif
