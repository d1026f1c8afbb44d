/* The library that `make library ENET=no` builds, loaded as a game would load it. It plays a real
 * match, and a pair of local sockets for each channel stands in for the game's own transport. */
#include "tests/net/story.h"
#include "tests/support/program.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define CALL(name) ((__typeof__(&name))find(#name))

enum {
    CLIENT_END,
    SERVER_END,
    LOST_ONE_IN = 10,
};

static void *library;
static tw_client *client;
static session_connection *peer;
static int sockets[CHANNEL_COUNT][2];

static void (*find(const char *name))(void) {
    void (*function)(void) = NULL;
    *(void **)&function = dlsym(library, name);
    cr_assert(function, "%s", name);
    return function;
}

static void load(void) {
    char path[1024];
    const char *command = program_path();
    snprintf(path, sizeof path, "%.*s/without-enet/libtruewake.so",
             (int)(strrchr(command, '/') - command), command);
    library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    cr_assert(library, "%s", dlerror());
}

static void clear_up(void) {
    CALL(tw_client_destroy)(client);
    story_close();
}

TestSuite(without_enet, .init = load, .fini = clear_up);

static void post(int end, uint32_t channel, const void *data, size_t size) {
    static uint32_t count;
    if (channel == CHANNEL_RELIABLE || ++count % LOST_ONE_IN != 0) {
        cr_assert(send(sockets[channel][end], data, size, 0) == (ssize_t)size);
    }
}

static void post_to_client(void *context, net_channel channel, const uint8_t *data, size_t size) {
    (void)context;
    post(SERVER_END, channel, data, size);
}

static void hang_up(void *context, const char *why) {
    (void)why;
    (void)context;
    peer = NULL;
}

static void connect_sockets(void) {
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        cr_assert(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK, 0, sockets[channel]) == 0);
    }
    peer = session_connect(story.session, &(net_link){.send = post_to_client, .close = hang_up});
}

static void break_sockets(void) {
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        close(sockets[channel][CLIENT_END]);
        close(sockets[channel][SERVER_END]);
    }
    connection_lose(peer);
    CALL(tw_client_transport_closed)(client);
}

static void run_frame(void) {
    const double now = (double)story_tick() / 60;
    uint8_t data[TW_MAX_MESSAGE_SIZE];
    ssize_t got = 0;
    for (uint32_t channel = 0; channel < CHANNEL_COUNT; channel++) {
        while ((got = recv(sockets[channel][CLIENT_END], data, sizeof data, 0)) > 0) {
            CALL(tw_client_receive)(client, channel, data, (uint32_t)got, now);
        }
    }
    CALL(tw_client_update)(client, now);
    for (uint32_t channel = 0, size = 0;
         CALL(tw_client_take_message)(client, &channel, data, sizeof data, &size) == TW_OK;) {
        post(CLIENT_END, channel, data, size);
    }
    for (net_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        while (peer && (got = recv(sockets[channel][SERVER_END], data, sizeof data, 0)) > 0) {
            connection_receive(peer, channel, data, (size_t)got);
        }
    }
    match_tick(story.match);
}

static tw_client_status play(int seconds) {
    for (int frame = 0; frame < seconds * 60; frame++) {
        run_frame();
    }
    tw_client_status status;
    cr_assert(CALL(tw_client_get_status)(client, &status, sizeof status) == TW_OK);
    return status;
}

Test(without_enet, the_library_does_not_link_it_and_refuses_an_address) {
    cr_assert(dlsym(library, "enet_initialize") == NULL);
    char error[256];
    const tw_client_desc desc = {.size = sizeof desc, .address = "127.0.0.1:0"};
    cr_assert(CALL(tw_client_create)(&desc, &client, error, sizeof error) == TW_ERROR_UNSUPPORTED);
    cr_assert(strstr(error, "without ENet"), "%s", error);
}

Test(without_enet, a_player_joins_sails_rejoins_and_leaves_over_the_games_own_transport) {
    story_open(OPEN_SEA(""), (testbed_desc){0});
    connect_sockets();
    const tw_client_desc desc = {.size = sizeof desc};
    cr_assert(CALL(tw_client_create)(&desc, &client, NULL, 0) == TW_OK);
    const tw_client_status before = play(2);
    cr_assert(before.state == TW_STATE_PLAYING && before.boat != 0);

    break_sockets();
    cr_assert(CALL(tw_client_needs_transport)(client));
    connect_sockets();
    cr_assert(CALL(tw_client_transport_opened)(client) == TW_OK);
    CALL(tw_client_set_input)(client, &(tw_input){sizeof(tw_input), .throttle = 1});
    cr_assert(play(3).boat == before.boat && session_count(story.session).rejoins == 1);

    sim_boat boat;
    tw_client_stats stats;
    cr_assert(world_get_boat(match_world(story.match), (sim_id)before.boat, &boat));
    cr_assert(boat.vx > 3 * ONE(20));
    cr_assert(CALL(tw_client_get_stats)(client, &stats, sizeof stats) == TW_OK);
    cr_assert(stats.snapshots > 100 && stats.snapshots_lost > 0 && stats.desyncs == 0);

    CALL(tw_client_leave)(client);
    cr_assert(play(2).close_reason == TW_CLOSE_LEFT && story_count_events(MATCH_LEFT) == 1);
}
