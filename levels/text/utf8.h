/* UTF-8, one character at a time. */
#ifndef LEVELS_TEXT_UTF8_H
#define LEVELS_TEXT_UTF8_H

#include <stddef.h>
#include <stdint.h>

enum {
    UTF8_MAX_BYTES = 4
};

/* Reads the first character of terminated text and gives its length in bytes. 0 if it is malformed,
 * overlong or a surrogate. */
size_t utf8_decode(const char *text, uint32_t *character);

/* Gives the number of bytes written. */
size_t utf8_encode(uint32_t character, char out[UTF8_MAX_BYTES]);

#endif
