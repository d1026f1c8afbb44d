/* Questions about a world. None changes it. */
#ifndef SIM_QUERY_QUERY_H
#define SIM_QUERY_QUERY_H

#include "sim/query/classes.h"
#include "sim/state/world.h"

/* What lies at a point of the map. Heights are Q16 metres. */
typedef struct sim_probe {
    int32_t ground; /* The bed, or the floor of a body that is raised above it. */
    sim_id water;   /* The body there, or 0 on dry land. */
    bool lava;
    int32_t surface; /* The calm level; only where there is water. */
    int32_t depth;   /* 0 on dry land. */
    int32_t solid;   /* The index of the highest solid over or under the point, or -1. */
    int32_t solid_bottom, solid_top;
} sim_probe;

sim_probe world_probe(const sim_world *world, int32_t x, int32_t z);

/* The bodies of water that exist now, in order. `id` may be null. */
uint32_t world_water_count(const sim_world *world);
const water_desc *world_water_at(const sim_world *world, uint32_t index, sim_id *id);

bool world_has_water(const sim_world *world, sim_id id);

/* The gauges that are derived from a boat's state, and are not fields of it. */
typedef struct boat_reading {
    vec3 position;                /* The middle of the design waterline, Q16 m. */
    decimal heading, pitch, roll; /* Degrees; the heading is from 0 to 360. */
    int32_t speed;                /* Along the hull and over the ground, Q20 m/s. */
    int32_t propeller_wetness;    /* Q16. */
    int32_t rpm;                  /* Q16, negative astern. */
    bool still;                   /* Under 0.25 m/s, and not under power. */
} boat_reading;

/* `boat` must be a state that a world of this level has held. */
boat_reading world_read_boat(const sim_world *world, const sim_boat *boat);

/* The middle of a boat's design waterline alone, Q16 m. */
vec3 boat_position(const sim_world *world, const sim_boat *boat);

/* The same, but for a built hull, whose middle moves as it grows while its position does not. */
vec3 boat_middle(const sim_world *world, const sim_boat *boat);

/* A point of the world in the hull's frame. */
vec3 boat_point_on_hull(const sim_world *world, const sim_boat *boat, vec3 point);

/* From a point of the map to the box round the hull of the boat at an index, all Q16 m. */
int64_t world_distance_to_hull(const sim_world *world, uint32_t index, int32_t x, int32_t z);

/* Where a person is, seated or not, Q16 m. False if their boat is not in this world. */
bool world_person_position(const sim_world *world, const sim_person *person, vec3 *position);

/* The bearing that a person faces, in Q16 turns. */
int32_t world_person_heading(const sim_world *world, const sim_person *person);

/* A rope's near and far ends in the world, Q16 m. False if a boat of it is not in this world. */
bool world_rope_ends(const sim_world *world, const sim_rope *rope, vec3 ends[2]);

/* Who sits in a seat, or 0. */
sim_id world_seat_occupant(const sim_world *world, sim_id boat, uint32_t seat);

/* Whether anyone sits in a boat or stands on its deck. */
bool world_boat_has_crew(const sim_world *world, sim_id boat);

#endif
