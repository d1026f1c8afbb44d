/* Fairways and routes, held to what the simulation's own probe finds. */
#include "server/route/route.h"

#include "net/library/views/view.h"
#include "sim/number/random.h"
#include "sim/query/query.h"
#include "sim/query/spawn.h"
#include "tests/server/helm/fixture.h"

static sim_level *level;
static sim_world *world;
static sea_route route;

static void close_level(void) {
    route_free(&route);
    world_destroy(world);
    level_destroy(level);
    folder_leave();
}

TestSuite(routes, .init = folder_enter, .fini = close_level);

static void open_level(const char *json) {
    fixture_write("level.json", json);
    level = fixture_load("level.json");
    world = world_create(&(world_desc){.level = level, .max_boats = 1, .max_people = 1});
    cr_assert(world != NULL);
}

static sim_fairway fairway_for(const char *class, vec2 near) {
    return fairway_make(world_environment(world), (uint32_t)level_find_class(level, class), 0, near,
                        near);
}

/* With work enough to follow every shore, which is what it takes to know that there is no way. */
static route_outcome find(const char *class, vec2 from, vec2 to) {
    sim_fairway fairway = fairway_for(class, from);
    return route_find(&fairway, (route_request){from, to, 0}, 10 * ROUTE_CALL_WORK, &route);
}

static double route_length(void) {
    double length = 0;
    for (uint32_t i = 1; i < route.count; i++) {
        length += vec2_distance(route.points[i - 1], route.points[i]);
    }
    return length;
}

static bool probes_foul(const sim_fairway *fairway, vec2 at) {
    const sim_probe probe = world_probe(world, view_coordinate(at.x), view_coordinate(at.z));
    return probe.water == 0 || probe.lava || real(probe.ground, 16) > fairway->floor ||
           (probe.solid >= 0 && real(probe.solid_top, 16) > fairway->floor &&
            real(probe.solid_bottom, 16) < fairway->roof);
}

/* Probes a capsule at every half metre. */
static bool way_probes_foul(const sim_fairway *fairway, vec2 from, vec2 to, double radius) {
    const vec2 along = vec2_unit_or(vec2_sub(to, from), (vec2){1, 0});
    const int ends = (int)(2 * radius), length = (int)(2 * vec2_distance(from, to));
    for (int i = -ends; i <= length + ends; i++) {
        for (int j = -ends; j <= ends; j++) {
            const vec2 at =
                vec2_step(vec2_step(from, along, i / 2.0), vec2_starboard(along), j / 2.0);
            if (segment_square_gap(from, to, at) <= radius * radius && probes_foul(fairway, at)) {
                return true;
            }
        }
    }
    return false;
}

static double between(random_stream *luck, double low, double high) {
    return low + (high - low) * random_below(luck, 100000) / 100000;
}

static double islands(double x, double z) {
    return 9 * sin(x / 37) * sin(z / 29) + 3 * sin(x / 11 + z / 17) - 7;
}

#define CLUTTER                                                                                 \
    ", 'size': [1000, 1000], 'solids': [{'center': [0, 0, 0], 'size': [300, 9, 3], 'heading': " \
    "30},"                                                                                      \
    "{'center': [100, 0, -60], 'shape': 'cylinder', 'radius': 20, 'height': 3},"                \
    "{'center': [-80, -2, 90], 'size': [40, 1, 90], 'pitch': 15},"                              \
    "{'center': [-90, 0, -120], 'shape': 'polygon', 'height': 5, 'heading': 70,"                \
    " 'points': [[0, 0], [90, 0], [90, 70], [70, 70], [70, 20], [0, 20]]}]"

static void expect_ways_as_probed(void) {
    sim_fairway fairway = fairway_for("ship", (vec2){0, 0});
    random_stream luck = {1};
    int clear = 0;
    for (int i = 0; i < 1500; i++) {
        const double spread = i % 2 == 0 ? 160 : 450; /* The terrain ends at 400. */
        const vec2 from = {between(&luck, -spread, spread), between(&luck, -spread, spread)};
        const vec2 to = vec2_add(from, (vec2){between(&luck, -20, 20), between(&luck, -20, 20)});
        const double radius = between(&luck, 0.5, 6);
        const bool is_clear = fairway_is_clear(&fairway, from, to, radius);
        clear += is_clear;
        cr_assert(is_clear ? !way_probes_foul(&fairway, from, to, radius)
                           : way_probes_foul(&fairway, from, to, 1.2 * radius + 1),
                  "way %d", i);
    }
    cr_expect(clear > 300 && clear < 1200, "%d", clear);
}

Test(routes, a_way_is_clear_just_where_probes_find_it_so) {
    open_level(helm_terrain(islands, CLUTTER));
    expect_ways_as_probed();
}

Test(routes, and_so_it_is_within_outlines_of_water) {
    open_level(
        "{'size': [1000, 1000], 'water': [{'shape': 'polygon', 'heading': 20, 'center': [9, 5],"
        " 'points': [[-400, -300], [0, -90], [350, -380], [120, 100], [-300, 330]]},"
        "{'shape': 'disc', 'center': [300, 300], 'radius': 90},"
        "{'shape': 'disc', 'center': [-90, 20], 'radius': 30, 'kind': 'lava'},"
        "{'shape': 'box', 'center': [60, 0], 'size': [9, 90], 'heading': 50, 'kind': 'lava'}]}");
    expect_ways_as_probed();
}

