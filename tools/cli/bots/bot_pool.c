#include "tools/cli/bots/bot_pool.h"

#include "platform/thread.h"
#include "server/auth/token.h"
#include "server/bots/own_bots.h"
#include "tools/cli/system.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <uv.h>

#define FRAME_SECONDS (1.0 / 60)
#define LEAVE_SECONDS 1.0 /* The longest wait for the server to hear that a bot leaves. */

enum {
    MAX_CREWS = 64,
    BOTS_PER_CREW = 16, /* Fewer are not worth a thread. */
};

typedef enum bot_activity {
    BOT_OTHERWISE,
    BOT_PLAYING,
    BOT_CHANGING, /* From one match to the next. */
    BOT_REDIALLING,
    BOT_AWAITING_RESTART,
} bot_activity;

typedef struct pooled_bot {
    tw_client *client;
    char name[TW_NAME_SIZE];
    char token[TW_MAX_TOKEN_SIZE];
    uint32_t link_seed;
    _Atomic bot_activity activity;
    atomic_uint matches_followed; /* When it last played. */
    uint32_t redials;
    bot_behaviour behaviour;
    bool joined;
    atomic_uint loaded_percent;
    bool left;     /* Of its own accord, or because the game was over. */
    bool stranded; /* It was not back in play when it had to leave. */
    bool done;
    double leave_end_seconds;
} pooled_bot;

/* A thread, which runs every bot whose index is its own modulo the number of crews. */
typedef struct bot_thread {
    bot_pool *pool;
    uint32_t index;
    uv_thread_t thread;
} bot_thread;

struct bot_pool {
    bot_pool_desc desc;
    char *address; /* A copy of the desc's. */
    double end_seconds;
    atomic_bool stopping;
    atomic_uint done_count;
    uint32_t crew_count, started_count;
    bot_thread crews[MAX_CREWS];
    pooled_bot bots[];
};

static double clock_seconds(void) {
    return (double)uv_hrtime() / 1e9;
}

static bool create_client(const bot_pool *pool, pooled_bot *bot, const char *secret,
                          sim_problem *problem) {
    tw_client_desc desc = pool->desc.client;
    desc.flags |= TW_CLIENT_FOLLOW;
    desc.size = sizeof desc;
    desc.address = pool->address;
    desc.name = bot->name;
    desc.token = pool->desc.key != NULL ? bot->token : desc.token;
    desc.link_seed = bot->link_seed;
    desc.rejoin_secret = secret;
    char error[sizeof problem->message];
    return tw_client_create(&desc, &bot->client, error, sizeof error) == TW_OK ||
           problem_set(problem, "", "%s", error);
}

static bot_activity activity_of(const pooled_bot *bot, const tw_client_status *status) {
    if (status->state == TW_STATE_PLAYING) {
        return BOT_PLAYING;
    }
    if (!bot->joined || status->state >= TW_STATE_LEAVING) {
        return BOT_OTHERWISE;
    }
    if (status->state == TW_STATE_LOADING) {
        return BOT_CHANGING;
    }
    return status->server_restarting ? BOT_AWAITING_RESTART : BOT_REDIALLING;
}

/* False once the bot is done. */
static bool run_frame(const bot_pool *pool, pooled_bot *bot) {
    const double now_seconds = clock_seconds();
    if (bot->joined) {
        const tw_input input = behaviour_play(&bot->behaviour, bot->client, now_seconds);
        tw_client_set_input(bot->client, &input);
    }
    tw_client_update(bot->client, now_seconds);

    tw_client_status status = {0};
    tw_client_get_status(bot->client, &status, sizeof status);
    bot->joined |= status.state == TW_STATE_PLAYING;
    bot->loaded_percent = bot->joined || status.state == TW_STATE_CLOSED
                              ? 100
                              : (unsigned)(100 * status.level_progress);
    const bot_activity activity = activity_of(bot, &status);
    bot->redials += activity >= BOT_REDIALLING && bot->activity < BOT_REDIALLING;
    bot->activity = activity;
    if (activity == BOT_PLAYING) {
        bot->matches_followed = status.matches_followed;
    }
    if (status.state == TW_STATE_CLOSED) {
        bot->left |= bot->joined && status.close_reason == TW_CLOSE_MATCH_OVER;
        return false;
    }
    if (!bot->left && (pool->stopping || (bot->joined && now_seconds >= pool->end_seconds))) {
        tw_client_leave(bot->client);
        bot->left = true;
        bot->stranded = bot->activity >= BOT_REDIALLING;
        bot->leave_end_seconds = bot->joined ? now_seconds + LEAVE_SECONDS : now_seconds;
    }
    return !bot->left || now_seconds < bot->leave_end_seconds;
}

