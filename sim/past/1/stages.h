/* Physics 1, the first release's. This folder holds the stages that physics 2 replaced, unchanged
 * and in scalar code only. They run only to open what was recorded under them. */
#ifndef SIM_PAST_1_STAGES_H
#define SIM_PAST_1_STAGES_H

#include "sim/state/stages.h"

const sim_stages *physics1_stages(void);

#endif
