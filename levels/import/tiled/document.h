/* Tiled's maps, tilesets and templates, as one kind of tree whatever their format and version. */
#ifndef LEVELS_IMPORT_TILED_DOCUMENT_H
#define LEVELS_IMPORT_TILED_DOCUMENT_H

#include "sim/schema/problem.h"

#include <cJSON.h>
#include <stdint.h>

/* The first character that is neither blank nor a byte order mark, in any encoding; or 0. */
char tiled_first_character(const uint8_t *bytes, size_t size);

/* Takes JSON or XML. A problem's path is a line and a column. */
cJSON *tiled_parse(const uint8_t *bytes, size_t size, sim_problem *problem);

/* Gives XML the shape of Tiled's JSON, except that every attribute stays text, and so does CSV. */
cJSON *tmx_parse(const uint8_t *bytes, size_t size, sim_problem *problem);

/* All of these take null for a value that is absent. */
const cJSON *tiled_get(const cJSON *object, const char *key);
const cJSON *tiled_property(const cJSON *owner, const char *name); /* In any case. */

const char *tiled_text(const cJSON *value);                /* "" if it is not text. */
double tiled_number(const cJSON *value, double otherwise); /* NAN if it is no finite number. */
bool tiled_flag(const cJSON *value, bool otherwise);

/* Of an object or a tile: Tiled 1.9 says `class`, and the others `type`. */
const char *tiled_class(const cJSON *owner);

/* Of a tile in a tileset. Before Tiled 1.2, JSON kept tiles in an object, under their ids. */
double tiled_tile_id(const cJSON *tile);

#endif
