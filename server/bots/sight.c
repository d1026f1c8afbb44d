#include "server/bots/sight.h"

#include "net/library/views/view.h"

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

static sighted_boat sight_boat(const tw_boat_view *boat, const tw_class_view *class) {
    sighted_boat seen = {.x = boat->position[0],
                         .z = boat->position[2],
                         .vx = boat->velocity[0],
                         .vz = boat->velocity[2],
                         .length = class->length,
                         .id = boat->id,
                         .flags = boat->flags};
    for (uint32_t seat = 0; seat < boat->seat_count; seat++) {
        seen.free_seats += boat->seats[seat] == 0;
    }
    return seen;
}

static uint32_t find_helm(const tw_client *client, uint32_t class_index) {
    tw_seat_view seat;
    for (uint32_t i = 0; tw_client_get_seat(client, class_index, i, &seat, sizeof seat) == TW_OK;
         i++) {
        if (seat.role == TW_SEAT_HELM) {
            return i;
        }
    }
    return 0;
}

static void fit_to_built_hull(tw_class_view *class, const tw_client *client, tw_boat_id boat) {
    tw_hull_view hull;
    if (world_built_hull(view_world(client), view_id(boat)) != NULL &&
        tw_client_get_hull(client, boat, &hull, sizeof hull) == TW_OK) {
        class->length = hull.length;
        class->beam = hull.beam;
        class->height = hull.height;
        class->top_speed = hull.top_speed;
        class->depth_needed = hull.depth_needed;
    }
}

static void sight_boats(bot_sight *sight, const tw_client *client) {
    tw_boat_id ids[2 * SIGHT_MAX_BOATS];
    const uint32_t count = tw_client_list_boats(client, ids, 2 * SIGHT_MAX_BOATS);
    for (uint32_t i = 0; i < count && i < 2 * SIGHT_MAX_BOATS; i++) {
        tw_boat_view boat;
        tw_class_view class;
        if (tw_client_get_boat(client, ids[i], &boat, sizeof boat) != TW_OK ||
            tw_client_get_class(client, boat.class_index, &class, sizeof class) != TW_OK) {
            continue;
        }
        fit_to_built_hull(&class, client, boat.id);
        if (boat.id == sight->self.boat) {
            sight->boat = boat;
            sight->class = class;
            sight->helm_seat = find_helm(client, boat.class_index);
        } else if ((boat.flags & TW_BOAT_SUNK) == 0 && sight->other_count < SIGHT_MAX_BOATS) {
            sight->others[sight->other_count++] = sight_boat(&boat, &class);
        }
    }
}

bool sight_from_client(bot_sight *sight, const tw_client *client) {
    tw_client_status status;
    tw_level_view level;
    tw_person_view self;
    tw_sea_sample sea;
    if (tw_client_get_status(client, &status, sizeof status) != TW_OK ||
        tw_client_get_level(client, &level, sizeof level) != TW_OK ||
        tw_client_get_person(client, status.person, &self, sizeof self) != TW_OK ||
        tw_client_sample_sea(client, self.position[0], self.position[2],
                             tw_client_match_time(client), &sea, sizeof sea) != TW_OK) {
        return false;
    }
    *sight = (bot_sight){.self = self,
                         .wind = {sea.wind[0], sea.wind[1]},
                         .reach = level.reach,
                         .level_size = {level.size[0], level.size[1]},
                         .context = client,
                         .probe = probe_client};
    sight_boats(sight, client);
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

double sight_bearing_of(double east, double south) {
    return atan2(east, -south) / RADIANS_PER_DEGREE;
}

double sight_bearing_to(const bot_sight *sight, double x, double z) {
    return sight_bearing_of(x - sight->boat.position[0], z - sight->boat.position[2]);
}
