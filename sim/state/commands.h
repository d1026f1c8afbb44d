/* Commands: all that changes a world from outside, apart from players' inputs.
 *
 * A command carries the whole of its decision, ids included, so it does the same in any world that
 * holds what it names. */
#ifndef SIM_STATE_COMMANDS_H
#define SIM_STATE_COMMANDS_H

#include "sim/level/level_desc.h"
#include "sim/state/fields.h"

#define SHARE "", 0, UNITS(1)
#define SIGNED_SHARE "", UNITS(-1), UNITS(1)
#define THE_BOAT(X) X(REFERENCE, boat, "Which boat", TARGET_BOAT, REQUIRED)
#define THE_PERSON(X) X(REFERENCE, person, "Which person", TARGET_PERSON, REQUIRED)

#define ANY_CORNER "m", UNITS(-120000), UNITS(120000)

enum {
    BUILD_MAX_PARTS = 8 /* That one edit may cut off. */
};

/* What is too large for a command's rows. A command does not own it: a decoded one points into the
 * bytes that it came from. */
typedef struct command_body {
    const uint8_t *data;
    size_t size;
} command_body;

static inline byte_reader command_body_read(command_body bytes) {
    return (byte_reader){.data = bytes.data, .size = bytes.size};
}

#define COMMAND_WITH_BODY(type, ROWS) \
    typedef struct type {             \
        ROWS(RECORD_MEMBER)           \
        command_body body;            \
    } type;                           \
    const sim_schema *type##_schema(void)

typedef enum amphibian_mode {
    MODE_AUTO,
    MODE_AFLOAT,
    MODE_ASHORE,
} amphibian_mode;

/* clang-format off */
RECORD_DECLARE(boat_command, THE_BOAT);
RECORD_DECLARE(person_command, THE_PERSON);

#define SPAWN_COMMAND_ROWS(X) \
    X(REFERENCE, boat, "The new boat", TARGET_BOAT, REQUIRED) \
    PLACED_BOAT_ROWS(X)
RECORD_DECLARE(spawn_command, SPAWN_COMMAND_ROWS);

#define HELM_ROWS(X) THE_BOAT(X) \
    X(NUMBER, throttle,  "Positive ahead", SIGNED_SHARE, 0) \
    X(NUMBER, rudder,    "Positive to starboard", SIGNED_SHARE, 0) \
    X(VECTOR, direction, "East and south, in place of throttle and rudder; a length of 1 is full power", SIGNED_SHARE, UNSET, 2) \
    X(FLAG,   boost,     "Whether boost is held", 0) \
    X(FLAG,   bail,      "Whether the helmsman bails", 0)
RECORD_DECLARE(helm_command, HELM_ROWS);

#define PLACE_ROWS(X) THE_BOAT(X) \
    X(PLACE,  position, "The middle of its waterline; without y, on the water or the ground", UNSET) \
    X(NUMBER, heading,  "Its compass bearing", ANY_TURN, UNSET) \
    X(NUMBER, pitch,    "Positive bow up", ANY_TURN, UNSET) \
    X(NUMBER, roll,     "Positive starboard down", ANY_TURN, UNSET) \
    X(VECTOR, velocity, "In the world", "m/s", UNITS(-MAX_SPEED_MPS), UNITS(MAX_SPEED_MPS), UNSET, 3) \
    X(VECTOR, spin,     "About the hull's own axes", "degrees/s", UNITS(-450), UNITS(450), UNSET, 3)
RECORD_DECLARE(place_command, PLACE_ROWS);

#define IMPULSE_ROWS(X) THE_BOAT(X) \
    X(VECTOR, impulse, "In the world", "N s", UNITS(-100000000000), UNITS(100000000000), REQUIRED, 3) \
    X(VECTOR, point,   "Where it acts, in the hull's frame; the centre of mass if left out", ON_HULL, UNSET, 3)
