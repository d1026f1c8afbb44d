#include "tools/cli/trial/sea_trial.h"

#include "sim/level/polar.h"
#include "sim/number/angle.h"
#include "sim/query/query.h"
#include "tools/cli/trial/level.h"

#include <math.h>
#include <stdlib.h>

enum {
    LEG_SECONDS = 290, /* No boat reaches the edge of the range in this time. */
    PATIENT_FROM_M = 25,
    STEADY_SECONDS = 4,
    TURN_DEGREES = 540,
    SETTLE_SECONDS = 120,
};

#define REST_SPEED 0.1       /* m/s: where a boat would moor itself. */
#define STEADY_CHANGE 0.0005 /* Of the speed, from one window to the next. */

typedef struct skipper {
    sea_trial *trial;
    sim_world *world;
    sim_world *at_rest, *at_speed;
    uint32_t tick_rate;
    uint32_t leg_ticks;
    uint32_t window; /* Ticks over which speeds are averaged: whole strokes, for oars. */
} skipper;

/* Whether a leg is over. */
typedef bool leg_end(const skipper *s, const trial_track *track);

static const trial_fix *last_of(const trial_track *track) {
    return &track->fixes[track->count - 1];
}

/* ---- Sailing ---- */

static boat_reading look(const skipper *s) {
    sim_boat boat;
    world_read(s->world, ENTITY_BOAT, 0, boat.fields);
    s->trial->capsized |= (boat.flags & BOAT_CAPSIZED) != 0;
    return world_read_boat(s->world, &boat);
}

static trial_fix take_fix(const skipper *s, const boat_reading *start, const trial_track *track) {
    const boat_reading now = look(s);
    const double bearing = trial_real(start->heading) * acos(-1) / 180;
    const double east = ldexp((double)(now.position.x - start->position.x), -16);
    const double north = ldexp((double)(start->position.z - now.position.z), -16);
    const trial_fix before = track->count > 0 ? *last_of(track) : (trial_fix){0};
    trial_fix fix = {
        .seconds = (double)track->count / s->tick_rate,
        .ahead = east * sin(bearing) + north * cos(bearing),
        .to_starboard = east * cos(bearing) - north * sin(bearing),
        .turned = before.turned +
                  remainder(trial_real(now.heading - start->heading) - before.turned, 360),
        .speed = ldexp(now.speed, -20),
        .heave = ldexp((double)now.position.y, -16),
        .roll = trial_real(now.roll),
    };
    fix.run = before.run + hypot(fix.ahead - before.ahead, fix.to_starboard - before.to_starboard);
    return fix;
}

/* Logs a leg. False if time ran out before it was over. */
static bool sail(const skipper *s, trial_leg leg, leg_end *over) {
    trial_track *track = &s->trial->tracks[leg];
    const boat_reading start = look(s);
    while (track->count < s->leg_ticks) {
        track->fixes[track->count] = take_fix(s, &start, track);
        track->count++;
        if (over(s, track)) {
            return true;
        }
        world_step(s->world);
    }
    return false;
}

/* Starts from a saved state, in the middle of the range. */
static void set_out(const skipper *s, const sim_world *from, int throttle, int rudder, bool boost) {
    world_copy(s->world, from);
    sim_boat boat;
    world_read(s->world, ENTITY_BOAT, 0, boat.fields);
    boat.x = boat.z = 0;
    world_put(s->world, ENTITY_BOAT, boat.fields, NULL);
    sim_command order = command_make(COMMAND_HELM);
    order.as.helm.boat = boat.id;
    order.as.helm.throttle = UNITS(throttle);
    order.as.helm.rudder = UNITS(rudder);
    order.as.helm.boost = boost;
    if (s->trial->class->drive == DRIVE_SAIL && throttle > 0 && rudder == 0) {
        /* Left to itself, a heeled boat rounds up into the wind. */
        order.as.helm.throttle = order.as.helm.direction[0] = 0;
        order.as.helm.direction[1] = UNITS(-1);
    }
    world_apply(s->world, &order, NULL);
}

