/* An id that the rules keep never comes to name another thing, and nothing goes unannounced. */
#include "tests/server/restart_fixture.h"

#include <math.h>
#include <stdlib.h>

TestSuite(identity, .init = folder_enter, .fini = stage_close);

static int compare_ids(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void expect_all_different(uint32_t *ids, size_t count) {
    qsort(ids, count, sizeof *ids, compare_ids);
    for (size_t i = 1; i < count; i++) {
        cr_assert_neq(ids[i - 1], ids[i], "%u was given twice", ids[i]);
    }
}

static uint32_t make_and_remove(const char *make, const char *remove) {
    const uint32_t id = stage_command(make);
    char command[96];
    snprintf(command, sizeof command, "{'do': %s: %u}", remove, id);
    stage_command(command);
    return id;
}

Test(identity, no_id_is_given_twice_in_one_tick_or_across_a_restart) {
    static const char *const pairs[][2] = {
        {"{'do': 'spawn', 'class': 'dinghy', 'at': [90, 0]}", "'remove', 'boat'"},
        {"{'do': 'add_person', 'at': [90, 0]}", "'remove_person', 'person'"},
        {"{'do': 'anchor', 'boat': 'Tern', 'length': 90}", "'cut', 'rope'"},
        {"{'do': 'add_water', 'shape': 'disc', 'radius': 5}", "'remove_water', 'water'"},
    };
    const stage_desc desc = {
        .level = SEA(", 'boats': [{'name': 'Tern', 'class': 'launch', 'at': [0, 60]}]")};
    uint32_t ids[4][6];
    restart_open(desc);
    for (int i = 0; i < 6; i++) {
        for (int kind = 0; kind < 4; kind++) {
            ids[kind][i] = make_and_remove(pairs[kind][0], pairs[kind][1]);
        }
        if (i == 2) {
            tw_server_tick(stage.server);
            restart_with(desc);
        }
    }
    for (int kind = 0; kind < 4; kind++) {
        expect_all_different(ids[kind], 6);
    }
}

Test(identity, a_slot_whose_generations_are_spent_is_left_for_the_next) {
    enum {
        COUNT = 33000 /* A slot has 32,767 generations. */
    };
    static uint32_t ids[COUNT + 1];
    const stage_desc desc = {.level = SEA("")};
    restart_open(desc);
    for (int i = 0; i < COUNT; i++) {
        ids[i] = make_and_remove("{'do': 'add_person', 'at': [9, 0]}", "'remove_person', 'person'");
        if (i % 100 == 0) {
            tw_server_tick(stage.server);
        }
    }
    restart_with(desc);
    testbed_join(story.bed, NULL);
    story_settle();
    ids[COUNT] = story_status(story_player(0)).person;
    expect_all_different(ids, COUNT + 1);
    testbed_run(story.bed, SECONDS(1));
    story_expect_harmony();
}

/* ---- An edited level ---- */

#define PLACED(name, x) "{'name': '" name "', 'class': 'launch', 'at': [" #x ", 200]}"
#define UNNAMED(x) "{'class': 'dinghy', 'at': [" #x ", 300], 'properties': {'x': " #x "}}"
#define WITH_BOATS(boats) \
    SEA(", 'berths': [{'boat': 'Tern', 'bollard': [9, 9]}], 'boats': [" boats "]")

static const char *const bookkeeping =
    "function on.tick() state.seen = state.seen or {} for _, id in ipairs(game.boats()) do"
    "  local boat = game.boat(id)"
    "  local label = (boat.name or '') .. boat.class .. (game.properties('boats', id).x or '')"
    "  if not state.seen[id] then state.seen[id] = label game.set_value('boat', id, 0, id) end"
    "  assert(state.seen[id] == label, label .. ' has the id of ' .. state.seen[id])"
    "  assert(game.value('boat', id, 0) == id, label .. ' has lost its value') end end "
    "function on.remove(e) print('removed ' .. state.seen[e.boat] .. ': ' .. e.reason) end";

static uint32_t count_boats(void) {
    return tw_client_list_boats(tw_server_world(stage.server), NULL, 0);
}

Test(identity, an_edited_level_keeps_every_id_and_value) {
    restart_open((stage_desc){
        WITH_BOATS(PLACED("Tern", 0) ", " PLACED("Gone", 50) ", " UNNAMED(10) ", " UNNAMED(40)),
        bookkeeping, .bed.clients = 2});
    const tw_boat_id tern = tw_server_find(stage.server, TW_KIND_BOAT, "Tern");
    const tw_boat_id stray = stage_command("{'do': 'spawn', 'class': 'ship', 'at': [0, -200]}");
    const tw_boat_id own = story_status(story_player(1)).boat;
    testbed_tick(story.bed);

    const stage_desc edited = {
        WITH_BOATS(PLACED("New", -50) ", " UNNAMED(70) ", " UNNAMED(40) ", " UNNAMED(
            10) ", " PLACED("Tern", 0) ", " PLACED("Newer", -90)),
        .lua = bookkeeping};
    for (int round = 0; round < 2; round++) {
        restart_with(edited);
        testbed_run(story.bed, SECONDS(1));
        cr_assert_eq(stage_status().rules_errors, 0, "%s", stage.log);
        cr_expect(tw_server_find(stage.server, TW_KIND_BOAT, "Tern") == tern && count_boats() == 9);
        cr_expect(story_status(story_player(1)).boat == own &&
                  stage_boat(stray).position[2] < -190);
        cr_expect_eq(strstr(stage.log, "in an edited level") != NULL, round == 0, "%s", stage.log);
        cr_expect_eq(strstr(stage.log, "removed Gonelaunch: the level no longer has it") != NULL,
                     round == 0, "%s", stage.log);
        story_expect_harmony();
    }
    stage_command("{'do': 'place', 'boat': 'Tern', 'position': [500, 500]}");
    stage_command("{'do': 'recall', 'boat': 'Tern'}");
    cr_expect_lt(fabs(stage_boat(tern).position[2] - 200), 1);

    /* A boat that comes back to the level is a new one, with a new id. */
    restart_with(
        (stage_desc){WITH_BOATS(PLACED("Auk", 90) ", " PLACED("Tern", 0)), .lua = bookkeeping});
    testbed_run(story.bed, SECONDS(1));
    cr_assert(stage_status().rules_errors == 0 && count_boats() == 5, "%s", stage.log);
}

static double surface_at(double x, uint32_t *water) {
    tw_probe probe;
    cr_assert(tw_client_probe(tw_server_world(stage.server), x, 0, &probe, sizeof probe) == TW_OK);
    *water = probe.water;
    return probe.surface;
}

#define POND(name, x, surface)                             \
    "{'name': '" name "', 'shape': 'disc', 'center': [" #x \
    ", 0], 'radius': 30, 'surface': " #surface "}"

Test(identity, an_edited_level_keeps_the_water_that_it_did_not_touch) {
    restart_open((stage_desc){.level = "{'water': [" POND("lock", 0, 1) ", " POND(
                                  "gone", 200, 2) ", " POND("mere", 400, 3) "]}"});
    stage_command("{'do': 'move_water', 'water': 'lock', 'surface': 7}");
    stage_command(
        "{'do': 'add_water', 'shape': 'disc', 'center': [600, 0], 'radius': 9, 'surface': 8}");
    tw_server_tick(stage.server);
    uint32_t lock, gone, mere, added, id;
    surface_at(0, &lock), surface_at(200, &gone), surface_at(400, &mere), surface_at(600, &added);

    restart_with((stage_desc){
        .level = "{'water': [{'name': 'sea'}, " POND("mere", 400, 4) ", " POND("lock", 0, 1) "]}"});
    cr_expect(surface_at(0, &id) == 7 && id == lock);
    cr_expect(surface_at(400, &id) == 4 && id == mere);
    cr_expect(surface_at(600, &id) == 8 && id == added);
    cr_expect(surface_at(200, &id) == 0 && id != gone && id != lock && id != mere);

    /* Where bodies overlap the last wins, so their order alone is an edit. */
    restart_with((stage_desc){
        .level = "{'water': [" POND("mere", 400, 4) ", {'name': 'sea'}, " POND("lock", 0, 1) "]}"});
    cr_expect(surface_at(400, &id) == 0 && surface_at(0, &id) == 7);
}

/* ---- Boats that the server takes away ---- */

#define TELL_OF_REMOVALS                                                                   \
    "function on.spawned(e) game.set_value('boat', e.boat, 0, 7) end "                     \
    "function on.remove(e) print(game.boat(e.boat).class, game.value('boat', e.boat, 0), " \
    "e.reason) end "

static void respawn_again_and_again(int times) {
    for (int i = 0; i < times; i++) {
        tw_server_respawn(stage.server, story_status(story_player(0)).person, 0);
        testbed_run(story.bed, 50);
    }
}

static uint32_t count_lines(const char *line) {
    uint32_t count = 0;
    for (const char *at = stage.log; (at = strstr(at, line)) != NULL; at++) {
        count++;
    }
    return count;
}

Test(identity, the_rules_hear_of_a_boat_before_it_goes_to_make_room_or_with_its_player) {
    stage_open((stage_desc){SEA(", 'max_boats': 3"), TELL_OF_REMOVALS, .bed.clients = 1});
    respawn_again_and_again(4);
    cr_expect(count_lines("launch 7 its place is needed") == 2 && count_boats() == 3, "%s",
              stage.log);
    tw_client_leave(story_player(0)->client);
    testbed_run(story.bed, SECONDS(1));
    cr_expect(count_lines("launch 7 its player has left") == 3 && count_boats() == 0, "%s",
              stage.log);
}

Test(identity, a_boat_that_the_rules_then_man_stays) {
    stage_open((stage_desc){SEA(""),
                            "function on.remove(e) command.seat { boat = e.boat,"
                            " person = command.add_person { at = { 0, 0 } } } end",
                            .bed.clients = 1});
    tw_client_leave(story_player(0)->client);
    testbed_run(story.bed, SECONDS(1));
    cr_expect(count_boats() == 1 && stage_status().rules_errors == 0, "%s", stage.log);
}

Test(identity, boats_left_by_respawns_never_take_the_room_that_the_rules_are_promised) {
    stage_open((stage_desc){SEA(""), .server.max_players = 2, .bed.clients = 1});
    respawn_again_and_again(140);
    for (int i = 0; i < 64; i++) {
        char command[96];
        snprintf(command, sizeof command, "{'do': 'spawn', 'class': 'dinghy', 'at': [%d, 900]}",
                 10 * i);
        stage_command(command);
    }
}
