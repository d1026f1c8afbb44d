/* ICU's converters for Unicode's own forms are plain code, so none of this needs ICU's data. */
#include "levels/text/encoding.h"

#include "sim/number/assert.h"

#include <stdlib.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/utf8.h>

#define UTF8 "UTF-8"
#define ADVICE "; save the file as UTF-8"

bool encoding_locate(sim_problem *problem, const char *text, const char *at) {
    ASSERT(text <= at);
    size_t line = 1;
    size_t column = 1;
    for (; text < at; text++) {
        if (*text == '\n' || (*text == '\r' && text[1] != '\n')) {
            line++;
            column = 1;
        } else {
            column += !U8_IS_TRAIL(*text);
        }
    }
    return problem_within(problem, "line %zu, column %zu", line, column);
}

/* Malformed bytes become a terminator, so the converted text ends where the file goes wrong. */
static void terminate_text(const void *context, UConverterToUnicodeArgs *arguments,
                           const char *bytes, int32_t size, UConverterCallbackReason reason,
                           UErrorCode *status) {
    (void)context, (void)bytes, (void)size;
    if (reason <= UCNV_IRREGULAR) {
        *status = U_ZERO_ERROR;
        ucnv_cbToUWriteUChars(arguments, &(UChar){0}, 1, 0, status);
    }
}

/* Gives the length of the UTF-8, or -1 without memory. */
static int32_t convert(const char *form, const uint8_t *bytes, size_t size, char *text,
                       size_t capacity) {
    UErrorCode status = U_ZERO_ERROR;
    UConverter *converter = ucnv_open(form, &status);
    ucnv_setToUCallBack(converter, terminate_text, NULL, NULL, NULL, &status);
    const int32_t length = ucnv_toAlgorithmic(UCNV_UTF8, converter, text, (int32_t)capacity,
                                              (const char *)bytes, (int32_t)size, &status);
    ucnv_close(converter);
    return U_SUCCESS(status) ? length : -1;
}

/* The form that a byte order mark names, or UTF-8. ICU knows rarer marks too, but UTF-7's is also
 * ordinary ASCII, and others need ICU's data. */
static const char *take_mark(const uint8_t **bytes, size_t *size) {
    int32_t length = 0;
    const char *form = ucnv_detectUnicodeSignature((const char *)*bytes, (int32_t)*size, &length,
                                                   &(UErrorCode){U_ZERO_ERROR});
    if (form == NULL || !(strcmp(form, UTF8) == 0 || strstr(form, "16") || strstr(form, "32"))) {
        return UTF8;
    }
    *bytes += length;
    *size -= (size_t)length;
    return form;
}

char *encoding_to_utf8(const uint8_t *bytes, size_t size, sim_problem *problem) {
    const bool fits = size < INT32_MAX / 2;
    const char *form = fits ? take_mark(&bytes, &size) : UTF8;
    const bool is_wide = strcmp(form, UTF8) != 0;
    const size_t capacity = (is_wide ? 2 * size : size) + 1;
    char *text = fits ? malloc(capacity) : NULL;
    const int32_t length = text != NULL ? convert(form, bytes, size, text, capacity) : -1;
    if (length < 0) {
        free(text);
        problem_set(problem, "", "does not fit in memory");
        return NULL;
    }
    ASSERT((size_t)length < capacity); /* So ICU has terminated the text. */
    const size_t sound = strlen(text);
    if (sound == (size_t)length) {
        return text;
    }
    if (is_wide) {
        problem_set(problem, "", "this is not %s text, though the byte order mark says so" ADVICE,
                    form);
    } else if (bytes[sound] != 0) {
        problem_set(problem, "", "byte 0x%02x is not UTF-8 text" ADVICE, bytes[sound]);
    } else {
        problem_set(problem, "",
                    "has a zero byte, like UTF-16 or UTF-32 with no byte order mark" ADVICE);
    }
    encoding_locate(problem, text, text + sound);
    free(text);
    return NULL;
}
