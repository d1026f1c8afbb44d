/* The schemas of a level's records. */
#include "sim/level/level_desc.h"

static const char *const class_drive_words[] = {"propeller", "oars", "none", "sail", NULL};
static const char *const seat_role_words[] = {"helm", "oar", "passenger", NULL};
static const char *const solid_shape_words[] = {"box", "cylinder", "polygon", "convex", NULL};

RECORD_DEFINE(boost_desc, BOOST_ROWS)
RECORD_DEFINE(seat_desc, SEAT_ROWS)
RECORD_DEFINE(hull_box, HULL_BOX_ROWS)
RECORD_DEFINE(block_row, BLOCK_ROW_ROWS)
RECORD_DEFINE(block_layer, BLOCK_LAYER_ROWS)
RECORD_DEFINE(blocks_desc, BLOCKS_ROWS)
RECORD_DEFINE(wheels_desc, WHEELS_ROWS)
RECORD_DEFINE(sail_point, SAIL_POINT_ROWS)
RECORD_DEFINE(sail_desc, SAIL_ROWS)
RECORD_DEFINE(class_desc, CLASS_ROWS)
RECORD_DEFINE(map_point, MAP_POINT_ROWS)
RECORD_DEFINE(solid_point, SOLID_POINT_ROWS)
RECORD_DEFINE(water_desc, WATER_ROWS)
RECORD_DEFINE(solid_desc, SOLID_ROWS)
RECORD_DEFINE(placed_boat, PLACED_BOAT_ROWS)
RECORD_DEFINE(spawn_desc, SPAWN_ROWS)
RECORD_DEFINE(wave_desc, WAVE_ROWS)
RECORD_DEFINE(river_desc, RIVER_ROWS)
RECORD_DEFINE(shelter_desc, SHELTER_ROWS)
RECORD_DEFINE(wind_desc, WIND_ROWS)
RECORD_DEFINE(berth_desc, BERTH_ROWS)
RECORD_DEFINE(trigger_desc, TRIGGER_ROWS)
RECORD_DEFINE(property_desc, PROPERTY_ROWS)
RECORD_DEFINE(level_desc, LEVEL_ROWS)

placed_boat placed_boat_vacancy(void) {
    return (placed_boat){.at = {0, UNITS(-HEIGHT_LIMIT_M), 0}};
}

bool placed_boat_is_vacancy(const placed_boat *boat) {
    return boat->name[0] == '\0' && boat->at[1] == placed_boat_vacancy().at[1];
}

bool shape_check_keys(const char *shape, const shape_key *keys, size_t count,
                      sim_problem *problem) {
    for (size_t i = 0; i < count; i++) {
        if (keys[i].given != keys[i].needed) {
            return problem_set(problem, keys[i].name, "%s for the shape \"%s\"",
                               keys[i].needed ? "is required" : "has no meaning", shape);
        }
    }
    return true;
}
