/* `truewake rehearse --test`, as a user runs it. */
#include "tests/levels/fixture.h"
#include "tests/support/program.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define HERE "tests/tools/cli/rehearse/"
#define RUN_TEST(...) PROGRAM_RUN("rehearse", "shop.json", "--test", __VA_ARGS__)

static char *rules_page, *testing_page;

static void set_up(void) {
    char *rules = folder_read(HERE "shop.lua", NULL);
    char *test = folder_read(HERE "shop_test.lua", NULL);
    rules_page = folder_read("docs/rules.md", NULL);
    testing_page = folder_read("docs/testing.md", NULL);
    folder_enter();
    folder_write("shop.lua", rules);
    folder_write("shop_test.lua", test);
    fixture_write("shop.json",
                  "{'rules': 'shop.lua', 'water': [{}], 'spawns': [{'class': 'speedboat', 'at': "
                  "[0, 0]}], 'triggers': [{'shape': 'disc', 'center': [100, 0], 'radius': 10}]}");
    fixture_write(
        "next.json",
        "{'rules': 'shop.lua', 'water': [{}], 'spawns': [{'class': 'skiff', 'at': [0, 0]}]}");
    cr_assert(mkdir("tmp", 0700) == 0 && setenv("TMPDIR", "tmp", 1) == 0);
    free(rules);
    free(test);
}

static void tear_down(void) {
    free(rules_page);
    free(testing_page);
    folder_leave();
}

TestSuite(rehearse_test, .init = set_up, .fini = tear_down);

Test(rehearse_test, at_length_every_call_works_and_a_seed_decides_the_run) {
    program first = RUN_TEST("shop_test.lua"), again = RUN_TEST("shop_test.lua");
    program other = RUN_TEST("shop_test.lua", "--seed", "2");
    cr_expect(first.status == 0 && strstr(first.out, ", 0 failed.\n"), "%s%s", first.out,
              first.err);
    cr_expect_str_eq(first.err, again.err);
    cr_expect(other.status == 0 && strcmp(first.err, other.err) != 0, "%s", other.err);
    cr_expect(rmdir("tmp") == 0, "files were left behind");
    program_free(&first);
    program_free(&again);
    program_free(&other);
}

Test(rehearse_test, a_failure_names_its_line) {
    static const struct {
        const char *lua;
        int status;
        const char *said;
    } cases[] = {
        {"game.change_level 'reeef.json'\ntest.advance(1)", 1, "cannot read \"reeef.json\""},
        {"\nassert(game.tick() == 0)", 1, "t.lua:2: assertion failed!\n"},
        {"local function f()\ntest.equal(1, 2) end\nf()", 1,
         "t.lua:2: expected 2, but got 1 (from t.lua:3)\n"},
        {"local a = test.join 'A'\na:send 'bug'", 1, "t.lua:2: on.message failed: shop.lua:32"},
        {"test.eval 'state.f = print'", 1, "`state` cannot be saved: shop.lua: state.f is a"},
        {"test.eval 'state.f = print'\npcall(test.restart) print(game.boats())", 1,
         "t.lua:2: the rules' state after tick"},
        {"test.case('a', function() end)\nerror({})", 1, "t.lua:2: an error was raised with a"},
        {"\ntest.case(", 2, "t.lua:2: unexpected symbol"},
        {" \n", 2, "t.lua: is empty"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        folder_write("t.lua", cases[i].lua);
        program run = RUN_TEST("t.lua");
        cr_expect(run.status == cases[i].status && strstr(run.err, cases[i].said), "%s: %d, %s",
                  cases[i].lua, run.status, run.err);
        program_free(&run);
    }
}

Test(rehearse_test, later_cases_run_after_one_that_fails) {
    folder_write("t.lua", "test.case('bad', function()\nassert(nil, 'no') end)\n"
                          "test.case('good', function() end)");
    program run = RUN_TEST("t.lua", "--json");
    cr_expect_eq(run.status, 1);
    cr_expect_str_eq(json_text_at(program_json(&run, 0), "error"), "t.lua:2: no");
    cr_expect_str_eq(json_text_at(program_json(&run, 1), "case"), "good");
    cr_expect(json_number_at(program_json(&run, 2), "passed") == 1);
    program_free(&run);
}

static void write_first_block(const char *file, const char *page, const char *fence) {
    const char *start = strstr(page, fence) + strlen(fence);
    folder_write_bytes(file, start, (size_t)(strstr(start, "```") - start));
}

Test(rehearse_test, the_manuals_example_passes) {
    write_first_block("fetch.json", rules_page, "```json\n");
    write_first_block("fetch.lua", rules_page, "```lua\n");
    write_first_block("fetch_test.lua", testing_page, "```lua\n");
    program run = PROGRAM_RUN("rehearse", "fetch.json", "--test", "fetch_test.lua");
    cr_expect(run.status == 0 && strstr(run.out, "2 passed"), "%s%s", run.out, run.err);
    program_free(&run);
}

Test(rehearse_test, a_level_that_does_not_load_fails_a_rehearsal_with_bots_too) {
    folder_write("lost.lua", "function on.start() game.change_level 'reeef.json' end");
    program run = PROGRAM_RUN("rehearse", "shop.json", "--rules", "lost.lua", "--seconds", "1");
    cr_expect(run.status == 1 && strstr(run.out, "1 did not load"), "%s%s", run.out, run.err);
    program_free(&run);
}
