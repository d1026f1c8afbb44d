/* What a bot's pilot can see. A client fills it in, but so can anything that holds a world. */
#ifndef TOOLS_BOTS_SIGHT_H
#define TOOLS_BOTS_SIGHT_H

#include "truewake/client.h"

#include <stdbool.h>

enum {
    SIGHT_MAX_BOATS = 64
};

typedef struct sighted_boat {
    double x, z;
    double vx, vz;
    double length;
} sighted_boat;

typedef struct bot_sight {
    tw_boat_view boat; /* Its own. */
    tw_class_view class;
    double level_size[2];
    sighted_boat others[SIGHT_MAX_BOATS];
    uint32_t other_count;
    const void *context;
    tw_probe (*probe)(const void *context, double x, double z);
} bot_sight;

/* False if the player has no boat, or the client no world. It holds until the next update. */
bool sight_from_client(bot_sight *sight, const tw_client *client);

/* Whether its boat could float there, clear of the bed, solids and the level's edge. */
bool sight_is_navigable(const bot_sight *sight, double x, double z);

/* How many metres, up to `range`, its boat could go on a compass bearing before it left navigable
 * water; and before it came too close to another boat. */
double sight_sea_room(const bot_sight *sight, double bearing, double range);
double sight_traffic_room(const bot_sight *sight, double bearing, double range);

/* The compass bearing from its boat to a point. */
double sight_bearing_to(const bot_sight *sight, double x, double z);

#endif
