#include "sim/level/level_desc.h"

RECORD_DEFINE(placed_boat, PLACED_BOAT_ROWS)
RECORD_DEFINE(spawn_desc, SPAWN_ROWS)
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
