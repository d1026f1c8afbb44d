/* What solved contacts mean for a game: who is aground, who was hit, and how badly. */
#ifndef SIM_CONTACT_IMPACT_H
#define SIM_CONTACT_IMPACT_H

#include "sim/contact/island.h"

/* Raises flags, gives events, and notes each member's hardest impact. */
void impact_report(sim_world *world, const solver *s);

void impact_damage(sim_world *world, const member *m);

#endif
