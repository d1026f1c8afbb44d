/* Building through the public calls, with real clients on the simulated link. */
#include "net/record/verify.h"
#include "net/snapshot/snapshot.h"
#include "sim/query/classes.h"
#include "tests/server/fixture.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tools/testbed/random_building.h"

#include <math.h>

TestSuite(built_boats, .init = folder_enter, .fini = stage_close);

#define YARD(more)                                                                              \
    "{'water': [{}], 'spawns': [{'class': 'raft', 'at': [0, 0], 'heading': 90}], 'classes': {"  \
    "'raft': {'deck': true, 'top_speed': 4, 'blocks': {'layers': [['###', '###', '###', '###'," \
    "'###']]}}}, 'boats': [{'name': 'a', 'class': 'raft', 'at': [0, 30]},"                      \
    "{'name': 'tug', 'class': 'launch', 'at': [20, 30]}]" more "}"

static const tw_client *world(void) {
    return tw_server_world(stage.server);
}

static tw_boat_id boat_named(const char *name) {
    return tw_server_find(stage.server, TW_KIND_BOAT, name);
}

static tw_hull_view hull_in(const tw_client *client, tw_boat_id boat) {
    tw_hull_view hull;
    cr_assert(tw_client_get_hull(client, boat, &hull, sizeof hull) == TW_OK);
    return hull;
}

static tw_additions_view additions_in(const tw_client *client) {
    tw_additions_view view;
    cr_assert(tw_client_get_additions(client, &view, sizeof view) == TW_OK);
    return view;
}

static void expect_same_additions(const tw_client *client) {
    const tw_additions_view theirs = additions_in(client), ours = additions_in(world());
    cr_assert(memcmp(&theirs, &ours, sizeof ours) == 0);
}

Test(built_boats, a_client_reads_the_blocks_and_sees_when_they_change) {
    stage_open((stage_desc){YARD(""), .bed.clients = 1});
    const tw_client *client = story_player(0)->client;
    const tw_boat_id boat = boat_named("a");
    cr_assert(hull_in(client, boat).revision == 0 && hull_in(client, boat).block_count == 15);
    cr_assert(hull_in(client, boat_named("tug")).block_count == 0);

    stage_command("{'do': 'build', 'boat': 'a', 'add': [[-1, 0, 0, 2]], 'remove': [[2, 0, 4]]}");
    testbed_run(story.bed, 200);
    const tw_hull_view hull = hull_in(client, boat);
    cr_assert(hull.revision != 0 && hull.low[0] == -1 && hull.high[0] == 2 && hull.beam == 4);
    cr_assert(hull.corner[0] == 1.5 && hull.corner[2] == 2.5 && hull.middle[0] == 0.5);
    cr_assert_float_eq(hull.mass, 16 * 615, 0.01);
    cr_assert_float_eq(hull.reserve, 15 * 1025 - 16 * 615, 100);
    int32_t blocks[2][4], found[4];
    cr_assert(tw_client_list_blocks(client, boat, *blocks, 2) == 15);
    cr_assert_arr_eq(blocks, ((int32_t[2][4]){{-1, 0, 0, 2}, {0, 0, 0, 1}}), sizeof blocks);
    cr_assert(tw_client_find_block(client, boat, (double[]){-2, -0.1, 28}, found) == TW_OK);
    cr_assert_arr_eq(found, blocks[0], sizeof found);

    double triangles[256][9], reach = 0;
    const uint32_t count = tw_client_get_boat_mesh(client, boat, *triangles, 256);
    for (uint32_t i = 0; i < count && i < 256; i++) {
        reach = fmax(reach, triangles[i][0]);
    }
    cr_assert_float_eq(reach, 2.5, 0.001);
    tw_seat_view seat;
    cr_assert(tw_client_get_boat_seat(client, boat, 0, &seat, sizeof seat) == TW_OK);
    cr_assert_float_eq(seat.position[1], 0.4, 0.001);
    story_expect_harmony();
}

