/* One boat at a time, for the code outside the kernel. */
#ifndef SIM_STATE_BOAT_H
#define SIM_STATE_BOAT_H

#include "sim/state/world_data.h"

/* For a built boat, that of its own hull. */
static inline const compiled_class *boat_class_at(const sim_world *world, uint32_t index) {
    return additions_class_of(&world->environment.additions, BOAT(world, index, id),
                              BOAT(world, index, class));
}

static inline vec3 boat_center_at(const sim_world *world, uint32_t index) {
    return (vec3){BOAT(world, index, x), BOAT(world, index, y), BOAT(world, index, z)};
}

static inline vec3 boat_velocity_at(const sim_world *world, uint32_t index) {
    return (vec3){BOAT(world, index, vx), BOAT(world, index, vy), BOAT(world, index, vz)};
}

static inline vec3 boat_spin_at(const sim_world *world, uint32_t index) {
    return (vec3){BOAT(world, index, spin_x), BOAT(world, index, spin_y),
                  BOAT(world, index, spin_z)};
}

/* With its cargo, Q16 kg. */
static inline int64_t boat_mass_at(const sim_world *world, uint32_t index) {
    return boat_class_at(world, index)->mass + BOAT(world, index, cargo) * ONE(16);
}

/* A cube that holds the hull however it is turned. */
static inline bounds boat_sphere_at(const sim_world *world, uint32_t index) {
    const int64_t radius = boat_class_at(world, index)->radius;
    return (bounds){boat_center_at(world, index), {radius, radius, radius}};
}

quat boat_orientation_at(const sim_world *world, uint32_t index);

/* The hull's frame, about its centre of mass. */
pose boat_pose_at(const sim_world *world, uint32_t index);
pose boat_pose(const sim_boat *boat);

/* These clamp their arguments to the limits of the state. */
void boat_set_center(sim_world *world, uint32_t index, vec3 center);
void boat_set_orientation(sim_world *world, uint32_t index, quat orientation);
void boat_set_motion(sim_world *world, uint32_t index, vec3 velocity, vec3 spin);

void boat_wake(sim_world *world, uint32_t index);

/* For commands: sets and clears flags, gives the events for those changes, and wakes the boat. */
void boat_change_flags(sim_world *world, uint32_t index, int32_t set, int32_t clear);

/* Gives the events for every flag that is no longer as it was. */
void boat_report_flags(sim_world *world, uint32_t index, int32_t before);

/* The flags whose changes the step must act on. */
#define BOAT_REPORTED_FLAGS \
    (BOAT_MOORED | BOAT_CAPSIZED | BOAT_BURNING | BOAT_WRECKED | BOAT_AWASH | BOAT_SUNK)

/* Whether a state has cargo or multipliers, and so needs BOAT_TUNED. */
bool boat_is_tuned(const sim_boat *boat);
void boat_note_tuning(sim_world *world, uint32_t index);

/* Lowers health by a Q24 amount. */
void boat_hurt(sim_world *world, uint32_t index, int64_t amount);

#endif
