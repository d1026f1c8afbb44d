#include "server/helm/voyage.h"

#include "net/library/views/view.h"

#include <stdlib.h>

#define AT_REST_MPS 0.15
#define UNDER_WAY_MPS 0.3
#define STOPPING_SHARE 0.8 /* Of the range: within this it only takes off its way. */
#define CIRCLING_SHARE 0.6 /* Of the range: how far off it circles. */
#define LEAD_SECONDS 10.0  /* The most by which a ram aims ahead. */

enum {
    /* The least time between searches for one boat: for a route that has failed it; for one that
     * may have been bettered; and where there was none and nothing has changed. */
    MENDING_SECONDS = 1,
    BETTERING_SECONDS = 5,
    RETRY_SECONDS = 30,

    PATIENCE_SECONDS = 20, /* Without progress; and more for a boat that is slow for its length. */
};

/* A look, and what it is for. */
typedef struct voyage_view {
    boat_voyage *voyage;
    const sim_world *world;
    sim_boat boat;
    hull_motion target; /* Of a place, only `at`. */
    double range, distance;
    helm_look look;
} voyage_view;

void voyage_free(boat_voyage *voyage) {
    free(voyage->goal.places);
    route_free(&voyage->route);
}

static const class_desc *class_of(const sim_world *world, const sim_boat *boat) {
    return &level_describe(world_level(world))->classes.items[boat->class];
}

static double seconds_since(const voyage_view *view, uint64_t tick) {
    return (double)(world_tick(view->world) - tick) / level_tick_rate(world_level(view->world));
}

/* ---- The goal ---- */

/* Another boat cannot be come nearer than its hull allows. */
static bool locate(const boat_voyage *voyage, const sim_world *world, const sim_boat *boat,
                   hull_motion *target, double *range) {
    const voyage_goal *goal = &voyage->goal;
    double length = real_decimal(class_of(world, boat)->length), least = length / 2;
    sim_boat other;
    if (goal->other == 0) {
        ASSERT(voyage->place < goal->place_count);
        *target = (hull_motion){.at = goal->places[voyage->place]};
    } else if (world_get_boat(world, goal->other, &other) && (other.flags & BOAT_SUNK) == 0) {
        *target = motion_of(world_level(world), &other);
        length = (length + real_decimal(class_of(world, &other)->length)) / 2;
        least = 1.5 * length;
    } else {
        return false;
    }
    const double usual = (goal->type == TW_GOAL_ATTACK ? 8 : goal->other != 0 ? 3 : 2) * length;
    *range = goal->range > 0 ? greater(goal->range, least) : usual;
    return true;
}

bool voyage_ask(const boat_voyage *voyage, const sim_world *world, route_question *question) {
    sim_boat boat;
    hull_motion target;
    double range = 0;
    if (voyage->goal.type == TW_GOAL_NONE || !world_get_boat(world, voyage->boat, &boat) ||
        !locate(voyage, world, &boat, &target, &range)) {
        return false;
    }
    const class_desc *class = class_of(world, &boat);
    const double draught = real_decimal(class->draught);
    const double laden = draught / real(fixed_max(boat.lightness, 1), 16);
    *question = (route_question){
        .class_index = (uint32_t)boat.class,
        .sinkage = plane_round(greater(lesser(laden, real_decimal(class->height)) - draught, 0)),
        .request = {vec2_round(motion_of(world_level(world), &boat).at), vec2_round(target.at),
                    plane_round(range)}};
    return true;
}

sim_fairway route_question_fairway(const route_question *question, const sim_level *level,
                                   const environment *env) {
    return fairway_make(level, env, question->class_index, question->sinkage,
                        question->request.from, question->request.to);
}

double voyage_distance_left(const boat_voyage *voyage, const sim_world *world) {
    route_question question;
    if (!voyage_ask(voyage, world, &question)) {
        return 0;
    }
    if (voyage->route.count == 0) {
        return vec2_distance(question.request.from, question.request.to);
    }
    const boat_passage passage =
        passage_make(voyage->route.points + voyage->leg, voyage->route.count - voyage->leg);
    passage_fix fix = {0};
    passage_follow(&passage, &fix, question.request.from, 0);
    return passage_left(&passage, &fix, question.request.from);
}

/* ---- The route ---- */

void voyage_take_answer(boat_voyage *voyage, route_outcome outcome, uint64_t tick) {
    voyage->need = NEEDS_NO_ROUTE;
    voyage->route_tick = tick;
    voyage->has_no_way = outcome != ROUTE_FOUND;
    voyage->least_left = -1;
    voyage->leg = 0;
    if (voyage->has_no_way) {
        route_free(&voyage->route);
    }
}

