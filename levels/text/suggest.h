/* "Did you mean": the known name that is closest to a misspelt one. */
#ifndef LEVELS_TEXT_SUGGEST_H
#define LEVELS_TEXT_SUGGEST_H

#include <stddef.h>

/* Start with `{.typed = name}`, offer every known name, then take the hint. */
typedef struct suggestion {
    const char *typed;
    const char *best; /* Null while nothing is close. */
    size_t distance;
    char hint[96];
} suggestion;

/* `known` must outlive the suggestion. */
void suggest_offer(suggestion *guess, const char *known);

/* `; did you mean "dinghy"?`, or nothing: the end of a message. */
const char *suggest_hint(suggestion *guess);

#endif
