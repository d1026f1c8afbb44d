/* More events in a tick than the rules hear in one. */
#include "tests/server/fixture.h"

#include "server/library/server_state.h"

#include <stdlib.h>

enum {
    BOATS = 20,
    TRIGGERS = 500,
    ENTRIES = BOATS * TRIGGERS,
};

TestSuite(backlog, .init = folder_enter, .fini = stage_close);

typedef struct hearing {
    uint32_t entries, exits, in_this_tick, most_in_a_tick;
    uint64_t last_tick;
    bool is_inside[BOATS + 1][TRIGGERS];
    bool leaver_had_a_person;
} hearing;

static hearing heard;

static void hear(void *context, tw_server *server, const tw_server_event *event) {
    (void)context;
    if (event->type != TW_EVENT_RESUME) {
        cr_assert_geq(event->tick, heard.last_tick, "type %u is out of order", event->type);
        heard.last_tick = event->tick;
    }
    heard.in_this_tick++;
    if (event->type == TW_EVENT_ENTER || event->type == TW_EVENT_EXIT) {
        const bool enters = event->type == TW_EVENT_ENTER;
        bool *is_inside = &heard.is_inside[id_slot((sim_id)event->boat)][event->trigger];
        cr_assert_neq(*is_inside, enters, "boat %u, trigger %u", event->boat, event->trigger);
        *is_inside = enters;
        ++*(enters ? &heard.entries : &heard.exits);
    }
    if (event->type == TW_EVENT_LEAVE) {
        heard.leaver_had_a_person =
            world_find(server->game.world, ENTITY_PERSON, (sim_id)event->person) >= 0;
    }
}

static void end_tick(void *context, tw_server *server) {
    (void)context, (void)server;
    heard.most_in_a_tick =
        heard.in_this_tick > heard.most_in_a_tick ? heard.in_this_tick : heard.most_in_a_tick;
    heard.in_this_tick = 0;
}

static const tw_hooks hooks = {.event = hear, .tick = end_tick};

/* The boats lie far to the west of the triggers, which are all one disc. */
static void open_level(tw_server_desc server, uint32_t clients) {
    static char level[TRIGGERS * 64 + BOATS * 64];
    FILE *out = fmemopen(level, sizeof level, "w");
    fputs("{'water': [{}], 'spawns': [{'at': [-900, 900]}], 'boats': [", out);
    for (int i = 0; i < BOATS; i++) {
        fprintf(out, "{'name': 'b%d', 'class': 'launch', 'at': [-800, %d]},", i, 20 * i);
    }
    fputs("], 'triggers': [", out);
    for (int i = 0; i < TRIGGERS; i++) {
        fprintf(out, "{'name': 't%d', 'shape': 'disc', 'radius': 500},", i);
    }
    fputs("]}", out);
    fclose(out);
    stage_open((stage_desc){level, .hooks = hooks, .server = server, .bed.clients = clients});
}

static void place_all(int x) {
    for (int i = 0; i < BOATS; i++) {
        char command[128];
        snprintf(command, sizeof command, "{'do': 'place', 'boat': 'b%d', 'position': [%d, 0, %d]}",
                 i, x, 20 * i);
        stage_command(command);
    }
}

static void run_ticks(int count) {
    for (int i = 0; i < count; i++) {
        tw_server_tick(stage.server);
    }
}

static uint32_t count_inside(void) {
    return tw_server_list_inside(stage.server, TW_KIND_BOAT, TRIGGERS - 1, NULL, 0);
}

Test(backlog, the_rest_are_heard_later_and_in_order_though_the_boats_have_long_gone) {
    open_level((tw_server_desc){0}, 0);
    place_all(0);
    run_ticks(1);
    cr_expect_eq(count_inside(), BOATS, "a query does not lag");
    place_all(-800);
    run_ticks(1);
    cr_expect(heard.entries > 0 && heard.entries <= TW_EVENTS_PER_TICK);
    cr_expect_eq(count_inside(), 0);
    run_ticks(2 * ENTRIES / TW_EVENTS_PER_TICK + 1);
    cr_expect(heard.entries == ENTRIES && heard.exits == ENTRIES, "%u, %u", heard.entries,
              heard.exits);
    cr_expect_eq(heard.most_in_a_tick, TW_EVENTS_PER_TICK);
}

Test(backlog, a_resume_in_its_midst_loses_none_and_repeats_none) {
    open_level((tw_server_desc){.record_dir = "saves"}, 0);
    place_all(0);
    run_ticks(2);
    stage_command("{'do': 'remove', 'boat': 'b0'}");
    run_ticks(1);
    stage_end();
    cr_assert(heard.entries > 0 && heard.entries < ENTRIES);
    stage_open((stage_desc){.hooks = hooks, .server.resume = "saves"});
    cr_expect_eq(count_inside(), BOATS - 1);
    run_ticks(ENTRIES / TW_EVENTS_PER_TICK + 2);
    cr_expect(heard.entries == ENTRIES && heard.exits == TRIGGERS, "%u, %u", heard.entries,
              heard.exits);
}

Test(backlog, one_who_leaves_meanwhile_keeps_their_person_until_the_rules_have_heard) {
    open_level((tw_server_desc){0}, 1);
    place_all(0);
    run_ticks(1);
    member_info member;
    cr_assert(session_next_member(stage.server->session, &(uint32_t){0}, &member));
    member_kick(member.member, TW_CLOSE_KICKED, "go");
    run_ticks(ENTRIES / TW_EVENTS_PER_TICK + 2);
    cr_expect(heard.leaver_had_a_person);
    cr_expect_eq(world_count(stage.server->game.world, ENTITY_PERSON), 0);
}

Test(backlog, a_crowd_that_leaves_at_once_goes_over_several_ticks) {
    stage_open((stage_desc){SEA(""), .bed.clients = 40});
    member_info member;
    for (uint32_t cursor = 0; session_next_member(stage.server->session, &cursor, &member);) {
        member_kick(member.member, TW_CLOSE_KICKED, "go");
    }
    run_ticks(1);
    cr_expect_eq(stage_count(TW_EVENT_LEAVE), 40);
    cr_expect_eq(world_count(stage.server->game.world, ENTITY_BOAT), 8);
    run_ticks(1);
    cr_expect_eq(world_count(stage.server->game.world, ENTITY_BOAT), 0);
}

Test(backlog, a_boat_that_creeps_over_an_edge_enters_on_the_tick_that_it_crosses) {
    stage_open((stage_desc){.level =
                                "{'water': [{'current': [2, 0]}], 'auto_moor': false,"
                                " 'boats': [{'name': 'b', 'class': 'launch', 'at': [-80, 0]}],"
                                " 'triggers': [{'name': 't', 'shape': 'box', 'size': [20, 20]}]}"});
    tw_boat_id boat = (tw_boat_id)world_id_at(stage.server->game.world, ENTITY_BOAT, 0);
    uint64_t entered = 0, left = 0;
    for (int tick = 0; tick < 60 * 120 && stage_count(TW_EVENT_EXIT) == 0; tick++) {
        run_ticks(1);
        const double x = stage_boat(boat).position[0];
        entered = entered == 0 && x >= -10.002 ? stage_status().tick : entered;
        left = left == 0 && x > 10.002 ? stage_status().tick : left;
    }
    cr_expect_eq(stage_event(TW_EVENT_ENTER, 0)->tick, entered);
    cr_expect_eq(stage_event(TW_EVENT_EXIT, 0)->tick, left);
}
