#include "sim/contact/island.h"

#include "sim/contact/broadphase.h"
#include "sim/contact/impact.h"
#include "sim/contact/narrowphase.h"
#include "sim/contact/rebound.h"
#include "sim/state/boat.h"

enum {
    MAX_LEVEL_QUERIES = 3
};

#define MAX_DEPENETRATION_SPEED THOUSANDTHS(1900, 20)
#define MAX_DEPENETRATION_SPIN ONE(21)

/* Whether the solver has changed a body's motion so much that its contacts with the level must be
 * found again. */
static bool is_deflected(const member *m, int64_t tick_rate) {
    const int64_t change = vec3_largest(vec3_sub(m->body.now.velocity, m->queried.velocity)) +
                           fixed_mul(vec3_largest(vec3_sub(m->body.now.spin, m->queried.spin)),
                                     m->body.class->radius, 18);
    return change > CONTACT_MARGIN * ONE(4) * tick_rate;
}

/* The solver may find a spin beyond MAX_SPIN_RADPS. Clamping that spin afterwards would let the
 * hull penetrate, so the body's rotation is locked for the tick and the island is solved again. */
static void solve_velocities(member *root, solver *s) {
    for (solver_solve(s);; solver_restart(s)) {
        bool any_too_fast = false;
        for (member *m = root; m != NULL; m = m->next) {
            const bool too_fast = vec3_largest(m->body.now.spin) > MAX_SPIN_RADPS * ONE(22);
            m->body.spin_locked |= too_fast;
            any_too_fast |= too_fast;
        }
        if (!any_too_fast) {
            return;
        }
        for (member *m = root; m != NULL; m = m->next) {
            m->body.now =
                (motion){m->start.velocity, m->body.spin_locked ? (vec3){0} : m->start.spin};
        }
    }
}

/* Contacts between boats are solved first, so that a boat that is knocked toward a wall is then
 * tested against that wall. */
static void collide_and_solve(const sim_world *world, const contact_rules *rules, member *root,
                              solver *s) {
    uint32_t size = 1;
    for (const member *m = root->next; m != NULL; m = m->next) {
        size++;
    }
    s->contact_count = s->row_count = 0;
    s->contact_limit = (ISLAND_BASE_CONTACTS + ISLAND_CONTACTS_PER_BOAT * size) / 2;
    s->row_limit = (ISLAND_BASE_ROWS + ISLAND_ROWS_PER_BOAT * size) / 2;
    for (const manifold *pair = root->manifolds; pair != NULL; pair = pair->next) {
        solver_add(s, pair);
    }
    s->contact_limit *= 2;
    s->row_limit *= 2;
    solve_velocities(root, s);

    for (int pass = 0; pass < MAX_LEVEL_QUERIES; pass++) {
        const uint32_t known = s->contact_count;
        for (member *m = root; m != NULL; m = m->next) {
            if (pass == 0 || is_deflected(m, s->tick_rate)) {
                m->queried = m->body.now;
                narrowphase_level(world, rules, &m->body, s);
            }
        }
        if (s->contact_count == known) {
            return;
        }
        solve_velocities(root, s);
    }
}

static void depenetrate(member *root, solver *s) {
    for (member *m = root; m != NULL; m = m->next) {
        m->solved = m->body.now;
        m->body.now = (motion){0};
    }
    solver_depenetrate(s);
    int64_t fastest = MAX_DEPENETRATION_SPEED;
    for (const member *m = root; m != NULL; m = m->next) {
        fastest = fixed_max(fastest, vec3_length(m->body.now.velocity));
    }
    /* One factor scales every body's speed, so that a heap spreads out evenly. */
    const int64_t pace = fixed_div(MAX_DEPENETRATION_SPEED, fastest, 20);
    for (member *m = root; m != NULL; m = m->next) {
        const motion separation = m->body.now;
        m->body.travel.velocity =
            vec3_add(m->body.travel.velocity, vec3_scale(separation.velocity, pace, 20));
        m->body.travel.spin =
            vec3_add(m->body.travel.spin,
                     vec3_shorten(vec3_scale(separation.spin, pace, 20), MAX_DEPENETRATION_SPIN));
        m->body.now = m->solved;
        m->disturbed |= vec3_largest(separation.velocity) > THOUSANDTHS(10, 20);
    }
}

static bool same_motion(motion a, motion b) {
    return vec3_equal(a.velocity, b.velocity) && vec3_equal(a.spin, b.spin);
}

/* The kernel will integrate the final velocity. The difference between that velocity and the body's
 * `travel` is applied to the pose here. */
static void write_back(sim_world *world, const member *m) {
    const body *b = &m->body;
    const int64_t seconds = world->level->tick.seconds;
    if (m->disturbed) {
        BOAT(world, m->index, flags) |= BOAT_KEPT_AWAKE;
        boat_wake(world, m->index);
    } else if ((BOAT(world, m->index, flags) & BOAT_ASLEEP) != 0 ||
               (same_motion(b->now, m->start) && same_motion(b->travel, m->start))) {
        return;
    }
    boat_set_motion(world, m->index, b->now.velocity, b->now.spin);
    const vec3 shift = vec3_sub(vec3_shorten(b->travel.velocity, 2 * MAX_SPEED_MPS * ONE(20)),
                                boat_velocity_at(world, m->index));
    const vec3 turn = vec3_sub(b->travel.spin, boat_spin_at(world, m->index));
    if (!vec3_equal(shift, (vec3){0})) {
        boat_set_center(world, m->index, vec3_add(b->frame.origin, vec3_scale(shift, seconds, 32)));
    }
    if (!vec3_equal(turn, (vec3){0})) {
        const vec3 by = vec3_shorten(vec3_scale(turn, seconds, 20), ONE(30));
        boat_set_orientation(world, m->index, quat_nudge(boat_orientation_at(world, m->index), by));
    }
}

FLATTENED void island_solve(sim_world *world, const contact_rules *rules, member *root, solver *s) {
    ASSERT(root->root == root);
    collide_and_solve(world, rules, root, s);
    if (s->contact_count == 0) {
        return;
    }
    for (member *m = root; m != NULL; m = m->next) {
        m->body.travel = m->body.now;
    }
    solver_stop_arrivals(s);
    rebound_island(root, s, &world->level->tick);
    impact_report(world, s);
    if (solver_overlaps(s)) {
        depenetrate(root, s);
    }
    for (member *m = root; m != NULL; m = m->next) {
        impact_damage(world, m);
        write_back(world, m);
    }
}
