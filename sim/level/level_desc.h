/* A compiled level: integers only, and all that a server, a client or a replay needs. */
#ifndef SIM_LEVEL_LEVEL_DESC_H
#define SIM_LEVEL_LEVEL_DESC_H

#include "sim/ground/ground_desc.h"
#include "sim/level/class_desc.h"
#include "sim/water/water_desc.h"

enum {
    LEVEL_MAX_BOATS = 65536,
    LEVEL_MAX_CLASSES = 256,
    LEVEL_MAX_WATERS = 256,
    LEVEL_MAX_SOLIDS = 65536,
    LEVEL_MAX_TRIGGERS = 4096,
    LEVEL_MAX_PROPERTIES = 16384,
    PROPERTY_CAPACITY = 1024,
};

/* What may have properties: the level itself, or an item of one of these lists. */
static const char *const property_owner_words[] = {"level",    "classes", "boats", "spawns",
                                                   "triggers", "solids",  "water", "berths",
                                                   "shelters", NULL};

/* clang-format off */
#define PLACED_BOAT_ROWS(X) NEW_BOAT_ROWS(X, REQUIRED)
#define NEW_BOAT_ROWS(X, without_class) \
    X(TEXT,      name,      "What commands call it", NAME_CAPACITY) \
    X(REFERENCE, class,     "Its class", TARGET_CLASS, without_class) \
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
    X(WHOLE,  physics,       "The oldest version of the physics that can load it; play always runs the newest", 1, INT32_MAX, 1) \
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
    X(MANY,   classes,       "Classes of boat", class_desc, LEVEL_MAX_CLASSES) \
    X(MANY,   boats,         "Boats that are there from the start", placed_boat, LEVEL_MAX_BOATS) \
    X(MANY,   spawns,        "Where players join", spawn_desc, 4096) \
    X(MANY,   triggers,      "Named areas for a game's own use; the simulation ignores them", trigger_desc, LEVEL_MAX_TRIGGERS) \
    X(MANY,   properties,    "Anything for a game's own use, of the level and of all its parts", property_desc, LEVEL_MAX_PROPERTIES) \
    X(SINCE(2, NUMBER), person_mass, "What each person aboard weighs, where they sit or stand", "kg", 0, UNITS(1000), UNITS(80))
RECORD_DECLARE(level_desc, LEVEL_ROWS);
/* clang-format on */

/* A vacancy is an entry of a level's `boats` that spawns nothing, and only reserves its id. Every
 * client must be able to decode the entry as a boat, so its mark is a position at the lowest height
 * allowed. */
placed_boat placed_boat_vacancy(void);
bool placed_boat_is_vacancy(const placed_boat *boat);

#endif
