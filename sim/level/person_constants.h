/* People, worked out for a level. Lengths are Q16 m, and speeds Q16 m/s. */
#ifndef SIM_LEVEL_PERSON_CONSTANTS_H
#define SIM_LEVEL_PERSON_CONSTANTS_H

#include "sim/level/level_desc.h"
#include "sim/shape/shape.h"

#define PERSON_RADIUS THOUSANDTHS(300, 16)
#define PERSON_HEIGHT THOUSANDTHS(1700, 16)
#define PERSON_STEP THOUSANDTHS(500, 16) /* Taken in their stride, up or down. */
#define PERSON_WADES                                                             \
    THOUSANDTHS(1300, 16) /* In more water they swim, with their feet this deep. \
                           */
#define PERSON_CLIMBS                                                          \
    THOUSANDTHS(1500, 16) /* Above the surface, out of the water onto a solid. \
                           */

typedef struct person_constants {
    sim_shape striding; /* From a step's height up: against whatever can be stepped on. */
    sim_shape whole;    /* Against open boats. */
    int64_t walk_speed, swim_speed, reach;
    int64_t push_mass; /* Q16 kg. */
} person_constants;

/* Free the constants whether or not this succeeds. */
bool person_constants_init(person_constants *people, const level_desc *level, sim_problem *problem);
void person_constants_free(person_constants *people);

#endif
