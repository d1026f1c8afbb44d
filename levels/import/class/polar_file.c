#include "levels/import/class/polar_file.h"

#include "levels/file/source.h"
#include "levels/import/class/table.h"
#include "levels/text/encoding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NO_GO_DEGREES 22.0 /* Nearer the wind than this, a boat gets no drive. */
#define BEAM_REACH_DEGREES 90.0

/* A certificate lists only the angles that are raced at, and a boat must sail the others too. */
static const double added_angles[] = {NO_GO_DEGREES, 32, 40, 180};

enum {
    ADDED_ROWS = sizeof added_angles / sizeof *added_angles
};

typedef struct polar_reader {
    polar_table *polar;
    number_table table;
    bool transposed; /* Its rows are winds. */
    import_notes *notes;
    sim_problem problem;
} polar_reader;

/* Angle 0 is the row of winds, and wind 0 the column of angles. */
static double cell(const polar_reader *r, int angle, int wind) {
    return r->transposed ? r->table.cells[wind][angle] : r->table.cells[angle][wind];
}

static int angle_count(const polar_reader *r) {
    return (r->transposed ? r->table.columns : r->table.rows) - 1;
}

static int wind_count(const polar_reader *r) {
    return (r->transposed ? r->table.rows : r->table.columns) - 1;
}

static bool fail_at(polar_reader *r, int angle, int wind) {
    (void)snprintf(r->problem.path, sizeof r->problem.path, "line %d",
                   r->table.lines[r->transposed ? wind : angle]);
    return false;
}

/* To the places that a class's file is written with. */
static double rounded(double value) {
    return round(value * 1000) / 1000 + 0.0;
}

/* ---- From the table ---- */

static bool check_headings(polar_reader *r) {
    const number_table *table = &r->table;
    double top = 0, side = 0;
    for (int column = 1; column < table->columns; column++) {
        top = fmax(top, table->cells[0][column]);
    }
    for (int row = 1; row < table->rows; row++) {
        side = fmax(side, table->cells[row][0]);
    }
    r->transposed = top >= BEAM_REACH_DEGREES && side < BEAM_REACH_DEGREES;
    if (r->transposed) {
        report_add(&r->notes->assumed, "", "",
                   "the polar has a row for each wind, and a column for each angle");
    }
    if (strstr(table->corner, "m/s") || strstr(table->corner, "km/h") ||
        strstr(table->corner, "mph")) {
        problem_set(&r->problem, "", "must be in knots, but says \"%s\"", table->corner);
    } else if (!isnan(table->cells[0][0]) && table->cells[0][0] != 0) {
        problem_set(&r->problem, "", "must be the wind speeds, as in \"twa/tws;6;8;10\"");
    } else {
        return true;
    }
    return fail_at(r, 0, 0);
}

/* The place of a value among rising ones: the first that is not below it. */
static int place_of(const double *values, int count, double value) {
    int at = 0;
    while (at < count && values[at] < value) {
        at++;
    }
    return at;
}

/* A calm is left out: the simulation starts from nothing there. */
static bool take_winds(polar_reader *r) {
    polar_table *polar = r->polar;
    for (int wind = 1; wind <= wind_count(r); wind++) {
        const double knots = rounded(cell(r, 0, wind));
        const int at = place_of(polar->winds, polar->wind_count, knots);
        if (!(knots >= 0 && knots <= POLAR_MAX_KNOTS)) {
            problem_set(&r->problem, "", "needs a wind of 0 to %d knots as heading %d",
                        POLAR_MAX_KNOTS, wind);
        } else if (at < polar->wind_count && polar->winds[at] == knots) {
            problem_set(&r->problem, "", "has the wind of %g knots twice", knots);
        } else if (knots == 0) {
            continue;
        } else if (polar->wind_count == POLAR_MAX_WINDS) {
            problem_set(&r->problem, "", "has more than %d wind speeds", POLAR_MAX_WINDS);
        } else {
            memmove(polar->winds + at + 1, polar->winds + at,
                    (size_t)(polar->wind_count++ - at) * sizeof *polar->winds);
            polar->winds[at] = knots;
            continue;
        }
        return fail_at(r, 0, wind);
    }
    return true;
}

