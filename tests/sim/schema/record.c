/* Records, on a table that has a field of every kind. */
#include "sim/schema/declare.h"

#include <criterion/criterion.h>
#include <string.h>

static const char *const flavour_words[] = {"salt", "sweet", NULL};

/* clang-format off */
#define CRATE_ROWS(X) \
    X(NUMBER, mass, "", "kg", UNITS(1), UNITS(50), UNITS(10)) \
    X(TEXT,   mark, "", 8)
RECORD_DECLARE(crate, CRATE_ROWS);
RECORD_DEFINE(crate, CRATE_ROWS)

#define CARGO_ROWS(X) \
    X(WHOLE,     count,   "", -5, 5, REQUIRED) \
    X(VECTOR,    size,    "", "m", 0, UNITS(9), UNSET, 2) \
    X(PLACE,     at,      "", UNSET) \
    X(FLAG,      dry,     "", 1) \
    X(CHOICE,    flavour, "", flavour_words, 0) \
    X(REFERENCE, boat,    "", TARGET_BOAT, UNSET) \
    X(PART,      lid,     "", crate) \
    X(FEW,       deck,    "", crate, 2) \
    X(MANY,      hold,    "", crate, 100)
RECORD_DECLARE(cargo, CARGO_ROWS);
RECORD_DEFINE(cargo, CARGO_ROWS)
/* clang-format on */

static cargo load;

static void fill_load(void) {
    const sim_schema *schema = cargo_schema();
    record_init(schema, &load);
    cr_assert(field_reset_items(schema_find(schema, "lid"), &load, 1));
    cr_assert(field_reset_items(schema_find(schema, "deck"), &load, 2));
    cr_assert(field_reset_items(schema_find(schema, "hold"), &load, 3));
    load.count = -5;
    load.at[0] = load.at[2] = MILLI(-1500);
    load.dry = 0;
    load.deck.items[1].mass = UNITS(50);
    memcpy(load.hold.items[2].mark, "Tromsø", sizeof "Tromsø");
}

static void free_load(void) {
    record_free(cargo_schema(), &load);
}

TestSuite(record, .init = fill_load, .fini = free_load);

static void expect_as_filled(const cargo *c) {
    cr_assert(c->count == -5 && c->dry == 0 && !given(c->size[0]) && !given(c->boat));
    cr_assert(c->at[0] == MILLI(-1500) && !given(c->at[1]));
    cr_assert(c->lid.count == 1 && c->deck.count == 2 && c->hold.count == 3);
    cr_assert(c->deck.items[0].mass == UNITS(10) && c->deck.items[1].mass == UNITS(50));
    cr_assert_str_eq(c->hold.items[2].mark, "Tromsø");
}

static void expect_problem(const char *path, const char *message) {
    sim_problem problem = {0};
    cr_assert(!record_check(cargo_schema(), &load, &problem));
    cr_assert_str_eq(problem.path, path);
    cr_assert_str_eq(problem.message, message);
}

Test(record, a_check_names_the_path_the_range_and_the_value) {
    cr_assert(record_check(cargo_schema(), &load, NULL));
    load.hold.items[1].mass = MILLI(500);
    expect_problem("hold[1].mass", "must be from 1 to 50 kg, not 0.5");
    load.lid.items[0].mark[0] = '\n';
    expect_problem("lid.mark", "must be UTF-8 text with no control characters");
    load.flavour = 2;
    expect_problem("flavour", "must be from 0 to 1, not 2");
    load.size[0] = 0;
    load.size[1] = UNITS(10);
    expect_problem("size[1]", "must be from 0 to 9 m, not 10");
    load.count = UNSET;
    expect_problem("count", "is required");
}

Test(record, a_list_takes_no_more_than_its_limit) {
    cr_assert(!field_reset_items(schema_find(cargo_schema(), "deck"), &load, 3));
    cr_assert(!field_reset_items(schema_find(cargo_schema(), "hold"), &load, 101));
}

Test(record, a_copy_shares_nothing) {
    cargo copy;
    cr_assert(record_copy(cargo_schema(), &copy, &load));
    load.hold.items[2].mark[0] = 'X';
    expect_as_filled(&copy);
    record_free(cargo_schema(), &copy);
}

Test(record, it_comes_back_from_all_of_its_bytes_and_from_no_fewer) {
    uint8_t bytes[256];
    byte_writer writer = {.data = bytes, .capacity = sizeof bytes};
    record_encode(cargo_schema(), &load, &writer);
    cargo decoded;
    for (size_t size = 0; size <= writer.size; size++) {
        byte_reader reader = {.data = bytes, .size = size};
        cr_assert(record_decode(cargo_schema(), &decoded, &reader, NULL) == (size == writer.size));
    }
    expect_as_filled(&decoded);
    record_free(cargo_schema(), &decoded);
}

Test(record, defaults_take_no_bytes_so_a_table_can_grow) {
    uint8_t bytes[8];
    byte_writer writer = {.data = bytes, .capacity = sizeof bytes};
    record_encode(crate_schema(), &(crate){UNITS(10), "a"}, &writer);
    cr_assert(writer.size == 4 && memcmp(bytes, "\2\1a\0", 4) == 0);
}

Test(record, unknown_repeated_and_unfit_fields_are_refused) {
    static const uint8_t cases[][12] = {
        {3, 2, 0},
        {2, 1, 'a', 2, 1, 'b', 0},
        {2, 8, '1', '2', '3', '4', '5', '6', '7', '8', 0},
        {1, 2, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        crate decoded;
        byte_reader reader = {.data = cases[i], .size = sizeof cases[i]};
        cr_assert(!record_decode(crate_schema(), &decoded, &reader, NULL), "case %zu", i);
    }
}

Test(record, plain_text_is_well_formed_utf8_without_controls) {
    static const char *const bad[] = {"\x1b",     "\x7f",         "\xc2\x85",         "\x80",
                                      "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82"};
    cr_assert(text_is_plain("Å 船 ⛵", strlen("Å 船 ⛵")));
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        cr_assert(!text_is_plain(bad[i], strlen(bad[i])), "case %zu", i);
    }
}
