#include "tests/server/helm/fixture.h"

enum {
    SIDE = 101,
    CELL_M = 8,
    TICK_RATE = 60,
};

const char *helm_terrain(double (*height)(double x, double z), const char *more) {
    static char grid[8 * SIDE * SIDE], level[2048];
    size_t size = (size_t)sprintf(
        grid, "ncols %d\nnrows %d\nxllcorner 0\nyllcorner 0\ncellsize %d\n", SIDE, SIDE, CELL_M);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int column = i % SIDE - SIDE / 2, row = i / SIDE - SIDE / 2;
        size += (size_t)sprintf(grid + size, "%.1f%c", height(column * CELL_M, row * CELL_M),
                                (i + 1) % SIDE != 0 ? ' ' : '\n');
    }
    folder_write("terrain.asc", grid);
    snprintf(level, sizeof level, "{'water': [{}], 'terrain': {'heightmap': 'terrain.asc'}%s}",
             more);
    return level;
}

double winding_river(double x, double z) {
    const double off_the_middle = fabs(z - 70 * sin(x / 70)) / hypot(1, cos(x / 70));
    return fmax(-10, fmin(fmin(off_the_middle - 25, 200 - fabs(x)), 10));
}

tw_boat_id helm_spawn(const char *class, double x, double z, double heading) {
    char json[200];
    snprintf(json, sizeof json,
             "{'do': 'spawn', 'class': '%s', 'at': [%.3f, %.3f], 'heading': %.3f}", class, x, z,
             heading);
    return stage_command(json);
}

void helm_give(tw_boat_id boat, tw_boat_goal goal) {
    goal.size = sizeof goal;
    cr_assert(tw_server_set_boat_goal(stage.server, boat, &goal) == TW_OK, "%s",
              tw_server_error(stage.server));
}

tw_voyage helm_voyage(tw_boat_id boat) {
    tw_voyage voyage;
    cr_assert(tw_server_get_voyage(stage.server, boat, &voyage, sizeof voyage) == TW_OK);
    return voyage;
}

double helm_distance(tw_boat_id boat, double x, double z) {
    const tw_boat_view view = stage_boat(boat);
    return hypot(view.position[0] - x, view.position[2] - z);
}

static void tick(void) {
    testbed_tick(story.bed);
    const sim_world *world = match_world(story.match);
    for (uint32_t i = 0; i < world_count(world, ENTITY_BOAT); i++) {
        sim_boat boat;
        world_read(world, ENTITY_BOAT, i, boat.fields);
        if ((boat.flags & (BOAT_AGROUND | BOAT_SCRIPTED | BOAT_WRECKED)) ==
            (BOAT_AGROUND | BOAT_SCRIPTED)) {
            cr_assert_fail("boat %d is aground at (%d, %d)", boat.id, boat.x >> 16, boat.z >> 16);
        }
    }
}

void helm_run(double seconds) {
    for (int i = 0; i < seconds * TICK_RATE; i++) {
        tick();
    }
}

void helm_run_until(uint32_t type, uint32_t count, double seconds) {
    for (int i = 0; i < seconds * TICK_RATE && stage_count(type) < count; i++) {
        tick();
    }
    cr_assert(stage_count(type) >= count, "%u of %u events of type %u in %g s, and %u stuck\n%s",
              stage_count(type), count, type, seconds, stage_count(TW_EVENT_STUCK), stage.log);
}

void helm_expect_no_mishap(void) {
    cr_expect_eq(stage_count(TW_EVENT_IMPACT), 0);
    cr_expect_eq(stage_count(TW_EVENT_STUCK), 0);
}
