#include "levels/import/class/table.h"

#include "levels/text/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum {
    LONGEST_QUOTE = 40
};

/* ---- Cells ---- */

typedef struct span {
    const char *at, *end;
} span;

static bool drop_prefix(span *text, const char *prefix) {
    const size_t length = strlen(prefix);
    const bool found =
        (size_t)(text->end - text->at) >= length && strncasecmp(text->at, prefix, length) == 0;
    text->at += found ? length : 0;
    return found;
}

static bool drop_suffix(span *text, const char *suffix) {
    const size_t length = strlen(suffix);
    const bool found = (size_t)(text->end - text->at) >= length &&
                       strncasecmp(text->end - length, suffix, length) == 0;
    text->end -= found ? length : 0;
    return found;
}

static span trimmed(span text) {
    static const char *const padding[] = {" ",      "\t",     "\"",     "'",
                                          "\u00a0", "\u202f", "\u200b", "\ufeff"};
    for (size_t i = 0; i < COUNT(padding);) {
        i = drop_prefix(&text, padding[i]) || drop_suffix(&text, padding[i]) ? 0 : i + 1;
    }
    return text;
}

/* Gives NAN for an empty cell, and false for one that holds other text. */
static bool read_cell(span text, double *value) {
    static const char *const blanks[] = {"",     "-",  "\u2013", "\u2014", "n/a",
                                         "#n/a", "na", "nan",    "null"};
    static const char *const units[] = {"\u00b0", "\u00ba", "deg", "knots", "kts", "kt", "kn"};
    *value = NAN;
    for (size_t i = 0; i < COUNT(blanks); i++) {
        span rest = text;
        if (drop_prefix(&rest, blanks[i]) && rest.at == rest.end) {
            return true;
        }
    }
    for (size_t i = 0; i < COUNT(units) && !drop_suffix(&text, units[i]); i++) {
    }
    if (drop_prefix(&text, "tws")) {
        (void)drop_prefix(&text, "=");
    }
    text = trimmed(text);
    char digits[48];
    const int length = snprintf(digits, sizeof digits, "%.*s", (int)(text.end - text.at), text.at);
    const bool read = length > 0 && (size_t)length < sizeof digits &&
                      *number_read(digits, strchr(digits, ',') ? ',' : '.', value) == '\0' &&
                      isfinite(*value);
    *value = read ? *value : NAN;
    return read;
}

/* ---- Lines ---- */

typedef struct text_line {
    double cells[TABLE_MAX_SIDE + 1];
    int count;   /* Past TABLE_MAX_SIDE, the rest is left unread. */
    int first;   /* The first cell that is not empty, or `count`. */
    int numbers; /* After that cell. */
    span label;  /* That cell's text. */
    span stray;  /* The first text after it that is no number, if `at` is set. */
    int number;  /* Of the line, from 1. */
} text_line;

/* A space as the delimiter stands for any run of spaces and tabs. */
static span next_cell(span *rest, char delimiter) {
    while (delimiter == ' ' && rest->at < rest->end && (*rest->at == ' ' || *rest->at == '\t')) {
        rest->at++;
    }
    span cell = {rest->at, rest->at};
    for (bool quoted = false; cell.end < rest->end; cell.end++) {
        quoted ^= *cell.end == '"';
        if (!quoted && (*cell.end == delimiter || (delimiter == ' ' && *cell.end == '\t'))) {
            break;
        }
    }
    rest->at = cell.end + 1;
    return trimmed(cell);
}

/* Reads a line, and moves `*text` past it. False at the end of the text. */
static bool next_line(text_line *line, const char **text, char delimiter) {
    if (**text == '\0') {
        return false;
    }
    span rest = {*text, *text + strcspn(*text, "\r\n")};
    *text = rest.end + (rest.end[0] == '\r' && rest.end[1] == '\n' ? 2 : rest.end[0] != '\0');
    while (delimiter == ' ' && (drop_suffix(&rest, " ") || drop_suffix(&rest, "\t"))) {
    }
    const char *start = trimmed(rest).at;
    const bool comment = start < rest.end && (*start == '#' || *start == '!' || *start == '/');
    line->count = line->first = line->numbers = 0;
    line->label = line->stray = (span){0};
    line->number++;
    for (; !comment && rest.at <= rest.end && line->count <= TABLE_MAX_SIDE; line->count++) {
        const span cell = next_cell(&rest, delimiter);
        const bool plain = read_cell(cell, &line->cells[line->count]);
        if (!line->label.at) {
            line->label = cell.at < cell.end ? cell : line->label;
            line->first += cell.at == cell.end;
        } else if (!plain && !line->stray.at) {
            line->stray = cell;
        } else {
            line->numbers += !isnan(line->cells[line->count]);
        }
    }
    return true;
}

static bool starts_with_number(const text_line *line) {
    return line->first < line->count && !isnan(line->cells[line->first]);
}

/* A title may have numbers among its words. Headings with a slip in them are as wide as a row. */
static bool could_be_headings(const text_line *line, const text_line *first_row) {
    return line->number > 0 && (!line->stray.at || line->count == first_row->count);
}

static bool has_rising_numbers(const text_line *line) {
    double last = -INFINITY;
    for (int i = line->first + 1; i < line->count; i++) {
        if (line->cells[i] <= last) {
            return false;
        }
        last = fmax(last, line->cells[i]);
    }
    return line->numbers > 1 && !line->stray.at;
}

