/* From a file's bytes, as any editor saves them, to a JSON tree. */
#ifndef LEVELS_JSON_TEXT_H
#define LEVELS_JSON_TEXT_H

#include "sim/schema/problem.h"

#include <cJSON.h>
#include <stdint.h>

enum {
    JSON_MAX_DEPTH = 32,
    JSON_MAX_VALUES = 5000000, /* cJSON takes about 80 bytes for each. */
};

/* Takes what encoding_to_utf8 does, with comments and trailing commas. On failure it gives null,
 * and the problem's path is a line and a column. A whole number with more digits than a double is
 * sure to keep also has them as its `valuestring`. */
cJSON *json_parse(const uint8_t *bytes, size_t size, sim_problem *problem);

/* The same, but every number has its digits, which tell 2.0 from 2. */
cJSON *json_parse_with_digits(const uint8_t *bytes, size_t size, sim_problem *problem);

typedef struct json_digits {
    char text[32];
} json_digits;

/* The fewest digits, from 15 to 17, that read back as the same number, in any locale. */
json_digits json_spell_number(double number);

/* On one line, with every digit of each number; for cJSON_free. */
char *json_print(const cJSON *value);

#endif