static void run_crew(void *context) {
    const bot_thread *crew = context;
    bot_pool *pool = crew->pool;
    if (pool->desc.background) {
        thread_lower_priority();
    }
    double frame_seconds = clock_seconds();
    for (bool busy = true; busy;) {
        busy = false;
        for (uint32_t i = crew->index; i < pool->desc.count; i += pool->crew_count) {
            pooled_bot *bot = &pool->bots[i];
            if (!bot->done && !run_frame(pool, bot)) {
                bot->done = true;
                pool->done_count++;
            }
            busy |= !bot->done;
        }
        const double now_seconds = clock_seconds();
        frame_seconds = fmax(frame_seconds + FRAME_SECONDS, now_seconds);
        nanosleep(&(struct timespec){.tv_nsec = (long)((frame_seconds - now_seconds) * 1e9)}, NULL);
    }
}

/* Ids are random, so that two pools do not take over each other's players. */
static bool issue_token(const bot_pool_desc *desc, pooled_bot *bot, const bot_pass *pass,
                        sim_problem *problem) {
    char player[SECRET_CAPACITY];
    secret_make(player);
    const token_order order = {.account = pass != NULL && pass->account[0] != '\0' ? pass->account
                                                                                   : player,
                               .name = bot->name,
                               .server = desc->server_id,
                               .expires = time(NULL) + TOKEN_USUAL_SECONDS};
    return token_issue(desc->key, &order, bot->token, problem);
}

bot_pass *bot_pool_reserve(server_session *session, uint32_t count, bool with_tokens) {
    bot_pass *passes = calloc(count, sizeof *passes);
    for (uint32_t i = 0; passes != NULL && i < count; i++) {
        char name[TW_NAME_SIZE];
        bot_name(name, i);
        passes[i].has_token = with_tokens;
        session_reserve_for_bot(session, name, &passes[i]);
    }
    return passes;
}

static bool create_bots(bot_pool *pool, sim_problem *problem) {
    random_stream seeds = {pool->desc.seed};
    for (uint32_t i = 0; i < pool->desc.count; i++) {
        pooled_bot *bot = &pool->bots[i];
        const bot_pass *pass = pool->desc.passes != NULL ? &pool->desc.passes[i] : NULL;
        bot_name(bot->name, i);
        bot->link_seed = (uint32_t)random_next(&seeds);
        bot->behaviour = behaviour_make(random_next(&seeds), pool->desc.controls, pool->desc.mood);
        if ((pool->desc.key != NULL && !issue_token(&pool->desc, bot, pass, problem)) ||
            !create_client(pool, bot, pass != NULL ? pass->secret : NULL, problem)) {
            return false;
        }
    }
    return true;
}

static bool start_crews(bot_pool *pool, sim_problem *problem) {
    const int64_t cores = system_count_cores() - pool->desc.background;
    const double worthwhile = ceil((double)pool->desc.count / BOTS_PER_CREW);
    pool->crew_count = (uint32_t)fmax(1, fmin(fmin((double)cores, worthwhile), MAX_CREWS));
    for (; pool->started_count < pool->crew_count; pool->started_count++) {
        bot_thread *crew = &pool->crews[pool->started_count];
        *crew = (bot_thread){.pool = pool, .index = pool->started_count};
        const int error = uv_thread_create(&crew->thread, run_crew, crew);
        if (error != 0) {
            return problem_set(problem, "", "cannot start a thread: %s", uv_strerror(error));
        }
    }
    return true;
}

