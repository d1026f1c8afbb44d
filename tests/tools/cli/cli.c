/* The command line's frame: finding commands, reading options and printing. */
#include "sim/step/physics.h"
#include "tests/levels/fixture.h"
#include "tests/support/program.h"
#include "tools/cli/json_line.h"
#include "tools/cli/print.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void expect_bad_usage(program run, const char *expected) {
    cr_expect_eq(run.status, 2, "%s", expected);
    cr_expect_str_empty(run.out);
    expect_within(run.err, expected);
    program_free(&run);
}

static void expect_answer(program run, const char *expected) {
    cr_expect_eq(run.status, 0, "%s", run.err);
    cr_expect_str_empty(run.err);
    expect_within(run.out, expected);
    program_free(&run);
}

Test(cli, help_and_version_are_answers) {
    char physics[32];
    snprintf(physics, sizeof physics, "(physics %u)", physics_newest());
    expect_answer(PROGRAM_RUN("--version"), physics);
    expect_answer(PROGRAM_RUN("--help"), "level probe");
    expect_answer(PROGRAM_RUN("level", "-h"), "level check");
    expect_answer(PROGRAM_RUN("help", "run"), "--every TICKS");
    expect_answer(PROGRAM_RUN("level", "probe", "--help"), "level probe LEVEL X Z");
}

Test(cli, bad_usage_names_its_cause) {
    expect_bad_usage(program_run((const char *const[]){NULL}), "Usage: truewake COMMAND");
    expect_bad_usage(PROGRAM_RUN("level"), "level check");
    expect_bad_usage(PROGRAM_RUN("rnu", "x.json"), "no command 'rnu'; did you mean 'run'?");
    expect_bad_usage(PROGRAM_RUN("level", "chek"), "did you mean 'level check'?");
    expect_bad_usage(PROGRAM_RUN("run"), "SCENARIO is missing");
    expect_bad_usage(PROGRAM_RUN("run", "a", "b"), "unexpected argument 'b'");
    expect_bad_usage(PROGRAM_RUN("run", "a", "--evry=2"), "did you mean '--every'?");
    expect_bad_usage(PROGRAM_RUN("run", "a", "--every=0"), "--every: must be from 1 to");
    expect_bad_usage(PROGRAM_RUN("run", "a", "--every", "1.5"),
                     "must be a whole number, not '1.5'");
    expect_bad_usage(PROGRAM_RUN("run", "a", "--record", "--json"), "--record: needs a value");
    expect_bad_usage(PROGRAM_RUN("run", "--", "--help"), "cannot read '--help'");
    expect_bad_usage(PROGRAM_RUN("level", "probe", "cove", "nan", "0"), "X: must be a number");
    setenv("TRUEWAKE_SIMD", "mmx", 1);
    expect_bad_usage(PROGRAM_RUN("level", "check"), "TRUEWAKE_SIMD: ");
}

Test(cli, every_command_has_help_and_options_that_fit_the_parser) {
    for (const cli_command *const *command = cli_commands; *command; command++) {
        cr_expect_leq((*command)->option_count, CLI_MAX_OPTIONS);
        for (size_t i = 0; i < (*command)->option_count; i++) {
            const cli_option *option = &(*command)->options[i];
            const bool number = option->kind == CLI_WHOLE || option->kind == CLI_NUMBER;
            cr_expect(option->help && (!number || option->min < option->max), "%s", option->name);
        }
    }
}

Test(cli, text_cannot_steer_the_terminal) {
    expect_bad_usage(PROGRAM_RUN("level", "check", "\x1b[2J\n\xc2\x9b\xff\u00e9"),
                     "'\\x1b[2J\\x0a\\xc2\\x9b\\xff\u00e9'");
}

Test(cli, a_json_line_is_valid_whatever_it_holds) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    json_line line = json_line_begin(out);
    json_put_text(&line, "a", "\"\\\n\xff\u00e9");
    json_open_array(&line, "b");
    json_put_number(&line, NULL, NAN);
    json_put_number(&line, NULL, -1e-9);
    json_put_number(&line, NULL, 100);
    json_put_fixed(&line, NULL, decimal_to_fixed(MILLI(-44070), 16), 16);
    json_close_array(&line);
    json_put_hash(&line, "c", 255);
    json_line_end(&line);
    cr_assert_eq(fclose(out), 0);
    cr_expect_str_eq(text, fixture_json("{'a': '\\'\\\\\\u000a\\ufffd\u00e9', "
                                        "'b': [null, 0, 100, -44.07], 'c': '00000000000000ff'}\n"));
    free(text);
}

Test(cli, a_printed_fixed_point_number_reads_back_to_the_same_bits) {
    uint32_t random = 1;
    for (int i = 0; i < 3000; i++) {
        random = random * 1664525 + 1013904223;
        const int64_t value = (int32_t)random >> i % 31;
        const int bits = 16 + 4 * (i % 3);
        char text[64] = "";
        json_line line = {.out = fmemopen(text, sizeof text, "w")};
        json_put_fixed(&line, NULL, value, bits);
        cr_assert_eq(fclose(line.out), 0);
        cr_assert_eq(llround(ldexp(strtod(text, NULL), bits)), value, "%s", text);
    }
}
