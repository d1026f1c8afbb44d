#include "levels/grid/globe.h"

#include <math.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)
#define ECCENTRICITY_SQUARED 0.00669437999014

ground_metres globe_degree_at(double latitude) {
    const double flattened = 1 - ECCENTRICITY_SQUARED * pow(sin(latitude * RADIANS_PER_DEGREE), 2);
    const double degree = EQUATOR_RADIUS * RADIANS_PER_DEGREE / sqrt(flattened);
    return (ground_metres){degree * cos(latitude * RADIANS_PER_DEGREE),
                           degree * (1 - ECCENTRICITY_SQUARED) / flattened};
}