Test(built_boats, a_blueprint_spawns_the_same_hull_and_uses_no_class) {
    stage_open((stage_desc){YARD(""), .bed.clients = 1});
    stage_command("{'do': 'build', 'boat': 'a', 'add': [[-1, 0, 0], [1, 1, 2, 3], [1, 0, -1]]}");
    const char *blueprint = NULL;
    char first[512], command[1024];
    cr_assert(tw_server_get_blueprint(stage.server, boat_named("a"), &blueprint) == TW_OK);
    snprintf(first, sizeof first, "%s", blueprint);
    snprintf(command, sizeof command, "{'do': 'spawn', 'at': [40, 40], 'blueprint': %s}", first);
    const tw_boat_id copy = stage_command(command);
    cr_assert(tw_server_get_blueprint(stage.server, copy, &blueprint) == TW_OK);
    cr_assert_str_eq(blueprint, first);
    testbed_run(story.bed, 300);
    cr_assert(hull_in(story_player(0)->client, copy).block_count == 18);
    cr_assert(stage_boat(copy).class_index == stage_boat(boat_named("a")).class_index);
    cr_assert(additions_in(world()).class_revision == 0);

    stage_command("{'do': 'remove', 'boat': 'a'}");
    testbed_run(story.bed, 300);
    cr_assert(additions_in(story_player(0)->client).built_boat_count == 1);
    cr_assert(tw_server_get_blueprint(stage.server, boat_named("tug"), &blueprint) ==
              TW_ERROR_ARGUMENT);
    story_expect_harmony();
}

Test(built_boats, a_part_that_is_cut_off_has_a_name_an_owner_and_an_event) {
    stage_open((stage_desc){YARD(""), .bed.clients = 1});
    cr_assert(tw_server_set_owner(stage.server, boat_named("a"), "ann") == TW_OK);
    const tw_boat_id part = stage_command(
        "{'do': 'build', 'boat': 'a', 'remove': [[0, 0, 1], [1, 0, 1], [2, 0, 1]], 'name': 'bow'}");
    testbed_run(story.bed, 300);
    cr_assert(part != 0 && boat_named("bow") == part &&
              stage_event(TW_EVENT_SPLIT, 0)->other == part);
    cr_assert_str_eq(tw_server_owner_of(stage.server, part), "ann");
    cr_assert(hull_in(story_player(0)->client, part).block_count == 3);
    story_expect_harmony();
}

Test(built_boats, a_bad_edit_is_refused_with_its_reason_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"'build', 'boat': 'tug', 'add': [[0, 0, 0]]",
         "boat: the class \"launch\" is not made of blocks"},
        {"'build', 'boat': 'a'", "needs add, remove or class"},
        {"'build', 'boat': 'a', 'add': [[0, 1, 0], [5, 0, 0]]",
         "add: [5, 0, 0] would not be joined"},
        {"'build', 'boat': 'a', 'add': [[0, 1, 0]], 'remove': [[0, 2, 0]]",
         "remove: [0, 2, 0] has no block"},
        {"'build', 'boat': 'a', 'add': [[0, 1, 0, 10]]", "add[0][3]: must be from 1 to 9, not 10"},
        {"'build', 'boat': 'a', 'add': [[0, 1.5, 0]]", "add[0][1]: must be a whole number"},
        {"'build', 'boat': 'a', 'add': [0, 1, 0]",
         "add[0]: must be [x, y, z] or [x, y, z, weight]"},
        {"'build', 'boat': 'a', 'add': [[0, 0, 300]]", "may span at most 256 each way"},
        {"'build', 'boat': 'a', 'class': 'launch'", "class: must be made of blocks of 1 m"},
        {"'build', 'boat': 'chip', 'remove': [[0, 0, 0]]", "would leave no block"},
        {"'build', 'boat': 'a', 'remove': [[0, 0, 1], [1, 0, 1], [2, 0, 1]]",
         "no room for more than 3 boats"},
        {"'spawn', 'at': [0, 0], 'blueprint': {'class': 'raft', 'layers': [['#x']]}",
         "blueprint.layers[0][0]: has an unknown mark"},
        {"'spawn', 'at': [0, 0], 'blueprint': {'layers': [['#']]}", "class: is required"},
        {"'define_class', 'name': 'raft', 'class': {}", "name: another class is called \"raft\""},
        {"'define_class', 'name': 'b', 'class': {'extends': 'rafts'}", "did you mean \"raft\""},
        {"'define_class', 'name': 'b', 'class': {'top_speed': 80}",
         "class.top_speed: cannot be reached"},
        {"'define_class', 'class': {}", "name: is required"},
        {"'add_solid', 'name': 'post'", "size"},
        {"'add_solid', 'name': 'post', 'center': [0, 0, 9], 'size': [1, 1, 1], 'properties': 3",
         "properties: "},
        {"'remove_solid', 'solid': 'post'", "no solid \"post\""},
    };
    stage_open((stage_desc){.level = YARD(", 'max_boats': 3")});
    stage_command("{'do': 'spawn', 'name': 'chip', 'class': 'raft', 'at': [9, 9], 'blueprint': "
                  "{'layers': [['#']]}}");
    const uint64_t hash = tw_server_hash(stage.server);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char command[256];
        snprintf(command, sizeof command, "{'do': %s}", cases[i][0]);
        const char *error = stage_bad_command(command);
        expect_text(error, cases[i][1]);
        cr_assert(tw_server_hash(stage.server) == hash, "%s", command);
    }
}

