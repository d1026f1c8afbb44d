/* The stock level has the places that the manual says it has. */
#include "sim/decide/decide.h"
#include "sim/world/query.h"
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
    const double needed = ldexp(decide_depth_needed(cove, level_find_class(cove, "ship")), -16);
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
        cr_expect_lt(hypot(boat->at[0] - spawn->at[0], boat->at[2] - spawn->at[2]), UNITS(120));
        cr_expect_lt(fixture_ground(cove, boat->at[0] / 1e6, boat->at[2] / 1e6),
                     -desc->classes.items[spawn->class].draught / 1e6);
    }
    world_destroy(world);
}
