#include "tools/chart/features.h"

#include "sim/level/level_data.h"
#include "sim/query/sea.h"
#include "tools/chart/relief.h"

#include <math.h>
#include <stdio.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

enum {
    WATER_COLOUR = 0x1f5a96,
    CURRENT_COLOUR = 0x0b3c6b,
    SHELTER_COLOUR = 0x0b7a6b,
    TRIGGER_COLOUR = 0xb0219a,
    SOLID_COLOUR = 0x5b6470,
    ABSENT_COLOUR = 0xc9ced6,
    BERTH_COLOUR = 0x8a4b12,
    SPAWN_COLOUR = 0x168a34,
    BOAT_COLOUR = 0xd92d20,
    ARROW_SPACING = 36, /* These are in pixels. */
    SMALLEST_HULL = 14,
};

/* From here to cairo_restore, units are `scale` pixels, and -y points along the heading. */
static void enter_frame(const level_map *map, double x, double z, double heading, double scale) {
    cairo_t *pen = map->axes.pen;
    cairo_save(pen);
    cairo_translate(pen, chart_x(&map->axes, x), chart_y(&map->axes, z));
    cairo_rotate(pen, heading * RADIANS_PER_DEGREE);
    cairo_scale(pen, scale, scale);
}

static void stroke(cairo_t *pen, uint32_t colour, double width, double dash) {
    chart_set_colour(pen, colour, 1);
    cairo_set_line_width(pen, width);
    cairo_set_dash(pen, &dash, dash > 0, 0);
    cairo_stroke(pen);
    cairo_set_dash(pen, NULL, 0, 0);
}

static void fill_with_halo(cairo_t *pen, uint32_t colour) {
    chart_set_colour(pen, 0xffffff, 1);
    cairo_set_line_width(pen, 2.5);
    cairo_stroke_preserve(pen);
    chart_set_colour(pen, colour, 1);
    cairo_fill(pen);
}

/* ---- Areas ---- */

static void draw_area(const level_map *map, const area_desc *area, uint32_t colour, double dash) {
    cairo_t *pen = map->axes.pen;
    enter_frame(map, map_real(area->center[0]), map_real(area->center[1]), map_real(area->heading),
                map->scale);
    if (area->shape == WATER_BOX) {
        const double width = map_real(area->size[0]);
        const double depth = map_real(area->size[1]);
        cairo_rectangle(pen, -width / 2, -depth / 2, width, depth);
    } else if (area->shape == WATER_DISC) {
        cairo_arc(pen, 0, 0, map_real(area->radius), 0, 360 * RADIANS_PER_DEGREE);
    }
    for (uint32_t i = 0; i < area->point_count; i++) {
        cairo_line_to(pen, map_real(area->points[i].at[0]), map_real(area->points[i].at[1]));
    }
    cairo_close_path(pen);
    cairo_restore(pen);
    chart_set_colour(pen, colour, dash > 0 ? 0.1 : 0);
    cairo_fill_preserve(pen);
    stroke(pen, colour, dash > 0 ? 1.5 : 1, dash);
}

static void label_area(level_map *map, const area_desc *area, uint32_t colour, const char *name) {
    double middle[2] = {0, 0};
    for (uint32_t i = 0; i < 2 * area->point_count; i++) {
        middle[i % 2] += map_real(area->points[i / 2].at[i % 2]) / area->point_count;
    }
    const double turn = map_real(area->heading) * RADIANS_PER_DEGREE;
    if (area->shape != WATER_EVERYWHERE) {
        map_label(map, map_real(area->center[0]) + middle[0] * cos(turn) - middle[1] * sin(turn),
                  map_real(area->center[1]) + middle[0] * sin(turn) + middle[1] * cos(turn), colour,
                  name);
    }
}

static bool draw_river(const level_map *map, const river_desc *river) {
    for (uint32_t i = 0; river && i < river->path.count; i++) {
        const decimal *at = river->path.items[i].at;
        chart_line_to(&map->axes, map_real(at[0]), map_real(at[1]));
    }
    if (river) {
        chart_set_colour(map->axes.pen, WATER_COLOUR, 0.14);
        cairo_set_line_width(map->axes.pen, map_real(river->width) * map->scale);
        cairo_stroke(map->axes.pen);
    }
    return river != NULL;
}

/* ---- Currents ---- */

static void draw_arrow(cairo_t *pen, double left, double top, vec3 flow, double length) {
    cairo_save(pen);
    cairo_translate(pen, left, top);
    cairo_rotate(pen, atan2((double)flow.z, (double)flow.x));
    cairo_move_to(pen, -length / 2, 0);
    cairo_line_to(pen, length / 2, 0);
    cairo_rel_move_to(pen, -4, -2.5);
    cairo_rel_line_to(pen, 4, 2.5);
    cairo_rel_line_to(pen, -4, 2.5);
    cairo_restore(pen);
    stroke(pen, CURRENT_COLOUR, 1, 0);
}

/* Gives the fastest current in m/s. Arrows are drawn to the scale of `fastest`, if that is known.
 */
