#include "sim/level/hull_cells.h"

/* What the pieces of a cluster are told apart by. */
typedef enum trait {
    TRAIT_X,
    TRAIT_Z,
    TRAIT_BOTTOM,
    TRAIT_TOP,
    TRAIT_COUNT,
} trait;

enum {
    AREA_BITS = 26, /* Of the sum of the pieces' areas, so that Q16 second moments fit. */
    MOST_ASPECT = 16,
};

/* The parts of the pieces that lie between two values of x and of z, of those pieces whose bottom
 * and top lie between two values too. */
typedef struct cluster {
    int64_t low[TRAIT_COUNT], high[TRAIT_COUNT];
} cluster;

/* Means are Q16 m and variances Q16 m^2, by area. */
typedef struct cluster_measure {
    int64_t area;
    int64_t mean[TRAIT_COUNT], variance[TRAIT_COUNT];
} cluster_measure;

typedef struct cell_fit {
    hull_form *form;
    int spare_bits; /* What an area in Q32 m^2 is shifted down by. */
    cluster_measure cells[HULL_CELLS];
} cell_fit;

/* ---- Splitting ---- */

static inline bool clip_to(form_box *piece, const cluster *c) {
    piece->low.x = fixed_max(piece->low.x, c->low[TRAIT_X]);
    piece->low.z = fixed_max(piece->low.z, c->low[TRAIT_Z]);
    piece->high.x = fixed_min(piece->high.x, c->high[TRAIT_X]);
    piece->high.z = fixed_min(piece->high.z, c->high[TRAIT_Z]);
    return piece->low.x < piece->high.x && piece->low.z < piece->high.z &&
           piece->low.y < piece->high.y && piece->low.y > c->low[TRAIT_BOTTOM] &&
           piece->low.y <= c->high[TRAIT_BOTTOM] && piece->high.y > c->low[TRAIT_TOP] &&
           piece->high.y <= c->high[TRAIT_TOP];
}

static int64_t plan_area(const form_box *piece) {
    return (piece->high.x - piece->low.x) * (piece->high.z - piece->low.z);
}

/* Moves a cluster's pieces to the front of the first `count`, and counts them. */
static uint32_t gather(form_box *pieces, uint32_t count, const cluster *c) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const form_box piece = pieces[i];
        form_box part = piece;
        if (clip_to(&part, c)) {
            pieces[i] = pieces[kept];
            pieces[kept++] = piece;
        }
    }
    return kept;
}

static cluster_measure measure(const cell_fit *fit, uint32_t count, const cluster *c) {
    cluster_measure sum = {0};
    for (uint32_t i = 0; i < count; i++) {
        form_box p = fit->form->pieces[i];
        clip_to(&p, c);
        const int64_t area = fixed_round(plan_area(&p), fit->spare_bits);
        const int64_t from[] = {p.low.x, p.low.z, p.low.y, p.high.y};
        const int64_t to[] = {p.high.x, p.high.z, p.low.y, p.high.y};
        sum.area += area;
        UNROLLED for (trait t = 0; t < TRAIT_COUNT; t++) {
            sum.mean[t] += area * (from[t] + to[t]);
            sum.variance[t] +=
                area * fixed_round((from[t] * from[t] + from[t] * to[t] + to[t] * to[t]) / 3, 16);
        }
    }
    for (trait t = 0; t < TRAIT_COUNT && sum.area > 0; t++) {
        sum.mean[t] = fixed_quotient(sum.mean[t], 2 * sum.area);
        sum.variance[t] = fixed_max(
            fixed_quotient(sum.variance[t], sum.area) - fixed_mul(sum.mean[t], sum.mean[t], 16), 0);
    }
    return sum;
}

/* The trait that varies most, for the hull's size. Roll needs finer cells than pitch, so a box ends
 * as 8 across and 4 along. */
static trait widest_trait(const hull_form *form, const cluster_measure *m) {
    static const int64_t importance[TRAIT_COUNT] = {3, 1, 2, 2};
    const vec3 size = vec3_sub(form->whole.high, form->whole.low);
    const int64_t sizes[TRAIT_COUNT] = {size.x, size.z, size.y, size.y};
    trait widest = TRAIT_X;
    int64_t most = -1;
    for (trait t = 0; t < TRAIT_COUNT; t++) {
        const int64_t spread =
            importance[t] *
            fixed_div(m->variance[t], fixed_max(fixed_mul(sizes[t], sizes[t], 16), 1), 24);
        widest = spread > most ? t : widest;
        most = fixed_max(spread, most);
    }
    return widest;
}

/* Halves every cluster at its mean until there are enough. No cluster looks at another, so the two
 * sides of a symmetric hull get the same cells. */
static void split(cell_fit *fit) {
    /* A heap: the halves of cluster n are 2n and 2n + 1. Depth first, each cluster's pieces are
     * still at the front when its halves look for theirs. */
    cluster clusters[2 * HULL_CELLS];
    uint32_t counts[2 * HULL_CELLS] = {fit->form->count};
    for (trait t = 0; t < TRAIT_COUNT; t++) {
        clusters[1].low[t] = INT32_MIN;
        clusters[1].high[t] = INT32_MAX;
    }
    for (size_t n = 1; n != 0;) {
        counts[n] = gather(fit->form->pieces, counts[n / 2], &clusters[n]);
        const cluster_measure m = measure(fit, counts[n], &clusters[n]);
        if (n < HULL_CELLS) {
            const trait t = widest_trait(fit->form, &m);
            clusters[2 * n] = clusters[2 * n + 1] = clusters[n];
            clusters[2 * n].high[t] = clusters[2 * n + 1].low[t] = m.mean[t];
            n *= 2;
            continue;
        }
        fit->cells[n - HULL_CELLS] = m;
        while (n % 2 == 1) {
            n /= 2;
        }
        n += n != 0;
    }
}

