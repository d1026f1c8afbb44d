#include "tools/testbed/boat_models.h"

#include <math.h>
#include <string.h>

/* Of the beam, at a share of the way from the stern. */
static double breadth_at(double along) {
    const double bow = fmax(along - 0.5, 0) * 2;
    return 1 - bow * bow;
}

bool model_add_sheet(model_mesh *mesh, const float corners[4][3]) {
    bool added = true;
    for (int half = 0; half < 2; half++) {
        mesh_triangle triangle = {.colour = {200, 160, 120, 255}};
        memcpy(triangle.corners[0], corners[0], sizeof *corners);
        memcpy(triangle.corners[1], corners[1 + half], 2 * sizeof *corners);
        sim_problem problem;
        added &= mesh_add(mesh, &triangle, &problem);
    }
    return added;
}

static void loft_point(float point[3], const lofted_hull *hull, int station, int rib) {
    const double along = (double)station / hull->panels, angle = acos(-1) * rib / hull->panels;
    point[0] = (float)(hull->x - hull->beam / 2 * breadth_at(along) * cos(angle));
    point[1] = (float)(hull->depth * (1 - sin(angle)));
    point[2] = (float)(hull->length * (along - 0.5));
}

/* Each corner is a station and a rib. */
static bool add_panel(model_mesh *mesh, const lofted_hull *hull, const int places[4][2]) {
    float corners[4][3];
    for (int i = 0; i < 4; i++) {
        loft_point(corners[i], hull, places[i][0], places[i][1]);
    }
    return model_add_sheet(mesh, (const float(*)[3])corners);
}

bool model_add_hull(model_mesh *mesh, lofted_hull hull) {
    const int n = hull.panels;
    bool added = true;
    for (int i = 0; i < n; i++) {
        for (int rib = 0; rib < n; rib++) {
            added &= add_panel(
                mesh, &hull,
                (const int[4][2]){{i, rib}, {i, rib + 1}, {i + 1, rib + 1}, {i + 1, rib}});
        }
        added &= 2 * i >= n ||
                 add_panel(mesh, &hull,
                           (const int[4][2]){{0, i}, {0, n - i}, {0, n - i - 1}, {0, i + 1}});
        added &= hull.open ||
                 add_panel(mesh, &hull, (const int[4][2]){{i, 0}, {i + 1, 0}, {i + 1, n}, {i, n}});
    }
    return added;
}

bool model_add_box(model_mesh *mesh, mesh_box box) {
    bool added = true;
    for (int face = 0; face < 6; face++) {
        const int axis = face / 2, one = (axis + 1 + face % 2) % 3, other = 3 - axis - one;
        float corners[4][3];
        for (int i = 0; i < 4; i++) {
            corners[i][axis] = (float)(face % 2 ? box.low : box.high)[axis];
            corners[i][one] = (float)(i == 1 || i == 2 ? box.high : box.low)[one];
            corners[i][other] = (float)(i >= 2 ? box.high : box.low)[other];
        }
        added &= model_add_sheet(mesh, (const float(*)[3])corners);
    }
    return added;
}

/* ---- Files ---- */

static void put_words(FILE *out, const void *words, size_t count) {
    for (size_t i = 0; i < 4 * count; i++) {
        uint32_t word = 0;
        memcpy(&word, (const char *)words + i / 4 * 4, sizeof word);
        (void)putc((int)(word >> i % 4 * 8 & 0xff), out);
    }
}

void model_write_stl(const model_mesh *mesh, FILE *out) {
    (void)fprintf(out, "%-80s", "solid, as many binary files begin");
    put_words(out, &(uint32_t){(uint32_t)mesh->count}, 1);
    for (size_t i = 0; i < mesh->count; i++) {
        put_words(out, (const float[3]){0}, 3);
        put_words(out, mesh->triangles[i].corners, 9);
        (void)fwrite("\0", 1, 2, out);
    }
}

static void put_corners(const mesh_triangle *triangle, const char *keyword, FILE *out) {
    for (const float(*corner)[3] = triangle->corners; corner < triangle->corners + 3; corner++) {
        (void)fprintf(out, "%s %g %g %g\n", keyword, (*corner)[0], (*corner)[1], (*corner)[2]);
    }
}

void model_write_text_stl(const model_mesh *mesh, FILE *out) {
    (void)fputs("solid boat\n", out);
    for (size_t i = 0; i < mesh->count; i++) {
        (void)fputs("facet normal 0 0 0\nouter loop\n", out);
        put_corners(&mesh->triangles[i], "vertex", out);
        (void)fputs("endloop\nendfacet\n", out);
    }
    (void)fputs("endsolid boat\n", out);
}

void model_write_obj(const model_mesh *mesh, FILE *out) {
    for (size_t i = 0; i < mesh->count; i++) {
        put_corners(&mesh->triangles[i], "v", out);
        (void)fputs("f -3 -2 -1\n", out);
    }
}

/* Counts them, and writes them unless `out` is null. */
static uint32_t put_voxels(const int size[3], FILE *out) {
    const int length = size[1], depth = length / 6;
    uint32_t count = 0;
    for (int i = 0; i < size[0] * size[1] * size[2]; i++) {
        const int x = i % size[0], y = i / size[0] % length, z = i / size[0] / length;
        const double spare = size[0] / 2.0 * breadth_at((double)(length - 1 - y) / length) -
                             fabs(x + 0.5 - size[0] / 2.0);
        const bool hull =
            spare > -0.5 && z < depth && (2 * z < depth || spare < 1.5 || y + 1 == length);
        const bool mast = x == size[0] / 2 && y == length / 2;
        count += hull || mast;
        if (out && (hull || mast)) {
            (void)fwrite((const uint8_t[]){(uint8_t)x, (uint8_t)y, (uint8_t)z, mast ? 1 : 95}, 1, 4,
                         out);
        }
    }
    return count;
}

void model_write_vox(int length, FILE *out) {
    const int size[3] = {length / 3, length, length / 2};
    const uint32_t count = put_voxels(size, NULL), size_chunk = 24, voxel_chunk = 16 + 4 * count;
    (void)fputs("VOX ", out);
    put_words(out, &(uint32_t){150}, 1);
    (void)fputs("MAIN", out);
    put_words(out, (const uint32_t[]){0, size_chunk + voxel_chunk}, 2);
    (void)fputs("SIZE", out);
    put_words(out, (const int[]){12, 0, size[0], size[1], size[2]}, 5);
    (void)fputs("XYZI", out);
    put_words(out, (const uint32_t[]){4 + 4 * count, 0, count}, 3);
    (void)put_voxels(size, out);
}
