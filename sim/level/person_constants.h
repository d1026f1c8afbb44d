/* People's sizes, speeds and collision shapes, compiled for a level. Lengths are Q16 m, and speeds
 * Q16 m/s. */
#ifndef SIM_LEVEL_PERSON_CONSTANTS_H
#define SIM_LEVEL_PERSON_CONSTANTS_H

#include "sim/level/level_desc.h"
#include "sim/shape/shape.h"

#define PERSON_RADIUS THOUSANDTHS(300, 16)
#define PERSON_HEIGHT THOUSANDTHS(1700, 16)
#define PERSON_STEP THOUSANDTHS(500, 16) /* The highest step that a walker takes, up or down. */
/* In deeper water than this a person swims, with their feet at this depth. */
#define PERSON_WADES THOUSANDTHS(1300, 16)
/* How far above the surface a swimmer can climb onto a solid. */
#define PERSON_CLIMBS THOUSANDTHS(1500, 16)

typedef struct person_constants {
    sim_shape above_step;  /* From PERSON_STEP up: collides with solids and with decked boats. */
    sim_shape full_height; /* Collides with boats that have no deck. */
    int64_t walk_speed, swim_speed, reach;
    int64_t mass;      /* Q8 kg. */
    int64_t push_mass; /* Q16 kg. */
} person_constants;

/* Free the constants whether or not this succeeds. */
bool person_constants_init(person_constants *people, const level_desc *level, sim_problem *problem);
void person_constants_free(person_constants *people);

#endif