/* ---- Matching the form ---- */

/* How much of a cell's height lies between two others. */
static int64_t height_within(const cluster_measure *cell, int64_t low, int64_t high) {
    return fixed_max(
        fixed_min(cell->mean[TRAIT_TOP], high) - fixed_max(cell->mean[TRAIT_BOTTOM], low), 0);
}

/* Columns have no width, and so lack a little of the waterplane's inertia. This spreads them along
 * x or z until the metacentre is the form's, and moves them under its centre of buoyancy. */
static void match_metacentre(cell_fit *fit, trait t, const hydrostatics *rest) {
    int64_t volume = 0, moment = 0, lift_moment = 0, area = 0, area_moment = 0, inertia = 0;
    for (const cluster_measure *cell = fit->cells; cell < fit->cells + HULL_CELLS; cell++) {
        const int64_t wet = height_within(cell, INT32_MIN, rest->waterline);
        const int64_t displaced = fixed_mul(cell->area, wet, 16), at = cell->mean[t];
        const int64_t cut = cell->area *
                            height_within(cell, rest->waterline - WATERPLANE_SLICE,
                                          rest->waterline + WATERPLANE_SLICE) /
                            (2 * WATERPLANE_SLICE);
        volume += displaced;
        moment += displaced * at;
        lift_moment += displaced * (cell->mean[TRAIT_BOTTOM] + wet / 2);
        area += cut;
        area_moment += cut * at;
        inertia += cut * fixed_mul(at, at, 16);
    }
    if (volume == 0 || area == 0) {
        return;
    }
    const int64_t floats_at = fixed_quotient(area_moment, area);
    const int64_t radius = (inertia - area * fixed_mul(floats_at, floats_at, 16)) / volume;
    const vec3 variance = rest->waterplane.variance, buoyancy = rest->displaced.centroid;
    const int64_t wanted = buoyancy.y +
                           metacentric_radius(rest, t == TRAIT_X ? variance.x : variance.z) -
                           fixed_quotient(lift_moment, volume);
    const int64_t ratio = fixed_ratio(fixed_max(wanted, 0), fixed_max(radius, 1), 16);
    const int64_t scale = fixed_sqrt(fixed_clamp(ratio, ONE(15), ONE(17)) * ONE(16));
    const int64_t from = fixed_quotient(moment, volume),
                  to = t == TRAIT_X ? buoyancy.x : buoyancy.z;
    for (cluster_measure *cell = fit->cells; cell < fit->cells + HULL_CELLS; cell++) {
        cell->mean[t] = cell->area > 0 ? to + fixed_mul(cell->mean[t] - from, scale, 16) : to;
    }
}

/* ---- The kernel's form ---- */

static int64_t aspect_of(const cell_fit *fit, trait t) {
    int64_t widths = 0, heights = 0;
    for (const cluster_measure *cell = fit->cells; cell < fit->cells + HULL_CELLS; cell++) {
        const int64_t height = height_within(cell, INT32_MIN, INT32_MAX);
        const int64_t volume = fixed_mul(cell->area, height, 20);
        widths += volume * fixed_sqrt(12 * cell->variance[t] * ONE(16));
        heights += volume * height;
    }
    return fixed_clamp(fixed_quotient(widths, fixed_max(heights / ONE(16), 1)),
                       ONE(16) / MOST_ASPECT, ONE(16) * MOST_ASPECT);
}

static int32_t nearest_point(const cell_fit *fit, const cluster_measure *cell, vec3 middle) {
    const int64_t sixth = (fit->form->whole.high.z - fit->form->whole.low.z) / 6;
    const int64_t forward = cell->mean[TRAIT_Z] - middle.z;
    return (forward > sixth ? 0 : forward < -sixth ? 4 : 2) + (cell->mean[TRAIT_X] < middle.x);
}

void hull_cells_fit(hull_cells *cells, hull_form *form, const hydrostatics *rest, vec3 middle) {
    int64_t area = 0, volume = 0;
    for (uint32_t i = 0; i < form->count; i++) {
        area += plan_area(&form->pieces[i]);
    }
    cell_fit fit = {.form = form,
                    .spare_bits = (int)fixed_max(fixed_bit_length(area) - AREA_BITS, 1)};
    split(&fit);
    match_metacentre(&fit, TRAIT_X, rest);
    match_metacentre(&fit, TRAIT_Z, rest);
    *cells = (hull_cells){.across = aspect_of(&fit, TRAIT_X), .along = aspect_of(&fit, TRAIT_Z)};
    for (int i = 0; i < HULL_CELLS; i++) {
        volume += fit.cells[i].area * height_within(&fit.cells[i], INT32_MIN, INT32_MAX);
    }
    for (int i = 0; i < HULL_CELLS; i++) {
        const cluster_measure *cell = &fit.cells[i];
        const int64_t half_height = height_within(cell, INT32_MIN, INT32_MAX) / 2;
        cells->x[i] = (int32_t)(cell->mean[TRAIT_X] - middle.x);
        cells->y[i] = (int32_t)(cell->mean[TRAIT_BOTTOM] + half_height - middle.y);
        cells->z[i] = (int32_t)(cell->mean[TRAIT_Z] - middle.z);
        cells->half_height[i] = (int32_t)half_height;
        cells->area[i] =
            (int32_t)fixed_min(fixed_ratio(cell->area, fixed_max(volume, ONE(16)), 40), INT32_MAX);
        cells->point[i] = nearest_point(&fit, cell, middle);
        cells->at_rest +=
            fixed_mul(cells->area[i], height_within(cell, INT32_MIN, rest->waterline), 12);
    }
}
