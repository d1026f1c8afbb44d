/* Commands: all that changes a world from outside, apart from players' inputs.
 *
 * A command carries the whole of its decision, ids included, so it does the same in any world that
 * holds what it names. */
#ifndef SIM_WORLD_COMMAND_H
#define SIM_WORLD_COMMAND_H

#include "sim/level/level_desc.h"
#include "sim/world/state.h"

#define SHARE "", 0, UNITS(1)
#define SIGNED_SHARE "", UNITS(-1), UNITS(1)
#define THE_BOAT(X) X(REFERENCE, boat, "Which boat", TARGET_BOAT, REQUIRED)
#define THE_PERSON(X) X(REFERENCE, person, "Which person", TARGET_PERSON, REQUIRED)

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
    X(FLAG,   boost,     "Whether boost is held", 0)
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

/* The position in this table is the command's number in recordings and on the wire. A command that
 * creates something names it in its first field, and says so in the fourth column. */
#define COMMANDS(X) \
    X(SPAWN,         spawn,         spawn_command,      true,  "Adds a boat") \
    X(REMOVE,        remove,        boat_command,       false, "Takes a boat away, and puts its people in the water") \
    X(HELM,          helm,          helm_command,       false, "Drives a boat as an unseen helmsman, until `release`") \
    X(RELEASE,       release,       boat_command,       false, "Gives the helm back") \
    X(PLACE,         place,         place_command,      false, "Casts off and moves a boat, keeping what it does not name") \
    X(IMPULSE,       impulse,       impulse_command,    false, "Shoves a boat") \
    X(DAMAGE,        damage,        amount_command,     false, "Lowers a boat's health") \
    X(REPAIR,        repair,        amount_command,     false, "Raises the health of a boat that is not wrecked") \
    X(FIRE,          fire,          amount_command,     false, "Sets how fiercely a boat burns; 0 puts the fire out") \
    X(ADD_PERSON,    add_person,    add_person_command, true,  "Adds a person") \
    X(REMOVE_PERSON, remove_person, person_command,     false, "Takes a person away") \
    X(SEAT,          seat,          seat_command,       false, "Puts a person in a free seat")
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

/* Lists the entities that a command names. One that names none acts on the environment. */
uint32_t command_subjects(const sim_command *command, entity_ref subjects[COMMAND_MAX_SUBJECTS]);

void command_encode(const sim_command *command, byte_writer *writer);
bool command_decode(sim_command *command, byte_reader *reader, sim_problem *problem);

#endif
