#include "tools/cli/level/rectangle.h"

#include <math.h>
#include <stdlib.h>

bool rectangle_parse(const char *text, double limit, double values[4]) {
    for (int i = 0; i < 4; i++) {
        char *end = NULL;
        values[i] = strtod(text, &end);
        if (end == text || *end != (i < 3 ? ',' : '\0') || !(fabs(values[i]) <= limit)) {
            return false;
        }
        text = end + 1;
    }
    return values[2] > 0 && values[3] > 0;
}
