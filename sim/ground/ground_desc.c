#include "sim/ground/ground_desc.h"

static const char *const solid_shape_words[] = {"box", "cylinder", "polygon", "convex", NULL};

RECORD_DEFINE(solid_point, SOLID_POINT_ROWS)
RECORD_DEFINE(solid_desc, SOLID_ROWS)
