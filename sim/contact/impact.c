#include "sim/contact/impact.h"

#include "sim/contact/broadphase.h"
#include "sim/hull/holes.h"
#include "sim/state/boat.h"

/* A contact that closes more slowly is resting, and gives no event. Q20 m/s. */
#define LEAST_IMPACT THOUSANDTHS(250, 20)

/* The sum of one tick's contacts between a boat and one other boat, one solid or the ground. */
typedef struct impact {
    int64_t closing; /* Q20 m/s, at the point that closed fastest. */
    int64_t harmful; /* The same, of the points that can do harm. */
    int64_t impulse; /* Q20 m/s, as the solver counts it. */
    vec3 centroid;   /* Of the points, weighted by their impulses; A's frame. */
} impact;

/* The fastest closing speed, Q20 m/s, by which a contact can harm a hull. */
static int64_t most_harmful(const contact *c) {
    switch (c->at.kind) {
    case MANIFOLD_LEVEL_EDGE:
    case MANIFOLD_WATER_EDGE:
        return 0;
    case MANIFOLD_ROLLING:
        return -member_of(c->at.a)->start.velocity.y;
    default:
        return INT64_MAX;
    }
}

static void add_contact(impact *total, const contact *c) {
    for (uint32_t i = 0; i < c->at.count; i++) {
        const int64_t impulse = c->rows[i].impulse;
        if (impulse > 0) {
            total->closing = fixed_max(total->closing, c->closing[i]);
            total->harmful = fixed_max(total->harmful, fixed_min(c->closing[i], most_harmful(c)));
            total->impulse += impulse;
            total->centroid =
                vec3_add(total->centroid, vec3_scale(unpack(c->at.points[i].arm_a), impulse, 8));
        }
    }
}

static bool rests_on_level(const contact *c) {
    for (uint32_t i = 0; c->at.b == NULL && c->at.normal.y > ONE(29) && i < c->at.count; i++) {
        if (c->rows[i].impulse > 0 || c->at.points[i].gap <= CONTACT_MARGIN / 4) {
            return true;
        }
    }
    return false;
}

/* Damage goes by the boat's own change of speed, so the lighter boat of a pair takes more. */
static void note_impact(sim_world *world, body *own, const body *other, int64_t closing,
                        vec3 point) {
    const int64_t share =
        other == NULL ? ONE(16) : fixed_ratio(other->mass, own->mass + other->mass, 16);
    const int64_t speed = fixed_mul(closing, share, 16);
    member_of(own)->impact_speed = fixed_max(member_of(own)->impact_speed, speed);
    holes_strike(world, member_of(own)->index, pose_undo(&own->frame, point), speed);
}

static void report_impact(sim_world *world, const contact *c, const impact *total) {
    body *a = c->at.a, *b = c->at.b;
    if (b != NULL && total->impulse > 0) {
        member_of(a)->disturbed = member_of(b)->disturbed = true;
    }
    /* Gravity gives a resting contact one tick's fall of closing speed, which is no impact. */
    const int64_t fall = fixed_mul(world->level->tick.gravity, fixed_abs(c->at.normal.y), 34);
    if (total->impulse == 0 || total->closing <= LEAST_IMPACT + fall) {
        return;
    }
    const vec3 arm = vec3_over(vec3_times(total->centroid, ONE(8)), total->impulse);
    const vec3 point = pose_apply(&a->frame, arm);
    const vec3 moved = vec3_scale(a->travel.velocity, world->level->tick.seconds, 32);
    world_emit(world,
               (sim_event){.type = EVENT_IMPACT,
                           .boat = BOAT(world, member_of(a)->index, id),
                           .other = b != NULL ? BOAT(world, member_of(b)->index, id) : 0,
                           .solid = c->at.solid,
                           .speed = (int32_t)fixed_round(total->closing, 4),
                           .impulse = fixed_mul(fixed_min(fixed_round(total->impulse, 4), ONE(26)),
                                                fixed_min(c->unit_mass / ONE(12), ONE(36)), 4),
                           .point = vec3_add(point, moved)});
    note_impact(world, a, b, total->harmful, point);
    if (b != NULL) {
        note_impact(world, b, a, total->harmful, point);
    }
}

static void report_rope(const solver *s, const contact *c) {
    ASSERT(c->at.count == 1);
    const int64_t impulse = c->rows[0].impulse;
    const int64_t tension = fixed_mul(fixed_min(impulse * s->tick_rate / ONE(8), ONE(26)),
                                      fixed_min(c->unit_mass / ONE(12), ONE(36)), 16);
    c->at.rope->tension = (int32_t)fixed_min(
        tension, c->at.rope->breaking_load != 0 ? c->at.rope->breaking_load : INT32_MAX);
    if (impulse > 0 && c->at.b != NULL) {
        member_of(c->at.a)->disturbed = member_of(c->at.b)->disturbed = true;
    }
}

static bool presses(const contact *c) {
    for (uint32_t i = 0; i < c->at.count; i++) {
        if (c->rows[i].impulse > 0) {
            return true;
        }
    }
    return false;
}

/* A mooring holds a spot on the map, so a hull that another carries may have none. Two moored boats
 * that only nod against each other keep theirs. */
static void note_load(sim_world *world, const contact *c) {
    ASSERT(c->at.b != NULL);
    body *upper = c->at.normal.y > 0 ? c->at.a : c->at.b;
    const body *lower = c->at.normal.y > 0 ? c->at.b : c->at.a;
    int32_t *flags = &BOAT(world, member_of(upper)->index, flags);
    if (!lower->moored || (*flags & BOAT_AFLOAT) == 0) {
        *flags = (*flags & ~BOAT_MOORED) | BOAT_HELD;
    }
}

void impact_report(sim_world *world, const solver *s) {
    impact total = {0};
    for (uint32_t i = 0; i < s->contact_count; i++) {
        const contact *c = &s->contacts[i], *next = i + 1 < s->contact_count ? c + 1 : NULL;
        if (c->at.rope != NULL) {
            report_rope(s, c);
            continue;
        }
        if (c->at.b == NULL && c->rows[0].impulse > 0) {
            BOAT(world, member_of(c->at.a)->index, flags) &= ~BOAT_DRIFTING;
        }
        if (rests_on_level(c)) {
            BOAT(world, member_of(c->at.a)->index, flags) |= BOAT_AGROUND;
        }
        if (c->at.kind == MANIFOLD_CARRYING && presses(c)) {
            note_load(world, c);
        } else if (c->at.kind == MANIFOLD_LEVEL_EDGE && presses(c)) {
            BOAT(world, member_of(c->at.a)->index, flags) |= BOAT_TURNING_BACK;
        }
        add_contact(&total, c);
        if (next == NULL || next->at.a != c->at.a || next->at.b != c->at.b ||
            next->at.solid != c->at.solid) {
            report_impact(world, c, &total);
            total = (impact){0};
        }
    }
}

void impact_damage(sim_world *world, const member *m) {
    const compiled_class *class = m->body.class;
    if (m->impact_speed > class->safe_speed) {
        boat_hurt(world, m->index,
                  fixed_div(m->impact_speed - class->safe_speed,
                            class->wreck_speed - class->safe_speed, 24));
    }
}
