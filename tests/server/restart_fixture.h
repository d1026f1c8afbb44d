/* A staged match that is stopped and resumed, and the players who come back to it. */
#ifndef TESTS_SERVER_RESTART_FIXTURE_H
#define TESTS_SERVER_RESTART_FIXTURE_H

#include "tests/server/fixture.h"

/* Starts a match that records into a folder, or carries on from the newest recording there. */
void restart_open(stage_desc desc);

/* Stops it, and opens it again by `desc`. Each client that was playing is replaced by one that asks
 * for its place, and for the map. Runs until they all play. */
void restart_with(stage_desc desc);

#endif
