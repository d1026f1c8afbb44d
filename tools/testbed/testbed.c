#include "tools/testbed/testbed.h"

#include "net/library/library.h"
#include "tools/testbed/audit.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    UP_TO_DATE_SLACK_MS = 200 /* Beyond a snapshot's time in flight. */
};

struct net_testbed {
    testbed_desc desc;
    uint32_t tick_rate, match_number;
    int64_t epoch_us; /* When the match began, from which `ticks` count. */
    random_stream random;
    server_session *session;
    bool is_down;
    uint64_t ticks;
    int64_t now_us;

    uint32_t player_count;
    testbed_player **players;

    match_audit audit;
    bool broken;
    char difference[320];
};

static void note_difference(net_testbed *bed, const testbed_player *player, const char *text) {
    uint32_t index = 0;
    while (index < bed->player_count && bed->players[index] != player) {
        index++;
    }
    if (!bed->broken) {
        snprintf(bed->difference, sizeof bed->difference, "client %" PRIu32 ": %s", index, text);
    }
}

static void require(net_testbed *bed, const testbed_player *player, bool held, const char *text) {
    if (!held) {
        note_difference(bed, player, text);
        bed->broken = true;
    }
}

/* ---- The wire ---- */

static void transmit(testbed_player *player, simulated_link *route, int64_t now_us,
                     net_channel channel, const uint8_t *data, size_t size) {
    require(player->bed, player,
            player->vanished ||
                simulated_link_send(route, &player->weather, now_us, channel, data, size),
            "not enough memory for a message");
}

static void send_down(void *context, net_channel channel, const uint8_t *data, size_t size) {
    testbed_player *player = context;
    const uint32_t limit = player->bed->desc.max_message_bytes;
    const bool fits = size > 0 && size <= (limit > 0 ? limit : MESSAGE_MAX_BYTES);
    require(player->bed, player, fits, "it was sent a message that its link cannot carry");
    if (fits) {
        transmit(player, &player->down, player->bed->now_us, channel, data, size);
    }
}

static void hang_up(void *context, const char *why) {
    (void)why;
    testbed_player *player = context;
    player->peer = NULL;
    transmit(player, &player->down, player->bed->now_us, CHANNEL_RELIABLE, NULL, 0);
}

static void show_tap(testbed_player *player, bool to_server, const net_message *message) {
    const testbed_tap *tap = &player->bed->desc.tap;
    if (tap->message != NULL) {
        tap->message(tap->context, player, to_server, message);
    }
}

static void show_work(const net_testbed *bed, testbed_player *player, bool begins) {
    if (bed->desc.tap.working != NULL) {
        bed->desc.tap.working(bed->desc.tap.context, player, begins);
    }
}

static void deliver_up(testbed_player *player) {
    net_message message;
    while (simulated_link_receive(&player->up, player->bed->now_us, &message)) {
        if (player->peer != NULL) {
            show_tap(player, true, &message);
        }
        if (player->peer != NULL) {
            connection_receive(player->peer, message.channel, message.data, message.size);
        }
    }
}

/* ---- A client's frame ---- */

static void audit_player(testbed_player *player) {
    const net_client *core = player->client->core;
    const client_baseline *held = core->replica.latest;
    const bool is_behind = core->hello.follows && core->welcome.match != player->bed->match_number;
    if (held != NULL && !is_behind && held->tick != player->audited_tick) {
        player->audited_tick = held->tick;
        sim_problem problem = {0};
        const bool agrees =
            player->beyond_audit || audit_check(&player->bed->audit, held, &problem);
        require(player->bed, player, agrees, problem.message);
    }
}

static void connect_player(testbed_player *player) {
    const net_testbed *bed = player->bed;
    player->orphaned = bed->is_down;
    player->beyond_audit = false;
    if (bed->is_down) {
        hang_up(player, "");
        return;
    }
    player->peer = session_connect(bed->session, &(net_link){player, bed->desc.max_message_bytes,
                                                             .send = send_down, .close = hang_up});
}

static void reconnect_player(testbed_player *player) {
    if (player->peer != NULL) {
        connection_lose(player->peer);
    }
    simulated_link_clear(&player->up);
    simulated_link_clear(&player->down);
    connect_player(player);
    tw_client_transport_opened(player->client);
}

