/* The public calls about boats that the server helms, and about routes. */
#include "server/library/server_state.h"

#include "levels/text/suggest.h"
#include "net/library/views/view.h"

#include <stdio.h>
#include <stdlib.h>

SAME(TW_MAX_ROUTE_POINTS, ROUTE_MAX_POINTS)

static void queue_report(void *context, const boat_voyage *voyage, const voyage_report *report) {
    queued_event *queued = events_add(context, report->event);
    if (queued != NULL) {
        queued->event.boat = (uint32_t)voyage->boat;
        queued->event.other = (uint32_t)voyage->goal.other;
        queued->event.place = report->place;
        snprintf(queued->text, sizeof queued->text, "%s",
                 report->reason != NULL ? report->reason : "");
    }
}

helm_listener helmed_boats_listener(tw_server *server) {
    return (helm_listener){server, queue_report};
}

/* ---- Goals ---- */

static bool is_in_level(const tw_server *server, const double at[2]) {
    const decimal *size = view_level(&server->game.view)->size;
    return fabs(at[0]) <= real_decimal(size[0]) / 2 && fabs(at[1]) <= real_decimal(size[1]) / 2;
}

static tw_result require_place(tw_server *server, const char *what, const double at[2]) {
    return is_in_level(server, at)
               ? TW_OK
               : server_fail(server, TW_ERROR_ARGUMENT, "%s: (%g, %g) is outside the level", what,
                             at[0], at[1]);
}

static tw_result check_patrol(tw_server *server, const tw_boat_goal *goal) {
    if (goal->places == NULL || goal->place_count < 2 || goal->place_count > TW_MAX_PLACES) {
        return server_fail(server, TW_ERROR_ARGUMENT, "places: a patrol needs from 2 to %d",
                           TW_MAX_PLACES);
    }
    tw_result result = TW_OK;
    for (size_t i = 0; result == TW_OK && i < goal->place_count; i++) {
        result = require_place(server, "places", goal->places + 2 * i);
    }
    return result;
}

static const char *fault_of(const tw_boat_goal *goal, tw_boat_id boat) {
    if (goal->type > TW_GOAL_PATROL) {
        return "type: must be one of TW_GOAL_*";
    }
    if (!(goal->range >= 0 && goal->range <= MAX_COORDINATE_M)) {
        return "range: must be from 0 to 30000";
    }
    if (!(goal->speed == 0 || (goal->speed >= 0.1 && goal->speed <= MAX_SPEED_MPS))) {
        return "speed: must be from 0.1 to 100";
    }
    if (goal->boat == 0 && (goal->type == TW_GOAL_RAM || goal->type == TW_GOAL_FOLLOW)) {
        return "boat: is required, to ram or to follow";
    }
    if (goal->type == TW_GOAL_PATROL ? goal->boat != 0 : goal->place_count != 0) {
        return goal->type == TW_GOAL_PATROL ? "boat: a patrol goes by its places"
                                            : "places: are only for a patrol";
    }
    return goal->boat == boat ? "boat: must be another boat" : NULL;
}

static tw_result check_goal(tw_server *server, tw_boat_id id, const tw_boat_goal *goal) {
    const char *fault = fault_of(goal, id);
    if (fault != NULL) {
        return server_fail(server, TW_ERROR_ARGUMENT, "%s", fault);
    }
    sim_boat boat;
    world_get_boat(server->game.world, view_id(id), &boat);
    const class_desc *class = world_class_of(server->game.world, &boat)->desc;
    if (class->drive == DRIVE_NONE) {
        return server_fail(server, TW_ERROR_ARGUMENT, "a boat of the class \"%s\" has no drive",
                           class->name);
    }
    return goal->type == TW_GOAL_PATROL ? check_patrol(server, goal)
           : goal->boat != 0            ? server_require(server, TW_KIND_BOAT, goal->boat)
                                        : require_place(server, "at", goal->at);
}

static bool take_goal(const tw_boat_goal *given, voyage_goal *goal) {
    const bool patrols = given->type == TW_GOAL_PATROL;
    const double *places = patrols ? given->places : given->at;
    *goal = (voyage_goal){.type = given->type,
                          .other = view_id(given->boat),
                          .range = given->range > 0 ? plane_round(greater(given->range, 0.1)) : 0,
                          .speed = plane_round(given->speed),
                          .place_count = patrols ? given->place_count : given->boat == 0};
    goal->places = malloc((goal->place_count + 1) * sizeof *goal->places);
    for (size_t i = 0; goal->places != NULL && i < goal->place_count; i++) {
        goal->places[i] = vec2_round((vec2){places[2 * i], places[2 * i + 1]});
    }
    return goal->places != NULL;
}

