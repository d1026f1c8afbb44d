/* The solids and hulls around a person, in the frame that the person walks in: the world's, or on
 * deck the hull's, about its centre of mass. Everything that people meet is found here, so someone
 * on deck meets all that someone on land does. Lengths are Q16 m. */
#ifndef SIM_PEOPLE_SURROUNDINGS_H
#define SIM_PEOPLE_SURROUNDINGS_H

#include "sim/shape/shape.h"
#include "sim/state/solids.h"
#include "sim/state/world.h"

enum {
    PERSON_MAX_NEIGHBOURS = 16,
    /* A person who has met this many boats in a tick sees no more, so that its links are bounded.
     */
    PERSON_MAX_MET = 40,
    NO_BOAT = -1,
};

/* The boats that a person might touch, in order. If there are more, these are the boats with the
 * lowest ids. */
typedef struct neighbours {
    uint32_t count;
    uint32_t boats[PERSON_MAX_NEIGHBOURS];
} neighbours;

typedef struct surroundings {
    const sim_world *world;
    int32_t deck; /* The index of the boat whose frame this is, or NO_BOAT. */
    pose frame;
    bool in_step; /* The broadphase is fresh. */

    bounds searched; /* In the world: the box that `near` is for. */
    neighbours near;

    /* Every boat on which an answer so far has depended. The step must link these to the person. */
    uint32_t met_count;
    uint32_t met[PERSON_MAX_MET];
} surroundings;

void surroundings_init(surroundings *s, const sim_world *world, int32_t deck, bool in_step);

static inline vec3 surroundings_to_world(const surroundings *s, vec3 at) {
    return s->deck == NO_BOAT ? at : pose_apply(&s->frame, at);
}

/* The velocity of a point of the frame, Q16 m/s in the world. */
vec3 surroundings_velocity(const surroundings *s, vec3 at);

/* Brings `near` up to date for a box of the frame. */
void surroundings_look(surroundings *s, bounds box);

/* Notes that an answer depends on a boat. False if the person can meet no more. */
bool surroundings_meet(surroundings *s, uint32_t boat);

/* One convex part of a solid or a hull. */
typedef struct obstacle {
    const convex *part;
    pose frame;
    vec3 motion;    /* Its travel in this tick, if the walk was asked for that. */
    int32_t boat;   /* Or NO_BOAT, for a solid. */
    bool has_floor; /* It can be stood on, which a boat without a deck cannot. */
} obstacle;

/* Visits the parts that may overlap a box: those of solids, and then those of hulls. */
typedef struct obstacle_walk {
    surroundings *s;
    bounds box;
    bool moving;
    solid_walk solids;
    tree_walk parts;
    uint32_t next_neighbour;
    bool deck_to_come;
    const sim_shape *shape; /* Whose parts are being visited, or null. */
    obstacle found;
} obstacle_walk;

/* With `moving`, it also visits the parts that will move into the box in this tick. Only one walk
 * of some surroundings may be under way at a time. */
void obstacle_walk_start(obstacle_walk *walk, surroundings *s, bounds box, bool moving);

/* Null at the end. */
const obstacle *obstacle_walk_next(obstacle_walk *walk);

/* The normal is in the frame of the surroundings. */
bool obstacle_raycast(const obstacle *item, vec3 from, vec3 to, convex_span *span);

static inline bounds segment_bounds(vec3 from, vec3 to) {
    return bounds_sweep((bounds){.middle = from}, vec3_sub(to, from), 4);
}

static inline vec3 raised(vec3 at, int64_t by) {
    return (vec3){at.x, at.y + by, at.z};
}

/* A test for room starts this far above the feet, to be clear of the floor. */
#define UNDERFOOT THOUSANDTHS(20, 16)

#endif
