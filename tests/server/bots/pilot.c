/* Pilots at the helms of a real world, in simulated time. */
#include "server/bots/pilot.h"
#include "levels/load.h"
#include "sim/query/query.h"
#include "sim/step/decide.h"
#include "sim/step/step.h"

#include <criterion/criterion.h>
#include <math.h>

enum {
    RATE = 60,
    MAX_BOATS = 64,
};

/* One boat, and what it has been through. */
typedef struct outing {
    bot_pilot pilot;
    sim_id id;
    sim_boat boat;
    tw_input input;
    double metres;
    int aground_ticks;
    int changes, analogue_ticks;
    int held_ticks, shortest_hold;
} outing;

typedef struct regatta {
    sim_level *level;
    sim_world *world;
    outing boats[MAX_BOATS];
    uint32_t count;
} regatta;

static double q16(int64_t value) {
    return ldexp((double)value, -16);
}

static double units(decimal value) {
    return (double)value / DECIMAL_ONE;
}

static const class_desc *class_of(const regatta *race, const sim_boat *boat) {
    return &level_describe(race->level)->classes.items[boat->class];
}

static tw_probe probe_world(const void *world, double x, double z) {
    const sim_probe probe = world_probe(world, (int32_t)ldexp(x, 16), (int32_t)ldexp(z, 16));
    return (tw_probe){.surface = q16(probe.surface),
                      .depth = q16(probe.depth),
                      .solid = probe.solid,
                      .solid_bottom = q16(probe.solid_bottom),
                      .solid_top = q16(probe.solid_top)};
}

static bot_sight sight_of(const regatta *race, const sim_boat *boat) {
    const boat_reading reading = world_read_boat(race->world, boat);
    const class_desc *class = class_of(race, boat);
    const decimal *size = level_describe(race->level)->size;
    bot_sight sight = {
        .boat = {.position = {q16(boat->x), q16(boat->y), q16(boat->z)},
                 .heading = units(reading.heading),
                 .speed = ldexp(reading.speed, -20),
                 .boost = ldexp(boat->boost, -24)},
        .class = {.length = units(class->length),
                  .beam = units(class->beam),
                  .height = units(class->height),
                  .top_speed = units(class->top_speed),
                  .depth_needed = q16(decide_depth_needed(race->level, (uint32_t)boat->class))},
        .level_size = {units(size[0]), units(size[1])},
        .context = race->world,
        .probe = probe_world,
    };
    for (const outing *other = race->boats; other < race->boats + race->count; other++) {
        if (other->id != boat->id) {
            sight.others[sight.other_count++] =
                (sighted_boat){.x = q16(other->boat.x),
                               .z = q16(other->boat.z),
                               .vx = ldexp(other->boat.vx, -20),
                               .vz = ldexp(other->boat.vz, -20),
                               .length = units(class_of(race, &other->boat)->length)};
        }
    }
    return sight;
}

/* Launches boats at the level's spawns in turn, and takes over the level. */
static regatta *regatta_open(sim_level *level, uint32_t count, pilot_controls controls) {
    regatta *race = calloc(1, sizeof *race);
    cr_assert(race && level);
    race->level = level;
    race->world = world_create(&(world_desc){.level = level, .max_boats = count, .max_people = 1});
    const level_desc *desc = level_describe(level);
    for (; race->count < count; race->count++) {
        const spawn_desc *spot = &desc->spawns.items[race->count % desc->spawns.count];
        sim_command spawn = command_make(COMMAND_SPAWN);
        spawn.as.spawn.boat = decide_id(race->world, ENTITY_BOAT);
        spawn.as.spawn.class = spot->class;
        spawn.as.spawn.heading = spot->heading;
        spawn.as.spawn.at[0] = spot->at[0];
        spawn.as.spawn.at[2] = spot->at[2];
        cr_assert(decide_spawn_spot(race->world, &spawn.as.spawn));
        cr_assert(world_apply(race->world, &spawn, NULL));
        outing *trip = &race->boats[race->count];
        *trip = (outing){.pilot = pilot_make(race->count, controls),
                         .id = (sim_id)spawn.as.spawn.boat,
                         .shortest_hold = INT32_MAX};
        world_get_boat(race->world, trip->id, &trip->boat);
    }
    return race;
}

static void regatta_close(regatta *race) {
    world_destroy(race->world);
    level_destroy(race->level);
    free(race);
}

