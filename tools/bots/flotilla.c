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

typedef struct flotilla_bot {
    tw_client *client;
    bot_skipper skipper;
    bool joined;
    atomic_uint loaded_percent;
    bool left; /* Of its own accord, or because the game was over. */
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
    if (status.state == TW_STATE_CLOSED) {
        bot->left |= bot->joined && status.close_reason == TW_CLOSE_MATCH_OVER;
        return false;
    }
    if (!bot->left &&
        (flotilla->stopping || (bot->joined && now_seconds >= flotilla->end_seconds))) {
        tw_client_leave(bot->client);
        bot->left = true;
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
static bool issue_token(const flotilla_desc *desc, const char *name, char token[TW_MAX_TOKEN_SIZE],
                        sim_problem *problem) {
    char player[SECRET_CAPACITY];
    secret_make(player);
    const token_order order = {.account = player,
                               .name = name,
                               .server = desc->server_id,
                               .expires = time(NULL) + TOKEN_USUAL_SECONDS};
    return token_issue(desc->key, &order, token, problem);
}

static bool create_bots(bot_flotilla *flotilla, sim_problem *problem) {
    random_stream seeds = {flotilla->desc.seed};
    for (uint32_t i = 0; i < flotilla->desc.count; i++) {
        char name[TW_NAME_SIZE];
        snprintf(name, sizeof name, "bot %u", i + 1);
        char token[TW_MAX_TOKEN_SIZE] = "";
        if (flotilla->desc.key != NULL && !issue_token(&flotilla->desc, name, token, problem)) {
            return false;
        }
        tw_client_desc client = flotilla->desc.client;
        client.token = flotilla->desc.key != NULL ? token : client.token;
        client.size = sizeof client;
        client.name = name;
        client.link_seed = (uint32_t)random_next(&seeds);
        flotilla->bots[i].skipper =
            skipper_make(random_next(&seeds), flotilla->desc.controls, flotilla->desc.mood);
        char error[sizeof problem->message];
        if (tw_client_create(&client, &flotilla->bots[i].client, error, sizeof error) != TW_OK) {
            return problem_set(problem, "", "%s", error);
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
    if (flotilla == NULL) {
        problem_set(problem, "", "out of memory");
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
    tw_client_stats stats = {0};
    tw_client_get_stats(bot->client, &stats, sizeof stats);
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
        totals->dropped += !bot->left;
        totals->round_trip += (stats.round_trip - totals->round_trip) / totals->joined;
    }
    if (!bot->left) {
        count_failure(totals, tw_client_close_text(bot->client));
    } else if (!bot->joined) {
        count_failure(totals, "stopped while still joining");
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
    free(flotilla);
    return totals;
}
