#include "sim/hull/wheels.h"

#include "sim/query/waters.h"
#include "sim/state/boat.h"

/* Shares of the draught, Q20. The gap between the two thresholds keeps the mode from flickering at
 * the shore. */
#define AFLOAT_FROM THOUSANDTHS(900, 20)
#define ASHORE_BELOW THOUSANDTHS(800, 20)

#define FULL_STEERING_SPEED (4 * ONE(20))
#define PARKING_SPEED ONE(20)

enum {
    GRIP_PER_SECOND = 8,
    STEERING_PER_SECOND = 10, /* How fast the yaw rate follows the steering. */
};

void wheels_set_mode(sim_world *world, uint32_t index, bool ashore) {
    const int32_t flags = BOAT(world, index, flags);
    if (ashore == ((flags & BOAT_ASHORE) != 0)) {
        return;
    }
    BOAT(world, index, flags) ^= BOAT_ASHORE;
    sim_event event = {.type = ashore ? EVENT_LEFT_WATER : EVENT_ENTERED_WATER,
                       .boat = BOAT(world, index, id)};
    const water_body *water = boat_water(world, index);
    if (!ashore && (flags & BOAT_FORCED) != 0) {
        event.surface = BOAT(world, index, surface);
    } else if (!ashore && water != NULL) {
        event.water = water->id;
        event.surface = water->now.surface;
    }
    world_emit(world, event);
}

/* On a steep bank the wheels skip, and each skip would count as coming afloat. */
static bool has_just_touched(const sim_world *world, uint32_t index) {
    return BOAT(world, index, refloat_ticks) > world->level->desc.tick_rate * 4 / 5;
}

/* An amphibian that is in the air, off a wave or a ramp, keeps its mode. */
static void choose_mode(sim_world *world, uint32_t index, bool aground, int32_t wet) {
    if (!aground && wet >= AFLOAT_FROM && !has_just_touched(world, index)) {
        wheels_set_mode(world, index, false);
    } else if (aground ? wet < ASHORE_BELOW : wet == 0 && boat_water(world, index) == NULL) {
        wheels_set_mode(world, index, true);
    }
}

static int64_t tuned(decimal setting, int64_t multiplier) {
    return fixed_mul(decimal_to_fixed(setting, 20), multiplier, 16);
}

/* The change of speed along the ground in one tick, Q20 m/s. */
static int64_t pull_of(const wheels_desc *wheels, const class_desc *class, const sim_boat *boat,
                       int64_t speed, int64_t rate) {
    const int64_t throttle = boat->throttle, effort = fixed_abs(throttle);
    if (throttle * speed < 0) {
        return -fixed_limit(speed, tuned(wheels->braking, effort) / rate);
    }
    const decimal top =
        throttle < 0 ? wheels->top_speed * class->reverse_share / DECIMAL_ONE : wheels->top_speed;
    const int64_t wanted = fixed_div(tuned(top, throttle), fixed_max(boat->pace, 1), 16);
    const int64_t most =
        fixed_abs(speed) < fixed_abs(wanted)
            ? fixed_mul(tuned(wheels->acceleration, boat->thrust), boat->lightness, 16)
            : fixed_mul(decimal_to_fixed(wheels->drag, 20), fixed_abs(speed), 20);
    return fixed_limit(wanted - speed, most / rate);
}

static void drive(sim_world *world, uint32_t index) {
    ASSERT(boat_class_at(world, index)->desc->wheels.count == 1);
    sim_boat boat;
    world_read(world, ENTITY_BOAT, index, boat.fields);
    const class_desc *class = boat_class_at(world, index)->desc;
    const wheels_desc *wheels = &class->wheels.items[0];
    const int64_t rate = world->level->desc.tick_rate;
    const basis axes = boat_pose(&boat).axes;
    const vec3 velocity = boat_velocity_at(world, index);
    const int64_t speed = vec3_along(velocity, axes.z);
    if (boat.throttle == 0 && fixed_abs(speed) < PARKING_SPEED) {
        BOAT(world, index, flags) &= ~BOAT_ROLLING;
        return;
    }
    const int64_t grip =
        fixed_min(ONE(20), GRIP_PER_SECOND * tuned(wheels->grip, boat.grip) / rate);
    const int64_t slide = fixed_mul(vec3_along(velocity, axes.x), grip, 20);
    const vec3 push = vec3_sub(vec3_scale(axes.z, pull_of(wheels, class, &boat, speed, rate), 30),
                               vec3_scale(axes.x, slide, 30));

    const int64_t full_turn =
        fixed_mul(angle_to_radians(angle_from_degrees(wheels->steering_rate)), boat.steering, 22);
    const int64_t turn = fixed_mul(full_turn, boat.rudder, 16) *
                         fixed_limit(speed, FULL_STEERING_SPEED) / FULL_STEERING_SPEED;
    vec3 spin = boat_spin_at(world, index);
    spin.y -= (spin.y + turn) * STEERING_PER_SECOND / rate;
    boat_set_motion(world, index, vec3_add(velocity, push), spin);
}

static void step_amphibian(sim_world *world, uint32_t index, int32_t wet) {
    const bool aground = (world->flags_before[index] & BOAT_AGROUND) != 0;
    if ((BOAT(world, index, flags) & BOAT_FORCED) == 0) {
        choose_mode(world, index, aground, wet);
    }
    if ((BOAT(world, index, flags) & (BOAT_CAPSIZED | BOAT_WRECKED | BOAT_MOORED)) == 0) {
        BOAT(world, index, flags) |= BOAT_ROLLING;
        if (aground && (BOAT(world, index, flags) & BOAT_ASHORE) != 0) {
            drive(world, index);
        }
    }
}

void wheels_step(sim_world *world, uint32_t block, const sea_block *sea) {
    const boat_block *boats = world_block(world, block);
    const int32_t *features = world->constants[block]->features;
    int32_t any = 0;
    for (int at = 0; at < BLOCK_BOATS; at++) {
        any |= features[at];
    }
    for (uint32_t at = 0; (any & FEATURE_WHEELS) != 0 && at < BLOCK_BOATS && boats->id[at] != 0;
         at++) {
        if ((features[at] & FEATURE_WHEELS) != 0 && (boats->flags[at] & BOAT_ASLEEP) == 0) {
            step_amphibian(world, block * BLOCK_BOATS + at, sea->wet[at]);
        }
    }
}
