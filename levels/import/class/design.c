/* Handling is scaled by length from the stock classes: a motor boat's runs from the launch's to the
 * ship's, and a yacht's starts from the sloop's. */
#include "levels/import/class/design.h"

#include "levels/import/class/balance.h"
#include "levels/json/node.h"
#include "sim/number/assert.h"
#include "sim/water/water_desc.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LAUNCH_LENGTH 5.0
#define SLOOP_LENGTH 8.0
#define HULL_SPEED 2.43    /* Knots, for the root of a length in metres. */
#define DECK_FROM_BEAM 2.4 /* Metres: a narrower boat is sat in. */

/* Close-hauled in 20 knots, it heels this far in this apparent wind. */
#define DESIGN_HEEL 0.35    /* Radians. */
#define DESIGN_PRESSURE 1.7 /* The square of the wind, in tens of m/s. */

void design_plain_hull(found_hull *hull, const hull_wishes *wishes) {
    const double length = wishes->length, slimming = pow(SLOOP_LENGTH / length, 0.3);
    const double draught = wishes->draught > 0 ? wishes->draught : 0.15 * length * slimming;
    const double freeboard = 0.11 * length * slimming;
    *hull = (found_hull){.length = length,
                         .beam = 0.34 * length * slimming,
                         .draught = draught,
                         .height = draught + freeboard,
                         .helm = {0, freeboard, -0.35 * length}};
}

void design_plain_polar(polar_table *polar, double length) {
    static const double winds[] = {3, 6, 12, 20, 30};
    static const double shares[][2] = {{22, 0}, {32, 0.6}, {40, 0.8},  {52, 0.92},
                                       {90, 1}, {130, 1},  {180, 0.77}};
    const double hull_speed = HULL_SPEED * sqrt(length);
    polar->wind_count = sizeof winds / sizeof *winds;
    polar->row_count = sizeof shares / sizeof *shares;
    for (int row = 0; row < polar->row_count; row++) {
        polar->angles[row] = shares[row][0];
        for (int wind = 0; wind < polar->wind_count; wind++) {
            const double knots = shares[row][1] * hull_speed * tanh(0.9 * winds[wind] / hull_speed);
            polar->winds[wind] = winds[wind];
            polar->knots[row][wind] = round(10 * knots) / 10;
        }
    }
}

/* ---- Text ---- */

static decimal_text spell_to(double value, double step) {
    return decimal_spell(llround(round(value / step) * step * DECIMAL_ONE));
}

static void put_numbers(FILE *out, const double *values, int count, double step) {
    for (int i = 0; i < count; i++) {
        (void)fprintf(out, "%s%s", i == 0 ? "[" : ", ", spell_to(values[i], step).text);
    }
    (void)fputs("]", out);
}

static void put_metres(FILE *out, const char *key, double value) {
    (void)fprintf(out, "  \"%s\": %s,\n", key, spell_to(value, 1e-3).text);
}

/* To three figures. */
static void put_figure(FILE *out, const char *key, double value) {
    (void)fprintf(out, "  \"%s\": %s,\n", key,
                  spell_to(value, pow(10, floor(log10(value)) - 2)).text);
}

static void put_point(FILE *out, const char *key, double x, double y, double z) {
    (void)fprintf(out, "  \"%s\": ", key);
    put_numbers(out, (const double[]){x, y, z}, 3, 1e-3);
    (void)fputs(",\n", out);
}

/* ---- Parts ---- */

static void put_motor(FILE *out, const found_hull *hull, const double thrust[3]) {
    const double smallness = LAUNCH_LENGTH / hull->length;
    const double speed = 8 / sqrt(fmax(smallness, 1));
    const double linear = 0.1 * pow(smallness, 0.67), square = linear / 10;
    /* Blocks may trim by the head, which lifts the propeller. */
    const double deepest = hull->block_size > 0 ? -0.8 * hull->draught : 0;
    const double height = fmin(thrust[1], deepest), wet = fmin(0.5 - 2 * height, 1);
    (void)fputs("  \"drive\": \"propeller\",\n", out);
    put_figure(out, "top_speed", speed);
    put_figure(out, "thrust_per_tonne", 2000 * (linear + square * speed) * speed / wet);
    put_figure(out, "linear_drag", linear);
    put_figure(out, "square_drag", square);
    put_point(out, "propeller_position", thrust[0], height, -0.4 * hull->length);
    put_figure(out, "rudder_speed", 4 * pow(smallness, -0.3));
}

