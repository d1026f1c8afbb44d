#include "sim/level/hull_form.h"

#include "sim/level/blocks.h"
#include "sim/level/voxels.h"

#include <stdlib.h>

enum {
    BOW_SLICES = 16,
    BOX_PLANES = 65,  /* Boxes with more faces than this along an axis are measured on a grid. */
    WEIGHT_BITS = 20, /* Of the sum of the pieces' weights, so that Q24 second moments fit. */
};

bool hull_form_build_plain(hull_form *form, const class_desc *desc) {
    const vec3 high = vec3_from_decimals(
        (decimal[]){desc->beam / 2, desc->height - desc->draught, desc->length / 2}, 16);
    const vec3 low = {-high.x, -decimal_to_fixed(desc->draught, 16), -high.z};
    const int64_t bow = decimal_to_fixed(desc->bow_length, 16);
    *form =
        (hull_form){.pieces = calloc(BOW_SLICES + 1, sizeof *form->pieces), .whole = {low, high}};
    if (form->pieces == NULL) {
        return false;
    }
    form->pieces[form->count++] = (form_box){low, {high.x, high.y, high.z - bow}};
    for (int64_t i = 0; bow > 0 && i < BOW_SLICES; i++) {
        const int64_t side = fixed_quotient(high.x * (2 * i + 1), INT64_C(2) * BOW_SLICES);
        form->pieces[form->count++] =
            (form_box){{-side, low.y, high.z - bow * (i + 1) / BOW_SLICES},
                       {side, high.y, high.z - bow * i / BOW_SLICES}};
    }
    return true;
}

bool hull_form_build(hull_form *form, const class_desc *desc) {
    const uint32_t blocks = blocks_list(desc, NULL);
    const uint32_t count = blocks > 0 ? blocks : desc->boxes.count;
    if (count == 0) {
        return hull_form_build_plain(form, desc);
    }
    *form = (hull_form){0};
    bounds *boxes = calloc(count, sizeof *boxes);
    if (boxes == NULL) {
        return false;
    }
    blocks_list(desc, boxes);
    for (uint32_t i = 0; blocks == 0 && i < count; i++) {
        boxes[i] = (bounds){vec3_from_decimals(desc->boxes.items[i].center, 16),
                            vec3_from_decimals(desc->boxes.items[i].size, 15)};
    }
    const bool built =
        voxels_build_form(form, boxes, count, blocks > 0 ? VOXELS_MAX_PLANES : BOX_PLANES);
    free(boxes);
    return built;
}

void hull_form_free(hull_form *form) {
    free(form->pieces);
    form->pieces = NULL;
}

bool form_box_clip(form_box *box, const form_box *to) {
    *box = (form_box){vec3_max(box->low, to->low), vec3_min(box->high, to->high)};
    return box->low.x < box->high.x && box->low.y < box->high.y && box->low.z < box->high.z;
}

static int64_t clip_and_weigh(form_box *piece, const form_box *within) {
    if (!form_box_clip(piece, within)) {
        return 0;
    }
    const vec3 size = vec3_sub(piece->high, piece->low);
    return fixed_mul(size.x, size.z, 48 - VOLUME_BITS) * size.y;
}

static int64_t volume_within(const hull_form *form, const form_box *within) {
    int64_t volume = 0;
    for (uint32_t i = 0; i < form->count; i++) {
        form_box piece = form->pieces[i];
        volume += clip_and_weigh(&piece, within);
    }
    return volume;
}

/* The mean square of the distance from `from`, over a stretch. Q24 m^2. */
static int64_t mean_square(int64_t low, int64_t high, int64_t from) {
    const int64_t a = low - from, b = high - from;
    return fixed_round((a * a + a * b + b * b) / 3, 8);
}

