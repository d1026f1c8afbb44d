/* One JSON object on one line, written as it goes.
 *
 *   json_line line = json_line_begin(stdout);
 *   json_put_text(&line, "event", "ready");
 *   json_line_end(&line);
 *
 * Within an array, `key` is null. */
#ifndef TOOLS_CLI_JSON_LINE_H
#define TOOLS_CLI_JSON_LINE_H

#include "sim/number/decimal.h"

#include <stdio.h>

typedef struct json_line {
    FILE *out;
    bool needs_comma;
} json_line;

json_line json_line_begin(FILE *out);
void json_line_end(json_line *line); /* Flushes, so that a script that waits for it sees it. */

void json_open_object(json_line *line, const char *key);
void json_close_object(json_line *line);
void json_open_array(json_line *line, const char *key);
void json_close_array(json_line *line);

void json_put_null(json_line *line, const char *key);
void json_put_raw(json_line *line, const char *key, const char *json); /* A value, as it is. */
void json_put_flag(json_line *line, const char *key, bool value);
void json_put_whole(json_line *line, const char *key, int64_t value);
void json_put_decimal(json_line *line, const char *key, decimal value);
void json_put_hash(json_line *line, const char *key, uint64_t hash); /* 16 hex digits, quoted. */

/* A measurement, to six decimal places; null if it is not finite. */
void json_put_number(json_line *line, const char *key, double value);

/* A fixed-point number, in the fewest digits that tell it from its neighbours. */
void json_put_fixed(json_line *line, const char *key, int64_t value, int bits);

/* Any bytes make valid JSON: those that are not UTF-8 become U+FFFD. */
void json_put_text(json_line *line, const char *key, const char *text);

#endif
