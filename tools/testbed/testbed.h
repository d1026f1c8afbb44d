/* A real match and real clients on a simulated network, in simulated time. A seed decides it all.
 *
 * Clients are driven through the public library. On every tick, each state that a client has
 * confirmed is audited against the server's, and no message may exceed its link's limit. */
#ifndef TOOLS_TESTBED_TESTBED_H
#define TOOLS_TESTBED_TESTBED_H

#include "net/session/connection.h"
#include "tools/testbed/random_helm.h"
#include "tools/testbed/simulated_link.h"

#define SECONDS(count) ((uint32_t)((count)*1000))

typedef struct net_testbed net_testbed;

/* One client and its connection. Change the first four at any time between runs. */
typedef struct testbed_player {
    link_weather weather;
    random_helm helmsman;
    bool frozen;   /* Its game has stopped: it neither receives nor sends. */
    bool vanished; /* All its traffic is lost, and neither side is told. Nor can it reconnect. */

    tw_client *client;
    session_connection *peer; /* Null once the session is done with it. */
    bool orphaned;            /* Its connection is to a server that has gone. */
    double now_seconds;       /* On its own clock, at its last frame. */

    net_testbed *bed;
    simulated_link up, down;
    int64_t frame_at_us;
    double clock_rate, clock_origin;
    uint64_t audited_tick;
    bool beyond_audit; /* It hears from an earlier server than the one that the audit is of. */
} testbed_player;

/* Sees each message as it arrives, just before it is handed over. */
typedef struct testbed_tap {
    void *context;
    void (*message)(void *context, testbed_player *player, bool to_server,
                    const net_message *message);
    /* Brackets the work of a client, or of the match's tick if `player` is null, for timing. */
    void (*working)(void *context, testbed_player *player, bool begins);
} testbed_tap;

/* A session that another owns, and must be done with before the testbed is closed. */
typedef struct testbed_host {
    server_session *session;
    void *context;
    void (*tick)(void *context);
} testbed_host;

typedef struct testbed_desc {
    match_desc match;
    session_desc session; /* Its services are the testbed's to set. */
    testbed_host host;    /* In place of those, if it has a session. */
    uint64_t seed;
    uint32_t clients; /* That start to join at once. */
    link_weather weather;
    helm_habit habit;
    uint32_t frame_rate;        /* Of every client; 0 is the tick rate. */
    uint32_t drift_ppm;         /* Clients' clocks run this much fast and slow by turns. */
    uint32_t max_message_bytes; /* From the server; 0 is the most. */
    testbed_tap tap;
} testbed_desc;

net_testbed *testbed_open(const testbed_desc *desc, sim_problem *problem);
void testbed_close(net_testbed *bed);

/* `desc` may be null. A player lives as long as the testbed. Null if the client is not created. */
testbed_player *testbed_join(net_testbed *bed, const tw_client_desc *desc);

server_session *testbed_session(const net_testbed *bed);
server_match *testbed_match(const net_testbed *bed);
int64_t testbed_now_us(const net_testbed *bed);
uint32_t testbed_player_count(const net_testbed *bed);
testbed_player *testbed_player_at(const net_testbed *bed, uint32_t index);

/* Gives each client the frames that fall within one tick, then runs that tick on the server. */
void testbed_tick(net_testbed *bed);
void testbed_run(net_testbed *bed, uint32_t milliseconds);

/* For a match that another owns. Its connections end, and clients are told so only if it
 * `hangs_up`. Until a match takes its place there are no ticks, and every new connection is
 * refused. */
void testbed_lose_server(net_testbed *bed, bool hangs_up);
void testbed_regain_server(net_testbed *bed, server_session *session);

/* Ends loss, bursts, jitter, duplicates and freezes. The lag stays. */
void testbed_heal(net_testbed *bed);

/* Whether no invariant has ever been broken, and every client that has not closed is playing and up
 * to date. If not, testbed_first_difference says why. */
bool testbed_agrees(net_testbed *bed);
bool testbed_is_broken(const net_testbed *bed); /* The first half of that. */
const char *testbed_first_difference(const net_testbed *bed);

/* The counts of all clients, added up. */
tw_client_stats testbed_totals(const net_testbed *bed);

#endif
