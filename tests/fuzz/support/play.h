/* Real play, from which targets take their seeds. */
#ifndef TESTS_FUZZ_SUPPORT_PLAY_H
#define TESTS_FUZZ_SUPPORT_PLAY_H

#include "levels/scenario/scenario.h"
#include "tools/testbed/testbed.h"

/* A small level that lasts as long as the process. */
const sim_level *play_level(void);

/* A match on that level, of a size that is quick to make. */
testbed_desc play_match(void);

/* Ends a session's match, unless it has ended, with a result of several pieces. */
void play_finish(server_session *session);

/* Puts another round in the place of its match. */
void play_next_round(server_session *session);

/* One client joins such a match with `flags`, meets a boat, a rope, a change in the weather and a
 * game's own data, and a result. If it follows, it goes on into another round. Then it leaves. */
void play_visit(uint32_t flags, testbed_tap tap);

/* Calls `take` with each of the golden scenarios. */
void play_each_scenario(void (*take)(const char *path));

#endif
