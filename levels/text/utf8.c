#include "levels/text/utf8.h"

#include <unicode/utf8.h>

size_t utf8_decode(const char *text, uint32_t *character) {
    int32_t length = 0;
    UChar32 decoded = 0;
    U8_NEXT((const uint8_t *)text, length, -1, decoded);
    if (decoded < 0) {
        return 0;
    }
    *character = (uint32_t)decoded;
    return (size_t)length;
}