static void put_polar(FILE *out, const polar_table *polar) {
    (void)fputs("    \"polar\": {\n      \"wind_knots\": ", out);
    put_numbers(out, polar->winds, polar->wind_count, 1e-3);
    for (int row = 0; row < polar->row_count; row++) {
        (void)fprintf(out, "%s\n        { \"angle\": %s, \"knots\": ",
                      row == 0 ? ",\n      \"rows\": [" : ",",
                      spell_to(polar->angles[row], 1e-3).text);
        put_numbers(out, polar->knots[row], polar->wind_count, 1e-3);
        (void)fputs(" }", out);
    }
    (void)fputs("\n      ]\n    }\n", out);
}

static void put_sail(FILE *out, const class_design *design, const double weight[3], double gm) {
    const found_hull *hull = design->hull;
    const double height = 0.4 * hull->length, upright = cos(DESIGN_HEEL);
    const double arm = fmax(fmin(gm * sin(DESIGN_HEEL), hull->beam / 10), 0);
    const double force = 1000 * arm * (double)GRAVITY / DECIMAL_ONE /
                         (DESIGN_PRESSURE * upright * upright * (height - weight[1]));
    (void)fputs("  \"drive\": \"sail\",\n  \"linear_drag\": 0.06,\n  \"square_drag\": 0.015,\n"
                "  \"prop_wash\": 0.2,\n  \"max_rpm\": 0,\n",
                out);
    put_figure(out, "rudder_speed", 2);
    (void)fprintf(out, "  \"sail\": {\n    \"force_per_tonne\": %s,\n    \"position\": ",
                  spell_to(fmin(force, 1000), 1).text);
    put_numbers(out, (const double[]){weight[0], height, weight[2]}, 3, 1e-3);
    (void)fputs(",\n    \"curve\": [\n"
                "      { \"angle\": 17, \"drive\": 0, \"side\": 0 },\n"
                "      { \"angle\": 28, \"drive\": 0.3, \"side\": 1 },\n"
                "      { \"angle\": 60, \"drive\": 0.9, \"side\": 0.9 },\n"
                "      { \"angle\": 120, \"drive\": 1.15, \"side\": 0.3 },\n"
                "      { \"angle\": 180, \"drive\": 0.95, \"side\": 0 }\n"
                "    ],\n",
                out);
    put_polar(out, design->polar);
    (void)fputs("  },\n", out);
}

static void put_steering(FILE *out, const class_design *design, const double thrust[3]) {
    const double length = design->hull->length;
    const double smallness = fmin((design->polar ? SLOOP_LENGTH : LAUNCH_LENGTH) / length, 1);
    put_point(out, "rudder_position", thrust[0], thrust[1], -0.5 * length);
    put_point(out, "keel_position", thrust[0], thrust[1], thrust[2]);
    put_figure(out, "rudder_force_per_tonne",
               (design->polar ? 1200 : 1500) * pow(smallness, 0.74) *
                   fmin(length / LAUNCH_LENGTH, 1));
    put_figure(out, "keel_drag_per_tonne", 3000 * pow(smallness, design->polar ? 0 : 0.74));
    put_figure(out, "yaw_damping", 1.5 * pow(smallness, 0.51));
}

/* Faces are rounded rather than sizes, so that neighbours still meet exactly. */
static void put_boxes(FILE *out, const found_hull *hull) {
    for (int i = 0; i < hull->box_count; i++) {
        double center[3], size[3];
        for (int axis = 0; axis < 3; axis++) {
            const double low = round(hull->boxes[i].low[axis] * 1000) / 1000;
            const double high = round(hull->boxes[i].high[axis] * 1000) / 1000;
            center[axis] = (low + high) / 2;
            size[axis] = high - low;
        }
        (void)fprintf(out, "%s\n    { \"center\": ", i == 0 ? ",\n  \"boxes\": [" : ",");
        put_numbers(out, center, 3, 1e-4);
        (void)fputs(", \"size\": ", out);
        put_numbers(out, size, 3, 1e-3);
        (void)fputs(i + 1 < hull->box_count ? " }" : " }\n  ]", out);
    }
}

