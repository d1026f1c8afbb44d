/* Many bots on one server in real time, each a client with a behaviour, on threads of their own. */
#ifndef TOOLS_CLI_BOTS_BOT_POOL_H
#define TOOLS_CLI_BOTS_BOT_POOL_H

#include "net/session/members.h"
#include "server/auth/key.h"
#include "server/bots/behaviour.h"

typedef struct bot_pool bot_pool;

typedef struct bot_pool_desc {
    tw_client_desc client; /* For all. The pool sets its size, name and link seed. */
    const server_key *key; /* With which each issues itself a token; or null. */
    const char *server_id;
    const bot_pass *passes; /* From bot_pool_reserve, or null. */
    uint32_t count;
    uint64_t seed;
    pilot_controls controls;
    crowd_mood mood;
    double seconds;  /* From now; one that is still joining then finishes that. 0 is no limit. */
    bool background; /* Leaves a core free, and yields to other threads. */
} bot_pool_desc;

enum {
    BOT_POOL_MAX_FAILURES = 8
};

typedef struct bot_pool_failure {
    uint32_t count;
    char text[256];
} bot_pool_failure;

typedef struct bot_pool_totals {
    uint32_t joined;
    uint32_t dropped;          /* Of those that joined, and were not back in play at the end. */
    uint64_t redials;          /* Connections that were lost in play, whether or not for good. */
    uint64_t matches_followed; /* As far as the last that each played in. */
    uint64_t snapshots, snapshots_lost;
    uint64_t corrections;
    uint64_t desyncs;
    uint64_t bytes_received;
    behaviour_tally tally;
    double round_trip; /* The mean, in seconds. */
    bot_pool_failure
        failures[BOT_POOL_MAX_FAILURES]; /* Each reason why a bot failed or was dropped. */
} bot_pool_totals;

/* For bots in the server's own process, before its first tick: gives each its place in the match,
 * which after a resume is the one that it had. The caller frees the passes. Null without memory. */
bot_pass *bot_pool_reserve(server_session *session, uint32_t count, bool with_tokens);

bot_pool *bot_pool_start(const bot_pool_desc *desc, sim_problem *problem);

/* Whether every bot has left, failed or been dropped. */
bool bot_pool_is_done(const bot_pool *pool);

/* How many bots are doing each thing now. */
typedef struct bot_pool_census {
    uint32_t playing;
    uint32_t redialling;
    uint32_t told_of_restart;  /* Of those. */
    uint32_t matches_followed; /* The least of any that is still in the game, or UINT32_MAX. */
} bot_pool_census;

bot_pool_census bot_pool_count(const bot_pool *pool);

/* How much of the level has come, over all the bots. */
unsigned bot_pool_loaded_percent(const bot_pool *pool);

/* Has any that remain leave, waits for them, and frees the pool. */
bot_pool_totals bot_pool_finish(bot_pool *pool);

#endif