static void ask_for_route(voyage_view *view, double least_seconds) {
    boat_voyage *voyage = view->voyage;
    if (voyage->need == NEEDS_NO_ROUTE &&
        seconds_since(view, voyage->route_tick) >= least_seconds) {
        voyage->need = NEEDS_QUICK_SEARCH;
        voyage->route_tick = world_tick(view->world);
        voyage->is_route_stale = false;
    }
}

static void forget_route(boat_voyage *voyage) {
    route_free(&voyage->route);
    voyage->leg = 0;
    voyage->need = NEEDS_NO_ROUTE;
    voyage->has_no_way = false;
}

/* Whether the boat can get back to its route, and along the next stretch of it. */
static bool route_still_serves(voyage_view *view) {
    helm_look *look = &view->look;
    sim_fairway *fairway = &look->lookout.fairway;
    const vec2 at = look->lookout.motion.at;
    const double reach = look->handling.top_speed * steering_seconds(&look->handling);
    const vec2 end = view->voyage->route.points[view->voyage->route.count - 1];
    bool serves =
        vec2_distance(at, look->fix.at) < 2 * reach + 20 * fairway->beam &&
        vec2_distance(end, view->target.at) < view->range + view->distance / 4 + fairway->beam &&
        fairway_is_clear(fairway, at, look->fix.at, fairway->beam / 8);
    for (uint32_t leg = look->fix.leg; serves && leg + 1 < look->passage.count &&
                                       look->passage.along[leg] < look->fix.along + reach;
         leg++) {
        const vec2 from = leg == look->fix.leg ? look->fix.at : look->passage.points[leg];
        const vec2 to = look->passage.points[leg + 1];
        const double share = lesser(reach / greater(vec2_distance(from, to), 1e-3), 1);
        serves = fairway_is_clear(fairway, from, vec2_mix(from, to, share), fairway->beam / 2);
    }
    return serves;
}

static void set_passage(voyage_view *view, const vec2 *points, uint32_t count) {
    helm_look *look = &view->look;
    look->passage = passage_make(points, count);
    look->fix = (passage_fix){0};
    passage_follow(&look->passage, &look->fix, look->lookout.motion.at,
                   steering_reach(look, look->handling.top_speed));
}

/* False while it has none. */
static bool take_route(voyage_view *view) {
    boat_voyage *voyage = view->voyage;
    if (voyage->route.count == 0) {
        ask_for_route(view, !voyage->has_no_way       ? 0
                            : voyage->is_route_stale  ? MENDING_SECONDS
                            : voyage->goal.other != 0 ? BETTERING_SECONDS
                                                      : RETRY_SECONDS);
        return false;
    }
    set_passage(view, voyage->route.points + voyage->leg, voyage->route.count - voyage->leg);
    voyage->leg += view->look.fix.leg;
    if (!route_still_serves(view)) {
        ask_for_route(view, MENDING_SECONDS);
    } else if (voyage->is_route_stale || voyage->is_stuck) {
        ask_for_route(view, voyage->is_route_stale ? BETTERING_SECONDS : RETRY_SECONDS);
    }
    return true;
}

/* ---- Goals that move ---- */

static bool is_circling(const voyage_view *view) {
    return view->voyage->goal.type == TW_GOAL_ATTACK && view->distance < 1.5 * view->range;
}

/* Where to head for, if nothing lies between. */
static vec2 point_of_aim(const voyage_view *view) {
    const hull_motion *own = &view->look.lookout.motion, *target = &view->target;
    if (is_circling(view)) {
        const vec2 out = vec2_unit_or(vec2_sub(own->at, target->at), own->bow);
        const double radius =
            greater(CIRCLING_SHARE * view->range, view->look.handling.turn_radius);
        const double onward = acos(lesser(radius / greater(view->distance, 1e-3), 1)) + 0.5;
        const double way = vec2_cross(out, own->bow) < -0.2 ? -1 : 1;
        const vec2 course = vec2_unit_or(
            vec2_sub(vec2_step(target->at, vec2_turn(out, way * onward), radius), own->at),
            own->bow);
        return vec2_step(own->at, course, greater(radius, 4 * view->look.lookout.fairway.length));
    }
    const double lead = view->voyage->goal.type == TW_GOAL_FOLLOW
                            ? 0
                            : lesser(view->distance / view->look.handling.top_speed, LEAD_SECONDS);
    return vec2_step(target->at, target->velocity, lead);
}

static bool take_straight_line(voyage_view *view) {
    sim_fairway *fairway = &view->look.lookout.fairway;
    const vec2 line[2] = {view->look.lookout.motion.at, point_of_aim(view)};
    const double near = view->range + 4 * fairway->sea_room;
    if ((view->voyage->goal.other == 0 && !is_circling(view)) ||
        !fairway_is_clear(fairway, line[0], line[1],
                          view->distance < near ? fairway->beam / 2 : fairway->sea_room)) {
        return false;
    }
    forget_route(view->voyage);
    set_passage(view, line, 2);
    return true;
}