/* Gives the first block of the next layer. */
static const mesh_box *put_layer(FILE *out, const found_hull *hull, const hull_balance *balance,
                                 const mesh_box *block) {
    const double size = hull->block_size, bottom = block->low[1];
    const long columns = lround(hull->beam / size), rows = lround(hull->length / size);
    char marks[SOLID_SIDE][SOLID_SIDE];
    ASSERT(columns <= SOLID_SIDE && rows <= SOLID_SIDE);
    memset(marks, '.', sizeof marks);
    for (; block < hull->boxes + hull->box_count && block->low[1] == bottom; block++) {
        const long row = lround((hull->length / 2 - block->high[2]) / size);
        const long column = lround((hull->beam / 2 - block->high[0]) / size);
        marks[row][column] = ".#23456789"[balance_block_weight(balance, block)];
    }
    for (long row = 0; row < rows; row++) {
        (void)fprintf(out, "%s\n        \"%.*s\"", row == 0 ? "\n      [" : ",", (int)columns,
                      marks[row]);
    }
    (void)fputs("\n      ]", out);
    return block;
}

/* The size is rounded away from the nearer limit on a class's length. */
static void put_blocks(FILE *out, const found_hull *hull, const hull_balance *balance) {
    const double size = hull->block_size * DECIMAL_ONE;
    (void)fprintf(out,
                  ",\n  \"blocks\": {\n    \"size\": %s,\n    \"mass\": %s,\n    \"layers\": [",
                  decimal_spell(llround(size + (hull->length < SLOOP_LENGTH ? 0.49 : -0.49))).text,
                  spell_to(balance->block_mass, 1e-4).text);
    for (const mesh_box *block = hull->boxes; block < hull->boxes + hull->box_count;) {
        (void)fputs(block > hull->boxes ? "," : "", out);
        block = put_layer(out, hull, balance, block);
    }
    (void)fputs("\n    ]\n  }", out);
}

static void put_measures(FILE *out, const found_hull *hull, const double weight[3]) {
    put_metres(out, "length", hull->length);
    put_metres(out, "beam", hull->beam);
    put_metres(out, "height", hull->height);
    if (hull->box_count > 0) {
        (void)fputs("  \"buoyancy\": \"volume\",\n", out);
    } else {
        /* A keelboat displaces about a tenth of the box that it fits in. */
        put_figure(out, "mass", 100 * hull->length * hull->beam * hull->draught);
    }
    put_point(out, "center_of_mass", weight[0], weight[1], weight[2]);
}

static bool put_model(FILE *out, const char *model) {
    char *quoted =
        cJSON_PrintUnformatted(&(cJSON){.type = cJSON_String, .valuestring = (char *)model});
    const bool put = quoted && fprintf(out, "  \"model\": %s,\n", quoted) > 0;
    cJSON_free(quoted);
    return put;
}

static bool put_class(FILE *out, const class_design *design) {
    const found_hull *hull = design->hull;
    const hull_balance balance = balance_of(hull, design->polar != NULL);
    const double *weight = balance.weight;
    const double thrust[3] = {weight[0], balance.thrust_height, weight[2]};
    (void)fprintf(out, "{\n  \"format\": %d,\n", JSON_FORMAT);
    const bool named = !design->model || put_model(out, design->model);
    if (hull->block_size == 0) {
        put_measures(out, hull, weight);
    }
    put_metres(out, "draught", hull->draught);
    put_steering(out, design, thrust);
    if (design->polar) {
        put_sail(out, design, weight, balance.metacentre - weight[1]);
    } else {
        put_motor(out, hull, thrust);
    }
    (void)fprintf(out, "  \"deck\": %s,\n  \"seats\": [{ \"role\": \"helm\", \"position\": ",
                  hull->beam >= DECK_FROM_BEAM ? "true" : "false");
    put_numbers(out, hull->helm, 3, 1e-3);
    (void)fputs(" }]", out);
    if (hull->block_size > 0) {
        put_blocks(out, hull, &balance);
    } else {
        put_boxes(out, hull);
    }
    (void)fputs("\n}\n", out);
    return named && !ferror(out);
}

char *design_write(const class_design *design) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    bool written = out && put_class(out, design);
    written &= out && fclose(out) == 0;
    if (!written) {
        free(text);
    }
    return written ? text : NULL;
}
