#include "sim/state/boat.h"

static quat widen(int64_t x, int64_t y, int64_t z, int64_t w) {
    return (quat){x * ONE(6), y * ONE(6), z * ONE(6), w * ONE(6)};
}

quat boat_orientation_at(const sim_world *world, uint32_t index) {
    return widen(BOAT(world, index, qx), BOAT(world, index, qy), BOAT(world, index, qz),
                 BOAT(world, index, qw));
}

FLATTENED pose boat_pose_at(const sim_world *world, uint32_t index) {
    return (pose){boat_center_at(world, index), quat_to_basis(boat_orientation_at(world, index))};
}

pose boat_pose(const sim_boat *boat) {
    return (pose){{boat->x, boat->y, boat->z},
                  quat_to_basis(widen(boat->qx, boat->qy, boat->qz, boat->qw))};
}

void boat_set_center(sim_world *world, uint32_t index, vec3 center) {
    BOAT(world, index, x) = (int32_t)fixed_limit(center.x, world->level->tick.half_width);
    BOAT(world, index, y) = (int32_t)fixed_limit(center.y, MAX_ALTITUDE_M * ONE(16));
    BOAT(world, index, z) = (int32_t)fixed_limit(center.z, world->level->tick.half_depth);
}

void boat_set_orientation(sim_world *world, uint32_t index, quat orientation) {
    BOAT(world, index, qx) = (int32_t)fixed_round(orientation.x, 6);
    BOAT(world, index, qy) = (int32_t)fixed_round(orientation.y, 6);
    BOAT(world, index, qz) = (int32_t)fixed_round(orientation.z, 6);
    BOAT(world, index, qw) = (int32_t)fixed_round(orientation.w, 6);
}

void boat_set_motion(sim_world *world, uint32_t index, vec3 velocity, vec3 spin) {
    const vec3 held = vec3_shorten(velocity, MAX_SPEED_MPS * ONE(20));
    BOAT(world, index, vx) = (int32_t)held.x;
    BOAT(world, index, vy) = (int32_t)held.y;
    BOAT(world, index, vz) = (int32_t)held.z;
    BOAT(world, index, spin_x) = (int32_t)fixed_limit(spin.x, MAX_SPIN_RADPS * ONE(22));
    BOAT(world, index, spin_y) = (int32_t)fixed_limit(spin.y, MAX_SPIN_RADPS * ONE(22));
    BOAT(world, index, spin_z) = (int32_t)fixed_limit(spin.z, MAX_SPIN_RADPS * ONE(22));
}

void boat_wake(sim_world *world, uint32_t index) {
    BOAT(world, index, flags) &= ~BOAT_ASLEEP;
    BOAT(world, index, calm_ticks) = 0;
}

void boat_change_flags(sim_world *world, uint32_t index, int32_t set, int32_t clear) {
    const int32_t before = BOAT(world, index, flags);
    BOAT(world, index, flags) = (before & ~clear) | set;
    boat_wake(world, index);
    boat_report_flags(world, index, before);
}

void boat_report_flags(sim_world *world, uint32_t index, int32_t before) {
    static const struct {
        boat_flag flag;
        bool raised;
        event_type type;
    } changes[] = {
        {BOAT_MOORED, true, EVENT_MOORED},     {BOAT_MOORED, false, EVENT_CAST_OFF},
        {BOAT_CAPSIZED, true, EVENT_CAPSIZED}, {BOAT_CAPSIZED, false, EVENT_RIGHTED},
        {BOAT_BURNING, false, EVENT_FIRE_OUT}, {BOAT_WRECKED, true, EVENT_WRECKED},
        {BOAT_SUNK, true, EVENT_SUNK},
    };
    const int32_t now = BOAT(world, index, flags);
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        const int32_t changed = changes[i].raised ? now & ~before : before & ~now;
        if ((changed & (int32_t)changes[i].flag) != 0) {
            world_emit(world, (sim_event){.type = changes[i].type, .boat = BOAT(world, index, id)});
        }
    }
}

bool boat_is_tuned(const sim_boat *boat) {
    return boat->lightness != ONE(16) || boat->pace != ONE(16) || boat->thrust != ONE(16) ||
           boat->steering != ONE(16) || boat->grip != ONE(16);
}

void boat_note_tuning(sim_world *world, uint32_t index) {
    sim_boat boat;
    world_read(world, ENTITY_BOAT, index, boat.fields);
    boat_change_flags(world, index, boat_is_tuned(&boat) ? BOAT_TUNED : 0, BOAT_TUNED);
}

void boat_hurt(sim_world *world, uint32_t index, int64_t amount) {
    ASSERT(amount >= 0);
    BOAT(world, index, health) = (int32_t)fixed_max(0, BOAT(world, index, health) - amount);
    boat_wake(world, index);
}
