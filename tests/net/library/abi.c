#include "tests/net/story.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

TestSuite(library, .fini = story_close);

static void expect_refusal(tw_client_desc desc, tw_result result, const char *words) {
    tw_client *client = NULL;
    char error[256];
    cr_assert(tw_client_create(&desc, &client, error, sizeof error) == result);
    cr_assert(client == NULL && strstr(error, words), "%s", error);
}

Test(library, says_why_it_cannot_create_a_client) {
    const uint32_t size = sizeof(tw_client_desc);
    expect_refusal((tw_client_desc){0}, TW_ERROR_ARGUMENT, "size");
    expect_refusal((tw_client_desc){size, .name = "two\nlines"}, TW_ERROR_ARGUMENT, "name: ");
    expect_refusal((tw_client_desc){size, .name = "\xff"}, TW_ERROR_ARGUMENT, "UTF-8");
    expect_refusal((tw_client_desc){size, .flags = 1 << 20}, TW_ERROR_ARGUMENT, "a flag");
    expect_refusal((tw_client_desc){size, .loss_percent = NAN}, TW_ERROR_ARGUMENT, "loss_percent");
    setenv("TRUEWAKE_SIMD", "abacus", 1);
    expect_refusal((tw_client_desc){.size = size}, TW_ERROR_UNSUPPORTED, "TRUEWAKE_SIMD");
}

Test(library, a_scalar_client_agrees_with_any_server) {
    setenv("TRUEWAKE_SIMD", "scalar", 1);
    story_open("cove", (testbed_desc){.clients = 3, .habit = HABIT_KEYS});
    testbed_run(story.bed, SECONDS(5));
    story_expect_harmony();
}

Test(library, serves_callers_with_older_and_newer_structs) {
    story_open(OPEN_SEA(""), (testbed_desc){0});
    const tw_client_desc old = {.size = 2 * sizeof(uint32_t), .name = "beyond\nits size"};
    const testbed_player *player = testbed_join(story.bed, &old);
    story_settle();

    tw_client_status status[2];
    memset(status, 0xaa, sizeof status);
    cr_assert(tw_client_get_status(player->client, status, sizeof(uint32_t)) == TW_OK);
    cr_assert(status[0].state == TW_STATE_PLAYING && status[0].close_reason == 0xaaaaaaaa);
    cr_assert(tw_client_get_status(player->client, status, sizeof status) == TW_OK);
    cr_assert(status[0].boat != 0 && status[1].tick == 0);
}

Test(library, answers_bad_arguments_with_errors) {
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 1});
    tw_client *client = story_player(0)->client;
    tw_boat_view boat;
    tw_class_view class;
    tw_probe probe;
    cr_assert(tw_client_get_boat(client, 1, &boat, sizeof boat) == TW_ERROR_NOT_READY);
    story_settle();
    cr_assert(tw_client_get_boat(NULL, 1, &boat, sizeof boat) == TW_ERROR_ARGUMENT);
    cr_assert(tw_client_get_boat(client, 0, &boat, sizeof boat) == TW_ERROR_NOT_FOUND);
    cr_assert(tw_client_get_boat(client, UINT32_MAX, &boat, sizeof boat) == TW_ERROR_NOT_FOUND);
    cr_assert(tw_client_get_class(client, 999, &class, sizeof class) == TW_ERROR_NOT_FOUND);
    cr_assert(tw_client_get_stats(client, NULL, 8) == TW_ERROR_ARGUMENT);
    cr_assert(tw_client_probe(client, NAN, 0, &probe, sizeof probe) == TW_ERROR_ARGUMENT);
    cr_assert(tw_client_probe(client, INFINITY, -1e30, &probe, sizeof probe) == TW_OK);
    cr_assert(tw_client_update(client, INFINITY) == TW_ERROR_ARGUMENT);
    cr_assert(tw_client_set_input(client, &(tw_input){sizeof(tw_input), .rudder = NAN}) ==
              TW_ERROR_ARGUMENT);
    cr_assert(tw_client_receive(client, 2, "", 0, 0) == TW_ERROR_ARGUMENT);
    cr_assert_str_eq(tw_result_text(-1), tw_result_text(99));
}

Test(library, shows_the_level_boats_and_people_in_real_units) {
    story_open("{\"name\": \"Pond\", \"size\": [600, 400], \"person_mass\": 0, \"terrain\": "
               "{\"height\": -7}, \"water\": "
               "[{\"surface\": 2}], \"classes\": {\"tug\": {\"extends\": \"launch\", \"model\": "
               "\"tug.glb\", \"seats\": "
               "[{\"role\": \"helm\", \"position\": [0.5, 1, -2]}]}}, \"spawns\": [{\"class\": "
               "\"tug\", \"at\": [30, -40], \"heading\": 270}, {\"at\": [5, 6], \"heading\": 45}]}",
               (testbed_desc){.clients = 2});
    testbed_run(story.bed, SECONDS(2));
    const tw_client *client = story_player(0)->client;
    const tw_client_status status = story_status(story_player(0));

    tw_level_view level;
    cr_assert(tw_client_get_level(client, &level, sizeof level) == TW_OK);
    cr_assert(strcmp(level.name, "Pond") == 0 && level.size[1] == 400 && level.height_min == -7);
    tw_probe probe;
    cr_assert(tw_client_probe(client, 0, 0, &probe, sizeof probe) == TW_OK);
    cr_assert(probe.surface == 2 && probe.depth == 9 && probe.solid == -1);

    const tw_boat_view boat = story_view(story_player(0), status.boat);
    tw_class_view class;
    cr_assert(tw_client_get_class(client, boat.class_index, &class, sizeof class) == TW_OK);
    cr_assert(strcmp(class.name, "tug") == 0 && class.length == 5 && class.top_speed == 8);
    cr_assert_str_eq(class.model, "tug.glb");
    cr_assert(boat.seats[0] == status.person && boat.health == 1 && (boat.flags & TW_BOAT_AFLOAT));
    cr_assert_float_eq(boat.position[1], 2, 0.01);
    cr_assert_float_eq(boat.heading, 270, 0.01);

    /* Heading west, the stern is to the east and port is to the south. */
    tw_person_view person;
    cr_assert(tw_client_get_person(client, status.person, &person, sizeof person) == TW_OK);
    cr_assert(person.stance == TW_STANCE_SEATED && person.boat == status.boat);
    cr_assert_float_eq(person.position[0], 32, 0.01);
    cr_assert_float_eq(person.position[1], 3, 0.01);
    cr_assert_float_eq(person.position[2], -39.5, 0.01);

    const tw_person_id swimmer = story_status(story_player(1)).person;
    cr_assert(tw_client_get_person(client, swimmer, &person, sizeof person) == TW_OK);
    cr_assert_float_eq(person.position[2], 6, 0.01);
    cr_assert_float_eq(person.heading, story_person(story_player(1)).heading * 360.0 / 65536, 0.01);
}
