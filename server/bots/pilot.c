#include "server/bots/pilot.h"

#include <math.h>
#include <stdlib.h>

#define LOOKAHEAD_SECONDS 7.0
#define LOOKAHEAD_LENGTHS 8.0
#define STOPPING_SECONDS 4.5 /* It keeps this much clear water ahead. */
#define ANTICIPATION_SECONDS 0.5
#define STEERAGE_MPS 2.0
#define STUCK_SECONDS 5.0
#define THUMB_SECONDS 0.12
#define WANDER_DEGREES 14.0
#define KEY_DEAD_DEGREES 7.0
#define FULL_RUDDER_DEGREES 35.0
#define CLOSE_HAULED_DEGREES 50.0 /* It sails no nearer the wind. */
#define DETOUR_SECONDS 1.5

enum {
    GOAL_TRIES = 12,
    BEARING_COUNT = 18, /* Evenly round the compass, from dead ahead. */
};

/* What a look comes to. */
typedef struct pilot_course {
    double turn;        /* Degrees to starboard. */
    double clear_ahead; /* Metres, allowing for a swing to either side. */
    double range;       /* How far it looked. */
} pilot_course;

double pilot_between(bot_pilot *pilot, double low, double high) {
    return low + (high - low) * ldexp((double)(random_next(&pilot->random) >> 11), -53);
}

static double limit(double value) {
    return fmax(-1, fmin(value, 1));
}

static double distance_to(const bot_sight *sight, const double point[2]) {
    return hypot(point[0] - sight->boat.position[0], point[1] - sight->boat.position[2]);
}

bot_pilot pilot_make(uint64_t seed, pilot_controls controls) {
    return (bot_pilot){.random = {seed},
                       .controls = controls,
                       .next_look_seconds = -INFINITY,
                       .goal_end_seconds = -INFINITY,
                       .looked_seconds = -INFINITY,
                       .moved_seconds = -INFINITY,
                       .moved_from = {INFINITY, INFINITY},
                       .backing_end_seconds = -INFINITY,
                       .held_seconds = -INFINITY,
                       .wanted.size = sizeof(tw_input)};
}

/* ---- Where to go ---- */

static void keep_a_goal(bot_pilot *pilot, const bot_sight *sight, double now_seconds) {
    const sighted_boat *target = &pilot->errand.target;
    if (pilot->errand.type != ERRAND_CRUISE) {
        /* It aims at where the other boat will be. */
        const double seconds = fmin(distance_to(sight, (double[]){target->x, target->z}) /
                                        fmax(sight->boat.speed, sight->class.top_speed / 2),
                                    LOOKAHEAD_SECONDS / 2);
        pilot->goal[0] = target->x + target->vx * seconds;
        pilot->goal[1] = target->z + target->vz * seconds;
        pilot->goal_end_seconds = now_seconds;
        return;
    }
    if (now_seconds < pilot->goal_end_seconds &&
        distance_to(sight, pilot->goal) > 5 * sight->class.length) {
        return;
    }
    const double seconds = pilot_between(pilot, 20, 40);
    const double reach = sight->class.top_speed * seconds;
    pilot->goal_end_seconds = now_seconds + seconds;
    for (int i = 0; i < GOAL_TRIES; i++) {
        pilot->goal[0] = sight->boat.position[0] + pilot_between(pilot, -reach, reach);
        pilot->goal[1] = sight->boat.position[2] + pilot_between(pilot, -reach, reach);
        if (sight_is_navigable(sight, pilot->goal[0], pilot->goal[1])) {
            break;
        }
    }
}

static double clear_on(const double clear[BEARING_COUNT], int step) {
    return clear[(step + BEARING_COUNT) % BEARING_COUNT];
}

/* A bearing is no clearer than those that the boat must swing through to reach it. */
static double clear_to_reach(const double clear[BEARING_COUNT], int steps) {
    double room = clear_on(clear, steps);
    for (int i = 1; i < abs(steps); i++) {
        room = fmin(room, 1.5 * clear_on(clear, steps < 0 ? -i : i));
    }
    return room;
}

static double clear_beside(const double clear[BEARING_COUNT], int step) {
    return fmin(clear_on(clear, step - 1), clear_on(clear, step + 1));
}

static bool is_sailing(const bot_sight *sight) {
    return sight->class.drive == TW_DRIVE_SAIL;
}