/* A follower makes its leader's speed, and more or less as it is behind its station or ahead. */
static void set_ending(voyage_view *view, bool is_straight) {
    const voyage_goal *goal = &view->voyage->goal;
    boat_passage *passage = &view->look.passage;
    const double leader = vec2_length(view->target.velocity);
    const bool circles = is_straight && is_circling(view);
    const bool keeps_station = goal->type == TW_GOAL_FOLLOW && leader > UNDER_WAY_MPS;
    const double short_of_goal =
        is_straight ? 0
                    : vec2_distance(view->voyage->route.points[view->voyage->route.count - 1],
                                    view->target.at);
    passage->speed = goal->speed > 0 ? goal->speed : INFINITY;
    passage->range = greater(view->range - short_of_goal, view->look.lookout.fairway.length / 2);
    passage->stops =
        goal->type == TW_GOAL_STOP || goal->type == TW_GOAL_FOLLOW || goal->type == TW_GOAL_ATTACK;
    if (circles || keeps_station || goal->type == TW_GOAL_RAM) {
        passage->stops = false;
        passage->range = view->look.lookout.fairway.length / 2;
    }
    if (keeps_station) {
        const double behind =
            passage->length - view->look.fix.along + short_of_goal - STOPPING_SHARE * view->range;
        const double gain = lesser(behind / steering_seconds(&view->look.handling) * 2,
                                   handling_safe_speed(&view->look.handling, behind, 0));
        passage->speed = lesser(passage->speed, greater(leader + gain, leader / 4));
    }
}

/* ---- Getting on ---- */

/* Where the place itself is not for it, the end of its route is as near as it can be asked. */
static bool is_within(const voyage_view *view, double share) {
    const sea_route *route = &view->voyage->route;
    return view->distance <= share * view->range ||
           (view->voyage->goal.other == 0 && route->count > 0 &&
            vec2_distance(view->target.at, route->points[route->count - 1]) <=
                view->range + view->look.lookout.fairway.beam &&
            vec2_distance(view->look.lookout.motion.at, route->points[route->count - 1]) <=
                share * 0.7 * view->look.lookout.fairway.length);
}

/* A sail cannot stem a current, so for it to drift is to be at rest. */
static bool is_at_rest(const voyage_view *view) {
    const hull_motion *motion = &view->look.lookout.motion;
    const boat_handling *handling = &view->look.handling;
    return handling->astern > 0 ? fabs(motion_headway(motion)) < AT_REST_MPS
                                : vec2_dot(vec2_sub(motion->velocity, handling->current),
                                           motion->bow) < 2 * AT_REST_MPS;
}

static void note_progress(voyage_view *view) {
    view->voyage->progress_tick = world_tick(view->world);
    view->voyage->is_stuck = false;
}

/* To turn toward its course counts as much as the arc that it saves. */
static void measure_progress(voyage_view *view) {
    boat_voyage *voyage = view->voyage;
    const helm_look *look = &view->look;
    const hull_motion *motion = &look->lookout.motion;
    const double length = look->lookout.fairway.length;
    const double arc = look->handling.close_hauled > 0
                           ? 0
                           : fabs(vec2_angle(motion->bow, steering_course(look))) *
                                 lesser(look->handling.turn_radius, 4 * length);
    const double left = round(look->passage.length - look->fix.along + arc);
    const bool chases = (voyage->goal.other != 0 || is_circling(view)) &&
                        motion_headway(motion) > look->handling.top_speed / 4;
    if (voyage->least_left < 0) {
        voyage->least_left = left;
    } else if (chases || left < voyage->least_left - (voyage->is_stuck ? 2 : 0.25) * length) {
        voyage->least_left = left;
        note_progress(view);
    }
}

static const char *obstacle_of(const voyage_view *view) {
    const boat_handling *handling = &view->look.handling;
    /* A long board to windward gains nothing along the route, and nor does sidling off a quay. */
    const double patience =
        (handling->close_hauled > 0 || view->voyage->plan.gear != 0 ? 3 : 1) *
        (PATIENCE_SECONDS +
         8 * lesser(view->look.lookout.fairway.length / handling->top_speed, 10));
    const bool is_aground = (view->boat.flags & BOAT_AGROUND) != 0;
    const bool is_patient = seconds_since(view, view->voyage->progress_tick) < patience;
    if (view->voyage->has_no_way || (!is_patient && view->look.passage.count == 0)) {
        return is_aground ? "aground" : "no_route";
    }
    if (is_patient) {
        return NULL;
    }
    return is_aground                                                      ? "aground"
           : handling->close_hauled > 0 && vec2_length(handling->wind) < 1 ? "becalmed"
                                                                           : "blocked";
}

