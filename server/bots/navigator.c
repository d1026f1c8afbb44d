#include "server/bots/navigator.h"

#include "net/library/views/view.h"
#include "server/route/route.h"

#define SEARCH_SECONDS 2.0 /* The least between two searches. */
#define FAILED_SEARCH_SECONDS 10.0
#define ROUNDING_SECONDS 1.0 /* It turns for the next mark so long before it reaches one. */

static void search(bot_navigator *navigator, sim_fairway *fairway, route_request request,
                   double now_seconds) {
    sea_route route = {0};
    const bool found = route_find(fairway, request, ROUTE_CALL_WORK, &route) == ROUTE_FOUND;
    *navigator = (bot_navigator){
        .goal = request.to,
        .next_search_seconds = now_seconds + (found ? SEARCH_SECONDS : FAILED_SEARCH_SECONDS)};
    for (uint32_t i = 1; i < route.count && i <= NAVIGATOR_MARKS; i++) {
        navigator->marks[navigator->count++] = route.points[i];
    }
    route_free(&route);
}

static void pass_marks(bot_navigator *navigator, sim_fairway *fairway, vec2 at, double speed) {
    const double near = fairway->length + ROUNDING_SECONDS * fabs(speed);
    for (; navigator->next < navigator->count; navigator->next++) {
        const vec2 *mark = &navigator->marks[navigator->next];
        const bool sees_next = navigator->next + 1 < navigator->count &&
                               fairway_is_clear(fairway, at, mark[1], fairway->sea_room);
        if (vec2_distance(at, *mark) > near && !sees_next) {
            return;
        }
    }
}

void navigator_lead(bot_navigator *navigator, const tw_client *client, const bot_sight *sight,
                    double now_seconds, pilot_errand *errand) {
    const environment *env = world_environment(view_world(client));
    const vec2 at = {sight->boat.position[0], sight->boat.position[2]};
    const vec2 goal = {errand->target.x, errand->target.z};
    sim_fairway fairway = fairway_for_hull(
        env, additions_class_of(&env->additions, view_id(sight->boat.id), sight->boat.class_index),
        0, at, goal);
    if (fairway_is_clear(&fairway, at, goal, fairway.beam / 2)) {
        navigator->count = 0;
        return;
    }
    if (vec2_distance(goal, navigator->goal) > vec2_distance(goal, at) / 2) {
        navigator->count = 0;
    }
    pass_marks(navigator, &fairway, at, sight->boat.speed);
    if (!navigator->must_wait && now_seconds >= navigator->next_search_seconds &&
        (navigator->next >= navigator->count ||
         !fairway_is_clear(&fairway, at, navigator->marks[navigator->next], fairway.beam / 4))) {
        search(navigator, &fairway, (route_request){at, goal, 2 * fairway.length}, now_seconds);
        pass_marks(navigator, &fairway, at, sight->boat.speed);
    }
    if (navigator->next < navigator->count) {
        const vec2 mark = navigator->marks[navigator->next];
        *errand = (pilot_errand){.type = ERRAND_RACE, .target = {.x = mark.x, .z = mark.z}};
    }
}
