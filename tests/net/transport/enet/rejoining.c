/* A served match and the public library over real ENet, on one thread. The clients' clock moves a
 * tick for each turn, while ENet's own timeouts run in real time. */
#include "levels/load.h"
#include "server/host/host.h"
#include "sim/query/query.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <time.h>
#include <truewake/client.h>

static sim_level *level;
static server_host *host;
static char address[32];
static tw_client *clients[2];
static double now_seconds;
static uint32_t events[MATCH_EVENT_TYPES];

static void count_event(void *context, const match_event *event) {
    (void)context;
    events[event->type]++;
}

static void serve(host_desc desc) {
    desc.match.level = level;
    desc.match.observer.event = count_event;
    sim_problem problem;
    host = host_open(&desc, &problem);
    cr_assert(host, "%s", problem.message);
    snprintf(address, sizeof address, "127.0.0.1:%u", host_network(host)->port);
}

static void load(void) {
    static level_report report;
    level = level_parse("{\"water\": [{}], \"spawns\": [{\"class\": \"launch\", \"at\": [0, 0]}]}",
                        &report);
    cr_assert(level);
}

static void clear_up(void) {
    tw_client_destroy(clients[0]);
    tw_client_destroy(clients[1]);
    host_close(host, NULL);
    level_destroy(level);
}

TestSuite(enet_rejoining, .init = load, .fini = clear_up);

static tw_client_status status_of(const tw_client *client) {
    tw_client_status status;
    cr_assert(tw_client_get_status(client, &status, sizeof status) == TW_OK);
    return status;
}

/* Only `client` is updated, and it may be null. */
static void run(tw_client *client, int ticks) {
    for (; ticks > 0; ticks--) {
        tw_client_update(client, now_seconds += 1.0 / 60);
        host_tick(host);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

static tw_client_status run_until(tw_client *client, uint32_t state) {
    for (int turn = 0; status_of(client).state != state; turn++) {
        cr_assert(turn < 5000, "in state %u: %s", status_of(client).state,
                  tw_client_close_text(client));
        run(client, 1);
    }
    return status_of(client);
}

static tw_client *create(int index, tw_client_desc desc) {
    desc.size = sizeof desc;
    desc.address = address;
    cr_assert(tw_client_create(&desc, &clients[index], NULL, 0) == TW_OK);
    return clients[index];
}

static sim_input input_of(tw_person_id id) {
    sim_person person;
    cr_assert(world_get_person(match_world(host_match(host)), (sim_id)id, &person));
    return person_input(&person);
}

static void steer(tw_client *client, double throttle) {
    tw_client_set_input(client, &(tw_input){sizeof(tw_input), .throttle = throttle});
    run(client, 30);
}

static void hear_nothing_until_it_redials(tw_client *client) {
    for (int frame = 0; status_of(client).state == TW_STATE_PLAYING; frame++) {
        cr_assert(frame < 6 * 60);
        tw_client_update(client, now_seconds += 1.0 / 60);
    }
    cr_assert(status_of(client).state == TW_STATE_RECONNECTING);
}

Test(enet_rejoining, a_hello_that_is_read_along_with_its_connection_needs_no_second_try) {
    serve((host_desc){0});
    tw_client *client = create(0, (tw_client_desc){0});
    run_until(client, TW_STATE_PLAYING);
    cr_assert(now_seconds < 0.4, "%f", now_seconds);
}

Test(enet_rejoining, the_library_dials_from_a_new_port_while_the_server_still_has_the_old_one) {
    serve((host_desc){.match.max_players = 1});
    tw_client *client = create(0, (tw_client_desc){0});
    const tw_client_status before = run_until(client, TW_STATE_PLAYING);
    hear_nothing_until_it_redials(client);
    const tw_client_status after = run_until(client, TW_STATE_PLAYING);
    cr_assert(after.person == before.person && after.boat == before.boat);
    cr_assert(events[MATCH_REJOINED] == 1 && events[MATCH_DROPPED] == 0);
    steer(client, 1);
    cr_assert(input_of(after.person).y == INPUT_FULL && events[MATCH_DESYNC] == 0);
}

Test(enet_rejoining, a_new_client_takes_over_with_the_secret_and_the_old_one_stays_out) {
    serve((host_desc){0});
    tw_client *stale = create(0, (tw_client_desc){0});
    const tw_client_status before = run_until(stale, TW_STATE_PLAYING);
    steer(stale, -1);
    tw_client *fresh = create(1, (tw_client_desc){.rejoin_secret = tw_client_rejoin_secret(stale)});
    const tw_client_status after = run_until(fresh, TW_STATE_PLAYING);
    cr_assert(after.person == before.person && after.boat == before.boat);
    cr_assert(run_until(stale, TW_STATE_CLOSED).close_reason == TW_CLOSE_REPLACED);
    steer(fresh, 1);
    cr_assert(input_of(after.person).y == INPUT_FULL &&
              session_count(host_session(host)).players == 1);
}

Test(enet_rejoining, a_ghost_goes_neutral_and_its_seat_is_freed_after_the_grace_period) {
    serve((host_desc){.session.grace_ms = 1000});
    tw_client *ghost = create(0, (tw_client_desc){0});
    const tw_client_status seat = run_until(ghost, TW_STATE_PLAYING);
    steer(ghost, 1);
    cr_assert(input_of(seat.person).y == INPUT_FULL);
    run(NULL, 30);
    cr_assert(input_of(seat.person).y == 0);
    for (int turn = 0; events[MATCH_DROPPED] == 0; turn++, run(NULL, 1)) {
        cr_assert(turn < 10 * 60);
    }
    const sim_world *world = match_world(host_match(host));
    run(NULL, 58);
    cr_assert(world_seat_occupant(world, (sim_id)seat.boat, 0) == (sim_id)seat.person);
    run(NULL, 3);
    cr_assert(world_count(world, ENTITY_PERSON) == 0 && events[MATCH_LEFT] == 1);
}

/* Both sides' ENet would give up after 5 s of real time. */
Test(enet_rejoining, a_waiting_client_keeps_its_connection_without_being_called) {
    serve((host_desc){.session.grace_ms = SESSION_NO_GRACE});
    tw_client *client = create(0, (tw_client_desc){.flags = TW_CLIENT_WAIT});
    run_until(client, TW_STATE_WAITING);
    for (const time_t end = time(NULL) + 8; time(NULL) < end; run(NULL, 1)) {
        nanosleep(&(struct timespec){.tv_nsec = 15000000}, NULL);
    }
    tw_client_join(client);
    cr_assert(run_until(client, TW_STATE_PLAYING).boat != 0);
}

Test(enet_rejoining, a_spectator_carries_on_when_a_server_returns_at_an_earlier_tick) {
    serve((host_desc){.session.max_spectators = 1, .match.tick = 100000});
    tw_client *client = create(0, (tw_client_desc){.flags = TW_CLIENT_SPECTATOR});
    run_until(client, TW_STATE_PLAYING);
    const uint16_t port = host_network(host)->port;
    host_close(host, NULL);
    serve((host_desc){.session.max_spectators = 1, .ports.port = port});
    run_until(client, TW_STATE_RECONNECTING);
    const tw_client_status back = run_until(client, TW_STATE_PLAYING);
    cr_assert(back.confirmed_tick > 0 && back.tick < 10000 && events[MATCH_DESYNC] == 0);
}
