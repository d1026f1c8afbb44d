/* The value of a `--crop` option. */
#ifndef TOOLS_CLI_LEVEL_RECTANGLE_H
#define TOOLS_CLI_LEVEL_RECTANGLE_H

#include <stdbool.h>

/* Reads "left,top,width,height". False unless the last two are above 0 and none is beyond `limit`.
 */
bool rectangle_parse(const char *text, double limit, double values[4]);

#endif