static void run_frame(testbed_player *player, int64_t now_us) {
    tw_client *client = player->client;
    player->now_seconds = player->clock_origin + (double)now_us / 1e6 * player->clock_rate;
    net_message message;
    while (simulated_link_receive(&player->down, now_us, &message)) {
        if (message.size == 0) {
            tw_client_transport_closed(client);
            continue;
        }
        show_tap(player, false, &message);
        show_work(player->bed, player, true);
        tw_client_receive(client, message.channel, message.data, (uint32_t)message.size,
                          player->now_seconds);
        show_work(player->bed, player, false);
        audit_player(player);
    }
    random_helm_steer(&player->helmsman, client, player->now_seconds);
    show_work(player->bed, player, true);
    tw_client_update(client, player->now_seconds);
    show_work(player->bed, player, false);
    if (!player->vanished && tw_client_needs_transport(client)) {
        reconnect_player(player);
    }
    uint32_t channel = 0;
    uint32_t size = 0;
    while (tw_client_take_message(client, &channel, message.data, sizeof message.data, &size) ==
           TW_OK) {
        transmit(player, &player->up, now_us, (net_channel)channel, message.data, size);
    }
}

static uint32_t frame_us(const net_testbed *bed) {
    const uint32_t rate = bed->desc.frame_rate > 0 ? bed->desc.frame_rate : bed->tick_rate;
    return (1000000 + rate / 2) / rate;
}

static void follow_match(net_testbed *bed) {
    bed->match_number = session_match_number(bed->session);
    bed->tick_rate = level_tick_rate(world_level(match_world(testbed_match(bed))));
    bed->epoch_us = bed->now_us;
    bed->ticks = 0;
    audit_free(&bed->audit);
    memset(&bed->audit, 0, sizeof bed->audit);
    for (uint32_t i = 0; i < bed->player_count; i++) {
        bed->players[i]->beyond_audit |= !bed->players[i]->client->core->hello.follows;
    }
}

void testbed_tick(net_testbed *bed) {
    bed->now_us = bed->epoch_us + (int64_t)(++bed->ticks * 1000000 / bed->tick_rate);
    for (uint32_t i = 0; i < bed->player_count; i++) {
        testbed_player *player = bed->players[i];
        for (; player->frame_at_us <= bed->now_us; player->frame_at_us += frame_us(bed)) {
            if (!player->frozen) {
                run_frame(player, player->frame_at_us);
            }
        }
        deliver_up(player);
    }
    if (bed->is_down) {
        return;
    }
    show_work(bed, NULL, true);
    if (bed->desc.host.session != NULL) {
        bed->desc.host.tick(bed->desc.host.context);
    } else if (!session_has_stopped(bed->session)) {
        session_tick(bed->session);
    }
    show_work(bed, NULL, false);
    if (session_match_number(bed->session) != bed->match_number) {
        follow_match(bed);
    }
    require(bed, NULL, audit_record(&bed->audit, match_world(testbed_match(bed))),
            "not enough memory for the audit");
}

void testbed_run(net_testbed *bed, uint32_t milliseconds) {
    /* To the last whole tick, though times are rounded and the tick rate may change. */
    const int64_t end_us = bed->now_us + (int64_t)milliseconds * 1000 + 1;
    while (bed->now_us + 1000000 / bed->tick_rate <= end_us) {
        testbed_tick(bed);
    }
}

/* ---- Setting up ---- */

testbed_player *testbed_join(net_testbed *bed, const tw_client_desc *desc) {
    testbed_player **players =
        realloc(bed->players, (bed->player_count + 1) * sizeof(testbed_player *));
    bed->players = players != NULL ? players : bed->players;
    testbed_player *player = players != NULL ? calloc(1, sizeof *player) : NULL;
    const tw_client_desc plain = {.size = sizeof plain,
                                  .game_version = bed->desc.session.game_version};
    if (player == NULL ||
        tw_client_create(desc != NULL ? desc : &plain, &player->client, NULL, 0) != TW_OK) {
        free(player);
        return NULL;
    }
    player->bed = bed;
    player->weather = bed->desc.weather;
    player->helmsman.habit = bed->desc.habit;
    player->helmsman.random.state = random_next(&bed->random);
    player->up.random.state = random_next(&bed->random);
    player->down.random.state = random_next(&bed->random);
    player->frame_at_us = bed->now_us + 1 + random_below(&bed->random, frame_us(bed));
    player->clock_origin = random_below(&bed->random, 1000000);
    player->clock_rate = 1 + bed->desc.drift_ppm * (bed->player_count % 2 == 0 ? 1e-6 : -1e-6);
    bed->players[bed->player_count++] = player;
    connect_player(player);
    return player;
}

