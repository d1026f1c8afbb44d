#include "tests/net/story.h"

#include "levels/load.h"
#include "net/library/library.h"
#include "sim/step/decide.h"

#include <stdio.h>

story_state story;

static void note_event(void *context, const match_event *event) {
    (void)context;
    if (story.event_count < STORY_MAX_EVENTS) {
        struct story_event *noted = &story.events[story.event_count++];
        *noted =
            (struct story_event){.type = event->type, .tick = event->tick, .person = event->person};
        snprintf(noted->name, sizeof noted->name, "%s", event->profile->name);
        snprintf(noted->reason, sizeof noted->reason, "%s", event->reason);
        noted->world = event->world != NULL ? *event->world : (sim_event){0};
    }
}

net_testbed *story_open(const char *level, testbed_desc desc) {
    static level_report report;
    story.level = level[0] == '{' ? level_parse(level, &report) : level_load(level, &report);
    cr_assert(story.level, "%s", report.lines[0]);
    desc.match.level = story.level;
    desc.match.observer.event = note_event;
    sim_problem problem = {0};
    story.bed = testbed_open(&desc, &problem);
    cr_assert(story.bed, "%s", problem.message);
    story.session = testbed_session(story.bed);
    story.match = testbed_match(story.bed);
    return story.bed;
}

void story_close(void) {
    testbed_close(story.bed);
    level_destroy(story.level);
    story.bed = NULL;
    story.level = NULL;
    story.event_count = 0;
}

void story_settle(void) {
    const uint64_t deadline =
        story_tick() + 30 * level_tick_rate(world_level(match_world(story.match)));
    for (uint32_t i = 0; i < testbed_player_count(story.bed); i++) {
        while (story_status(story_player(i)).state < TW_STATE_PLAYING) {
            cr_assert(story_tick() < deadline, "client %u never joined", i);
            testbed_tick(story.bed);
        }
    }
}

void story_expect_harmony(void) {
    cr_assert(testbed_agrees(story.bed), "%s", testbed_first_difference(story.bed));
    cr_assert(testbed_totals(story.bed).desyncs == 0);
    cr_assert(testbed_totals(story.bed).malformed == 0);
    cr_assert(session_count(story.session).desyncs == 0);
    cr_assert(session_count(story.session).malformed == 0);
}

testbed_player *story_player(uint32_t index) {
    return testbed_player_at(story.bed, index);
}

tw_client_status story_status(const testbed_player *player) {
    tw_client_status status;
    cr_assert(tw_client_get_status(player->client, &status, sizeof status) == TW_OK);
    return status;
}

tw_client_stats story_stats(const testbed_player *player) {
    tw_client_stats stats;
    cr_assert(tw_client_get_stats(player->client, &stats, sizeof stats) == TW_OK);
    return stats;
}

tw_boat_view story_view(const testbed_player *player, tw_boat_id boat) {
    tw_boat_view view;
    cr_assert(tw_client_get_boat(player->client, boat, &view, sizeof view) == TW_OK,
              "boat %u is not in view at tick %llu", boat, (unsigned long long)story_tick());
    return view;
}

void story_hold(const testbed_player *player, tw_input input) {
    input.size = sizeof input;
    cr_assert(tw_client_set_input(player->client, &input) == TW_OK);
}

uint64_t story_tick(void) {
    return world_tick(match_world(story.match));
}

sim_person story_person(const testbed_player *player) {
    sim_person person;
    cr_assert(
        world_get_person(match_world(story.match), (sim_id)story_status(player).person, &person));
    return person;
}

sim_boat story_boat(const testbed_player *player) {
    sim_boat boat;
    cr_assert(world_get_boat(match_world(story.match), story_person(player).boat, &boat));
    return boat;
}

const entity_set *story_exact_view(const testbed_player *player) {
    return &player->client->core->replica.latest->states;
}

double story_bytes_per_snapshot(uint32_t milliseconds) {
    const session_counters before = session_count(story.session);
    testbed_run(story.bed, milliseconds);
    const session_counters after = session_count(story.session);
    return (double)(after.snapshot_bytes - before.snapshot_bytes) /
           (double)(after.snapshots - before.snapshots);
}

uint32_t story_count_events(match_event_type type) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < story.event_count; i++) {
        count += story.events[i].type == type;
    }
    return count;
}

void story_apply(const sim_command *command) {
    sim_problem problem = {0};
    cr_assert(match_apply(story.match, command, &problem), "%s: %s", problem.path, problem.message);
}

sim_id story_spawn(const char *class, int x, int z, int heading) {
    sim_command command = command_make(COMMAND_SPAWN);
    spawn_command *spawn = &command.as.spawn;
    spawn->boat = decide_id(match_world(story.match), ENTITY_BOAT);
    spawn->class = level_find_class(story.level, class);
    spawn->at[0] = UNITS(x);
    spawn->at[2] = UNITS(z);
    spawn->heading = UNITS(heading);
    story_apply(&command);
    return (sim_id)spawn->boat;
}

void story_drive(sim_id boat, decimal throttle, decimal rudder) {
    sim_command command = command_make(COMMAND_HELM);
    command.as.helm.boat = boat;
    command.as.helm.throttle = throttle;
    command.as.helm.rudder = rudder;
    story_apply(&command);
}

void story_pile_up(int boats) {
    for (int i = 0; i < boats; i++) {
        story_drive(story_spawn("launch", i % 15 * 2 - 14, i / 15 * 3 - 20, 0), UNITS(1), MILLI(i));
    }
}

void story_amount(command_type type, sim_id boat, decimal amount) {
    sim_command command = command_make(type);
    command.as.damage = (amount_command){.boat = boat, .amount = amount};
    story_apply(&command);
}

void story_remove(sim_id boat) {
    sim_command command = command_make(COMMAND_REMOVE);
    command.as.remove.boat = boat;
    story_apply(&command);
}

void story_seat(sim_id person, sim_id boat) {
    sim_command command = command_make(COMMAND_SEAT);
    command.as.seat.person = person;
    command.as.seat.boat = boat;
    story_apply(&command);
}