/* From 1 for a turn that ends head to wind, down to 0 for one that it can sail. It needs way on to
 * tack, and without that it bears away on the side where it lies. */
static double pinching(const bot_sight *sight, double turn) {
    const double to_wind =
        remainder(sight_bearing_of(-sight->wind[0], -sight->wind[1]) - sight->boat.heading, 360);
    const bool tacks = turn * to_wind > 0 && fabs(turn) > fabs(to_wind);
    if (!is_sailing(sight)) {
        return 0;
    }
    return tacks && sight->boat.speed < STEERAGE_MPS / 2
               ? 1
               : fmax(0, 1 - fabs(remainder(turn - to_wind, 360)) / CLOSE_HAULED_DEGREES);
}

/* Open water counts most, then the goal, then not having to turn. A narrow gap counts for less. */
static pilot_course choose_course(const bot_pilot *pilot, const bot_sight *sight) {
    const double step = 360.0 / BEARING_COUNT;
    const double heading = sight->boat.heading;
    const double range =
        LOOKAHEAD_LENGTHS * sight->class.length + LOOKAHEAD_SECONDS * fabs(sight->boat.speed);
    double clear[BEARING_COUNT];
    for (int i = 0; i < BEARING_COUNT; i++) {
        const double bearing = heading + i * step;
        clear[i] = sight_traffic_room(sight, bearing, sight_sea_room(sight, bearing, range));
    }
    const double to_goal = sight_bearing_to(sight, pilot->goal[0], pilot->goal[1]) - heading;
    pilot_course course = {.clear_ahead = fmin(clear[0], 1.5 * clear_beside(clear, 0)),
                           .range = range};
    double best = -INFINITY;
    for (int i = 1 - BEARING_COUNT / 2; i < BEARING_COUNT / 2; i++) {
        const double room = clear_to_reach(clear, i);
        const double score = (3 * room + 2 * fmin(room, clear_beside(clear, i))) / range -
                             fabs(remainder(i * step - to_goal, 360)) / 110 - fabs(i * step) / 140 -
                             8 * pinching(sight, i * step);
        if (score > best) {
            best = score;
            course.turn = i * step;
        }
    }
    return course;
}

/* ---- Working the helm ---- */

static double rudder_for(const bot_pilot *pilot, double turn) {
    if (pilot->controls == PILOT_STICK) {
        return limit(turn / FULL_RUDDER_DEGREES);
    }
    return fabs(turn) < KEY_DEAD_DEGREES ? 0 : copysign(1, turn);
}

static double throttle_for(const bot_pilot *pilot, const bot_sight *sight, double clear_ahead,
                           double speed) {
    const double safe_speed = fmax((clear_ahead - 2 * sight->class.length) / STOPPING_SECONDS,
                                   fmin(STEERAGE_MPS, sight->class.top_speed));
    const double spare = (safe_speed - speed) / safe_speed;
    if (pilot->controls == PILOT_STICK) {
        return limit(0.3 + 3 * spare);
    }
    return spare > 0 ? 1 : spare > -0.2 ? 0 : -1;
}

static bool makes_no_headway(bot_pilot *pilot, const bot_sight *sight, double now_seconds) {
    if (distance_to(sight, pilot->moved_from) > sight->class.top_speed / 4) {
        pilot->moved_from[0] = sight->boat.position[0];
        pilot->moved_from[1] = sight->boat.position[2];
        pilot->moved_seconds = now_seconds;
    }
    return now_seconds - pilot->moved_seconds > STUCK_SECONDS;
}

static bool has_room_to_turn(const bot_sight *sight) {
    const double room = 2 * sight->class.length;
    return sight_sea_room(sight, sight->boat.heading - 90, room) >= room ||
           sight_sea_room(sight, sight->boat.heading + 90, room) >= room;
}

/* Works the helm, and is true, while the boat should go astern. Other boats are only steered round:
 * if all backed away from each other, a crowd would never break up. */
