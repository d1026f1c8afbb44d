/* The store's calls in C, and its file. */
#include "server/library/server_state.h"
#include "tests/server/store/fixture.h"

#include <time.h>
#include <unistd.h>

TestSuite(store_keys, .init = folder_enter, .fini = keeper_close);

static const char *listed(const char *prefix, const char *after) {
    static char list[4096];
    char key[TW_STORE_KEY_SIZE];
    list[0] = '\0';
    for (; tw_server_next_key(keeper, prefix, after, key, sizeof key) == TW_OK; after = key) {
        strcat(strcat(list, key), " ");
    }
    return list;
}

enum {
    MODEL_KEYS = 40
};

static void expect_model(char model[MODEL_KEYS][16], uint32_t after) {
    char key[16], expected[1024] = "";
    for (uint32_t i = 0; i < MODEL_KEYS; i++) {
        snprintf(key, sizeof key, "k%02u", i);
        cr_assert_str_eq(keeper_read(key), model[i], "%s", key);
        if (model[i][0] != '\0' && i > after && i / 10 == 2) {
            strcat(strcat(expected, key), " ");
        }
    }
    snprintf(key, sizeof key, "k%02u", after);
    cr_assert_str_eq(listed("k2", key), expected);
}

Test(store_keys, reads_and_pages_see_every_write_wherever_it_has_got_to) {
    const tw_server_desc modes[] = {{0}, {SUPERVISED}};
    for (int mode = 0; mode < 2; mode++) {
        char model[MODEL_KEYS][16] = {{0}}, key[16];
        uint64_t state = 7;
        keeper_start(modes[mode]);
        for (uint32_t step = 0; step < 600; step++) {
            state = state * 6364136223846793005U + 1;
            const uint32_t index = (uint32_t)(state >> 33) % MODEL_KEYS;
            snprintf(key, sizeof key, "k%02u", index);
            snprintf(model[index], sizeof *model, state >> 62 == 0 ? "" : "%u", step);
            keeper_write(key, model[index]);
            keeper_run(1);
            if (mode == 1 && step % 100 == 50) {
                keeper_settle();
            }
            if (mode == 1 && step % 250 == 249) {
                keeper_stop();
                keeper_start(modes[mode]);
            }
            expect_model(model, step % MODEL_KEYS);
        }
        keeper_stop();
    }
}

Test(store_keys, an_operator_reads_text_as_text_and_no_key_or_value_is_taken_for_sql) {
    keeper_start((tw_server_desc){SUPERVISED});
    keeper_write("x'); DROP TABLE keys; --", "'; DELETE FROM keys; --");
    keeper_write("50%_off", "{\"gold\": 7}");
    keeper_write("50th", "Ærø\n");
    cr_assert(tw_server_write_key(keeper, "raw", "\0\xff", 2) == TW_OK);
    keeper_settle();
    cr_assert_str_eq(operator_ask(STORE_FILE, "SELECT key, typeof(value) FROM keys ORDER BY key"),
                     "50%_off|text 50th|text raw|blob x'); DROP TABLE keys; --|text");
    cr_assert_str_eq(
        operator_ask(STORE_FILE, "SELECT value ->> 'gold' FROM keys WHERE key = '50%_off'"), "7");
    cr_assert_str_eq(operator_ask(STORE_FILE, "PRAGMA user_version"), "1");
    cr_assert_str_eq(listed("50%", NULL), "50%_off ");
    const void *value = NULL;
    uint32_t size = 0;
    cr_assert(tw_server_read_key(keeper, "raw", &value, &size) == TW_OK);
    cr_assert(size == 2 && memcmp(value, "\0\xff", 3) == 0);

    operator_ask(STORE_FILE, "UPDATE keys SET value = 12 WHERE key = '50th'");
    cr_assert_str_eq(keeper_read("50th"), "12");
}

Test(store_keys, a_game_that_stores_nothing_has_no_file) {
    keeper_start((tw_server_desc){SUPERVISED});
    keeper_run(90);
    keeper_stop();
    cr_assert(access(STORE_FILE, F_OK) != 0);
}

static char large[(256 << 10) + 1];

static void expect_error(tw_result result, tw_result expected, const char *cause) {
    cr_assert_eq(result, expected);
    expect_text(tw_server_error(keeper), cause);
}

