/* The choices in which the contact of one version of the physics differs from another's. Finding
 * contacts and solving them is the same for all. */
#ifndef SIM_CONTACT_RULES_H
#define SIM_CONTACT_RULES_H

#include "sim/contact/solver.h"
#include "sim/shape/collide.h"
#include "sim/state/world.h"

typedef struct contact_rules {
    /* Sets the friction and the kind of a manifold between two hulls. */
    void (*rub_hulls)(manifold *t);

    /* Whether to leave out a manifold with a solid, whose pose and motion are in the hull's frame.
     */
    bool (*rolls_over)(const manifold *t, const sim_shape *solid, const relative_motion *relative);

    /* Edits a manifold with the bed, a floor or a solid. */
    void (*meet_ground)(manifold *t);

    /* Edits the manifold of one of a hull's points with the level's edge. */
    void (*meet_level_edge)(manifold *t);

    /* Adds a hull's manifolds with the edges of bodies of water. Q16 m. */
    void (*meet_water_edges)(const sim_world *world, body *boat, vec3 travel, int64_t margin,
                             solver *into);
} contact_rules;

#endif
