#include "sim/people/push.h"

#include "sim/state/boat.h"

/* A person's push is tuned for play, not taken from life: enough to beat friction on a beach, up to
 * a slow walk. Q20. */
#define PUSH_ACCELERATION (10 * ONE(20))
#define PUSH_SPEED ONE(20)

vec3 push_boat(sim_world *world, uint32_t boat, const wall *against, vec3 travel) {
    const vec3 direction = vec3_unit(travel), velocity = boat_velocity_at(world, boat);
    const int64_t into = -vec3_along(travel, against->normal), room = fixed_max(-against->least, 0);
    if (into <= room || vec3_along(direction, against->normal) > -ONE(29) * 3 / 4) {
        return travel;
    }
    const int64_t gain = fixed_clamp(PUSH_SPEED - vec3_along(velocity, direction), 0,
                                     PUSH_ACCELERATION / world->level->desc.tick_rate);
    boat_set_motion(world, boat, vec3_add(velocity, vec3_scale(direction, gain, 30)),
                    boat_spin_at(world, boat));
    BOAT(world, boat, flags) =
        (BOAT(world, boat, flags) & ~BOAT_MOORED) | BOAT_HELD | BOAT_KEPT_AWAKE;
    boat_wake(world, boat);
    return vec3_over(vec3_times(travel, room), into);
}
