#include "tools/cli/json_line.h"

#include "levels/text/utf8.h"
#include "tools/cli/print.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    NUMBER_CAPACITY = 400, /* Holds any double without an exponent. */
    REPLACEMENT_CHARACTER = 0xFFFD,
};

/* A failed write leaves its mark on the stream, which main checks once. */
static void emit(json_line *line, const char *text) {
    (void)fputs(text, line->out);
}

static void emit_quoted(json_line *line, const char *text) {
    emit(line, "\"");
    while (*text) {
        uint32_t character = REPLACEMENT_CHARACTER;
        const size_t length = utf8_decode(text, &character);
        if (length == 0 || print_is_unsafe(character)) {
            (void)fprintf(line->out, "\\u%04" PRIx32, character);
        } else {
            emit(line, character == '"' || character == '\\' ? "\\" : "");
            (void)fwrite(text, 1, length, line->out);
        }
        text += length > 0 ? length : 1;
    }
    emit(line, "\"");
}

static void put(json_line *line, const char *key, const char *value) {
    emit(line, line->needs_comma ? ", " : "");
    if (key) {
        emit_quoted(line, key);
        emit(line, ": ");
    }
    emit(line, value);
    line->needs_comma = true;
}

json_line json_line_begin(FILE *out) {
    json_line line = {.out = out};
    json_open_object(&line, NULL);
    return line;
}

void json_line_end(json_line *line) {
    json_close_object(line);
    print_break(line->out);
}

void json_open_object(json_line *line, const char *key) {
    put(line, key, "{");
    line->needs_comma = false;
}

void json_close_object(json_line *line) {
    emit(line, "}");
    line->needs_comma = true;
}

void json_open_array(json_line *line, const char *key) {
    put(line, key, "[");
    line->needs_comma = false;
}

void json_close_array(json_line *line) {
    emit(line, "]");
    line->needs_comma = true;
}

void json_put_null(json_line *line, const char *key) {
    put(line, key, "null");
}

void json_put_raw(json_line *line, const char *key, const char *json) {
    put(line, key, json);
}

void json_put_flag(json_line *line, const char *key, bool value) {
    put(line, key, value ? "true" : "false");
}

void json_put_whole(json_line *line, const char *key, int64_t value) {
    put(line, key, "");
    (void)fprintf(line->out, "%" PRId64, value);
}

void json_put_decimal(json_line *line, const char *key, decimal value) {
    const decimal_text spelt = decimal_spell(value);
    put(line, key, spelt.text);
}

void json_put_hash(json_line *line, const char *key, uint64_t hash) {
    put(line, key, "");
    (void)fprintf(line->out, "\"%016" PRIx64 "\"", hash);
}

static void put_rounded(json_line *line, const char *key, double value, int places) {
    char text[NUMBER_CAPACITY];
    (void)snprintf(text, sizeof text, "%.*f", places, value);
    size_t length = strlen(text);
    while (places > 0 && text[length - 1] == '0') {
        length--;
    }
    text[length - (text[length - 1] == '.')] = '\0';
    put(line, key, strcmp(text, "-0") == 0 ? "0" : text);
}

void json_put_number(json_line *line, const char *key, double value) {
    if (isfinite(value)) {
        put_rounded(line, key, value, 6);
    } else {
        json_put_null(line, key);
    }
}

void json_put_fixed(json_line *line, const char *key, int64_t value, int bits) {
    const double exact = ldexp((double)value, -bits);
    const double half_step = ldexp(0.5, -bits);
    int places = 0;
    double scale = 1;
    while (scale * half_step < 1 && fabs(round(exact * scale) / scale - exact) >= half_step) {
        places++;
        scale *= 10;
    }
    put_rounded(line, key, exact, places);
}

void json_put_text(json_line *line, const char *key, const char *text) {
    put(line, key, "");
    emit_quoted(line, text);
}
