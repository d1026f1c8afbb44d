#include "sim/level/built_drive.h"

#include "sim/level/top_speed.h"

/* Drag and thrust, each for a tonne, stay within this factor of the class's. */
#define MOST_CHANGE 4

/* A part at this depth is wholly wet. */
#define WET_DEPTH MILLI(300)

/* Q16 ratios of the built hull to the class's own. */
typedef struct hull_growth {
    int64_t across, down, along;
} hull_growth;

/* A part keeps its share of the hull's length. It keeps its line through the centre of mass too, so
 * that a lopsided hull still steers straight. On a smaller hull it rises, but stays wet. */
static void move_part(decimal point[3], const class_desc *desc, const class_desc *was,
                      hull_growth growth) {
    const decimal risen = fixed_mul(point[1], growth.down, 16);
    point[0] =
        desc->center_of_mass[0] + fixed_mul(point[0] - was->center_of_mass[0], growth.across, 16);
    point[1] = point[1] < 0 ? fixed_min(risen, fixed_max(point[1], -WET_DEPTH)) : risen;
    point[2] =
        desc->center_of_mass[2] + fixed_mul(point[2] - was->center_of_mass[2], growth.along, 16);
    point[0] = fixed_limit(point[0], desc->beam);
    point[2] = fixed_limit(point[2], desc->length);
}

/* Of a Q16 share. */
static int64_t cube_root(int64_t share) {
    int64_t root = 0;
    for (int64_t bit = ONE(16); bit > 0; bit /= 2) {
        const int64_t tried = root + bit;
        root = tried * tried * tried <= share * ONE(32) ? tried : root;
    }
    return root;
}

static void scale_setting(class_desc *desc, const char *name, int64_t factor) {
    const sim_field *field = schema_find(class_desc_schema(), name);
    decimal *value = field_values(field, desc);
    *value = fixed_clamp(fixed_mul(*value, factor, 16), field->min, field->max);
}

/* Drag follows the mean section under water. That is the displacement over the wetted length, so a
 * tonne of a longer hull has less of it. The drive grows as the section of a hull of the same shape
 * would, so a hull that is only heavier or blunter is slower. */
static void scale_forces(class_desc *desc, const compiled_class *class,
                         const form_measure *displaced) {
    const int64_t shortness = fixed_div(fixed_sqrt(class->displaced.variance.z),
                                        fixed_max(fixed_sqrt(displaced->variance.z), 1), 16);
    const int64_t drag = fixed_clamp(shortness, ONE(16) / MOST_CHANGE, ONE(16) * MOST_CHANGE);
    const int64_t lightness = fixed_ratio(fixed_min(class->desc->mass, desc->mass), desc->mass, 16);
    const int64_t thrust = fixed_max(cube_root(lightness), ONE(16) / MOST_CHANGE);
    scale_setting(desc, "linear_drag", drag);
    scale_setting(desc, "square_drag", drag);
    scale_setting(desc, "thrust_per_tonne", thrust);
    desc->sail.items[0].force_per_tonne =
        fixed_mul(desc->sail.items[0].force_per_tonne, thrust, 16);
}

void built_drive_fit(class_desc *desc, const compiled_class *class, const form_measure *displaced) {
    const class_desc *was = class->desc;
    const int64_t along = fixed_div(desc->length, was->length, 16);
    const hull_growth growth = {
        fixed_div(desc->beam, was->beam, 16),
        fixed_min(fixed_max(along, fixed_div(desc->draught, was->draught, 16)), ONE(16)), along};
    move_part(desc->propeller_position, desc, was, growth);
    move_part(desc->rudder_position, desc, was, growth);
    move_part(desc->keel_position, desc, was, growth);
    if (desc->sail.count > 0) {
        move_part(desc->sail.items[0].position, desc, was, growth);
    }
    scale_forces(desc, class, displaced);
    if (class_has_thrust(desc)) {
        desc->top_speed = top_speed_reached(desc, class->constants.taper_ahead);
    }
}
