/* Numbers in text, read the same in every locale.
 *
 * strtod_l would change levels. GIS programs print 32-bit heights with 17 digits or more, and many
 * of those lie exactly halfway between two steps of a terrain. It rounds the last bit otherwise
 * than this does, which moves about one height in a hundred, and so the level's hash. */
#ifndef LEVELS_TEXT_NUMBER_H
#define LEVELS_TEXT_NUMBER_H

/* Reads such as -12, .5 or 1e3 with `point` as the decimal mark, to within a few parts in 10^16.
 * Gives the end of the number, or `text` if there is none. */
const char *number_read(const char *text, char point, double *value);

#endif
