/* The inside of a world, for the rest of the simulation. */
#ifndef SIM_STATE_WORLD_DATA_H
#define SIM_STATE_WORLD_DATA_H

#include "sim/level/level_data.h"
#include "sim/number/hash.h"
#include "sim/number/rotation.h"
#include "sim/state/boat_block.h"
#include "sim/state/entity_store.h"
#include "sim/state/environment.h"
#include "sim/state/stages.h"
#include "sim/state/world.h"

/* What one tick reports. Both lists have room for the most that a step can add, and for a thousand
 * more from commands; beyond that the newest are dropped. */
typedef struct tick_report {
    sim_event *events;
    uint32_t event_count, event_capacity;
    entity_link *links;
    uint32_t link_count, link_capacity;
    bool finished; /* The next change starts a new report. */
} tick_report;

/* The people aboard one boat. */
typedef struct crew_tally {
    int64_t count;
    vec3 places; /* Q16 m: the sum of their places, from the centre of mass. */
} crew_tally;

struct sim_world {
    const sim_level *level;
    sim_stages stages; /* Of the level's physics, with none null but those that migrate. */
    const struct hull_kernel *kernel;
    hash_function *hash;

    /* The state. */
    uint64_t tick;
    environment environment;
    entity_store stores[ENTITY_KIND_COUNT];

    /* Caches and scratch, on which no result depends. */
    const constants_block *
        *constants; /* For each block: one of the level's, or its own in `mixed_constants`. */
    constants_block *mixed_constants;
    int32_t *flags_before; /* Each boat's, when the step began. */
    crew_tally *crews;     /* Each boat's. Valid only where `crewed` has its bit. */
    uint16_t *crewed;      /* For each block, a bit for each boat with someone aboard. */
    struct contact_stage *contact;
    tick_report report;
};

static inline uint32_t world_boat_count(const sim_world *world) {
    return world->stores[ENTITY_BOAT].count;
}

static inline boat_block *world_block(const sim_world *world, uint32_t block) {
    ASSERT(block < store_block_count(&world->stores[ENTITY_BOAT]));
    return (boat_block *)world->stores[ENTITY_BOAT].words + block;
}

static inline boat_block *world_block_holding(const sim_world *world, uint32_t index) {
    ASSERT(index < world_boat_count(world));
    return world_block(world, index / BLOCK_BOATS);
}

/* One field of the boat at an index, to read or to assign. */
#define BOAT(world, index, field) (world_block_holding(world, index)->field[(index) % BLOCK_BOATS])

static inline sim_person *world_person(const sim_world *world, uint32_t index) {
    ASSERT(index < world->stores[ENTITY_PERSON].count);
    return (sim_person *)world->stores[ENTITY_PERSON].words + index;
}

static inline sim_rope *world_rope(const sim_world *world, uint32_t index) {
    ASSERT(index < world->stores[ENTITY_ROPE].count);
    return (sim_rope *)world->stores[ENTITY_ROPE].words + index;
}

/* Starts a new report, if the last belongs to a finished tick. */
void report_open(tick_report *report);

/* Stamps the event with the tick under way. */
void world_emit(sim_world *world, sim_event event);
void world_link(sim_world *world, entity_kind kind_a, sim_id a, entity_kind kind_b, sim_id b);

/* The index of something that a command names, or -1 with the reason. */
int32_t world_require(const sim_world *world, entity_kind kind, int64_t id, sim_problem *problem);

/* Whether a command may create something with this id. */
bool world_check_room(const sim_world *world, entity_kind kind, int64_t id, sim_problem *problem);

bool world_check_class(const sim_world *world, int64_t class, sim_problem *problem);

#endif
