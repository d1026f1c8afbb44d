/* What must hold whatever players and rules do. Checked builds also stop at any overflow. */
#include "tests/sim/property/random_harbour.h"
#include "tests/sim/support/dice.h"

#include <stdlib.h>

/* Criterion's own assertions are too slow to make a million of. */
#define MUST(condition)                                                                            \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            cr_assert_fail("seed %d, tick %d: %s", (int)seed, (int)world_tick(world), #condition); \
        }                                                                                          \
    } while (0)

static void check_seats(const sim_world *world, uint64_t seed) {
    uint32_t steering[HARBOUR_MAX_BOATS] = {0};
    for (uint32_t i = 0; i < world_count(world, ENTITY_PERSON); i++) {
        sim_person person;
        sim_boat boat = {0};
        world_read(world, ENTITY_PERSON, i, person.fields);
        MUST(person_is_aboard(&person) == (person.boat != 0));
        MUST(person.boat == 0 || world_get_boat(world, person.boat, &boat));
        MUST((boat.flags & (BOAT_CAPSIZED | BOAT_AWASH | BOAT_SUNK)) == 0);
        if (person.stance == STANCE_SEATED) {
            const class_desc *class = world_class_of(world, &boat)->desc;
            MUST((uint32_t)person.seat < class->seats.count);
            MUST(world_seat_occupant(world, person.boat, (uint32_t)person.seat) == person.id);
            steering[id_slot(boat.id)] += class->seats.items[person.seat].role != SEAT_PASSENGER;
        }
    }
    for (uint32_t i = 0; i < world_count(world, ENTITY_BOAT); i++) {
        sim_boat boat;
        world_read(world, ENTITY_BOAT, i, boat.fields);
        const bool driven = steering[id_slot(boat.id)] > 0 || (boat.flags & BOAT_SCRIPTED) != 0;
        MUST(driven == ((boat.flags & BOAT_DRIVEN) != 0));
        MUST(driven || (boat.helm_throttle == 0 && boat.helm_rudder == 0));
    }
}

/* Every state that the step makes must be one that a client would accept. */
static void check_ranges(const sim_world *world, sim_world *spare, uint64_t seed) {
    world_reset(spare, 0);
    world_set_additions(spare, &world_environment(world)->additions);
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < world_count(world, kind); i++) {
            int32_t fields[ENTITY_MAX_FIELDS];
            sim_problem problem;
            world_read(world, kind, i, fields);
            if (!world_put(spare, kind, fields, &problem)) {
                cr_assert_fail("seed %d: %s %s", (int)seed, problem.path, problem.message);
            }
        }
    }
}

Test(invariants, at_length_random_play_breaks_no_seat_rule_and_no_range) {
    const char *more = getenv("TRUEWAKE_SEEDS");
    uint32_t applied[COMMAND_TYPE_COUNT] = {0};
    for (uint64_t seed = 0; seed < (more != NULL ? strtoull(more, NULL, 10) : 12); seed++) {
        harbour h = harbour_open(seed, seed % 2 == seed / 4 % 2);
        sim_world *spare = harbour_empty_world(&h, SIM_PATH_SCALAR),
                  *scalar = harbour_empty_world(&h, SIM_PATH_SCALAR);
        for (int tick = 0; tick < 600; tick++) {
            const sim_world *world = h.world;
            harbour_random_commands(&h);
            world_copy(scalar, h.world);
            world_step(scalar);
            world_step(h.world);
            MUST(world_hash(scalar) == world_hash(world));
            check_seats(world, seed);
            check_ranges(world, spare, seed);
        }
        for (int type = 0; type < COMMAND_TYPE_COUNT; type++) {
            applied[type] += h.applied[type];
        }
        world_destroy(spare);
        world_destroy(scalar);
        harbour_close(&h);
    }
    for (command_type type = 0; type < COMMAND_TYPE_COUNT; type++) {
        cr_expect_gt(applied[type], 0, "no %s was applied", command_info_of(type)->name);
    }
}

/* Joules, of motion and of height. */
static double energy_of(const sim_world *world) {
    double energy = 0;
    for (uint32_t i = 0; i < world_count(world, ENTITY_BOAT); i++) {
        sim_boat boat;
        world_read(world, ENTITY_BOAT, i, boat.fields);
        const class_desc *class = &level_describe(world_level(world))->classes.items[boat.class];
        const real3 rim = {boat.spin_x * (double)class->gyration[0],
                           boat.spin_y * (double)class->gyration[1],
                           boat.spin_z * (double)class->gyration[2]};
        const double speed = real3_length(real3_of((vec3){boat.vx, boat.vy, boat.vz}, 20)),
                     turning = real3_length(rim) / 0x1p22 / 1e6;
        energy += (double)class->mass / 1e6 *
                  ((speed * speed + turning * turning) / 2 + 9.81 * boat.y / 65536);
    }
    return energy;
}

/* No water, so that nothing but contact acts: hulls are thrown at each other in a bowl of rocks.
 * From seed to seed, the launches are anything from dead to perfectly elastic. */
Test(invariants, unpowered_contact_gains_no_energy) {
    const char *const classes[] = {"dinghy", "lively", "speedboat", "sloop", "lively", "ship"};
    for (uint64_t seed = 0; seed < 24; seed++) {
        random_stream rng = {seed};
        pond *p = pond_open(JSON({"water": [], "auto_moor": false, "size": [100, 100], "classes": {"lively": {"extends": "launch", "bounce": %g}},
            "terrain": {"heights": [[9, 5, 9], [4, 0, 6], [9, 7, 9]], "cell": 50},
            "solids": [{"center": [5, 0, 0], "size": [3, 9, 12], "roll": 30}, {"shape": "cylinder", "center": [-8, 0, 3], "radius": 1, "height": 12}]}),
                                                         (double)(seed % 5) / 4);
        double mass = 0;
        for (int i = 0; i < 8; i++) {
            double dice[5];
            for (int d = 0; d < 5; d++) {
                dice[d] = dice_between(&rng, -1, 1);
            }
            const double x = 30 * sin(i * 0.785), z = 30 * cos(i * 0.785),
                         rush = (double)(1 + seed % 3) * (0.3 + 0.1 * dice[0]);
            pond_do(p, JSON({"do": "spawn", "name": "a", "class": "%s", "at": [%g, 16, %g]}),
                             classes[i == 0 && seed % 4 == 0 ? 5 : (seed + (uint64_t)i) % 5], x, z);
            pond_do(p, JSON({"do": "place", "boat": "a", "heading": %g, "roll": %g, "velocity": [%g, 0, %g], "spin": [%g, %g, 0]}), 180 * dice[1],
                             180 * dice[2], -x * rush, -z * rush, 40 * dice[3], 90 * dice[4]);
            mass += (double)pond_boat(p, "a").class->mass / 1e6;
        }
        /* Undoing an overlap may lift a hull a little, which is all that may be gained. */
        const double allowance = mass * 9.81 * 0.02;
        double least = energy_of(pond_world(p));
        while (pond_step_to(p, 12)) {
            assert_context("seed %d at %g s", (int)seed, pond_time(p));
            ASSERT_BELOW(energy_of(pond_world(p)), least + allowance);
            least = fmin(least, energy_of(pond_world(p)));
        }
        cr_assert_gt(pond_count(p, EVENT_IMPACT, NULL), 8);
        pond_close(p);
    }
}
