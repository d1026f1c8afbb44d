#include "sim/level/hull_design.h"

#include "sim/level/blocks.h"

/* Far more than any cell that is in reach of the hull needs. */
#define FARTHEST_CORNER (2 * GRID_FARTHEST_CELL * UNITS(25))

bool design_of_class(hull_design *design, const class_desc *class, int64_t index,
                     sim_problem *problem) {
    *design = (hull_design){.class = index};
    if (class->blocks.count == 0) {
        return problem_set(problem, "", "the class \"%s\" is not made of blocks", class->name);
    }
    design->corner = blocks_corner(class);
    return grid_from_layers(&design->grid, class->blocks.items, (vec3){0}, problem);
}

void design_encode(const hull_design *design, byte_writer *writer) {
    bytes_put_varint(writer, (uint64_t)design->class);
    bytes_put_signed(writer, design->corner.x);
    bytes_put_signed(writer, design->corner.y);
    bytes_put_signed(writer, design->corner.z);
    grid_encode(&design->grid, writer);
}

bool design_decode(hull_design *design, byte_reader *reader, sim_problem *problem) {
    design->class = (int64_t)bytes_get_up_to(reader, INT32_MAX);
    design->corner.x = fixed_limit(bytes_get_signed(reader), FARTHEST_CORNER);
    design->corner.y = fixed_limit(bytes_get_signed(reader), FARTHEST_CORNER);
    design->corner.z = fixed_limit(bytes_get_signed(reader), FARTHEST_CORNER);
    return grid_decode(&design->grid, reader, problem);
}
