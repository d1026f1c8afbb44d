/* Handling is scaled by length from the stock classes: a motor boat's runs from the launch's to the
 * ship's, and a yacht's starts from the sloop's. */
#include "levels/import/class/design.h"

#include "levels/json/node.h"
#include "sim/water/water_desc.h"

#include <math.h>
#include <stdlib.h>

#define LAUNCH_LENGTH 5.0
#define SLOOP_LENGTH 8.0
#define LEAST_GM 0.08      /* In beams. */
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

/* ---- Weight ---- */

typedef struct hull_balance {
    double buoyancy[3]; /* Its centre. */
    double metacentre;  /* Its height. */
} hull_balance;

static hull_balance balance_of(const found_hull *hull) {
    const mesh_box plain = {{-hull->beam / 2, -hull->draught, -hull->length / 2},
                            {hull->beam / 2, 1, hull->length / 2}};
    hull_balance balance = {0};
    double volume = 0, area = 0, moment = 0, inertia = 0;
    for (int i = 0; i == 0 || i < hull->box_count; i++) {
        mesh_box box = hull->box_count > 0 ? hull->boxes[i] : plain;
        const double width = mesh_box_size(&box, 0), x = box.low[0] + width / 2;
        const double plan = width * mesh_box_size(&box, 2);
        if (box.low[1] < 0 && box.high[1] > 0) {
            area += plan;
            moment += plan * x;
            inertia += plan * (x * x + width * width / 12);
        }
        box.high[1] = fmin(box.high[1], 0);
        const double sunk = plan * fmax(mesh_box_size(&box, 1), 0);
        volume += sunk;
        for (int axis = 0; axis < 3; axis++) {
            balance.buoyancy[axis] += sunk * (box.low[axis] + box.high[axis]) / 2;
        }
    }
    for (int axis = 0; volume > 0 && axis < 3; axis++) {
        balance.buoyancy[axis] /= volume;
    }
    balance.metacentre =
        balance.buoyancy[1] + (area > 0 ? (inertia - moment * moment / area) / volume : 0);
    return balance;
}

/* Low enough to float upright, and under sail to right itself. */
static double height_of_weight(const class_design *design, const hull_balance *balance) {
    const found_hull *hull = design->hull;
    const double ballasted = design->polar ? -hull->draught : -hull->draught / 2;
    return fmax(fmin(ballasted, balance->metacentre - LEAST_GM * hull->beam), -0.98 * hull->height);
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

static void put_motor(FILE *out, const found_hull *hull, const double weight[3]) {
    const double smallness = LAUNCH_LENGTH / hull->length;
    const double speed = 8 / sqrt(fmax(smallness, 1));
    const double linear = 0.1 * pow(smallness, 0.67), square = linear / 10;
    const double wet = fmin(0.5 - 2 * weight[1], 1);
    (void)fputs("  \"drive\": \"propeller\",\n", out);
    put_figure(out, "top_speed", speed);
    put_figure(out, "thrust_per_tonne", 2000 * (linear + square * speed) * speed / wet);
    put_figure(out, "linear_drag", linear);
    put_figure(out, "square_drag", square);
    put_point(out, "propeller_position", weight[0], weight[1], -0.4 * hull->length);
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

/* The rudder and the keel act at the height of the weight, so that no turn can roll it over. */
static void put_steering(FILE *out, const class_design *design, const double weight[3]) {
    const double length = design->hull->length;
    const double smallness = fmin((design->polar ? SLOOP_LENGTH : LAUNCH_LENGTH) / length, 1);
    put_point(out, "rudder_position", weight[0], weight[1], -0.5 * length);
    put_point(out, "keel_position", weight[0], weight[1], weight[2]);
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

static bool put_model(FILE *out, const char *model) {
    char *quoted =
        cJSON_PrintUnformatted(&(cJSON){.type = cJSON_String, .valuestring = (char *)model});
    const bool put = quoted && fprintf(out, "  \"model\": %s,\n", quoted) > 0;
    cJSON_free(quoted);
    return put;
}

static bool put_class(FILE *out, const class_design *design) {
    const found_hull *hull = design->hull;
    const hull_balance balance = balance_of(hull);
    const double weight[3] = {balance.buoyancy[0], height_of_weight(design, &balance),
                              balance.buoyancy[2]};
    (void)fprintf(out, "{\n  \"format\": %d,\n", JSON_FORMAT);
    const bool named = !design->model || put_model(out, design->model);
    put_metres(out, "length", hull->length);
    put_metres(out, "beam", hull->beam);
    put_metres(out, "draught", hull->draught);
    put_metres(out, "height", hull->height);
    if (hull->box_count > 0) {
        (void)fputs("  \"buoyancy\": \"volume\",\n", out);
    } else {
        /* A keelboat displaces about a tenth of the box that it fits in. */
        put_figure(out, "mass", 100 * hull->length * hull->beam * hull->draught);
    }
    put_point(out, "center_of_mass", weight[0], weight[1], weight[2]);
    put_steering(out, design, weight);
    if (design->polar) {
        put_sail(out, design, weight, balance.metacentre - weight[1]);
    } else {
        put_motor(out, hull, weight);
    }
    (void)fprintf(out, "  \"deck\": %s,\n  \"seats\": [{ \"role\": \"helm\", \"position\": ",
                  hull->beam >= DECK_FROM_BEAM ? "true" : "false");
    put_numbers(out, hull->helm, 3, 1e-3);
    (void)fputs(" }]", out);
    put_boxes(out, hull);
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