Test(routes, every_leg_has_room_for_the_hull) {
    open_level(helm_terrain(islands, CLUTTER));
    random_stream luck = {2};
    int turning = 0;
    for (int i = 0; i < 60; i++) {
        const char *class = i % 3 == 0 ? "ship" : "launch";
        const vec2 from = {between(&luck, -200, 200), between(&luck, -200, 200)};
        const vec2 to = {between(&luck, -200, 200), between(&luck, -200, 200)};
        const sim_fairway fairway = fairway_for(class, from);
        route_free(&route);
        turning += find(class, from, to) == ROUTE_FOUND && route.count > 2;
        for (uint32_t leg = 1; leg < route.count; leg++) {
            cr_assert(!way_probes_foul(&fairway, route.points[leg - 1], route.points[leg],
                                       fairway.beam / 2),
                      "route %d, leg %u", i, leg);
        }
    }
    cr_expect(turning > 20, "%d", turning);
}

Test(routes, one_round_a_wall_is_nearly_the_shortest) {
    open_level(SEA(", 'solids': [{'center': [0, 0, 50], 'size': [2, 9, 500]}]"));
    cr_assert(find("launch", (vec2){-300, 0}, (vec2){300, 0}) == ROUTE_FOUND);
    const double shortest = 2 * hypot(300, 200);
    cr_expect(route_length() > shortest && route_length() < 1.08 * shortest, "%g", route_length());
}

/* A wall right across, with a gap 20 m wide at z = 0 and whatever is put in it. */
#define GAP(filling)                                                                       \
    SEA(", 'size': [400, 400], 'solids': [{'center': [0, 0, -105], 'size': [4, 30, 190]}," \
        "{'center': [0, 0, 105], 'size': [4, 30, 190]}" filling "]")

static void expect_passers(const char *json, bool launch, bool ship) {
    open_level(json);
    const vec2 from = {-100, 60}, to = {100, 60};
    cr_expect_eq(find("launch", from, to), launch ? ROUTE_FOUND : ROUTE_NONE, "%s", json);
    cr_expect_eq(find("ship", from, to), ship ? ROUTE_FOUND : ROUTE_NONE, "%s", json);
    world_destroy(world);
    level_destroy(level);
    world = NULL;
    level = NULL;
}

Test(routes, a_gap_must_be_wide_deep_and_high_enough) {
    expect_passers(GAP(""), true, true);
    expect_passers(GAP(", {'center': [0, 0, 5], 'size': [4, 30, 12]}"), true, false);
    expect_passers(GAP(", {'center': [0, -4, 0], 'size': [4, 4, 20]}"), true, false);
    expect_passers(GAP(", {'center': [0, 4, 0], 'size': [4, 2, 20]}"), true, false);
    expect_passers(GAP(", {'center': [0, 0, 0], 'size': [0.1, 0.1, 20]}"), false, false);
    expect_passers(GAP(", {'center': [0, 0, 0], 'size': [4, 9, 20], 'enabled': false}"), true,
                   true);
}

#define POOLS(middle)                                            \
    "{'size': [400, 400], 'water': ["                            \
    "{'shape': 'box', 'center': [-110, 0], 'size': [120, 200]}," \
    "{'shape': 'box', 'center': [110, 0], 'size': [120, 200]}" middle "]}"

Test(routes, bodies_of_water_join_only_at_one_level) {
    expect_passers(POOLS(""), false, false);
    expect_passers(POOLS(", {'shape': 'box', 'size': [102, 40]}"), true, true);
    expect_passers(POOLS(", {'shape': 'box', 'size': [102, 40], 'surface': 2}"), false, false);
    expect_passers(POOLS(", {'shape': 'box', 'size': [102, 40], 'kind': 'lava'}"), false, false);
}

Test(routes, a_search_in_slices_gives_what_it_would_at_once) {
    open_level(helm_terrain(winding_river, ""));
    const route_request request = {{-300, 200}, {300, -200}, 0};
    sea_route found[2] = {0};
    uint64_t work[2];
    for (int i = 0; i < 2; i++) {
        sim_fairway fairway = fairway_for("dinghy", request.from);
        route_search *search = route_search_create(&fairway, request);
        const uint64_t slice = i == 0 ? ROUTE_CALL_WORK : 100;
        for (uint64_t before = 0;
             route_search_run(search, before + slice, &found[i]) == ROUTE_UNFINISHED;
             before = fairway.work) {
            cr_assert(fairway.work - before < slice + 5000);
        }
        work[i] = fairway.work;
        route_search_destroy(search);
    }
    cr_assert(found[0].count > 4 && found[0].count == found[1].count && work[0] == work[1]);
    cr_expect_arr_eq(found[0].points, found[1].points, found[0].count * sizeof(vec2));
    route_free(&found[0]);
    route_free(&found[1]);
}

Test(routes, a_search_stops_at_its_limit) {
    open_level(
        SEA(", 'size': [4000, 4000], 'solids': [{'center': [0, 0, 0], 'size': [2, 9, 4000]}]"));
    sim_fairway fairway = fairway_for("dinghy", (vec2){0, 0});
    cr_expect_eq(route_find(&fairway, (route_request){{-99, 0}, {99, 0}, 0}, 50000, &route),
                 ROUTE_UNFINISHED);
    cr_expect(fairway.work < 52000 && route.count == 0);
}
