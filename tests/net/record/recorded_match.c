#include "tests/net/record/recorded_match.h"

#include "levels/load.h"

#include <criterion/criterion.h>

enum {
    SLOT_STRIDE = 100 /* Puts people in slots that are not their indices, and beyond one byte. */
};

static sim_id sailor(uint32_t index) {
    return id_make(index * SLOT_STRIDE, 7);
}

static void apply(recorded_match *trip, const sim_command *command) {
    sim_problem problem;
    cr_assert(world_apply(trip->world, command, &problem), "%s", problem.message);
    recorder_command(trip->recorder, command);
}

static void seat_sailor(recorded_match *trip, uint32_t index) {
    sim_command spawn = command_make(COMMAND_SPAWN);
    spawn.as.spawn.boat = id_make(index, 1);
    spawn.as.spawn.class = level_find_class(trip->level, "launch");
    spawn.as.spawn.at[0] = UNITS(20) * index;
    spawn.as.spawn.at[2] = 0;
    apply(trip, &spawn);

    sim_command add = command_make(COMMAND_ADD_PERSON);
    add.as.add_person.person = sailor(index);
    add.as.add_person.at[0] = spawn.as.spawn.at[0];
    add.as.add_person.at[2] = 0;
    apply(trip, &add);

    sim_command seat = command_make(COMMAND_SEAT);
    seat.as.seat.person = sailor(index);
    seat.as.seat.boat = spawn.as.spawn.boat;
    apply(trip, &seat);
}

recorded_match recorded_match_make(uint64_t tick) {
    level_report report = {0};
    recorded_match trip = {
        .level = level_parse("{\"water\": [{\"surface\": 0}],"
                             " \"spawns\": [{\"class\": \"launch\", \"at\": [0, 0]}]}",
                             &report)};
    cr_assert(trip.level, "%s", report.lines[0]);
    trip.world = world_create(&(world_desc){.level = trip.level,
                                            .max_boats = RECORDED_MATCH_CREW,
                                            .max_people = RECORDED_MATCH_CREW * SLOT_STRIDE,
                                            .tick = tick});
    cr_assert(trip.world);
    return trip;
}

recorded_match recorded_match_begin(const char *path, uint64_t tick) {
    recorded_match trip = recorded_match_make(tick);
    sim_problem problem;
    trip.recorder = recorder_open(path, trip.world, RECORDER_OFFLINE, &problem);
    cr_assert(trip.recorder, "%s", problem.message);
    for (uint32_t i = 0; i < RECORDED_MATCH_CREW; i++) {
        seat_sailor(&trip, i);
    }
    return trip;
}

static int8_t random_axis(recorded_match *trip) {
    static const int8_t axes[] = {0, INPUT_FULL, -INPUT_FULL, 37, -81};
    return axes[random_below(&trip->random, sizeof axes)];
}

void recorded_match_sail(recorded_match *trip, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        const uint32_t index = random_below(&trip->random, 4 * RECORDED_MATCH_CREW);
        if (index < RECORDED_MATCH_CREW) {
            sim_input input = {.buttons = (uint8_t)random_below(&trip->random, 4)};
            input.x = random_axis(trip);
            input.y = random_axis(trip);
            cr_assert(world_set_input(trip->world, sailor(index), input));
            recorder_input(trip->recorder, sailor(index), input);
        }
        world_step(trip->world);
        recorder_step(trip->recorder, trip->world);
    }
}

sim_command recorded_match_shove(const recorded_match *trip) {
    sim_command shove = command_make(COMMAND_IMPULSE);
    shove.as.impulse.boat = world_id_at(trip->world, ENTITY_BOAT, 0);
    for (int axis = 0; axis < 3; axis++) {
        shove.as.impulse.impulse[axis] = UNITS(900);
    }
    return shove;
}

uint64_t recorded_match_end(recorded_match *trip) {
    sim_problem problem;
    cr_assert(recorder_close(trip->recorder, &problem), "%s", problem.message);
    const uint64_t hash = world_hash(trip->world);
    world_destroy(trip->world);
    level_destroy(trip->level);
    return hash;
}

uint64_t recorded_match_record(const char *path, int ticks) {
    recorded_match trip = recorded_match_begin(path, 0);
    recorded_match_sail(&trip, ticks);
    return recorded_match_end(&trip);
}