static bool backs_off(bot_pilot *pilot, const bot_sight *sight, const pilot_course *course,
                      double now_seconds) {
    const double length = sight->class.length;
    const double speed = sight->boat.speed;
    const double ahead = sight_sea_room(sight, sight->boat.heading, course->range);
    const bool stuck = makes_no_headway(pilot, sight, now_seconds);
    if (now_seconds >= pilot->backing_end_seconds) {
        if (!stuck && ahead > 1.5 * length) {
            return false;
        }
        pilot->backing_end_seconds = now_seconds + pilot_between(pilot, 1, 2) * sqrt(length);
        pilot->moved_seconds = pilot->backing_end_seconds;
        pilot->backing_turn = copysign(1, course->turn + pilot_between(pilot, -20, 20));
    }
    const double behind = sight_sea_room(sight, sight->boat.heading + 180, course->range);
    if (behind < fmin(ahead, length - 2 * speed)) {
        pilot->backing_end_seconds = now_seconds;
        return false;
    }
    pilot->wanted.throttle = speed > -STEERAGE_MPS ? -1 : 0;
    pilot->wanted.rudder = speed > 0 ? pilot->backing_turn : -pilot->backing_turn;
    if (behind > ahead && !has_room_to_turn(sight)) {
        pilot->wanted.rudder = 0;
        pilot->backing_end_seconds = now_seconds + 2 * length / STEERAGE_MPS;
    }
    return true;
}

static bool is_free_of_traffic(const bot_sight *sight, double bearing, double range) {
    return sight_traffic_room(sight, bearing, range) >= range &&
           sight_traffic_room(sight, sight->boat.heading, range / 2) >= range / 2;
}

/* It slows for a mark that is near and off the bow, which at speed it would only circle. */
static double racing_speed(const bot_pilot *pilot, double distance, double turn) {
    const double wanted = pilot->errand.top_speed > 0 ? pilot->errand.top_speed : INFINITY;
    return fabs(turn) > FULL_RUDDER_DEGREES
               ? fmin(wanted, STEERAGE_MPS + distance / STOPPING_SECONDS)
               : wanted;
}

/* Works the helm, and is true, if nothing but water lies between it and its prey or its mark. */
static bool charges(bot_pilot *pilot, const bot_sight *sight, double swing) {
    const double bearing = sight_bearing_to(sight, pilot->goal[0], pilot->goal[1]);
    const double distance = distance_to(sight, pilot->goal);
    const double ahead = fmin(distance, STOPPING_SECONDS * sight->boat.speed);
    const double turn = remainder(bearing - sight->boat.heading, 360);
    const bool races = pilot->errand.type == ERRAND_RACE;
    if (!(races ? is_free_of_traffic(sight, bearing, ahead) : pilot->errand.type == ERRAND_RAM) ||
        pinching(sight, turn) > 0 || sight_sea_room(sight, bearing, distance) < distance ||
        sight_sea_room(sight, sight->boat.heading, ahead) < ahead) {
        return false;
    }
    pilot->wanted.rudder = rudder_for(pilot, 2 * (turn - swing / 2));
    const double top_speed = races ? racing_speed(pilot, distance, turn) : INFINITY;
    pilot->wanted.throttle = sight->boat.speed < top_speed         ? 1
                             : sight->boat.speed < 1.5 * top_speed ? 0
                                                                   : -1;
    pilot->wanted.buttons = fabs(turn) < KEY_DEAD_DEGREES && isinf(top_speed) ? TW_BUTTON_BOOST : 0;
    return true;
}

/* Ashore, an amphibian drives slowly down the slope, which leads to the water. */
static void drive_downhill(bot_pilot *pilot, const bot_sight *sight) {
    const double x = sight->boat.position[0], z = sight->boat.position[2];
    const double span = 2 * sight->class.length;
    const double downhill = sight_bearing_of(sight->probe(sight->context, x - span, z).ground -
                                                 sight->probe(sight->context, x + span, z).ground,
                                             sight->probe(sight->context, x, z - span).ground -
                                                 sight->probe(sight->context, x, z + span).ground);
    pilot->wanted.rudder = rudder_for(pilot, remainder(downhill - sight->boat.heading, 360));
    pilot->wanted.throttle = sight->boat.speed < 2 * STEERAGE_MPS;
}

