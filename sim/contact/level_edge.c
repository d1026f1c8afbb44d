#include "sim/contact/level_edge.h"

#include "sim/state/boat.h"

/* The turn is as fast as moves the hull's ends at this speed, Q16 m/s, up to a rate in Q22 rad/s.
 */
#define TURNING_SPEED (5 * ONE(16))
#define FASTEST_TURN THOUSANDTHS(1200, 22)

/* The turn is over at 30 degrees off the edge. */
#define DRIVES_AWAY THOUSANDTHS(500, 30)

/* Beyond its own length from the edge, a boat has this much farther to go to be clear. */
#define CLEARANCE (5 * ONE(16))

void level_edge_meet(manifold *t) {
    const basis *axes = &t->a->frame.axes;
    const vec3 arm = basis_apply(axes, unpack(t->points[0].arm_a));
    pack(t->points[0].arm_a, basis_undo(axes, (vec3){arm.x, 0, arm.z}));
    t->friction = 0;
    t->kind = MANIFOLD_LEVEL_EDGE;
}

/* Along one axis: 1 or -1 away from the nearer edge, or 0 if that is far off. */
static int64_t away_from_edge(int64_t at, int64_t half_size, int64_t near) {
    return half_size - fixed_abs(at) > near ? 0 : at > 0 ? -1 : 1;
}

void level_edge_turn_back(sim_world *world, uint32_t boat) {
    const tick_constants *tick = &world->level->tick;
    const pose hull = boat_pose_at(world, boat);
    const int64_t radius = boat_class_at(world, boat)->radius, near = 2 * radius + CLEARANCE;
    const int32_t throttle = BOAT(world, boat, throttle);
    vec3 inward = {away_from_edge(hull.origin.x, tick->half_width, near), 0,
                   away_from_edge(hull.origin.z, tick->half_depth, near)};
    inward = vec3_unit(vec3_times(inward, ONE(16)));
    const vec3 way = throttle < 0 ? vec3_negate(hull.axes.z) : hull.axes.z;
    const int64_t enough = inward.x != 0 && inward.z != 0 ? THOUSANDTHS(900, 30) : DRIVES_AWAY;
    const bool under_way = throttle != 0 && hull.axes.y.y > ONE(29) &&
                           (BOAT(world, boat, flags) & (BOAT_AFLOAT | BOAT_ROLLING)) != 0;
    vec3 spin = boat_spin_at(world, boat);
    if (!under_way || vec3_largest(inward) == 0 || vec3_along(way, inward) > enough) {
        BOAT(world, boat, flags) &= ~BOAT_TURNING_BACK;
        return;
    }
    const int64_t rate = fixed_min(fixed_div(TURNING_SPEED, radius, 22), FASTEST_TURN);
    spin.y = vec3_cross(way, inward).y > 0 ? rate : -rate;
    boat_set_motion(world, boat, boat_velocity_at(world, boat), spin);
}
