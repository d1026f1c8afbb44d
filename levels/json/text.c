/* cJSON builds the tree. A scan before it blanks out what people type and cJSON refuses, bounds the
 * tree's size, and explains the common slips, for which cJSON would give only an offset. */
#include "levels/json/text.h"

#include "levels/text/encoding.h"
#include "levels/text/utf8.h"
#include "sim/number/assert.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"
#define DIGITS "0123456789"
#define WORD_LETTERS DIGITS "+-._abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum {
    LONGEST_QUOTE = 40,
    EXACT_DIGITS = 15, /* Of a double. */
};

typedef struct scanner {
    const char *text; /* As typed. */
    char *plain;      /* The same, with blanks for whatever is not strict JSON. */
    const char *at;
    const char *separator; /* The last token, if it was a comma or a colon. */
    bool after_value;
    const char *open[JSON_MAX_DEPTH];
    size_t depth;
    size_t values;
    bool has_long_whole, keeps_all_digits;
    sim_problem *problem;
} scanner;

static bool refuse(const scanner *s, const char *at, const char *message) {
    problem_set(s->problem, "", "%s", message);
    return encoding_locate(s->problem, s->text, at);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool blank_out(scanner *s, size_t length) {
    memset(s->plain + (s->at - s->text), ' ', length);
    s->at += length;
    return true;
}

static bool scan_comment(scanner *s) {
    if (s->at[1] == '/') {
        return blank_out(s, strcspn(s->at, "\r\n"));
    }
    const char *end = s->at + 2;
    while (*end && !starts_with(end, "*/")) {
        end++;
    }
    return *end ? blank_out(s, (size_t)(end + 2 - s->at))
                : refuse(s, s->at, "this comment is never closed");
}

static bool scan_string(scanner *s) {
    const char *start = s->at++;
    for (; *s->at != '"'; s->at++) {
        if (strchr("\r\n", *s->at)) {
            return refuse(s, start, "this text has no closing quote on its line");
        }
        /* cJSON would cut the text short there, and it takes bad hex digits for zeros. */
        if (starts_with(s->at, "\\u0000")) {
            return refuse(s, s->at, "text cannot hold \\u0000");
        }
        if (*s->at == '\\') {
            s->at++;
            const bool code = *s->at == 'u' && strspn(s->at + 1, DIGITS "abcdefABCDEF") >= 4;
            if (!code && (!*s->at || !strchr("\"\\/bfnrt", *s->at))) {
                return refuse(s, s->at - 1, "unknown escape; write a backslash as \\\\");
            }
        }
    }
    s->at++;
    return true;
}

static bool is_number(const char *word, size_t length) {
    const char *at = word + (*word == '-');
    const size_t whole = strspn(at, DIGITS);
    at += whole;
    at += *at == '.' ? 1 + strspn(at + 1, DIGITS) : 0;
    if (*at == 'e' || *at == 'E') {
        const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
        const size_t digits = strspn(exponent, DIGITS);
        at = digits > 0 ? exponent + digits : at;
    }
    return whole > 0 && at == word + length;
}

static bool is_long_whole(const char *word, size_t length) {
    const size_t sign = *word == '-';
    return length - sign > EXACT_DIGITS && strspn(word + sign, DIGITS) == length - sign &&
           word[sign] != '0';
}

static bool is_literal(const char *word, size_t length) {
    return (length == 4 && (starts_with(word, "true") || starts_with(word, "null"))) ||
           (length == 5 && starts_with(word, "false"));
}

static bool scan_word(scanner *s) {
    size_t length = strspn(s->at, WORD_LETTERS);
    if (is_number(s->at, length) || is_literal(s->at, length)) {
        s->has_long_whole |= is_long_whole(s->at, length);
        s->at += length;
        return true;
    }
    uint32_t character = 0;
    const size_t first_length = utf8_decode(s->at, &character);
    length = length > 0 ? length : first_length;
    const bool numeric =
        strchr(DIGITS "+-.", *s->at) || starts_with(s->at, "NaN") || starts_with(s->at, "Inf");
    const char *advice = numeric         ? "write a number as in 0.5, -12 or 1e3"
                         : *s->at == '#' ? "a comment starts with //"
                                         : "keys and text go in \"double quotes\"";
    problem_set(s->problem, "", "unexpected %.*s; %s",
                length < LONGEST_QUOTE ? (int)length : LONGEST_QUOTE, s->at, advice);
    return encoding_locate(s->problem, s->text, s->at);
}

static bool scan_value(scanner *s) {
    if (s->after_value) {
        return refuse(s, s->at,
                      s->depth > 0 ? "a comma or a colon is missing before this"
                                   : "there is more after the end of the JSON");
    }
    if (++s->values > JSON_MAX_VALUES) {
        return problem_set(s->problem, "", "has more than %d values", JSON_MAX_VALUES);
    }
    s->separator = NULL;
    if (*s->at != '{' && *s->at != '[') {
        s->after_value = true;
        return *s->at == '"' ? scan_string(s) : scan_word(s);
    }
    if (s->depth == JSON_MAX_DEPTH) {
        problem_set(s->problem, "", "is nested more than %d deep", JSON_MAX_DEPTH);
        return encoding_locate(s->problem, s->text, s->at);
    }
    ASSERT(s->depth < JSON_MAX_DEPTH);
    s->open[s->depth++] = s->at++;
    return true;
}

static bool scan_closing(scanner *s) {
    if (s->depth == 0) {
        return refuse(s, s->at, "this bracket closes nothing");
    }
    const bool list = *s->open[--s->depth] == '[';
    if (list != (*s->at == ']')) {
        return refuse(s, s->at, list ? "expected ] before this" : "expected } before this");
    }
    if (s->separator && *s->separator == ':') {
        return refuse(s, s->at, "a value is missing before this");
    }
    if (s->separator) {
        s->plain[s->separator - s->text] = ' ';
    }
    s->separator = NULL;
    s->after_value = true;
    s->at++;
    return true;
}

static bool scan_separator(scanner *s) {
    if (!s->after_value) {
        return refuse(s, s->at, "a value is missing before this");
    }
    s->separator = s->at++;
    s->after_value = false;
    return true;
}

static bool scan_token(scanner *s) {
    if (strchr(" \t\r\n", *s->at)) {
        return blank_out(s, 1);
    }
    if (starts_with(s->at, NO_BREAK_SPACE)) {
        return blank_out(s, strlen(NO_BREAK_SPACE));
    }
    if (starts_with(s->at, "//") || starts_with(s->at, "/*")) {
        return scan_comment(s);
    }
    if (*s->at == '}' || *s->at == ']') {
        return scan_closing(s);
    }
    return *s->at == ',' || *s->at == ':' ? scan_separator(s) : scan_value(s);
}

static bool scan(scanner *s) {
    while (*s->at) {
        if (!scan_token(s)) {
            return false;
        }
    }
    if (s->depth > 0) {
        return refuse(s, s->open[s->depth - 1], "this bracket is never closed");
    }
    return s->values > 0 || problem_set(s->problem, "", "is empty");
}

/* ---- The tree ---- */

/* Finds the next number in strict JSON, which must have one. */
static const char *next_number(const char *at) {
    for (bool quoted = false; quoted || strchr(DIGITS "-", *at) == NULL; at++) {
        ASSERT(*at != '\0');
        quoted ^= *at == '"';
        at += *at == '\\';
    }
    return at;
}

/* Gives each long whole number, or all numbers, their digits as `valuestring`, walking the tree and
 * the text together. False without memory. */
static bool keep_digits(cJSON *node, bool of_all, const char **at) {
    for (; node != NULL; node = node->next) {
        if (cJSON_IsNumber(node)) {
            const char *word = next_number(*at);
            const size_t length = strspn(word, WORD_LETTERS);
            *at = word + length;
            if (of_all || is_long_whole(word, length)) {
                if ((node->valuestring = calloc(length + 1, 1)) == NULL) {
                    return false;
                }
                memcpy(node->valuestring, word, length);
            }
        } else if (!keep_digits(node->child, of_all, at)) {
            return false;
        }
    }
    return true;
}

static cJSON *build_tree(const scanner *s) {
    const char *end = s->plain, *start = s->plain;
    errno = 0;
    cJSON *root = cJSON_ParseWithOpts(s->plain, &end, true);
    const bool keeps_any = s->has_long_whole || s->keeps_all_digits;
    if (root && (!keeps_any || keep_digits(root, s->keeps_all_digits, &start))) {
        return root;
    }
    if (errno == ENOMEM) {
        problem_set(s->problem, "", "does not fit in memory");
    } else {
        refuse(s, s->text + (end - s->plain),
               "not valid JSON near here; an object holds \"key\": value pairs, and a list "
               "holds values alone");
    }
    cJSON_Delete(root);
    return NULL;
}

json_digits json_spell_number(double number) {
    json_digits digits;
    for (int count = EXACT_DIGITS; count <= DBL_DECIMAL_DIG; count++) {
        snprintf(digits.text, sizeof digits.text, "%.*g", count, number);
        if (strtod(digits.text, NULL) == number) {
            break;
        }
    }
    char *comma = strchr(digits.text, ',');
    if (comma != NULL) {
        *comma = '.';
    }
    return digits;
}

/* cJSON would settle for 15 digits that read back as nearly the same number. */
static void prefer_digits(cJSON *node) {
    for (; node != NULL; node = node->next) {
        if (cJSON_IsNumber(node) && node->valuestring == NULL && isfinite(node->valuedouble)) {
            node->valuestring = strdup(json_spell_number(node->valuedouble).text);
        }
        if (cJSON_IsNumber(node) && node->valuestring != NULL) {
            node->type = cJSON_Raw;
        }
        prefer_digits(node->child);
    }
}

char *json_print(const cJSON *value) {
    cJSON *copy = cJSON_Duplicate(value, true);
    prefer_digits(copy);
    char *text = cJSON_PrintUnformatted(copy);
    cJSON_Delete(copy);
    return text;
}

static cJSON *parse(const uint8_t *bytes, size_t size, bool keeps_all_digits,
                    sim_problem *problem) {
    char *text = encoding_to_utf8(bytes, size, problem);
    if (!text) {
        return NULL;
    }
    scanner s = {.text = text, .at = text, .plain = strdup(text), .problem = problem};
    s.keeps_all_digits = keeps_all_digits;
    cJSON *root = NULL;
    if (!s.plain) {
        problem_set(problem, "", "does not fit in memory");
    } else if (scan(&s)) {
        root = build_tree(&s);
    }
    free(s.plain);
    free(text);
    return root;
}

cJSON *json_parse(const uint8_t *bytes, size_t size, sim_problem *problem) {
    return parse(bytes, size, false, problem);
}

cJSON *json_parse_with_digits(const uint8_t *bytes, size_t size, sim_problem *problem) {
    return parse(bytes, size, true, problem);
}
