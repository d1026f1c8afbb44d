/* The tables give nearly all of a schema. Here are the few keys that their readers take by hand. */
#include "tools/cli/schema/documents.h"

#include "levels/compile/game.h"
#include "levels/compile/terrain.h"
#include "levels/load.h"
#include "levels/scenario/building.h"
#include "levels/scenario/scenario_data.h"
#include "levels/stock/stock.h"
#include "tools/cli/config.h"
#include "tools/cli/schema/describe.h"

extern const cli_command cli_serve;

static void put_text_key(json_line *line, const char *key, const char *help) {
    describe_field(line,
                   &(sim_field){key, help, .kind = FIELD_TEXT, .count = SOURCE_PATH_CAPACITY});
}

static void put_file_keys(json_line *line) {
    put_text_key(line, "$schema", "This schema, for editors");
    describe_open(line, "format", "The version of this format");
    json_put_whole(line, "const", JSON_FORMAT);
    json_close_object(line);
}

/* ---- Classes ---- */

static void put_class_keys(json_line *line) {
    put_file_keys(line);
    describe_field(line, &(sim_field){"extends", "The class whose settings it starts from",
                                      .kind = FIELD_REFERENCE, .target = TARGET_CLASS});
}

static void put_class_body(json_line *line) {
    describe_object(line, class_desc_schema(),
                    &(object_form){.inherits = true, .put_own = put_class_keys});
}

void document_class(json_line *line) {
    describe_type(line, "object", false);
    put_class_body(line);
}

/* ---- Terrain ---- */

static const sim_field any_height = {
    .kind = FIELD_NUMBER,
    .count = 1,
    .min = UNITS(-HEIGHT_LIMIT_M),
    .max = UNITS(HEIGHT_LIMIT_M),
    .fallback = REQUIRED,
};

static void put_offset(json_line *line) {
    const sim_field *offset = schema_find(flat_terrain_schema(), "offset");
    describe_open(line, offset->name, offset->help);
    json_open_array(line, "anyOf");
    for (int form = 0; form < 2; form++) {
        json_open_object(line, NULL);
        describe_value(line, form == 0 ? offset : &any_height, false);
        json_close_object(line);
    }
    json_close_array(line);
    json_close_object(line);
}

/* Leaves `items` open. */
static void open_side(json_line *line) {
    describe_type(line, "array", false);
    json_put_whole(line, "minItems", 2);
    json_put_whole(line, "maxItems", TERRAIN_MAX_SIDE);
    json_open_object(line, "items");
}

static void put_inline_keys(json_line *line) {
    put_offset(line);
    describe_open(line, "heights", "Rows from north to south, of heights from west to east (m)");
    open_side(line);
    open_side(line);
    describe_value(line, &any_height, false);
    json_close_object(line);
    json_close_object(line);
    json_close_object(line);
}

static void put_heightmap_keys(json_line *line) {
    put_offset(line);
    put_text_key(line, "heightmap", "The path of a PNG, a RAW file or an ESRI ASCII grid");
}

static void put_terrain_form(json_line *line, const sim_schema *schema, const char *needed_key,
                             void (*put_own)(json_line *line)) {
    json_open_object(line, NULL);
    describe_object(
        line, schema,
        &(object_form){.own_key = "offset", .needed_key = needed_key, .put_own = put_own});
    json_close_object(line);
}

static void put_terrain(json_line *line) {
    describe_open(line, "terrain", "The ground: flat, a grid of numbers, or a file");
    describe_type(line, "object", true);
    json_open_array(line, "anyOf");
    put_terrain_form(line, flat_terrain_schema(), NULL, put_offset);
    put_terrain_form(line, inline_terrain_schema(), "heights", put_inline_keys);
    put_terrain_form(line, heightmap_desc_schema(), "heightmap", put_heightmap_keys);
    json_close_array(line);
    json_close_object(line);
}

/* ---- Levels ---- */

static void put_level_keys(json_line *line) {
    put_file_keys(line);
    put_text_key(line, "rules", "The path of the game's rules, in Lua");
    for (size_t i = 0; i < level_persistence_schema()->field_count; i++) {
        describe_field(line, &level_persistence_schema()->fields[i]);
    }
    put_terrain(line);
    describe_open(line, "classes", "Classes of boat by name: each its settings, or a file's path");
    describe_type(line, "object", true);
    json_open_object(line, "additionalProperties");
    json_put_raw(line, "type", "[\"object\", \"string\"]");
    put_class_body(line);
    json_close_object(line);
    json_close_object(line);
}

static void put_level_body(json_line *line) {
    describe_object(line, level_desc_schema(),
                    &(object_form){.own_key = "classes", .put_own = put_level_keys});
    json_put_raw(line, "anyOf", "[{\"required\": [\"water\"]}, {\"required\": [\"terrain\"]}]");
}

