#include "tools/bots/pilot.h"

#include <math.h>
#include <stddef.h>

#define LOOKAHEAD_SECONDS 7.0
#define LOOKAHEAD_LENGTHS 8.0
#define STOPPING_SECONDS 4.5 /* It keeps this much clear water ahead. */
#define ANTICIPATION_SECONDS 0.5
#define STUCK_SECONDS 5.0
#define THUMB_SECONDS 0.12
#define WANDER_DEGREES 14.0
#define KEY_DEAD_DEGREES 7.0
#define FULL_RUDDER_DEGREES 35.0

enum {
    GOAL_TRIES = 12,
    BEARING_COUNT = 18, /* Evenly round the compass, from dead ahead. */
};

/* What a look comes to. */
typedef struct pilot_course {
    double turn;        /* Degrees to starboard. */
    double clear_ahead; /* Metres. */
    double range;       /* How far it looked. */
} pilot_course;

static double between(bot_pilot *pilot, double low, double high) {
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
    if (now_seconds < pilot->goal_end_seconds &&
        distance_to(sight, pilot->goal) > 5 * sight->class.length) {
        return;
    }
    const double seconds = between(pilot, 20, 40);
    const double reach = sight->class.top_speed * seconds;
    pilot->goal_end_seconds = now_seconds + seconds;
    for (int i = 0; i < GOAL_TRIES; i++) {
        pilot->goal[0] = sight->boat.position[0] + between(pilot, -reach, reach);
        pilot->goal[1] = sight->boat.position[2] + between(pilot, -reach, reach);
        if (sight_is_navigable(sight, pilot->goal[0], pilot->goal[1])) {
            break;
        }
    }
}

/* Open water counts most, then the goal, then not having to turn. A gap counts for less than its
 * depth if the bearings beside it are blocked. */
static pilot_course choose_course(const bot_pilot *pilot, const bot_sight *sight) {
    const double step = 360.0 / BEARING_COUNT;
    const double heading = sight->boat.heading;
    const double range =
        LOOKAHEAD_LENGTHS * sight->class.length + LOOKAHEAD_SECONDS * fabs(sight->boat.speed);
    double clear[BEARING_COUNT];
    for (int i = 0; i < BEARING_COUNT; i++) {
        clear[i] = sight_clearance(sight, heading + i * step, range);
    }
    const double to_goal =
        remainder(sight_bearing_to(sight, pilot->goal[0], pilot->goal[1]) - heading, 360);
    pilot_course course = {.clear_ahead = clear[0], .range = range};
    double best = -INFINITY;
    for (int i = 0; i < BEARING_COUNT; i++) {
        const double turn = remainder(i * step, 360);
        const double beside =
            fmin(clear[(i + 1) % BEARING_COUNT], clear[(i + BEARING_COUNT - 1) % BEARING_COUNT]);
        const double score = (3 * clear[i] + fmin(clear[i], beside)) / range -
                             fabs(remainder(turn - to_goal, 360)) / 110 - fabs(turn) / 140;
        if (score > best) {
            best = score;
            course.turn = turn;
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

static double throttle_for(const bot_pilot *pilot, const bot_sight *sight, double clear_ahead) {
    const double steerage = fmin(2, sight->class.top_speed / 2);
    const double safe_speed = fmax(clear_ahead / STOPPING_SECONDS, steerage);
    const double spare = (safe_speed - sight->boat.speed) / safe_speed;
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

/* Astern the rudder works the other way, so this swings the bow toward the chosen course. */
static void start_backing(bot_pilot *pilot, const bot_sight *sight, double turn,
                          double now_seconds) {
    const double seconds = between(pilot, 1, 2) * sqrt(sight->class.length);
    pilot->backing_end_seconds = now_seconds + seconds;
    pilot->moved_seconds = pilot->backing_end_seconds;
    pilot->backing_rudder = -copysign(1, turn + between(pilot, -20, 20));
}

static void steer(bot_pilot *pilot, const bot_sight *sight, double now_seconds) {
    keep_a_goal(pilot, sight, now_seconds);
    const pilot_course course = choose_course(pilot, sight);
    const double swing = remainder(sight->boat.heading - pilot->looked_heading, 360) /
                         (now_seconds - pilot->looked_seconds);
    pilot->looked_heading = sight->boat.heading;
    pilot->looked_seconds = now_seconds;

    const bool stuck = makes_no_headway(pilot, sight, now_seconds);
    const bool blocked = course.clear_ahead < 1.5 * sight->class.length;
    if (now_seconds >= pilot->backing_end_seconds && (stuck || blocked)) {
        start_backing(pilot, sight, course.turn, now_seconds);
    }
    tw_input *wanted = &pilot->wanted;
    if (now_seconds < pilot->backing_end_seconds) {
        const double behind = sight_clearance(sight, sight->boat.heading + 180, course.range);
        if (behind > sight->class.length || blocked) {
            wanted->throttle = -1;
            wanted->rudder = sight->boat.speed > 0 ? -pilot->backing_rudder : pilot->backing_rudder;
            return;
        }
        pilot->backing_end_seconds = now_seconds;
    }
    const double wander = between(pilot, -WANDER_DEGREES, WANDER_DEGREES);
    wanted->rudder = rudder_for(pilot, course.turn + wander - swing * ANTICIPATION_SECONDS);
    wanted->throttle = throttle_for(pilot, sight, course.clear_ahead);
    if (course.clear_ahead >= course.range && course.turn == 0 && sight->boat.boost > 0.5) {
        wanted->buttons = TW_BUTTON_BOOST;
    }
}

/* It leans to one side, so that it circles near where it started. */
static void steer_blind(bot_pilot *pilot) {
    pilot->wanted.rudder = rudder_for(pilot, between(pilot, -15, FULL_RUDDER_DEGREES));
    pilot->wanted.throttle = between(pilot, 0, 1) < 0.85 ? 1 : 0;
}

bool pilot_wants_to_look(const bot_pilot *pilot, double now_seconds) {
    return now_seconds >= pilot->next_look_seconds;
}

void pilot_look(bot_pilot *pilot, const bot_sight *sight, double now_seconds) {
    pilot->wanted.buttons = 0;
    if (sight != NULL) {
        steer(pilot, sight, now_seconds);
    } else {
        steer_blind(pilot);
    }
    pilot->next_look_seconds = now_seconds + between(pilot, 0.15, 0.5);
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

tw_input pilot_drive(bot_pilot *pilot, const tw_client *client, double now_seconds) {
    if (pilot_wants_to_look(pilot, now_seconds)) {
        bot_sight sight;
        pilot_look(pilot, sight_from_client(&sight, client) ? &sight : NULL, now_seconds);
    }
    return pilot_hold(pilot, now_seconds);
}
