/* The environment: the part of a world's state that belongs to no boat or person. */
#ifndef SIM_STATE_ENVIRONMENT_H
#define SIM_STATE_ENVIRONMENT_H

#include "sim/level/level.h"
#include "sim/state/additions.h"
#include "sim/water/water.h"
#include "sim/water/wind.h"

enum {
    SPARE_WATERS = 32 /* How many bodies commands may add to a level's own. */
};

typedef struct environment {
    water_body *waters; /* Where they overlap, the last wins. */
    uint32_t water_count, water_capacity;
    uint8_t *solids_on; /* A bit for each of the level's solids. */
    uint32_t solid_count;
    sim_wind wind;
    sim_additions additions;

    /* Derived from the state above. */
    uint32_t tick_rate, physics; /* The level's. */
    uint64_t hash;
    uint64_t weather_hash; /* Of all but the additions. */
    bool animated;  /* Something in it moves, or has moved: waves, a current, wind or a ramp. */
    bool changing;  /* A ramp of some body of water is under way. */
    bool stale;     /* Each `now` must be worked out again, animated or not. */
    bool has_edges; /* Some body does not reach everywhere. */
    int32_t highest_floor; /* Q16 m: of all the bodies, or NO_FLOOR. */
} environment;

bool environment_init(environment *env, const sim_level *level);
void environment_free(environment *env);

/* Call after any change. */
void environment_rehash(environment *env);

/* That, after a change to the additions alone. */
void environment_note_additions(environment *env);

/* What its hash would be without any hulls that these boats have. None is named twice. */
uint64_t environment_hash_without(const environment *env, const sim_id *boats, uint32_t count);

/* Of all that a route depends on, which leaves out classes and hulls. */
uint64_t environment_scenery_hash(const environment *env);

/* Brings each `now` to a tick. Call after any change, too. */
void environment_set_tick(environment *env, uint64_t tick);

void environment_copy(environment *to, const environment *from);
void environment_encode(const environment *env, byte_writer *writer);
bool environment_decode(environment *env, byte_reader *reader, sim_problem *problem);

/* The same for a reader who has some of the additions already, as in additions_encode. */
void environment_encode_against(const environment *env, const sim_additions *known,
                                byte_writer *writer);
bool environment_decode_against(environment *env, const sim_additions *known, byte_reader *reader,
                                sim_problem *problem);

/* An index, or -1. */
int32_t environment_find_water(const environment *env, sim_id id);

static inline bool environment_has_floors(const environment *env) {
    return env->highest_floor != NO_FLOOR;
}

/* The last body whose outline holds a point, whatever the ground there and however high its floor;
 * or null. sim/query/waters.h looks in three dimensions. Q16 m. */
const water_body *environment_water_at(const environment *env, int64_t x, int64_t z);

/* False if a circle may cross the edge of a body. Otherwise `body` is the body under the whole
 * circle, or null. */
bool environment_water_over(const environment *env, int64_t x, int64_t z, int64_t radius,
                            const water_body **body);

static inline bool environment_solid_on(const environment *env, uint32_t solid) {
    ASSERT(solid < env->solid_count);
    return (env->solids_on[solid / 8] >> solid % 8 & 1) != 0;
}

void environment_switch_solid(environment *env, uint32_t solid, bool on);

#endif