form_measure hull_form_measure(const hull_form *form, form_box within) {
    form_measure all = {.volume = volume_within(form, &within)};
    if (all.volume == 0) {
        return all;
    }
    /* Weights keep 34 bits for the centroid, which decides whether a hull floats level. */
    const int spare = (int)fixed_max(fixed_bit_length(all.volume) - 34, 0);
    int64_t total = 0;
    vec3 sum = {0};
    for (uint32_t i = 0; i < form->count; i++) {
        form_box piece = form->pieces[i];
        const int64_t weight = clip_and_weigh(&piece, &within) >> spare;
        total += weight;
        sum = vec3_add(sum, vec3_times(vec3_add(piece.low, piece.high), weight));
    }
    const vec3 c = all.centroid = vec3_over(sum, 2 * total);

    const int coarser = (int)fixed_max(fixed_bit_length(all.volume) - WEIGHT_BITS, 1);
    total = 0;
    sum = (vec3){0};
    for (uint32_t i = 0; i < form->count; i++) {
        form_box p = form->pieces[i];
        const int64_t weight = fixed_round(clip_and_weigh(&p, &within), coarser);
        total += weight;
        sum = vec3_add(sum, vec3_times((vec3){mean_square(p.low.x, p.high.x, c.x),
                                              mean_square(p.low.y, p.high.y, c.y),
                                              mean_square(p.low.z, p.high.z, c.z)},
                                       weight));
    }
    all.variance = vec3_over(sum, fixed_max(total, 1));
    return all;
}

static form_box between_heights(const hull_form *form, int64_t low, int64_t high) {
    form_box part = form->whole;
    part.low.y = low;
    part.high.y = high;
    return part;
}

hydrostatics hull_form_hydrostatics(const hull_form *form, int64_t waterline) {
    hydrostatics at = {
        .waterline = waterline,
        .displaced = hull_form_measure(form, between_heights(form, form->whole.low.y, waterline)),
        .waterplane = hull_form_measure(form, between_heights(form, waterline - WATERPLANE_SLICE,
                                                              waterline + WATERPLANE_SLICE))};
    const int64_t area = at.waterplane.volume / (2 * WATERPLANE_SLICE);
    at.sinkage = area > 0 ? fixed_min(at.displaced.volume / area, ONE(30)) : 0;
    return at;
}

int64_t hull_form_waterline(const hull_form *form, int64_t volume) {
    int64_t low = form->whole.low.y, high = form->whole.high.y;
    while (low + 1 < high) {
        const int64_t middle = low + (high - low) / 2;
        const form_box below = between_heights(form, form->whole.low.y, middle);
        *(volume_within(form, &below) < volume ? &low : &high) = middle;
    }
    return high;
}

int64_t hull_form_volume(const hull_form *form) {
    return volume_within(form, &form->whole);
}

/* Both rows are in order of x and then of y, so one pass finds each piece's neighbour ahead. */
bool hull_form_join_pieces(hull_form *form) {
    uint32_t *joined_to = malloc((form->count + 1) * sizeof *joined_to);
    form_box *pieces = form->pieces;
    uint32_t kept = 0;
    for (uint32_t i = 0, before = 0; joined_to != NULL && i < form->count; i++) {
        const form_box piece = pieces[i];
        form_box *other = NULL;
        for (; before < i; before++) {
            other = &pieces[joined_to[before]];
            if (other->high.z == piece.low.z
                    ? other->low.x > piece.low.x ||
                          (other->low.x == piece.low.x && other->low.y >= piece.low.y)
                    : other->high.z > piece.low.z) {
                break;
            }
        }
        if (before < i && other->high.z == piece.low.z && other->low.x == piece.low.x &&
            other->low.y == piece.low.y && other->high.y == piece.high.y) {
            other->high.z = piece.high.z;
            joined_to[i] = joined_to[before++];
        } else {
            joined_to[i] = kept;
            pieces[kept++] = piece;
        }
    }
    form->count = joined_to != NULL ? kept : form->count;
    free(joined_to);
    return form->count == kept;
}
