#include "server/helm/helms.h"

#include "net/library/views/view.h"
#include "net/match/game.h"
#include "net/protocol/slots.h"
#include "sim/query/classes.h"
#include "sim/query/query.h"

/* Every command goes to each client that sees the boat, so small changes are left ungiven. */
#define COURSE_SLACK 0.03 /* Radians. */
#define THROTTLE_SLACK 0.07
#define RUDDER_SLACK 0.2

enum {
    LOOKS_PER_SECOND = 4,
    /* In a fairway's units: what the looks of one tick share, and the limits of each one's part. */
    TICK_WORK = 120000,
    LEAST_LOOK_WORK = 4000,
    MOST_LOOK_WORK = 50000,
};

void helms_free(helm_fleet *fleet) {
    for (uint32_t i = 0; i < fleet->count; i++) {
        voyage_free(&fleet->voyages[i]);
    }
    planner_stop(&fleet->planner);
    free(fleet->voyages);
    free(fleet->traffic.boats);
}

/* ---- The list ---- */

/* Where a boat is in it, or would be. */
static uint32_t place_of(const helm_fleet *fleet, sim_id boat) {
    uint32_t low = 0, high = fleet->count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        *(fleet->voyages[middle].boat < boat ? &low : &high) =
            middle + (fleet->voyages[middle].boat < boat);
    }
    return low;
}

boat_voyage *helms_find(const helm_fleet *fleet, sim_id boat) {
    const uint32_t at = place_of(fleet, boat);
    return at < fleet->count && fleet->voyages[at].boat == boat ? &fleet->voyages[at] : NULL;
}

void helms_forget(helm_fleet *fleet, sim_id boat) {
    boat_voyage *voyage = helms_find(fleet, boat);
    if (voyage != NULL) {
        voyage_free(voyage);
        memmove(voyage, voyage + 1,
                (size_t)(fleet->voyages + --fleet->count - voyage) * sizeof *voyage);
    }
}

static boat_voyage *add_voyage(helm_fleet *fleet, sim_id boat) {
    boat_voyage *voyages =
        slots_reach(fleet->voyages, &fleet->capacity, fleet->count, sizeof *voyages);
    if (voyages == NULL) {
        return NULL;
    }
    fleet->voyages = voyages;
    const uint32_t at = place_of(fleet, boat);
    memmove(voyages + at + 1, voyages + at, (fleet->count++ - at) * sizeof *voyages);
    voyages[at] = (boat_voyage){.boat = boat};
    return &voyages[at];
}

/* ---- Goals ---- */

static bool is_helm_seat(const sim_world *world, sim_id id, uint32_t seat) {
    sim_boat boat;
    if (!world_get_boat(world, id, &boat)) {
        return false;
    }
    const class_desc *class = world_class_of(world, &boat)->desc;
    return seat < class->seats.count && class->seats.items[seat].role == SEAT_HELM;
}

static sim_id helmsman_of(const sim_world *world, sim_id boat) {
    for (uint32_t seat = 0; seat < CLASS_MAX_SEATS; seat++) {
        if (is_helm_seat(world, boat, seat)) {
            return world_seat_occupant(world, boat, seat);
        }
    }
    return 0;
}

static bool is_under_way_to(const boat_voyage *voyage, const voyage_goal *goal) {
    const voyage_goal *own = &voyage->goal;
    return own->type == goal->type && own->other == goal->other && own->range == goal->range &&
           own->speed == goal->speed && own->place_count == goal->place_count &&
           (goal->place_count == 0 ||
            memcmp(own->places, goal->places, goal->place_count * sizeof *goal->places) == 0) &&
           !voyage_is_done(voyage);
}

/* A route is kept until the next is found, so a goal that creeps is followed without a pause. */
bool helms_set_goal(helm_fleet *fleet, const sim_world *world, sim_id boat, voyage_goal goal) {
    boat_voyage *voyage = helms_find(fleet, boat);
    if (voyage != NULL ? is_under_way_to(voyage, &goal) : goal.type == TW_GOAL_NONE) {
        free(goal.places);
        return true;
    }
    voyage = voyage != NULL ? voyage : add_voyage(fleet, boat);
    if (voyage == NULL) {
        free(goal.places);
        return false;
    }
    const bool was_waiting = voyage->need == NEEDS_QUICK_SEARCH;
    boat_voyage next = {.boat = boat,
                        .goal = goal,
                        .helmsman = helmsman_of(world, boat),
                        .need = NEEDS_QUICK_SEARCH,
                        .route_tick = was_waiting ? voyage->route_tick : world_tick(world),
                        .plan = voyage->plan,
                        .least_left = -1,
                        .progress_tick = world_tick(world)};
    if (!voyage_is_done(voyage)) {
        next.route = voyage->route;
        next.leg = voyage->leg;
        voyage->route = (sea_route){0};
    }
    voyage_free(voyage);
    *voyage = next;
    return true;
}

/* ---- Commands ---- */

static bool is_near(double value, double wanted, double slack) {
    return wanted == 0 || fabs(wanted) == 1 ? fabs(value - wanted) < 0.01
                                            : fabs(value - wanted) < slack;
}

static bool is_set_already(const sim_boat *boat, helm_setting setting) {
    const vec2 course = {real(boat->helm_rudder, 16), real(boat->helm_south, 16)};
    const double slack = THROTTLE_SLACK * (0.3 + fabs(setting.throttle));
    return (boat->flags & BOAT_SCRIPTED) != 0 && (boat->bailers > 0) == (boat->flood > 0) &&
           ((boat->flags & BOAT_BY_DIRECTION) != 0) == setting.has_course &&
           is_near(real(boat->helm_throttle, 16), setting.throttle, slack) &&
           (setting.has_course
                ? vec2_distance(course, setting.course) < COURSE_SLACK
                : is_near(course.x, setting.rudder, RUDDER_SLACK * (0.2 + fabs(setting.rudder))));
}

