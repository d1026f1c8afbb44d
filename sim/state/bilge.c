#include "sim/state/bilge.h"

#include "sim/state/boat.h"

#define FIELD_OF(name) (offsetof(sim_boat, name) / sizeof(int32_t))

_Static_assert(FIELD_OF(flood_8) - FIELD_OF(flood_2) == MAX_COMPARTMENTS - 2 &&
                   FIELD_OF(hole_8) - FIELD_OF(hole_1) == MAX_HOLES - 1,
               "a boat has a field for each compartment and each hole");

/* Every field is hashed in every tick, and few boats are ever holed, so a hole takes only one. From
 * the lowest bits it has its place in its compartment along x, y and z, that compartment, and the
 * side of a square of its area. */
enum {
    X_BITS = 4,
    Y_BITS = 7,
    Z_BITS = 4,
    COMPARTMENT_BITS = 3,
    SIDE_BITS = 13,
    SIDE_STEPS_PER_M = 500,
};

/* The box of a compartment's part of the hull. */
static bounds space_of(const compiled_class *class, uint32_t index) {
    const compartment *c = &class->compartments.items[index];
    bounds space = class->hull;
    space.middle.z = (c->aft + c->fore) / 2;
    space.half.z = (c->fore - c->aft) / 2;
    return space;
}

static int64_t take_bits(int64_t *packed, int bits) {
    const int64_t value = *packed % ONE(bits);
    *packed >>= bits;
    return value;
}

/* A place is a step from -n to n, so that the middle and both ends are exact. */
static int64_t steps_of(int bits) {
    return ONE(bits - 1) - 1;
}

static int64_t take_place(int64_t *packed, int bits, int64_t middle, int64_t half) {
    const int64_t steps = steps_of(bits);
    return middle + fixed_quotient(fixed_min(take_bits(packed, bits) - steps, steps) * half, steps);
}

static int64_t put_place(int64_t packed, int bits, int64_t from_middle, int64_t half) {
    const int64_t steps = steps_of(bits);
    return packed * ONE(bits) + steps +
           fixed_limit(fixed_quotient(from_middle * steps, fixed_max(half, 1)), steps);
}

static boat_hole unpack_hole(const compiled_class *class, int64_t packed) {
    int64_t rest = packed >> (X_BITS + Y_BITS + Z_BITS);
    const int64_t index =
        fixed_min(take_bits(&rest, COMPARTMENT_BITS), class->compartments.count - 1);
    const bounds space = space_of(class, (uint32_t)index);
    boat_hole hole = {.compartment = (uint32_t)index,
                      .area =
                          fixed_div(rest * rest, (int64_t)SIDE_STEPS_PER_M * SIDE_STEPS_PER_M, 24)};
    hole.point.x = take_place(&packed, X_BITS, space.middle.x, space.half.x);
    hole.point.y = take_place(&packed, Y_BITS, space.middle.y, space.half.y);
    hole.point.z = take_place(&packed, Z_BITS, space.middle.z, space.half.z);
    return hole;
}

static int32_t pack_hole(const compiled_class *class, const boat_hole *hole) {
    const bounds space = space_of(class, hole->compartment);
    const vec3 at = vec3_sub(hole->point, space.middle);
    const int64_t side = fixed_mul(fixed_sqrt(hole->area * ONE(8)), SIDE_STEPS_PER_M, 16);
    int64_t packed =
        fixed_clamp(side, 1, ONE(SIDE_BITS) - 1) * ONE(COMPARTMENT_BITS) + hole->compartment;
    packed = put_place(packed, Z_BITS, at.z, space.half.z);
    packed = put_place(packed, Y_BITS, at.y, space.half.y);
    return (int32_t)put_place(packed, X_BITS, at.x, space.half.x);
}

/* Any values that are in range give a valid bilge. */
bilge bilge_of(const compiled_class *class, const sim_boat *boat) {
    bilge b = {.class = class, .water = {boat->flood}};
    const hull_compartments *all = &b.class->compartments;
    for (uint32_t i = 1; i < all->count; i++) {
        b.water[i] = fixed_min(boat->fields[FIELD_OF(flood_2) + i - 1],
                               fixed_min(b.water[0], all->items[i].room));
        b.water[0] -= b.water[i];
    }
    if (all->count > 1) {
        b.water[0] = fixed_min(b.water[0], all->items[0].room);
    }
    for (const int32_t *packed = &boat->fields[FIELD_OF(hole_1)];
         b.hole_count < MAX_HOLES && packed[b.hole_count] != 0; b.hole_count++) {
        b.holes[b.hole_count] = unpack_hole(b.class, packed[b.hole_count]);
    }
    return b;
}

bilge bilge_at(const sim_world *world, uint32_t index) {
    sim_boat boat;
    world_read(world, ENTITY_BOAT, index, boat.fields);
    return bilge_of(boat_class_at(world, index), &boat);
}

static int32_t *field_at(sim_world *world, uint32_t index, size_t field) {
    return store_field(&world->stores[ENTITY_BOAT], index, (uint32_t)field);
}

void bilge_store(sim_world *world, uint32_t index, const bilge *b) {
    ASSERT(bilge_total(b) <= ONE(24));
    BOAT(world, index, flood) = (int32_t)bilge_total(b);
    for (uint32_t i = 1; i < MAX_COMPARTMENTS; i++) {
        *field_at(world, index, FIELD_OF(flood_2) + i - 1) = (int32_t)b->water[i];
    }
}

void bilge_store_holes(sim_world *world, uint32_t index, const bilge *b) {
    for (uint32_t i = 0; i < MAX_HOLES; i++) {
        *field_at(world, index, FIELD_OF(hole_1) + i) =
            i < b->hole_count ? pack_hole(b->class, &b->holes[i]) : 0;
    }
}

int64_t bilge_total(const bilge *b) {
    int64_t total = 0;
    for (int i = 0; i < MAX_COMPARTMENTS; i++) {
        total += b->water[i];
    }
    return total;
}

/* In both, each compartment takes its part of what the others have left, so nothing is lost. */

void bilge_drain(bilge *b, int64_t amount) {
    int64_t total = bilge_total(b);
    amount = fixed_min(amount, total);
    for (int i = 0; amount > 0; i++) {
        const int64_t part = fixed_quotient(amount * b->water[i], total);
        total -= b->water[i];
        b->water[i] -= part;
        amount -= part;
    }
}

void bilge_fill(bilge *b, int64_t amount) {
    int64_t total = ONE(24) - bilge_total(b);
    amount = fixed_min(amount, total);
    for (int i = 0; amount > 0; i++) {
        const int64_t room = b->class->compartments.items[i].room - b->water[i];
        const int64_t part = fixed_quotient(amount * room, total);
        total -= room;
        b->water[i] += part;
        amount -= part;
    }
}
