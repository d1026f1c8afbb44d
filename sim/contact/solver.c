#include "sim/contact/solver.h"

enum {
    MAX_ITERATIONS = 24,
    MOORING_HOLDS_RATIO =
        5, /* A mooring resists a boat of up to this many times the mass in full. */
};

#define MAX_IMPULSE (2000 * ONE(20))
#define OVERLAP_ALLOWED THOUSANDTHS(5, 16)
#define MAX_TARGET_SPEED THOUSANDTHS(3800, 20)

/* Iteration ends once no impulse changes by more than this. Against the level the tolerance must be
 * below the speed that keeps a boat awake, and on a deck a greater one would let a load creep. */
#define SETTLED_AFLOAT THOUSANDTHS(8, 20)
#define SETTLED_AGROUND (THOUSANDTHS(1, 20) / 20)

/* A moored boat counts as heavier: so heavy that a collision gives it only `moored_yield` of the
 * speed that a free boat would get. */
static int64_t resisting_mass(const body *own, const body *other) {
    ASSERT(own->mass > 0 && own->class->moored_yield > 0);
    const int64_t mass = own->mass, yield = own->class->moored_yield;
    if (!own->moored || other->moored) {
        return mass;
    }
    const int64_t held = fixed_min(other->mass, MOORING_HOLDS_RATIO * mass);
    return (mass + (ONE(12) - yield) * held / ONE(12)) * ONE(12) / yield;
}

static void split_by_mass(contact *c) {
    const body *a = c->at.a, *b = c->at.b;
    c->share_a = ONE(30);
    c->share_b = 0;
    c->unit_mass = a->mass;
    if (b != NULL) {
        const int64_t mass_a = resisting_mass(a, b), mass_b = resisting_mass(b, a);
        c->unit_mass = fixed_min(mass_a, mass_b);
        const int64_t heavier =
            mass_a == mass_b ? ONE(30) : fixed_ratio(c->unit_mass, fixed_max(mass_a, mass_b), 30);
        c->share_a = mass_a > mass_b ? heavier : ONE(30);
        c->share_b = mass_a > mass_b ? ONE(30) : heavier;
    }
}

/* Sets `turn` to a body's change of spin for a unit impulse, and returns the speed that this spin
 * gives the contact point,
 * Q20. */
static int64_t turning_response(const body *b, int64_t share, const int32_t lever[3],
                                int32_t turn[3]) {
    vec3 response = {0};
    if (b != NULL && !b->spin_locked) {
        response = class_spin_change(b->class, vec3_times(unpack(lever), ONE(4)));
        response = share == ONE(30) ? response : vec3_scale(response, share, 30);
        if (vec3_largest(response) > INT32_MAX) {
            response = vec3_shorten(response, INT32_MAX - 2);
        }
    }
    pack(turn, response);
    return fixed_round(vec3_dot(response, unpack(lever)), 18);
}

static void set_effective_mass(const contact *c, solver_row *r) {
    ASSERT(fixed_max(c->share_a, c->share_b) == ONE(30));
    const bool moves = (r->direction[0] | r->direction[1] | r->direction[2]) != 0;
    const int64_t mobility = (moves ? fixed_round(c->share_a + c->share_b, 10) : 0) +
                             turning_response(c->at.a, c->share_a, r->lever_a, r->turn_a) +
                             turning_response(c->at.b, c->share_b, r->lever_b, r->turn_b);
    r->mass = (int32_t)(ONE(50) / fixed_clamp(mobility, ONE(20), ONE(50)));
}

/* A row's effective mass is computed only when the row first needs an impulse, which many rows
 * never do. */
static void reset_rows(const contact *c) {
    for (uint32_t i = 0; i < c->row_count; i++) {
        c->rows[i].mass = c->rows[i].impulse = 0;
    }
}

/* A direction in the world and in each body's frame. */
typedef struct row_axis {
    vec3 world, in_a, in_b;
} row_axis;

static row_axis row_axis_of(const manifold *at, vec3 direction) {
    return (row_axis){direction, basis_undo(&at->a->frame.axes, direction),
                      at->b != NULL ? basis_undo(&at->b->frame.axes, direction) : (vec3){0}};
}