/* Gives numbered commands until one is refused, and says how many were not. */
static uint32_t count_until_refused(const char *before, const char *after, bool waits) {
    for (uint32_t count = 0;; count++) {
        char command[256];
        snprintf(command, sizeof command, "%s%u%s", before, count, after);
        const uint64_t hash = tw_server_hash(stage.server);
        if (tw_server_command(stage.server, command, NULL) != TW_OK) {
            cr_assert(tw_server_hash(stage.server) == hash);
            return count;
        }
        if (waits) {
            testbed_tick(story.bed);
        }
    }
}

Test(built_boats, edits_stop_at_the_stated_limits) {
    stage_open((stage_desc){.level = YARD("")});
    const char *const solid =
        "{\"do\": \"add_solid\", \"size\": [1, 1, 1], \"center\": [99, 0, 0], \"name\": \"";
    cr_assert(count_until_refused(solid, "\"}", false) == TW_MAX_EDITS_PER_SECOND);
    expect_text(tw_server_error(stage.server), "at most 200 edits a second");
    cr_assert(tw_server_command(stage.server, "{\"do\": \"remove_solid\", \"solid\": \"0\"}",
                                NULL) == TW_ERROR_FULL);
    testbed_run(story.bed, 1000);

    cr_assert(count_until_refused(solid, "b\"}", true) ==
              TW_MAX_ADDED_SOLIDS - TW_MAX_EDITS_PER_SECOND);
    expect_text(tw_server_error(stage.server), "at most 1024 solids");
    cr_assert(count_until_refused("{\"do\": \"define_class\", \"class\": {}, \"name\": \"", "\"}",
                                  true) ==
              TW_MAX_CLASSES - additions_in(world()).level_class_count);
    expect_text(tw_server_error(stage.server), "at most 256 classes");
    cr_assert(count_until_refused("{\"do\": \"build\", \"boat\": \"a\", \"add\": [[1, 0, ", "]]}",
                                  true) == 152);
    expect_text(tw_server_error(stage.server), "within 150 m of the boat's position");
}

Test(built_boats, a_hull_takes_its_most_blocks_and_no_more) {
    static char command[1 << 16];
    stage_open((stage_desc){.level = YARD("")});
    char *end =
        command + sprintf(command, "{\"do\": \"spawn\", \"name\": \"big\", \"class\": \"raft\", "
                                   "\"at\": [300, 0], \"blueprint\": {\"layers\": [");
    for (int row = 0; row < 4 * 128; row++) {
        end += sprintf(end, "%s\"################################\"",
                       row == 0         ? "["
                       : row % 128 == 0 ? "], ["
                                        : ",");
    }
    sprintf(end, "]]}}");
    cr_assert(tw_server_command(stage.server, command, NULL) == TW_OK, "%s",
              tw_server_error(stage.server));
    cr_assert(hull_in(world(), boat_named("big")).block_count == TW_MAX_HULL_BLOCKS);
    const char *error = stage_bad_command("{'do': 'build', 'boat': 'big', 'add': [[0, 4, 0]]}");
    expect_text(error, "from 1 to 16384 blocks, not 16385");
}

static uint32_t points_of_route(void) {
    uint32_t count = 0;
    cr_assert(tw_server_route(stage.server, (double[]){-60, -50}, (double[]){60, -50}, "launch",
                              NULL, 0, &count) == TW_OK);
    return count;
}

