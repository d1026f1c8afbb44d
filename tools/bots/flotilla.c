#include "tools/bots/flotilla.h"

#include "server/gate/token.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>
#include <uv.h>

#define FRAME_SECONDS (1.0 / 60)
#define LEAVE_SECONDS 1.0 /* The longest wait for the server to hear that a bot leaves. */

enum {
    MAX_CREWS = 64,
    BOTS_PER_CREW = 16, /* Fewer are not worth a thread. */
    BACKGROUND_NICENESS = 5,
};

typedef enum bot_activity {
    BOT_OTHERWISE,
    BOT_PLAYING,
    BOT_REDIALLING,
    BOT_AWAITING_RESTART,
} bot_activity;

typedef struct flotilla_bot {
    tw_client *client;
    char name[TW_NAME_SIZE];
    char token[TW_MAX_TOKEN_SIZE];
    uint32_t link_seed;
    tw_client_stats earlier; /* Of its clients in other levels. */
    _Atomic bot_activity activity;
    bot_skipper skipper;
    bool joined;
    atomic_uint loaded_percent;
    bool left;     /* Of its own accord, or because the game was over. */
    bool stranded; /* It was not back in play when it had to leave. */
    bool done;
    double leave_end_seconds;
} flotilla_bot;

/* A thread, which runs every bot whose index is its own modulo the number of crews. */
typedef struct flotilla_crew {
    bot_flotilla *flotilla;
    uint32_t index;
    uv_thread_t thread;
} flotilla_crew;

struct bot_flotilla {
    flotilla_desc desc;
    char *address; /* A copy of the desc's. */
    double end_seconds;
    atomic_bool stopping;
    atomic_uint done_count;
    uint32_t crew_count, started_count;
    flotilla_crew crews[MAX_CREWS];
    flotilla_bot bots[];
};

static double clock_seconds(void) {
    return (double)uv_hrtime() / 1e9;
}

static tw_client_stats stats_of(const flotilla_bot *bot) {
    tw_client_stats stats = {0};
    tw_client_get_stats(bot->client, &stats, sizeof stats);
    stats.snapshots += bot->earlier.snapshots;
    stats.snapshots_lost += bot->earlier.snapshots_lost;
    stats.corrections += bot->earlier.corrections;
    stats.desyncs += bot->earlier.desyncs;
    stats.bytes_received += bot->earlier.bytes_received;
    return stats;
}

static bool create_client(const bot_flotilla *flotilla, flotilla_bot *bot, const char *secret,
                          sim_problem *problem) {
    tw_client_desc desc = flotilla->desc.client;
    desc.size = sizeof desc;
    desc.address = flotilla->address;
    desc.name = bot->name;
    desc.token = flotilla->desc.key != NULL ? bot->token : desc.token;
    desc.link_seed = bot->link_seed;
    desc.rejoin_secret = secret;
    char error[sizeof problem->message];
    tw_client *client = NULL;
    if (tw_client_create(&desc, &client, error, sizeof error) != TW_OK) {
        return problem_set(problem, "", "%s", error);
    }
    bot->earlier = stats_of(bot);
    tw_client_destroy(bot->client);
    bot->client = client;
    return true;
}

static bot_activity activity_of(const flotilla_bot *bot, const tw_client_status *status) {
    if (status->state == TW_STATE_PLAYING) {
        return BOT_PLAYING;
    }
    if (!bot->joined || status->state >= TW_STATE_LEAVING) {
        return BOT_OTHERWISE;
    }
    return status->server_restarting ? BOT_AWAITING_RESTART : BOT_REDIALLING;
}

