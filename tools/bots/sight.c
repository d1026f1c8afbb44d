#include "tools/bots/sight.h"

#include <math.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)
#define SPARE_DEPTH_M 0.2
#define HEADROOM_M 2.0 /* Above the hull, to pass under a bridge. */

enum {
    SOUNDINGS = 32 /* Along one bearing; closer together near the boat. */
};

static tw_probe probe_client(const void *client, double x, double z) {
    tw_probe probe = {0};
    tw_client_probe(client, x, z, &probe, sizeof probe);
    return probe;
}

static void sight_others(bot_sight *sight, const tw_client *client) {
    tw_boat_id ids[SIGHT_MAX_BOATS];
    const uint32_t count = tw_client_list_boats(client, ids, SIGHT_MAX_BOATS);
    sight->other_count = 0;
    for (uint32_t i = 0; i < count && i < SIGHT_MAX_BOATS; i++) {
        tw_boat_view boat;
        tw_class_view class;
        if (ids[i] != sight->boat.id &&
            tw_client_get_boat(client, ids[i], &boat, sizeof boat) == TW_OK &&
            (boat.flags & TW_BOAT_SUNK) == 0 &&
            tw_client_get_class(client, boat.class_index, &class, sizeof class) == TW_OK) {
            sight->others[sight->other_count++] =
                (sighted_boat){boat.position[0], boat.position[2], boat.velocity[0],
                               boat.velocity[2], class.length};
        }
    }
}

bool sight_from_client(bot_sight *sight, const tw_client *client) {
    tw_client_status status;
    tw_level_view level;
    if (tw_client_get_status(client, &status, sizeof status) != TW_OK ||
        tw_client_get_level(client, &level, sizeof level) != TW_OK ||
        tw_client_get_boat(client, status.boat, &sight->boat, sizeof sight->boat) != TW_OK ||
        tw_client_get_class(client, sight->boat.class_index, &sight->class, sizeof sight->class) !=
            TW_OK) {
        return false;
    }
    sight->level_size[0] = level.size[0];
    sight->level_size[1] = level.size[1];
    sight->context = client;
    sight->probe = probe_client;
    sight_others(sight, client);
    return true;
}

bool sight_is_navigable(const bot_sight *sight, double x, double z) {
    if (fabs(x) > sight->level_size[0] / 2 || fabs(z) > sight->level_size[1] / 2) {
        return false;
    }
    const tw_probe probe = sight->probe(sight->context, x, z);
    const double depth = sight->class.depth_needed + SPARE_DEPTH_M;
    const bool solid_in_the_way =
        probe.solid >= 0 && probe.solid_top > probe.surface - depth &&
        probe.solid_bottom < probe.surface + sight->class.height + HEADROOM_M;
    return probe.depth >= depth && !solid_in_the_way;
}

/* How far it gets along (east, south) before it comes too close to a boat that holds its course. */
static double distance_to_boat(const bot_sight *sight, const sighted_boat *other, double east,
                               double south) {
    const double speed = fmax(fabs(sight->boat.speed), sight->class.top_speed / 4);
    const double x = other->x - sight->boat.position[0];
    const double z = other->z - sight->boat.position[2];
    const double vx = east * speed - other->vx;
    const double vz = south * speed - other->vz;
    const double closing = x * vx + z * vz;
    if (closing <= 0) {
        return INFINITY;
    }
    const double seconds = closing / (vx * vx + vz * vz);
    const double berth = 0.6 * (sight->class.length + other->length);
    const double miss_x = x - vx * seconds;
    const double miss_z = z - vz * seconds;
    return miss_x * miss_x + miss_z * miss_z < berth * berth ? speed * seconds : INFINITY;
}

double sight_traffic_room(const bot_sight *sight, double bearing, double range) {
    const double east = sin(bearing * RADIANS_PER_DEGREE);
    const double south = -cos(bearing * RADIANS_PER_DEGREE);
    double clear = range;
    for (uint32_t i = 0; i < sight->other_count; i++) {
        clear = fmin(clear, distance_to_boat(sight, &sight->others[i], east, south));
    }
    return clear;
}

double sight_sea_room(const bot_sight *sight, double bearing, double range) {
    const double east = sin(bearing * RADIANS_PER_DEGREE);
    const double south = -cos(bearing * RADIANS_PER_DEGREE);
    /* The soundings take turns at either side and the middle, to cover the hull's width. */
    const double bow = sight->class.length / 2;
    for (int i = 0; i < SOUNDINGS; i++) {
        const double share = (double)i / SOUNDINGS;
        const double along = bow + (range - bow) * share * (0.3 + 0.7 * share);
        const double across = sight->class.beam * ((i + 1) % 3 - 1);
        if (!sight_is_navigable(sight, sight->boat.position[0] + east * along - south * across,
                                sight->boat.position[2] + south * along + east * across)) {
            return along;
        }
    }
    return range;
}

double sight_bearing_to(const bot_sight *sight, double x, double z) {
    return atan2(x - sight->boat.position[0], sight->boat.position[2] - z) / RADIANS_PER_DEGREE;
}