/* Finds an angle's row, or adds an empty one. */
static double *row_for(polar_table *polar, double angle) {
    const int at = place_of(polar->angles, polar->row_count, angle);
    if (at == polar->row_count || polar->angles[at] != angle) {
        const size_t after = (size_t)(polar->row_count++ - at);
        memmove(polar->angles + at + 1, polar->angles + at, after * sizeof *polar->angles);
        memmove(polar->knots + at + 1, polar->knots + at, after * sizeof *polar->knots);
        polar->angles[at] = angle;
        for (int wind = 0; wind < polar->wind_count; wind++) {
            polar->knots[at][wind] = NAN;
        }
    }
    return polar->knots[at];
}

/* Head to wind says nothing. And a table of the best beats and runs has a row for each wind's own
 * angle, with zeros for the other winds. */
static bool zeros_are_gaps(const polar_reader *r, int angle) {
    int speeds = 0;
    for (int wind = 1; wind <= wind_count(r); wind++) {
        speeds += cell(r, angle, wind) > 0;
    }
    const double degrees = cell(r, angle, 0);
    return degrees == 0 || (speeds == 1 && wind_count(r) > 2 && degrees > NO_GO_DEGREES);
}

static bool take_row(polar_reader *r, int angle) {
    polar_table *polar = r->polar;
    const bool gaps = zeros_are_gaps(r, angle);
    for (int wind = 1; wind <= wind_count(r); wind++) {
        const double knots = rounded(cell(r, angle, wind)), blowing = rounded(cell(r, 0, wind));
        if (isnan(knots) || blowing == 0 || (knots == 0 && gaps)) {
            continue;
        }
        const double degrees = rounded(cell(r, angle, 0));
        double *speed =
            &row_for(polar, degrees)[place_of(polar->winds, polar->wind_count, blowing)];
        if (knots < 0 || knots > POLAR_MAX_KNOTS) {
            problem_set(&r->problem, "", "has a speed of %g, which must be from 0 to %d knots",
                        knots, POLAR_MAX_KNOTS);
        } else if (!isnan(*speed) && *speed != knots) {
            problem_set(&r->problem, "", "gives a second speed for %g degrees in %g knots", degrees,
                        blowing);
        } else if (polar->row_count > POLAR_MAX_ROWS - ADDED_ROWS) {
            problem_set(&r->problem, "", "has more than %d angles", POLAR_MAX_ROWS - ADDED_ROWS);
        } else {
            *speed = knots;
            continue;
        }
        return fail_at(r, angle, wind);
    }
    return true;
}

static bool take_rows(polar_reader *r) {
    bool other_tack = false;
    for (int angle = 1; angle <= angle_count(r); angle++) {
        const double degrees = cell(r, angle, 0);
        if (!(degrees >= -180 && degrees <= 360)) {
            problem_set(&r->problem, "", "needs an angle of 0 to 180 degrees");
            return fail_at(r, angle, 0);
        }
        if (degrees < 0 || degrees > 180) {
            other_tack = true;
        } else if (!take_row(r, angle)) {
            return false;
        }
    }
    if (other_tack) {
        report_add(&r->notes->assumed, "", "",
                   "both tacks are alike, so angles outside 0 to 180 degrees are left out");
    }
    return true;
}

/* ---- What the file leaves out ---- */

/* A cruising yacht's speed at an angle, as a share of its best. */
static double usual_share(double degrees) {
    return fmax(1 - exp((NO_GO_DEGREES - degrees) / 10), 0) - 0.23 * fmax(degrees - 130, 0) / 50;
}

static double estimate(const polar_table *polar, int wind, int row, int before, int after) {
    const double *angles = polar->angles;
    if (before >= 0 && after < polar->row_count) {
        const double from = polar->knots[before][wind], to = polar->knots[after][wind];
        return from +
               (to - from) * (angles[row] - angles[before]) / (angles[after] - angles[before]);
    }
    const int known = before >= 0 ? before : after;
    const double share = usual_share(angles[row]) / fmax(usual_share(angles[known]), 0.5);
    return fmin(polar->knots[known][wind] * share, POLAR_MAX_KNOTS);
}