Test(built_boats, routes_and_clients_notice_solids_come_and_go) {
    stage_open((stage_desc){YARD(""), .bed.clients = 1});
    const tw_client *client = story_player(0)->client;
    tw_solid_view solid;
    cr_assert(points_of_route() == 2);
    stage_command("{'do': 'add_solid', 'name': 'wall', 'center': [0, 0, -50], 'size': [2, 9, 40]}");
    stage_command("{'do': 'add_solid', 'name': 'buoy', 'center': [99, 0, 99], 'size': [1, 1, 1]}");
    testbed_run(story.bed, 200);
    cr_assert(points_of_route() > 2);
    cr_assert(tw_client_get_solid(client, 0, &solid, sizeof solid) == TW_OK);
    cr_assert(strcmp(solid.name, "wall") == 0 && solid.enabled && solid.revision != 0);
    cr_assert(tw_client_get_solid_mesh(client, 0, NULL, 0) == 12);

    stage_command("{'do': 'remove_solid', 'solid': 'wall'}");
    testbed_run(story.bed, 200);
    cr_assert(points_of_route() == 2);
    cr_assert(tw_client_get_solid(client, 0, &solid, sizeof solid) == TW_OK && !solid.enabled);
    stage_command("{'do': 'add_solid', 'name': 'post', 'center': [9, 0, 99], 'size': [1, 1, 1]}");
    const char *error = stage_bad_command("{'do': 'remove_solid', 'solid': 'wall'}");
    expect_text(error, "is not in the world");
}

/* As "owner index name key=json;" for each. */
static const char *properties_in(const tw_client *client) {
    static char text[512];
    size_t used = 0;
    tw_property each;
    for (uint32_t i = 0; i < tw_client_count_properties(client); i++) {
        cr_assert(tw_client_get_property(client, i, &each, sizeof each) == TW_OK);
        const uint32_t own =
            each.owner == TW_OWNER_CLASS ? additions_in(client).level_class_count : 0;
        used += (size_t)snprintf(text + used, sizeof text - used, "%u %u %s %s=%s;", each.owner,
                                 each.index - own, each.name, each.key, each.json);
    }
    text[used] = '\0';
    return text;
}

Test(built_boats, what_is_added_has_properties_for_the_rules_and_clients_and_after_a_resume) {
#define POST "{'do': 'add_solid', 'center': [0, 0, 60], 'size': [1, 1, 1], 'name': "
    stage_open((stage_desc){YARD(", 'properties': {'tide': 1}"),
                            "function on.message() print(game.properties('solids', 'post').tint, "
                            "game.properties('classes', 'punt').cost[2]) end",
                            .server.record = "yard.twr", .bed.clients = 1});
    stage_command(POST "'gone', 'properties': {'a': 1}}");
    stage_command(POST "'post', 'properties': {'tint': 'red', 'b': 2}}");
    stage_command(
        "{'do': 'define_class', 'name': 'punt', 'class': {'properties': {'cost': [3,4]}}}");
    stage_command("{'do': 'define_class', 'name': 'heir', 'class': {'extends': 'punt'}}");
    stage_command("{'do': 'remove_solid', 'solid': 'gone'}");
    stage_command("{'do': 'solid', 'solid': 'post', 'enabled': false}");
    tw_client_send_game_message(story_player(0)->client, "?", 1);
    testbed_run(story.bed, 300);
    const char *all = "0 0  tide=1;1 0 punt cost=[3,4];5 1 post tint=\"red\";5 1 post b=2;";
    cr_assert_str_eq(properties_in(story_player(0)->client), all);
    expect_text(stage.log, "red 4");
    stage_end();
    stage_open((stage_desc){.server.resume = "yard.twr", .bed.clients = 1});
    cr_assert_str_eq(properties_in(story_player(0)->client), all);
}

Test(built_boats, an_edit_of_one_block_costs_under_fifty_bytes_at_a_round_trip_of_200_ms) {
    stage_open((stage_desc){YARD(""), .bed = {.clients = 1, .weather.lag_ms = 200}});
    stage_command("{'do': 'build', 'boat': 'a', 'add': [[1, 1, 0]]}");
    testbed_run(story.bed, SECONDS(2));
    const double quiet = story_bytes_per_snapshot(1000);
    stage_command("{'do': 'build', 'boat': 'a', 'add': [[1, -1, 2, 2]]}");
    const double bytes = (story_bytes_per_snapshot(1000) - quiet) * SNAPSHOTS_PER_SECOND;
    cr_assert(bytes > 0 && bytes < 50, "%g", bytes);
    expect_same_additions(story_player(0)->client);
    story_expect_harmony();
}

