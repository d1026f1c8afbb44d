#include "levels/text/utf8.h"

/* By length in bytes. */
static const uint32_t least_character[] = {0, 0, 0x80, 0x800, 0x10000};
static const uint8_t lead_mark[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
static const uint8_t lead_mask[] = {0, 0x80, 0xE0, 0xF0, 0xF8};

size_t utf8_decode(const char *text, uint32_t *character) {
    const uint8_t *bytes = (const uint8_t *)text;
    size_t length = UTF8_MAX_BYTES;
    while (length > 0 && (bytes[0] & lead_mask[length]) != lead_mark[length]) {
        length--;
    }
    uint32_t value = bytes[0] & ~(uint32_t)lead_mask[length];
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    if (length == 0 || value < least_character[length] || value > 0x10FFFF ||
        (value >= 0xD800 && value <= 0xDFFF)) {
        return 0;
    }
    *character = value;
    return length;
}

size_t utf8_encode(uint32_t character, char out[UTF8_MAX_BYTES]) {
    size_t length = UTF8_MAX_BYTES;
    while (character < least_character[length]) {
        length--;
    }
    for (size_t i = length - 1; i > 0; i--) {
        out[i] = (char)(0x80 | (character & 0x3F));
        character >>= 6;
    }
    out[0] = (char)(lead_mark[length] | character);
    return length;
}
