#include "sim/level/built_seats.h"

#define SEATED_HEIGHT MILLI(900)
#define STANDING_HEIGHT MILLI(1700)
#define SEAT_RADIUS MILLI(20) /* So that a seat on the line between two cells is in both. */

/* The cells round an upright line through a seat, between two heights above it. */
static cell_range cells_over(vec3 seat, decimal block_size, decimal from, decimal to) {
    const vec3 low = {seat.x - SEAT_RADIUS, seat.y + from, seat.z - SEAT_RADIUS};
    const vec3 high = {seat.x + SEAT_RADIUS, seat.y + to, seat.z + SEAT_RADIUS};
    return (cell_range){grid_cell_at(low, block_size),
                        vec3_add(grid_cell_at(high, block_size), (vec3){1, 1, 1})};
}

static bool has_room(const block_grid *grid, decimal block_size, vec3 seat, decimal height) {
    return !grid_any(grid, cells_over(seat, block_size, SEAT_RADIUS, height));
}

/* False if there is no block in the seat's column. */
static bool find_floor(const block_grid *grid, decimal block_size, vec3 *seat) {
    const vec3 wanted = *seat;
    decimal nearest = INT64_MAX;
    for (int64_t layer = grid->low.y; layer < grid->low.y + grid->size.y; layer++) {
        const vec3 floor = {wanted.x, (layer + 1) * block_size, wanted.z};
        if (fixed_abs(floor.y - wanted.y) < nearest &&
            grid_any(grid, cells_over(floor, block_size, -SEAT_RADIUS, -SEAT_RADIUS)) &&
            has_room(grid, block_size, floor, STANDING_HEIGHT)) {
            nearest = fixed_abs(floor.y - wanted.y);
            *seat = floor;
        }
    }
    return nearest != INT64_MAX;
}

vec3 built_seat_place(const block_grid *grid, decimal block_size, vec3 seat) {
    const bool is_borne = grid_any(grid, cells_over(seat, block_size, -SEATED_HEIGHT, 0));
    if ((is_borne && has_room(grid, block_size, seat, SEATED_HEIGHT)) ||
        find_floor(grid, block_size, &seat)) {
        return seat;
    }
    const vec3 block = grid_nearest_block(grid, seat, block_size);
    seat.x = block.x * block_size + block_size / 2;
    seat.z = block.z * block_size + block_size / 2;
    find_floor(grid, block_size, &seat);
    return seat;
}