Test(built_boats, what_changed_before_the_first_tick_reaches_clients_after_a_resume) {
    stage_open((stage_desc){.level = YARD("")});
    stage_command("{'do': 'build', 'boat': 'a', 'add': [[0, 1, 0]]}");
    stage_command("{'do': 'wind', 'speed': 5}");
    cr_assert(stage_status().tick == 0 && tw_server_save(stage.server, "early.twr") == TW_OK);
    stage_end();
    stage_open((stage_desc){.server.resume = "early.twr", .bed.clients = 1});
    story_expect_harmony();
    expect_same_additions(story_player(0)->client);
}

Test(built_boats, a_resume_into_an_edited_level_keeps_what_was_built) {
    stage_open((stage_desc){YARD(""), .server.record = "yard.twr"});
    stage_command("{'do': 'define_class', 'name': 'punt', 'class': {'extends': 'raft', 'drive': "
                  "'oars', 'top_speed': 2}}");
    stage_command("{'do': 'build', 'boat': 'a', 'class': 'punt', 'add': [[1, 0, -1]]}");
    stage_command("{'do': 'add_solid', 'name': 'post', 'center': [9, 0, 99], 'size': [1, 1, 1]}");
    testbed_run(story.bed, 500);
    const tw_boat_view before = stage_boat(boat_named("a"));
    stage_end();

    stage_open((stage_desc){YARD(", 'solids': [{'center': [-99, 0, 0], 'size': [1, 1, 1]}]"),
                            .server.resume = "yard.twr"});
    tw_class_view class;
    const tw_boat_view after = stage_boat(boat_named("a"));
    cr_assert(tw_client_get_class(world(), after.class_index, &class, sizeof class) == TW_OK);
    cr_assert(strcmp(class.name, "punt") == 0 && hull_in(world(), after.id).block_count == 16);
    cr_assert_float_eq(after.position[2], before.position[2], 0.1);
    stage_command("{'do': 'remove_solid', 'solid': 'post'}");
    stage_command("{'do': 'spawn', 'class': 'punt', 'at': [50, 50]}");
}

/* ---- Sixteen builders ---- */

enum {
    BUILDERS = 16
};

static uint32_t edits, cuts;

/* A client asks by a message, which names the boat; the rules choose the blocks. */
static void build_on_request(void *random, tw_server *server, const tw_server_event *event) {
    (void)server;
    sim_id boat = 0;
    random_edit edit;
    if (event->type != TW_EVENT_MESSAGE) {
        return;
    }
    memcpy(&boat, event->data, sizeof boat);
    if (random_edit_of_boat(&edit, match_world(story.match), random, boat) &&
        match_edit(story.match, &edit.command, NULL)) {
        edits++;
        cuts += edit.command.as.build.parts.count;
    }
}

/* Each asks about four times a second, for a boat in view that is not their own. */
static void build_for(uint32_t ticks, random_stream *random) {
    for (uint32_t tick = 0; tick < ticks; tick++) {
        const testbed_player *player = story_player(random_below(random, BUILDERS));
        tw_boat_id boats[64];
        const uint32_t count = tw_client_list_boats(player->client, boats, 64);
        const tw_boat_id boat =
            count > 0 ? boats[random_below(random, count < 64 ? count : 64)] : 0;
        if (boat != 0 && boat != story_status(player).boat) {
            tw_client_send_game_message(player->client, &boat, sizeof boat);
        }
        testbed_tick(story.bed);
    }
}

