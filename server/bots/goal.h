/* How a bot obeys the goal that a game's rules have given it. */
#ifndef SERVER_BOTS_GOAL_H
#define SERVER_BOTS_GOAL_H

#include "server/bots/pilot.h"
#include "truewake/game.h"

/* At a look from the helm. `in_range` is whether the goal's buttons should be pressed. */
pilot_errand goal_plan(const tw_goal *goal, const bot_sight *sight, bool *in_range);

/* Aims so that a shot from 1 m above its own waterline, in the usual gravity, meets the goal. */
void goal_aim(const tw_goal *goal, const bot_sight *sight, tw_input *input);

#endif
