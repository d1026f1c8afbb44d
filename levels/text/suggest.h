/* "Did you mean": the known name that is closest to a misspelt one. */
#ifndef LEVELS_TEXT_SUGGEST_H
#define LEVELS_TEXT_SUGGEST_H

#include <stdbool.h>
#include <stddef.h>

/* Start with `{.typed = name}`, offer every known name, then take the hint. */
typedef struct suggestion {
    const char *typed;
    bool found;
    size_t distance;
    char hint[96];
} suggestion;

void suggest_offer(suggestion *guess, const char *known);

/* `; did you mean "dinghy"?`, or nothing: the end of a message. */
static inline const char *suggest_hint(const suggestion *guess) {
    return guess->hint;
}

#endif
