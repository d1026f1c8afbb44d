#include "sim/water/water_desc.h"

RECORD_DEFINE(map_point, MAP_POINT_ROWS)
RECORD_DEFINE(wave_desc, WAVE_ROWS)
RECORD_DEFINE(river_desc, RIVER_ROWS)
RECORD_DEFINE(water_desc, WATER_ROWS)
RECORD_DEFINE(shelter_desc, SHELTER_ROWS)
RECORD_DEFINE(wind_desc, WIND_ROWS)
