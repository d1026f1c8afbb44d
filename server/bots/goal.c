#include "server/bots/goal.h"

#include <math.h>

#define CIRCLING_SHARE 0.6  /* Of the range: how far off it circles. */
#define BRAKING_SECONDS 5.0 /* It comes up to a stop no faster than it would take this long. */
#define MUZZLE_HEIGHT_M 1.0
#define MARK_HEIGHT_M 0.2 /* Above the other's waterline. */
#define GRAVITY 9.81

enum {
    LEAD_ROUNDS = 3
};

static sighted_boat locate(const tw_goal *goal, const bot_sight *sight) {
    for (uint32_t i = 0; i < sight->other_count; i++) {
        if (sight->others[i].id == goal->boat) {
            return sight->others[i];
        }
    }
    return (sighted_boat){.x = goal->at[0], .z = goal->at[1]};
}

pilot_errand goal_plan(const tw_goal *goal, const bot_sight *sight, bool *in_range) {
    pilot_errand errand = {.type = ERRAND_RACE, .target = locate(goal, sight)};
    const double east = sight->boat.position[0] - errand.target.x;
    const double south = sight->boat.position[2] - errand.target.z;
    const double distance = hypot(east, south);
    *in_range = distance <= goal->range;
    if (goal->type == TW_GOAL_RAM) {
        errand.type = ERRAND_RAM;
    } else if (goal->type == TW_GOAL_STOP) {
        errand.type = *in_range ? ERRAND_STOP : ERRAND_RACE;
        errand.top_speed = 1 + (distance - goal->range) / BRAKING_SECONDS;
    } else if (goal->type == TW_GOAL_ATTACK && *in_range && distance > 0) {
        /* It makes for the point of its circle that is a quarter of the way on. */
        errand.target.x -= south / distance * goal->range * CIRCLING_SHARE;
        errand.target.z += east / distance * goal->range * CIRCLING_SHARE;
    }
    return errand;
}

void goal_aim(const tw_goal *goal, const bot_sight *sight, tw_input *input) {
    const sighted_boat target = locate(goal, sight);
    double east = 0, south = 0, up = 0, seconds = 0;
    for (int i = 0; i < LEAD_ROUNDS; i++) {
        east = target.x + target.vx * seconds - sight->boat.position[0];
        south = target.z + target.vz * seconds - sight->boat.position[2];
        up = MARK_HEIGHT_M - MUZZLE_HEIGHT_M + GRAVITY * seconds * seconds / 2;
        seconds = hypot(hypot(east, south), up) / goal->shot_speed;
    }
    input->aim_heading = sight_bearing_of(east, south);
    input->aim_pitch = atan2(up, hypot(east, south)) * 180 / acos(-1);
}
