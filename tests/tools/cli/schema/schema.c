/* The JSON Schemas, held against the parser by an independent validator. */
#include "levels/json/text.h"
#include "levels/stock/stock.h"
#include "tests/levels/fixture.h"
#include "tests/support/program.h"

#include <stdlib.h>
#include <string.h>

TestSuite(json_schema, .init = folder_enter, .fini = folder_leave);

/* Checks the schema itself too. Each line of `cases` is a file, and gets a y or an n. */
static const char validator[] =
    "import json, jsonschema\n"
    "schema = json.load(open('schema.json'))\n"
    "jsonschema.Draft7Validator.check_schema(schema)\n"
    "judge = jsonschema.Draft7Validator(schema)\n"
    "with open('verdicts', 'w') as out:\n"
    "    out.writelines('ny'[judge.is_valid(json.loads(case))] for case in open('cases'))\n";

static char *validate(const char *kind) {
    program run = PROGRAM_RUN("schema", kind);
    cr_assert_eq(run.status, 0, "%s", run.err);
    folder_write("schema.json", run.out);
    folder_write("validate.py", validator);
    program_free(&run);
    /* NOLINTNEXTLINE(cert-env33-c): a fixed command, in the test's own folder. */
    cr_assert_eq(system("/usr/bin/python3 validate.py"), 0);
    return folder_read("verdicts", NULL);
}

/* The schema and `command` must both take the first `good` cases, and both refuse the rest. */
static void expect_agreement(const char *kind, const char *const *command, const char *const *cases,
                             size_t good) {
    FILE *out = fopen("cases", "w");
    for (size_t i = 0; cases[i]; i++) {
        fprintf(out, "%s\n", fixture_json(cases[i]));
    }
    cr_assert_eq(fclose(out), 0);
    char *verdicts = validate(kind);
    for (size_t i = 0; cases[i]; i++) {
        fixture_write("case.json", cases[i]);
        program run = program_run(command);
        cr_expect_eq(run.status, i < good ? 0 : 2, "the parser: %s\n%s", cases[i], run.err);
        cr_expect_eq(verdicts[i], i < good ? 'y' : 'n', "the schema: %s", cases[i]);
        program_free(&run);
    }
    free(verdicts);
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): long cases take several lines. */

Test(json_schema, of_levels_agrees_with_the_parser) {
    fixture_write("tug.json", "{'extends': 'launch'}");
    folder_write("bed.r8", "abcd");
    expect_agreement(
        "level", WORDS("level", "check", "case.json"),
        WORDS("{'$schema': 'a', 'format': 1, 'water': [{}], 'tick_rate': null, 'terrain': null}",
              "{'terrain': {'height': -5, 'offset': 1}, 'classes': {'tug': 'tug.json'}}",
              "{'terrain': {'heights': [[1, 2], [3, 4]], 'cell': 9, 'offset': [1, 2]}}",
              "{'terrain': {'heightmap': 'bed.r8', 'cell': 9, 'min': 0, 'max': 1, 'flip': 'both'}}",
              "{'water': [{'shape': 'polygon', 'points': [[0, 0], [90, 0], [0, 90]]}], "
              "'boats': [{'class': 'ship', 'at': [1, 2]}, {'class': 'skiff', 'at': [1, 2, 90]}]}",
              /* Refused: */
              "{}", "{'water': [], 'format': 2}", "{'water': [{'surfce': 1}]}",
              "{'water': [{'shape': 'round'}]}", "{'water': [], 'tick_rate': 19}",
              "{'water': [], 'tick_rate': 30.5}", "{'water': [], 'size': [9]}",
              "{'water': [], 'boats': [{'at': [0, 0]}]}", "{'water': [], 'auto_moor': 1}",
              "{'water': [], 'boats': [{'class': 'ship', 'at': null}]}",
              "{'water': [{'river': {'width': 9}}]}",
              "{'water': [], 'classes': {'a': {'mass': 0}}}",
              "{'terrain': {'heights': [[1, 2], [3, 4]]}}", "{'terrain': {'height': 1, 'cell': 2}}",
              "{'terrain': {'heights': [[1, 2], [3, 'x']], 'cell': 9}}"),
        5);
}

