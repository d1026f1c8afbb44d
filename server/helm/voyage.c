#include "server/helm/navigation.h"

#include "net/library/views/view.h"
#include "sim/query/classes.h"

#include <stdlib.h>

#define AT_REST_MPS 0.15

enum {
    PATIENCE_SECONDS = 20, /* Without progress; and more for a boat that is slow for its length. */
};

void voyage_free(boat_voyage *voyage) {
    free(voyage->goal.places);
    route_free(&voyage->route);
}

static const class_desc *class_of(const sim_world *world, const sim_boat *boat) {
    return world_class_of(world, boat)->desc;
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
        *target = motion_of(world, &other);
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
        .boat = boat.id,
        .class_index = (uint32_t)boat.class,
        .sinkage = plane_round(greater(lesser(laden, real_decimal(class->height)) - draught, 0)),
        .request = {vec2_round(motion_of(world, &boat).at), vec2_round(target.at),
                    plane_round(range)}};
    return true;
}

sim_fairway route_question_fairway(const route_question *question, const environment *env) {
    return fairway_for_hull(
        env, additions_class_of(&env->additions, question->boat, question->class_index),
        question->sinkage, question->request.from, question->request.to);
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
    const bool chases = (voyage->goal.other != 0 || navigation_circles(view)) &&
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
    const helm_look *look = &view->look;
    const bool goes_about = handling->close_hauled > 0 || view->voyage->plan.gear != 0 ||
                            (look->passage.count > 0 &&
                             vec2_dot(look->lookout.motion.bow, steering_course(look)) < 0.7);
    const bool is_aground = (view->boat.flags & BOAT_AGROUND) != 0;
    const double patience =
        (goes_about && !is_aground ? 3 : 1) *
        (PATIENCE_SECONDS + 8 * lesser(look->lookout.fairway.length / handling->top_speed, 10));
    const bool is_patient = view_seconds_since(view, view->voyage->progress_tick) < patience;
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
        navigation_start_afresh(view);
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
    if (!navigation_lay_passage(view)) {
        if (!view->voyage->is_stuck && view->voyage->need != NEEDS_LONGEST_SEARCH) {
            note_progress(view);
        }
        return halt;
    }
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
        .is_over =
            is_at_rest(view) || view_seconds_since(view, view->voyage->progress_tick) > longest,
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
    look->lookout.motion = motion_of(world, &view.boat);
    look->seconds = view_seconds_since(&view, 0);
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
    look->lookout.fairway = route_question_fairway(&question, world_environment(world));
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