static solver_row *add_row(contact *c, vec3 direction, vec3 lever_a, vec3 lever_b) {
    ASSERT(c->row_count < CONTACT_MAX_ROWS);
    solver_row *r = &c->rows[c->row_count++];
    pack(r->direction, direction);
    pack(r->lever_a, lever_a);
    pack(r->lever_b, lever_b);
    r->target = r->mass = r->impulse = 0;
    return r;
}

static solver_row *add_point_row(contact *c, const row_axis *along, vec3 arm_a, vec3 arm_b) {
    return add_row(c, along->world, vec3_round(vec3_cross(arm_a, along->in_a), 30),
                   vec3_round(vec3_cross(arm_b, along->in_b), 30));
}

vec3 body_point_velocity(const body *b, vec3 arm) {
    return b == NULL ? (vec3){0}
                     : vec3_add(b->now.velocity,
                                basis_apply(&b->frame.axes,
                                            vec3_round(vec3_cross(b->now.spin, arm), 18)));
}

static bool is_resting(const manifold *at) {
    return fixed_abs(at->normal.y) > ONE(29);
}

/* Between the sides of two hulls friction is horizontal, so the hulls can rise and fall past each
 * other. */
static vec3 slide_direction(const manifold *at, vec3 arm_a, vec3 arm_b) {
    const vec3 level = {at->normal.z, 0, -at->normal.x};
    if (at->b != NULL && !is_resting(at)) {
        return level;
    }
    const vec3 relative =
        vec3_sub(body_point_velocity(at->a, arm_a), body_point_velocity(at->b, arm_b));
    const vec3 slide =
        vec3_sub(relative, vec3_scale(at->normal, vec3_along(relative, at->normal), 30));
    return vec3_unit(vec3_largest(slide) >= THOUSANDTHS(1, 20) ? slide
                     : is_resting(at) ? (vec3){at->normal.y, -at->normal.x, 0}
                                      : level);
}

/* Friction acts at the middle of the points: along the slide, so that it favours no direction.
 * Where one thing rests on another it also acts across the slide, and against twisting. */
static void add_friction(contact *c, const row_axis *normal) {
    const manifold *at = &c->at;
    vec3 arm_a = {0}, arm_b = {0};
    for (uint32_t i = 0; i < at->count; i++) {
        arm_a = vec3_add(arm_a, unpack(at->points[i].arm_a));
        arm_b = vec3_add(arm_b, unpack(at->points[i].arm_b));
    }
    static const int64_t one_over[CONTACT_MAX_POINTS + 1] = {0, ONE(30), ONE(29), ONE(30) / 3,
                                                             ONE(28)};
    arm_a = vec3_scale(arm_a, one_over[at->count], 30);
    arm_b = vec3_scale(arm_b, one_over[at->count], 30);
    const bool resting = is_resting(at);
    const row_axis along = row_axis_of(at, slide_direction(at, arm_a, arm_b));
    add_point_row(c, &along, arm_a, arm_b);
    if (resting) {
        const row_axis across =
            row_axis_of(at, vec3_round(vec3_cross(at->normal, along.world), 30));
        add_point_row(c, &across, arm_a, arm_b);
    }
    if (resting && at->count > 1) {
        const int64_t radius = vec3_length(vec3_sub(unpack(at->points[0].arm_a), arm_a));
        add_row(c, (vec3){0}, vec3_scale(normal->in_a, radius, 30),
                vec3_scale(normal->in_b, radius, 30));
    }
}

/* The speed at which a row's two points separate along its direction, Q20 m/s. */
static int64_t separating_speed(const contact *c, const solver_row *r) {
    const motion *a = &c->at.a->now;
    vec3 velocity = a->velocity;
    int64_t turning = vec3_dot(a->spin, unpack(r->lever_a));
    if (c->at.b != NULL) {
        velocity = vec3_sub(velocity, c->at.b->now.velocity);
        turning -= vec3_dot(c->at.b->now.spin, unpack(r->lever_b));
    }
    return vec3_along(velocity, unpack(r->direction)) + fixed_round(turning, 18);
}

/* The speed that closes a Q16 gap in one tick, Q20. */
static int64_t speed_across(const solver *s, int64_t gap) {
    return fixed_limit(gap * ONE(4) * s->tick_rate, MAX_IMPULSE);
}

