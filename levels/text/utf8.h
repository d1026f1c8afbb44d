/* UTF-8 a character at a time, by ICU, for printing and cutting text. Whether text from the wire is
 * acceptable is decided by text_is_plain alone, which the client library has without ICU. */
#ifndef LEVELS_TEXT_UTF8_H
#define LEVELS_TEXT_UTF8_H

#include <stddef.h>
#include <stdint.h>

/* Reads the first character of terminated text and gives its length in bytes. 0 if it is malformed,
 * overlong or a surrogate. */
size_t utf8_decode(const char *text, uint32_t *character);

#endif