/* False once the bot is done. */
static bool run_frame(const bot_flotilla *flotilla, flotilla_bot *bot) {
    const double now_seconds = clock_seconds();
    if (bot->joined) {
        const tw_input input = skipper_play(&bot->skipper, bot->client, now_seconds);
        tw_client_set_input(bot->client, &input);
    }
    tw_client_update(bot->client, now_seconds);

    tw_client_status status = {0};
    tw_client_get_status(bot->client, &status, sizeof status);
    bot->joined |= status.state == TW_STATE_PLAYING;
    bot->loaded_percent = bot->joined || status.state == TW_STATE_CLOSED
                              ? 100
                              : (unsigned)(100 * status.level_progress);
    if (status.close_reason == TW_CLOSE_LEVEL_CHANGED &&
        create_client(flotilla, bot, tw_client_rejoin_secret(bot->client), NULL)) {
        return true;
    }
    bot->activity = activity_of(bot, &status);
    if (status.state == TW_STATE_CLOSED) {
        bot->left |= bot->joined && status.close_reason == TW_CLOSE_MATCH_OVER;
        return false;
    }
    if (!bot->left &&
        (flotilla->stopping || (bot->joined && now_seconds >= flotilla->end_seconds))) {
        tw_client_leave(bot->client);
        bot->left = true;
        bot->stranded = bot->activity >= BOT_REDIALLING;
        bot->leave_end_seconds = bot->joined ? now_seconds + LEAVE_SECONDS : now_seconds;
    }
    return !bot->left || now_seconds < bot->leave_end_seconds;
}

static void run_crew(void *context) {
    const flotilla_crew *crew = context;
    bot_flotilla *flotilla = crew->flotilla;
#ifdef __linux__ /* Elsewhere this would slow the whole process. */
    if (flotilla->desc.background) {
        setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + BACKGROUND_NICENESS);
    }
#endif
    double frame_seconds = clock_seconds();
    for (bool busy = true; busy;) {
        busy = false;
        for (uint32_t i = crew->index; i < flotilla->desc.count; i += flotilla->crew_count) {
            flotilla_bot *bot = &flotilla->bots[i];
            if (!bot->done && !run_frame(flotilla, bot)) {
                bot->done = true;
                flotilla->done_count++;
            }
            busy |= !bot->done;
        }
        const double now_seconds = clock_seconds();
        frame_seconds = fmax(frame_seconds + FRAME_SECONDS, now_seconds);
        nanosleep(&(struct timespec){.tv_nsec = (long)((frame_seconds - now_seconds) * 1e9)}, NULL);
    }
}

void flotilla_raise_file_limit(void) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