net_testbed *testbed_open(const testbed_desc *desc, sim_problem *problem) {
    net_testbed *bed = calloc(1, sizeof *bed);
    if (bed == NULL) {
        problem_set(problem, "", "not enough memory for the testbed");
        return NULL;
    }
    bed->desc = *desc;
    bed->random.state = desc->seed;
    bed->desc.session.services = &system_services;
    bed->session = desc->host.session != NULL
                       ? desc->host.session
                       : session_create(&bed->desc.session, &desc->match, problem);
    bool opened = bed->session != NULL;
    bed->match_number = opened ? session_match_number(bed->session) : 0;
    bed->tick_rate = opened ? level_tick_rate(world_level(match_world(testbed_match(bed)))) : 0;
    for (uint32_t i = 0; opened && i < desc->clients; i++) {
        opened = testbed_join(bed, NULL) != NULL ||
                 problem_set(problem, "", "a client could not be created");
    }
    if (!opened) {
        testbed_close(bed);
        return NULL;
    }
    return bed;
}

void testbed_close(net_testbed *bed) {
    if (bed == NULL) {
        return;
    }
    for (uint32_t i = 0; i < bed->player_count; i++) {
        simulated_link_clear(&bed->players[i]->up);
        simulated_link_clear(&bed->players[i]->down);
        tw_client_destroy(bed->players[i]->client);
        free(bed->players[i]);
    }
    free(bed->players);
    audit_free(&bed->audit);
    if (bed->desc.host.session == NULL) {
        session_destroy(bed->session);
    }
    free(bed);
}

server_session *testbed_session(const net_testbed *bed) {
    return bed->session;
}

server_match *testbed_match(const net_testbed *bed) {
    return session_match(bed->session);
}

int64_t testbed_now_us(const net_testbed *bed) {
    return bed->now_us;
}

uint32_t testbed_player_count(const net_testbed *bed) {
    return bed->player_count;
}

testbed_player *testbed_player_at(const net_testbed *bed, uint32_t index) {
    return bed->players[index];
}

/* ---- Restarts ---- */

void testbed_lose_server(net_testbed *bed, bool hangs_up) {
    bed->is_down = true;
    for (uint32_t i = 0; i < bed->player_count; i++) {
        testbed_player *player = bed->players[i];
        if (player->peer != NULL && hangs_up) {
            hang_up(player, "");
        }
        player->peer = NULL;
        player->orphaned = true;
    }
}

void testbed_regain_server(net_testbed *bed, server_session *session) {
    bed->is_down = false;
    bed->session = session;
    audit_free(&bed->audit);
    memset(&bed->audit, 0, sizeof bed->audit);
    for (uint32_t i = 0; i < bed->player_count; i++) {
        bed->players[i]->beyond_audit = true;
    }
}

/* ---- Judging ---- */

void testbed_heal(net_testbed *bed) {
    for (uint32_t i = 0; i < bed->player_count; i++) {
        testbed_player *player = bed->players[i];
        player->weather = (link_weather){.lag_ms = player->weather.lag_ms};
        player->frozen = false;
        player->up.dark_until_us = player->down.dark_until_us = 0;
    }
}

static const char *what_is_amiss(const net_testbed *bed, const testbed_player *player) {
    const net_client *core = player->client->core;
    const uint64_t behind_ms =
        (world_tick(match_world(testbed_match(bed))) - core->confirmed_tick) * 1000 /
        bed->tick_rate;
    if (core->state == TW_STATE_CLOSED) {
        return NULL;
    }
    if (core->state != TW_STATE_PLAYING) {
        return "it is not playing";
    }
    return behind_ms > player->weather.lag_ms / 2 + UP_TO_DATE_SLACK_MS ? "its snapshot is old"
                                                                        : NULL;
}

bool testbed_agrees(net_testbed *bed) {
    for (uint32_t i = 0; i < bed->player_count; i++) {
        const char *amiss = what_is_amiss(bed, bed->players[i]);
        if (amiss != NULL) {
            note_difference(bed, bed->players[i], amiss);
            return false;
        }
    }
    return !bed->broken;
}

bool testbed_is_broken(const net_testbed *bed) {
    return bed->broken;
}

const char *testbed_first_difference(const net_testbed *bed) {
    return bed->difference;
}

tw_client_stats testbed_totals(const net_testbed *bed) {
    tw_client_stats totals = {0};
    for (uint32_t i = 0; i < bed->player_count; i++) {
        const tw_client_stats *stats = &bed->players[i]->client->core->stats;
        totals.snapshots += stats->snapshots;
        totals.snapshots_lost += stats->snapshots_lost;
        totals.corrections += stats->corrections;
        totals.rollbacks += stats->rollbacks;
        totals.desyncs += stats->desyncs;
        totals.malformed += stats->malformed;
        totals.bytes_received += stats->bytes_received;
        totals.bytes_sent += stats->bytes_sent;
    }
    return totals;
}
