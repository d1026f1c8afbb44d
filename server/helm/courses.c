#include "server/helm/courses.h"

#include <stdlib.h>

/* Costs. To be blocked costs more than any way of going on. */
#define LANE_COST 0.14 /* For each lane out. */
#define PORT_COST 0.12 /* So that two who meet both turn to starboard. */
#define PACE_COST 0.55 /* For each pace down. */
#define CHANGE_COST 0.08
#define TACK_COST 0.7     /* As much as heading this many right angles farther off the course. */
#define CROWDING_COST 2.0 /* For a close shave at full pace. */
#define BLOCKED_COST 2.5
#define NEARLY_BLOCKED_COST 4.0 /* More, as the free share of the track falls to nothing. */

#define CREEP_MPS 0.5
#define FIRST_LANE_BEAMS 0.75 /* Each lane is twice as far out as the last. */

enum {
    HORIZON_STEPS = 24,
    MAX_PLANS = 2 * (2 * STEERING_LANES + 1) * STEERING_PACES,
};

static const double pace_shares[STEERING_PACES] = {1, 0.5, 0.22};

double courses_step_seconds(const boat_handling *handling) {
    return clamped(0.15 / handling->turn_rate, 0.25, 1.2);
}

double steering_seconds(const boat_handling *handling) {
    return HORIZON_STEPS * courses_step_seconds(handling);
}

/* Any nearer, and it would weave. */
double steering_reach(const helm_look *look, double speed) {
    const boat_handling *handling = &look->handling;
    const double lengths = handling->close_hauled > 0 ? 2.5 : 1.2;
    return greater(lengths * look->lookout.fairway.length,
                   speed * 2 * (handling->lag_seconds + 0.25));
}

static double offset_of(const helm_look *look, int lane) {
    return FIRST_LANE_BEAMS * look->lookout.fairway.beam * copysign((1 << abs(lane)) >> 1, lane);
}

vec2 courses_heading(const helm_look *look, const hull_motion *motion, const passage_fix *fix,
                     int lane) {
    const double offset = offset_of(look, lane);
    const double reach = steering_reach(look, vec2_length(motion->velocity));
    const vec2 mark = passage_mark(&look->passage, fix, reach + fabs(offset) / 4, offset);
    return vec2_unit_or(vec2_sub(mark, motion->at), motion->bow);
}

vec2 steering_course(const helm_look *look) {
    return courses_heading(look, &look->lookout.motion, &look->fix, 0);
}

/* ---- Following a plan ---- */

static vec2 windward_of(const boat_handling *handling) {
    return vec2_unit_or(vec2_scale(handling->wind, -1), (vec2){0, -1});
}

/* On a tack, a course to windward is sailed on that side of the wind, or as near as may be. */
static vec2 sailable(const boat_handling *handling, vec2 course, int tack) {
    const vec2 windward = windward_of(handling);
    const double off_wind = vec2_angle(windward, course);
    const double side = tack != 0 ? tack : copysign(1, off_wind);
    const bool is_free = off_wind * side >= handling->close_hauled ||
                         fabs(off_wind) > greater(PLANE_PI / 2, handling->close_hauled);
    return is_free ? course : vec2_turn(windward, side * handling->close_hauled);
}

/* It heads up into a current by as much as keeps it on the course. */
static helm_setting make_good(const boat_handling *handling, const hull_motion *motion, vec2 course,
                              double speed, int tack) {
    const double top = handling->top_speed;
    const double across = clamped(-vec2_cross(course, handling->current), -0.9 * top, 0.9 * top);
    const double along = clamped(speed - vec2_dot(course, handling->current),
                                 lesser(speed, top) / 3, sqrt(top * top - across * across));
    const vec2 through = vec2_step(vec2_scale(course, along), vec2_starboard(course), across);
    const vec2 heading = vec2_unit_or(through, course);
    return handling_steer(handling, motion,
                          handling->close_hauled > 0 ? sailable(handling, heading, tack) : heading,
                          vec2_length(through) * (1 + 1e-9));
}

