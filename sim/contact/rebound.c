#include "sim/contact/rebound.h"

#include <stddef.h>

/* A contact that closes more slowly stays inelastic, so that boats come to rest. Q20 m/s. */
#define HARD_KNOCK ONE(20)

#define LEVEL_EDGE_BOUNCE MILLI(200)

/* Q16. The livelier of two hulls decides, so that a dinghy bounces off a ship. */
static int64_t bounce_of(const manifold *at) {
    const decimal other = at->b != NULL                     ? at->b->class->desc->bounce
                          : at->kind == MANIFOLD_LEVEL_EDGE ? LEVEL_EDGE_BOUNCE
                                                            : 0;
    const decimal bounce = fixed_max(at->a->class->desc->bounce, other);
    return bounce == 0 || at->rope != NULL ? 0 : decimal_to_fixed(bounce, 16);
}

/* Makes each point that took a hard knock aim to part at a Q16 share of its full rebound. False if
 * there is no such point. */
static bool aim(solver *s, int64_t share) {
    bool any = false;
    for (const contact *c = s->contacts; c < s->contacts + s->contact_count; c++) {
        const int64_t bounce = bounce_of(&c->at);
        for (uint32_t i = 0; bounce > 0 && i < c->at.count; i++) {
            solver_row *r = &c->rows[i];
            if (c->closing[i] > HARD_KNOCK && (r->impulse > 0 || r->target > 0)) {
                r->target = (int32_t)fixed_mul(c->closing[i], fixed_mul(bounce, share, 16), 16);
                any = true;
            }
        }
    }
    return any;
}

/* Twice the energy of each kilogram, Q32. */
static int64_t specific_energy(const compiled_class *class, motion m) {
    const vec3 gyration = vec3_from_decimals(class->desc->gyration, 16);
    const vec3 velocity = vec3_round(m.velocity, 4);
    const vec3 rim =
        vec3_round((vec3){m.spin.x * gyration.x, m.spin.y * gyration.y, m.spin.z * gyration.z}, 22);
    return vec3_dot(velocity, velocity) + vec3_dot(rim, rim);
}

/* A hull that lands partway through a tick is left higher than a whole tick's fall would put it,
 * but with that fall's speed. This is twice the energy of each kilogram for that height, Q32, less
 * what a hull at rest shows. */
static int64_t energy_of_stopping_short(const member *m, int64_t fall) {
    return 2 * fall *
           fixed_max(fixed_round(m->body.travel.velocity.y - m->start.velocity.y, 4) - fall, 0);
}

static bool has_gained_energy(const member *root, int64_t fall) {
    int64_t heaviest = 1, gain = 0;
    for (const member *m = root; m != NULL; m = m->next) {
        heaviest = fixed_max(heaviest, m->body.mass);
    }
    for (const member *m = root; m != NULL; m = m->next) {
        if (vec3_largest(m->body.now.spin) > MAX_SPIN_RADPS * ONE(22) ||
            vec3_largest(m->body.now.velocity) > 4 * MAX_SPEED_MPS * ONE(20)) {
            return true;
        }
        const int64_t change = specific_energy(m->body.class, m->body.now) -
                               specific_energy(m->body.class, m->start) +
                               energy_of_stopping_short(m, fall);
        const int64_t weight = fixed_ratio(m->body.mass, heaviest, 30);
        /* In two parts, because the product needs more than 64 bits. */
        gain += (change / ONE(30) * weight + fixed_mul(change % ONE(30), weight, 30)) / ONE(8);
    }
    return gain > 0;
}

/* A hull that is wedged, or that grips as it rebounds, can be given more than the knock took. So
 * the island's energy is measured, and a weaker rebound is tried until it passes. */
void rebound_island(member *root, solver *s, const tick_constants *tick) {
    static const int64_t shares[] = {ONE(16), THOUSANDTHS(950, 16), THOUSANDTHS(500, 16)};
    for (size_t i = 0; i < sizeof shares / sizeof *shares; i++) {
        if (!aim(s, shares[i])) {
            return;
        }
        for (member *m = root; i == 0 && m != NULL; m = m->next) {
            m->solved = m->body.now;
        }
        solver_meet_targets(s);
        if (!has_gained_energy(root, fixed_round(tick->gravity, 8))) {
            return;
        }
    }
    for (member *m = root; m != NULL; m = m->next) {
        m->body.now = m->solved;
    }
}
