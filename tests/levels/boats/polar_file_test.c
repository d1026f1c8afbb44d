/* Reading polars as people save them. */
#include "levels/import/class/polar_file.h"
#include "tests/levels/fixture.h"

#include <math.h>
#include <string.h>

TestSuite(polar_file, .init = folder_enter, .fini = folder_leave);

static polar_table polar;
static import_notes notes;

static bool read_polar(const char *text) {
    notes.errors.count = notes.assumed.count = notes.warnings.count = 0;
    folder_write("a.pol", text);
    return polar_file_read(&polar, "a.pol", &notes);
}

static double knots_at(double angle, int wind) {
    for (int row = 0; row < polar.row_count; row++) {
        if (polar.angles[row] == angle) {
            return polar.knots[row][wind];
        }
    }
    return NAN;
}

static void expect_the_usual_table(const char *form) {
    cr_assert_eq(notes.errors.count, 0, "%s: %s", form, notes.errors.lines[0]);
    cr_expect(polar.wind_count == 2 && polar.winds[0] == 6 && polar.winds[1] == 12.5, "%s", form);
    cr_expect(knots_at(52, 0) == 4.25 && knots_at(52, 1) == 6 && knots_at(120, 0) == 5 &&
                  knots_at(120, 1) == 7.5 && polar.row_count == 6,
              "%s", form);
}

Test(polar_file, every_way_of_saving_one_table_gives_that_table) {
    static const char *const forms[] = {
        "TWA\\TWS\t6\t12.5\n52\t4.25\t6\n120\t5\t7.5\n",
        "twa/tws;6;12.5\r\n52;4.25;6\r\n120;5;7.5",
        "twa,6,12.5\r52,4.25,6\r120,5,7.5\r",
        "twa;6;12,5\n52;4,25;6\n120;5;7,5\n",
        "twa\t6\t12,5\n52\t4,25\t6\n120\t5\t7,5\n",
        "\"twa\",\"6\",\"12,5\"\n\"52\",\"4,25\",\"6\"\n\"120\",\"5\",\"7,5\"\n",
        "\xef\xbb\xbfsep=;\nYacht 38, 2019;;;\n;;;\n;;6;12.5;\n;52;4.25;6;\n\n;120;5;7.5;\nCalm\n",
        "# Measured\n! in 2019\n       6   12.5\n 52  4.25  6\n120  5     7.5  \n",
        "TWA; TWS 6 ; 12.5 kn\n52\u00b0; 4.25 ;\u00a06\n120\u00b0;5;7.5\n",
        "TWA;6;12,5\n52\xb0;4,25;6\n120\xb0;5;7,5\n",
        "Wind Velocity,6,12.5\nBeat Angles,43,38\nBeat VMG,3.5,5\n52,4.25,6\n120,5,7.5\n",
        "Beam and length;3;10\nTWA;6;12.5\n52;4.25;6\n120;5;7.5\n",
        "0;0;12.5;6\n120;0;7.5;5\n0;0;0;0\n52;0;6;4.25\n308;0;6;4.25\n",
        "tws\\twa;52;120\n6;4.25;5\n12.5;6;7.5\n",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        (void)read_polar(forms[i]);
        expect_the_usual_table(forms[i]);
    }
    char wide[128] = "\xff\xfe";
    for (size_t i = 0; forms[0][i]; i++) {
        wide[2 + 2 * i] = forms[0][i];
    }
    folder_write_bytes("wide.txt", wide, 2 + 2 * strlen(forms[0]));
    (void)polar_file_read(&polar, "wide.txt", &notes);
    expect_the_usual_table("UTF-16");
}

Test(polar_file, a_certificate_gets_the_angles_and_cells_that_it_leaves_out) {
    cr_assert(read_polar("twa/tws;6;12;20\n0;0;0;0\n42;5;0;0\n38;0;6.5;0\n52;6;7;8\n90;7;;10\n"
                         "128;6;9;12\n150;5;8;13\nRun VMG;4;7;11\n"));
    cr_expect(knots_at(42, 0) == 5 && knots_at(38, 1) == 6.5 && knots_at(90, 1) == 8);
    cr_expect_float_eq(knots_at(42, 1), 6.5 + 0.5 * 4 / 14, 1e-3);
    cr_expect(knots_at(22, 2) == 0 && knots_at(32, 2) > 4 && knots_at(32, 2) < knots_at(42, 2));
    cr_expect_lt(knots_at(180, 2), 13 * cos(acos(-1) / 6), "it pays to gybe downwind");
    cr_expect_gt(knots_at(180, 2), 10);
    expect_line(&notes.assumed, "runs from 38 to 150 degrees");
    expect_line(&notes.warnings, "skipped line 9 of the polar, which starts with 'Run VMG'");
}

Test(polar_file, a_fault_is_named_with_its_line) {
    static const char *const cases[][2] = {
        {"twa;light;fresh\nclose;slow;fast\n", "a.pol: has no numbers"},
        {"twa;6;12\n", "a.pol: has no numbers"},
        {"twa;6;12\n52;0;0\n", "has no speed above 0"},
        {"twa;6;12\n52;4;6\n90;5", "line 3: is cut short: it has 1 speeds under 2"},
        {"twa,6,12\n52,4,5,6,5\n", "line 2: has 4 speeds under 2"},
        {"twa;6;12\n52;4;6\n90;5;7.O\n", "line 3: '7.O' is not a number"},
        {"twa;6;l2\n52;4;6\n90;5;7\n", "line 1: 'l2' is not a number"},
        {"52;4;6\n90;5;7\n", "line 1: must be the wind speeds"},
        {"twa;6;6\n52;4;6\n", "line 1: has the wind of 6 knots twice"},
        {"twa;6;12\n52;4;6\n52;4;7\n", "line 3: gives a second speed for 52 degrees in 12 knots"},
        {"twa;6;12\n52;4;-6\n", "line 2: has a speed of -6"},
        {"twa;6;12\n52;4;\n", "has no speed for the wind of 12 knots"},
        {"twa/tws (m/s);6;12\n52;4;6\n", "line 1: must be in knots"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_expect_not(read_polar(cases[i][0]), "%s", cases[i][0]);
        expect_line(&notes.errors, cases[i][1]);
    }
}