static double speed_of(const helm_look *look, steering_plan plan) {
    const double top = look->handling.top_speed;
    return plan.pace == 0 ? lesser(look->passage.speed, top + vec2_length(look->handling.current))
                          : lesser(look->passage.speed, top) * pace_shares[plan.pace];
}

static helm_setting follow(const helm_look *look, const hull_motion *motion, const passage_fix *fix,
                           steering_plan plan, double most_speed) {
    double speed = lesser(speed_of(look, plan), most_speed);
    if (look->passage.stops) {
        const double left = passage_left(&look->passage, fix, motion->at) - look->passage.range / 2;
        const double safe =
            handling_safe_speed(&look->handling, 0.8 * left, motion_headway(motion));
        speed = lesser(speed, greater(safe, CREEP_MPS));
    }
    return make_good(&look->handling, motion, courses_heading(look, motion, fix, plan.lane), speed,
                     plan.tack);
}

helm_setting courses_setting(const helm_look *look, const course_trial *trial) {
    const hull_motion *motion = &look->lookout.motion;
    const double room = trial->free_metres * (trial->must_wait ? 0.6 : 0.9);
    const double safe =
        isinf(room) ? INFINITY : handling_safe_speed(&look->handling, room, motion_headway(motion));
    return follow(look, motion, &look->fix, trial->plan, greater(safe, 1e-3));
}

/* ---- Trying one ---- */

/* A slow track goes as far as a fast one, or it would seem clear only for being short. Any goes on
 * until the boat could have stopped. Gives the pose at which it arrives, or the count. */
static uint32_t sail_ahead(helm_look *look, steering_plan plan, boat_track *track) {
    const boat_handling *handling = &look->handling;
    hull_motion motion = look->lookout.motion;
    passage_fix fix = look->fix;
    const double speed_now = vec2_length(motion.velocity);
    const double horizon = 0.7 * steering_seconds(handling) * speed_of(look, (steering_plan){0});
    uint32_t arrival = TRACK_MAX_POSES;
    for (bool goes_on = true; goes_on && track->count < TRACK_MAX_POSES;) {
        const bool has_arrived = arrival < track->count;
        handling_advance(handling, &motion,
                         has_arrived ? handling_halt(handling, &motion, 0)
                                     : follow(look, &motion, &fix, plan, INFINITY),
                         track->step_seconds);
        passage_follow(&look->passage, &fix, motion.at, steering_reach(look, speed_now));
        track_add(track, &motion);
        const double run = track->poses[track->count - 1].metres;
        if (has_arrived) {
            goes_on = motion_headway(&motion) > CREEP_MPS;
        } else if (passage_left(&look->passage, &fix, motion.at) <= look->passage.range) {
            arrival = track->count - 1;
        } else {
            goes_on = track->count <= HORIZON_STEPS || run < horizon ||
                      handling_safe_speed(handling, 0.9 * run, speed_now) < speed_now;
        }
    }
    look->lookout.fairway.work += track->count * (handling->close_hauled > 0 ? 30 : 12);
    return (uint32_t)fixed_min(arrival + 1, track->count);
}

static void note_foul(course_trial *trial, const boat_track *track, uint32_t foul,
                      uint32_t arrival) {
    trial->free_metres = track->poses[foul - 1].metres;
    trial->is_blocked = foul < arrival;
}

static double blocking_cost(const course_trial *trial, const boat_track *track) {
    const double whole = greater(track->poses[track->count - 1].metres, 1e-3);
    return trial->is_blocked ? BLOCKED_COST + NEARLY_BLOCKED_COST * (1 - trial->free_metres / whole)
                             : 0;
}

