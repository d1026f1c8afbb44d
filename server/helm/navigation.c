#include "server/helm/navigation.h"

#define UNDER_WAY_MPS 0.3
#define CIRCLING_SHARE 0.6 /* Of the range: how far off it circles. */
#define LEAD_SECONDS 10.0  /* The most by which a ram aims ahead. */

enum {
    /* The least time between searches for one boat: for a route that has failed it; for one that
     * may have been bettered; and where there was none and nothing has changed. */
    MENDING_SECONDS = 1,
    BETTERING_SECONDS = 5,
    RETRY_SECONDS = 30,
};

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
        view_seconds_since(view, voyage->route_tick) >= least_seconds) {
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

bool navigation_circles(const voyage_view *view) {
    return view->voyage->goal.type == TW_GOAL_ATTACK && view->distance < 1.5 * view->range;
}

/* Where to head for, if nothing lies between. */
static vec2 point_of_aim(const voyage_view *view) {
    const hull_motion *own = &view->look.lookout.motion, *target = &view->target;
    if (navigation_circles(view)) {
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
    if ((view->voyage->goal.other == 0 && !navigation_circles(view)) ||
        !fairway_is_clear(fairway, line[0], line[1],
                          view->distance < near ? fairway->beam / 2 : fairway->sea_room)) {
        return false;
    }
    forget_route(view->voyage);
    set_passage(view, line, 2);
    return true;
}

/* ---- The passage ---- */

/* A follower makes its leader's speed, and more or less as it is behind its station or ahead. */
static void set_ending(voyage_view *view, bool is_straight) {
    const voyage_goal *goal = &view->voyage->goal;
    boat_passage *passage = &view->look.passage;
    const double leader = vec2_length(view->target.velocity);
    const bool circles = is_straight && navigation_circles(view);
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

bool navigation_lay_passage(voyage_view *view) {
    const bool is_straight = take_straight_line(view);
    if (!is_straight && !take_route(view)) {
        return false;
    }
    set_ending(view, is_straight);
    return true;
}

void navigation_start_afresh(voyage_view *view) {
    forget_route(view->voyage);
    ask_for_route(view, 0);
}
