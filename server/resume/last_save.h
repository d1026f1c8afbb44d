/* Finds the save that a resume takes, and runs it to its end. It never falls back on an older one
 * while a newer may hold play: that is the operator's choice. */
#ifndef SERVER_RESUME_LAST_SAVE_H
#define SERVER_RESUME_LAST_SAVE_H

#include "server/resume/resume.h"

/* Fills in `file` and `replay` of a zeroed save. The replay has not begun if a folder holds no
 * recording yet. A problem says what can be rescued. */
bool last_save_open(saved_match *save, const resume_desc *desc, sim_problem *problem);

#endif
