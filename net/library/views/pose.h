/* For an add-on that is linked with the library, and moves every node in every frame. */
#ifndef NET_LIBRARY_VIEWS_POSE_H
#define NET_LIBRARY_VIEWS_POSE_H

#include <truewake/client.h>

#include <stdbool.h>

/* The pose of a boat's or a person's view, without the cost of the rest. `kind` is one of
 * TW_KIND_*. False if there is no such view. */
bool view_pose(const tw_client *client, int64_t kind, uint32_t id, double position[3],
               double rotation[4]);

#endif