RECORD_DECLARE(impulse_command, IMPULSE_ROWS);

#define AMOUNT_ROWS(X) THE_BOAT(X) \
    X(NUMBER, amount, "How much, of the whole", SHARE, UNITS(1))
RECORD_DECLARE(amount_command, AMOUNT_ROWS);

#define ADD_PERSON_ROWS(X) \
    X(REFERENCE, person,  "The new person", TARGET_PERSON, REQUIRED) \
    X(TEXT,      name,    "What later commands call them", NAME_CAPACITY) \
    X(PLACE,     at,      "Their feet; without y, on whatever is there", REQUIRED) \
    X(NUMBER,    heading, "The way they face", ANY_TURN, 0)
RECORD_DECLARE(add_person_command, ADD_PERSON_ROWS);

#define SEAT_COMMAND_ROWS(X) THE_PERSON(X) THE_BOAT(X) \
    X(WHOLE, seat, "Which of the class's seats, from 0", 0, CLASS_MAX_SEATS - 1, 0)
RECORD_DECLARE(seat_command, SEAT_COMMAND_ROWS);

#define LEAVE_ROWS(X) THE_PERSON(X) \
    X(PLACE, at, "Their feet; without y, on whatever is there", REQUIRED)
RECORD_DECLARE(leave_command, LEAVE_ROWS);

#define STAND_ROWS(X) THE_PERSON(X) THE_BOAT(X) \
    X(VECTOR, at, "The x and z of the spot, in the hull's frame", ON_HULL, 0, 2) \
    X(SINCE(2, NUMBER), height, "Picks the nearest floor there; if left out, their own height if they are aboard, or else the top floor", ON_HULL, UNSET)
RECORD_DECLARE(stand_command, STAND_ROWS);

#define RECALL_ROWS(X) THE_BOAT(X) \
    X(PLACE,  at,      "Where to; its berth if left out", UNSET)
RECORD_DECLARE(recall_command, RECALL_ROWS);

#define CARGO_ROWS(X) THE_BOAT(X) \
    X(NUMBER, mass, "All that it now carries, to the kilogram", "kg", 0, UNITS(1000000000), REQUIRED) \
    X(SINCE(2, VECTOR), at, "Where that weighs, in the hull's frame; the centre of mass if left out", ON_HULL, UNSET, 3)
RECORD_DECLARE(cargo_command, CARGO_ROWS);

#define HOLE_ROWS(X) THE_BOAT(X) \
    X(VECTOR, point, "Where it is, in the hull's frame", ON_HULL, REQUIRED, 3) \
    X(NUMBER, area,  "Its size", "m^2", DECIMAL_ONE / 10000, UNITS(250), REQUIRED) \
    X(FLAG,   quiet, "Whether it gives no event, as for a hole that a boat had before", 0)
RECORD_DECLARE(hole_command, HOLE_ROWS);

#define FLOOD_ROWS(X) THE_BOAT(X) \
    X(NUMBER, amount,      "How full", SHARE, REQUIRED) \
    X(WHOLE,  compartment, "Which, from 0 at the bow; all of them if left out", 0, CLASS_MAX_BULKHEADS, UNSET)
RECORD_DECLARE(flood_command, FLOOD_ROWS);

#define MULTIPLIER "", 0, UNITS(MAX_HANDLING)
#define HANDLING_ROWS(X) THE_BOAT(X) \
    X(NUMBER, speed,    "Multiplies the top speed", "", MILLI(100), UNITS(MAX_HANDLING), UNSET) \
    X(NUMBER, thrust,   "Multiplies thrust, or acceleration ashore", MULTIPLIER, UNSET) \
    X(NUMBER, steering, "Multiplies the rudder's force, or the steering rate ashore", MULTIPLIER, UNSET) \
    X(NUMBER, grip,     "Multiplies the grip of the keel or the wheels", MULTIPLIER, UNSET)