static void work_helm(regatta *race, outing *trip, tw_input input) {
    trip->held_ticks++;
    trip->analogue_ticks += input.rudder != round(input.rudder);
    if (input.throttle == trip->input.throttle && input.rudder == trip->input.rudder &&
        input.buttons == trip->input.buttons) {
        return;
    }
    if (trip->changes++ > 0 && trip->held_ticks < trip->shortest_hold) {
        trip->shortest_hold = trip->held_ticks;
    }
    trip->held_ticks = 0;
    trip->input = input;
    sim_command helm = command_make(COMMAND_HELM);
    helm.as.helm.boat = trip->id;
    helm.as.helm.throttle = llround(input.throttle * DECIMAL_ONE);
    helm.as.helm.rudder = llround(input.rudder * DECIMAL_ONE);
    helm.as.helm.boost = (input.buttons & TW_BUTTON_BOOST) != 0;
    cr_assert(world_apply(race->world, &helm, NULL));
}

static void scene_run_play(regatta *race, int seconds) {
    for (int tick = 0; tick < seconds * RATE; tick++) {
        const double now_seconds = (double)world_tick(race->world) / RATE;
        for (outing *trip = race->boats; trip < race->boats + race->count; trip++) {
            if (pilot_wants_to_look(&trip->pilot, now_seconds)) {
                const bot_sight sight = sight_of(race, &trip->boat);
                pilot_look(&trip->pilot, &sight, now_seconds);
            }
            work_helm(race, trip, pilot_hold(&trip->pilot, now_seconds));
        }
        world_step(race->world);
        for (outing *trip = race->boats; trip < race->boats + race->count; trip++) {
            world_get_boat(race->world, trip->id, &trip->boat);
            trip->metres += ldexp(hypot(trip->boat.vx, trip->boat.vz), -20) / RATE;
            trip->aground_ticks += (trip->boat.flags & BOAT_AGROUND) != 0 ||
                                   world_probe(race->world, trip->boat.x, trip->boat.z).depth == 0;
        }
    }
}

static regatta *sail_the_cove(int seconds, pilot_controls controls) {
    regatta *race = regatta_open(level_load("cove", &(level_report){0}), 8, controls);
    scene_run_play(race, seconds);
    for (const outing *trip = race->boats; trip < race->boats + race->count; trip++) {
        const class_desc *class = class_of(race, &trip->boat);
        cr_expect(trip->metres > units(class->top_speed) * seconds * 0.4, "%s: %.0f m", class->name,
                  trip->metres);
        cr_expect(trip->aground_ticks < RATE, "%s ran aground", class->name);
        cr_expect((trip->boat.flags & BOAT_WRECKED) == 0, "%s was wrecked", class->name);
    }
    return race;
}

Test(pilot, with_keys_every_class_keeps_going_round_the_land_at_a_human_pace) {
    const int seconds = 180;
    regatta *race = sail_the_cove(seconds, PILOT_KEYS);
    int changes = 0;
    for (const outing *trip = race->boats; trip < race->boats + race->count; trip++) {
        cr_assert(trip->analogue_ticks == 0 && trip->shortest_hold >= RATE / 8);
        changes += trip->changes;
    }
    const double per_second = (double)changes / race->count / seconds;
    cr_assert(per_second >= 1.2 && per_second < 3, "%.2f changes a second", per_second);
    regatta_close(race);
}

Test(pilot, with_a_stick_likewise) {
    regatta *race = sail_the_cove(120, PILOT_STICK);
    cr_assert(race->boats[0].analogue_ticks > 60 * RATE);
    regatta_close(race);
}

Test(pilot, backs_out_of_a_dock_too_narrow_to_turn_in) {
    sim_level *level = level_parse("{\"water\": [{\"surface\": 0}], \"solids\": ["
                                   "{\"center\": [0, 0, -10], \"size\": [14, 4, 2]},"
                                   "{\"center\": [-6, 0, -3], \"size\": [2, 4, 16]},"
                                   "{\"center\": [6, 0, -3], \"size\": [2, 4, 16]}],"
                                   "\"spawns\": [{\"class\": \"launch\", \"at\": [0, -3]}]}",
                                   &(level_report){0});
    regatta *race = regatta_open(level, 1, PILOT_KEYS);
    const sim_boat *boat = &race->boats[0].boat;
    cr_assert(hypot(q16(boat->x), q16(boat->z)) < 5, "it starts in the dock");
    scene_run_play(race, 60);
    cr_assert(hypot(q16(boat->x), q16(boat->z)) > 40 && boat->health > ONE(24) * 9 / 10);
    regatta_close(race);
}
