/* What lies at a point of the map, and which bodies of water there are. */
#include "sim/query/bed.h"
#include "sim/query/query.h"
#include "sim/query/waters.h"
#include "sim/state/solids.h"
#include "sim/state/world_data.h"

static void probe_solids(const sim_world *world, int64_t x, int64_t z, sim_probe *probe) {
    solid_walk walk;
    solid_walk_start(&walk, &world->environment, (bounds){{x, 0, z}, {0, ONE(32), 0}});
    for (const sim_solid *item; (item = solid_walk_next(&walk)) != NULL;) {
        const bounds box = solid_bounds(item);
        const int64_t above = box.middle.y + box.half.y + ONE(16),
                      drop = 2 * (box.half.y + ONE(16));
        convex_span span;
        if (!shape_raycast(&item->shape, pose_undo(&item->frame, (vec3){x, above, z}),
                           pose_undo(&item->frame, (vec3){x, above - drop, z}), &span)) {
            continue;
        }
        const int64_t top = fixed_limit(above - fixed_mul(drop, span.enter, 30), INT32_MAX);
        if (probe->solid < 0 || top > probe->solid_top) {
            probe->solid = (int32_t)walk.index;
            probe->solid_top = (int32_t)top;
            probe->solid_bottom =
                (int32_t)fixed_limit(above - fixed_mul(drop, span.leave, 30), INT32_MAX);
        }
    }
}

sim_probe world_probe(const sim_world *world, int32_t x, int32_t z) {
    sim_probe probe = {.ground = (int32_t)bed_height(world, x, z), .solid = -1};
    const water_body *water = water_topmost(world, x, z);
    if (water != NULL && water->now.surface > probe.ground) {
        probe.ground = (int32_t)fixed_max(probe.ground, water->now.floor);
        probe.water = water->id;
        probe.lava = water->desc.kind == WATER_LAVA;
        probe.surface = water->now.surface;
        probe.depth = water->now.surface - probe.ground;
    }
    probe_solids(world, x, z, &probe);
    return probe;
}

uint32_t world_water_count(const sim_world *world) {
    return world->environment.water_count;
}

const water_desc *world_water_at(const sim_world *world, uint32_t index, sim_id *id) {
    ASSERT(index < world_water_count(world));
    if (id != NULL) {
        *id = world->environment.waters[index].id;
    }
    return &world->environment.waters[index].desc;
}

bool world_has_water(const sim_world *world, sim_id id) {
    return environment_find_water(&world->environment, id) >= 0;
}
