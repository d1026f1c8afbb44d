/* The size of a degree on the Earth. */
#ifndef LEVELS_GRID_GLOBE_H
#define LEVELS_GRID_GLOBE_H

#define EQUATOR_RADIUS 6378137.0 /* WGS 84's. */
#define METRES_PER_FOOT 0.3048

typedef struct ground_metres {
    double east, north;
} ground_metres;

/* Of a degree of longitude and one of latitude. */
ground_metres globe_degree_at(double latitude);

#endif