Test(store_keys, what_is_beyond_a_limit_is_refused_and_changes_nothing) {
    keeper_start((tw_server_desc){0});
    char key[TW_STORE_KEY_SIZE + 1] = "";
    memset(key, 'k', TW_STORE_KEY_SIZE);
    const char *const bad_keys[] = {NULL, "", "two\nlines", "\xff", key};
    for (size_t i = 0; i < sizeof bad_keys / sizeof *bad_keys; i++) {
        expect_error(tw_server_write_key(keeper, bad_keys[i], "1", 1), TW_ERROR_ARGUMENT,
                     "key: must be 1 to 255 bytes of plain text");
    }
    keeper_write(key + 1, "longest");
    expect_error(tw_server_write_key(keeper, key + 1, large, sizeof large), TW_ERROR_ARGUMENT,
                 "value: must be at most 256 KiB");
    for (int i = 1; i < 4096; i++) {
        keeper_write("count", "1");
    }
    expect_error(tw_server_write_key(keeper, "count", "2", 1), TW_ERROR_FULL, "4096 writes");
    cr_assert_str_eq(keeper_read("count"), "1");
    cr_assert_str_eq(keeper_read(key + 1), "longest");

    keeper_run(1);
    for (int i = 0; i < 3; i++) {
        cr_assert(tw_server_write_key(keeper, "large", large, sizeof large - 1) == TW_OK);
    }
    expect_error(tw_server_write_key(keeper, "large", large, sizeof large - 1), TW_ERROR_FULL,
                 "1024 KiB in one tick");
}

Test(store_keys, one_in_memory_is_bounded_and_a_removal_makes_room) {
    keeper_start((tw_server_desc){0});
    char key[16];
    int count = 0;
    do {
        keeper_run(1);
        snprintf(key, sizeof key, "%d", count++);
    } while (tw_server_write_key(keeper, key, large, sizeof large - 1) == TW_OK);
    cr_assert_eq(count, 512);
    expect_text(tw_server_error(keeper), "the store holds at most 128 MiB");
    keeper_write("0", NULL);
    cr_assert(tw_server_write_key(keeper, key, large, sizeof large - 1) == TW_OK);
}

static void run_until_logged(const char *text) {
    for (int turn = 0; strstr(keeper_log, text) == NULL; turn++, pause_us(5000)) {
        cr_assert(turn < 6000, "%s", keeper_log);
        keeper_run(1);
    }
}

Test(store_keys, a_lock_delays_writes_and_loses_none) {
    keeper_start((tw_server_desc){SUPERVISED});
    keeper_write("before", "1");
    keeper_settle();
    sqlite3 *lock = operator_lock();
    keeper_write("during", "2");
    run_until_logged("store.sqlite: database is locked; writes wait in the recording");
    for (int i = 0; i < 100; i++) {
        keeper_write("later", "3");
        keeper_run(1);
    }
    cr_assert_str_eq(keeper_read("before"), "1");
    cr_assert_str_eq(listed(NULL, NULL), "before during later ");
    cr_assert_eq(store_describe(keeper->store).pending_writes, 2);
    cr_assert_str_eq(operator_ask(STORE_FILE, "SELECT key FROM keys"), "before");
    sqlite3_close(lock);
    keeper_settle();
    cr_assert_str_eq(operator_ask(STORE_FILE, "SELECT value FROM keys ORDER BY key"), "1 2 3");
    expect_text(keeper_log, "the store's file takes writes again");
}

Test(store_keys, writes_to_a_file_that_was_deleted_are_not_taken_for_stored) {
    keeper_start((tw_server_desc){SUPERVISED});
    keeper_write("before", "1");
    keeper_settle();
    shell("rm saves/store.sqlite*");
    keeper_write("after", "2");
    keeper_run(60);
    keeper_stop();
    expect_text(keeper_log, "the file was deleted or moved");
    keeper_start((tw_server_desc){SUPERVISED});
    cr_assert_str_eq(listed(NULL, NULL), "after before ");
}

Test(store_keys, the_clock_is_real_only_where_the_ticks_are) {
    keeper_start((tw_server_desc){SUPERVISED});
    cr_assert_eq(tw_server_now(keeper), 1893456000);
    keeper_run(150);
    keeper_stop();
    keeper_start((tw_server_desc){SUPERVISED});
    keeper_run(30);
    cr_assert_eq(tw_server_now(keeper), 1893456003);
    keeper_stop();

    const tw_server_desc paced = {sizeof paced, TW_SERVER_NO_SOCKET, .level = "level.json"};
    cr_assert(tw_server_create(&paced, &keeper, NULL, 0) == TW_OK);
    const int64_t before = time(NULL), now = tw_server_now(keeper);
    cr_assert(before <= now && now <= time(NULL));
}

Test(store_keys, the_store_and_its_clock_go_on_through_a_change_of_level_and_a_resume) {
    keeper_start((tw_server_desc){SUPERVISED});
    keeper_run(600);
    keeper_write("before", "1");
    cr_assert(tw_server_change_level(keeper, "level.json") == TW_OK, "%s", tw_server_error(keeper));
    for (int turn = 0; world_tick(keeper->game.world) >= 600; turn++, pause_us(1000)) {
        cr_assert(turn < 20000, "%s", keeper_log);
        keeper_run(1);
    }
    keeper_write("after", "2");
    keeper_settle();
    const int64_t now = tw_server_now(keeper);
    cr_assert(now >= 1893456010);
    keeper_stop();
    keeper_start((tw_server_desc){SUPERVISED});
    cr_assert_eq(tw_server_now(keeper), now);
    cr_assert_str_eq(listed(NULL, NULL), "after before ");
}
