/* The state of a world: boats, people, ropes and their environment. sim/step/step.h creates a world
 * and advances it.
 *
 * Entities are kept in order of id and without gaps, so a world that holds a few boats of a large
 * match costs only those few. An index is a position in that order, and holds until the next
 * change. */
#ifndef SIM_STATE_WORLD_H
#define SIM_STATE_WORLD_H

#include "sim/level/level.h"
#include "sim/state/commands.h"
#include "sim/state/events.h"

typedef struct sim_world sim_world;

const sim_level *world_level(const sim_world *world);
uint64_t world_tick(const sim_world *world);
uint32_t world_capacity(const sim_world *world, entity_kind kind);

uint64_t world_hash(const sim_world *world);

/* The events of the last step and of the commands before it, valid until the next change. */
const sim_event *world_events(const sim_world *world, uint32_t *count);

/* Two entities, one of which read or wrote the other's state. */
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

/* The environment is the water, the wind, the level's switches, and the classes, hulls and solids
 * that were added to it. Only commands change it. */
const struct environment *world_environment(const sim_world *world);
uint64_t world_environment_hash(const sim_world *world);

void world_encode_environment(const sim_world *world, byte_writer *writer);
bool world_decode_environment(sim_world *world, byte_reader *reader, sim_problem *problem);

/* The same for a reader who has some of the additions already, as additions_encode says. */
struct sim_additions;
bool world_decode_environment_against(sim_world *world, const struct sim_additions *known,
                                      byte_reader *reader, sim_problem *problem);

/* From a world of the same level. They must have the class of every boat that it holds. */
void world_set_additions(sim_world *world, const struct sim_additions *from);

/* How the parts of an edited level's environment relate to those of the level before. */
typedef struct environment_edit {
    uint32_t water_count;
    int32_t *water_places; /* Indices into the edited level's water, from the bottom body up. */
    int32_t
        *solid_sources; /* For each of its solids, that solid's index in the old level, or -1. */
} environment_edit;

/* A body of water that has one index in both levels is the same body. */
void world_inherit_environment(sim_world *to, const sim_world *from, const environment_edit *edit);

/* Compiles the classes and hulls again, and keeps the solids. A class or a solid gives way to one
 * of its name that the level now has. What no longer compiles is left out. */
void world_inherit_additions(sim_world *to, const sim_world *from);

/* A keyframe: the tick, the environment and every entity. A failed decode leaves the world valid,
 * but not as it was. */
void world_encode(const sim_world *world, byte_writer *writer);
bool world_decode(sim_world *world, byte_reader *reader, sim_problem *problem);

#endif
