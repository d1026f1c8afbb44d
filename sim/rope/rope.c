#include "sim/rope/rope.h"

#include "sim/world/boat.h"
#include "sim/world/query.h"

/* A rope breaks when it is longer by a twentieth, and this. */
#define LEAST_STRETCH THOUSANDTHS(100, 16)

bool rope_boats(const sim_world *world, const sim_rope *rope, uint32_t *boat, int32_t *other) {
    const int32_t found = world_find(world, ENTITY_BOAT, rope->boat);
    *boat = (uint32_t)found;
    *other = world_find(world, ENTITY_BOAT, rope->other);
    return found >= 0 && *other != found && (*other >= 0 || rope->other == 0);
}

static vec3 near_arm(const boat_rig *rig, const sim_rope *rope) {
    return vec3_add((vec3){rope->x, rope->y, rope->z}, rig->origin);
}

static vec3 far_arm(const boat_rig *rig, const sim_rope *rope) {
    return vec3_add(vec3_shorten((vec3){rope->far_x, rope->far_y, rope->far_z}, 260 * ONE(16)),
                    rig->origin);
}

bool world_rope_ends(const sim_world *world, const sim_rope *rope, vec3 ends[2]) {
    uint32_t boat = 0;
    int32_t other = 0;
    if (!rope_boats(world, rope, &boat, &other)) {
        return false;
    }
    const pose hull = boat_pose_at(world, boat);
    ends[0] = pose_apply(&hull, near_arm(boat_rig_at(world, boat), rope));
    ends[1] = (vec3){rope->far_x, rope->far_y, rope->far_z};
    if (other >= 0) {
        const pose far_hull = boat_pose_at(world, (uint32_t)other);
        ends[1] = pose_apply(&far_hull, far_arm(boat_rig_at(world, (uint32_t)other), rope));
    }
    return true;
}

vec3 rope_span(const sim_world *world, const sim_rope *rope) {
    vec3 ends[2] = {0};
    world_rope_ends(world, rope, ends);
    const vec3 span = vec3_sub(ends[1], ends[0]);
    return (vec3){span.x, rope->anchor != 0 ? 0 : span.y, span.z};
}

static void link_rope(sim_world *world, const sim_rope *rope) {
    world_link(world, ENTITY_ROPE, rope->id, ENTITY_BOAT, rope->boat);
    if (rope->other != 0) {
        world_link(world, ENTITY_ROPE, rope->id, ENTITY_BOAT, rope->other);
    }
}

void rope_remove(sim_world *world, uint32_t index) {
    const sim_rope *rope = world_rope(world, index);
    const sim_id ends[] = {rope->boat, rope->other};
    for (int i = 0; i < 2; i++) {
        const int32_t boat = world_find(world, ENTITY_BOAT, ends[i]);
        if (boat >= 0) {
            boat_wake(world, (uint32_t)boat);
        }
    }
    link_rope(world, rope);
    store_remove(&world->stores[ENTITY_ROPE], index);
}

void rope_untie(sim_world *world, sim_id boat) {
    for (uint32_t i = world_count(world, ENTITY_ROPE); i-- > 0;) {
        if (world_rope(world, i)->boat == boat || world_rope(world, i)->other == boat) {
            rope_remove(world, i);
        }
    }
}

static bool is_overstretched(const sim_world *world, const sim_rope *rope) {
    return rope->breaking_load != 0 &&
           vec3_length(rope_span(world, rope)) > rope->length + rope->length / 20 + LEAST_STRETCH;
}

void ropes_prepare(sim_world *world) {
    for (uint32_t i = 0; i < world_count(world, ENTITY_ROPE);) {
        const sim_rope *rope = world_rope(world, i);
        uint32_t boat = 0;
        int32_t other = 0;
        if (is_overstretched(world, rope)) {
            world_emit(world, (sim_event){.type = EVENT_ROPE_BROKE,
                                          .rope = rope->id,
                                          .boat = rope->boat,
                                          .other = rope->other});
            rope_remove(world, i);
            continue;
        }
        if (rope_boats(world, rope, &boat, &other)) {
            BOAT(world, boat, flags) |= BOAT_HELD;
            BOAT(world, other >= 0 ? (uint32_t)other : boat, flags) |= BOAT_HELD;
        }
        link_rope(world, rope);
        i++;
    }
}

touch rope_touch(const sim_world *world, uint32_t index, body *a, body *b) {
    sim_rope *rope = world_rope(world, index);
    const vec3 span = rope_span(world, rope);
    touch t = {.a = a, .b = b, .normal = vec3_unit(span), .solid = -1, .rope = rope, .count = 1};
    pack(t.points[0].arm_a, near_arm(a->rig, rope));
    pack(t.points[0].arm_b, b != NULL ? far_arm(b->rig, rope) : (vec3){0});
    t.points[0].gap = (int32_t)fixed_limit(rope->length - vec3_length(span), ONE(30));
    return t;
}