RECORD_DECLARE(handling_command, HANDLING_ROWS);

#define MODE_ROWS(X) \
    X(REFERENCE, boat,    "Which amphibian; all of them if left out", TARGET_BOAT, UNSET) \
    X(CHOICE,    mode,    "What to force; auto hands the choice back", mode_words, REQUIRED) \
    X(NUMBER,    surface, "What it floats on when forced afloat; where it is if left out", ANY_HEIGHT, UNSET)
RECORD_DECLARE(mode_command, MODE_ROWS);

#define SOLID_COMMAND_ROWS(X) \
    X(REFERENCE, solid,   "Which solid", TARGET_SOLID, REQUIRED) \
    X(FLAG,      enabled, "Whether it is there", REQUIRED)
RECORD_DECLARE(solid_command, SOLID_COMMAND_ROWS);

#define THE_WATER(X) X(REFERENCE, water, "Which body of water", TARGET_WATER, REQUIRED)
#define ANY_WATER(X) X(REFERENCE, water, "Which body of water; all of them if left out", TARGET_WATER, UNSET)
#define OVER_TIME(X, otherwise) X(NUMBER, seconds, "How long the change takes", "s", 0, UNITS(86400), otherwise)
RECORD_DECLARE(water_command, THE_WATER);

#define ADD_WATER_ROWS(X) THE_WATER(X) WATER_ROWS(X)
RECORD_DECLARE(add_water_command, ADD_WATER_ROWS);

#define MOVE_WATER_ROWS(X) THE_WATER(X) \
    X(VECTOR, center,  "Where its outline goes, at once", ON_MAP, UNSET, 2) \
    X(NUMBER, heading, "How its outline is turned, at once", ANY_TURN, UNSET) \
    X(NUMBER, surface, "Where its surface goes, over `seconds`", ANY_HEIGHT, UNSET) \
    OVER_TIME(X, 0)
RECORD_DECLARE(move_water_command, MOVE_WATER_ROWS);

#define WAVES_ROWS(X) ANY_WATER(X) \
    X(FEW, waves, "The new trains; none is a calm", wave_desc, WATER_MAX_WAVES) \
    X(NUMBER, seconds, "How long the change takes", "s", MILLI(500), UNITS(86400), UNITS(5))
RECORD_DECLARE(waves_command, WAVES_ROWS);

#define CURRENT_ROWS(X) ANY_WATER(X) \
    X(VECTOR, current, "East and south", ANY_CURRENT, REQUIRED, 2) \
    OVER_TIME(X, UNITS(5))
RECORD_DECLARE(current_command, CURRENT_ROWS);

#define WIND_COMMAND_ROWS(X) BREEZE_ROWS(X, UNSET) OVER_TIME(X, UNITS(5))
RECORD_DECLARE(wind_command, WIND_COMMAND_ROWS);

#define THE_ROPE(X) X(REFERENCE, rope, "Which rope", TARGET_ROPE, REQUIRED)
#define BREAKING_LOAD(X) X(NUMBER, breaking_load, "It never breaks if this is left out", "N", UNITS(1), UNITS(2000000000), UNSET)
#define ROPE_NAME(X) X(TEXT, name, "What later commands call it", NAME_CAPACITY)
RECORD_DECLARE(cut_command, THE_ROPE);

#define ANCHOR_ROWS(X) THE_ROPE(X) THE_BOAT(X) \
    X(NUMBER, length, "How far the bow may swing from where it is now", "m", MILLI(100), UNITS(MAX_ROPE_M), REQUIRED) \
    BREAKING_LOAD(X) ROPE_NAME(X)
RECORD_DECLARE(anchor_command, ANCHOR_ROWS);