/* A rope passes on no more than its breaking load. */
static void limit_impulse(const solver *s, contact *c) {
    const int64_t load = c->at.rope != NULL ? c->at.rope->breaking_load : 0;
    c->max_impulse =
        load == 0
            ? MAX_IMPULSE
            : fixed_min(fixed_ratio(load * ONE(16), c->unit_mass * s->tick_rate, 20), MAX_IMPULSE);
}

FLATTENED void solver_add(solver *s, const manifold *at) {
    ASSERT(at->a != NULL && at->a != at->b);
    ASSERT(at->count >= 1 && at->count <= CONTACT_MAX_POINTS);
    ASSERT(at->friction >= 0);
    if (s->contact_count >= s->contact_limit || s->row_count + CONTACT_MAX_ROWS > s->row_limit) {
        return;
    }
    contact *c = &s->contacts[s->contact_count++];
    c->at = *at;
    c->rows = &s->rows[s->row_count];
    c->row_count = 0;
    split_by_mass(c);
    limit_impulse(s, c);
    const row_axis normal = row_axis_of(at, at->normal);
    /* Hulls that will not close their gap in this tick need no friction rows. That is most pairs in
     * a crowd. */
    bool rubs = at->b == NULL || is_resting(at);
    for (uint32_t i = 0; i < at->count; i++) {
        solver_row *r =
            add_point_row(c, &normal, unpack(at->points[i].arm_a), unpack(at->points[i].arm_b));
        r->target = (int32_t)-speed_across(s, fixed_max(at->points[i].gap, 0));
        c->closing[i] = (int32_t)fixed_limit(-separating_speed(c, r), MAX_IMPULSE);
        rubs |= c->closing[i] > -r->target;
    }
    if (rubs && at->friction > 0) {
        add_friction(c, &normal);
    }
    s->row_count += c->row_count;
}

static void apply_row_impulse(motion *m, const solver_row *r, const int32_t turn[3], int64_t share,
                              int64_t impulse) {
    const int64_t taken = share == ONE(30) ? impulse : fixed_mul(impulse, share, 30);
    m->velocity = vec3_add(m->velocity, vec3_scale(unpack(r->direction), taken, 30));
    m->spin = vec3_add(m->spin, vec3_scale(unpack(turn), impulse, 20));
}

/* Applies the impulse that brings a row to its target speed, with the accumulated impulse clamped,
 * and returns the size of the change. */
static int64_t solve_row(const contact *c, solver_row *r, int64_t least, int64_t most) {
    const int64_t shortfall = r->target - separating_speed(c, r);
    if (r->mass == 0) {
        if (shortfall <= 0 && least == 0) {
            return 0;
        }
        set_effective_mass(c, r);
    }
    const int64_t wanted = fixed_mul(fixed_limit(shortfall, MAX_IMPULSE), r->mass, 30);
    const int64_t change = fixed_clamp(r->impulse + wanted, least, most) - r->impulse;
    if (change != 0) {
        ASSERT(fixed_abs(r->impulse + change) <= MAX_IMPULSE);
        r->impulse = (int32_t)(r->impulse + change);
        apply_row_impulse(&c->at.a->now, r, r->turn_a, c->share_a, change);
        if (c->at.b != NULL) {
            apply_row_impulse(&c->at.b->now, r, r->turn_b, c->share_b, -change);
        }
    }
    return fixed_abs(change);
}

static int64_t solve_contact(const contact *c, bool with_friction) {
    int64_t change = 0, load = 0;
    for (uint32_t i = 0; i < c->at.count; i++) {
        change = fixed_max(change, solve_row(c, &c->rows[i], 0, c->max_impulse));
        load += c->rows[i].impulse;
    }
    const int64_t grip = fixed_min(fixed_mul(load, c->at.friction, 16), MAX_IMPULSE);
    for (uint32_t i = c->at.count; with_friction && i < c->row_count; i++) {
        if (grip != 0 || c->rows[i].impulse != 0) {
            change = fixed_max(change, solve_row(c, &c->rows[i], -grip, grip));
        }
    }
    return change;
}

/* Contacts with the level come last in each iteration, so any error is left between boats. False if
 * the iterations ran out. */
