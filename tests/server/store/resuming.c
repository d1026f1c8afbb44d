/* What becomes of the store when a server starts: it is of the match's tick, or there is no match.
 */
#include "tests/server/store/fixture.h"
#include "tests/support/served.h"

#include <stdlib.h>
#include <unistd.h>

TestSuite(store_resume, .init = folder_enter, .fini = keeper_close);

static void expect_keys(const char *file, const char *rows) {
    cr_assert_str_eq(operator_ask(file, "SELECT key, value FROM keys ORDER BY key"), rows);
}

/* One sitting of the supervised match. */
static void play(const char *key, const char *value) {
    keeper_start((tw_server_desc){SUPERVISED});
    keeper_run(5);
    keeper_write(key, value);
    keeper_stop();
}

Test(store_resume, writes_after_the_last_tick_reach_the_file_as_the_server_stops) {
    play("gold", "5");
    expect_keys(STORE_FILE, "gold|5");
    cr_assert(access(STORE_FILE "-wal", F_OK) != 0);
}

Test(store_resume, writes_that_a_lock_kept_out_reach_it_at_the_next_start_of_either_kind) {
    play("gold", "0");
    const tw_server_desc starts[] = {{SUPERVISED}, {.record_dir = "saves"}};
    for (int i = 0; i < 2; i++) {
        const char *gold = i == 0 ? "1" : "2";
        sqlite3 *lock = operator_lock();
        play("gold", gold);
        expect_text(keeper_log, "reach it at the next start: database is locked");
        sqlite3_close(lock);
        keeper_start(starts[i]);
        cr_assert_str_eq(keeper_read("gold"), gold);
        keeper_stop();
        cr_assert_str_eq(operator_ask(STORE_FILE, "SELECT value FROM keys"), gold);
    }
}

Test(store_resume, a_new_match_has_the_first_writes_and_a_restore_that_a_lock_kept_out) {
    keeper_start((tw_server_desc){SUPERVISED});
    sqlite3 *lock = operator_lock();
    keeper_write("gold", "1");
    cr_assert(tw_server_save(keeper, "noon.twr") == TW_OK);
    keeper_stop();
    sqlite3_close(lock);
    keeper_start((tw_server_desc){.record_dir = "saves"});
    cr_assert_str_eq(keeper_read("gold"), "1");
    keeper_write("rum", "2");
    keeper_stop();

    lock = operator_lock();
    keeper_start((tw_server_desc){.resume = "noon.twr", .record_dir = "saves"});
    keeper_write("tar", "3");
    keeper_stop();
    sqlite3_close(lock);
    keeper_start((tw_server_desc){.record_dir = "saves"});
    keeper_stop();
    expect_keys(STORE_FILE, "gold|1 tar|3");
}

Test(store_resume, it_outlasts_the_match_and_every_recording) {
    keeper_start((tw_server_desc){SUPERVISED, .rotate = 0.5, .record_cap_bytes = 10000});
    keeper_write("first", "1");
    for (int i = 0; i < 30; i++) {
        keeper_write("last", "2");
        keeper_settle();
    }
    keeper_stop();
    shell("! ls saves/truewake-000001-* 2>/dev/null");
    play("resumed", "3");
    shell("rm saves/*.twr");
    play("new", "4");
    expect_keys(STORE_FILE, "first|1 last|2 new|4 resumed|3");
}

Test(store_resume, a_new_match_does_not_bring_back_one_that_was_deleted) {
    play("gold", "5");
    shell("rm " STORE_FILE);
    keeper_start((tw_server_desc){.record_dir = "saves"});
    cr_assert_str_eq(keeper_read("gold"), "");
}

Test(store_resume, what_an_operator_edits_between_sittings_stands) {
    play("gold", "5");
    operator_ask(STORE_FILE, "UPDATE keys SET value = 6");
    play("rum", "1");
    expect_keys(STORE_FILE, "gold|6 rum|1");
}

Test(store_resume, an_older_save_is_refused_until_the_operator_accepts_it) {
    play("gold", "5");
    play("gold", "6");
    shell("rm saves/truewake-000002-* && cp " STORE_FILE " before");
    expect_text(keeper_refuse((tw_server_desc){SUPERVISED}), "the store is newer than the save");
    shell("cmp " STORE_FILE " before");
    operator_ask(STORE_FILE, "DELETE FROM progress");
    play("rum", "1");
    play("rum", "2");
    expect_keys(STORE_FILE, "gold|6 rum|2");
}

Test(store_resume, a_backup_taken_in_play_is_made_up_from_the_recordings) {
    keeper_start((tw_server_desc){SUPERVISED, .rotate = 1});
    keeper_write("kept", "1");
    keeper_write("spent", "1");
    keeper_settle();
    shell("sqlite3 " STORE_FILE " \"VACUUM INTO 'backup.sqlite'\"");
    keeper_write("spent", NULL);
    for (char key[] = "a"; key[0] < 'f'; key[0]++) {
        keeper_write(key, key);
        keeper_settle();
    }
    keeper_stop();
    play("f", "f");
    static const char all[] = "a|a b|b c|c d|d e|e f|f kept|1";

    shell("cp backup.sqlite " STORE_FILE);
    play("f", "f");
    expect_text(keeper_log, "it is older than the save, and is made up from the recordings");
    expect_keys(STORE_FILE, all);

    shell("rm " STORE_FILE);
    play("f", "f");
    expect_text(keeper_log, "it is missing, and is made again from the recordings");
    expect_keys(STORE_FILE, all);

    play("f", "f");
    shell("rm " STORE_FILE " && ls saves/*.twr | head -n -1 | xargs rm");
    expect_text(keeper_refuse((tw_server_desc){SUPERVISED}), "needs this store, which is missing");
}