#define ROPE_ROWS(X) THE_ROPE(X) THE_BOAT(X) \
    X(REFERENCE, other,       "The boat to tow", TARGET_BOAT, UNSET) \
    X(PLACE,     to,          "A fixed point, in place of another boat; without y, at the boat's own height", UNSET) \
    X(VECTOR,    point,       "On the boat; its stern for a tow, and else its nearer end, if left out", ON_HULL, UNSET, 3) \
    X(VECTOR,    other_point, "On the other boat; its bow if left out", ON_HULL, UNSET, 3) \
    X(NUMBER,    length,      "The distance between its ends now, if left out", "m", MILLI(100), UNITS(MAX_ROPE_M), UNSET) \
    BREAKING_LOAD(X) ROPE_NAME(X)
RECORD_DECLARE(rope_command, ROPE_ROWS);

#define THE_SOLID(X) X(REFERENCE, solid, "Which solid", TARGET_SOLID, REQUIRED)
RECORD_DECLARE(remove_solid_command, THE_SOLID);

/* The body is the record of a class or of a solid, and then its properties: see addition.h. */
#define ADDITION_ROWS(X) X(TEXT, name, "What later commands call it", NAME_CAPACITY)
COMMAND_WITH_BODY(addition_command, ADDITION_ROWS);

/* The body is an edit, as sim/command/hull_edit.h writes it; or if the build lays a hull down, a
 * grid. decide_build fills in `from` and `parts`. */
#define BUILD_ROWS(X) THE_BOAT(X) \
    X(REFERENCE, from,      "The class whose blocks it has, if it is not built yet", TARGET_CLASS, UNSET) \
    X(REFERENCE, class,     "Its class from now on", TARGET_CLASS, UNSET) \
    X(FEW,       parts,     "The boats that it cuts off", boat_command, BUILD_MAX_PARTS) \
    X(TEXT,      name,      "What later commands call the first of those", NAME_CAPACITY) \
    X(FLAG,      lays_down, "Whether it makes a whole hull, for a boat that is yet to be spawned", 0) \
    X(VECTOR,    corner,    "Of that hull's cell 0", ANY_CORNER, UNSET, 3)
COMMAND_WITH_BODY(build_command, BUILD_ROWS);

/* The position in this table is the command's number in recordings and on the wire. After its
 * names and its struct, a row gives the first version of the physics that has the command, and
 * whether the command creates something, which its first field then names.
 * sim/command/ has the function for each row. */