/* The land, which costs most to judge, is left out if the trial has lost to `best` by then. */
static void try_plan(helm_look *look, course_trial trial, course_trial *best) {
    boat_track track = track_start(&look->lookout.motion, courses_step_seconds(&look->handling));
    const uint32_t arrival = sail_ahead(look, trial.plan, &track);
    const traffic_verdict traffic = lookout_judge_traffic(&look->lookout, &track);
    trial.cost +=
        CROWDING_COST * traffic.crowding * traffic.crowding * sqrt(pace_shares[trial.plan.pace]);
    if (traffic.foul < track.count) {
        note_foul(&trial, &track, traffic.foul, arrival);
        trial.must_wait = traffic.is_moving;
    }
    if (trial.cost + blocking_cost(&trial, &track) >= best->cost) {
        return;
    }
    const uint32_t foul = lookout_judge_land(&look->lookout, &track, traffic.foul);
    if (foul < traffic.foul) {
        note_foul(&trial, &track, foul, arrival);
        trial.must_wait = false;
    }
    trial.cost += blocking_cost(&trial, &track);
    *best = trial.cost < best->cost ? trial : *best;
}

/* ---- Trying all ---- */

static double tack_cost(const helm_look *look, int tack, int last_tack) {
    const vec2 course = steering_course(look);
    const double side = vec2_cross(windward_of(&look->handling), look->lookout.motion.bow);
    const bool goes_about = tack * (last_tack != 0 ? last_tack : side) < 0;
    return fabs(vec2_angle(course, sailable(&look->handling, course, tack))) / (PLANE_PI / 2) +
           (goes_about ? TACK_COST : 0);
}

/* A lane that is wider than anything in the way would be clear only by leading nowhere. */
static double widest_offset(const helm_look *look) {
    const traffic_neighbours *traffic = &look->lookout.traffic;
    double longest = 0;
    for (uint32_t i = 0; i < traffic->count; i++) {
        longest = greater(longest, traffic->boats[i]->length);
    }
    return look->lookout.fairway.length + 2 * longest +
           2 * vec2_length(look->lookout.motion.velocity);
}

static uint32_t list_plans(const helm_look *look, steering_plan last, int tack, double cost,
                           course_trial *trials) {
    const double widest = widest_offset(look);
    uint32_t count = 0;
    for (int pace = 0; pace < STEERING_PACES; pace++) {
        for (int lane = -STEERING_LANES; lane <= STEERING_LANES; lane++) {
            /* Slower or beating, a step of one lane makes little odds. */
            if ((abs(lane) % 2 == 0 && lane != 0 && (pace > 0 || tack != 0)) ||
                fabs(offset_of(look, lane)) > widest) {
                continue;
            }
            trials[count++] = (course_trial){
                .plan = {.lane = (int8_t)lane, .pace = (int8_t)pace, .tack = (int8_t)tack},
                .cost = cost + LANE_COST * abs(lane) + (lane < 0 ? PORT_COST : 0) +
                        PACE_COST * pace +
                        (lane != last.lane || pace != last.pace ? CHANGE_COST : 0),
                .free_metres = INFINITY};
        }
    }
    return count;
}

/* After the last look's plan, the cheapest come first. So most looks try only one or two. */
course_trial courses_find_best(helm_look *look, steering_plan last) {
    course_trial trials[MAX_PLANS];
    uint32_t count = 0;
    if (look->handling.close_hauled > 0 &&
        vec2_dot(steering_course(look), look->handling.wind) < 0) {
        const double costs[2] = {tack_cost(look, -1, last.tack), tack_cost(look, 1, last.tack)};
        for (int i = 0; i < 2; i++) {
            count += list_plans(look, last, 2 * i - 1, costs[i] - lesser(costs[0], costs[1]),
                                trials + count);
        }
    } else {
        count = list_plans(look, last, 0, 0, trials);
    }
    course_trial best = {.cost = INFINITY};
    const uint64_t until = look->lookout.fairway.work + look->work;
    while (count > 0 && look->lookout.fairway.work < until) {
        uint32_t next = 0;
        for (uint32_t i = 1; i < count; i++) {
            next = trials[i].cost < trials[next].cost ? i : next;
        }
        for (uint32_t i = 0; isinf(best.cost) && i < count; i++) {
            const steering_plan *plan = &trials[i].plan;
            next = plan->lane == last.lane && plan->pace == last.pace && plan->tack == last.tack
                       ? i
                       : next;
        }
        if (trials[next].cost >= best.cost) {
            break;
        }
        try_plan(look, trials[next], &best);
        trials[next] = trials[--count];
    }
    return best;
}