/* Ids are random, so that two flotillas do not take over each other's players. */
static bool issue_token(const flotilla_desc *desc, flotilla_bot *bot, const match_bot_pass *pass,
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

static void name_bot(char name[TW_NAME_SIZE], uint32_t index) {
    snprintf(name, TW_NAME_SIZE, "bot %u", index + 1);
}

match_bot_pass *flotilla_reserve(server_match *match, uint32_t count, bool with_tokens) {
    match_bot_pass *passes = calloc(count, sizeof *passes);
    for (uint32_t i = 0; passes != NULL && i < count; i++) {
        char name[TW_NAME_SIZE];
        name_bot(name, i);
        passes[i].has_token = with_tokens;
        match_reserve_for_bot(match, name, &passes[i]);
    }
    return passes;
}

static bool create_bots(bot_flotilla *flotilla, sim_problem *problem) {
    random_stream seeds = {flotilla->desc.seed};
    for (uint32_t i = 0; i < flotilla->desc.count; i++) {
        flotilla_bot *bot = &flotilla->bots[i];
        const match_bot_pass *pass =
            flotilla->desc.passes != NULL ? &flotilla->desc.passes[i] : NULL;
        name_bot(bot->name, i);
        bot->link_seed = (uint32_t)random_next(&seeds);
        bot->skipper =
            skipper_make(random_next(&seeds), flotilla->desc.controls, flotilla->desc.mood);
        if ((flotilla->desc.key != NULL && !issue_token(&flotilla->desc, bot, pass, problem)) ||
            !create_client(flotilla, bot, pass != NULL ? pass->secret : NULL, problem)) {
            return false;
        }
    }
    return true;
}

static bool start_crews(bot_flotilla *flotilla, sim_problem *problem) {
    const long cores = sysconf(_SC_NPROCESSORS_ONLN) - flotilla->desc.background;
    const double worthwhile = ceil((double)flotilla->desc.count / BOTS_PER_CREW);
    flotilla->crew_count = (uint32_t)fmax(1, fmin(fmin((double)cores, worthwhile), MAX_CREWS));
    for (; flotilla->started_count < flotilla->crew_count; flotilla->started_count++) {
        flotilla_crew *crew = &flotilla->crews[flotilla->started_count];
        *crew = (flotilla_crew){.flotilla = flotilla, .index = flotilla->started_count};
        const int error = uv_thread_create(&crew->thread, run_crew, crew);
        if (error != 0) {
            return problem_set(problem, "", "cannot start a thread: %s", uv_strerror(error));
        }
    }
    return true;
}

bot_flotilla *flotilla_start(const flotilla_desc *desc, sim_problem *problem) {
    bot_flotilla *flotilla = calloc(1, sizeof *flotilla + desc->count * sizeof *flotilla->bots);
    if (flotilla == NULL || (flotilla->address = strdup(desc->client.address)) == NULL) {
        problem_set(problem, "", "out of memory");
        free(flotilla);
        return NULL;
    }
    flotilla->desc = *desc;
    flotilla->end_seconds = desc->seconds > 0 ? clock_seconds() + desc->seconds : INFINITY;
    flotilla_raise_file_limit();
    if (!create_bots(flotilla, problem) || !start_crews(flotilla, problem)) {
        flotilla_finish(flotilla);
        return NULL;
    }
    return flotilla;
}

bool flotilla_is_done(const bot_flotilla *flotilla) {
    return flotilla->done_count == flotilla->desc.count;
}

flotilla_census flotilla_count(const bot_flotilla *flotilla) {
    flotilla_census census = {0};
    for (uint32_t i = 0; i < flotilla->desc.count; i++) {
        const bot_activity activity = flotilla->bots[i].activity;
        census.playing += activity == BOT_PLAYING;
        census.redialling += activity >= BOT_REDIALLING;
        census.told_of_restart += activity == BOT_AWAITING_RESTART;
    }
    return census;
}

unsigned flotilla_loaded_percent(const bot_flotilla *flotilla) {
    unsigned sum = 0;
    for (uint32_t i = 0; i < flotilla->desc.count; i++) {
        sum += flotilla->bots[i].loaded_percent;
    }
    return sum > 0 ? sum / flotilla->desc.count : 0;
}

static void count_failure(flotilla_totals *totals, const char *text) {
    for (int i = 0; i < FLOTILLA_MAX_FAILURES; i++) {
        flotilla_failure *failure = &totals->failures[i];
        if (failure->count == 0) {
            snprintf(failure->text, sizeof failure->text, "%s", text);
        }
        if (strncmp(failure->text, text, sizeof failure->text - 1) == 0) {
            failure->count++;
            return;
        }
    }
}

static void count_bot(flotilla_totals *totals, const flotilla_bot *bot) {
    const tw_client_stats stats = stats_of(bot);
    totals->snapshots += stats.snapshots;
    totals->snapshots_lost += stats.snapshots_lost;
    totals->corrections += stats.corrections;
    totals->desyncs += stats.desyncs;
    totals->bytes_received += stats.bytes_received;
    totals->tally.collisions += bot->skipper.tally.collisions;
    totals->tally.boardings += bot->skipper.tally.boardings;
    totals->tally.sinkings += bot->skipper.tally.sinkings;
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

flotilla_totals flotilla_finish(bot_flotilla *flotilla) {
    flotilla->stopping = true;
    for (uint32_t i = 0; i < flotilla->started_count; i++) {
        uv_thread_join(&flotilla->crews[i].thread);
    }
    flotilla_totals totals = {0};
    for (uint32_t i = 0; i < flotilla->desc.count && flotilla->bots[i].client != NULL; i++) {
        count_bot(&totals, &flotilla->bots[i]);
        tw_client_destroy(flotilla->bots[i].client);
    }
    free(flotilla->address);
    free(flotilla);
    return totals;
}