Test(built_boats, sixteen_clients_build_on_each_others_moving_boats_over_a_bad_link) {
    random_stream random = {19};
    const link_weather bad = {
        .lag_ms = 200, .jitter_ms = 60, .loss_percent = 10, .duplicate_percent = 2};
    const tw_hooks hooks = {.context = &random, .event = build_on_request};
    stage_open((stage_desc){
        YARD(", 'view_distance': 40"), .hooks = hooks, .server.record = "yard.twr",
        .bed = {.seed = 19, .clients = BUILDERS, .weather = bad, .habit = HABIT_KEYS}});
    stage_command(
        "{'do': 'define_class', 'name': 'punt', 'class': {'extends': 'raft', 'top_speed': 3}}");
    build_for(200, &random);
    const testbed_player *late = testbed_join(story.bed, NULL);
    build_for(160, &random);
    cr_assert(story_status(late).state == TW_STATE_PLAYING, "it joined while they built");
    testbed_heal(story.bed);
    testbed_run(story.bed, 1000);
    story_expect_harmony();
    cr_assert(edits > 200 && cuts > 2, "%u edits, %u cuts", edits, cuts);
    for (uint32_t i = 0; i <= BUILDERS; i++) {
        expect_same_additions(story_player(i)->client);
    }
    const tw_additions_view built = additions_in(world());
    stage_end();
    cr_assert(twr_verify("yard.twr", SIM_PATH_SCALAR).status == TWR_ENDED);

    stage_open((stage_desc){.server.resume = "yard.twr", .bed.clients = 1});
    cr_assert(additions_in(world()).hull_revision == built.hull_revision);
    stage_command("{'do': 'spawn', 'class': 'punt', 'at': [90, 90]}");
    testbed_run(story.bed, 300);
    expect_same_additions(story_player(0)->client);
    story_expect_harmony();
}

Test(built_boats, a_client_joins_and_keeps_up_at_the_most_edits_a_second) {
    random_stream random = {4};
    const link_weather bad = {.lag_ms = 200, .jitter_ms = 40, .loss_percent = 5};
    stage_open(
        (stage_desc){YARD(", 'max_boats': 200"), .bed = {.seed = 4, .clients = 1, .weather = bad}});
    const testbed_player *late = NULL;
    for (int tick = 0; tick < 240; tick++) {
        random_edit edit;
        for (sim_problem problem = {0}; !problem.transient;) {
            cr_assert(random_edit_make(&edit, match_world(story.match), &random, COMMAND_BUILD, 0));
            match_edit(story.match, &edit.command, &problem);
        }
        late = tick == 30 ? testbed_join(story.bed, NULL) : late;
        testbed_tick(story.bed);
    }
    cr_assert(story_status(late).state == TW_STATE_PLAYING);
    for (uint32_t i = 0; i < 2; i++) {
        const uint64_t behind = story_tick() - story_status(story_player(i)).confirmed_tick;
        cr_assert(behind < 60, "%u ticks behind", (unsigned)behind);
    }
    testbed_heal(story.bed);
    testbed_run(story.bed, 1000);
    story_expect_harmony();
}

Test(built_boats, a_recording_seeks_to_any_edit_and_a_diff_names_the_hull) {
    uint64_t hashes[2];
    for (int weight = 1; weight <= 2; weight++) {
        char command[128];
        snprintf(command, sizeof command, "{'do': 'build', 'boat': 'a', 'add': [[1, 1, 2, %d]]}",
                 weight);
        stage_open((stage_desc){YARD(""), .server.record = weight == 1 ? "a.twr" : "b.twr"});
        stage_command("{'do': 'build', 'boat': 'a', 'add': [[1, 0, -1]]}");
        testbed_run(story.bed, SECONDS(16));
        stage_command(command);
        testbed_run(story.bed, SECONDS(1));
        hashes[weight - 1] = tw_server_hash(stage.server);
        stage_end();
    }
    twr_replay replay;
    cr_assert(twr_replay_open_file(&replay, "a.twr", SIM_PATH_BEST));
    const uint64_t ticks[] = {17 * 60, 15 * 60 + 30, 0, 17 * 60}, blocks[] = {17, 16, 0, 17};
    for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++) {
        cr_assert(twr_replay_seek(&replay, ticks[i]), "%s", replay.problem.message);
        const sim_addition *hull = world_built_hull(replay.world, id_of_placed(0));
        cr_assert((hull != NULL ? hull->block_count : 0) == blocks[i]);
    }
    cr_assert(world_hash(replay.world) == hashes[0] && hashes[0] != hashes[1]);
    twr_replay_close(&replay);
    program diff = PROGRAM_RUN("replay", "diff", "a.twr", "b.twr", "--json");
    expect_text(diff.out, "\"name\": \"a\", \"field\": \"hull\"");
    program_free(&diff);
}
