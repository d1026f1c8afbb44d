/* Rows that came with a later version of the physics. */
#include "sim/schema/declare.h"

#include <criterion/criterion.h>
#include <string.h>

/* clang-format off */
#define OLD_TANK_ROWS(X) X(NUMBER, volume, "", "m^3", 0, UNITS(50), UNITS(1))
RECORD_DECLARE(old_tank, OLD_TANK_ROWS);
RECORD_DEFINE(old_tank, OLD_TANK_ROWS)

#define OLD_TANKER_ROWS(X) X(FEW, tanks, "", old_tank, 2)
RECORD_DECLARE(old_tanker, OLD_TANKER_ROWS);
RECORD_DEFINE(old_tanker, OLD_TANKER_ROWS)

#define TANK_ROWS(X) OLD_TANK_ROWS(X) X(SINCE(2, FLAG), baffled, "", 1)
RECORD_DECLARE(tank, TANK_ROWS);
RECORD_DEFINE(tank, TANK_ROWS)

#define TANKER_ROWS(X) X(FEW, tanks, "", tank, 2) X(SINCE(3, VECTOR), vent, "", "m", 0, UNITS(9), UNSET, 2)
RECORD_DECLARE(tanker, TANKER_ROWS);
RECORD_DEFINE(tanker, TANKER_ROWS)
/* clang-format on */

static const tanker modern = {{2, {{UNITS(5), 1}, {UNITS(7), 0}}}, {UNITS(1), UNITS(2)}};

Test(since, an_older_physics_encodes_what_its_own_table_did) {
    uint8_t then[64], now[64];
    byte_writer old_writer = {.data = then, .capacity = sizeof then};
    byte_writer writer = {.data = now, .capacity = sizeof now};
    record_encode(old_tanker_schema(), &(old_tanker){{2, {{UNITS(5)}, {UNITS(7)}}}}, &old_writer);
    record_encode_for_physics(tanker_schema(), &modern, 1, &writer);
    cr_assert(writer.size == old_writer.size && memcmp(then, now, writer.size) == 0);
}

Test(since, each_version_keeps_its_own_rows_and_no_later_ones) {
    for (uint32_t physics = 1; physics <= 3; physics++) {
        uint8_t bytes[64];
        byte_writer writer = {.data = bytes, .capacity = sizeof bytes};
        record_encode_for_physics(tanker_schema(), &modern, physics, &writer);
        tanker read;
        byte_reader reader = {.data = bytes, .size = writer.size};
        cr_assert(record_decode(tanker_schema(), &read, &reader, NULL));
        cr_assert(read.tanks.items[1].baffled == (physics < 2));
        cr_assert(given(read.vent[0]) == (physics == 3));
        cr_assert(record_check_physics(tanker_schema(), &read, physics, NULL));
    }
}

Test(since, a_later_row_is_refused_by_its_path) {
    sim_problem problem;
    cr_assert_not(record_check_physics(tanker_schema(), &modern, 1, &problem));
    cr_assert_str_eq(problem.path, "tanks[1].baffled");
    cr_assert_str_eq(problem.message, "needs physics 2, and this is physics 1");
    cr_assert_not(record_check_physics(tanker_schema(), &modern, 2, &problem));
    cr_assert_str_eq(problem.path, "vent");
}
