/* A motor boat has masts and rails too, but they are lower, and cover less of the sky. */
#include "levels/import/model/rig.h"

#include <math.h>

/* In the hull's lengths, above its deck. */
#define LEAST_CANVAS 0.08
#define LEAST_MAST_WITH_CANVAS 0.45
#define LEAST_BARE_MAST 0.9

#define FULLEST_SAIL 0.6 /* Of the typical thickness: the belly of a sail holds some space. */

static double canvas_seen_along(const solid *s, model_direction up, int sight) {
    const int across = 3 - up.axis - sight;
    int cells = 0;
    for (int column = 0; column < SOLID_SIDE; column++) {
        for (int down = 0; down < SOLID_SIDE; down++) {
            const int height = up.sign > 0 ? SOLID_SIDE - 1 - down : down;
            const int first = column * solid_stride(across) + height * solid_stride(up.axis);
            int marks = 0;
            double thickest = 0;
            for (int i = 0; i < SOLID_SIDE; i++) {
                const int cell = first + i * solid_stride(sight);
                marks |= s->marks[cell];
                thickest = s->thickness[cell] > thickest ? s->thickness[cell] : thickest;
            }
            if (thickest > FULLEST_SAIL * s->typical_thickness) {
                break;
            }
            cells += (marks & CELL_SURFACE) != 0;
        }
    }
    return cells * solid_cell_size(s, across) * solid_cell_size(s, up.axis);
}

double rig_canvas(const solid *s, const model_axes *axes) {
    return fmax(canvas_seen_along(s, axes->up, (axes->up.axis + 1) % 3),
                canvas_seen_along(s, axes->up, (axes->up.axis + 2) % 3));
}

const char *rig_find(const model_mesh *mesh, double canvas, double length, double freeboard) {
    double top = 0;
    for (size_t i = 0; i < 3 * mesh->count; i++) {
        const float *corner = mesh->triangles[i / 3].corners[i % 3];
        top =
            fabsf(corner[0]) < length / 2 && fabsf(corner[2]) < length ? fmax(top, corner[1]) : top;
    }
    const double mast = (top - freeboard) / length;
    if (mast >= LEAST_MAST_WITH_CANVAS && canvas >= LEAST_CANVAS * length * length) {
        return "the model has sails";
    }
    return mast >= LEAST_BARE_MAST ? "the model has a tall mast" : NULL;
}
