#include "tests/sim/truth/truth.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void truth_row(double ours, double low, double high, const char *format, ...) {
    char name[160];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    if (getenv("TRUEWAKE_SHOW") != NULL) {
        printf("%-64s %9.3f   from %.3f to %.3f\n", name, ours, low, high);
        (void)fflush(stdout);
    }
    cr_expect(ours >= low && ours <= high, "%s is %g, not from %g to %g", name, ours, low, high);
}

stability truth_stability(const pond *p) {
    const sim_world *afloat = pond_world(p);
    sim_world *scratch = world_create(&(world_desc){.level = world_level(afloat), .max_boats = 1});
    cr_assert_not_null(scratch);
    stability measured;
    stability_measure(&measured, scratch, afloat);
    world_destroy(scratch);
    return measured;
}

double truth_roll_period(pond *p, double heel) {
    pond_do(p, JSON({"do": "place", "boat": "a", "roll": %g}), heel);
    double passes[3], before = heel, then = pond_time(p);
    int count = 0;
    while (count < 3 && pond_step_to(p, 300)) {
        const double roll = pond_boat(p, "a").roll, now = pond_time(p);
        if ((roll > 0) != (before > 0)) {
            passes[count++] = now - (now - then) * roll / (roll - before);
        }
        before = roll;
        then = now;
    }
    return count == 3 ? passes[2] - passes[0] : NAN;
}

double truth_speed_made_good(pond *p, const char *boat, double seconds) {
    const real3 from = pond_boat(p, boat).position;
    pond_play(p, seconds);
    const real3 to = pond_boat(p, boat).position;
    return hypot(to.x - from.x, to.z - from.z) / seconds;
}