/* ---- Speed ---- */

/* Over the window that ends `back` ticks before the track does. */
static trial_fix mean_of(const skipper *s, const trial_track *track, uint32_t back) {
    const uint32_t end = track->count - back, count = end < s->window ? end : s->window;
    trial_fix mean = {0};
    for (uint32_t i = end - count; i < end; i++) {
        mean.speed += track->fixes[i].speed / count;
        mean.roll += track->fixes[i].roll / count;
    }
    return mean;
}

static bool steady(const skipper *s, const trial_track *track) {
    if (track->count < 2 * s->window || track->count % s->window != 0) {
        return false;
    }
    const double speed = mean_of(s, track, 0).speed;
    return fabs(speed - mean_of(s, track, s->window).speed) <= STEADY_CHANGE * fabs(speed);
}

static bool boost_spent(const skipper *s, const trial_track *track) {
    return last_of(track)->seconds >= trial_real(s->trial->class->boost.items[0].seconds);
}

static bool at_rest(const skipper *s, const trial_track *track) {
    (void)s;
    return last_of(track)->speed < REST_SPEED;
}

static bool stopped(const skipper *s, const trial_track *track) {
    (void)s;
    return last_of(track)->speed <= 0;
}

static double time_to_reach(const trial_track *track, double speed) {
    for (uint32_t i = 0; i < track->count; i++) {
        if (track->fixes[i].speed >= speed) {
            return track->fixes[i].seconds;
        }
    }
    return NAN;
}

static void try_speeds(const skipper *s, trial_figures *figures) {
    const trial_track *tracks = s->trial->tracks;
    set_out(s, s->at_rest, 1, 0, false);
    sail(s, LEG_AHEAD, steady);
    figures->top_speed = mean_of(s, &tracks[LEG_AHEAD], 0).speed;
    figures->run_up_time = time_to_reach(&tracks[LEG_AHEAD], 0.9 * figures->top_speed);
    world_copy(s->at_speed, s->world);
    if (s->trial->class->boost.count > 0) {
        set_out(s, s->at_speed, 1, 0, true);
        sail(s, LEG_BOOST, boost_spent);
        figures->boost_speed = last_of(&tracks[LEG_BOOST])->speed;
    }
}

static double distance_to_stop(const skipper *s, trial_leg leg, int throttle, leg_end *over) {
    set_out(s, s->at_speed, throttle, 0, false);
    return sail(s, leg, over) ? last_of(&s->trial->tracks[leg])->run : NAN;
}

static void try_astern(const skipper *s, trial_figures *figures) {
    set_out(s, s->at_rest, -1, 0, false);
    sail(s, LEG_ASTERN, steady);
    figures->reverse_speed = -mean_of(s, &s->trial->tracks[LEG_ASTERN], 0).speed;
    figures->crash_stop_distance = distance_to_stop(s, LEG_CRASH_STOP, -1, stopped);
}

/* The sea is taken away, and the boat is put on its bed. */
static void try_ashore(const skipper *s, trial_figures *figures) {
    set_out(s, s->at_rest, 1, 0, false);
    sim_command drain = command_make(COMMAND_REMOVE_WATER), lower = command_make(COMMAND_PLACE);
    drain.as.remove_water.water = id_of_placed(0);
    lower.as.place.boat = world_id_at(s->world, ENTITY_BOAT, 0);
    lower.as.place.position[0] = lower.as.place.position[2] = 0;
    world_apply(s->world, &drain, NULL);
    world_apply(s->world, &lower, NULL);
    sail(s, LEG_ASHORE, steady);
    figures->land_speed = mean_of(s, &s->trial->tracks[LEG_ASHORE], 0).speed;
}