static double draw_currents(const level_map *map, const sim_level *level, const environment *env,
                            double fastest) {
    const chart *c = &map->axes;
    double found = 0;
    for (int top = ARROW_SPACING / 2; top < c->height; top += ARROW_SPACING) {
        for (int left = ARROW_SPACING / 2; left < c->width; left += ARROW_SPACING) {
            const relief_spot spot = relief_spot_at(map, level, env, c->left + left, c->top + top);
            const vec3 flow =
                spot.depth > 0
                    ? sea_exposure_at(level, spot.body, &spot.body->now, spot.x, spot.z).current
                    : (vec3){0};
            const double speed = ldexp((double)vec3_length(flow), -20);
            found = fmax(found, speed);
            if (fastest > 0 && speed > fastest / 20) {
                draw_arrow(c->pen, c->left + left, c->top + top, flow, 6 + 22 * speed / fastest);
            }
        }
    }
    return found;
}

/* ---- Solids ---- */

/* The faces that look up cover all that is seen of a convex part from above. */
static void trace_part(const level_map *map, const convex *part, const pose *frame) {
    for (const convex_face *face = part->faces; face < part->faces + part->face_count; face++) {
        if (basis_apply(&frame->axes, face->normal).y < ONE(20)) {
            continue;
        }
        cairo_new_sub_path(map->axes.pen);
        for (uint32_t i = 0; i < face->count; i++) {
            const vec3 at = pose_apply(frame, part->vertices[part->loops[face->first + i]]);
            chart_line_to(&map->axes, ldexp((double)at.x, -16), ldexp((double)at.z, -16));
        }
        cairo_close_path(map->axes.pen);
    }
}

/* Gives how many are there at the start. */
static uint32_t draw_solids(const level_map *map, const sim_level *level) {
    cairo_t *pen = map->axes.pen;
    uint32_t enabled_count = 0;
    for (uint32_t i = 0; i < level->solids.count; i++) {
        const sim_solid *solid = &level->solids.items[i];
        const bool enabled = level->desc.solids.items[i].enabled;
        for (uint32_t part = 0; part < solid->shape.part_count; part++) {
            trace_part(map, &solid->shape.parts[part], &solid->frame);
        }
        /* The fill then hides the seams between parts, and leaves the outline. */
        chart_set_colour(pen, enabled ? CHART_INK : CHART_FAINT, 1);
        cairo_set_line_width(pen, 2);
        cairo_stroke_preserve(pen);
        chart_set_colour(pen, enabled ? SOLID_COLOUR : ABSENT_COLOUR, 1);
        cairo_fill(pen);
        enabled_count += enabled;
    }
    return enabled_count;
}

/* ---- Boats and their places ---- */

static void trace_hull(const level_map *map, const class_desc *class, double x, double z,
                       double heading) {
    cairo_t *pen = map->axes.pen;
    const double length = map_real(class->length);
    const double scale = fmax(map->scale, SMALLEST_HULL / length);
    const double side = fmax(map_real(class->beam) / 2, 2.5 / scale);
    enter_frame(map, x, z, heading, scale);
    cairo_move_to(pen, -side, length / 2);
    cairo_curve_to(pen, -side, -length / 8, -side, -length / 4, 0, -length / 2);
    cairo_curve_to(pen, side, -length / 4, side, -length / 8, side, length / 2);
    cairo_close_path(pen);
    cairo_restore(pen);
}

void map_draw_hull(const level_map *map, const class_desc *class, double x, double z,
                   double heading, uint32_t colour) {
    trace_hull(map, class, x, z, heading);
    fill_with_halo(map->axes.pen, colour);
}

static void draw_berth(const level_map *map, const level_desc *desc, const berth_desc *berth) {
    const chart *c = &map->axes;
    const placed_boat *boat = &desc->boats.items[id_slot((sim_id)berth->boat)];
    const double x = map_real(berth->bollard[0]);
    const double z = map_real(berth->bollard[2]);
    trace_hull(map, &desc->classes.items[boat->class], map_real(berth->at[0]),
               map_real(berth->at[2]), map_real(berth->heading));
    cairo_new_sub_path(c->pen);
    chart_line_to(c, map_real(berth->at[0]), map_real(berth->at[2]));
    chart_line_to(c, x, z);
    stroke(c->pen, BERTH_COLOUR, 1.5, 3);
    cairo_rectangle(c->pen, chart_x(c, x) - 3, chart_y(c, z) - 3, 6, 6);
    fill_with_halo(c->pen, BERTH_COLOUR);
}

static void draw_spawn(const level_map *map, const spawn_desc *spawn) {
    cairo_t *pen = map->axes.pen;
    enter_frame(map, map_real(spawn->at[0]), map_real(spawn->at[2]), map_real(spawn->heading), 1);
    cairo_move_to(pen, 0, -13);
    cairo_arc(pen, 0, 0, 6, -30 * RADIANS_PER_DEGREE, 210 * RADIANS_PER_DEGREE);
    cairo_close_path(pen);
    cairo_restore(pen);
    fill_with_halo(pen, SPAWN_COLOUR);
}

