#include "sim/contact/island.h"

#include "sim/contact/broadphase.h"
#include "sim/contact/impact.h"
#include "sim/contact/narrowphase.h"
#include "sim/state/boat.h"

enum {
    MAX_SURVEYS = 3
};

#define MAX_PARTING_SPEED THOUSANDTHS(1900, 20)
#define MAX_PARTING_SPIN ONE(21)

/* Whether a body has been turned aside so far that it may meet what it was going to miss. */
static bool is_deflected(const member *m, int64_t tick_rate) {
    const int64_t change = vec3_largest(vec3_sub(m->body.now.velocity, m->surveyed.velocity)) +
                           fixed_mul(vec3_largest(vec3_sub(m->body.now.spin, m->surveyed.spin)),
                                     m->body.class->radius, 18);
    return change > CONTACT_MARGIN * ONE(4) * tick_rate;
}

/* The solver may find a spin that the state cannot hold, and a hull that then turned less than was
 * counted on would go through. So such a body stops turning for the tick, and all start again. */
static void restrain(member *leader, solver *s) {
    for (solver_restrain(s);; solver_restart(s)) {
        bool any_too_fast = false;
        for (member *m = leader; m != NULL; m = m->next) {
            const bool too_fast = vec3_largest(m->body.now.spin) > MAX_SPIN_RADPS * ONE(22);
            m->body.spin_locked |= too_fast;
            any_too_fast |= too_fast;
        }
        if (!any_too_fast) {
            return;
        }
        for (member *m = leader; m != NULL; m = m->next) {
            m->body.now =
                (motion){m->start.velocity, m->body.spin_locked ? (vec3){0} : m->start.spin};
        }
    }
}

/* Boats meet each other first, so that one which is knocked toward a wall finds that wall. */
static void meet_everything(const sim_world *world, member *leader, solver *s) {
    uint32_t size = 1;
    for (const member *m = leader->next; m != NULL; m = m->next) {
        size++;
    }
    s->contact_count = s->row_count = 0;
    s->contact_limit = (ISLAND_BASE_CONTACTS + ISLAND_CONTACTS_PER_BOAT * size) / 2;
    s->row_limit = (ISLAND_BASE_ROWS + ISLAND_ROWS_PER_BOAT * size) / 2;
    for (const touch *pair = leader->touches; pair != NULL; pair = pair->next) {
        solver_add(s, pair);
    }
    s->contact_limit *= 2;
    s->row_limit *= 2;
    restrain(leader, s);

    for (int survey = 0; survey < MAX_SURVEYS; survey++) {
        const uint32_t known = s->contact_count;
        for (member *m = leader; m != NULL; m = m->next) {
            if (survey == 0 || is_deflected(m, s->tick_rate)) {
                m->surveyed = m->body.now;
                touches_with_level(world, &m->body, s);
            }
        }
        if (s->contact_count == known) {
            return;
        }
        restrain(leader, s);
    }
}

static void part_overlaps(member *leader, solver *s) {
    for (member *m = leader; m != NULL; m = m->next) {
        m->surveyed = m->body.now;
        m->body.now = (motion){0};
    }
    solver_part(s);
    int64_t fastest = MAX_PARTING_SPEED;
    for (const member *m = leader; m != NULL; m = m->next) {
        fastest = fixed_max(fastest, vec3_length(m->body.now.velocity));
    }
    /* All slow down alike, so that a heap spreads out evenly. */
    const int64_t pace = fixed_div(MAX_PARTING_SPEED, fastest, 20);
    for (member *m = leader; m != NULL; m = m->next) {
        const motion parting = m->body.now;
        m->body.path.velocity =
            vec3_add(m->body.path.velocity, vec3_scale(parting.velocity, pace, 20));
        m->body.path.spin = vec3_add(
            m->body.path.spin, vec3_shorten(vec3_scale(parting.spin, pace, 20), MAX_PARTING_SPIN));
        m->body.now = m->surveyed;
        m->disturbed |= vec3_largest(parting.velocity) > THOUSANDTHS(10, 20);
    }
}

static bool same_motion(motion a, motion b) {
    return vec3_equal(a.velocity, b.velocity) && vec3_equal(a.spin, b.spin);
}

/* The kernel will move a boat by its velocity, so what its path has beyond that is added here. */
static void write_back(sim_world *world, const member *m) {
    const body *b = &m->body;
    const int64_t seconds = world->level->tick.seconds;
    if (m->disturbed) {
        BOAT(world, m->index, flags) |= BOAT_STIRRED;
        boat_wake(world, m->index);
    } else if ((BOAT(world, m->index, flags) & BOAT_ASLEEP) != 0 ||
               (same_motion(b->now, m->start) && same_motion(b->path, m->start))) {
        return;
    }
    boat_set_motion(world, m->index, b->now.velocity, b->now.spin);
    const vec3 shift = vec3_sub(vec3_shorten(b->path.velocity, 2 * MAX_SPEED_MPS * ONE(20)),
                                boat_velocity_at(world, m->index));
    const vec3 turn = vec3_sub(b->path.spin, boat_spin_at(world, m->index));
    if (!vec3_equal(shift, (vec3){0})) {
        boat_set_center(world, m->index, vec3_add(b->frame.origin, vec3_scale(shift, seconds, 32)));
    }
    if (!vec3_equal(turn, (vec3){0})) {
        const vec3 by = vec3_shorten(vec3_scale(turn, seconds, 20), ONE(30));
        boat_set_orientation(world, m->index, quat_nudge(boat_orientation_at(world, m->index), by));
    }
}

FLATTENED void island_solve(sim_world *world, member *leader, solver *s) {
    ASSERT(leader->leader == leader);
    meet_everything(world, leader, s);
    if (s->contact_count == 0) {
        return;
    }
    for (member *m = leader; m != NULL; m = m->next) {
        m->body.path = m->body.now;
    }
    solver_stop(s);
    impact_report(world, s);
    if (solver_overlaps(s)) {
        part_overlaps(leader, s);
    }
    for (member *m = leader; m != NULL; m = m->next) {
        impact_damage(world, m);
        write_back(world, m);
    }
}
