/* What reaches a server other than from players: admin requests with their commands, the rules'
 * saved state, options, configuration and origins. A part's first byte says which it is. */
#include "server/http/origin.h"
#include "server/library/server_state.h"
#include "server/ops/ops_state.h"
#include "tests/fuzz/support/fuzz.h"
#include "tools/cli/config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const actions[] = {"command", "kick",   "ban",     "unban",  "save",
                                      "drain",   "reload", "message", "export", "erase"};

enum {
    ACTION_COUNT = sizeof actions / sizeof *actions,
    SAVED_RULES = ACTION_COUNT,
    SAVED_PUBLIC,
    CONFIGURATION,
    ARGUMENTS,
    ORIGIN,
    KIND_COUNT,
    MAX_ARGUMENTS = 8,
    MAX_TICKS = 4,
};

typedef struct sample_settings {
    const char *level, *key;
    int64_t port;
    double seconds;
    bool no_map;
} sample_settings;

static const cli_option options[] = {
    {"LEVEL", NULL, "", CLI_INTO(sample_settings, level)},
    {"--key", "FILE", "", CLI_INTO(sample_settings, key), .alias = "-k"},
    {"--port", "N", "", CLI_INTO(sample_settings, port), .max = 65535, .fallback = "1"},
    {"--seconds", "S", "", CLI_INTO(sample_settings, seconds), .min = 0.5, .max = 1e9},
    {"--no-map", NULL, "", CLI_INTO(sample_settings, no_map)},
};

static void try_options(const fuzz_part *file, char *text) {
    static level_report errors;
    static const cli_command command = {CLI_OPTIONS(sample_settings, options),
                                        .configurable = true};
    sample_settings settings = {0};
    cli_context context = {0};
    option_set set;
    options_init(&set, &command, &context, &settings);
    char *arguments[MAX_ARGUMENTS + 1] = {0};
    for (int i = 0; file == NULL && i < MAX_ARGUMENTS; i++) {
        arguments[i] = strtok(i == 0 ? text : NULL, " ");
    }
    if (file != NULL) {
        errors.count = 0;
        fuzz_serve_files(file, 1);
        config_read_file(&set, "main.json", &errors);
    }
    if (options_read_arguments(&set, arguments, &(sim_problem){0}) && options_finish(&set, NULL)) {
        FUZZ_REQUIRE(settings.port >= 0 && settings.port <= 65535 && settings.seconds <= 1e9);
    }
    options_free(&set);
}

/* Its folder for saves does not exist, so no input leaves a file. */
static tw_server *create_server(void) {
    char folder[SOURCE_PATH_CAPACITY];
    snprintf(folder, sizeof folder, "%s/none", fuzz_scratch_folder());
    const tw_server_desc desc = {sizeof desc, .level = "offing", .max_players = 1,
                                 .save_dir = folder};
    tw_server *server = NULL;
    FUZZ_REQUIRE(tw_server_create(&desc, &server, NULL, 0) == TW_OK);
    return server;
}

static void try_action(tw_server *server, const char *action, const char *body) {
    char path[NAME_CAPACITY];
    snprintf(path, sizeof path, "/admin/%s", action);
    http_response response = {.status = 200};
    admin_act(server->ops, &(http_request){"POST", path, body, strlen(body), .peer = ""},
              &response);
    cJSON *reply = cJSON_ParseWithLength((const char *)response.body.data, response.body.size);
    FUZZ_REQUIRE(reply != NULL && cJSON_HasObjectItem(reply, "error") == (response.status != 200));
    cJSON_Delete(reply);
    free(response.body.data);
}

void fuzz_run(const fuzz_part *parts, size_t count) {
    tw_server *server = NULL;
    for (size_t i = 0; i < count; i++) {
        const int kind = parts[i].data[0] % KIND_COUNT;
        const fuzz_part rest = {parts[i].data + 1, parts[i].size - 1};
        char *text = strndup((const char *)rest.data, rest.size);
        server = server == NULL && kind < CONFIGURATION ? create_server() : server;
        if (kind < ACTION_COUNT) {
            try_action(server, actions[kind], text);
        } else if (kind < CONFIGURATION) {
            twr_notebook notes = {0};
            notes.states[kind == SAVED_RULES ? TWR_STATE_RULES : TWR_STATE_PUBLIC] =
                (byte_writer){rest.data, rest.size, rest.size};
            saving_read_script_path(server, &notes);
            saving_restore(server, &notes);
        } else if (kind == ORIGIN) {
            origin_is_allowed(&(origin_policy){"https://a.example", true}, text, "localhost:1");
            origin_is_allowed(&(origin_policy){origin_check_list(text, NULL) ? text : NULL, true},
                              "http://b.example", text);
        } else {
            try_options(kind == CONFIGURATION ? &rest : NULL, text);
        }
        if (server != NULL && i < MAX_TICKS) {
            tw_server_tick(server);
        }
        free(text);
    }
    tw_server_destroy(server);
}

