/* A class of boat, as its designer describes it. Positions are in the hull's frame: +X to port,
 * +Y up and +Z forward, from the middle of the design waterline. */
#ifndef SIM_LEVEL_CLASS_DESC_H
#define SIM_LEVEL_CLASS_DESC_H

#include "sim/schema/ranges.h"

enum {
    CLASS_MAX_SEATS = 32,
    CLASS_MAX_BOXES = 16384,
    BLOCKS_MAX_SIDE = 256,
    SAIL_MAX_POINTS = 32,
    POLAR_MAX_WINDS = 64,
    POLAR_MAX_ROWS = 192,
    POLAR_MAX_KNOTS = 150,
    CLASS_MAX_BULKHEADS = 7,
    MODEL_NAME_CAPACITY = 2 * NAME_CAPACITY,
};

/* What a class has if it gives none, and nothing else decides them. */
#define DEFAULT_DRAUGHT MILLI(300)
#define DEFAULT_MASS UNITS(1000)

typedef enum class_buoyancy {
    BUOYANCY_POINTS,
    BUOYANCY_VOLUME,
} class_buoyancy;

typedef enum class_drive {
    DRIVE_PROPELLER,
    DRIVE_OARS,
    DRIVE_NONE,
    DRIVE_SAIL,
} class_drive;

typedef enum seat_role {
    SEAT_HELM,
    SEAT_OAR,
    SEAT_PASSENGER,
} seat_role;

#define ON_HULL "m", UNITS(-150), UNITS(150)

/* clang-format off */
#define BOOST_ROWS(X) \
    X(NUMBER, thrust_per_tonne, "Extra thrust while boosting",          "N/t", 0, UNITS(20000), UNITS(3000)) \
    X(NUMBER, speed,            "Extra top speed while boosting",       "m/s", 0, UNITS(50), UNITS(3)) \
    X(NUMBER, seconds,          "How long a full meter lasts",          "s", MILLI(100), UNITS(600), UNITS(3)) \
    X(NUMBER, refill_seconds,   "How long an empty meter takes to fill", "s", MILLI(100), UNITS(600), UNITS(9))
RECORD_DECLARE(boost_desc, BOOST_ROWS);

#define SEAT_ROWS(X) \
    X(CHOICE, role,     "What its occupant does",  seat_role_words, SEAT_PASSENGER) \
    X(VECTOR, position, "Where its occupant sits", ON_HULL, 0, 3)
RECORD_DECLARE(seat_desc, SEAT_ROWS);

#define WHEELS_ROWS(X) \
    X(NUMBER, top_speed,     "On level ground", "m/s", MILLI(200), UNITS(90), UNITS(20)) \
    X(NUMBER, acceleration,  "At full throttle", "m/s^2", MILLI(100), UNITS(50), UNITS(8)) \
    X(NUMBER, braking,       "With the throttle against the motion", "m/s^2", 0, UNITS(100), UNITS(14)) \
    X(NUMBER, steering_rate, "At full rudder, from 4 m/s up", "degrees/s", 0, UNITS(300), UNITS(60)) \
    X(NUMBER, grip,          "Of a sideways slide, 8 times this share goes in a second", "", 0, UNITS(1), MILLI(850)) \
    X(NUMBER, drag,          "Deceleration for each m/s when coasting", "1/s", 0, UNITS(10), MILLI(400))
RECORD_DECLARE(wheels_desc, WHEELS_ROWS);

#define SAIL_POINT_ROWS(X) \
    X(NUMBER, angle, "Of the apparent wind, from the bow", "degrees", UNITS(1), UNITS(180), REQUIRED) \
    X(NUMBER, drive, "Share of the force that pushes ahead", "", UNITS(-2), UNITS(2), REQUIRED) \
    X(NUMBER, side,  "Share of the force that pushes to leeward", "", 0, UNITS(2), 0)
RECORD_DECLARE(sail_point, SAIL_POINT_ROWS);

#define POLAR_ENTRY_ROWS(X) X(NUMBER, knots, "A speed", "knots", 0, UNITS(POLAR_MAX_KNOTS), REQUIRED)
RECORD_DECLARE(polar_entry, POLAR_ENTRY_ROWS);

