/* A world: boats, people and their environment, and the step that moves them.
 *
 * To go from tick T to T + 1, apply T's commands in order, then set T's inputs, then step. The hash
 * of a tick is taken right after the step that reached it.
 *
 * A world takes all its memory when it is created. It keeps entities in order of id and without
 * gaps, so one that holds a few boats of a large match costs only those few. An index is a position
 * in that order, and holds until the next change. */
#ifndef SIM_WORLD_WORLD_H
#define SIM_WORLD_WORLD_H

#include "sim/level/level.h"
#include "sim/world/command.h"
#include "sim/world/event.h"

typedef struct sim_world sim_world;

/* Which build of the hull kernel runs. All give the same bits. */
typedef enum sim_path {
    SIM_PATH_BEST,
    SIM_PATH_SCALAR,
    SIM_PATH_AVX2,
} sim_path;

/* Reads "scalar" or "avx2"; null and "" are the best. Refuses a path that this machine lacks. */
bool sim_path_parse(const char *name, sim_path *path, sim_problem *problem);
bool sim_path_available(sim_path path);
const char *sim_path_name(sim_path path);

typedef struct world_desc {
    const sim_level *level; /* Must outlive the world. */
    uint32_t max_boats; /* Each at most ID_SLOTS. There is room for twice as many ropes as boats. */
    uint32_t max_people;
    uint64_t tick;
    sim_path path;
} world_desc;

/* An empty world with the level's environment. Null without memory, or if `desc` is out of range.
 */
sim_world *world_create(const world_desc *desc);
void world_destroy(sim_world *world);

/* Adds the level's own boats, each with the id id_of_placed(its index). False without room. */
bool world_populate(sim_world *world);

const sim_level *world_level(const sim_world *world);
uint64_t world_tick(const sim_world *world);
uint32_t world_capacity(const sim_world *world, entity_kind kind);

/* ---- Advancing ---- */

/* A refused command changes nothing. */
bool world_apply(sim_world *world, const sim_command *command, sim_problem *problem);

/* False if there is no such person. Values out of range are clamped. */
bool world_set_input(sim_world *world, sim_id person, sim_input input);

void world_step(sim_world *world);

uint64_t world_hash(const sim_world *world);

/* The events of the last step and of the commands before it, valid until the next change. */
const sim_event *world_events(const sim_world *world, uint32_t *count);

/* Two entities of which one read or wrote the other. */
typedef struct entity_link {
    entity_ref a, b;
} entity_link;

/* The links of the last step and of the commands before it, valid until the next change. Linked
 * entities form a group, and a world that holds only some whole groups steps them to the same bits.
 * A seated person is in their boat's group, whether or not a link says so. */
const entity_link *world_links(const sim_world *world, uint32_t *count);

/* ---- Reading and replacing state ---- */

uint32_t world_count(const sim_world *world, entity_kind kind);
int32_t world_find(const sim_world *world, entity_kind kind, sim_id id); /* An index, or -1. */
sim_id world_id_at(const sim_world *world, entity_kind kind, uint32_t index);
void world_read(const sim_world *world, entity_kind kind, uint32_t index, int32_t *fields);

/* False if there is no such boat or person. */
bool world_get_boat(const sim_world *world, sim_id id, sim_boat *boat);
bool world_get_person(const sim_world *world, sim_id id, sim_person *person);

/* Adds an entity, or replaces the one in its slot, and touches nothing else. It trusts nothing:
 * false if a field is out of range or there is no room. Adding in order of id is fastest. */
bool world_put(sim_world *world, entity_kind kind, const int32_t *fields, sim_problem *problem);

/* Forgets an entity, and touches nothing else: it has left the view, not the match. */
bool world_drop(sim_world *world, entity_kind kind, sim_id id);

/* Forgets every entity and sets the tick. The environment stays. */
void world_reset(sim_world *world, uint64_t tick);

/* Save and restore, between worlds of one level. False if `to` is too small. */
bool world_copy(sim_world *to, const sim_world *from);

/* The environment is the water, the wind and the level's switches. Only commands change it. */
uint64_t world_environment_hash(const sim_world *world);

void world_encode_environment(const sim_world *world, byte_writer *writer);
bool world_decode_environment(sim_world *world, byte_reader *reader, sim_problem *problem);

/* How the parts of an edited level's environment relate to those of the level before. */
typedef struct environment_edit {
    uint32_t water_count;
    int32_t *water_places;  /* Indices into the edited level's water, from the bottom body up. */
    int32_t *solid_sources; /* For each of its solids, the index of the one that it was, or -1. */
} environment_edit;

/* A body of water that has one index in both levels is the same body. */
void world_inherit_environment(sim_world *to, const sim_world *from, const environment_edit *edit);

/* A keyframe: the tick, the environment and every entity. A failed decode leaves the world valid,
 * but not as it was. */
void world_encode(const sim_world *world, byte_writer *writer);
bool world_decode(sim_world *world, byte_reader *reader, sim_problem *problem);

#endif
