#include "sim/schema/lfs_pointer.h"

#include <string.h>

static bool is_at(const char *text, size_t length, size_t at, const char *word, size_t size) {
    return length - at >= size && memcmp(text + at, word, size) == 0;
}

bool lfs_is_pointer(const uint8_t *bytes, size_t size) {
    static const char first_key[] = "version ", digest[] = "\noid sha256:";
    char text[LFS_POINTER_MAX_BYTES];
    size_t length = 0;
    for (size_t i = 0; size <= sizeof text && i < size; i++) {
        if (bytes[i] > 0 && bytes[i] < 0x80) {
            text[length++] = (char)bytes[i];
        }
    }
    bool has_digest = false;
    for (size_t at = 0; at < length; at++) {
        has_digest |= is_at(text, length, at, digest, sizeof digest - 1);
    }
    return has_digest && is_at(text, length, 0, first_key, sizeof first_key - 1);
}