FLATTENED static bool solve(const solver *s, bool with_friction) {
    bool settled = false;
    for (int iteration = 0; !settled && iteration < MAX_ITERATIONS; iteration++) {
        settled = true;
        for (const contact *c = s->contacts; c < s->contacts + s->contact_count; c++) {
            settled &= solve_contact(c, with_friction) <=
                       (c->at.b == NULL || c->at.kind == MANIFOLD_CARRYING ? SETTLED_AGROUND
                                                                           : SETTLED_AFLOAT);
        }
    }
    return settled;
}

/* Whether the level holds a body back from going in a direction. */
static bool is_braced(const solver *s, const body *b, vec3 direction) {
    for (const contact *c = s->contacts; c < s->contacts + s->contact_count; c++) {
        if (c->at.a == b && c->at.b == NULL && c->rows[0].impulse > 0 &&
            c->rows[0].impulse < c->max_impulse && vec3_along(c->at.normal, direction) < -ONE(29)) {
            return true;
        }
    }
    return false;
}

/* A dinghy between a ship and a quay passes on only a thousandth of the impulse in each iteration.
 * So a light body that is pinned against the level is given infinite mass, and the heavy body
 * stops. */
static bool brace(const solver *s, contact *c) {
    const bool a_is_light = c->share_a > c->share_b;
    const int64_t heavy_share = a_is_light ? c->share_b : c->share_a;
    if (c->at.b == NULL || heavy_share > ONE(27) || heavy_share == 0 || c->rows[0].impulse == 0 ||
        !is_braced(s, a_is_light ? c->at.a : c->at.b,
                   a_is_light ? c->at.normal : vec3_negate(c->at.normal))) {
        return false;
    }
    c->share_a = a_is_light ? 0 : ONE(30);
    c->share_b = a_is_light ? ONE(30) : 0;
    c->unit_mass = (a_is_light ? c->at.b : c->at.a)->mass;
    limit_impulse(s, c);
    reset_rows(c);
    return true;
}

void solver_solve(solver *s) {
    if (solve(s, true)) {
        return;
    }
    bool any_braced = false;
    for (contact *c = s->contacts; c < s->contacts + s->contact_count; c++) {
        any_braced |= brace(s, c);
    }
    if (any_braced) {
        solve(s, true);
    }
}

void solver_restart(solver *s) {
    for (const contact *c = s->contacts; c < s->contacts + s->contact_count; c++) {
        reset_rows(c);
    }
    solver_solve(s);
}

void solver_stop_arrivals(solver *s) {
    bool arrived = false;
    for (const contact *c = s->contacts; c < s->contacts + s->contact_count; c++) {
        for (solver_row *r = c->rows; r < c->rows + c->at.count; r++) {
            if (r->impulse > 0 && r->target < -THOUSANDTHS(100, 20)) {
                r->target = 0;
                arrived = true;
            }
        }
    }
    if (arrived) {
        solve(s, true);
    }
}

void solver_meet_targets(solver *s) {
    solve(s, true);
}

bool solver_overlaps(const solver *s) {
    for (const contact *c = s->contacts; c < s->contacts + s->contact_count; c++) {
        for (uint32_t i = 0; i < c->at.count; i++) {
            if (c->at.points[i].gap < -2 * OVERLAP_ALLOWED) {
                return true;
            }
        }
    }
    return false;
}

void solver_depenetrate(solver *s) {
    for (const contact *c = s->contacts; c < s->contacts + s->contact_count; c++) {
        for (uint32_t i = 0; i < c->at.count; i++) {
            /* A gap that the tick's own motion closes has no room left to give. A rope at its
             * breaking load stays stretched. */
            const bool yielding = c->rows[i].impulse == c->max_impulse;
            const int64_t gap = yielding ? ONE(30) : c->at.points[i].gap;
            const int64_t depth = gap < 0 ? fixed_max(-gap - OVERLAP_ALLOWED, 0)
                                  : c->rows[i].impulse > 0 && !yielding ? 0
                                                                        : -gap;
            c->rows[i].target = (int32_t)fixed_min(speed_across(s, depth), MAX_TARGET_SPEED);
            c->rows[i].impulse = 0;
        }
    }
    solve(s, false);
}
