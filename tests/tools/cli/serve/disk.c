/* `serve` on a disk that fills, and on a folder that is shared or damaged. */
#include "net/record/verify.h"
#include "tests/support/folder.h"
#include "tests/support/served.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define SUPERVISED "cove", "--record-dir", "saves", "--resume", "saves"
#define LATER_SAVE "saves/truewake-000009-20300101T000000Z.twr"

enum {
    FULL_BYTES = 3000 /* Room for the log, and not for the opening of a recording. */
};

static served server;
static char *page;
static glob_t saves;

static void forget_server(void) {
    if (server.run.pid != 0) {
        program_free(&server.run);
    }
}

static void tear_down(void) {
    free(page);
    globfree(&saves);
    forget_server();
    folder_leave();
}

TestSuite(disk, .init = folder_enter, .fini = tear_down);

static void limit_files(const char *bytes) {
    char command[80];
    snprintf(command, sizeof command, "prlimit --pid %d --fsize=%s:", (int)server.run.pid, bytes);
    cr_assert(system(command) == 0);
}

static void fill_disk(void) {
    char bytes[16];
    snprintf(bytes, sizeof bytes, "%d", FULL_BYTES);
    limit_files(bytes);
}

static void free_disk(void) {
    limit_files("unlimited");
}

static void await_page(const char *path, const char *text, bool is_there) {
    char command[128];
    snprintf(command, sizeof command, "curl -s --noproxy '*' -o page 127.0.0.1:%.0f%s",
             json_number_at(program_json(&server.run, 0), "http_port"), path);
    for (int turn = 0;; turn++) {
        cr_assert(system(command) == 0);
        free(page);
        page = folder_read("page", NULL);
        if ((strstr(page, text) != NULL) == is_there) {
            return;
        }
        cr_assert(turn < 300, "%s: %s", text, page);
        for (int i = 0; i < 5; i++) {
            pause_briefly();
        }
    }
}

static const char *newest_save(void) {
    globfree(&saves);
    cr_assert(glob("saves/*.twr", 0, NULL, &saves) == 0);
    return saves.gl_pathv[saves.gl_pathc - 1];
}

static void expect_saved(const char *file, const cJSON *stopped) {
    const twr_verdict verdict = twr_verify(file, SIM_PATH_BEST);
    cr_assert(verdict.ok && verdict.status == TWR_ENDED, "%s", file);
    cr_assert((double)verdict.tick == json_number_at(stopped, "tick"));
}

/* Six ticks more, in a file of their own. Gives the tick at which they began. */
static double play_briefly(void) {
    forget_server();
    server = SERVE(SUPERVISED, "--seconds", "0.1");
    program_ended(&server.run, 0);
    return json_number_at(program_json(&server.run, 0), "tick");
}

static void expect_refusal(const char *cause) {
    program_expect_failure(PROGRAM_START("serve", "--port", "0", "--seconds", "0.1", SUPERVISED), 2,
                           cause);
}

/* ---- Writes that fail ---- */

Test(disk, saving_goes_on_once_there_is_room_and_the_operator_is_told_meanwhile) {
    server = SERVE(SUPERVISED, "--http-port", "0");
    await_page("/status", "\"saving\":true", true);
    fill_disk();
    await_page("/status", "\"saving\":false", true);
    await_page("/metrics", "\ntruewake_unsaved_seconds 0\n", false);
    await_page("/metrics", "\ntruewake_unsaved_seconds 1\n", false);
    await_page("/metrics", "\ntruewake_unsaved_seconds 2\n", false);
    free_disk();
    await_page("/status", "\"saving\":true", true);
    await_page("/metrics", "\ntruewake_unsaved_seconds 0\n", true);
    served_await_log(&server, "the match is being saved again");

    const cJSON *stopped = served_stop(&server, SIGTERM);
    expect_saved(newest_save(), stopped);
    cr_assert(saves.gl_pathc == 2 && twr_verify(saves.gl_pathv[0], SIM_PATH_BEST).ok);
    const char *warning = strstr(server.run.err, "is saved: File too large");
    cr_assert(warning && !strstr(warning + 1, "is saved: "), "%s", server.run.err);
}

Test(disk, a_lone_recording_has_no_gap_after_a_write_that_failed) {
    server = SERVE("cove", "--record", "a.twr", "--http-port", "0");
    fill_disk();
    await_page("/status", "\"saving\":false", true);
    free_disk();
    await_page("/status", "\"saving\":true", true);
    expect_saved("a.twr", served_stop(&server, SIGTERM));
}