Test(store_resume, a_gap_in_the_recordings_is_not_passed_over) {
    play("a", "1");
    shell("cp " STORE_FILE " backup.sqlite");
    play("b", "2");
    play("c", "3");
    shell("cp backup.sqlite " STORE_FILE " && rm saves/truewake-000002-*");
    expect_text(keeper_refuse((tw_server_desc){SUPERVISED}), "the recordings between them");
}

Test(store_resume, a_save_holds_all_of_it_and_a_resume_from_that_restores_it) {
    play("filed", "1");
    play("erased", "private");
    keeper_start((tw_server_desc){SUPERVISED});
    keeper_write("erased", NULL);
    keeper_write("pending", "2");
    cr_assert(tw_server_save(keeper, "noon.twr") == TW_OK);
    keeper_write("filed", NULL);
    keeper_write("later", "3");
    keeper_stop();

    const char *const folders[] = {NULL, "fresh", "saves"};
    for (int i = 0; i < 3; i++) {
        keeper_start((tw_server_desc){.resume = "noon.twr", .record_dir = folders[i]});
        cr_assert_str_eq(keeper_read("filed"), "1");
        cr_assert_str_eq(keeper_read("pending"), "2");
        cr_assert_str_eq(keeper_read("later"), "");
        keeper_stop();
    }
    expect_text(keeper_log, "of which a copy is kept");
    expect_keys("fresh/store.sqlite", "filed|1 pending|2");
    play("after", "4");
    expect_keys(STORE_FILE, "after|4 filed|1 pending|2");
    shell("mv saves/store.sqlite.replaced-* replaced.sqlite");
    expect_keys("replaced.sqlite", "later|3 pending|2");
}

Test(store_resume, a_start_that_fails_restores_nothing) {
    keeper_start((tw_server_desc){0});
    cr_assert(tw_server_save(keeper, "empty.twr") == TW_OK);
    keeper_stop();
    play("gold", "5");
    folder_write("broken.lua", "error('no')");
    const tw_server_desc desc = {sizeof desc, TW_SERVER_NO_SOCKET, .resume = "empty.twr",
                                 .record_dir = "saves", .rules = "broken.lua"};
    cr_assert(tw_server_create(&desc, &keeper, NULL, 0) != TW_OK);
    expect_keys(STORE_FILE, "gold|5");
    keeper_start((tw_server_desc){.resume = "empty.twr", .record_dir = "saves"});
    keeper_stop();
    expect_keys(STORE_FILE, "");
}

Test(store_resume, one_in_memory_is_in_its_recording) {
    keeper_start((tw_server_desc){.record = "a.twr"});
    keeper_write("early", "1");
    keeper_run(100);
    keeper_write("late", "2");
    keeper_stop();
    keeper_start((tw_server_desc){.resume = "a.twr"});
    cr_assert_str_eq(keeper_read("early"), "1");
    cr_assert_str_eq(keeper_read("late"), "2");
}

Test(store_resume, a_match_that_goes_on_elsewhere_takes_a_copy_of_it) {
    play("a", "1");
    play("b", "2");
    shell("rm saves/truewake-000001-* && cp -r saves before");
    for (int i = 0; i < 2; i++) {
        keeper_start((tw_server_desc){.resume = "saves", .record_dir = i == 0 ? NULL : "other"});
        cr_assert_str_eq(keeper_read("a"), "1");
        keeper_write("b", NULL);
        keeper_write("c", "3");
        cr_assert_str_eq(keeper_read("b"), "");
        keeper_stop();
    }
    expect_keys("other/store.sqlite", "a|1 c|3");
    shell("diff -r saves before");
}

Test(store_resume, one_that_is_damaged_or_newer_exits_with_2_and_is_left_untouched) {
    static const char *const cases[][2] = {
        {"echo 'These are my notes, and no database at all.' >" STORE_FILE, "not a database"},
        {"truncate -s 9000 " STORE_FILE, "malformed"},
        {"head -c 3000 /dev/zero | tr '\\0' x | dd of=" STORE_FILE
         " bs=1 seek=4096 conv=notrunc 2>/dev/null",
         "it is damaged"},
        {"sqlite3 " STORE_FILE " 'DROP TABLE players'", "no such table: players"},
        {"sqlite3 " STORE_FILE " 'PRAGMA user_version = 2'", "made by a newer Truewake"},
        {"rm " STORE_FILE " && sqlite3 " STORE_FILE " 'CREATE TABLE t (x)'", "some other database"},
    };
    play("gold", "5");
    shell("cp " STORE_FILE " sound.sqlite");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        shell("rm -rf before && cp sound.sqlite " STORE_FILE);
        shell(cases[i][0]);
        shell("cp -r saves before");
        expect_text(keeper_refuse((tw_server_desc){SUPERVISED}), cases[i][1]);
        program_expect_failure(PROGRAM_START("serve", "level.json", "--port", "0", "--no-http",
                                             "--seconds", "1", "--record-dir", "saves"),
                               2, "saves/store.sqlite: cannot open the store");
        shell("diff -r saves before");
    }
}
