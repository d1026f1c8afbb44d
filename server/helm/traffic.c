#include "server/helm/traffic.h"

#include "net/library/views/view.h"
#include "net/protocol/slots.h"
#include "sim/query/classes.h"

#define LEAST_CELL_M 64.0
#define UNDER_WAY_MPS 0.5
#define ABAFT_THE_BEAM (-0.5) /* The cosine of the bearing beyond which a boat overtakes. */

/* A turn is foreseen up to this many radians, and as if made at once, after a wait that grows with
 * the boat's length. */
#define MOST_TURN 1.0
#define TURN_SECONDS_PER_M 0.2

static int cell_of(const traffic_picture *picture, double metres) {
    return (int)clamped(metres / picture->cell + TRAFFIC_GRID / 2.0, 0, TRAFFIC_GRID - 1);
}

static vec2 intent_of(const sim_boat *boat, const hull_motion *motion, double length) {
    const vec2 course = {real(boat->helm_rudder, 16), real(boat->helm_south, 16)};
    const double turn = (boat->flags & BOAT_BY_DIRECTION) != 0
                            ? vec2_angle(motion->bow, course)
                            : motion->spin * 2 * TURN_SECONDS_PER_M * length;
    return vec2_turn(motion->velocity, clamped(turn, -MOST_TURN, MOST_TURN));
}

vec2 traffic_foresee(const traffic_boat *boat, double seconds) {
    const double before = lesser(seconds, TURN_SECONDS_PER_M * boat->length);
    return vec2_step(vec2_step(boat->at, boat->velocity, before), boat->intent, seconds - before);
}

void traffic_survey(traffic_picture *picture, const sim_world *world) {
    const level_desc *level = level_describe(world_level(world));
    const uint32_t count = world_count(world, ENTITY_BOAT);
    memset(picture->first, 0, sizeof picture->first);
    picture->longest = picture->fastest = 0;
    picture->cell = greater(real_decimal(fixed_max(level->size[0], level->size[1])) / TRAFFIC_GRID,
                            LEAST_CELL_M);
    traffic_boat *boats = slots_reach(picture->boats, &picture->capacity, count, sizeof *boats);
    if (boats == NULL) {
        return;
    }
    picture->boats = boats;
    for (uint32_t i = 0; i < count && level->boat_contact; i++) {
        sim_boat boat;
        world_read(world, ENTITY_BOAT, i, boat.fields);
        if ((boat.flags & BOAT_SUNK) != 0) {
            continue;
        }
        const class_desc *class = world_class_of(world, &boat)->desc;
        const hull_motion motion = motion_of(world, &boat);
        uint32_t *first = &picture->first[cell_of(picture, motion.at.z) * TRAFFIC_GRID +
                                          cell_of(picture, motion.at.x)];
        boats[i] = (traffic_boat){.id = boat.id,
                                  .at = motion.at,
                                  .bow = motion.bow,
                                  .velocity = motion.velocity,
                                  .intent = intent_of(&boat, &motion, real_decimal(class->length)),
                                  .length = real_decimal(class->length),
                                  .beam = real_decimal(class->beam),
                                  .next = *first};
        *first = i + 1;
        picture->longest = greater(picture->longest, boats[i].length);
        picture->fastest = greater(picture->fastest, vec2_length(motion.velocity));
    }
}

static double seconds_to_meet(const traffic_boat *self, const traffic_boat *other, double speed) {
    const vec2 apart = vec2_sub(other->at, self->at);
    const double distance = vec2_length(apart), reach = self->length + other->length;
    const vec2 toward = vec2_scale(apart, 1 / greater(distance, 1e-3));
    const double ahead = vec2_dot(toward, self->bow);
    if (ahead < ABAFT_THE_BEAM && distance > reach &&
        vec2_dot(other->velocity, self->bow) > UNDER_WAY_MPS) {
        return INFINITY;
    }
    const double closing = speed * (0.75 + 0.25 * ahead) - vec2_dot(other->velocity, toward);
    return (distance - reach) / greater(closing, 0.1 * speed);
}

static void consider(traffic_neighbours *near, double *soonest, const traffic_boat *other,
                     double seconds) {
    uint32_t at = near->count;
    near->count += near->count < TRAFFIC_MAX_NEIGHBOURS;
    for (; at > 0 && seconds < soonest[at - 1]; at--) {
        if (at < TRAFFIC_MAX_NEIGHBOURS) {
            soonest[at] = soonest[at - 1];
            near->boats[at] = near->boats[at - 1];
        }
    }
    if (at < TRAFFIC_MAX_NEIGHBOURS) {
        soonest[at] = seconds;
        near->boats[at] = other;
    }
}

traffic_neighbours traffic_near(const traffic_picture *picture, const traffic_boat *self,
                                sim_id quarry, double speed, double seconds) {
    traffic_neighbours near = {0};
    double soonest[TRAFFIC_MAX_NEIGHBOURS];
    const double range = (speed + picture->fastest) * seconds + self->length + picture->longest;
    const int west = cell_of(picture, self->at.x - range),
              east = cell_of(picture, self->at.x + range);
    const int south = cell_of(picture, self->at.z + range);
    for (int row = cell_of(picture, self->at.z - range); row <= south; row++) {
        for (int column = west; column <= east; column++) {
            for (uint32_t i = picture->first[row * TRAFFIC_GRID + column]; i != 0;) {
                const traffic_boat *other = &picture->boats[i - 1];
                const double until = seconds_to_meet(self, other, speed);
                if (until < seconds && other->id != self->id && other->id != quarry) {
                    consider(&near, soonest, other, until);
                }
                i = other->next;
            }
        }
    }
    return near;
}
