/* Where a new boat goes. */
#include "levels/load.h"
#include "sim/step/decide.h"
#include "tests/sim/support/pond.h"
#include "tests/support/folder.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* 1 m deep west of x = 0, shelving to 20 m at x = 100. */
#define SHELF                                                                              \
    "\"water\": [{}], \"terrain\": {\"cell\": 100, \"heights\": [[-1, -1, -1, -20, -20], " \
    "[-1, -1, -1, -20, -20], [-1, -1, -1, -20, -20]]}"

static spawn_command spawn_at(const pond *p, const char *class, int x) {
    spawn_command spawn = command_make(COMMAND_SPAWN).as.spawn;
    spawn.boat = decide_id(pond_world(p), ENTITY_BOAT);
    spawn.class = level_find_class(world_level(pond_world(p)), class);
    spawn.at[0] = UNITS(x);
    spawn.at[2] = 0;
    return spawn;
}

Test(spawn, the_check_names_a_ship_in_a_metre_of_water_and_the_depth, .init = folder_enter,
     .fini = folder_leave) {
    static level_report report, warnings;
    folder_write("shelf.json", "{" SHELF ", \"boats\": [{\"name\": \"Stuck\", \"class\": \"ship\", "
                               "\"at\": [-100, 0]}]}");
    sim_level *level = level_check("shelf.json", &report, &warnings);
    cr_assert(level && warnings.count == 1);
    cr_assert(strstr(warnings.lines[0], "Stuck") && strstr(warnings.lines[0], " 1 m"), "%s",
              warnings.lines[0]);
    level_destroy(level);
}

Test(spawn, ships_sent_to_shallow_water_start_in_deep_water_nearby_and_clear_of_each_other) {
    pond *p = pond_open("{" SHELF "}");
    for (int i = 0; i < 4; i++) {
        spawn_command spawn = spawn_at(p, "ship", -50);
        cr_assert(decide_spawn_spot(pond_world(p), &spawn));
        ASSERT_WITHIN((double)spawn.at[0], UNITS(10), UNITS(80));
        pond_apply(p, &(sim_command){.type = COMMAND_SPAWN, .as.spawn = spawn});
    }
    pond_step(p);
    uint32_t links = 0;
    world_links(pond_world(p), &links);
    cr_assert(links == 0);
    for (uint32_t i = 0; i < 4; i++) {
        sim_boat boat;
        world_read(pond_world(p), ENTITY_BOAT, i, boat.fields);
        cr_assert((boat.flags & (BOAT_AFLOAT | BOAT_AGROUND)) == BOAT_AFLOAT);
    }
    pond_close(p);
}

Test(spawn, a_boat_that_fits_stays_where_it_was_sent) {
    pond *p = pond_open("{" SHELF "}");
    spawn_command spawn = spawn_at(p, "dinghy", -50);
    cr_assert(decide_spawn_spot(pond_world(p), &spawn));
    cr_assert(spawn.at[0] == UNITS(-50) && spawn.at[2] == 0);
    pond_close(p);
}

Test(spawn, a_boat_sent_into_a_solid_starts_beside_it) {
    pond *p =
        pond_open(JSON({"water": [{}], "solids": [{"center": [0, 0, 0], "size": [20, 6, 20]}]}));
    spawn_command spawn = spawn_at(p, "launch", 0);
    cr_assert(decide_spawn_spot(pond_world(p), &spawn));
    const int64_t east = llabs(spawn.at[0]);
    const int64_t south = llabs(spawn.at[2]);
    ASSERT_WITHIN((double)(east > south ? east : south), UNITS(11), UNITS(40));
    pond_close(p);
}

Test(spawn, there_is_no_spot_in_a_level_that_is_too_shallow) {
    pond *p = pond_open(JSON({"water": [{}], "terrain": {"height": -1}, "size": [400, 400]}));
    spawn_command spawn = spawn_at(p, "ship", 0);
    cr_assert(!decide_spawn_spot(pond_world(p), &spawn));
    pond_close(p);
}

Test(spawn, a_boat_sent_into_a_wide_solid_starts_at_its_nearest_edge) {
    pond *p =
        pond_open(JSON({"water": [{}], "solids": [{"center": [0, 0, 50], "size": [900, 6, 300]}]}));
    spawn_command spawn = spawn_at(p, "launch", 0);
    cr_assert(decide_spawn_spot(pond_world(p), &spawn));
    ASSERT_WITHIN((double)spawn.at[2], UNITS(-110), UNITS(-100));
    ASSERT_BELOW(hypot((double)spawn.at[0], (double)spawn.at[2]), UNITS(110));
    pond_close(p);
}

Test(spawn, solids_that_are_overhead_sunken_or_off_take_no_room) {
    pond *p = pond_open(
        JSON({"water": [{}], "solids": [
        {"center": [0, 9, 0], "size": [900, 6, 900]}, {"center": [0, -9, 0], "size": [900, 6, 900]},
        {"size": [900, 6, 900], "enabled": false}]}));
    spawn_command spawn = spawn_at(p, "launch", 0);
    cr_assert(decide_spawn_spot(pond_world(p), &spawn));
    cr_assert(spawn.at[0] == 0 && spawn.at[2] == 0);
    pond_close(p);
}

/* The level has some 30,000 spots, and to try one takes 26 probes. */
Test(spawn, a_level_that_one_solid_fills_is_searched_in_the_time_of_a_few_probes_a_spot) {
    pond *p = pond_open(JSON({"water": [{}], "solids": [{"size": [2000, 10, 2000]}]}));
    spawn_command spawn = spawn_at(p, "launch", 0);
    const clock_t start = clock();
    for (int32_t i = 0; i < 4 * 30000; i++) {
        world_probe(pond_world(p), i, i);
    }
    const clock_t probed = clock();
    cr_assert(!decide_spawn_spot(pond_world(p), &spawn));
    cr_assert_lt(clock() - probed, probed - start);
    pond_close(p);
}
