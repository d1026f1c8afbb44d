/* `truewake bench store`: what a store of 100,000 accounts costs a server, against one of a tenth.
 */
#include "tools/cli/bench/process/child.h"
#include "tools/cli/bench/verdict.h"
#include "tools/cli/print.h"

#include "server/library/server_state.h"

#include <inttypes.h>
#include <uv.h>

enum {
    ACCOUNTS = 100000,
    GROWTH = 10,
    ACCOUNTS_PER_TICK = 50, /* As the store is filled. */
    PLAYER_BYTES = 300,
    PLAYED_TICKS = 1200,
    SALES_PER_TICK = 64,
};

typedef struct store_settings {
    bool check;
} store_settings;

static const cli_option options[] = {
    {"--check", NULL, "Fail if a target is missed", CLI_INTO(store_settings, check)},
};

static const char rules[] = "function on.tick()\n"
                            "    for _ = 1, %d do\n"
                            "        local key = 'purse/u' .. math.random(%" PRIu32 ")\n"
                            "        local purse = game.load(key)\n"
                            "        purse.gold = purse.gold + 1\n"
                            "        game.store(key, purse)\n"
                            "    end\n"
                            "end\n";

typedef struct store_scene {
    const char *folder;
    uint32_t accounts;
} store_scene;

static double ms_since(uint64_t began_ns) {
    return (double)(uv_hrtime() - began_ns) / 1e6;
}

static tw_server *start_server(const store_scene *scene, const char *script) {
    const tw_server_desc desc = {
        sizeof desc,     TW_SERVER_NO_SOCKET,     .level = "offing",
        .rules = script, .resume = scene->folder, .record_dir = scene->folder};
    tw_server *server = NULL;
    char error[REPORT_LINE_CAPACITY];
    if (tw_server_create(&desc, &server, error, sizeof error) != TW_OK) {
        print_error("%s", error);
    }
    return server;
}

/* ---- In processes of their own ---- */

static cli_status fill(const void *argument) {
    static const char purse[] = "{\"bank\":250000,\"gold\":1200,\"holds\":[\"rum\",\"tar\"]}";
    static const char player[PLAYER_BYTES] = "a player";
    const store_scene *scene = argument;
    tw_server *server = start_server(scene, NULL);
    bool ok = server != NULL;
    for (uint32_t i = 1; ok && i <= scene->accounts; i++) {
        char key[NAME_CAPACITY];
        snprintf(key, sizeof key, "purse/u%" PRIu32, i);
        ok = tw_server_write_key(server, key, purse, sizeof purse - 1) == TW_OK &&
             store_set(server->store, STORE_PLAYERS, key + sizeof "purse", player, sizeof player,
                       NULL) == TW_OK &&
             (i % ACCOUNTS_PER_TICK != 0 ||
              (tw_server_tick(server) && store_await_commit(server->store, UINT32_MAX)));
    }
    return tw_server_destroy(server) == TW_OK && ok ? CLI_OK : CLI_BAD_INPUT;
}

static bool write_rules(const store_scene *scene) {
    FILE *out = fopen("sales.lua", "w");
    const bool written = out != NULL && fprintf(out, rules, SALES_PER_TICK, scene->accounts) > 0;
    return out != NULL && fclose(out) == 0 && written;
}

/* At the pace of a real match, so that as many writes wait as would there. */
static cli_status play(const void *scene) {
    const uint64_t began_ns = uv_hrtime();
    tw_server *server = write_rules(scene) ? start_server(scene, "sales.lua") : NULL;
    if (server == NULL) {
        return CLI_BAD_INPUT;
    }
    const double start_ms = ms_since(began_ns);
    double total_ms = 0, longest_ms = 0;
    for (int tick = 0; tick < PLAYED_TICKS; tick++) {
        const double before_ms = bench_thread_ms();
        tw_server_tick(server);
        const double tick_ms = bench_thread_ms() - before_ms;
        total_ms += tick_ms;
        longest_ms = tick_ms > longest_ms ? tick_ms : longest_ms;
        bench_sleep(1.0 / server->game.view.tick_rate);
    }
    print_line(stdout, "{\"start_ms\": %f, \"tick_ms\": %f, \"longest_tick_ms\": %f}", start_ms,
               total_ms / PLAYED_TICKS, longest_ms);
    const bool ok = script_count_errors(server->game.script) == 0;
    return tw_server_destroy(server) == TW_OK && ok ? CLI_OK : CLI_BAD_INPUT;
}

static cli_status operate(const void *scene) {
    tw_server *server = start_server(scene, NULL);
    cJSON *reply = cJSON_CreateObject();
    uint64_t began_ns = uv_hrtime();
    bool ok =
        server != NULL && account_export(server, &(account_order){"u1", -1}, reply, NULL) == TW_OK;
    const double export_ms = ms_since(began_ns);
    began_ns = uv_hrtime();
    ok = ok && tw_server_save(server, "save.twr") == TW_OK;
    print_line(stdout, "{\"export_ms\": %f, \"save_ms\": %f}", export_ms, ms_since(began_ns));
    cJSON_Delete(reply);
    return tw_server_destroy(server) == TW_OK && ok ? CLI_OK : CLI_BAD_INPUT;
}

/* ---- Measuring ---- */

static bool run_child(bench_child *child, const char *name, child_work *work,
                      const store_scene *scene) {
    *child = child_start(name, work, scene);
    return child_wait(child);
}

static cli_status measure(const void *context) {
    const store_scene tenth = {"tenth", ACCOUNTS / GROWTH}, whole = {"whole", ACCOUNTS};
    bench_child filler, small, large, admin;
    if (!run_child(&filler, "fill", fill, &tenth) || !run_child(&filler, "fill", fill, &whole) ||
        !run_child(&small, "small", play, &tenth) || !run_child(&large, "large", play, &whole) ||
        !run_child(&admin, "admin", operate, &whole)) {
        return CLI_BAD_INPUT;
    }
    bench_verdict verdict = {.json = ((const cli_context *)context)->json};
    verdict_begin(&verdict, "store", "100,000 accounts, of which 64 make a sale in every tick");
    verdict_judge(&verdict, "start_ms", child_figure(&large, "start_ms"), AT_MOST, 2000);
    verdict_note(&verdict, "tick_ms", child_figure(&large, "tick_ms"));
    verdict_judge(&verdict, "longest_tick_ms", child_figure(&large, "longest_tick_ms"), AT_MOST,
                  1000.0 / 60);
    verdict_note(&verdict, "mb", large.megabytes);
    verdict_judge(&verdict, "memory_to_a_tenth", large.megabytes / small.megabytes, TIMES_AT_MOST,
                  1.1);
    verdict_note(&verdict, "export_ms", child_figure(&admin, "export_ms"));
    verdict_note(&verdict, "save_ms", child_figure(&admin, "save_ms"));
    return verdict.missed ? CLI_CHECK_FAILED : CLI_OK;
}

static cli_status run(const cli_context *context, const void *given) {
    const store_settings *settings = given;
    const cli_status status = child_in_scratch(measure, context);
    return status == CLI_CHECK_FAILED && !settings->check ? CLI_OK : status;
}

const cli_command cli_bench_store = {
    .name = "bench store",
    .summary = "Measure what a large store costs a server",
    CLI_OPTIONS(store_settings, options),
    .run = run,
};
