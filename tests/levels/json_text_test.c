/* JSON as editors save it and as people mistype it. */
#include "levels/json/text.h"
#include "tests/levels/fixture.h"

#include <stdlib.h>
#include <string.h>
#include <uchar.h>

TestSuite(json_text, .init = folder_enter, .fini = folder_leave);

static void expect_name_in_file(const void *bytes, size_t size, const char *name) {
    folder_write_bytes("pond.json", bytes, size);
    sim_level *level = fixture_load("pond.json");
    cr_expect_str_eq(level_describe(level)->name, name);
    level_destroy(level);
}

Test(json_text, comments_trailing_commas_and_line_ends_are_read) {
    const char *text = fixture_json("\xef\xbb\xbf// It isn`t 'closed {\r\n{ /* [ */\r\n"
                                    "'name':\xc2\xa0'a // b /* c */ ,]', // old Mac\r"
                                    "'water': [{'surface': 1,}, /* last */ ],\t}\n// end");
    expect_name_in_file(text, strlen(text), "a // b /* c */ ,]");
}

static void expect_unreadable(const void *bytes, size_t size, const char *place, const char *why) {
    sim_problem problem = {0};
    cr_assert_null(json_parse(bytes, size, &problem));
    expect_within(problem.path, place);
    expect_within(problem.message, why);
}

Test(json_text, utf16_and_utf32_are_read_in_both_orders_if_they_have_a_mark) {
#define TROMSO "\ufeff{\"name\": \"Troms\u00f8 \U0001F6A4\", \"water\": []}"
    for (size_t width = 2; width <= 4; width += 2) {
        const size_t size = (width == 2 ? sizeof(u"" TROMSO) : sizeof(U"" TROMSO)) - width;
        for (size_t big = 0; big < 2; big++) {
            uint8_t bytes[sizeof(U"" TROMSO)];
            for (size_t i = 0; i < size; i++) {
                const uint32_t unit = width == 2 ? (u"" TROMSO)[i / 2] : (U"" TROMSO)[i / 4];
                bytes[i] = (uint8_t)(unit >> 8 * (big ? width - 1 - i % width : i % width));
            }
            expect_name_in_file(bytes, size, "Troms\u00f8 \U0001F6A4");
            expect_unreadable(bytes + width, size - width, "line 1",
                              "with no byte order mark; save the file as UTF-8");
            expect_unreadable(bytes, size - 1, "line 1, column 33",
                              width == 2 ? "is not UTF-16" : "is not UTF-32");
        }
    }
    expect_unreadable("\xff\xfe[\0\n\0\0\xd8]\0", 10, "line 2, column 1", "is not UTF-16");
}

Test(json_text, a_syntax_error_has_a_line_a_column_and_a_cause) {
    static const char *const cases[][2] = {
        {"", "is empty"},
        {"{\r\n 'water': []\r\n 'name': 'x'}", "line 3, column 2: a comma or a colon is missing"},
        {"{'name': '\u00e9\u00e9' 'water': []}", "line 1, column 15: a comma"},
        {"{\n'water': [\n{}", "line 2, column 10: this bracket is never closed"},
        {"{'water': [}", "column 12: expected ] before this"},
        {"{water: []}", "column 2: unexpected water; keys and text go in 'double quotes'"},
        {"{\u201cwater\u201d: []}", "unexpected \u201c"},
        {"{'tick_rate': .5}", "unexpected .5; write a number as in 0.5"},
        {"{'tick_rate': NaN}", "unexpected NaN; write a number"},
        {"{'tick_rate': 60Hz}", "unexpected 60Hz"},
        {"{'tick_rate': }", "column 15: a value is missing"},
        {"{'size': [1,,2]}", "column 13: a value is missing"},
        {"{'size': [,]}", "column 11: a value is missing"},
        {"{'name': 'pond}\n", "column 10: this text has no closing quote"},
        {"{'name': 'a\\u0000b'}", "cannot hold \\u0000"},
        {"{'name': 'maps\\hills'}", "column 15: unknown escape"},
        {"{'name': 'caf\xe9'}", "column 14: byte 0xe9 is not UTF-8"},
        {"{'name': '\x93x\x94'}", "column 11: byte 0x93 is not UTF-8"},
        {"{'water': []} {}", "column 15: there is more after the end"},
        {"{} /* open", "column 4: this comment is never closed"},
        {"{\n'tick_rate': 59,5}", "line 2, column"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_refusal(cases[i][0], cases[i][1]);
    }
}

Test(json_text, depth_and_size_are_bounded) {
    expect_refusal("[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "column 33: is nested more than 32 deep");
    const size_t size = 2 * (size_t)JSON_MAX_VALUES + 1;
    uint8_t *zeros = malloc(size);
    for (size_t i = 0; i < size; i++) {
        zeros[i] = i == 0 ? '[' : i == size - 1 ? ']' : i % 2 ? '0' : ',';
    }
    sim_problem problem = {0};
    cr_expect_null(json_parse(zeros, size, &problem));
    cr_expect_str_eq(problem.message, "has more than 5000000 values");
    free(zeros);
}

Test(json_text, a_level_with_any_byte_changed_is_compiled_or_explained) {
    char *text = strdup(fixture_json(
        "{'terrain': {'heights': [[-5, 1], [2, -9]], 'cell': 50, 'offset': 1}, /* c */"
        "'classes': {'t': {'extends': 'speedboat', 'length': 7, 'boost': {'speed': 1}}},"
        "'water': [{'shape': 'polygon', 'points': [[0, 0], [9, 0], [0, 9]]}],"
        "'boats': [{'name': '\\u00e9', 'class': 't', 'at': [0, 0], 'moored': true}]}"));
    static const char junk[] = "\"\\{]:,0e-\xff";
    size_t refused = 0;
    for (size_t i = 0; text[i]; i++) {
        const char original = text[i];
        for (size_t j = i % 3; j < sizeof junk; j += 3) {
            text[i] = junk[j];
            level_report report = {0};
            sim_level *level = level_parse(text, &report);
            cr_assert_eq(level == NULL, report.count > 0, "%s", text);
            refused += level == NULL;
            if (level) {
                level_destroy(level);
            }
        }
        text[i] = original;
    }
    cr_expect_gt(refused, strlen(text));
    free(text);
}
