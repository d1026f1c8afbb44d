/* What stories on the testbed share. Any failure here fails the test. */
#ifndef TESTS_NET_STORY_H
#define TESTS_NET_STORY_H

#include "net/snapshot/entity_set.h"
#include "tools/testbed/testbed.h"

#include <criterion/criterion.h>

/* Open water, with one spawn of a launch that heads east. `more` is further keys, each after a
 * comma. */
#define OPEN_SEA(more)                                                                     \
    "{\"water\": [{}], \"spawns\": [{\"class\": \"launch\", \"at\": [0, 0], \"heading\": " \
    "90}]" more "}"

enum {
    STORY_MAX_EVENTS = 4096
};

/* Criterion gives each test a process, so one story is told at a time:
 *
 *   TestSuite(name, .fini = story_close); */
typedef struct story_state {
    sim_level *level;
    net_testbed *bed;
    server_session *session;
    server_match *match;
    uint32_t event_count;
    struct story_event {
        match_event_type type;
        uint64_t tick;
        sim_id person;
        char name[NAME_CAPACITY];
        char reason[256];
        sim_event world;
    } events[STORY_MAX_EVENTS]; /* The first that the match reported. */
} story_state;

extern story_state story;

/* `level` is JSON or a stock name. */
net_testbed *story_open(const char *level, testbed_desc desc);
void story_close(void);

/* Runs until every client has either started to play or closed. */
void story_settle(void);

/* The clients agree with the server, and nobody has met a desync or a malformed message. */
void story_expect_harmony(void);

testbed_player *story_player(uint32_t index);
tw_client_status story_status(const testbed_player *player);
tw_client_stats story_stats(const testbed_player *player);
tw_boat_view story_view(const testbed_player *player, tw_boat_id boat);
void story_hold(const testbed_player *player, tw_input input);

/* As the server has them. */
uint64_t story_tick(void);
sim_person story_person(const testbed_player *player);
sim_boat story_boat(const testbed_player *player);

/* What its latest snapshot left it holding. */
const entity_set *story_exact_view(const testbed_player *player);

/* Runs for so long, and gives the mean size of the snapshots that were sent. */
double story_bytes_per_snapshot(uint32_t milliseconds);

uint32_t story_count_events(match_event_type type);

/* Commands that must be accepted. Positions are whole metres. */
void story_apply(const sim_command *command);
sim_id story_spawn(const char *class, int x, int z, int heading);
void story_drive(sim_id boat, decimal throttle, decimal rudder);
void story_pile_up(int boats); /* Launches under way, overlapping, around the origin. */
void story_amount(command_type type, sim_id boat, decimal amount);
void story_remove(sim_id boat);
void story_seat(sim_id person, sim_id boat);

#endif