static void steer(bot_pilot *pilot, const bot_sight *sight, double now_seconds) {
    keep_a_goal(pilot, sight, now_seconds);
    const pilot_course course = choose_course(pilot, sight);
    /* It steers by where things will be in a moment, if they go on as since the last look. */
    const double lead = ANTICIPATION_SECONDS / (now_seconds - pilot->looked_seconds);
    const double swing = lead * remainder(sight->boat.heading - pilot->looked_heading, 360);
    const double speed =
        sight->boat.speed + lead * fmax(0, sight->boat.speed - pilot->looked_speed);
    pilot->looked_speed = sight->boat.speed;
    pilot->looked_heading = sight->boat.heading;
    pilot->looked_seconds = now_seconds;
    /* A sail cannot go astern. */
    if (charges(pilot, sight, swing) ||
        (!is_sailing(sight) && backs_off(pilot, sight, &course, now_seconds))) {
        return;
    }
    tw_input *wanted = &pilot->wanted;
    const double wander = pilot_between(pilot, -WANDER_DEGREES, WANDER_DEGREES);
    wanted->rudder = rudder_for(pilot, course.turn + wander - swing);
    wanted->throttle = throttle_for(pilot, sight, course.clear_ahead, speed);
    if (course.clear_ahead >= course.range && course.turn == 0 && sight->boat.boost > 0.5) {
        wanted->buttons = TW_BUTTON_BOOST;
    }
}

/* It leans to one side, so that it circles near where it started. */
static void steer_blind(bot_pilot *pilot) {
    pilot->wanted.rudder = rudder_for(pilot, pilot_between(pilot, -15, FULL_RUDDER_DEGREES));
    pilot->wanted.throttle = pilot_between(pilot, 0, 1) < 0.85 ? 1 : 0;
}

bool pilot_wants_to_look(const bot_pilot *pilot, double now_seconds) {
    return now_seconds >= pilot->next_look_seconds;
}

void pilot_stand_by(bot_pilot *pilot, double now_seconds) {
    pilot->wanted = (tw_input){.size = sizeof(tw_input)};
    pilot->next_look_seconds = now_seconds + pilot_between(pilot, 0.15, 0.5);
}

void pilot_look(bot_pilot *pilot, const bot_sight *sight, double now_seconds) {
    pilot_stand_by(pilot, now_seconds);
    if (sight == NULL) {
        steer_blind(pilot);
        return;
    }
    if ((sight->boat.flags & TW_BOAT_AGROUND) == 0 || fabs(sight->boat.speed) > STEERAGE_MPS) {
        pilot->afloat_seconds = now_seconds;
    }
    if (pilot->errand.type == ERRAND_STOP) {
        pilot->wanted.throttle = sight->boat.speed > STEERAGE_MPS / 2 ? -1 : 0;
    } else if (sight->boat.flags & TW_BOAT_ASHORE) {
        drive_downhill(pilot, sight);
    } else {
        steer(pilot, sight, now_seconds);
    }
}

/* When something bars the way, it goes sideways for a while. */
void pilot_walk(bot_pilot *pilot, const tw_person_view *self, const sighted_boat *boat,
                double now_seconds) {
    pilot_stand_by(pilot, now_seconds);
    const double *at = self->position;
    if (boat == NULL || hypot(at[0] - pilot->moved_from[0], at[2] - pilot->moved_from[1]) > 1) {
        pilot->moved_from[0] = at[0];
        pilot->moved_from[1] = at[2];
        pilot->moved_seconds = now_seconds;
    } else if (now_seconds - pilot->moved_seconds > DETOUR_SECONDS) {
        pilot->moved_seconds = now_seconds;
        pilot->backing_end_seconds = now_seconds + DETOUR_SECONDS * pilot_between(pilot, 1, 4);
        pilot->backing_turn = copysign(1, pilot_between(pilot, -1, 1));
    }
    if (boat != NULL) {
        const double detour = now_seconds < pilot->backing_end_seconds ? pilot->backing_turn : 0;
        const double bearing = atan2(boat->z - at[2], boat->x - at[0]) + detour * acos(0);
        const bool keys = pilot->controls == PILOT_KEYS;
        pilot->wanted.steering = TW_STEER_DIRECTION;
        pilot->wanted.direction[0] = keys ? round(1.3 * cos(bearing)) : cos(bearing);
        pilot->wanted.direction[1] = keys ? round(1.3 * sin(bearing)) : sin(bearing);
    }
}

tw_input pilot_hold(bot_pilot *pilot, double now_seconds) {
    tw_input held = pilot->wanted;
    if (pilot->controls == PILOT_STICK) {
        const double left = exp((pilot->held_seconds - now_seconds) / THUMB_SECONDS);
        held.throttle += (pilot->held.throttle - held.throttle) * left;
        held.rudder += (pilot->held.rudder - held.rudder) * left;
    }
    pilot->held = held;
    pilot->held_seconds = now_seconds;
    return held;
}