tw_result tw_server_set_boat_goal(tw_server *server, tw_boat_id boat, const tw_boat_goal *goal) {
    tw_boat_goal given = {0};
    if (server == NULL || (goal != NULL && !library_take(&given, sizeof given, goal))) {
        return server_fail(server, TW_ERROR_ARGUMENT, "goal: must have its size set");
    }
    tw_result result = server_require(server, TW_KIND_BOAT, boat);
    if (result == TW_OK && given.type != TW_GOAL_NONE) {
        result = check_goal(server, boat, &given);
    }
    voyage_goal taken = {0};
    if (result == TW_OK &&
        !((given.type == TW_GOAL_NONE || take_goal(&given, &taken)) &&
          helms_set_goal(&server->game.helms, server->game.world, view_id(boat), taken))) {
        return server_fail(server, TW_ERROR_MEMORY, "out of memory");
    }
    /* So that a boat which is sent home as its owner leaves is not put away first. */
    if (result == TW_OK && given.type != TW_GOAL_NONE && !server->read_only &&
        !session_has_stopped(server->session)) {
        helms_take_hold(server->game.match, view_id(boat));
    }
    return result;
}

tw_result tw_server_get_voyage(tw_server *server, tw_boat_id boat, tw_voyage *voyage,
                               uint32_t voyage_size) {
    const tw_result result = server_require(server, TW_KIND_BOAT, boat);
    if (result != TW_OK) {
        return result;
    }
    const boat_voyage *found = helms_find(&server->game.helms, view_id(boat));
    tw_voyage out = {0};
    if (found != NULL && found->goal.type != TW_GOAL_NONE && !voyage_is_done(found)) {
        out = (tw_voyage){.type = found->goal.type,
                          .boat = (uint32_t)found->goal.other,
                          .place = found->goal.type == TW_GOAL_PATROL ? found->place + 1 : 0,
                          .stuck = found->is_stuck,
                          .distance = voyage_distance_left(found, server->game.world)};
    }
    return library_give(voyage, voyage_size, &out, sizeof out) == TW_OK
               ? TW_OK
               : server_fail(server, TW_ERROR_ARGUMENT, "voyage: must be given, with its size");
}

/* ---- Routes ---- */

static tw_result no_class(tw_server *server, const char *name) {
    suggestion guess = {.typed = name};
    for (uint32_t i = 0; i < world_class_count(server->game.world); i++) {
        suggest_offer(&guess, world_class(server->game.world, i)->desc->name);
    }
    return server_fail(server, TW_ERROR_ARGUMENT, "class: no class \"%.64s\"%s", name,
                       suggest_hint(&guess));
}

tw_result tw_server_route(tw_server *server, const double from[2], const double to[2],
                          const char *class_name, double *points, uint32_t capacity,
                          uint32_t *count) {
    if (server == NULL || from == NULL || to == NULL || class_name == NULL || count == NULL ||
        (points == NULL && capacity > 0)) {
        return server_fail(server, TW_ERROR_ARGUMENT, "an argument is null");
    }
    *count = 0;
    const int32_t class_index = world_find_class(server->game.world, class_name);
    if (class_index < 0) {
        return no_class(server, class_name);
    }
    if (require_place(server, "from", from) != TW_OK || require_place(server, "to", to) != TW_OK) {
        return TW_ERROR_ARGUMENT;
    }
    route_request request = {.from = {from[0], from[1]}, .to = {to[0], to[1]}};
    sim_fairway fairway = fairway_make(world_environment(server->game.world), (uint32_t)class_index,
                                       0, request.from, request.to);
    request.reach = 2 * fairway.length;
    sea_route route = {0};
    const route_outcome outcome = route_find(&fairway, request, ROUTE_CALL_WORK, &route);
    for (size_t i = 0; i < route.count && i < capacity; i++) {
        points[2 * i] = route.points[i].x;
        points[2 * i + 1] = route.points[i].z;
    }
    *count = route.count;
    route_free(&route);
    if (outcome == ROUTE_NONE) {
        return server_fail(server, TW_ERROR_NOT_FOUND, "no water that is fit for it leads there");
    }
    return outcome == ROUTE_FOUND
               ? TW_OK
               : server_fail(server, TW_ERROR_FULL, "the search is too long for one call");
}
