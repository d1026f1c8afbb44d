#include "sim/level/compartments.h"

#define LEAST_ROOM (ONE(24) / 10000)

static int64_t bulkhead_z(const class_desc *desc, uint32_t index) {
    return decimal_to_fixed(desc->bulkheads.items[index].z, 16);
}

/* Checks the bulkheads, and lists their indices from the bow. */
static bool sort_bulkheads(const hull_form *form, const class_desc *desc, uint32_t *order,
                           sim_problem *problem) {
    for (uint32_t i = 0; i < desc->bulkheads.count; i++) {
        const int64_t z = bulkhead_z(desc, i);
        if (z <= form->whole.low.z || z >= form->whole.high.z) {
            problem_set(problem, "", "is outside the hull: it must be between %s and %s m, not %s",
                        metres_spell(form->whole.low.z).text, metres_spell(form->whole.high.z).text,
                        decimal_spell(desc->bulkheads.items[i].z).text);
            return problem_within(problem, "bulkheads[%u]", (unsigned)i);
        }
        uint32_t at = i;
        for (; at > 0 && bulkhead_z(desc, order[at - 1]) < z; at--) {
            order[at] = order[at - 1];
        }
        order[at] = i;
    }
    return true;
}

/* Half the side of a box with a Q24 variance. */
static int64_t half_side(int64_t variance) {
    return fixed_max(fixed_sqrt(3 * variance * ONE(8)), 1);
}

bool compartments_build(hull_compartments *all, const hull_form *form, const class_desc *desc,
                        vec3 origin, sim_problem *problem) {
    uint32_t order[CLASS_MAX_BULKHEADS] = {0};
    if (!sort_bulkheads(form, desc, order, problem)) {
        return false;
    }
    const uint32_t walls = desc->bulkheads.count;
    const int64_t volume = fixed_max(hull_form_measure(form, form->whole).volume, 1);
    *all = (hull_compartments){.count = walls + 1,
                               .volume = fixed_max(fixed_round(volume, VOLUME_BITS - 16), 1)};
    int64_t room_left = ONE(24);
    form_box space = form->whole;
    for (uint32_t i = 0; i <= walls; i++) {
        space.low.z = i < walls ? bulkhead_z(desc, order[i]) : form->whole.low.z;
        const form_measure m = hull_form_measure(form, space);
        const int64_t room = i < walls ? fixed_ratio(m.volume, volume, 24) : room_left;
        if (room < LEAST_ROOM) {
            problem_set(problem, "", "leaves no room between %s and %s m: move it, or take it out",
                        metres_spell(space.low.z).text, metres_spell(space.high.z).text);
            return problem_within(problem, "bulkheads[%u]", (unsigned)order[i < walls ? i : i - 1]);
        }
        all->items[i] = (compartment){
            .tank = {vec3_add(m.centroid, origin),
                     {half_side(m.variance.x), half_side(m.variance.y), half_side(m.variance.z)}},
            .aft = space.low.z + origin.z,
            .fore = space.high.z + origin.z,
            .room = room};
        room_left -= room;
        space.high.z = space.low.z;
    }
    return true;
}

uint32_t compartments_find(const hull_compartments *all, int64_t z) {
    uint32_t index = 0;
    while (index + 1 < all->count && z < all->items[index].aft) {
        index++;
    }
    return index;
}