static void arrive(voyage_view *view, voyage_report *report) {
    boat_voyage *voyage = view->voyage;
    const uint32_t type = voyage->goal.type;
    *report = (voyage_report){.event = TW_EVENT_ARRIVE,
                              .place = type == TW_GOAL_PATROL ? voyage->place + 1 : 0,
                              .is_over = type == TW_GOAL_STOP};
    voyage->has_arrived = type != TW_GOAL_PATROL;
    note_progress(view);
    if (type == TW_GOAL_PATROL) {
        voyage->place = (voyage->place + 1) % voyage->goal.place_count;
        forget_route(voyage);
        ask_for_route(view, 0);
    }
}

/* ---- A look ---- */

static void post_lookout(voyage_view *view, const traffic_picture *traffic) {
    boat_lookout *lookout = &view->look.lookout;
    const boat_handling *handling = &view->look.handling;
    const traffic_boat self = {.id = view->boat.id,
                               .at = lookout->motion.at,
                               .bow = lookout->motion.bow,
                               .length = lookout->fairway.length};
    const voyage_goal *goal = &view->voyage->goal;
    lookout->traffic_seconds = steering_seconds(handling);
    lookout->traffic = traffic_near(traffic, &self, goal->type == TW_GOAL_RAM ? goal->other : 0,
                                    handling->top_speed, 1.5 * lookout->traffic_seconds);
    lookout_post(lookout);
}

static helm_setting steer(voyage_view *view, const traffic_picture *traffic) {
    helm_look *look = &view->look;
    const helm_setting halt = handling_halt(&look->handling, &look->lookout.motion, 0);
    const bool is_straight = take_straight_line(view);
    if (!is_straight && !take_route(view)) {
        if (!view->voyage->is_stuck && view->voyage->need != NEEDS_LONGEST_SEARCH) {
            note_progress(view);
        }
        return halt;
    }
    set_ending(view, is_straight);
    measure_progress(view);
    if (look->passage.stops && is_within(view, STOPPING_SHARE)) {
        note_progress(view);
        return halt;
    }
    if (view->boat.flags & BOAT_ASHORE) {
        return (helm_setting){true, steering_course(look), 0.3, 0};
    }
    post_lookout(view, traffic);
    return steering_choose(look, &view->voyage->plan);
}

static voyage_report give_up(const char *reason) {
    return (voyage_report){.event = TW_EVENT_GIVE_UP, .reason = reason, .is_over = true};
}

static voyage_report come_to_rest(voyage_view *view) {
    const double longest = PATIENCE_SECONDS + 4 * steering_seconds(&view->look.handling);
    return (voyage_report){
        .is_over = is_at_rest(view) || seconds_since(view, view->voyage->progress_tick) > longest,
        .has_setting = true,
        .setting = handling_halt(&view->look.handling, &view->look.lookout.motion, 0)};
}

voyage_report voyage_look(boat_voyage *voyage, const sim_world *world,
                          const traffic_picture *traffic, uint64_t work) {
    voyage_view view = {.voyage = voyage, .world = world, .look.work = work};
    const uint32_t type = voyage->goal.type;
    const bool is_done = voyage_is_done(voyage);
    if (!world_get_boat(world, voyage->boat, &view.boat) ||
        (view.boat.flags & (BOAT_WRECKED | BOAT_CAPSIZED)) != 0) {
        return is_done ? (voyage_report){.is_over = true}
                       : give_up(view.boat.id == 0                ? "removed"
                                 : view.boat.flags & BOAT_WRECKED ? "wrecked"
                                                                  : "capsized");
    }
    helm_look *look = &view.look;
    look->handling = handling_of(world, &view.boat);
    look->lookout.motion = motion_of(world_level(world), &view.boat);
    look->seconds = seconds_since(&view, 0);
    if (is_done) {
        return come_to_rest(&view);
    }
    route_question question;
    if (!locate(voyage, world, &view.boat, &view.target, &view.range) ||
        !voyage_ask(voyage, world, &question)) {
        voyage->goal.type = TW_GOAL_PASS;
        voyage->has_arrived = true;
        note_progress(&view);
        return (voyage_report){.event = TW_EVENT_GIVE_UP, .reason = "other_gone"};
    }
    look->lookout.fairway =
        route_question_fairway(&question, world_level(world), world_environment(world));
    view.distance = vec2_distance(look->lookout.motion.at, view.target.at);

    voyage_report report = {0};
    if (!voyage->has_arrived && is_within(&view, 1) &&
        (type == TW_GOAL_STOP ? is_at_rest(&view) : type != TW_GOAL_RAM)) {
        arrive(&view, &report);
        return report;
    }
    report.has_setting = true;
    report.setting = steer(&view, traffic);
    if (!voyage->is_stuck && (report.reason = obstacle_of(&view)) != NULL) {
        voyage->is_stuck = true;
        report.event = TW_EVENT_STUCK;
    }
    return report;
}
