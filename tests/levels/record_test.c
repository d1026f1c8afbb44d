/* The reader follows any table, not only those that the simulation has today. */
#include "levels/json/record.h"
#include "tests/levels/fixture.h"

static const char *const knot_words[] = {"bowline", "hitch", "reef", NULL};

/* clang-format off */
#define TAG_ROWS(X) X(TEXT, text, "", 4)
#define LINE_ROWS(X) \
    X(CHOICE,    knot, "", knot_words, 0) \
    X(REFERENCE, to,   "", TARGET_BOAT, UNSET) \
    X(MANY,      tags, "", tag, 2)
#define MAST_ROWS(X) \
    X(NUMBER, height, "", "m", 0, UNITS(50), REQUIRED) \
    X(WHOLE,  yards,  "", 0, 5, 1) \
    X(FEW,    lines,  "", line, 2)
#define RIG_ROWS(X) \
    X(PART,  mast, "", mast) \
    X(PART,  flag, "", tag) \
    X(PLACE, at,   "", UNSET) \
    X(FLAG,  lit,  "", 1)
RECORD_DECLARE(tag, TAG_ROWS);
RECORD_DECLARE(line, LINE_ROWS);
RECORD_DECLARE(mast, MAST_ROWS);
RECORD_DECLARE(rig, RIG_ROWS);
RECORD_DEFINE(tag, TAG_ROWS)
RECORD_DEFINE(line, LINE_ROWS)
RECORD_DEFINE(mast, MAST_ROWS)
RECORD_DEFINE(rig, RIG_ROWS)

static level_report report;
static rig subject;
/* clang-format on */

static void set_up(void) {
    record_init(rig_schema(), &subject);
}

static void tear_down(void) {
    record_free(rig_schema(), &subject);
}

TestSuite(json_record, .init = set_up, .fini = tear_down);

static bool lay_over(const char *text) {
    name_table names = {0};
    json_file file = {.report = &report};
    cr_assert(names_add(&names, TARGET_BOAT, "tender", 77));
    cr_assert(json_open_text(&file, fixture_json(text)));
    const json_node root = json_root(&file);
    const bool ok = json_read_record(&root, rig_schema(), &subject, &names, NULL);
    json_close(&file);
    names_free(&names);
    return ok;
}

Test(json_record, every_kind_of_field_is_read_at_any_depth) {
    cr_assert(lay_over("{'flag': 'red', 'at': [1, -2], 'lit': false, 'mast': {'height': 4.35, "
                       "'lines': [{}, {'knot': 'reef', 'to': 'tender', 'tags': ['a', 'b']}]}}"));
    cr_expect_str_eq(subject.flag.items[0].text, "red");
    cr_expect(subject.at[0] == UNITS(1) && !given(subject.at[1]) && subject.at[2] == UNITS(-2));
    cr_expect_eq(subject.lit, 0);
    cr_expect_eq(subject.mast.items[0].height, MILLI(4350));
    const line *lines = subject.mast.items[0].lines.items;
    cr_expect(!given(lines[0].to) && lines[1].to == 77 && lines[1].knot == 2);
    cr_expect_str_eq(lines[1].tags.items[1].text, "b");
}

Test(json_record, a_part_merges_a_list_is_replaced_and_null_restores_the_default) {
    cr_assert(lay_over("{'lit': false, 'mast': {'height': 9, 'lines': [{'tags': ['a']}, {}]}}"));
    cr_assert(lay_over("{'lit': null, 'mast': {'yards': 3, 'lines': [{'knot': 'hitch'}]}}"));
    const mast *merged = subject.mast.items;
    cr_expect(merged->height == UNITS(9) && merged->yards == 3 && subject.lit == 1);
    cr_expect(merged->lines.count == 1 && merged->lines.items[0].tags.count == 0);
    cr_assert(lay_over("{'mast': null}"));
    cr_expect_eq(subject.mast.count, 0);
}

Test(json_record, every_problem_is_reported_by_its_path) {
    cr_assert_not(lay_over("{'at': [1], 'lit': 1, 'lit': true, 'Flag': 'x', 'mast': {'yards': 1.5, "
                           "'lines': [{'knot': 'hich', 'tags': ['ok', 'long']}, "
                           "{'to': 'tendre', 'tags': ['a', 'b', 'c']}]}}"));
    static const char *const expected[] = {
        "at: must be [x, z] or [x, y, z], not a list of 1",
        "lit: must be true or false, not 1",
        "lit: is given twice",
        "Flag: unknown key; did you mean 'flag'?",
        "mast.yards: must be a whole number, not 1.5",
        "mast.lines[0].knot: must be 'bowline', 'hitch' or 'reef', not 'hich'; did you mean",
        "mast.lines[0].tags[1]: must be at most 3 bytes long",
        "mast.lines[1].to: no boat 'tendre'; did you mean 'tender'?",
        "mast.lines[1].tags: may have at most 2 items, not 3",
        "mast.height: is required",
    };
    cr_assert_eq(report.count, sizeof expected / sizeof *expected);
    for (size_t i = 0; i < report.count; i++) {
        expect_within(report.lines[i], expected[i]);
    }
}
