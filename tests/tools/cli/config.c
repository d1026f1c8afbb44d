/* The server's options from the environment and from a file. */
#include "tools/cli/config.h"
#include "tests/levels/fixture.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern const cli_command cli_serve;

static void enter(void) {
    folder_enter();
    setenv("TRUEWAKE_PORT", "0", 1);
    setenv("TRUEWAKE_HTTP_PORT", "0", 1);
}

TestSuite(config, .init = enter, .fini = folder_leave);

static double ticks_of(program run) {
    cr_assert_eq(run.status, 0, "%s", run.err);
    const double ticks = json_number_at(program_json(&run, -1), "tick");
    program_free(&run);
    return ticks;
}

static void expect_mistake(const char *json, const char *expected) {
    folder_write("server.json", fixture_json(json));
    program run = PROGRAM_RUN("serve", "--config", "server.json", "--seconds", "0.01");
    cr_expect_eq(run.status, 2, "%s", json);
    expect_within(run.err, expected);
    program_free(&run);
}

Test(config, a_flag_beats_a_variable_which_beats_the_file) {
    folder_write("server.json", fixture_json("{'seconds': 0.05, 'json': true}"));
    cr_expect_eq(ticks_of(PROGRAM_RUN("serve", "--config", "server.json")), 3);
    setenv("TRUEWAKE_CONFIG", "server.json", 1);
    setenv("TRUEWAKE_SECONDS", "", 1);
    cr_expect_eq(ticks_of(PROGRAM_RUN("serve")), 3);
    setenv("TRUEWAKE_SECONDS", "0.1", 1);
    cr_expect_eq(ticks_of(PROGRAM_RUN("serve")), 6);
    cr_expect_eq(ticks_of(PROGRAM_RUN("serve", "--seconds", "0.15")), 9);

    program run = PROGRAM_RUN("serve", "--json=false");
    expect_within(run.out, "Stopped at tick 6");
    program_free(&run);
}

Test(config, paths_start_from_the_file_and_stock_names_stay) {
    folder_write("caf\u00e9/pond.json", fixture_json("{'tick_rate': 20, 'water': [{}]}"));
    folder_write("caf\u00e9/a.json",
                 fixture_json("\xef\xbb\xbf{ // Saved on Windows\r\n'level': '.\\\\pond.json', "
                              "'record': 'today.twr', 'seconds': 0.1, 'bind': null,\r\n}"));
    cr_expect_eq(ticks_of(PROGRAM_RUN("serve", "--json", "--config", "caf\u00e9/a.json")), 2);
    cr_expect_eq(access("caf\u00e9/today.twr", F_OK), 0);
    folder_write("caf\u00e9/b.json", fixture_json("{'level': 'cove', 'seconds': 0.1}"));
    cr_expect_eq(ticks_of(PROGRAM_RUN("serve", "--json", "--config", "caf\u00e9/b.json")), 6);
}

Test(config, mistakes_are_named_all_at_once) {
    const char *const many = "{'max-players': 4, 'bots': '3', 'grace': -1, 'no_map': 1}";
    expect_mistake(many, "server.json: max-players: unknown key; did you mean 'max_players'?");
    expect_mistake(many, "bots: must be a number, not the text '3'");
    expect_mistake(many, "grace: must be from 0 to");
    expect_mistake(many, "no_map: must be true or false, not 1");
    expect_mistake("{'bots': 1, 'bots': 2}", "bots: is given twice");
    expect_mistake("{'seconds': -1}", "seconds: must be from");
    expect_mistake("{'config': 'other.json'}", "config: unknown key");
    expect_mistake("{'bind': 127}", "bind: must be text in quotes");
    expect_mistake("{\n'bots' 1}", "line 2");
    expect_mistake("[]", "an object in {braces}");
    setenv("TRUEWAKE_NO_MAP", "perhaps", 1);
    setenv("TRUEWAKE_MAX_PLAYER", "4", 1);
    expect_mistake("{}", "TRUEWAKE_NO_MAP: must be true or false, not 'perhaps'");
    expect_mistake("{}", "TRUEWAKE_MAX_PLAYER: is ignored; did you mean TRUEWAKE_MAX_PLAYERS?");
}

Test(config, every_option_of_the_server_can_come_from_a_file) {
    cJSON *file = cJSON_CreateObject();
    for (size_t i = 0; i < cli_serve.option_count; i++) {
        const cli_option *option = &cli_serve.options[i];
        cJSON_AddItemToObject(file, config_key(option).text,
                              option->kind == CLI_FLAG   ? cJSON_CreateTrue()
                              : option->kind == CLI_TEXT ? cJSON_CreateString("text")
                                                         : cJSON_CreateNumber(option->max));
    }
    char *text = cJSON_Print(file);
    folder_write("server.json", text);

    void *settings = calloc(1, cli_serve.settings_size);
    cli_context context = {0};
    option_set set;
    level_report errors = {0};
    options_init(&set, &cli_serve, &context, settings);
    cr_assert(config_read_file(&set, "server.json", &errors), "%s", errors.lines[0]);
    for (const option_slot *slot = set.slots; slot < set.slots + cli_serve.option_count; slot++) {
        const cli_option *option = slot->option;
        const void *value = slot->setting;
        cr_expect(option->kind == CLI_FLAG    ? *(const bool *)value
                  : option->kind == CLI_TEXT  ? strcmp(*(const char *const *)value, "text") == 0
                  : option->kind == CLI_WHOLE ? *(const int64_t *)value == (int64_t)option->max
                                              : *(const double *)value == option->max,
                  "%s", option->name);
    }
    options_free(&set);
    free(settings);
    free(text);
    cJSON_Delete(file);
}
