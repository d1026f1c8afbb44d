/* Bodies of water, shelters and the wind, as a level or a command describes them. */
#ifndef SIM_WATER_WATER_DESC_H
#define SIM_WATER_WATER_DESC_H

#include "sim/schema/ranges.h"

#define GRAVITY MILLI(9810) /* m/s^2 */

enum {
    WATER_MAX_POINTS = 128,
    WATER_MAX_WAVES = 4,
    RIVER_MAX_POINTS = 64,
    MAX_CURRENT_MPS = 10,
    MAX_WIND_MPS = 40,
    MAX_WAVE_HEIGHT_M = 20,
};

typedef enum water_shape {
    WATER_EVERYWHERE,
    WATER_BOX,
    WATER_DISC,
    WATER_POLYGON,
} water_shape;

typedef enum water_kind {
    WATER_PLAIN,
    WATER_LAVA,
} water_kind;

/* Commands have these choices too. */
static const char *const water_shape_words[] = {"everywhere", "box", "disc", "polygon", NULL};
static const char *const water_kind_words[] = {"water", "lava", NULL};

/* clang-format off */
#define MAP_POINT_ROWS(X) X(VECTOR, at, "East and south", ON_MAP, REQUIRED, 2)
RECORD_DECLARE(map_point, MAP_POINT_ROWS);

#define AREA_ROWS(X, otherwise) \
    X(CHOICE, shape,   "Its outline on the map", water_shape_words, otherwise) \
    X(VECTOR, center,  "The middle of a box or a disc; the origin of a polygon's points", ON_MAP, 0, 2) \
    X(VECTOR, size,    "A box's extent along x and z, before it is turned", "m", MILLI(10), UNITS(60000), UNSET, 2) \
    X(NUMBER, heading, "How far a box or a polygon is turned clockwise", ANY_TURN, 0) \
    X(NUMBER, radius,  "Of a disc", "m", MILLI(10), UNITS(30000), UNSET) \
    X(FEW,    points,  "A polygon's corners, in either order", map_point, WATER_MAX_POINTS)

#define WAVE_SHAPE_ROWS(X) \
    X(NUMBER, length,  "From crest to crest", "m", MILLI(10), UNITS(600), REQUIRED) \
    X(NUMBER, heading, "The bearing toward which it travels", ANY_TURN, 0)

#define WAVE_ROWS(X) \
    X(NUMBER, height,  "From crest to trough", "m", 0, UNITS(MAX_WAVE_HEIGHT_M), REQUIRED) \
    WAVE_SHAPE_ROWS(X)
RECORD_DECLARE(wave_desc, WAVE_ROWS);

#define RIVER_ROWS(X) \
    X(FEW,    path,  "Its middle line, from upstream down", map_point, RIVER_MAX_POINTS) \
    X(NUMBER, width, "The current falls to nothing at the banks", "m", UNITS(1), UNITS(10000), REQUIRED) \
    X(NUMBER, speed, "In midstream", "m/s", 0, UNITS(MAX_CURRENT_MPS), REQUIRED)
RECORD_DECLARE(river_desc, RIVER_ROWS);

#define ANY_CURRENT "m/s", UNITS(-MAX_CURRENT_MPS), UNITS(MAX_CURRENT_MPS)

#define WATER_ROWS(X) \
    X(TEXT,   name,    "What commands call it", NAME_CAPACITY) \
    AREA_ROWS(X, WATER_EVERYWHERE) \
    X(NUMBER, surface, "The height of the calm surface", ANY_HEIGHT, 0) \
    X(CHOICE, kind,    "Lava floats a hull, but gives its propeller, rudder, keel and oars nothing", water_kind_words, WATER_PLAIN) \
    X(VECTOR, current, "East and south", ANY_CURRENT, 0, 2) \
    X(PART,   river,   "A further current, along a path", river_desc) \
    X(FEW,    waves,   "Trains of waves", wave_desc, WATER_MAX_WAVES) \
    X(SINCE(2, NUMBER), depth, "How far under its surface its floor is; down to the ground if left out", "m", MILLI(10), UNITS(1000), UNSET) \
    X(SINCE(2, NUMBER), bank,  "How far in from its edge a bed that it hollows reaches that floor", "m", MILLI(100), UNITS(1000), UNSET)
RECORD_DECLARE(water_desc, WATER_ROWS);

#define SHELTER_ROWS(X) \
    AREA_ROWS(X, WATER_DISC) \
    X(NUMBER, share,   "Of the waves and the current, what is left well inside", "", 0, UNITS(1), 0) \
    X(NUMBER, fade,    "How far inside its edge it has its full effect", "m", UNITS(1), UNITS(10000), UNITS(20))
RECORD_DECLARE(shelter_desc, SHELTER_ROWS);

#define BREEZE_ROWS(X, otherwise) \
    X(NUMBER, speed, "Between gusts", "m/s", 0, UNITS(MAX_WIND_MPS), otherwise) \
    X(NUMBER, from,  "The bearing from which it blows", ANY_TURN, otherwise) \
    X(NUMBER, gusts, "The most by which they change the speed, as a share of it", "", 0, UNITS(1), otherwise)

#define WIND_ROWS(X) \
    BREEZE_ROWS(X, 0) \
    X(WHOLE,  seed,  "Picks the pattern of the gusts", 0, INT32_MAX, 0)
RECORD_DECLARE(wind_desc, WIND_ROWS);
/* clang-format on */

#endif
