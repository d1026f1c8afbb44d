#include "levels/json/blueprint.h"

#include "levels/json/record.h"

#include <string.h>

RECORD_DEFINE(blueprint_desc, BLUEPRINT_ROWS)

bool blueprint_get_grid(const blueprint_desc *blueprint, block_grid *grid, sim_problem *problem) {
    const vec3 first = {blueprint->first[0], blueprint->first[1], blueprint->first[2]};
    const vec3 cell = vec3_over(first, DECIMAL_ONE);
    if (!vec3_equal(vec3_times(cell, DECIMAL_ONE), first)) {
        return problem_set(problem, "first", "must be whole numbers");
    }
    const blocks_desc blocks = {.layers = {blueprint->layers.count, blueprint->layers.items}};
    sim_problem cause;
    if (grid_from_layers(grid, &blocks, cell, &cause)) {
        return true;
    }
    const char *path = strstr(cause.path, "layers");
    return problem_set(problem, path != NULL ? path : "layers", "%s", cause.message);
}

/* Rows end at their last block. */
static cJSON *layer_to_json(const block_grid *grid, int64_t y) {
    cJSON *rows = cJSON_CreateArray();
    for (int64_t z = grid->low.z; rows != NULL && z < grid->low.z + grid->size.z; z++) {
        const uint8_t *weights = grid->weights + grid_index(grid, (vec3){grid->low.x, y, z});
        char marks[BLOCKS_MAX_SIDE + 1];
        int64_t end = 0;
        for (int64_t x = 0; x < grid->size.x; x++) {
            marks[x] = ".#23456789"[weights[x]];
            end = weights[x] != 0 ? x + 1 : end;
        }
        marks[end] = '\0';
        if (!cJSON_AddItemToArray(rows, cJSON_CreateString(marks))) {
            cJSON_Delete(rows);
            rows = NULL;
        }
    }
    return rows;
}

static bool add_point(cJSON *object, const char *key, vec3 point, double unit) {
    const double values[] = {(double)point.x / unit, (double)point.y / unit,
                             (double)point.z / unit};
    cJSON *list = cJSON_CreateDoubleArray(values, 3);
    if (cJSON_AddItemToObject(object, key, list)) {
        return true;
    }
    cJSON_Delete(list);
    return false;
}

cJSON *blueprint_to_json(const hull_design *design, const char *class_name) {
    const block_grid *grid = &design->grid;
    cJSON *object = cJSON_CreateObject();
    cJSON *layers = cJSON_AddStringToObject(object, "class", class_name) != NULL &&
                            add_point(object, "first", grid->low, 1) &&
                            add_point(object, "corner", design->corner, DECIMAL_ONE)
                        ? cJSON_AddArrayToObject(object, "layers")
                        : NULL;
    for (int64_t y = 0; layers != NULL && y < grid->size.y; y++) {
        layers = cJSON_AddItemToArray(layers, layer_to_json(grid, grid->low.y + y)) ? layers : NULL;
    }
    if (layers == NULL) {
        cJSON_Delete(object);
        return NULL;
    }
    return object;
}
