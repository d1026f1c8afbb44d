/* A hull is measured and compiled as a class is, about the middle of its own waterline. It is then
 * moved to where its design has it in the boat's frame. */
#include "sim/level/built_class.h"

#include "sim/level/block_boxes.h"
#include "sim/level/blocks.h"
#include "sim/level/built_drive.h"
#include "sim/level/built_seats.h"
#include "sim/level/voxels.h"

#include <stdlib.h>
#include <string.h>

/* A hull that would float deeper than this share of its volume is compiled as if it floated there,
 * and then given only the lift that it really has. */
#define DEEPEST_SHARE THOUSANDTHS(950, 16)
#define LEAST_CAPACITY (ONE(24) / 8)

enum {
    STEADYING_ROUNDS = 6
};

typedef struct hull_builder {
    compiled_class *class;
    class_desc *desc;
    const compiled_class *base;
    const block_grid *grid;
    decimal block_size;
    cell_range extent;
    vec3 corner;      /* Of cell 0, from the middle of the hull's own waterline. */
    vec3 base_corner; /* The same for the class. */
    cell_range *boxes;
    uint32_t box_count;
    hull_form form;
    int64_t capacity; /* Q24, if it floats deeper than it is compiled for; otherwise 0. */
} hull_builder;

static const sim_field *setting(const char *name) {
    return schema_find(class_desc_schema(), name);
}

static vec3 vec3_of(const decimal values[3]) {
    return (vec3){values[0], values[1], values[2]};
}

static void store_point(decimal values[3], vec3 point) {
    values[0] = point.x;
    values[1] = point.y;
    values[2] = point.z;
}

/* ---- Size and weight ---- */

static bool check_size(const hull_builder *b, vec3 corner, sim_problem *problem) {
    const vec3 size = vec3_times(vec3_sub(b->extent.high, b->extent.low), b->block_size);
    const decimal reach = setting("center_of_mass")->max;
    if (size.x > setting("beam")->max || size.y > setting("height")->max ||
        size.z > setting("length")->max) {
        return problem_set(problem, "",
                           "the hull would be %s by %s by %s m, and must fit within 100 by 60 by "
                           "250 m",
                           decimal_spell(size.x).text, decimal_spell(size.y).text,
                           decimal_spell(size.z).text);
    }
    return (vec3_largest(design_to_hull(corner, vec3_times(b->extent.low, b->block_size))) <=
                reach &&
            vec3_largest(design_to_hull(corner, vec3_times(b->extent.high, b->block_size))) <=
                reach) ||
           problem_set(problem, "", "a block must be within %s m of the boat's position",
                       decimal_spell(reach).text);
}

/* Of the blocks in the layers below `end`, as blocks.h counts them. */
static block_tally tally_below(const hull_builder *b, int64_t end, bool by_weight) {
    cell_range range = b->extent;
    range.high.y = fixed_min(range.high.y, end);
    block_tally tally = {0};
    vec3 cell = range.low;
    do {
        const uint8_t weight = b->grid->weights[grid_index(b->grid, cell)];
        if (weight != 0) {
            const vec3 at = vec3_sub(cell, range.low);
            blocks_count(&tally, (vec3){-at.x, at.y, -at.z}, by_weight ? weight : 1);
        }
    } while (cell_range_next(&range, &cell));
    return tally;
}

static hull_box box_of(const hull_builder *b, cell_range cells) {
    hull_box box;
    const vec3 twice_middle = vec3_times(vec3_add(cells.low, cells.high), b->block_size);
    store_point(box.center, design_to_hull(b->corner, vec3_over(twice_middle, 2)));
    store_point(box.size, vec3_times(vec3_sub(cells.high, cells.low), b->block_size));
    return box;
}

static bool build_form(hull_builder *b) {
    bounds *boxes = malloc((b->box_count + 1) * sizeof *boxes);
    for (uint32_t i = 0; boxes != NULL && i < b->box_count; i++) {
        const hull_box box = box_of(b, b->boxes[i]);
        boxes[i] = (bounds){vec3_from_decimals(box.center, 16), vec3_from_decimals(box.size, 15)};
    }
    const bool built = boxes != NULL &&
                       voxels_build_form(&b->form, boxes, b->box_count, VOXELS_MAX_PLANES) &&
                       hull_form_join_pieces(&b->form);
    free(boxes);
    return built;
}

static void lower_form(hull_form *form, int64_t by) {
    for (uint32_t i = 0; i <= form->count; i++) {
        form_box *piece = i < form->count ? &form->pieces[i] : &form->whole;
        piece->low.y -= by;
        piece->high.y -= by;
    }
}

