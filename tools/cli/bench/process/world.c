/* `truewake bench world`: the stock game `trade` with 100,000 players put away, against a tenth of
 * them, while 64 at a time come, trade and go over real sockets. */
#include "tools/cli/bench/process/child.h"
#include "tools/cli/bench/verdict.h"
#include "tools/cli/print.h"

#include "server/library/server_state.h"
#include "server/store/absent_player.h"
#include "sim/number/random.h"

#include <truewake/token.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#define LEVEL "trade"
#define TICK_MS (1000.0 / TICK_RATE)

enum {
    TICK_RATE = 60,
    GROWTH = 10,
    ACCOUNTS_PER_TICK = 200, /* As the store is filled. */
    PLAYERS = 64,
    LEAST_STAY_FRAMES = 2 * TICK_RATE,
    MOST_STAY_FRAMES = 8 * TICK_RATE,
    PORT_SIDE_M = 60, /* Of a square that lies within each port. */
};

typedef struct world_settings {
    int64_t accounts;
    double seconds;
    bool check;
} world_settings;

/* clang-format off */
static const cli_option options[] = {
    {"--accounts", "N", "How many are in the store", CLI_INTO(world_settings, accounts), .min = GROWTH * PLAYERS, .max = 10000000, .fallback = "100000"},
    {"--seconds", "S", "How long each server runs", CLI_INTO(world_settings, seconds), .min = 1, .max = 3600, .fallback = "60"},
    {"--check", NULL, "Fail if a target is missed", CLI_INTO(world_settings, check)},
};
/* clang-format on */

typedef struct world_scene {
    const char *folder;
    uint32_t accounts;
    double seconds;
    char key[TW_KEY_SIZE];
    uint16_t port;
} world_scene;

static tw_server *start_server(const world_scene *scene, const tw_hooks *hooks, uint32_t flags) {
    /* One who has left holds a place until the server has heard so. */
    const tw_server_desc desc = {.size = sizeof desc,
                                 .flags = flags,
                                 .hooks = hooks,
                                 .level = LEVEL,
                                 .resume = scene->folder,
                                 .record_dir = scene->folder,
                                 .key = scene->key,
                                 .max_players = 2 * PLAYERS};
    tw_server *server = NULL;
    char error[REPORT_LINE_CAPACITY];
    if (tw_server_create(&desc, &server, error, sizeof error) != TW_OK) {
        print_error("%s", error);
    }
    return server;
}

/* ---- Filling the store ---- */

static stored_boat make_boat(const tw_server *server, random_stream *luck) {
    const level_desc *level = level_describe(world_level(server->game.world));
    const decimal *port = level->triggers.items[random_below(luck, level->triggers.count)].center;
    stored_boat boat;
    record_init(stored_boat_schema(), &boat);
    snprintf(boat.class, sizeof boat.class, "%s", "lighter");
    snprintf(boat.level, sizeof boat.level, "%s", LEVEL);
    boat.id = 1;
    boat.at[0] = port[0] + UNITS(random_below(luck, PORT_SIDE_M)) - UNITS(PORT_SIDE_M / 2);
    boat.at[1] = 0;
    boat.at[2] = port[1] + UNITS(random_below(luck, PORT_SIDE_M)) - UNITS(PORT_SIDE_M / 2);
    boat.heading = UNITS(random_below(luck, 360));
    boat.values[0] = UNITS(4); /* Timber. */
    boat.cargo = UNITS(600);
    return boat;
}

static bool add_account(tw_server *server, uint32_t number, random_stream *luck) {
    static const char purse[] = "{\"gold\":500}";
    char key[NAME_CAPACITY];
    snprintf(key, sizeof key, "purse/u%" PRIu32, number);
    stored_boat boat = make_boat(server, luck);
    stored_person person;
    record_init(stored_person_schema(), &person);
    snprintf(person.level, sizeof person.level, "%s", LEVEL);
    snprintf(person.boat_class, sizeof person.boat_class, "%s", boat.class);
    memcpy(person.at, boat.at, sizeof person.at);
    person.boat = boat.id;
    person.own_boat = 1;
    person.seat = 0;
    absent_player player = {.person.count = 1, .boats = {.count = 1, .items = &boat}};
    player.person.items[0] = person;
    return tw_server_write_key(server, key, purse, sizeof purse - 1) == TW_OK &&
           absent_player_write(&player, server->store, strchr(key, '/') + 1, NULL);
}

static cli_status fill(const void *argument) {
    const world_scene *scene = argument;
    tw_server *server = start_server(scene, NULL, TW_SERVER_NO_SOCKET);
    random_stream luck = {1};
    bool ok = server != NULL;
    for (uint32_t i = 0; ok && i < scene->accounts; i++) {
        ok = add_account(server, i, &luck) &&
             (i % ACCOUNTS_PER_TICK != 0 ||
              (tw_server_tick(server) && store_await_commit(server->store, UINT32_MAX)));
    }
    return tw_server_destroy(server) == TW_OK && ok ? CLI_OK : CLI_BAD_INPUT;
}

/* ---- The server ---- */

