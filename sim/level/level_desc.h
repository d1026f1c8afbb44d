/* A compiled level: integers only, and all that a server, a client or a replay needs. */
#ifndef SIM_LEVEL_LEVEL_DESC_H
#define SIM_LEVEL_LEVEL_DESC_H

#include "sim/level/class_desc.h"

enum {
    LEVEL_MAX_BOATS = 65536,
    LEVEL_MAX_WATERS = 256,
    LEVEL_MAX_SOLIDS = 65536,
    LEVEL_MAX_PROPERTIES = 16384,
    PROPERTY_CAPACITY = 1024,
    WATER_MAX_POINTS = 128,
    WATER_MAX_WAVES = 4,
    RIVER_MAX_POINTS = 64,
    MAX_CURRENT_MPS = 10,
    MAX_WIND_MPS = 40,
    MAX_WAVE_HEIGHT_M = 20,
    SOLID_MAX_POINTS = 1024,
    TERRAIN_MAX_SIDE = 8193,
    HEIGHT_LIMIT_M = 12000,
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

/* What may have properties: the level itself, or an item of one of these lists. */
static const char *const property_owner_words[] = {"level",    "classes", "boats", "spawns",
                                                   "triggers", "solids",  "water", "berths",
                                                   "shelters", NULL};

typedef enum solid_shape {
    SOLID_BOX,
    SOLID_CYLINDER,
    SOLID_POLYGON,
    SOLID_CONVEX,
} solid_shape;

#define ON_MAP "m", -PLACE_LIMIT, PLACE_LIMIT
#define ANY_HEIGHT "m", UNITS(-HEIGHT_LIMIT_M), UNITS(HEIGHT_LIMIT_M)

/* clang-format off */
#define MAP_POINT_ROWS(X) X(VECTOR, at, "East and south", ON_MAP, REQUIRED, 2)
RECORD_DECLARE(map_point, MAP_POINT_ROWS);

#define SOLID_POINT_ROWS(X) X(PLACE, at, "From the solid's centre", REQUIRED)
RECORD_DECLARE(solid_point, SOLID_POINT_ROWS);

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
    X(FEW,    waves,   "Trains of waves", wave_desc, WATER_MAX_WAVES)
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

#define SOLID_ROWS(X) \
    X(TEXT,   name,    "What commands call it", NAME_CAPACITY) \
    X(CHOICE, shape,   "Its form", solid_shape_words, SOLID_BOX) \
    X(VECTOR, center,  "Its middle, and the origin of its points", ON_MAP, 0, 3) \
    X(VECTOR, size,    "A box's extent along x, y and z, before it is turned", "m", MILLI(10), UNITS(4000), UNSET, 3) \
    X(NUMBER, radius,  "Of a cylinder", "m", MILLI(10), UNITS(1000), UNSET) \
    X(NUMBER, height,  "Of a cylinder or a polygon, half above the centre and half below", "m", MILLI(10), UNITS(2000), UNSET) \
    X(MANY,   points,  "A polygon's corners as [x, z], or a convex solid's as [x, y, z]", solid_point, SOLID_MAX_POINTS) \
    X(NUMBER, heading, "How far it is turned clockwise", ANY_TURN, 0) \
    X(NUMBER, pitch,   "How far its north end is raised, before it is turned", ANY_TURN, 0) \
    X(NUMBER, roll,    "How far its east side is lowered, before it is turned", ANY_TURN, 0) \
    X(NUMBER, grip,    "Scales a hull's friction on it; a greased slipway has little", "", 0, UNITS(4), UNITS(1)) \
    X(FLAG,   enabled, "Whether it is there at the start", 1)
RECORD_DECLARE(solid_desc, SOLID_ROWS);

#define PLACED_BOAT_ROWS(X) \
    X(TEXT,      name,      "What commands call it", NAME_CAPACITY) \
    X(REFERENCE, class,     "Its class", TARGET_CLASS, REQUIRED) \
    X(PLACE,     at,        "Where it starts; without y, on the water or the ground", REQUIRED) \
    X(NUMBER,    heading,   "Its compass bearing", ANY_TURN, 0) \
    X(FLAG,      moored,    "Whether it starts moored; if left out, it does unless auto_moor is off", UNSET) \
    X(FLAG,      auto_moor, "Whether it moors itself; if left out, as its class and the level say", UNSET)
RECORD_DECLARE(placed_boat, PLACED_BOAT_ROWS);

#define SPAWN_ROWS(X) \
    X(REFERENCE, class,   "The class of a joining player's boat; on foot if left out", TARGET_CLASS, UNSET) \
    X(PLACE,     at,      "Where players start, or as near as there is room", REQUIRED) \
    X(NUMBER,    heading, "Their compass bearing", ANY_TURN, 0)
RECORD_DECLARE(spawn_desc, SPAWN_ROWS);

#define BERTH_ROWS(X) \
    X(TEXT,      name,    "What it is called", NAME_CAPACITY) \
    X(REFERENCE, boat,    "The boat whose home it is", TARGET_BOAT, REQUIRED) \
    X(PLACE,     bollard, "Where a person stands to recall the boat", REQUIRED) \
    X(PLACE,     at,      "Where the boat returns to; where it started if left out", UNSET) \
    X(NUMBER,    heading, "Its bearing there; as it started if left out", ANY_TURN, UNSET)
RECORD_DECLARE(berth_desc, BERTH_ROWS);

#define TRIGGER_ROWS(X) \
    X(TEXT, name, "What the game calls it", NAME_CAPACITY) \
    AREA_ROWS(X, WATER_BOX)
RECORD_DECLARE(trigger_desc, TRIGGER_ROWS);

#define PROPERTY_ROWS(X) \
    X(CHOICE, owner, "The list in which its owner is", property_owner_words, 0) \
    X(WHOLE,  index, "Its owner's place there", 0, INT32_MAX, 0) \
    X(TEXT,   key,   "What the game calls it", NAME_CAPACITY) \
    X(TEXT,   json,  "Its value", PROPERTY_CAPACITY)
RECORD_DECLARE(property_desc, PROPERTY_ROWS);

#define LEVEL_ROWS(X) \
    X(TEXT,   name,          "Shown to players", 2 * NAME_CAPACITY) \
    X(WHOLE,  physics,       "The version of the physics that it runs", 1, INT32_MAX, 1) \
    X(WHOLE,  tick_rate,     "Ticks a second", 20, 120, 60) \
    X(VECTOR, size,          "From wall to wall, along x and z", "m", UNITS(1), UNITS(60000), UNITS(2000), 2) \
    X(NUMBER, view_distance, "How far a player sees other boats", "m", UNITS(1), UNITS(85000), UNITS(1000)) \
    X(WHOLE,  max_boats,     "If left out, enough for the level's own boats and all players", 1, LEVEL_MAX_BOATS, UNSET) \
    X(FLAG,   auto_moor,     "Whether boats that nobody drives moor themselves", 1) \
    X(FLAG,   boat_contact,  "Whether boats hit each other", 1) \
    X(WHOLE,  max_contacts,  "The most points of contact between two boats", 1, 64, 20) \
    X(NUMBER, walk_speed,    "Of a person on land, on a deck or in shallows", "m/s", MILLI(100), UNITS(20), UNITS(6)) \
    X(NUMBER, swim_speed,    "Of a person in deep water", "m/s", MILLI(100), UNITS(20), MILLI(2600)) \
    X(NUMBER, reach,         "How near a hull or a bollard a person must be to use it", "m", MILLI(500), UNITS(20), MILLI(2500)) \
    X(NUMBER, push_mass,     "The heaviest boat that a person can push or right", "kg", 0, UNITS(1000000000), UNITS(2500)) \
    X(NUMBER, respawn_seconds, "How long a sunk player waits for a new boat", "s", 0, UNITS(3600), UNITS(5)) \
    X(NUMBER, leak_seconds,  "For classes that give none: makes damaged hulls leak", "s", 0, UNITS(36000), 0) \
    X(PART,   wind,          "What drives sails", wind_desc) \
    X(MANY,   shelters,      "Regions that calm the waves and the current", shelter_desc, 64) \
    X(MANY,   berths,        "Boats' homes", berth_desc, 4096) \
    X(MANY,   water,         "Bodies of water; where they overlap, the last wins", water_desc, LEVEL_MAX_WATERS) \
    X(MANY,   solids,        "Piers, posts, rocks, ramps and bridges", solid_desc, LEVEL_MAX_SOLIDS) \
    X(MANY,   classes,       "Classes of boat", class_desc, 256) \
    X(MANY,   boats,         "Boats that are there from the start", placed_boat, LEVEL_MAX_BOATS) \
    X(MANY,   spawns,        "Where players join", spawn_desc, 4096) \
    X(MANY,   triggers,      "Named areas for a game's own use; the simulation ignores them", trigger_desc, 4096) \
    X(MANY,   properties,    "Anything for a game's own use, of the level and of all its parts", property_desc, LEVEL_MAX_PROPERTIES)
RECORD_DECLARE(level_desc, LEVEL_ROWS);
/* clang-format on */

/* An entry of a level's `boats` that only keeps its id from any other boat. It is marked by lying
 * as deep as a place can, since every client must be able to read it as a boat. */
placed_boat placed_boat_vacancy(void);
bool placed_boat_is_vacancy(const placed_boat *boat);

/* A key that some shapes need and the others have no use for. */
typedef struct shape_key {
    const char *name;
    bool given, needed;
} shape_key;

bool shape_check_keys(const char *shape, const shape_key *keys, size_t count, sim_problem *problem);

/* A grid of heights, centred on `center`. Beyond its rim the ground keeps the rim's height, so a
 * single sample is a flat bed. Each cell is split along its north-west to south-east diagonal. */
typedef struct terrain_desc {
    uint32_t columns, rows; /* 1 to TERRAIN_MAX_SIDE. */
    decimal cell;           /* Metres between samples: 0.05 to 60000. */
    decimal center[2];
    int32_t *heights; /* Q16 metres, from malloc. Rows run north to south, columns west to east. */
} terrain_desc;

#endif