/* ---- All of them ---- */

static void label_place(level_map *map, const decimal at[3], uint32_t colour, const char *text) {
    map_label(map, map_real(at[0]), map_real(at[2]), colour, text);
}

/* Those that come first get the room. */
static void draw_names(level_map *map, const level_desc *desc, uint32_t boat_count) {
    for (uint32_t i = 0; i < boat_count; i++) {
        label_place(map, desc->boats.items[i].at, BOAT_COLOUR, desc->boats.items[i].name);
    }
    for (uint32_t i = 0; i < desc->spawns.count; i++) {
        const spawn_desc *spawn = &desc->spawns.items[i];
        label_place(map, spawn->at, SPAWN_COLOUR,
                    given(spawn->class) ? desc->classes.items[spawn->class].name : "on foot");
    }
    for (uint32_t i = 0; i < desc->berths.count; i++) {
        label_place(map, desc->berths.items[i].bollard, BERTH_COLOUR, desc->berths.items[i].name);
    }
    for (uint32_t i = 0; i < desc->triggers.count; i++) {
        const trigger_desc *trigger = &desc->triggers.items[i];
        label_area(map, &AREA_OF(trigger), TRIGGER_COLOUR, trigger->name);
    }
    for (uint32_t i = 0; i < desc->water.count; i++) {
        label_area(map, &AREA_OF(&desc->water.items[i]), CURRENT_COLOUR, desc->water.items[i].name);
    }
    for (uint32_t i = 0; i < desc->solids.count; i++) {
        label_place(map, desc->solids.items[i].center, CHART_INK, desc->solids.items[i].name);
    }
}

/* Gives whether there is a river. */
static bool draw_areas(const level_map *map, const level_desc *desc) {
    bool rivers = false;
    for (uint32_t i = 0; i < desc->water.count; i++) {
        rivers |= draw_river(map, PART_OF(desc->water.items[i].river));
        draw_area(map, &AREA_OF(&desc->water.items[i]), WATER_COLOUR, 0);
    }
    for (uint32_t i = 0; i < desc->shelters.count; i++) {
        draw_area(map, &AREA_OF(&desc->shelters.items[i]), SHELTER_COLOUR, 2);
    }
    for (uint32_t i = 0; i < desc->triggers.count; i++) {
        draw_area(map, &AREA_OF(&desc->triggers.items[i]), TRIGGER_COLOUR, 6);
    }
    return rivers;
}

static void draw_places(const level_map *map, const level_desc *desc, uint32_t boat_count) {
    for (uint32_t i = 0; i < desc->berths.count; i++) {
        draw_berth(map, desc, &desc->berths.items[i]);
    }
    for (uint32_t i = 0; i < desc->spawns.count; i++) {
        draw_spawn(map, &desc->spawns.items[i]);
    }
    for (const placed_boat *boat = desc->boats.items; boat_count > 0; boat++, boat_count--) {
        if (!placed_boat_is_vacancy(boat)) {
            map_draw_hull(map, &desc->classes.items[boat->class], map_real(boat->at[0]),
                          map_real(boat->at[2]), map_real(boat->heading), BOAT_COLOUR);
        }
    }
}

void features_draw(level_map *map, const map_desc *desc, const environment *env) {
    const chart *c = &map->axes;
    const level_desc *level = level_describe(desc->level);
    const uint32_t boat_count = desc->without_boats ? 0 : level->boats.count;
    cairo_save(c->pen);
    cairo_rectangle(c->pen, c->left, c->top, c->width, c->height);
    cairo_clip(c->pen);
    cairo_set_line_join(c->pen, CAIRO_LINE_JOIN_ROUND);
    const bool rivers = draw_areas(map, level);
    const double fastest =
        draw_currents(map, desc->level, env, draw_currents(map, desc->level, env, 0));
    const uint32_t solid_count = draw_solids(map, desc->level);
    draw_places(map, level, boat_count);
    cairo_restore(c->pen);
    draw_names(map, level, boat_count);

    char current[NAME_CAPACITY];
    (void)snprintf(current, sizeof current, "Current, to %.1f m/s", fastest);
    const struct {
        bool shown;
        uint32_t colour;
        const char *label;
    } keys[] = {
        {fastest > 0, CURRENT_COLOUR, current},
        {rivers, 0x8fb8da, "River"},
        {level->shelters.count > 0, SHELTER_COLOUR, "Shelter"},
        {level->triggers.count > 0, TRIGGER_COLOUR, "Trigger"},
        {solid_count > 0, SOLID_COLOUR, "Solid"},
        {solid_count < level->solids.count, ABSENT_COLOUR, "Solid, switched off"},
        {level->berths.count > 0, BERTH_COLOUR, "Berth and bollard"},
        {level->spawns.count > 0, SPAWN_COLOUR, "Spawn"},
        {boat_count > 0, BOAT_COLOUR, "Boat"},
    };
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i].shown) {
            map_add_key(map, keys[i].colour, keys[i].label);
        }
    }
}
