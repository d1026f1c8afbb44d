/* The space that a hull keeps the water out of, as boxes that do not overlap, and its measures.
 * Lengths are Q16 m in the hull's frame, from the middle of the design waterline. */
#ifndef SIM_LEVEL_HULL_FORM_H
#define SIM_LEVEL_HULL_FORM_H

#include "sim/level/class_desc.h"
#include "sim/number/vector.h"

enum {
    WATER_KG_PER_M3 = 1025,
    VOLUME_BITS = 34, /* The fraction bits of a volume in m^3. */
};

typedef struct form_box {
    vec3 low, high;
} form_box;

typedef struct hull_form {
    form_box *pieces; /* In no order that matters. */
    uint32_t count;
    form_box whole; /* Bounds them. */
} hull_form;

/* From a class's blocks, or else its boxes, or else its plain hull. The class must have its size
 * and its draught. False without memory; free the form in either case. */
bool hull_form_build(hull_form *form, const class_desc *desc);
bool hull_form_build_plain(hull_form *form, const class_desc *desc);
void hull_form_free(hull_form *form);

/* What two boxes share. False if that is nothing. */
bool form_box_clip(form_box *box, const form_box *to);

typedef struct form_measure {
    int64_t volume;
    vec3 centroid;
    vec3 variance; /* Q24 m^2, of the volume along each axis. */
} form_measure;

/* Of the part of a form that is within a box. All is 0 if there is none. */
form_measure hull_form_measure(const hull_form *form, form_box within);

/* An upright hull at one waterline. */
typedef struct hydrostatics {
    int64_t waterline;
    form_measure displaced;
    form_measure waterplane; /* Of a thin slice there. */
    int64_t sinkage;         /* The displaced volume over the waterplane's area; 0 if either is. */
} hydrostatics;

/* Half the thickness of that slice. At a step in the hull it takes the mean of above and below. */
#define WATERPLANE_SLICE THOUSANDTHS(2, 16)

hydrostatics hull_form_hydrostatics(const hull_form *form, int64_t waterline);

/* How far the metacentre of roll (from the x of a variance) or of pitch (from its z) is above the
 * centre of buoyancy. */
static inline int64_t metacentric_radius(const hydrostatics *at, int64_t variance) {
    return fixed_div(variance, at->sinkage, 8);
}

/* The waterline at which a form displaces a volume, which must be less than its own. */
int64_t hull_form_waterline(const hull_form *form, int64_t volume);

int64_t hull_form_volume(const hull_form *form);

/* Joins pieces that lie end to end along the hull, which makes every measure quicker. The pieces
 * must be as voxels_build_form leaves them. False without memory. */
bool hull_form_join_pieces(hull_form *form);

#endif
