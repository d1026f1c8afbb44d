/* The shapes of the level, and what a point or a ray meets. */
#include "net/library/views/view.h"
#include "sim/state/solids.h"

#include "sim/query/bed.h"
#include "sim/query/query.h"
#include "sim/query/raycast.h"
#include "sim/query/sea.h"

#include <string.h>

/* clang-format off */
SAME(TW_HIT_GROUND, HIT_GROUND)
SAME(TW_HIT_SOLID, HIT_SOLID)
SAME(TW_HIT_BOAT, HIT_BOAT)
SAME(TW_HIT_WATER, HIT_WATER)
/* clang-format on */

tw_result tw_client_get_terrain_row(const tw_client *client, uint32_t row, double *heights,
                                    uint32_t capacity) {
    const sim_world *world = view_world(client);
    if (world == NULL || row >= level_terrain(world_level(world))->rows) {
        return view_failure(client);
    }
    const terrain_desc *grid = level_terrain(world_level(world));
    if (heights == NULL || capacity < grid->columns) {
        return TW_ERROR_ARGUMENT;
    }
    if (grid->columns > 1 && grid->rows > 1 && bed_revision(world) != 0) {
        tw_level_view level;
        tw_client_get_level(client, &level, sizeof level);
        return tw_client_get_ground_row(client, level.terrain_corner[0],
                                        level.terrain_corner[1] + row * level.terrain_cell,
                                        level.terrain_cell, heights, grid->columns);
    }
    for (uint32_t column = 0; column < grid->columns; column++) {
        heights[column] = real(grid->heights[(size_t)row * grid->columns + column], 16);
    }
    return TW_OK;
}

tw_result tw_client_get_ground_row(const tw_client *client, double x, double z, double step,
                                   double *heights, uint32_t count) {
    const sim_world *world = view_world(client);
    if (world == NULL) {
        return view_failure(client);
    }
    if (!isfinite(x) || !isfinite(z) || !isfinite(step) || (heights == NULL && count > 0)) {
        return TW_ERROR_ARGUMENT;
    }
    for (uint32_t i = 0; i < count; i++) {
        heights[i] = real(bed_height(world, view_coordinate(x + i * step), view_coordinate(z)), 16);
    }
    return TW_OK;
}

uint32_t tw_client_ground_revision(const tw_client *client) {
    return view_world(client) != NULL ? bed_revision(view_world(client)) : 0;
}

/* ---- Meshes ---- */

static const sim_solid *solid_at(const tw_client *client, uint32_t index) {
    const sim_world *world = view_world(client);
    return world != NULL ? solids_at(world_environment(world), index) : NULL;
}

tw_result tw_client_get_solid(const tw_client *client, uint32_t index, tw_solid_view *view,
                              uint32_t view_size) {
    const environment *env =
        view_world(client) != NULL ? world_environment(view_world(client)) : NULL;
    if (env == NULL || index >= solids_end(env)) {
        return view_failure(client);
    }
    const sim_solid *solid = solids_at(env, index);
    tw_solid_view out = {.enabled = solids_is_on(env, index)};
    if (solid != NULL) {
        const bounds box = solid_bounds(solid);
        memcpy(out.name, solids_describe(env, index)->name, sizeof out.name);
        real_vector(out.low, vec3_sub(box.middle, box.half), 16);
        real_vector(out.high, vec3_add(box.middle, box.half), 16);
    }
    if (solid != NULL && index >= env->solid_count) {
        out.revision = view_revision(
            additions_at(&env->additions, ADDED_SOLID, index - env->solid_count)->hash);
    }
    return library_give(view, view_size, &out, sizeof out);
}

typedef struct mesh_writer {
    pose frame;
    double *triangles;
    uint32_t capacity, count;
} mesh_writer;

/* A face is convex, so a fan covers it. */
static void write_face(mesh_writer *mesh, const convex *part, const convex_face *face) {
    const uint16_t *loop = part->loops + face->first;
    for (uint32_t i = 2; !face->hidden && i < face->count; i++, mesh->count++) {
        const uint16_t corners[3] = {loop[0], loop[i - 1], loop[i]};
        for (size_t c = 0; mesh->triangles != NULL && mesh->count < mesh->capacity && c < 3; c++) {
            real_vector(mesh->triangles + 9 * (size_t)mesh->count + 3 * c,
                        pose_apply(&mesh->frame, part->vertices[corners[c]]), 16);
        }
    }
}

