/* The messages that carry a game's own data. All are reliable, and none touches the simulation. */
#ifndef NET_PROTOCOL_GAME_H
#define NET_PROTOCOL_GAME_H

#include "net/protocol/message.h"
#include "net/protocol/rate_limit.h"
#include "sim/query/raycast.h"

#include <truewake/game.h>

enum {
    GAME_MESSAGES_PER_SECOND = 20, /* From one client. */
    GAME_MAX_PROJECTILES = 1024,
    GAME_MAX_SHOT_MPS = 2000,
    VALUE_KINDS = ENTITY_PERSON + 1, /* Boats and people. */
    VALUES_ENTRY_MAX_BYTES = 5 + 1 + 5 * TW_VALUE_COUNT,
};

_Static_assert(1 + TW_GAME_MESSAGE_SIZE <= MESSAGE_MIN_LIMIT, "a game's message suits any link");

#define ANY_ID 0, INT32_MAX, 0
#define ANY_TICK 0, INT64_MAX - 1, 0
#define SHOT_VELOCITY "m/s", UNITS(-GAME_MAX_SHOT_MPS), UNITS(GAME_MAX_SHOT_MPS)

/* clang-format off */
#define LAUNCH_ROWS(X) \
    X(WHOLE,  id,       "Counts up through the match", 1, INT32_MAX, REQUIRED) \
    X(WHOLE,  tick,     "At which it is at `from`", ANY_TICK) \
    X(WHOLE,  kind,     "The game's own number", 0, UINT32_MAX, 0) \
    X(WHOLE,  person,   "Who launched it", ANY_ID) \
    X(WHOLE,  boat,     "From which", ANY_ID) \
    X(VECTOR, from,     "In the world", ON_MAP, 0, 3) \
    X(VECTOR, velocity, "At its launch", SHOT_VELOCITY, 0, 3) \
    X(NUMBER, gravity,  "Downward", "m/s^2", UNITS(-1000), UNITS(1000), MILLI(9810)) \
    X(NUMBER, seconds,  "The longest that it flies", "s", MILLI(1), UNITS(60), UNITS(10)) \
    X(WHOLE,  passes,   "The TW_HIT_* that do not stop it", 0, 255, 0) \
    X(NUMBER, damage,   "To a boat that it hits", "", 0, UNITS(1), 0)
RECORD_DECLARE(launch_message, LAUNCH_ROWS);

#define LANDING_ROWS(X) \
    X(WHOLE,  id,     "The projectile's", 1, INT32_MAX, REQUIRED) \
    X(WHOLE,  tick,   "The first at which it no longer flies", ANY_TICK) \
    X(WHOLE,  kind,   "The projectile's", 0, UINT32_MAX, 0) \
    X(WHOLE,  hit,    "One of TW_HIT_*, or 0", 0, 255, 0) \
    X(WHOLE,  target, "The id or index of what it hit", ANY_ID) \
    X(VECTOR, point,  "In the world", ON_MAP, 0, 3)
RECORD_DECLARE(landing_message, LANDING_ROWS);

#define GOAL_ROWS(X) \
    X(WHOLE,  type,       "One of TW_GOAL_*", 0, 255, TW_GOAL_NONE) \
    X(WHOLE,  boat,       "With which it moves", ANY_ID) \
    X(WHOLE,  buttons,    "To press within range", 0, UINT16_MAX, 0) \
    X(VECTOR, at,         "East and south", ON_MAP, 0, 2) \
    X(NUMBER, range,      "How near is near enough", "m", 0, UNITS(60000), 0) \
    X(NUMBER, shot_speed, "For which to aim", "m/s", 0, UNITS(GAME_MAX_SHOT_MPS), 0)
RECORD_DECLARE(goal_message, GOAL_ROWS);
/* clang-format on */

/* `size` is at most TW_GAME_MESSAGE_SIZE. */
void game_message_write(net_message *message, const void *data, size_t size);

/* MESSAGE_VALUES is a run of these: a varint of the id, the kind and `afresh`; the mask in a byte;
 * and a signed varint for each of its bits. */
typedef struct values_entry {
    entity_kind kind;
    sim_id id;
    bool afresh; /* Values that the mask leaves out become 0; otherwise they stay as they were. */
    uint8_t mask;
    int32_t values[TW_VALUE_COUNT];
} values_entry;

void values_entry_write(const values_entry *entry, byte_writer *writer);
bool values_entry_read(values_entry *entry, byte_reader *reader);

/* Where a projectile is, and how it moves, some seconds after its launch. */
typedef struct flight_point {
    double position[3], velocity[3];
} flight_point;

flight_point launch_follow(const launch_message *launch, double seconds);

/* The position alone, in Q16 metres, clamped to the range of a coordinate. */
vec3 launch_point(const launch_message *launch, double seconds);

/* What a projectile first hits between two times after its launch, which must be close enough for
 * its path to count as straight. */
bool launch_trace(const launch_message *launch, const sim_world *world, double from_seconds,
                  double to_seconds, sim_hit *hit);

/* The tick at which a projectile's flight time runs out. */
uint64_t launch_last_tick(const launch_message *launch, uint32_t tick_rate);

/* A recording keeps runs of whole messages, each after its size. message_run_take is false at the
 * end of the run. */
void message_run_put(byte_writer *run, const net_message *message);
bool message_run_take(byte_reader *run, byte_reader *message);

#endif
