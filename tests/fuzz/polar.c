/* A polar's file. Whatever is read must be a table that a class takes. */
#include "levels/import/class/polar_file.h"
#include "tests/fuzz/support/fuzz.h"

#include <string.h>

void fuzz_run(const fuzz_part *parts, size_t count) {
    static import_notes notes;
    static polar_table polar;
    notes.errors.count = notes.assumed.count = notes.warnings.count = 0;
    fuzz_serve_files(parts, count);
    const bool read = polar_file_read(&polar, "main.pol", &notes);
    FUZZ_REQUIRE(read == (notes.errors.count == 0));
    FUZZ_REQUIRE(!read || (polar.wind_count > 0 && polar.angles[polar.row_count - 1] == 180));
    for (int i = 0; read && i < polar.row_count * polar.wind_count; i++) {
        const int row = i / polar.wind_count, wind = i % polar.wind_count;
        FUZZ_REQUIRE(polar.winds[wind] > (wind > 0 ? polar.winds[wind - 1] : 0));
        FUZZ_REQUIRE(row > 0 ? polar.angles[row] > polar.angles[row - 1] : polar.angles[0] >= 0);
        FUZZ_REQUIRE(polar.knots[row][wind] >= 0 && polar.knots[row][wind] <= POLAR_MAX_KNOTS);
    }
}

void fuzz_make_seeds(void) {
    static const char *const seeds[] = {
        "TWA\\TWS\t0\t6\t12\r\n0\t0\t0\t0\r\n45\t0\t4.3\t6.6\r\n180\t0\t2.8\t5.5\r\n",
        ("A yacht\n# knots\n"
         "twa/tws;6;12;20\n41,5;5,1;0;0\n52\u00b0;6,1;;8\n150;4,9;8,1;13\nVMG;4;5;6\n"),
        ",,50,90,\"120\"\n,6 kn,\"4,5\",5,-\n,12,6,7,8\n",
        "   6  12\n50  4   6\n270  5   7\n",
    };
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        seed_put(seeds[i], strlen(seeds[i]));
        seed_finish();
    }
}
