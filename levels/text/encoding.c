#include "levels/text/encoding.h"

#include "levels/text/utf8.h"

#include <stdlib.h>
#include <string.h>

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_BITS = 10,
    LAST_CHARACTER = 0x10FFFF,
};

typedef struct encoding {
    size_t width; /* Bytes in a code unit. */
    bool big_endian;
} encoding;

static uint32_t unit_at(const uint8_t *bytes, encoding form) {
    uint32_t unit = 0;
    for (size_t i = 0; i < form.width; i++) {
        unit = unit << 8 | bytes[form.big_endian ? i : form.width - 1 - i];
    }
    return unit;
}

/* Our files start with a mark or with ASCII, and either gives a wide encoding away. */
static encoding detect(const uint8_t *bytes, size_t size) {
    static const encoding wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++) {
        const uint32_t first = size >= wide[i].width ? unit_at(bytes, wide[i]) : 0;
        if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80)) {
            return wide[i];
        }
    }
    return (encoding){1, false};
}

static bool is_surrogate(uint32_t unit, uint32_t half) {
    return unit >> SURROGATE_BITS == half >> SURROGATE_BITS;
}

/* What is malformed comes out malformed, for the check of the whole to find. */
static size_t narrow(const uint8_t *bytes, size_t size, encoding form, char *out) {
    size_t length = 0;
    for (size_t at = 0; at < size; at += form.width) {
        uint32_t unit = at + form.width <= size ? unit_at(bytes + at, form) : LOW_SURROGATE;
        const uint32_t next =
            at + 2 * form.width <= size ? unit_at(bytes + at + form.width, form) : 0;
        if (is_surrogate(unit, HIGH_SURROGATE) && is_surrogate(next, LOW_SURROGATE)) {
            unit = 0x10000 + ((unit - HIGH_SURROGATE) << SURROGATE_BITS) + (next - LOW_SURROGATE);
            at += form.width;
        }
        length += utf8_encode(unit <= LAST_CHARACTER ? unit : LOW_SURROGATE, out + length);
    }
    return length;
}

bool encoding_locate(sim_problem *problem, const char *text, const char *at) {
    size_t line = 1;
    size_t column = 1;
    for (; text < at; text++) {
        if (*text == '\n' || (*text == '\r' && text[1] != '\n')) {
            line++;
            column = 1;
        } else {
            column += (*text & 0xC0) != 0x80;
        }
    }
    return problem_within(problem, "line %zu, column %zu", line, column);
}

static bool check_utf8(const char *text, size_t size, sim_problem *problem) {
    for (const char *at = text; at < text + size;) {
        uint32_t character = 0;
        const size_t length = utf8_decode(at, &character);
        if (character == 0) {
            problem_set(problem, "", "byte 0x%02x is not UTF-8 text; save the file as UTF-8",
                        (unsigned char)*at);
            return encoding_locate(problem, text, at);
        }
        at += length;
    }
    return true;
}

char *encoding_to_utf8(const uint8_t *bytes, size_t size, sim_problem *problem) {
    const encoding form = detect(bytes, size);
    char *text = calloc((form.width == 1 ? size : 2 * size) + UTF8_MAX_BYTES, 1);
    if (!text) {
        problem_set(problem, "", "does not fit in memory");
        return NULL;
    }
    if (form.width == 1) {
        memcpy(text, bytes, size);
    } else {
        size = narrow(bytes, size, form, text);
    }
    uint32_t first = 0;
    const size_t first_length = utf8_decode(text, &first);
    if (first == BYTE_ORDER_MARK) {
        size -= first_length;
        memmove(text, text + first_length, size + 1);
    }
    if (!check_utf8(text, size, problem)) {
        free(text);
        return NULL;
    }
    return text;
}