static uint32_t write_shape(mesh_writer mesh, const sim_shape *form) {
    for (const convex *part = form->parts; part < form->parts + form->part_count; part++) {
        for (uint32_t i = 0; i < part->face_count; i++) {
            write_face(&mesh, part, &part->faces[i]);
        }
    }
    return mesh.count;
}

uint32_t tw_client_get_solid_mesh(const tw_client *client, uint32_t index, double *triangles,
                                  uint32_t capacity) {
    const sim_solid *solid = solid_at(client, index);
    return solid != NULL
               ? write_shape((mesh_writer){solid->frame, triangles, capacity, 0}, &solid->shape)
               : 0;
}

static uint32_t write_hull(const compiled_class *class, double *triangles, uint32_t capacity) {
    if (class == NULL) {
        return 0;
    }
    const pose from_waterline = {vec3_negate(class->origin), BASIS_IDENTITY};
    return write_shape((mesh_writer){from_waterline, triangles, capacity, 0}, &class->shape);
}

uint32_t tw_client_get_hull_mesh(const tw_client *client, uint32_t class_index, double *triangles,
                                 uint32_t capacity) {
    return write_hull(view_class(client, class_index), triangles, capacity);
}

uint32_t tw_client_get_boat_mesh(const tw_client *client, tw_boat_id boat, double *triangles,
                                 uint32_t capacity) {
    return write_hull(view_class_of(client, boat), triangles, capacity);
}

/* ---- Looking ---- */

tw_result tw_client_probe(const tw_client *client, double x, double z, tw_probe *probe,
                          uint32_t probe_size) {
    const sim_world *world = view_world(client);
    if (world == NULL) {
        return view_failure(client);
    }
    if (isnan(x) || isnan(z)) {
        return TW_ERROR_ARGUMENT;
    }
    const int32_t east = view_coordinate(x), south = view_coordinate(z);
    const sim_probe found = world_probe(world, east, south);
    const tw_probe out = {.ground = real(found.ground, 16),
                          .surface = real(found.surface, 16),
                          .depth = real(found.depth, 16),
                          .solid_bottom = real(found.solid_bottom, 16),
                          .solid_top = real(found.solid_top, 16),
                          .solid = found.solid,
                          .water = (uint32_t)found.water,
                          .exposure = real(sea_shelter_at(world_level(world), east, south), 16),
                          .lava = found.lava};
    return library_give(probe, probe_size, &out, sizeof out);
}

/* Clamping an end would bend the ray, so one that is out of range is refused. */
static bool take_point(const double point[3], vec3 *taken) {
    *taken =
        (vec3){view_coordinate(point[0]), view_coordinate(point[1]), view_coordinate(point[2])};
    return fabs(point[0]) <= MAX_COORDINATE_M && fabs(point[1]) <= MAX_COORDINATE_M &&
           fabs(point[2]) <= MAX_COORDINATE_M;
}

tw_result tw_client_cast(const tw_client *client, const tw_ray *ray, tw_hit *hit,
                         uint32_t hit_size) {
    if (view_world(client) == NULL) {
        return view_failure(client);
    }
    tw_ray given;
    vec3 from, to;
    if (!library_take(&given, sizeof given, ray) || given.reserved != 0 ||
        !take_point(given.from, &from) || !take_point(given.to, &to)) {
        return TW_ERROR_ARGUMENT;
    }
    sim_hit found;
    tw_hit out = {0};
    if (world_raycast(view_world(client), from, to, ~given.passes, view_id(given.boat), &found)) {
        double way[3];
        real_vector(way, vec3_sub(found.point, from), 16);
        out = (tw_hit){found.kind, (uint32_t)found.id,
                       .distance = hypot(hypot(way[0], way[1]), way[2])};
        real_vector(out.point, found.point, 16);
        real_vector(out.normal, found.normal, 30);
    }
    return library_give(hit, hit_size, &out, sizeof out);
}