bot_pool *bot_pool_start(const bot_pool_desc *desc, sim_problem *problem) {
    bot_pool *pool = calloc(1, sizeof *pool + desc->count * sizeof *pool->bots);
    if (pool == NULL || (pool->address = strdup(desc->client.address)) == NULL) {
        problem_set(problem, "", "out of memory");
        free(pool);
        return NULL;
    }
    pool->desc = *desc;
    pool->end_seconds = desc->seconds > 0 ? clock_seconds() + desc->seconds : INFINITY;
    system_raise_file_limit();
    if (!create_bots(pool, problem) || !start_crews(pool, problem)) {
        bot_pool_finish(pool);
        return NULL;
    }
    return pool;
}

bool bot_pool_is_done(const bot_pool *pool) {
    return pool->done_count == pool->desc.count;
}

bot_pool_census bot_pool_count(const bot_pool *pool) {
    bot_pool_census census = {.matches_followed = UINT32_MAX};
    for (uint32_t i = 0; i < pool->desc.count; i++) {
        const bot_activity activity = pool->bots[i].activity;
        const uint32_t followed = pool->bots[i].matches_followed;
        if (activity != BOT_OTHERWISE && followed < census.matches_followed) {
            census.matches_followed = followed;
        }
        census.playing += activity == BOT_PLAYING;
        census.redialling += activity >= BOT_REDIALLING;
        census.told_of_restart += activity == BOT_AWAITING_RESTART;
    }
    return census;
}

unsigned bot_pool_loaded_percent(const bot_pool *pool) {
    unsigned sum = 0;
    for (uint32_t i = 0; i < pool->desc.count; i++) {
        sum += pool->bots[i].loaded_percent;
    }
    return sum > 0 ? sum / pool->desc.count : 0;
}

static void count_failure(bot_pool_totals *totals, const char *text) {
    for (int i = 0; i < BOT_POOL_MAX_FAILURES; i++) {
        bot_pool_failure *failure = &totals->failures[i];
        if (failure->count == 0) {
            snprintf(failure->text, sizeof failure->text, "%s", text);
        }
        if (strncmp(failure->text, text, sizeof failure->text - 1) == 0) {
            failure->count++;
            return;
        }
    }
}

static void count_bot(bot_pool_totals *totals, const pooled_bot *bot) {
    tw_client_stats stats = {0};
    tw_client_get_stats(bot->client, &stats, sizeof stats);
    totals->matches_followed += bot->matches_followed;
    totals->redials += bot->redials;
    totals->snapshots += stats.snapshots;
    totals->snapshots_lost += stats.snapshots_lost;
    totals->corrections += stats.corrections;
    totals->desyncs += stats.desyncs;
    totals->bytes_received += stats.bytes_received;
    totals->tally.collisions += bot->behaviour.tally.collisions;
    totals->tally.boardings += bot->behaviour.tally.boardings;
    totals->tally.sinkings += bot->behaviour.tally.sinkings;
    if (bot->joined) {
        totals->joined++;
        totals->dropped += !bot->left || bot->stranded;
        totals->round_trip += (stats.round_trip - totals->round_trip) / totals->joined;
    }
    if (!bot->left) {
        count_failure(totals, tw_client_close_text(bot->client));
    } else if (!bot->joined) {
        count_failure(totals, "stopped while still joining");
    } else if (bot->stranded) {
        count_failure(totals, "stopped while still dialling again");
    }
}

bot_pool_totals bot_pool_finish(bot_pool *pool) {
    pool->stopping = true;
    for (uint32_t i = 0; i < pool->started_count; i++) {
        uv_thread_join(&pool->crews[i].thread);
    }
    bot_pool_totals totals = {0};
    for (uint32_t i = 0; i < pool->desc.count && pool->bots[i].client != NULL; i++) {
        count_bot(&totals, &pool->bots[i]);
        tw_client_destroy(pool->bots[i].client);
    }
    free(pool->address);
    free(pool);
    return totals;
}
