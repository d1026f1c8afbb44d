/* Whole bots on real clients, in simulated time. */
#include "server/bots/behaviour.h"
#include "tests/net/story.h"

#include <math.h>

TestSuite(behaviour, .fini = story_close);

enum {
    MAX_BOTS = 16
};

static bot_behaviour skippers[MAX_BOTS];

static void muster(const char *level, uint32_t count, crowd_mood mood) {
    story_open(level, (testbed_desc){.clients = count, .weather.lag_ms = 60});
    story_settle();
    for (uint32_t i = 0; i < count; i++) {
        skippers[i] = behaviour_make(i + 1, PILOT_KEYS, mood);
    }
}

static void play(int seconds) {
    for (int tick = 0; tick < seconds * 60; tick++) {
        for (uint32_t i = 0; i < testbed_player_count(story.bed); i++) {
            const testbed_player *player = story_player(i);
            story_hold(player, behaviour_play(&skippers[i], player->client, player->now_seconds));
        }
        testbed_tick(story.bed);
    }
}

static uint32_t count_world_events(event_type type) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < story.event_count; i++) {
        count += story.events[i].type == MATCH_WORLD && story.events[i].world.type == type;
    }
    return count;
}

Test(behaviour, walks_round_a_wall_swims_out_boards_and_drives_off) {
    muster("{\"water\": [{}], \"solids\": [{\"center\": [0, 0, 0], \"size\": [30, 1, 30]}, "
           "{\"center\": [6, 2, 0], \"size\": [1, 4, 8]}], \"boats\": [{\"class\": \"launch\", "
           "\"at\": [40, 0]}], \"spawns\": [{\"at\": [0, 0]}]}",
           1, MOOD_CALM);
    play(35);
    const sim_boat boat = story_boat(story_player(0));
    cr_assert(skippers[0].tally.boardings == 1 && hypot(boat.vx, boat.vz) > 4 * ONE(20));
}

Test(behaviour, beats_to_a_goal_that_is_dead_to_windward) {
    muster("{\"water\": [{}], \"wind\": {\"speed\": 7, \"from\": 0}, \"spawns\": [{\"class\": "
           "\"sloop\", \"at\": [0, 0]}]}",
           1, MOOD_CALM);
    bot_pilot *pilot = &skippers[0].pilot;
    pilot->goal[1] = -200;
    pilot->goal_end_seconds = INFINITY;
    for (int seconds = 0; pilot->goal_end_seconds == INFINITY; seconds++) {
        cr_assert(seconds < 200, "it got no farther than z = %d",
                  story_boat(story_player(0)).z >> 16);
        play(1);
    }
    cr_assert(story_boat(story_player(0)).z < -160 * ONE(16));
}

Test(behaviour, takes_the_coves_amphibian_down_the_slipway) {
    muster("cove", 1, MOOD_CALM);
    const sim_id newt = id_of_placed(4);
    story_seat(story_person(story_player(0)).id, newt);
    play(20);
    const sim_boat boat = story_boat(story_player(0));
    cr_assert(count_world_events(EVENT_ENTERED_WATER) == 1 && boat.id == newt);
    cr_assert((boat.flags & BOAT_AFLOAT) && boat.health == ONE(24));
}

static bool has_come_back(uint32_t bot) {
    return skippers[bot].tally.sinkings > 0 && story_person(story_player(bot)).boat != 0;
}

Test(behaviour, in_a_brawl_bots_ram_board_sink_and_come_back_in_step_with_the_server) {
    muster("cove", MAX_BOTS, MOOD_BRAWL);
    behaviour_tally sum = {0};
    bool came_back = false;
    for (int seconds = 0; sum.collisions < 10 || sum.boardings < 3 || !came_back; seconds++) {
        cr_assert(seconds < 240, "%d collisions, %d boardings", (int)sum.collisions,
                  (int)sum.boardings);
        play(1);
        sum = (behaviour_tally){0};
        for (uint32_t i = 0; i < MAX_BOTS; i++) {
            sum.collisions += skippers[i].tally.collisions;
            sum.boardings += skippers[i].tally.boardings;
            came_back |= has_come_back(i);
        }
    }
    cr_assert(count_world_events(EVENT_SUNK) >= 1);
    story_expect_harmony();
}