static decimal share_of(double value) {
    return llround(clamped(value, -1, 1) * DECIMAL_ONE);
}

static void set_helm(server_match *match, sim_id id, helm_setting setting) {
    sim_boat boat;
    setting.throttle = setting.has_course || fabs(setting.throttle) > 0.02 ? setting.throttle : 0;
    if (!world_get_boat(match_world(match), id, &boat) || is_set_already(&boat, setting)) {
        return;
    }
    sim_command command = command_make(COMMAND_HELM);
    helm_command *helm = &command.as.helm;
    helm->boat = id;
    helm->bail = boat.flood > 0;
    if (setting.has_course) {
        helm->direction[0] = share_of(setting.course.x * setting.throttle);
        helm->direction[1] = share_of(setting.course.z * setting.throttle);
    } else {
        helm->throttle = share_of(setting.throttle);
        helm->rudder = share_of(setting.rudder);
    }
    match_apply(match, &command, NULL);
}

void helms_take_hold(server_match *match, sim_id id) {
    sim_boat boat;
    if (world_get_boat(match_world(match), id, &boat) && (boat.flags & BOAT_SCRIPTED) == 0) {
        set_helm(match, id, (helm_setting){.throttle = real(boat.throttle, 16)});
    }
}

static void release(helm_fleet *fleet, server_match *match, sim_id boat) {
    sim_command command = command_make(COMMAND_RELEASE);
    command.as.release.boat = boat;
    match_apply(match, &command, NULL);
    helms_forget(fleet, boat);
}

/* ---- Each tick ---- */

/* A player who comes to sit at the helm has taken it. */
static void yield_to_players(helm_fleet *fleet, server_match *match, helm_listener listener) {
    const sim_world *world = match_world(match);
    for (uint32_t i = 0; i < world_count(world, ENTITY_PERSON); i++) {
        sim_person person;
        world_read(world, ENTITY_PERSON, i, person.fields);
        const boat_voyage *voyage =
            person.stance == STANCE_SEATED ? helms_find(fleet, person.boat) : NULL;
        if (voyage != NULL && voyage->helmsman != person.id &&
            is_helm_seat(world, person.boat, (uint32_t)person.seat) &&
            match_find_player(match, person.id, &(player_info){0})) {
            if (voyage->goal.type != TW_GOAL_NONE && !voyage_is_done(voyage)) {
                listener.hear(listener.context, voyage,
                              &(voyage_report){TW_EVENT_GIVE_UP, .reason = "taken"});
            }
            release(fleet, match, person.boat);
        }
    }
}

static void note_helmsman(boat_voyage *voyage, const sim_world *world) {
    sim_person person;
    if (voyage->helmsman != 0 && !(world_get_person(world, voyage->helmsman, &person) &&
                                   person.boat == voyage->boat && person.stance == STANCE_SEATED &&
                                   is_helm_seat(world, person.boat, (uint32_t)person.seat))) {
        voyage->helmsman = 0;
    }
}

/* Boats take turns to look, by their slots. */
void helms_steer(helm_fleet *fleet, server_match *match, helm_listener listener) {
    const sim_world *world = match_world(match);
    if (fleet->count == 0) {
        planner_stop(&fleet->planner);
        return;
    }
    yield_to_players(fleet, match, listener);
    planner_run(&fleet->planner, world, fleet->voyages, fleet->count);
    const uint32_t interval = level_tick_rate(world_level(world)) / LOOKS_PER_SECOND;
    const uint64_t work = (uint64_t)fixed_clamp(TICK_WORK / (fleet->count / interval + 1),
                                                LEAST_LOOK_WORK, MOST_LOOK_WORK);
    bool has_surveyed = false;
    for (uint32_t i = 0; i < fleet->count;) {
        boat_voyage *voyage = &fleet->voyages[i];
        voyage_report report = {.is_over = voyage->goal.type == TW_GOAL_NONE};
        note_helmsman(voyage, world);
        if (!report.is_over && (world_tick(world) + id_slot(voyage->boat)) % interval == 0) {
            if (!has_surveyed) {
                traffic_survey(&fleet->traffic, world);
                has_surveyed = true;
            }
            report = voyage_look(voyage, world, &fleet->traffic, work);
        }
        if (report.event != 0) {
            listener.hear(listener.context, voyage, &report);
        }
        if (report.is_over) {
            release(fleet, match, voyage->boat);
        } else if (report.has_setting) {
            set_helm(match, voyage->boat, report.setting);
        }
        i += !report.is_over;
    }
}

static void note_blow(helm_fleet *fleet, const sim_world *world, sim_id boat, sim_id other,
                      helm_listener listener) {
    boat_voyage *voyage = helms_find(fleet, boat);
    if (voyage != NULL && voyage->goal.type == TW_GOAL_RAM && voyage->goal.other == other &&
        !voyage->has_arrived) {
        voyage->has_arrived = true;
        voyage->progress_tick = world_tick(world);
        listener.hear(listener.context, voyage, &(voyage_report){.event = TW_EVENT_ARRIVE});
    }
}

void helms_note_step(helm_fleet *fleet, const sim_world *world, helm_listener listener) {
    uint32_t count = 0;
    const sim_event *events = world_events(world, &count);
    for (uint32_t i = 0; fleet->count > 0 && i < count; i++) {
        if (events[i].type == EVENT_IMPACT && events[i].other != 0) {
            note_blow(fleet, world, events[i].boat, events[i].other, listener);
            note_blow(fleet, world, events[i].other, events[i].boat, listener);
        }
    }
}