static bool fill_column(polar_reader *r, int wind) {
    polar_table *polar = r->polar;
    for (int before = -1, after = 0; before < polar->row_count; before = after++) {
        while (after < polar->row_count && isnan(polar->knots[after][wind])) {
            after++;
        }
        if (before < 0 && after == polar->row_count) {
            return problem_set(&r->problem, "", "has no speed for the wind of %g knots",
                               polar->winds[wind]);
        }
        for (int row = before + 1; row < after; row++) {
            polar->knots[row][wind] = rounded(estimate(polar, wind, row, before, after));
        }
    }
    return true;
}

static bool fill_gaps(polar_reader *r) {
    polar_table *polar = r->polar;
    double fastest = 0;
    int gaps = 0;
    for (int i = 0; i < polar->row_count * polar->wind_count; i++) {
        const double knots = polar->knots[i / polar->wind_count][i % polar->wind_count];
        fastest = fmax(fastest, knots);
        gaps += isnan(knots) ? 1 : 0;
    }
    if (fastest == 0) {
        return problem_set(&r->problem, "", "has no speed above 0");
    }
    const double first = polar->angles[0], last = polar->angles[polar->row_count - 1];
    for (int i = 0; i < ADDED_ROWS; i++) {
        if (added_angles[i] < first || (added_angles[i] > last && added_angles[i] == 180)) {
            (void)row_for(polar, added_angles[i]);
        }
    }
    if (first > NO_GO_DEGREES || last < 180) {
        report_add(&r->notes->assumed, "", "",
                   "the polar runs from %g to %g degrees, and speed falls off beyond that as a "
                   "yacht's does",
                   first, last);
    }
    if (gaps > 0) {
        report_add(&r->notes->assumed, "", "",
                   "%d empty cells of the polar follow the angles beside them", gaps);
    }
    for (int wind = 0; wind < polar->wind_count; wind++) {
        if (!fill_column(r, wind)) {
            return false;
        }
    }
    return true;
}

/* Excel saves a CSV in the system's code page, which has Latin-1's sign for degrees. */
static char *from_latin1(const uint8_t *bytes, size_t size) {
    char *text = memchr(bytes, 0, size) ? NULL : calloc(2 * size + 1, 1);
    for (size_t i = 0, used = 0; text && i < size; i++) {
        if (bytes[i] >= 0x80) {
            text[used++] = (char)(0xc0 | bytes[i] >> 6);
        }
        text[used++] = (char)(bytes[i] >= 0x80 ? bytes[i] & 0xbf : bytes[i]);
    }
    return text;
}

static char *read_text(const char *path, sim_problem *problem) {
    source_path source;
    sim_problem cause = {0};
    size_t size = 0;
    uint8_t *bytes = source_resolve(&source, NULL, path, &cause)
                         ? source_read(&source, POLAR_MAX_MIB, &size, &cause)
                         : NULL;
    char *text = NULL;
    if (!bytes) {
        problem_set(problem, "", "cannot be read: %s", cause.message);
    } else if (text_is_blank(bytes, size)) {
        problem_set(problem, "", "is empty, so it has no numbers");
    } else {
        text = encoding_to_utf8(bytes, size, &cause);
        text = text ? text : from_latin1(bytes, size);
        *problem = text ? *problem : cause;
    }
    free(bytes);
    return text;
}

bool polar_file_read(polar_table *polar, const char *path, import_notes *notes) {
    polar_reader *r = calloc(1, sizeof *r);
    if (!r) {
        return report_add(&notes->errors, path, "", "does not fit in memory");
    }
    r->polar = polar;
    r->notes = notes;
    polar->wind_count = polar->row_count = 0;
    char *text = read_text(path, &r->problem);
    const bool ok = (text && table_read(&r->table, text, &notes->warnings, &r->problem) &&
                     check_headings(r) && take_winds(r) && take_rows(r) && fill_gaps(r)) ||
                    report_add(&notes->errors, path, r->problem.path, "%s", r->problem.message);
    free(text);
    free(r);
    return ok;
}
