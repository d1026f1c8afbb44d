/* Which id a new thing gets, and where there is room for a new boat. */
#include "sim/decide/decide.h"
#include "sim/world/boat.h"
#include "sim/world/query.h"

#define KEEL_CLEARANCE THOUSANDTHS(100, 16)
#define BERTH_CLEARANCE ONE(16)

enum {
    EVEN_RINGS = 48 /* Farther out, rings spread apart, so a search of any level is soon over. */
};

sim_id decide_id(const sim_world *world, entity_kind kind) {
    const entity_store *store = &world->stores[kind];
    uint32_t slot = 0;
    while (slot < store->count && id_slot(store_id(store, slot)) == slot) {
        slot++;
    }
    return store->count < store->capacity ? id_make(slot, decide_generation(world)) : 0;
}

uint32_t decide_generation(const sim_world *world) {
    /* The first generation is the level's own. */
    return 2 + (uint32_t)(world->tick % (ID_MAX_GENERATION - 1));
}

int32_t decide_depth_needed(const sim_level *level, uint32_t class) {
    const boat_rig *rig = &level->rigs[class];
    return (int32_t)(rig->origin.y - rig->box.middle.y + rig->box.half.y + KEEL_CLEARANCE);
}

/* How far a hull reaches on the map, whichever way it turns. */
static int64_t swing_of(const boat_rig *rig) {
    return vec3_length((vec3){rig->box.half.x, 0, rig->box.half.z});
}

/* Sounds a grid over the circle that the hull would swing in. */
static bool deep_enough(const sim_world *world, uint32_t class, vec3 at) {
    const int64_t swing = swing_of(&world->level->rigs[class]),
                  needed = decide_depth_needed(world->level, class);
    if (fixed_abs(at.x) + swing > world->level->tick.half_width ||
        fixed_abs(at.z) + swing > world->level->tick.half_depth) {
        return false;
    }
    const sim_probe middle = world_probe(world, (int32_t)at.x, (int32_t)at.z);
    for (int64_t i = 0; middle.depth >= needed && i < 25; i++) {
        const int64_t east = i % 5 - 2, south = i / 5 - 2;
        const sim_probe probe = world_probe(world, (int32_t)(at.x + east * swing / 2),
                                            (int32_t)(at.z + south * swing / 2));
        if (east * east + south * south <= 5 &&
            (probe.depth < needed || probe.surface != middle.surface)) {
            return false;
        }
    }
    return middle.depth >= needed;
}

static bool clear_of_boats(const sim_world *world, int64_t radius, vec3 at) {
    for (uint32_t i = 0; i < world_boat_count(world); i++) {
        const int64_t reach = radius + boat_rig_at(world, i)->radius + BERTH_CLEARANCE;
        const vec3 apart = {BOAT(world, i, x) - at.x, 0, BOAT(world, i, z) - at.z};
        if ((BOAT(world, i, flags) & BOAT_SUNK) == 0 && vec3_largest(apart) < reach &&
            vec3_length(apart) < reach) {
            return false;
        }
    }
    return true;
}

bool decide_spawn_spot(const sim_world *world, spawn_command *spawn) {
    const uint32_t class = (uint32_t)spawn->class;
    const int64_t radius = world->level->rigs[class].radius;
    const int64_t farthest =
        2 * vec3_length((vec3){world->level->tick.half_width, 0, world->level->tick.half_depth});
    const vec3 wanted = place_to_vec3(spawn->at);
    for (int64_t distance = 0; distance <= farthest;) {
        const int64_t spacing = fixed_max(radius, distance / EVEN_RINGS);
        const int64_t spots = fixed_max(1, 6 * distance / spacing);
        for (int64_t i = 0; i < spots; i++) {
            /* Abeam first, so that boats at one spawn line up side by side. */
            const angle bearing =
                angle_from_degrees(spawn->heading) + FULL_TURN / 4 + FULL_TURN * i / spots;
            const vec3 at = vec3_add(wanted, vec3_scale(heading_vector(bearing), distance, 30));
            if (clear_of_boats(world, radius, at) && deep_enough(world, class, at)) {
                if (distance > 0) {
                    vec3_to_decimals(at, 16, spawn->at);
                    spawn->at[1] = UNSET;
                }
                return true;
            }
        }
        distance += spacing;
    }
    return false;
}
