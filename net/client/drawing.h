/* Where things are drawn: between two ticks, with corrections fading, and then on the swell. */
#ifndef NET_CLIENT_DRAWING_H
#define NET_CLIENT_DRAWING_H

#include "net/client/smoothing.h"

typedef struct drawn_swell {
    double height;    /* From crest to trough; 0 is none. */
    double frequency; /* Hz. */
} drawn_swell;

/* One instant to draw. */
typedef struct drawn_scene {
    const sim_world *previous, *world; /* A tick apart. */
    const pose_smoothing *smoothing;   /* Null where nothing is predicted. */
    double fraction;                   /* Of that tick, at the last update. */
    double lead;                       /* Seconds since then. */
    drawn_swell swell;
} drawn_scene;

/* On the match's clock, which is ticks over the tick rate. */
double drawing_seconds(const drawn_scene *scene);

/* In the world's frame. False if the entity has no pose here. */
bool drawing_pose(const drawn_scene *scene, entity_ref entity, drawn_pose *drawn);

#endif
