#include "sim/level/class_desc.h"

static const char *const class_drive_words[] = {"propeller", "oars", "none", "sail", NULL};
static const char *const class_buoyancy_words[] = {"points", "volume", NULL};
static const char *const seat_role_words[] = {"helm", "oar", "passenger", NULL};

RECORD_DEFINE(boost_desc, BOOST_ROWS)
RECORD_DEFINE(seat_desc, SEAT_ROWS)
RECORD_DEFINE(hull_box, HULL_BOX_ROWS)
RECORD_DEFINE(block_row, BLOCK_ROW_ROWS)
RECORD_DEFINE(block_layer, BLOCK_LAYER_ROWS)
RECORD_DEFINE(blocks_desc, BLOCKS_ROWS)
RECORD_DEFINE(wheels_desc, WHEELS_ROWS)
RECORD_DEFINE(sail_point, SAIL_POINT_ROWS)
RECORD_DEFINE(polar_entry, POLAR_ENTRY_ROWS)
RECORD_DEFINE(polar_row, POLAR_ROW_ROWS)
RECORD_DEFINE(polar_desc, POLAR_ROWS)
RECORD_DEFINE(sail_desc, SAIL_ROWS)
RECORD_DEFINE(bulkhead_desc, BULKHEAD_ROWS)
RECORD_DEFINE(class_desc, CLASS_ROWS)
