/* What a game would see, for stories about the public views. */
#ifndef TESTS_NET_LIBRARY_VIEWS_READERS_H
#define TESTS_NET_LIBRARY_VIEWS_READERS_H

#include "tests/net/story.h"

tw_person_view watch_self(const testbed_player *player);

/* The next of a type from either queue, which must hold one. */
tw_event watch_next(const testbed_player *player,
                    tw_result (*poll)(tw_client *, tw_event *, uint32_t), uint32_t type);

double watch_distance(const double a[3], const double b[3]);

/* How far a point of the world is from a spot on a boat as it is drawn. */
double watch_offset_on(const tw_boat_view *boat, const double spot[3], const double point[3]);

#endif