Test(json_schema, of_classes_agrees_with_the_parser) {
    fixture_write("level.json", "{'water': [], 'classes': {'a': 'case.json'}}");
    expect_agreement("class", WORDS("level", "check", "level.json"),
                     WORDS("{'$schema': 'a', 'format': 1, 'mass': 900}",
                           "{'extends': 'sloop', 'sail': {'force_per_tonne': 700}, 'boost': null}",
                           /* Refused: */
                           "[]", "{'lenght': 5}", "{'length': 1}", "{'extends': 3}",
                           "{'boxes': [{}]}", "{'blocks': {'layers': [[1]]}}"),
                     2);
}

Test(json_schema, of_scenarios_agrees_with_the_parser) {
    expect_agreement("scenario", WORDS("run", "case.json"),
                     WORDS("{'seconds': 0, 'level': 'cove', 'script': null}",
                           "{'seconds': 0.1, 'level': {'water': [{}]}, 'script': ["
                           "{'do': 'spawn', 'name': 'a', 'class': 'launch', 'at': [0, 0]}, "
                           "{'do': 'anchor', 'name': 'r', 'boat': 'a', 'length': 9}, "
                           "{'do': 'add_person', 'person': 'p', 'at': [9, 9]}, "
                           "{'t': 0.05, 'do': 'input', 'person': 'p', 'boost': true}]}",
                           /* Refused: */
                           "{}", "{'seconds': 1, 'level': {}}",
                           "{'seconds': 1, 'script': [{'t': 1}]}",
                           "{'seconds': 1, 'script': [{'do': 'fly'}]}",
                           "{'seconds': 1, 'script': [{'do': 'helm'}]}",
                           "{'seconds': 1, 'script': [{'do': 'wind', 'speed': 41}]}",
                           "{'seconds': 1, 'script': [{'do': 'wind', 'name': 'a'}]}",
                           "{'seconds': 1, 'script': [{'do': 'wind', 't': -1}]}"),
                     2);
}

/* NOLINTEND(bugprone-suspicious-missing-comma) */

Test(json_schema, of_the_configuration_agrees_with_the_parser) {
    setenv("TRUEWAKE_HTTP_PORT", "0", 1);
    expect_agreement(
        "config", WORDS("serve", "--port", "0", "--seconds", "0.01", "--config", "case.json"),
        WORDS("{'$schema': 'a', 'level': 'offing', 'no_map': true, 'grace': 0.5, 'bots': null}",
              /* Refused: */
              "{'prot': 1}", "{'port': 65536}", "{'bots': 0.5}", "{'json': 'yes'}"),
        1);
}

static void expect_stock_valid(const char *kind, const char *folder) {
    FILE *out = fopen("cases", "w");
    char name[NAME_CAPACITY];
    size_t count = 0;
    for (const stock_file *file = stock_files; file->path; file++) {
        if (stock_name(file, folder, name)) {
            cJSON *root = json_parse(file->data, file->size, NULL);
            char *text = cJSON_PrintUnformatted(root);
            count += fprintf(out, "%s\n", text) > 0;
            free(text);
            cJSON_Delete(root);
        }
    }
    cr_assert_eq(fclose(out), 0);
    char *verdicts = validate(kind);
    cr_expect(count > 1 && strspn(verdicts, "y") == count, "%s: %s", kind, verdicts);
    free(verdicts);
}

Test(json_schema, takes_the_stock_files) {
    expect_stock_valid("level", STOCK_LEVELS);
    expect_stock_valid("class", STOCK_CLASSES);
}

Test(json_schema, explains_a_key_with_its_unit_range_and_default) {
    program run = PROGRAM_RUN("schema", "class");
    const cJSON *length = json_at(program_json(&run, 0), "properties.length");
    cr_expect_str_eq(json_text_at(length, "description"), "From stem to stern (m)");
    cr_expect_eq(json_number_at(length, "maximum"), 250);
    cr_expect_eq(json_number_at(length, "default"), 5);
    program_free(&run);
    run = PROGRAM_RUN("schema", "levels");
    cr_expect_eq(run.status, 2);
    expect_within(run.err, "did you mean 'level'?");
    program_free(&run);
}
