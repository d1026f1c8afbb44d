#include "sim/query/load.h"

#include "sim/query/classes.h"

load_reading boat_read_load(const sim_world *world, const sim_boat *boat) {
    const bilge b = bilge_of(world_class_of(world, boat), boat);
    const hull_compartments *all = &b.class->compartments;
    const vec3 origin = b.class->origin;
    load_reading load = {.cargo_at =
                             vec3_sub((vec3){boat->cargo_x, boat->cargo_y, boat->cargo_z}, origin),
                         .compartment_count = all->count,
                         .hole_count = b.hole_count};
    for (uint32_t i = 0; i < all->count; i++) {
        const compartment *c = &all->items[i];
        load.compartments[i] = (compartment_reading){c->aft - origin.z, c->fore - origin.z,
                                                     fixed_mul(all->volume, c->room, 24),
                                                     fixed_div(b.water[i], c->room, 24)};
    }
    for (uint32_t i = 0; i < b.hole_count; i++) {
        load.holes[i] = b.holes[i];
        load.holes[i].point = vec3_sub(b.holes[i].point, origin);
    }
    return load;
}
