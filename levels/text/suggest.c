#include "levels/text/suggest.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 64,
    SHORTEST_STEM = 3
};

/* Case, and the choice of separator, make no difference. */
static int fold(char letter) {
    if (letter == '-' || letter == ' ') {
        return '_';
    }
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, substitutions and swaps of neighbours each count once. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = least(best, cost[i - 1][j - 1] + (size_t)(fold(a[i - 1]) != fold(b[j - 1])));
            }
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1])) {
                best = least(best, cost[i - 2][j - 2] + 1U);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void suggest_offer(suggestion *guess, const char *known) {
    const size_t typed_length = strlen(guess->typed);
    const size_t known_length = strlen(known);
    if (known_length == 0 || typed_length > LONGEST_NAME || known_length > LONGEST_NAME) {
        return;
    }
    const size_t distance = edit_distance(guess->typed, typed_length, known, known_length);
    const size_t shorter = least(typed_length, known_length);
    const size_t longer = typed_length + known_length - shorter;
    const bool slip = 7 * distance <= 3 * longer && distance < shorter;
    const bool shortened = typed_length >= SHORTEST_STEM && strstr(known, guess->typed) != NULL;
    if ((slip || shortened) && (!guess->found || distance < guess->distance)) {
        guess->found = true;
        (void)snprintf(guess->hint, sizeof guess->hint, "; did you mean \"%s\"?", known);
        guess->distance = distance;
    }
}