/* A certificate has rows such as "Beat angle" and "Beat VMG" between its winds and its angles. */
static bool is_note_under(const text_line *line, const text_line *headings) {
    span label = line->label;
    return has_rising_numbers(headings) && line->numbers == headings->numbers &&
           !drop_prefix(&label, "tw") && !drop_prefix(&label, "wind");
}

/* That which gives the most numbers in rows. */
static char find_delimiter(const char *text) {
    char best = '\0';
    int most = 0;
    for (const char *delimiter = "\t;, "; *delimiter; delimiter++) {
        text_line line = {0};
        int rows = 0;
        for (const char *at = text; next_line(&line, &at, *delimiter);) {
            rows += starts_with_number(&line) && line.numbers > 0 && !line.stray.at;
        }
        best = (char)(rows > most ? *delimiter : best);
        most = rows > most ? rows : most;
    }
    return best;
}

/* ---- The table ---- */

static int quoted_length(span text) {
    return text.end - text.at < LONGEST_QUOTE ? (int)(text.end - text.at) : LONGEST_QUOTE;
}

static bool fail_at(const text_line *line, sim_problem *problem) {
    (void)snprintf(problem->path, sizeof problem->path, "line %d", line->number);
    return false;
}

static void warn_of_skipping(const text_line *line, level_report *warnings) {
    report_add(warnings, "", "", "skipped line %d of the polar, which starts with \"%.*s\"",
               line->number, quoted_length(line->label), line->label.at);
}

static bool check_numbers(const text_line *line, sim_problem *problem) {
    return !line->stray.at ||
           problem_set(problem, "", "\"%.*s\" is not a number", quoted_length(line->stray),
                       line->stray.at) ||
           fail_at(line, problem);
}

/* The first row says where the labels are, since the corner may be empty. */
static bool take_headings(number_table *table, const text_line *line, const text_line *first_row,
                          char delimiter, sim_problem *problem) {
    const bool lacks_corner =
        delimiter == ' ' && starts_with_number(line) && line->count + 1 == first_row->count;
    const int corner = first_row->first - lacks_corner;
    int end = line->count;
    while (isnan(line->cells[end - 1])) {
        end--;
    }
    if (line->count > TABLE_MAX_SIDE - 1) {
        problem_set(problem, "", "has more than %d columns", TABLE_MAX_SIDE - 1);
        return fail_at(line, problem);
    }
    if (end - corner < 2) {
        problem_set(problem, "", "has no headings over its numbers");
        return fail_at(line, problem);
    }
    table->rows = 1;
    table->columns = end - corner;
    table->lines[0] = line->number;
    for (int column = 0; column < table->columns; column++) {
        table->cells[0][column] = corner + column < 0 ? NAN : line->cells[corner + column];
    }
    (void)snprintf(table->corner, sizeof table->corner, "%.*s",
                   (int)(line->label.end - line->label.at), line->label.at);
    return true;
}

static bool take_row(number_table *table, const text_line *line, int labels, sim_problem *problem) {
    int end = line->count;
    while (end > labels + table->columns && isnan(line->cells[end - 1])) {
        end--;
    }
    if (line->first != labels) {
        problem_set(problem, "", "does not start in the same column as the first row");
    } else if (end - labels != table->columns) {
        problem_set(problem, "", "%s %d speeds under %d headings",
                    end - labels < table->columns ? "is cut short: it has" : "has",
                    end - labels - 1, table->columns - 1);
    } else if (table->rows == TABLE_MAX_SIDE) {
        problem_set(problem, "", "has more than %d rows", TABLE_MAX_SIDE - 1);
    } else {
        table->lines[table->rows] = line->number;
        memcpy(table->cells[table->rows++], line->cells + labels,
               (size_t)table->columns * sizeof *line->cells);
        return true;
    }
    return fail_at(line, problem);
}

bool table_read(number_table *table, const char *text, level_report *warnings,
                sim_problem *problem) {
    const char delimiter = find_delimiter(text);
    text_line line = {0}, headings = {0};
    int labels = 0;
    table->rows = 0;
    while (delimiter != '\0' && next_line(&line, &text, delimiter)) {
        const bool is_row = starts_with_number(&line) && (line.numbers > 0 || table->rows > 0);
        if (table->rows == 0 && !is_row && is_note_under(&line, &headings)) {
            warn_of_skipping(&line, warnings);
            continue;
        }
        if (table->rows == 0 && !(is_row && could_be_headings(&headings, &line))) {
            const bool has_numbers =
                line.numbers > 0 || (starts_with_number(&line) && !line.stray.at);
            headings = has_numbers ? line : headings;
            continue;
        }
        if (table->rows == 0) {
            labels = line.first;
            if (!check_numbers(&headings, problem) ||
                !take_headings(table, &headings, &line, delimiter, problem)) {
                return false;
            }
        }
        if (is_row && !(check_numbers(&line, problem) && take_row(table, &line, labels, problem))) {
            return false;
        }
        if (!is_row && line.numbers > 0) {
            warn_of_skipping(&line, warnings);
        }
    }
    return table->rows > 1 ||
           problem_set(problem, "",
                       "has no numbers in a table: a polar is a row of wind speeds, and under it a "
                       "row of boat speeds for each angle");
}
