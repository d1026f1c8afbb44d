/* What a bot's pilot can see. A client fills it in, but so can anything that holds a world. */
#ifndef SERVER_BOTS_SIGHT_H
#define SERVER_BOTS_SIGHT_H

#include "truewake/client.h"

#include <stdbool.h>

enum {
    SIGHT_MAX_BOATS = 64
};

typedef struct sighted_boat {
    double x, z;
    double vx, vz;
    double length;
    tw_boat_id id;
    uint32_t flags;
    uint32_t free_seats;
} sighted_boat;

typedef struct bot_sight {
    tw_person_view self;
    tw_boat_view boat; /* Its own. These three are zero while it is in none. */
    tw_class_view class;
    uint32_t helm_seat;
    double wind[2];
    double reach;
    double level_size[2];
    sighted_boat others[SIGHT_MAX_BOATS];
    uint32_t other_count;
    const void *context;
    tw_probe (*probe)(const void *context, double x, double z);
} bot_sight;

/* False if the client has no world, or no person in it. It holds until the next update. */
bool sight_from_client(bot_sight *sight, const tw_client *client);

/* Whether its boat could float there, clear of the bed, solids and the level's edge. */
bool sight_is_navigable(const bot_sight *sight, double x, double z);

/* How many metres, up to `range`, its boat could go on a compass bearing before it left navigable
 * water; and before it came too close to another boat. */
double sight_sea_room(const bot_sight *sight, double bearing, double range);
double sight_traffic_room(const bot_sight *sight, double bearing, double range);

/* The compass bearing of a vector. */
double sight_bearing_of(double east, double south);

/* The compass bearing from its boat to a point. */
double sight_bearing_to(const bot_sight *sight, double x, double z);

#endif