typedef struct server_meter {
    double *tick_ms; /* The thread's processor time from each tick to the next. */
    uint32_t ticks, capacity;
    double start_ms, start_cpu_ms, last_ms;
    uint64_t player_ticks;
    uint32_t returns;
    size_t halfway_bytes, end_bytes;
} server_meter;

static void meter_tick(void *context, tw_server *server) {
    server_meter *meter = context;
    const double now_ms = bench_thread_ms();
    if (meter->last_ms > 0 && meter->ticks < meter->capacity) {
        tw_server_status status;
        tw_server_get_status(server, &status, sizeof status);
        meter->player_ticks += status.players;
        meter->tick_ms[meter->ticks++] = now_ms - meter->last_ms;
    }
    if (meter->ticks == meter->capacity / 2) {
        uv_resident_set_memory(&meter->halfway_bytes);
    }
    meter->last_ms = now_ms;
}

static uint32_t meter_spawn(void *context, tw_server *server, const tw_player *player,
                            tw_spawn *spawn) {
    (void)server, (void)player;
    ((server_meter *)context)->returns += spawn->returning && spawn->boat != 0;
    return 1;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_meter(server_meter *meter, const tw_server_status *status) {
    qsort(meter->tick_ms, meter->ticks, sizeof *meter->tick_ms, compare_times);
    double total_ms = 0;
    for (uint32_t i = 0; i < meter->ticks; i++) {
        total_ms += meter->tick_ms[i];
    }
    print_line(stdout,
               "{\"start_ms\": %f, \"start_cpu_ms\": %f, "
               "\"late_ticks_percent\": %f, \"tick_ms\": %f, \"p99_ms\": %f, "
               "\"longest_ms\": %f, \"players\": %f, \"returns\": %" PRIu32 ", \"growth\": %f}",
               meter->start_ms, meter->start_cpu_ms,
               100.0 * (double)status->late_ticks / (double)status->ticks, total_ms / meter->ticks,
               meter->tick_ms[meter->ticks * 99 / 100], meter->tick_ms[meter->ticks - 1],
               (double)meter->player_ticks / meter->ticks, meter->returns,
               (double)meter->end_bytes / (double)meter->halfway_bytes);
}

static cli_status serve(const void *argument) {
    const world_scene *scene = argument;
    server_meter meter = {.capacity = (uint32_t)(scene->seconds * TICK_RATE)};
    const tw_hooks hooks = {sizeof hooks, .context = &meter, .tick = meter_tick,
                            .spawn = meter_spawn};
    const uint64_t began_ns = uv_hrtime();
    tw_server *server = start_server(scene, &hooks, 0);
    meter.start_ms = (double)(uv_hrtime() - began_ns) / 1e6;
    meter.start_cpu_ms = bench_thread_ms();
    meter.tick_ms = calloc(meter.capacity, sizeof *meter.tick_ms);
    tw_server_status status = {0};
    bool ok =
        meter.tick_ms != NULL && tw_server_get_status(server, &status, sizeof status) == TW_OK;
    if (ok) {
        print_line(stdout, "{\"port\": %" PRIu32 "}", status.port);
        (void)fflush(stdout);
        ok = tw_server_run(server, scene->seconds, 0) == TW_OK && meter.ticks > 0;
    }
    if (ok) {
        uv_resident_set_memory(&meter.end_bytes);
        tw_server_get_status(server, &status, sizeof status);
        print_meter(&meter, &status);
    }
    ok = tw_server_destroy(server) == TW_OK && ok && status.rules_errors == 0;
    free(meter.tick_ms);
    return ok ? CLI_OK : CLI_BAD_INPUT;
}

/* ---- The players ---- */

typedef struct visitor {
    tw_client *client;
    uint32_t frames_left; /* Of play. */
} visitor;

/* Each place has accounts of its own, so that none takes another's over. */
static bool arrive(visitor *guest, uint32_t place, const world_scene *scene, random_stream *luck) {
    char account[TW_NAME_SIZE], address[32], token[TW_TOKEN_SIZE];
    snprintf(account, sizeof account, "u%" PRIu32,
             random_below(luck, scene->accounts / PLAYERS) * PLAYERS + place);
    snprintf(address, sizeof address, "127.0.0.1:%u", scene->port);
    const tw_token_desc order = {sizeof order, .key = scene->key, .account = account};
    const tw_client_desc desc = {sizeof desc, TW_CLIENT_LIGHT, address, .token = token};
    tw_client_destroy(guest->client);
    *guest = (visitor){.frames_left = LEAST_STAY_FRAMES +
                                      random_below(luck, MOST_STAY_FRAMES - LEAST_STAY_FRAMES)};
    return tw_token_issue(&order, token, sizeof token, NULL, 0) == TW_OK &&
           tw_client_create(&desc, &guest->client, NULL, 0) == TW_OK;
}

/* It circles slowly in its port, and buys or sells once a second. */
static void play(visitor *guest) {
    const tw_input input = {sizeof input, .throttle = 0.1, .rudder = 1};
    tw_client_set_input(guest->client, &input);
    if (--guest->frames_left == 0) {
        tw_client_leave(guest->client);
    } else if (guest->frames_left % TICK_RATE == 0) {
        const char *order = guest->frames_left / TICK_RATE % 2 ? "buy 1 timber" : "sell 1 timber";
        tw_client_send_game_message(guest->client, order, (uint32_t)strlen(order));
    }
}

static uint32_t count_deals(tw_client *client) {
    uint32_t deals = 0, size = 0;
    char text[TW_GAME_MESSAGE_SIZE] = "";
    while (tw_client_poll_game_message(client, text, sizeof text, &size) == TW_OK) {
        deals += strncmp(text, "Bought", strlen("Bought")) == 0 ||
                 strncmp(text, "Sold", strlen("Sold")) == 0;
    }
    return deals;
}

static cli_status visit(const void *argument) {
    const world_scene *scene = argument;
    visitor guests[PLAYERS] = {0};
    random_stream luck = {2};
    uint32_t deals = 0;
    bool ok = true;
    const uint64_t began_ns = uv_hrtime();
    for (double now = 0; ok && now < scene->seconds;) {
        for (uint32_t i = 0; ok && i < PLAYERS; i++) {
            tw_client_status status = {.state = TW_STATE_CLOSED};
            tw_client_get_status(guests[i].client, &status, sizeof status);
            if (status.state == TW_STATE_CLOSED) {
                ok = arrive(&guests[i], i, scene, &luck);
            } else if (status.state == TW_STATE_PLAYING) {
                play(&guests[i]);
            }
            tw_client_update(guests[i].client, now);
            deals += count_deals(guests[i].client);
        }
        now = (double)(uv_hrtime() - began_ns) / 1e9;
        bench_sleep(1.0 / TICK_RATE - fmod(now, 1.0 / TICK_RATE));
    }
    for (uint32_t i = 0; i < PLAYERS; i++) {
        tw_client_destroy(guests[i].client);
    }
    print_line(stdout, "{\"deals\": %" PRIu32 "}", deals);
    return ok ? CLI_OK : CLI_BAD_INPUT;
}

/* ---- Measuring ---- */

typedef struct world_bench {
    const cli_context *context;
    const world_settings *settings;
} world_bench;

static bool run_scene(world_scene scene, bench_child *server, bench_child *players) {
    if (tw_token_keygen(scene.key, sizeof scene.key, NULL, 0) != TW_OK) {
        return false;
    }
    bench_child filler = child_start("fill", fill, &scene);
    if (!child_wait(&filler)) {
        return false;
    }
    *server = child_start(scene.folder, serve, &scene);
    scene.port = child_await_port(server);
    *players = child_start("players", visit, &scene);
    const bool played = child_wait(players);
    return child_wait(server) && played;
}

static cli_status measure(const void *argument) {
    const world_bench *bench = argument;
    const uint32_t accounts = (uint32_t)bench->settings->accounts;
    const double seconds = bench->settings->seconds;
    bench_child small, large, players;
    if (!run_scene((world_scene){"tenth", accounts / GROWTH, .seconds = seconds}, &small,
                   &players) ||
        !run_scene((world_scene){"whole", accounts, .seconds = seconds}, &large, &players)) {
        return CLI_BAD_INPUT;
    }
    bench_verdict verdict = {.json = bench->context->json};
    verdict_begin(&verdict, "world", "players come back to a persistent world, trade and go");
    verdict_judge(&verdict, "players", child_figure(&large, "players"), AT_LEAST, 0.9 * PLAYERS);
    verdict_judge(&verdict, "returns_per_second", child_figure(&large, "returns") / seconds,
                  AT_LEAST, 10);
    verdict_judge(&verdict, "deals_per_second", child_figure(&players, "deals") / seconds, AT_LEAST,
                  30);
    verdict_judge(&verdict, "start_ms", child_figure(&large, "start_ms"), AT_MOST, 2000);
    verdict_note(&verdict, "start_cpu_ms", child_figure(&large, "start_cpu_ms"));
    verdict_judge(&verdict, "late_ticks_percent", child_figure(&large, "late_ticks_percent"),
                  AT_MOST, 1);
    verdict_note(&verdict, "tick_ms", child_figure(&large, "tick_ms"));
    verdict_judge(&verdict, "tick_p99_ms", child_figure(&large, "p99_ms"), AT_MOST, TICK_MS);
    verdict_note(&verdict, "longest_tick_ms", child_figure(&large, "longest_ms"));
    verdict_note(&verdict, "mb", large.megabytes);
    verdict_judge(&verdict, "memory_to_a_tenth", large.megabytes / small.megabytes, TIMES_AT_MOST,
                  1.1);
    verdict_judge(&verdict, "memory_to_halfway", child_figure(&large, "growth"), TIMES_AT_MOST,
                  1.1);
    return verdict.missed && bench->settings->check ? CLI_CHECK_FAILED : CLI_OK;
}

static cli_status run(const cli_context *context, const void *settings) {
    return child_in_scratch(measure, &(world_bench){context, settings});
}

const cli_command cli_bench_world = {
    .name = "bench world",
    .summary = "Measure a persistent world of many accounts, whose players come and go",
    CLI_OPTIONS(world_settings, options),
    .run = run,
};
