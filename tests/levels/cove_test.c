/* The stock level has the places that the manual says it has. */
#include "sim/query/query.h"
#include "sim/step/decide.h"
#include "sim/step/step.h"
#include "tests/levels/fixture.h"

#include <math.h>
#include <string.h>

static sim_level *cove;

static void set_up(void) {
    cove = fixture_load("cove");
}

static void tear_down(void) {
    level_destroy(cove);
}

TestSuite(cove, .init = set_up, .fini = tear_down);

Test(cove, the_beach_slopes_one_in_ten_through_the_waterline) {
    for (int z = -370; z <= -310; z += 10) {
        cr_expect_float_eq(fixture_ground(cove, 70, z), (-340 - z) / 10.0, 0.1, "at z = %d", z);
    }
}

Test(cove, a_ship_can_sail_round_the_island_and_through_the_narrows) {
    static const double route[][2] = {{150, -148}, {400, -148}, {460, 230}, {330, 310},
                                      {80, 220},   {80, 0},     {150, -148}};
    const double needed =
        ldexp(decide_depth_needed(cove, (uint32_t)level_find_class(cove, "ship")), -16);
    for (size_t leg = 0; leg + 1 < sizeof route / sizeof *route; leg++) {
        for (int percent = 0; percent < 100; percent++) {
            const double x = route[leg][0] + (route[leg + 1][0] - route[leg][0]) * percent / 100;
            const double z = route[leg][1] + (route[leg + 1][1] - route[leg][1]) * percent / 100;
            cr_assert_leq(fixture_ground(cove, x, z), -needed, "at [%g, %g]", x, z);
        }
    }
    cr_expect_gt(fixture_ground(cove, 250, 80), 10);
    cr_expect_float_eq(fixture_ground(cove, 270, -186), 5, 0.1);
    cr_expect_float_eq(fixture_ground(cove, 270, -110), 5, 0.1);
}

Test(cove, sixty_four_players_start_afloat_near_their_spawns) {
    const level_desc *desc = level_describe(cove);
    sim_world *world =
        world_create(&(world_desc){.level = cove, .max_boats = 128, .max_people = 1});
    cr_assert(world && world_populate(world));
    for (uint32_t player = 0; player < 64; player++) {
        const spawn_desc *spawn = &desc->spawns.items[player % desc->spawns.count];
        sim_command command = command_make(COMMAND_SPAWN);
        spawn_command *boat = &command.as.spawn;
        boat->boat = decide_id(world, ENTITY_BOAT);
        boat->class = spawn->class;
        memcpy(boat->at, spawn->at, sizeof boat->at);
        cr_assert(decide_spawn_spot(world, boat) && world_apply(world, &command, NULL));
        cr_expect_lt(
            hypot((double)(boat->at[0] - spawn->at[0]), (double)(boat->at[2] - spawn->at[2])),
            UNITS(120));
        cr_expect_lt(fixture_ground(cove, (double)boat->at[0] / 1e6, (double)boat->at[2] / 1e6),
                     (double)-desc->classes.items[spawn->class].draught / 1e6);
    }
    world_destroy(world);
}

Test(cove, its_own_boats_lie_quietly_in_their_berths) {
    const level_desc *desc = level_describe(cove);
    sim_world *world = world_create(&(world_desc){.level = cove, .max_boats = 16, .max_people = 1});
    cr_assert(world && world_populate(world) && desc->berths.count == desc->boats.count);
    for (int tick = 0; tick < 60 * 60; tick++) {
        world_step(world);
    }
    for (const berth_desc *berth = desc->berths.items;
         berth < desc->berths.items + desc->berths.count; berth++) {
        sim_boat boat;
        cr_assert(world_get_boat(world, (sim_id)berth->boat, &boat));
        const vec3 away = vec3_sub(boat_position(world, &boat), place_to_vec3(berth->at));
        cr_expect(hypot((double)away.x, (double)away.z) < 0.3 * ONE(16), "%s", berth->name);
        cr_expect((boat.flags & BOAT_MOORED) && boat.health == ONE(24), "%s", berth->name);
    }
    world_destroy(world);
}

Test(cove, a_person_can_walk_over_the_bridge_while_a_ship_passes_under_it) {
    sim_world *world = world_create(&(world_desc){.level = cove, .max_boats = 1, .max_people = 1});
    const sim_id id = id_of_placed(0);
    sim_command spawn = command_make(COMMAND_SPAWN), helm = command_make(COMMAND_HELM);
    spawn.as.spawn = (spawn_command){.boat = id,
                                     .class = level_find_class(cove, "ship"),
                                     .at = {UNITS(230), UNSET, UNITS(-148)},
                                     .heading = UNITS(90)};
    helm.as.helm.boat = id;
    helm.as.helm.throttle = UNITS(1);
    const sim_command add = {COMMAND_ADD_PERSON,
                             .as.add_person = {id, .at = {UNITS(270), UNSET, UNITS(-85)}}};
    cr_assert(world_apply(world, &spawn, NULL) && world_apply(world, &helm, NULL) &&
              world_apply(world, &add, NULL));
    world_set_input(world, id, (sim_input){.y = INPUT_FULL});
    sim_person walker;
    for (int tick = 0; tick < 22 * 60; tick++) {
        world_step(world);
        cr_assert(world_get_person(world, id, &walker) && walker.y > 4 * ONE(16));
    }
    sim_boat ship;
    cr_assert(walker.z < -205 * ONE(16));
    cr_assert(world_get_boat(world, id, &ship) && ship.x > 295 * ONE(16) && ship.health == ONE(24));
    world_destroy(world);
}