#define POLAR_ROW_ROWS(X) \
    X(NUMBER, angle, "Of the true wind, from the bow", "degrees", 0, UNITS(180), REQUIRED) \
    X(MANY,   knots, "The boat's speed in each of the winds", polar_entry, POLAR_MAX_WINDS)
RECORD_DECLARE(polar_row, POLAR_ROW_ROWS);

#define POLAR_ROWS(X) \
    X(MANY, wind_knots, "Speeds of the true wind, rising", polar_entry, POLAR_MAX_WINDS) \
    X(MANY, rows,       "By rising angle", polar_row, POLAR_MAX_ROWS)
RECORD_DECLARE(polar_desc, POLAR_ROWS);

#define SAIL_ROWS(X) \
    X(NUMBER, force_per_tonne, "In an apparent wind of 10 m/s; it grows with the square", "N/t", 0, UNITS(20000), UNITS(800)) \
    X(VECTOR, position,        "Where the force acts", ON_HULL, REQUIRED, 3) \
    X(FEW,    curve,           "By rising angle; it starts from nothing at 0 degrees", sail_point, SAIL_MAX_POINTS) \
    X(SINCE(2, PART), polar,   "The speeds that it sails at, in place of the curve's drive", polar_desc)
RECORD_DECLARE(sail_desc, SAIL_ROWS);

#define HULL_BOX_ROWS(X) \
    X(VECTOR, center, "Its middle", ON_HULL, 0, 3) \
    X(VECTOR, size,   "Its extent along each axis", "m", MILLI(20), UNITS(250), REQUIRED, 3)
RECORD_DECLARE(hull_box, HULL_BOX_ROWS);

#define BLOCK_ROW_ROWS(X) X(TEXT, marks, "From port to starboard: # is a block, 2 to 9 one so many times as heavy, and . none", BLOCKS_MAX_SIDE + 1)
RECORD_DECLARE(block_row, BLOCK_ROW_ROWS);

#define BLOCK_LAYER_ROWS(X) X(MANY, rows, "From bow to stern", block_row, BLOCKS_MAX_SIDE)
RECORD_DECLARE(block_layer, BLOCK_LAYER_ROWS);

#define BLOCKS_ROWS(X) \
    X(NUMBER, size,   "The side of a block", "m", MILLI(50), UNITS(25), UNITS(1)) \
    X(NUMBER, mass,   "Of a plain block; 0.6 of the water that it could displace if left out", "kg", MILLI(1), UNITS(10000000), UNSET) \
    X(MANY,   layers, "From the bottom up", block_layer, BLOCKS_MAX_SIDE)
RECORD_DECLARE(blocks_desc, BLOCKS_ROWS);

#define BULKHEAD_ROWS(X) X(NUMBER, z, "How far forward of amidships it stands", ON_HULL, REQUIRED)
RECORD_DECLARE(bulkhead_desc, BULKHEAD_ROWS);

