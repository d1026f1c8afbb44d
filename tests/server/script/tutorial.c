/* docs/tutorial.md, followed as a reader would: its files are saved, and its commands are run. */
#include "tests/support/folder.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_WORDS = 20
};

static char *page;
static char said[16384]; /* By the commands. */

static void set_up(void) {
    page = folder_read("docs/tutorial.md", NULL);
    folder_enter();
}

static void tear_down(void) {
    free(page);
    folder_leave();
}

TestSuite(tutorial, .init = set_up, .fini = tear_down);

/* `prose` comes before the block, and names its file. */
static void save_file(char *prose, const char *text) {
    char *name = strstr(prose, "Save ");
    cr_assert(name != NULL && (name = strstr(name, " as `")) != NULL, "no file for %s", text);
    name += strlen(" as `");
    name[strcspn(name, "`")] = '\0';
    folder_write(name, text);
}

static void run_truewake(char *line) {
    const char *words[MOST_WORDS] = {0};
    int count = 0;
    for (char *word; (word = strtok_r(line, " ", &line)) != NULL; words[count++] = word) {
        cr_assert(count < MOST_WORDS - 5);
    }
    cr_assert_str_eq(words[0], "truewake");
    if (strcmp(words[1], "serve") == 0) {
        memcpy(words + count, (const char *[]){"--port", "0", "--seconds", "1"}, 4 * sizeof *words);
    }
    program run = program_run(words + 1);
    cr_assert_eq(run.status, 0, "%s: %s%s", words[1], run.out, run.err);
    const size_t used = strlen(said);
    snprintf(said + used, sizeof said - used, "%s%s", run.out, run.err);
    program_free(&run);
}

static void run_query(char *line) {
    char *file = strtok_r(line, " ", &line), *query = strtok_r(line, "\"", &line);
    sqlite3 *store = NULL;
    cr_assert(sqlite3_open_v2(file, &store, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK &&
                  sqlite3_exec(store, query, NULL, NULL, NULL) == SQLITE_OK,
              "%s: %s", file, sqlite3_errmsg(store));
    sqlite3_close(store);
}

static void run_commands(char *block) {
    for (char *line; (line = strtok_r(block, "\n", &block)) != NULL;) {
        if (strncmp(line, "sqlite3 ", strlen("sqlite3 ")) == 0) {
            run_query(line + strlen("sqlite3 "));
        } else {
            run_truewake(line);
        }
    }
}

Test(tutorial, every_block_does_as_the_page_says) {
    for (char *prose = page, *fence; (fence = strstr(prose, "```")) != NULL;) {
        char *block = strchr(fence, '\n') + 1, *end = strstr(block, "```");
        *fence = *end = '\0';
        if (strncmp(fence + strlen("```"), "sh\n", strlen("sh\n")) == 0) {
            run_commands(block);
        } else {
            save_file(prose, block);
        }
        prose = end + strlen("```");
    }
    cr_expect(strstr(said, "is told: Sold."), "%s", said);
    cr_expect(strstr(said, "2 passed, 0 failed."), "%s", said);

    char *level = folder_read("fishery.json", NULL);
    memset(strstr(level, "\"persistent\""), ' ', strlen("\"persistent\": true,"));
    folder_write("fishery.json", level);
    program run = PROGRAM_RUN("rehearse", "fishery.json", "--test", "fishery_test.lua");
    cr_expect(run.status == 1 && strstr(run.out, "1 passed, 1 failed."), "%s", run.out);
    program_free(&run);
    free(level);
}
