/* A server is killed at random moments, on a disk that now and then is full or a store that is
 * locked. Each time the store, `state` and the world must be of one tick. */
#include "server/library/server_state.h"
#include "tests/server/store/fixture.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

TestSuite(store_kills, .init = folder_enter, .fini = keeper_close);

/* In every tick a coin goes from `state` to a purse, and the hold's cargo tells how many have. */
static const char ledger[] =
    "function on.start()\n"
    "  state.paid = 0 state.hold = command.spawn { class = 'ship', at = { 0, 300 } }\n"
    "end\n"
    "function on.tick()\n"
    "  local key = 'purse/' .. math.random(500)\n"
    "  game.store(key, { gold = (game.load(key) or { gold = 0 }).gold + 1 })\n"
    "  state.paid = state.paid + 1\n"
    "  command.cargo { boat = state.hold, mass = state.paid % 1000 }\n"
    "end\n"
    "function on.resume()\n"
    "  local gold = 0\n"
    "  for _, key in ipairs(game.keys('purse/', nil, 1000)) do\n"
    "    gold = gold + game.load(key).gold\n"
    "  end\n"
    "  local cargo = math.floor(game.boat(state.hold).cargo + 0.5)\n"
    "  assert(gold == state.paid and gold == game.tick() and cargo == gold % 1000, gold)\n"
    "  print('conserved')\n"
    "end\n";

static const tw_server_desc settings = {SUPERVISED, .rules = "ledger.lua", .rotate = 4,
                                        .rules_budget_ms = 5000};

/* It writes one byte to the pipe: whether its audit passed. */
static void serve_until_killed(int pipe, uint32_t fault) {
    signal(SIGXFSZ, SIG_IGN);
    tw_server_desc desc = settings;
    desc.size = sizeof desc;
    desc.flags = TW_SERVER_UNPACED | TW_SERVER_NO_SOCKET;
    tw_server_status status = {.rules_errors = 1};
    if (tw_server_create(&desc, &keeper, NULL, 0) == TW_OK && tw_server_tick(keeper)) {
        tw_server_get_status(keeper, &status, sizeof status);
    }
    if (write(pipe, status.rules_errors == 0 ? "y" : "n", 1) != 1 || keeper == NULL) {
        _exit(1);
    }
    /* The smaller stops the recording too, and the larger only SQLite. */
    const rlim_t limits[] = {RLIM_INFINITY, RLIM_INFINITY, 2000, 20000};
    for (uint32_t tick = 0; tick < 100000; tick++, pause_us(50)) {
        if (tick % 100 == 40) {
            const rlim_t limit = tick / 100 % 2 == 0 ? limits[fault] : RLIM_INFINITY;
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, RLIM_INFINITY});
        }
        tw_server_tick(keeper);
    }
    _exit(1);
}

Test(store_kills, gold_is_conserved_through_kills_locks_and_a_full_disk) {
    folder_write("ledger.lua", ledger);
    keeper_start(settings);
    keeper_run(40);
    keeper_stop();
    const char *given = getenv("TRUEWAKE_KILLS");
    const long kills = given != NULL ? strtol(given, NULL, 10) : 24;
    unsigned seed = 1;
    for (long i = 0; i < kills; i++) {
        int ends[2];
        cr_assert(pipe(ends) == 0);
        const pid_t child = fork();
        if (child == 0) {
            serve_until_killed(ends[1], (uint32_t)i % 4);
        }
        close(ends[1]);
        char verdict = '?';
        const bool has_audit = read(ends[0], &verdict, 1) == 1;
        sqlite3 *lock = i % 8 == 1 ? operator_lock() : NULL;
        pause_us((uint32_t)(rand_r(&seed) % 120000));
        kill(child, SIGKILL);
        cr_assert(waitpid(child, NULL, 0) == child);
        sqlite3_close(lock);
        close(ends[0]);
        cr_assert(has_audit && verdict == 'y', "after %ld kills", i);
    }
    keeper_start(settings);
    keeper_run(1);
    expect_text(keeper_log, "conserved");
    tw_server_status status;
    cr_assert(tw_server_get_status(keeper, &status, sizeof status) == TW_OK);
    keeper_stop();
    cr_assert(status.tick > 100, "the killed servers saved nothing");
    const char *gold = operator_ask(STORE_FILE, "SELECT sum(value ->> 'gold') FROM keys");
    cr_assert_eq(strtoull(gold, NULL, 10), status.tick);
}

/* With no descriptor to be had, the next recording cannot be begun, while SQLite has its own. */
Test(store_kills, the_file_takes_nothing_that_the_recording_could_not) {
    folder_write("ledger.lua", ledger);
    keeper_start(settings);
    for (int turn = 0; store_describe(keeper->store).commits == 0; turn++, pause_us(1000)) {
        cr_assert(turn < 20000);
        keeper_run(1);
    }
    struct rlimit usual;
    cr_assert(getrlimit(RLIMIT_NOFILE, &usual) == 0);
    cr_assert(setrlimit(RLIMIT_NOFILE, &(struct rlimit){3, usual.rlim_max}) == 0);
    for (int tick = 0; tick < 600; tick++, pause_us(200)) {
        tw_server_tick(keeper);
        store_await_commit(keeper->store, 20000);
    }
    const tw_result result = tw_server_destroy(keeper);
    keeper = NULL;
    cr_assert(setrlimit(RLIMIT_NOFILE, &usual) == 0);
    cr_assert_eq(result, TW_ERROR_FILE);

    keeper_start(settings);
    keeper_run(1);
    expect_text(keeper_log, "conserved");
}