#define COMMANDS(X) \
    X(SPAWN,         spawn,         spawn_command,      1, true,  "Adds a boat") \
    X(REMOVE,        remove,        boat_command,       1, false, "Takes a boat away, and puts its people in the water") \
    X(HELM,          helm,          helm_command,       1, false, "Drives a boat as an unseen helmsman, until `release`") \
    X(RELEASE,       release,       boat_command,       1, false, "Gives the helm back") \
    X(PLACE,         place,         place_command,      1, false, "Casts off and moves a boat, keeping what it does not name") \
    X(IMPULSE,       impulse,       impulse_command,    1, false, "Shoves a boat") \
    X(DAMAGE,        damage,        amount_command,     1, false, "Lowers a boat's health") \
    X(REPAIR,        repair,        amount_command,     1, false, "Raises the health of a boat that is not wrecked, and closes its holes") \
    X(FIRE,          fire,          amount_command,     1, false, "Sets how fiercely a boat burns; 0 puts the fire out") \
    X(ADD_PERSON,    add_person,    add_person_command, 1, true,  "Adds a person") \
    X(REMOVE_PERSON, remove_person, person_command,     1, false, "Takes a person away") \
    X(SEAT,          seat,          seat_command,       1, false, "Puts a person in a free seat") \
    X(LEAVE,         leave,         leave_command,      1, false, "Puts a person somewhere, out of any boat") \
    X(STAND,         stand,         stand_command,      1, false, "Puts a person on a deck") \
    X(RIGHT,         right,         boat_command,       1, false, "Turns a boat upright where it lies") \
    X(RECALL,        recall,        recall_command,     1, false, "Brings an empty boat back to its berth, sound and moored") \
    X(BAIL,          bail,          amount_command,     1, false, "Takes water out of a boat that is not wrecked") \
    X(CARGO,         cargo,         cargo_command,      1, false, "Sets what a boat carries") \
    X(HANDLING,      handling,      handling_command,   1, false, "Sets handling multipliers, keeping those it does not name") \
    X(MODE,          mode,          mode_command,       1, false, "Forces amphibians afloat or ashore") \
    X(SOLID,         solid,         solid_command,      1, false, "Switches a solid off or on") \
    X(ADD_WATER,     add_water,     add_water_command,  1, true,  "Adds a body of water, over all the others") \
    X(MOVE_WATER,    move_water,    move_water_command, 1, false, "Moves a body of water, keeping what it does not name") \
    X(REMOVE_WATER,  remove_water,  water_command,      1, false, "Takes a body of water away") \
    X(WAVES,         waves,         waves_command,      1, false, "Changes the waves") \
    X(CURRENT,       current,       current_command,    1, false, "Changes the current") \
    X(WIND,          wind,          wind_command,       1, false, "Changes the wind, keeping what it does not name") \
    X(ANCHOR,        anchor,        anchor_command,     1, true,  "Drops an anchor at the bow") \
    X(ROPE,          rope,          rope_command,       1, true,  "Makes a rope fast to another boat or to a fixed point") \
    X(CUT,           cut,           cut_command,        1, false, "Takes a rope away") \
    X(UNTIE,         untie,         boat_command,       1, false, "Takes all of a boat's ropes and anchors away") \
    X(HOLE,          hole,          hole_command,       2, false, "Opens one compartment of a hull to the sea") \
    X(FLOOD,         flood,         flood_command,      2, false, "Sets how full of water a boat that is not wrecked is") \
    X(DEFINE_CLASS,  define_class,  addition_command,   2, false, "Adds a class of boat") \
    X(BUILD,         build,         build_command,      2, false, "Adds and removes blocks of one boat") \
    X(ADD_SOLID,     add_solid,     addition_command,   2, false, "Adds a solid") \
    X(REMOVE_SOLID,  remove_solid,  remove_solid_command, 2, false, "Takes a solid away")
/* clang-format on */

#define COMMAND_ENUM(upper, ...) COMMAND_##upper,
#define COMMAND_MEMBER(upper, name, type, ...) type name;

typedef enum command_type {
    COMMANDS(COMMAND_ENUM) COMMAND_TYPE_COUNT
} command_type;

typedef struct sim_command {
    command_type type;
    union {
        COMMANDS(COMMAND_MEMBER)
    } as;
} sim_command;

typedef struct command_info {
    const char *name;
    const char *help;
    uint32_t since;
    bool creates;
    const sim_schema *(*schema)(void); /* Of `sim_command.as`. */
} command_info;

const command_info *command_info_of(command_type type);

/* A command with every field at its default. */
sim_command command_make(command_type type);

typedef struct entity_ref {
    entity_kind kind;
    sim_id id;
} entity_ref;

enum {
    COMMAND_MAX_SUBJECTS = 4
};

/* The kind of entity that a reference names; ENTITY_KIND_COUNT for anything else. */
entity_kind entity_kind_of(field_target target);

/* Lists the entities that a command names. One that names none acts on the environment. */
uint32_t command_subjects(const sim_command *command, entity_ref subjects[COMMAND_MAX_SUBJECTS]);

/* Whether it adds an entity: by its row, or as a build that cuts a part off. */
bool command_adds_entity(const sim_command *command);

/* Null for a type of command that has none. As with strchr, constness is the caller's to keep. */
command_body *command_body_of(const sim_command *command);

/* Its type, its record, and then any body, after the body's size. */
void command_encode(const sim_command *command, byte_writer *writer);
bool command_decode(sim_command *command, byte_reader *reader, sim_problem *problem);

#endif
