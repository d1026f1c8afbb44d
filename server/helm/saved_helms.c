/* The helmed boats as bytes. Only what lies between the first and the last change of a state is
 * stored, so how each boat is getting on comes first, then the routes, and then the goals. */
#include "server/helm/helms.h"
#include "server/helm/saved_lengths.h"

#include <stdlib.h>

static void save_points(const vec2 *points, uint32_t count, byte_writer *writer) {
    bytes_put_varint(writer, count);
    for (uint32_t i = 0; i < count; i++) {
        vec2_save(vec2_sub(points[i], i > 0 ? points[i - 1] : (vec2){0, 0}), writer);
    }
}

static bool read_points(vec2 **points, uint32_t *count, uint32_t most, byte_reader *reader) {
    const uint32_t given = (uint32_t)bytes_get_up_to(reader, most);
    *points = given > 0 ? malloc(given * sizeof **points) : NULL;
    *count = *points != NULL ? given : 0;
    for (uint32_t i = 0; i < *count; i++) {
        const vec2 point = vec2_add(vec2_read(reader), i > 0 ? (*points)[i - 1] : (vec2){0, 0});
        reader->failed |= greater(fabs(point.x), fabs(point.z)) > MAX_COORDINATE_M;
        (*points)[i] = point;
    }
    return *count == given;
}

static int8_t read_small(byte_reader *reader, int least, int most) {
    const int64_t value = bytes_get_signed(reader);
    reader->failed |= value < least || value > most;
    return (int8_t)fixed_clamp(value, least, most);
}

/* ---- How it is getting on ---- */

static void save_progress(const boat_voyage *voyage, byte_writer *writer) {
    const steering_plan *plan = &voyage->plan;
    const int small[] = {plan->lane,          plan->pace,
                         plan->tack,          plan->gear,
                         plan->swing,         (int)voyage->need,
                         voyage->has_arrived, voyage->is_stuck,
                         voyage->has_no_way,  voyage->is_route_stale};
    for (size_t i = 0; i < sizeof small / sizeof *small; i++) {
        bytes_put_signed(writer, small[i]);
    }
    bytes_put_varint(writer, voyage->place);
    bytes_put_varint(writer, voyage->leg);
    bytes_put_varint(writer, voyage->route_tick);
    bytes_put_varint(writer, voyage->progress_tick);
    bytes_put_signed(writer, (int64_t)voyage->least_left);
}

static void read_progress(boat_voyage *voyage, uint64_t tick, byte_reader *reader) {
    voyage->plan.lane = read_small(reader, -STEERING_LANES, STEERING_LANES);
    voyage->plan.pace = read_small(reader, 0, STEERING_PACES - 1);
    voyage->plan.tack = read_small(reader, -1, 1);
    voyage->plan.gear = read_small(reader, -1, 1);
    voyage->plan.swing = read_small(reader, -1, 1);
    voyage->need = (route_need)read_small(reader, NEEDS_NO_ROUTE, NEEDS_LONGEST_SEARCH);
    voyage->has_arrived = read_small(reader, 0, 1);
    voyage->is_stuck = read_small(reader, 0, 1);
    voyage->has_no_way = read_small(reader, 0, 1);
    voyage->is_route_stale = read_small(reader, 0, 1);
    voyage->place = (uint32_t)bytes_get_up_to(reader, TW_MAX_PLACES);
    voyage->leg = (uint32_t)bytes_get_up_to(reader, ROUTE_MAX_POINTS);
    voyage->route_tick = bytes_get_up_to(reader, tick);
    voyage->progress_tick = bytes_get_up_to(reader, tick);
    voyage->least_left = (double)fixed_limit(bytes_get_signed(reader), INT32_MAX);
}

/* ---- Its goal ---- */

static void save_goal(const boat_voyage *voyage, byte_writer *writer) {
    bytes_put_varint(writer, (uint64_t)voyage->boat);
    bytes_put_varint(writer, (uint64_t)voyage->helmsman);
    bytes_put_varint(writer, voyage->goal.type);
    bytes_put_varint(writer, (uint64_t)voyage->goal.other);
    length_save(voyage->goal.range, writer);
    length_save(voyage->goal.speed, writer);
    save_points(voyage->goal.places, voyage->goal.place_count, writer);
}

static bool read_goal(boat_voyage *voyage, byte_reader *reader) {
    voyage_goal *goal = &voyage->goal;
    voyage->boat = id_read(reader);
    voyage->helmsman = id_read(reader);
    goal->type = (uint32_t)bytes_get_up_to(reader, TW_GOAL_PATROL);
    goal->other = id_read(reader);
    goal->range = length_read(reader);
    goal->speed = length_read(reader);
    return read_points(&goal->places, &goal->place_count, TW_MAX_PLACES, reader);
}

static bool is_sound(const boat_voyage *voyage, sim_id last_boat) {
    const voyage_goal *goal = &voyage->goal;
    const bool has_place = goal->type == TW_GOAL_PATROL || goal->other == 0;
    return voyage->boat > last_boat &&
           (goal->type == TW_GOAL_NONE || !has_place || voyage->place < goal->place_count) &&
           (voyage->route.count == 0 || voyage->leg + 1 < voyage->route.count);
}

/* ---- All of it ---- */

void helms_save(const helm_fleet *fleet, byte_writer *writer) {
    bytes_put_varint(writer, fleet->count);
    planner_save(&fleet->planner, writer);
    for (uint32_t i = 0; i < fleet->count; i++) {
        save_progress(&fleet->voyages[i], writer);
    }
    for (uint32_t i = 0; i < fleet->count; i++) {
        save_points(fleet->voyages[i].route.points, fleet->voyages[i].route.count, writer);
    }
    for (uint32_t i = 0; i < fleet->count; i++) {
        save_goal(&fleet->voyages[i], writer);
    }
}

bool helms_restore(helm_fleet *fleet, const sim_world *world, byte_reader *reader) {
    const uint32_t count = (uint32_t)bytes_get_up_to(reader, bytes_left(reader));
    fleet->voyages = calloc(count + 1, sizeof *fleet->voyages);
    if (fleet->voyages == NULL) {
        return false;
    }
    fleet->count = fleet->capacity = count;
    planner_restore(&fleet->planner, world, reader);
    bool ok = true;
    for (uint32_t i = 0; i < count; i++) {
        read_progress(&fleet->voyages[i], world_tick(world), reader);
    }
    for (uint32_t i = 0; ok && i < count; i++) {
        sea_route *route = &fleet->voyages[i].route;
        ok = read_points(&route->points, &route->count, ROUTE_MAX_POINTS, reader);
    }
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = read_goal(&fleet->voyages[i], reader);
        reader->failed |= !is_sound(&fleet->voyages[i], i > 0 ? fleet->voyages[i - 1].boat : 0);
    }
    return ok;
}