Test(disk, stopping_tries_once_more) {
    server = SERVE(SUPERVISED);
    fill_disk();
    served_await_log(&server, "File too large");
    kill(server.run.pid, SIGSTOP);
    free_disk();
    kill(server.run.pid, SIGTERM);
    const cJSON *stopped = served_stop(&server, SIGCONT);
    expect_saved(newest_save(), stopped);
}

Test(disk, a_recording_that_is_deleted_is_made_again) {
    server = SERVE(SUPERVISED);
    cr_assert(unlink(newest_save()) == 0 && rmdir("saves") == 0);
    served_await_log(&server, "the file was deleted");
    const cJSON *stopped = served_stop(&server, SIGTERM);
    expect_saved(newest_save(), stopped);
}

Test(disk, a_server_resumes_on_a_full_disk_and_keeps_its_last_save) {
    play_briefly();
    program_free(&server.run);
    struct rlimit limit;
    cr_assert(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    cr_assert(setrlimit(RLIMIT_FSIZE, &(struct rlimit){FULL_BYTES, limit.rlim_max}) == 0);
    server = SERVE(SUPERVISED, "--seconds", "1.2");
    cr_assert(setrlimit(RLIMIT_FSIZE, &limit) == 0);
    cr_assert(json_number_at(program_ended(&server.run, 1), "tick") == 78);
    cr_assert(strstr(server.run.err, "nothing after tick 6 is saved"), "%s", server.run.err);
    cr_assert(play_briefly() == 6);
}

/* ---- The folder ---- */

Test(disk, a_folder_takes_one_server_at_a_time_and_a_crash_frees_it) {
    server = SERVE(SUPERVISED);
    expect_refusal("saves: cannot record: another server");
    program_expect_failure(
        PROGRAM_START("serve", "--port", "0", "--seconds", "0.1", "--record-dir", "./saves/"), 2,
        "another server");
    kill(server.run.pid, SIGKILL);
    program_wait(&server.run);
    play_briefly();
    newest_save();
    cr_assert(saves.gl_pathc == 2);
}

static void overwrite(const char *file, size_t at, size_t count, int byte) {
    size_t size = 0;
    char *bytes = folder_read(file, &size);
    memset(bytes + at, byte, count);
    folder_write_bytes(file, bytes, size);
    free(bytes);
}

Test(disk, an_only_save_whose_start_is_damaged_begins_no_new_world) {
    static const struct {
        size_t at, count;
        int byte;
    } harms[] = {{0, 512, 0}, {0, 64, 'x'}, {1, 1, 'x'}, {20, 4, 'x'}, {200, 4, 'x'}};
    play_briefly();
    size_t size = 0;
    page = folder_read(newest_save(), &size);
    for (size_t i = 0; i < sizeof harms / sizeof *harms; i++) {
        folder_write_bytes(newest_save(), page, size);
        overwrite(newest_save(), harms[i].at, harms[i].count, harms[i].byte);
        expect_refusal(newest_save());
        expect_refusal("nothing can be rescued");
        cr_assert(saves.gl_pathc == 1);
    }
}

Test(disk, a_damaged_save_rolls_the_world_back_only_once_it_is_moved_away) {
    play_briefly();
    play_briefly();
    overwrite(newest_save(), 0, 512, 0);
    folder_write(LATER_SAVE, "");
    expect_refusal(saves.gl_pathv[1]);
    expect_refusal("rescued up to tick 6 from truewake-000001-");
    cr_assert(rename(saves.gl_pathv[1], "damaged.twr") == 0);
    cr_assert(play_briefly() == 6);
}

Test(disk, a_file_that_a_crash_cut_before_its_keyframe_is_passed_over) {
    static const size_t cuts[] = {0, 3, 8, 20, 30, 200};
    play_briefly();
    size_t size = 0;
    page = folder_read(newest_save(), &size);
    for (size_t i = 0; i < 2 * sizeof cuts / sizeof *cuts; i++) {
        const size_t cut = cuts[i / 2], zeros = i % 2 == 0 ? 0 : size - cut;
        folder_write_bytes(LATER_SAVE, page, cut + zeros);
        overwrite(LATER_SAVE, cut, zeros, 0);
        program run = PROGRAM_RUN("serve", "--port", "0", "--seconds", "0.01", "--resume", "saves");
        cr_assert(run.status == 0 && strstr(run.err, "passed over") &&
                      strstr(run.err, "tick 6: resuming"),
                  "%zu bytes and %zu zeros: %s", cut, zeros, run.err);
        program_free(&run);
    }
}

Test(disk, a_folder_with_a_save_of_another_name_begins_no_new_world) {
    play_briefly();
    cr_assert(rename(newest_save(), "saves/rescued.twr") == 0);
    expect_refusal("rescued.twr; resume from that file");
}
