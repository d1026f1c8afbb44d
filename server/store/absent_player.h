/* What a persistent world keeps of a player who has left: a row of the store, in JSON. */
#ifndef SERVER_STORE_ABSENT_PLAYER_H
#define SERVER_STORE_ABSENT_PLAYER_H

#include "server/store/store.h"
#include "sim/level/block_grid.h"
#include "sim/state/additions.h"
#include "sim/state/bilge.h"
#include "sim/state/commands.h"

#include <truewake/game.h>

enum {
    /* For one account. Any more boats stay in the world, for as long as there is one to stay in. */
    USUAL_STORED_BOATS = 256,
    USUAL_STORED_MIB = 32,
    MAX_STORED_BOATS = 65536,
    LEVEL_NAME_CAPACITY = 256,
};

/* clang-format off */
#define STORED_VALUES(X) \
    X(VECTOR, values,  "The game's own", "", UNITS(INT32_MIN), UNITS(INT32_MAX), 0, TW_VALUE_COUNT) \
    X(WHOLE,  secrets, "A mask of those that are private", 0, (1 << TW_VALUE_COUNT) - 1, 0)

#define STORED_HOLE_ROWS(X) \
    X(VECTOR, point, "In the hull's frame", "m", UNITS(-300), UNITS(300), 0, 3) \
    X(NUMBER, area,  "Its size", "m^2", 0, UNITS(300), 0)
RECORD_DECLARE(stored_hole, STORED_HOLE_ROWS);

#define STORED_COMPARTMENT_ROWS(X) X(NUMBER, flood, "How full it is", SHARE, 0)
RECORD_DECLARE(stored_compartment, STORED_COMPARTMENT_ROWS);

#define STORED_HULL_ROWS(X) \
    X(MANY,   layers, "As in a blueprint", block_layer, BLOCKS_MAX_SIDE) \
    X(VECTOR, first,  "Likewise", "", UNITS(-GRID_FARTHEST_CELL), UNITS(GRID_FARTHEST_CELL), 0, 3) \
    X(VECTOR, corner, "Likewise", ANY_CORNER, UNSET, 3)
RECORD_DECLARE(stored_hull, STORED_HULL_ROWS);

#define STORED_BOAT_ROWS(X) \
    X(TEXT,   class,     "Its name", NAME_CAPACITY) \
    X(TEXT,   name,      "What commands called it", NAME_CAPACITY) \
    X(TEXT,   level,     "In which it was left", LEVEL_NAME_CAPACITY) \
    X(WHOLE,  id,        "That it had there", 0, INT32_MAX, 0) \
    X(PLACE,  at,        "Where it lay", 0) \
    X(NUMBER, heading,   "Its compass bearing", ANY_TURN, 0) \
    X(NUMBER, depth,     "Of the water there", "m", 0, UNITS(2 * MAX_ALTITUDE_M), 0) \
    X(FLAG,   auto_moor, "Whether it moors itself", 1) \
    X(NUMBER, health,    "Of the whole", SHARE, UNITS(1)) \
    X(NUMBER, fire,      "Likewise", SHARE, 0) \
    X(NUMBER, flood,     "Likewise", SHARE, 0) \
    X(NUMBER, cargo,     "All that it carries", "kg", 0, UNITS(1000000000), 0) \
    X(VECTOR, cargo_at,  "Where, unless at its centre of mass", "m", UNITS(-300), UNITS(300), UNSET, 3) \
    X(FEW,    compartments, "From the bow, unless it is dry", stored_compartment, MAX_COMPARTMENTS) \
    X(FEW,    holes,     "In its hull", stored_hole, MAX_HOLES) \
    X(NUMBER, speed,     "As the command `handling` set it", "", MILLI(100), UNITS(MAX_HANDLING), UNITS(1)) \
    X(NUMBER, thrust,    "Likewise", MULTIPLIER, UNITS(1)) \
    X(NUMBER, steering,  "Likewise", MULTIPLIER, UNITS(1)) \
    X(NUMBER, grip,      "Likewise", MULTIPLIER, UNITS(1)) \
    X(CHOICE, mode,      "That an amphibian was forced into", mode_words, MODE_AUTO) \
    X(NUMBER, surface,   "What it was then afloat on", ANY_HEIGHT, UNSET) \
    X(PART,   hull,      "Its blocks, if it was built on", stored_hull) \
    X(PART,   definition, "Of its class, if that was defined in play", class_desc) \
    X(MANY,   properties, "Of that class", property_desc, MAX_ADDED_PROPERTIES) \
    STORED_VALUES(X)
RECORD_DECLARE(stored_boat, STORED_BOAT_ROWS);

#define STORED_PERSON_ROWS(X) \
    X(TEXT,   level,      "In which they left", LEVEL_NAME_CAPACITY) \
    X(PLACE,  at,         "Their feet", 0) \
    X(NUMBER, heading,    "The way they faced", ANY_TURN, 0) \
    X(FLAG,   sunk,       "Whether they were waiting for a new start", 0) \
    X(WHOLE,  boat,       "The id of the one that they were aboard", 0, INT32_MAX, 0) \
    X(TEXT,   boat_class, "Its class", NAME_CAPACITY) \
    X(FLAG,   own_boat,   "Whether it was theirs", 0) \
    X(WHOLE,  boat_owner, "Or else a hash of whose it was, if anyone's", 0, INT32_MAX, 0) \
    X(WHOLE,  seat,       "In it", 0, CLASS_MAX_SEATS - 1, UNSET) \
    X(VECTOR, deck,       "Or where they stood on it", ON_HULL, UNSET, 3) \
    STORED_VALUES(X)
RECORD_DECLARE(stored_person, STORED_PERSON_ROWS);

#define ABSENT_PLAYER_ROWS(X) \
    X(PART, person, "As they last left", stored_person) \
    X(MANY, boats,  "Those of theirs that are not in the world", stored_boat, MAX_STORED_BOATS)
RECORD_DECLARE(absent_player, ABSENT_PLAYER_ROWS);
/* clang-format on */

/* An account that the store lacks reads as one with no person and no boat. Free the player even if
 * this fails. */
bool absent_player_read(absent_player *player, game_store *store, const char *account,
                        sim_problem *problem);
bool absent_player_write(const absent_player *player, game_store *store, const char *account,
                         sim_problem *problem);
void absent_player_free(absent_player *player);

/* A write that is refused beyond the usual limits. */
bool absent_player_write_usual(const absent_player *player, game_store *store, const char *account,
                               sim_problem *problem);

/* The player then owns what the boat holds, unless this fails. */
bool absent_player_add_boat(absent_player *player, const stored_boat *boat, sim_problem *problem);

#endif