static void seed_text(uint8_t kind, const char *text) {
    seed_start_part(kind);
    seed_put(text, strlen(text));
}

static void seed_saved_states(void) {
    tw_server *server = create_server();
    uint32_t boat = 0;
    tw_server_command(server, "{\"do\": \"spawn\", \"class\": \"skiff\", \"at\": [0, 90]}", &boat);
    FUZZ_REQUIRE(tw_server_set_value(server, TW_KIND_BOAT, boat, 1, 7, 0) == TW_OK &&
                 tw_server_store(server, "score", "12", 2) == TW_OK &&
                 tw_server_launch(server, &(tw_shot){sizeof(tw_shot), .from[1] = 9}, NULL) ==
                     TW_OK);
    for (int kind = SAVED_RULES; kind <= SAVED_PUBLIC; kind++) {
        uint8_t bytes[1024];
        byte_writer writer = {.data = bytes, .capacity = sizeof bytes};
        saving_notes(server)
            .states[kind == SAVED_RULES ? TWR_STATE_RULES : TWR_STATE_PUBLIC]
            .encode(server, &writer);
        seed_start_part((uint8_t)kind);
        seed_put(bytes, writer.size);
        seed_finish();
    }
    tw_server_destroy(server);
}

static void seed_building(void) {
    seed_text(0,
              "{\"do\": \"define_class\", \"name\": \"r\", \"class\": {\"deck\": true, \"blocks\": "
              "{\"size\": 0.5, \"layers\": [[\"###\", \"#2#\", \"###\", \"###\"]]}}}");
    seed_text(0, "{\"do\": \"spawn\", \"name\": \"a\", \"at\": [0, 90], \"blueprint\": {\"class\": "
                 "\"r\", \"first\": [0, 0, -1], \"layers\": [[\"##\", \"#.\", \"##\"]]}}");
    seed_text(
        0,
        "{\"do\": \"build\", \"boat\": \"a\", \"add\": [[2, 0, 1, 3]], \"remove\": [[0, 0, 0]]}");
    seed_text(
        0, "{\"do\": \"add_solid\", \"name\": \"s\", \"center\": [1, 0, 90], \"size\": [1, 2, 3]}");
    seed_text(0, "{\"do\": \"remove_solid\", \"solid\": \"s\"}");
    seed_finish();
}

void fuzz_make_seeds(void) {
    seed_text(0, "{\"do\": \"spawn\", \"name\": \"a\", \"class\": \"skiff\", \"at\": [0, 90]}");
    seed_text(0, "{\"do\": \"place\", \"boat\": \"a\", \"roll\": 30, \"velocity\": [1, 0, 2]}");
    seed_text(0, "{\"do\": \"helm\", \"boat\": \"a\", \"throttle\": 1}");
    seed_finish();
    seed_building();
    static const char *const samples[KIND_COUNT] = {
        "{\"do\": \"wind\", \"speed\": 9}",
        "{\"id\": 1, \"reason\": \"x\"}",
        "{\"address\": \"192.0.2.1\", \"seconds\": 5}",
        "{\"account\": \"u1\"}",
        "{\"name\": \"noon\"}",
        "{}",
        "{}",
        "[1]",
        "{\"account\": \"u1\"}",
        "{\"account\": \"u1\", \"keys\": 1}",
        [CONFIGURATION] =
            "{\"level\": \"a.json\", \"port\": 7, \"no_map\": true, \"seconds\": 1e2}",
        [ARGUMENTS] = "cove --port=7 -k key --no-map --seconds 1.5",
        [ORIGIN] = "https://a.example,http://localhost:1",
    };
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        if (samples[kind] != NULL) {
            seed_text((uint8_t)kind, samples[kind]);
            seed_finish();
        }
    }
    seed_saved_states();
}