void document_level(json_line *line) {
    describe_type(line, "object", false);
    put_level_body(line);
}

/* ---- Scenarios ---- */

/* The step as a whole describes these; each verb has only to allow them. */
static void allow_step_keys(json_line *line) {
    json_put_flag(line, "t", true);
    json_put_flag(line, "do", true);
}

static void put_definition_keys(json_line *line) {
    allow_step_keys(line);
    describe_open(line, "class", schema_find(define_class_keys_schema(), "class")->help);
    document_class(line);
    json_close_object(line);
}

static void put_step_keys(json_line *line, const command_info *verb, const sim_schema *schema) {
    object_form form = {.put_own = allow_step_keys, .creates = verb->creates};
    if (schema == define_class_keys_schema()) {
        form = (object_form){
            .own_key = "class", .needed_key = "class", .put_own = put_definition_keys};
    }
    describe_object(line, schema, &form);
    if (schema == spawn_keys_schema()) {
        json_put_raw(line, "anyOf",
                     "[{\"required\": [\"class\"]}, {\"required\": [\"blueprint\"]}]");
    }
}

static void put_verb_keys(json_line *line, const command_info *verb, const sim_schema *schema) {
    json_open_object(line, NULL);
    json_open_object(line, "if");
    json_put_raw(line, "required", "[\"do\"]");
    json_open_object(line, "properties");
    json_open_object(line, "do");
    json_put_text(line, "const", verb->name);
    json_close_object(line);
    json_close_object(line);
    json_close_object(line);
    json_open_object(line, "then");
    put_step_keys(line, verb, schema);
    json_close_object(line);
    json_close_object(line);
}

static void put_verbs(json_line *line) {
    describe_open(line, "do", "What happens");
    json_open_array(line, "anyOf");
    for (size_t i = 0; action_verb_at(i); i++) {
        describe_open(line, NULL, action_verb_at(i)->help);
        json_put_text(line, "const", action_verb_at(i)->name);
        json_close_object(line);
    }
    json_close_array(line);
    json_close_object(line);
}

static void put_step(json_line *line) {
    describe_type(line, "object", false);
    json_put_raw(line, "required", "[\"do\"]");
    json_open_object(line, "properties");
    describe_field(line,
                   &(sim_field){"t", "When; with the step before it if left out", "s", FIELD_NUMBER,
                                .count = 1, .max = SCENARIO_MAX_SECONDS, .fallback = REQUIRED});
    put_verbs(line);
    json_close_object(line);
    json_open_array(line, "allOf");
    for (size_t i = 0; action_verb_at(i); i++) {
        put_verb_keys(line, action_verb_at(i), action_keys_at(i));
    }
    json_close_array(line);
}

static void put_scenario_keys(json_line *line) {
    put_file_keys(line);
    describe_open(line, "level", "A file's path, a stock level's name, or the level itself");
    json_put_raw(line, "type", "[\"string\", \"object\", \"null\"]");
    json_put_text(line, "default", DEFAULT_LEVEL);
    describe_stock(line, STOCK_LEVELS);
    put_level_body(line);
    json_close_object(line);

    describe_open(line, "script", "What happens, and when");
    describe_type(line, "array", true);
    json_put_whole(line, "maxItems", SCENARIO_MAX_STEPS);
    json_open_object(line, "items");
    put_step(line);
    json_close_object(line);
    json_close_object(line);
}

void document_scenario(json_line *line) {
    describe_type(line, "object", false);
    describe_object(line, scenario_duration_schema(), &(object_form){.put_own = put_scenario_keys});
}

/* ---- The server's configuration ---- */

static void put_option(json_line *line, const char *key, const cli_option *option) {
    static const char *const types[] = {[CLI_FLAG] = "boolean",
                                        [CLI_WHOLE] = "integer",
                                        [CLI_NUMBER] = "number",
                                        [CLI_TEXT] = "string"};
    const bool numeric = option->kind == CLI_WHOLE || option->kind == CLI_NUMBER;
    describe_open(line, key, option->help);
    describe_type(line, types[option->kind], true);
    if (numeric) {
        json_put_number(line, "minimum", option->min);
        json_put_number(line, "maximum", option->max);
    }
    if (option->fallback) {
        (numeric ? json_put_raw : json_put_text)(line, "default", option->fallback);
    }
    json_close_object(line);
}

void document_config(json_line *line) {
    describe_type(line, "object", false);
    json_put_flag(line, "additionalProperties", false);
    json_open_object(line, "properties");
    put_file_keys(line);
    for (size_t i = 0; option_at(&cli_serve, i); i++) {
        const config_name key = config_key(option_at(&cli_serve, i));
        if (key.text[0]) {
            put_option(line, key.text, option_at(&cli_serve, i));
        }
    }
    json_close_object(line);
}