#define CLASS_ROWS(X) \
    X(TEXT,   name,                   "What levels and commands call it", NAME_CAPACITY) \
    X(NUMBER, length,                 "From stem to stern", "m", UNITS(2), UNITS(250), UNITS(5)) \
    X(NUMBER, beam,                   "From side to side", "m", MILLI(400), UNITS(100), UNITS(2)) \
    X(NUMBER, draught,                "How deep the bottom lies at rest; 0.3 if left out, or with blocks, where their mass floats", "m", MILLI(50), UNITS(30), UNSET) \
    X(NUMBER, height,                 "From bottom to deck, where lift stops growing; twice the draught if left out", "m", MILLI(60), UNITS(60), UNSET) \
    X(NUMBER, bow_length,             "Over which the hull narrows to its stem; a quarter of the length if left out", "m", 0, UNITS(250), UNSET) \
    X(NUMBER, mass,                   "Counts in contacts and against loads, and decides how deep a volume floats; 1,000 if left out, or what a volume displaces", "kg", UNITS(1), UNITS(1000000000), UNSET) \
    X(VECTOR, center_of_mass,         "Half the draught below the waterline if left out", ON_HULL, UNSET, 3) \
    X(VECTOR, gyration,               "Radii of gyration for pitch, yaw and roll; a solid box's if left out", "m", MILLI(100), UNITS(150), UNSET, 3) \
    X(VECTOR, float_center,           "The x and z of the middle of the six float points", ON_HULL, 0, 2) \
    X(VECTOR, float_size,             "How far apart the float points are, across and along; so as to give the stability of the hull's shape if left out", "m", MILLI(100), UNITS(200), UNSET, 2) \
    X(MANY,   boxes,                  "The hull's shape, in place of one with a pointed bow", hull_box, CLASS_MAX_BOXES) \
    X(PART,   blocks,                 "A grid that gives the size, mass, centre of mass, gyration, float points and boxes", blocks_desc) \
    X(NUMBER, bounce_damping,         "Damping of the float points, as a share of critical", "", MILLI(20), UNITS(1), MILLI(185)) \
    X(NUMBER, linear_drag,            "Deceleration for each m/s through the water", "1/s", 0, UNITS(5), MILLI(100)) \
    X(NUMBER, square_drag,            "Deceleration for each (m/s)^2 through the water", "1/m", 0, UNITS(1), MILLI(10)) \
    X(CHOICE, drive,                  "What pushes the boat", class_drive_words, DRIVE_PROPELLER) \
    X(VECTOR, propeller_position,     "Where the thrust of the propeller or the oars acts; (0, -0.1, -0.4) lengths if left out, and with an outboard no deeper than the draught or 0.3 m", ON_HULL, UNSET, 3) \
    X(VECTOR, rudder_position,        "Where the rudder acts; (0, -0.1, -0.5) lengths if left out, and with an outboard no deeper than the draught or 0.3 m", ON_HULL, UNSET, 3) \
    X(VECTOR, keel_position,          "Where the keel acts; (0, -0.1, 0) lengths if left out", ON_HULL, UNSET, 3) \
    X(NUMBER, thrust_per_tonne,       "Thrust from rest at full throttle; for oars, the mean over a stroke", "N/t", UNITS(1), UNITS(30000), UNITS(3000)) \
    X(NUMBER, top_speed,              "The speed really reached; for oars, the mean over a stroke", "m/s", MILLI(200), UNITS(90), UNITS(8)) \
    X(NUMBER, reverse_share,          "Share of thrust and of top speed astern", "", 0, UNITS(1), MILLI(400)) \
    X(NUMBER, rudder_force_per_tonne, "Sideways force at full rudder and full flow", "N/t", 0, UNITS(20000), UNITS(1500)) \
    X(NUMBER, rudder_speed,           "The speed that counts as full flow", "m/s", MILLI(200), UNITS(100), UNITS(4)) \
    X(NUMBER, prop_wash,              "Flow over the rudder from full throttle ahead", "", 0, UNITS(1), MILLI(400)) \
    X(NUMBER, outboard_angle,         "How far the thrust swings with the rudder", "degrees", 0, UNITS(60), 0) \
    X(NUMBER, keel_drag_per_tonne,    "Sideways force for each m/s of slide", "N s/m/t", 0, UNITS(1000000), UNITS(3000)) \
    X(NUMBER, yaw_damping,            "How fast a turn dies away with a wet keel", "1/s", 0, UNITS(1000), MILLI(1500)) \
    X(NUMBER, throttle_rate,          "How fast the throttle follows the helm; 0 is at once", "1/s", 0, UNITS(1000), MILLI(1500)) \
    X(NUMBER, rudder_rate,            "How fast the rudder swings outward; 0 is at once", "1/s", 0, UNITS(1000), MILLI(2500)) \
    X(NUMBER, rudder_return_rate,     "How fast the rudder returns to centre; 0 is at once", "1/s", 0, UNITS(1000), UNITS(4)) \
    X(NUMBER, max_rpm,                "For gauges and sound only", "rpm", 0, UNITS(30000), UNITS(1200)) \
    X(NUMBER, lean,                   "How far the boat banks into a full turn at top speed", "degrees", UNITS(-30), UNITS(30), 0) \
    X(NUMBER, planing_speed,          "Above it the bow rises and drag falls; 0 is never", "m/s", 0, UNITS(90), 0) \
    X(NUMBER, planing_trim,           "How far planing lifts the bow", "degrees", 0, UNITS(8), MILLI(2200)) \
    X(NUMBER, planing_drag_share,     "Share of the drag that is left when planing", "", MILLI(100), UNITS(1), MILLI(700)) \
    X(PART,   boost,                  "Extra thrust and speed from a meter that drains and refills", boost_desc) \
    X(NUMBER, stroke_seconds,         "One drive and recovery of the oars", "s", MILLI(500), UNITS(10), MILLI(1200)) \
    X(NUMBER, rower_share,            "The share of thrust that each further rower adds", "", 0, UNITS(1), MILLI(500)) \
    X(PART,   sail,                   "For the drive \"sail\"; the throttle is how much of it is set", sail_desc) \
    X(PART,   wheels,                 "Make it an amphibian", wheels_desc) \
    X(NUMBER, friction,               "Against the bed and solids", "", 0, UNITS(2), MILLI(500)) \
    X(FLAG,   auto_moor,              "Whether a boat that nobody drives moors itself", 1) \
    X(NUMBER, mooring_strength,       "The shove that breaks a mooring", "m/s", MILLI(10), UNITS(100), MILLI(500)) \
    X(NUMBER, moored_yield,           "Share of a free boat's push that it takes when moored", "", MILLI(50), UNITS(1), MILLI(300)) \
    X(NUMBER, safe_impact_speed,      "The hardest bump that does no damage", "m/s", 0, UNITS(200), UNITS(3)) \
    X(NUMBER, wreck_impact_speed,     "The impact that wrecks a sound boat outright", "m/s", MILLI(100), UNITS(1000), UNITS(30)) \
    X(NUMBER, burn_seconds,           "How long a full fire takes to wreck a sound boat", "s", MILLI(100), UNITS(3600), UNITS(30)) \
    X(NUMBER, flood_seconds,          "How long a wreck takes to fill", "s", MILLI(100), UNITS(3600), UNITS(8)) \
    X(NUMBER, leak_seconds,           "How long a hull on the point of wreck would take to fill; 0 is never; the level's if left out", "s", 0, UNITS(36000), UNSET) \
    X(NUMBER, bail_seconds,           "How long one person would take to bail out a full hull", "s", MILLI(500), UNITS(36000), UNITS(40)) \
    X(FLAG,   deck,                   "Whether people can stand and walk on it", 0) \
    X(FEW,    seats,                  "One helm amidships if left out", seat_desc, CLASS_MAX_SEATS) \
    X(SINCE(2, NUMBER), bounce,       "Share of the closing speed with which it rebounds from a hard knock", "", 0, UNITS(1), 0) \
    X(SINCE(2, CHOICE), buoyancy,     "What it floats on; its volume if it has blocks, and otherwise six points", class_buoyancy_words, UNSET) \
    X(SINCE(2, FEW),    bulkheads,    "Walls across the hull, which divide it into watertight compartments", bulkhead_desc, CLASS_MAX_BULKHEADS) \
    X(SINCE(2, NUMBER), keel_square_drag,   "Sideways deceleration for each (m/s)^2 of slide", "1/m", 0, UNITS(1), 0) \
    X(SINCE(2, NUMBER), yaw_square_damping, "What each rad/s of yaw adds to yaw_damping", "", 0, UNITS(100), 0) \
    X(SINCE(2, NUMBER), leeway,       "The share of the wind's speed at which it drifts; less for a deeper hull if left out", "", 0, MILLI(100), UNSET) \
    X(SINCE(2, TEXT),   model,        "The file that clients draw it with, in metres and in the hull's frame; the page draws it if it is glTF", MODEL_NAME_CAPACITY)
RECORD_DECLARE(class_desc, CLASS_ROWS);
/* clang-format on */

static inline bool class_has_thrust(const class_desc *desc) {
    return desc->drive == DRIVE_PROPELLER || desc->drive == DRIVE_OARS;
}

#endif
