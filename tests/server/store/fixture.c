#include "tests/server/store/fixture.h"

#include "server/library/server_state.h"

#include <stdlib.h>
#include <time.h>

tw_server *keeper;
char keeper_log[1 << 14];

static void note_line(void *context, uint32_t level, const char *text) {
    (void)context, (void)level;
    const size_t used = strlen(keeper_log);
    snprintf(keeper_log + used, sizeof keeper_log - used, "%s\n", text);
}

static tw_result create(tw_server_desc desc) {
    static const tw_hooks hooks = {sizeof hooks, .log = note_line};
    fixture_write(desc.level = "level.json", SEA(""));
    desc.size = sizeof desc;
    desc.hooks = &hooks;
    desc.max_players = 2;
    desc.flags |= TW_SERVER_UNPACED | (desc.flags & TW_SERVER_HTTP ? 0 : TW_SERVER_NO_SOCKET);
    keeper_log[0] = '\0';
    return tw_server_create(&desc, &keeper, NULL, 0);
}

void keeper_start(tw_server_desc desc) {
    cr_assert(create(desc) == TW_OK, "%s", keeper_log);
}

const char *keeper_refuse(tw_server_desc desc) {
    cr_assert(create(desc) == TW_ERROR_FILE, "%s", keeper_log);
    return keeper_log;
}

void keeper_stop(void) {
    cr_assert(tw_server_destroy(keeper) == TW_OK, "%s", keeper_log);
    keeper = NULL;
}

void keeper_close(void) {
    keeper_stop();
    folder_leave();
}

void keeper_run(uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        cr_assert(tw_server_tick(keeper));
    }
}

void keeper_settle(void) {
    twr_recorder *recorder = host_recording_of(keeper->host)->recorder;
    for (int turn = 0; store_describe(keeper->store).pending_writes > 0; turn++) {
        cr_assert(turn < 1000, "%s", store_describe(keeper->store).obstacle.message);
        keeper_run(1);
        while (!recorder_describe(recorder).idle) {
            pause_us(200);
        }
        cr_assert(store_await_commit(keeper->store, 20000));
    }
}

void keeper_write(const char *key, const char *value) {
    const uint32_t size = value != NULL ? (uint32_t)strlen(value) : 0;
    cr_assert(tw_server_write_key(keeper, key, value, size) == TW_OK, "%s",
              tw_server_error(keeper));
}

const char *keeper_read(const char *key) {
    const void *value = "";
    const tw_result result = tw_server_read_key(keeper, key, &value, &(uint32_t){0});
    cr_assert(result == TW_OK || result == TW_ERROR_NOT_FOUND, "%s", tw_server_error(keeper));
    return value;
}

static char rows[1 << 14];

static int add_row(void *context, int count, char **values, char **names) {
    (void)context, (void)names;
    for (int i = 0; i < count; i++) {
        const size_t used = strlen(rows);
        snprintf(rows + used, sizeof rows - used, "%s%s",
                 i > 0      ? "|"
                 : used > 0 ? " "
                            : "",
                 values[i] != NULL ? values[i] : "");
    }
    return 0;
}

static sqlite3 *connect_and_run(const char *file, const char *statements) {
    sqlite3 *db = NULL;
    rows[0] = '\0';
    cr_assert(sqlite3_open(file, &db) == SQLITE_OK &&
                  sqlite3_busy_timeout(db, 20000) == SQLITE_OK &&
                  sqlite3_exec(db, statements, add_row, NULL, NULL) == SQLITE_OK,
              "%s: %s", statements, sqlite3_errmsg(db));
    return db;
}

const char *operator_ask(const char *file, const char *statements) {
    sqlite3_close(connect_and_run(file, statements));
    return rows;
}

sqlite3 *operator_lock(void) {
    return connect_and_run(STORE_FILE, "BEGIN EXCLUSIVE");
}

void shell(const char *command) {
    cr_assert(system(command) == 0, "%s", command);
}

void pause_us(uint32_t microseconds) {
    nanosleep(&(struct timespec){.tv_nsec = microseconds * 1000L}, NULL);
}