static void try_wind_angles(const skipper *s, trial_figures *figures) {
    polar_sail(s->trial->polar, s->world, s->at_rest);
    const polar_desc *polar = polar_of(s->trial->class);
    if (polar != NULL) {
        s->trial->target_count = polar->rows.count;
        polar_sail_targets(s->trial->targets, polar, s->trial->wind, s->world, s->at_rest);
    }
    const polar_point *best = polar_best_beat(s->trial->polar);
    if (best->to_windward >= REST_SPEED) {
        figures->windward_speed = best->to_windward;
        figures->windward_angle = best->steered;
    }
}

/* ---- The turning circle ---- */

static bool gone_round(const skipper *s, const trial_track *track) {
    (void)s;
    return fabs(last_of(track)->turned) >= TURN_DEGREES;
}

trial_fix trial_fix_at_turn(const trial_track *track, double degrees) {
    for (uint32_t i = 0; i < track->count; i++) {
        if (fabs(track->fixes[i].turned) >= degrees) {
            return track->fixes[i];
        }
    }
    return (trial_fix){NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
}

static void try_turn(const skipper *s, trial_figures *figures) {
    const trial_track *track = &s->trial->tracks[LEG_TURN];
    set_out(s, s->at_speed, 1, 1, false);
    sail(s, LEG_TURN, gone_round);
    figures->advance = trial_fix_at_turn(track, 90).ahead;
    figures->tactical_diameter = fabs(trial_fix_at_turn(track, 180).to_starboard);
    if (isfinite(figures->advance)) {
        figures->turning_speed = mean_of(s, track, 0).speed;
        figures->turning_heel = mean_of(s, track, 0).roll;
    }
}

/* ---- Heave and roll ---- */

static bool asleep(const sim_world *world) {
    sim_boat boat;
    world_read(world, ENTITY_BOAT, 0, boat.fields);
    return (boat.flags & BOAT_ASLEEP) != 0;
}

static bool settled(const skipper *s, const trial_track *track) {
    (void)track;
    return asleep(s->world);
}

/* From the first pass through the resting value to the third. */
static double period_of(const trial_track *track, bool of_roll) {
    const trial_fix *rest = last_of(track);
    double passes[3], before = 0;
    uint32_t count = 0;
    for (const trial_fix *fix = track->fixes; fix < rest && count < 3; fix++) {
        const double now = of_roll ? fix->roll - rest->roll : fix->heave - rest->heave;
        if (before != 0 && (before > 0) != (now > 0)) {
            passes[count++] = fix->seconds - track->fixes[1].seconds * now / (now - before);
        }
        before = now;
    }
    return count == 3 ? passes[2] - passes[0] : NAN;
}

/* Lifts the hull, or one side of it, by a fifth of its draught or freeboard, and lets go. The heel
 * is small enough for GM to hold. */
static double try_rocking(const skipper *s, trial_leg leg) {
    const class_desc *class = s->trial->class;
    const decimal draught = llround(s->trial->stability.draught * DECIMAL_ONE);
    const decimal lift = fixed_min(draught, fixed_max(class->height - draught, MILLI(10))) / 5;
    world_copy(s->world, s->at_rest);
    const boat_reading rest = look(s);
    sim_command command = command_make(COMMAND_PLACE);
    place_command *place = &command.as.place;
    place->boat = world_id_at(s->world, ENTITY_BOAT, 0);
    if (leg == LEG_HEAVE) {
        vec3_to_decimals(rest.position, 16, place->position);
        place->position[1] += lift;
    } else {
        place->roll =
            rest.roll + fixed_min(angle_to_degrees(angle_of(lift, class->beam / 2)), UNITS(3));
    }
    world_apply(s->world, &command, NULL);
    sail(s, leg, settled);
    return period_of(&s->trial->tracks[leg], leg == LEG_ROLL);
}

/* ---- The whole trial ---- */

static void launch_and_settle(const skipper *s) {
    sim_command command = command_make(COMMAND_SPAWN);
    command.as.spawn.boat = id_of_placed(0);
    command.as.spawn.class = command.as.spawn.at[0] = command.as.spawn.at[2] = 0;
    world_apply(s->at_rest, &command, NULL);
    stability_measure(&s->trial->stability, s->world, s->at_rest);
    for (uint32_t i = 0; i < SETTLE_SECONDS * s->tick_rate && !asleep(s->at_rest); i++) {
        world_step(s->at_rest);
    }
}

static void raise_wind(const skipper *s) {
    sim_command command = command_make(COMMAND_WIND);
    command.as.wind.speed = llround(s->trial->wind * DECIMAL_ONE);
    command.as.wind.from = UNITS(TRIAL_WIND_FROM);
    command.as.wind.seconds = 0;
    world_apply(s->at_rest, &command, NULL);
}

#define UNMEASURED(key, ...) .key = NAN,

static void try_all(const skipper *s) {
    trial_figures *figures = &s->trial->figures;
    *figures = (trial_figures){TRIAL_FIGURES(UNMEASURED)};
    launch_and_settle(s);
    figures->heave_period = try_rocking(s, LEG_HEAVE);
    const double roll_period = try_rocking(s, LEG_ROLL);
    figures->roll_period = s->trial->stability.list < 90 ? roll_period : NAN;
    if (s->trial->class->drive == DRIVE_SAIL) {
        raise_wind(s);
    }
    if (s->trial->class->drive != DRIVE_NONE) {
        try_speeds(s, figures);
        try_turn(s, figures);
        figures->coast_distance = distance_to_stop(s, LEG_COAST, 0, at_rest);
    }
    if (class_has_thrust(s->trial->class) && s->trial->class->reverse_share > 0) {
        try_astern(s, figures);
    }
    if (s->trial->class->wheels.count > 0) {
        try_ashore(s, figures);
    }
    if (s->trial->class->drive == DRIVE_SAIL) {
        try_wind_angles(s, figures);
    }
}

/* A long ship gets more time, so far as its speed keeps it within the range. */
static uint32_t patience_for(const class_desc *class) {
    const bool bounded =
        class_has_thrust(class) && class->wheels.count == 0 && class->boost.count == 0;
    const int64_t most = bounded ? UNITS(MAX_SPEED_MPS * 9 / 10) / class->top_speed : 1;
    return (uint32_t)fixed_clamp(class->length / UNITS(PATIENT_FROM_M), 1, most);
}

static uint32_t window_for(const class_desc *class, uint32_t tick_rate) {
    const double beat = class->drive == DRIVE_OARS ? trial_real(class->stroke_seconds) : 1;
    return (uint32_t)lround(ceil(STEADY_SECONDS * patience_for(class) / beat) * beat * tick_rate);
}

bool sea_trial_run(sea_trial *trial, const sim_level *range, double wind, sim_path path) {
    const class_desc *class = level_describe(range)->classes.items;
    *trial = (sea_trial){.class = class,
                         .length = trial_real(class->length),
                         .beam = trial_real(class->beam),
                         .wind = wind};
    const world_desc desc = {.level = range, .max_boats = 1, .path = path};
    const skipper s = {.trial = trial,
                       .world = world_create(&desc),
                       .at_rest = world_create(&desc),
                       .at_speed = world_create(&desc),
                       .tick_rate = level_tick_rate(range),
                       .leg_ticks = LEG_SECONDS * patience_for(class) * level_tick_rate(range),
                       .window = window_for(class, level_tick_rate(range))};
    bool ready = s.world && s.at_rest && s.at_speed;
    for (int leg = 0; leg < LEG_COUNT; leg++) {
        trial->tracks[leg].fixes = calloc(s.leg_ticks, sizeof(trial_fix));
        ready &= trial->tracks[leg].fixes != NULL;
    }
    if (ready) {
        try_all(&s);
    }
    world_destroy(s.world);
    world_destroy(s.at_rest);
    world_destroy(s.at_speed);
    return ready;
}

void sea_trial_free(sea_trial *trial) {
    for (int leg = 0; leg < LEG_COUNT; leg++) {
        free(trial->tracks[leg].fixes);
    }
}