/* A block displaces what it does in the class, so a class that gives its draught keeps its trim.
 * The form has its bottom at 0, and ends with its waterline there. */
static void find_draught(hull_builder *b, int64_t weight) {
    const class_desc *was = b->base->desc;
    const int64_t each = b->base->displaced.volume / (was->mass / was->blocks.items[0].mass);
    const int64_t needed = fixed_clamp(each, 1, ONE(61) / weight) * weight;
    const int64_t whole = hull_form_volume(&b->form);
    const int64_t most = fixed_round(whole, 16) * DEEPEST_SHARE;
    const int64_t waterline = hull_form_waterline(&b->form, fixed_min(needed, most));
    b->capacity = needed > most ? fixed_max(fixed_ratio(whole, needed, 24), LEAST_CAPACITY) : 0;
    b->desc->draught = fixed_max(decimal_from_fixed(waterline, 16), setting("draught")->min);
    b->corner.y -= b->desc->draught;
    lower_form(&b->form, decimal_to_fixed(b->desc->draught, 16));
}

static void hold_to_range(class_desc *desc, const char *name) {
    const sim_field *field = setting(name);
    for (decimal *value = field_values(field, desc), *end = value + field->count; value < end;
         value++) {
        *value = fixed_clamp(*value, field->min, field->max);
    }
}

static void weigh(hull_builder *b) {
    const block_tally all = tally_below(b, b->extent.high.y, true);
    find_draught(b, all.weight);
    const int64_t wet_layers = (b->desc->draught + b->block_size - 1) / b->block_size;
    const block_tally wet = tally_below(b, b->extent.low.y + wet_layers, false);
    blocks_set_measures(b->desc, &all, &wet);
    hold_to_range(b->desc, "mass");
    hold_to_range(b->desc, "gyration");
}

/* ---- What the class places on its blocks ---- */

static vec3 cells_of_class_point(const hull_builder *b, const decimal point[3]) {
    return design_to_cells(b->base_corner, vec3_of(point));
}

/* The class's own boxes, such as a mast, stay while there is a block under them. */
static bool list_boxes(hull_builder *b) {
    const class_desc *was = b->base->desc;
    hull_box *boxes = malloc((b->box_count + was->boxes.count + 1) * sizeof *boxes);
    uint32_t count = 0;
    for (; boxes != NULL && count < b->box_count; count++) {
        boxes[count] = box_of(b, b->boxes[count]);
    }
    for (uint32_t i = 0; boxes != NULL && i < was->boxes.count; i++) {
        const vec3 at = cells_of_class_point(b, was->boxes.items[i].center);
        const vec3 cell = grid_cell_at(at, b->block_size);
        if (grid_any(b->grid, (cell_range){{cell.x, b->extent.low.y, cell.z},
                                           {cell.x + 1, b->extent.high.y, cell.z + 1}})) {
            boxes[count] = was->boxes.items[i];
            store_point(boxes[count++].center, design_to_hull(b->corner, at));
        }
    }
    b->desc->boxes.items = boxes;
    b->desc->boxes.count = count;
    return boxes != NULL;
}

static void place_seats(const hull_builder *b) {
    for (seat_desc *seat = b->desc->seats.items; seat < b->desc->seats.items + b->desc->seats.count;
         seat++) {
        const vec3 at =
            built_seat_place(b->grid, b->block_size, cells_of_class_point(b, seat->position));
        store_point(seat->position, design_to_hull(b->corner, at));
    }
}

static void place_bulkheads(const hull_builder *b) {
    const class_desc *was = b->base->desc;
    b->desc->bulkheads.count = 0;
    for (uint32_t i = 0; i < was->bulkheads.count; i++) {
        const decimal z = was->bulkheads.items[i].z - b->base_corner.z + b->corner.z;
        if (2 * fixed_abs(z) + b->block_size <= b->desc->length) {
            b->desc->bulkheads.items[b->desc->bulkheads.count++].z = z;
        }
    }
}

/* ---- Compiling ---- */

/* What would refuse a class only calms a built hull: it loses its bulkheads, or is slower to turn.
 */
static bool compile_steadily(hull_builder *b, uint32_t tick_rate, sim_problem *problem) {
    sim_problem cause = {0};
    for (int round = 0; round < STEADYING_ROUNDS; round++) {
        if (class_compile_afloat(b->class, b->desc, &b->form, tick_rate, &cause)) {
            return true;
        }
        compiled_class_free(b->class);
        *b->class = (compiled_class){0};
        if (strncmp(cause.path, "bulkheads", strlen("bulkheads")) == 0) {
            b->desc->bulkheads.count = 0;
            continue;
        }
        store_point(b->desc->gyration, vec3_over(vec3_times(vec3_of(b->desc->gyration), 3), 2));
        hold_to_range(b->desc, "gyration");
    }
    return problem_set(problem, "", "the hull could not float steadily: its %s%s%.180s", cause.path,
                       cause.path[0] != '\0' ? " " : "class ", cause.message);
}

