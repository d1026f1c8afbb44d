/* Text files, in the encodings that editors save. */
#ifndef LEVELS_TEXT_ENCODING_H
#define LEVELS_TEXT_ENCODING_H

#include "sim/schema/problem.h"

#include <stddef.h>
#include <stdint.h>

/* Takes UTF-8, or UTF-16 or UTF-32 with a byte order mark, and gives valid, terminated UTF-8 to be
 * freed. For any other bytes it gives null, and the problem says where the text goes wrong. */
char *encoding_to_utf8(const uint8_t *bytes, size_t size, sim_problem *problem);

/* Makes a problem's path the line and column at which `at` lies in `text`. Returns false. */
bool encoding_locate(sim_problem *problem, const char *text, const char *at);

#endif