static void hide_inner_faces(const hull_builder *b) {
    for (uint32_t i = 0; i < b->box_count; i++) {
        const convex *part = &b->class->shape.parts[i];
        for (convex_face *face = part->faces; face < part->faces + part->face_count; face++) {
            const vec3 out = vec3_round(face->normal, 30);
            face->hidden =
                block_boxes_face_is_covered(b->grid, b->boxes[i], (vec3){-out.x, out.y, -out.z});
        }
    }
}

static void move_point(decimal point[3], vec3 by) {
    store_point(point, vec3_add(vec3_of(point), by));
}

/* The compiled points are from the centre of mass, so only the origin changes among those. */
static void move_into_frame(compiled_class *class, class_desc *desc, vec3 middle) {
    class->amidships = vec3_from_decimals((decimal[]){middle.x, middle.y, middle.z}, 16);
    class->origin = vec3_sub(class->origin, class->amidships);
    class->waterline += class->amidships.y;
    decimal *points[] = {desc->center_of_mass, desc->propeller_position, desc->rudder_position,
                         desc->keel_position, desc->sail.items[0].position};
    for (size_t i = 0; i < sizeof points / sizeof *points; i++) {
        move_point(points[i], middle);
    }
    for (uint32_t i = 0; i < desc->seats.count; i++) {
        move_point(desc->seats.items[i].position, middle);
    }
}

static bool compile(hull_builder *b, uint32_t tick_rate, sim_problem *problem) {
    b->boxes = block_boxes_merge(b->grid, &b->box_count);
    if (b->boxes == NULL || !build_form(b)) {
        return problem_set(problem, "", "does not fit in memory");
    }
    weigh(b);
    if (!list_boxes(b)) {
        return problem_set(problem, "", "does not fit in memory");
    }
    place_seats(b);
    place_bulkheads(b);
    form_box under = b->form.whole;
    under.high.y = 0;
    const form_measure displaced = hull_form_measure(&b->form, under);
    built_drive_fit(b->desc, b->base, &displaced);
    if (!compile_steadily(b, tick_rate, problem)) {
        return false;
    }
    hide_inner_faces(b);
    hull_constants *k = &b->class->constants;
    k->taper_ahead = b->base->constants.taper_ahead;
    k->taper_astern = b->base->constants.taper_astern;
    k->taper_boosted = b->base->constants.taper_boosted;
    b->class->capacity = b->capacity != 0 ? b->capacity : b->class->capacity;
    k->features |= b->class->capacity < ONE(24) ? FEATURE_OVERWEIGHT : 0;
    return true;
}

bool built_class_compile(compiled_class *class, class_desc *desc, const compiled_class *base,
                         const hull_design *design, uint32_t tick_rate, sim_problem *problem) {
    *class = (compiled_class){0};
    *desc = *base->desc;
    memset(&desc->boxes, 0, sizeof desc->boxes);
    memset(&desc->blocks.items[0].layers, 0, sizeof desc->blocks.items[0].layers);
    if (!record_copy(sail_desc_schema(), desc->sail.items, base->desc->sail.items)) {
        return problem_set(problem, "", "does not fit in memory");
    }
    if (desc->blocks.count == 0) {
        return problem_set(problem, "", "the class \"%s\" is not made of blocks", desc->name);
    }
    desc->buoyancy = BUOYANCY_VOLUME;
    hull_builder b = {class,
                      desc,
                      base,
                      &design->grid,
                      desc->blocks.items[0].size,
                      grid_extent(&design->grid),
                      .base_corner = base->corner};
    const vec3 twice = vec3_times(vec3_add(b.extent.low, b.extent.high), b.block_size);
    b.corner = (vec3){twice.x / 2, -b.extent.low.y * b.block_size, twice.z / 2};
    const bool compiled =
        check_size(&b, design->corner, problem) && compile(&b, tick_rate, problem);
    if (compiled) {
        move_into_frame(class, desc, vec3_sub(design->corner, b.corner));
        class->corner = design->corner;
    }
    free(b.boxes);
    hull_form_free(&b.form);
    free(desc->boxes.items);
    memset(&desc->boxes, 0, sizeof desc->boxes);
    return compiled;
}
