/* What the calls that read a client share: fixed point inside, doubles outside. */
#ifndef NET_LIBRARY_VIEWS_VIEW_H
#define NET_LIBRARY_VIEWS_VIEW_H

#include "net/library/library.h"
#include "sim/query/classes.h"

#include <math.h>

/* Holds a public constant to the simulation's. */
#define SAME(public, internal) _Static_assert((int)(public) == (int)(internal), #public);

/* Null until the level has been loaded. */
static inline const sim_world *view_world(const tw_client *client) {
    return client != NULL ? client->scene.world : NULL;
}

static inline const level_desc *view_level(const tw_client *client) {
    return level_describe(world_level(view_world(client)));
}

/* Why there is no world, or else that it lacks what was asked for. */
static inline tw_result view_failure(const tw_client *client) {
    if (client == NULL) {
        return TW_ERROR_ARGUMENT;
    }
    return view_world(client) == NULL ? TW_ERROR_NOT_READY : TW_ERROR_NOT_FOUND;
}

/* As tw_client_get_water_outline, for any area. */
struct map_area;
uint32_t view_outline(const tw_client *client, const struct map_area *area, double *corners,
                      uint32_t capacity);

static inline double real(int64_t value, int bits) {
    return (double)value / (double)ONE(bits);
}

static inline double real_decimal(decimal value) {
    return (double)value / DECIMAL_ONE;
}

static inline void real_decimals(double *to, const decimal *from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        to[i] = real_decimal(from[i]);
    }
}

static inline void real_vector(double to[3], vec3 from, int bits) {
    to[0] = real(from.x, bits);
    to[1] = real(from.y, bits);
    to[2] = real(from.z, bits);
}

/* Q16, held to the range of a position. */
static inline int32_t view_coordinate(double metres) {
    return (int32_t)lround(fmax(fmin(metres, MAX_COORDINATE_M), -MAX_COORDINATE_M) * ONE(16));
}

/* An id that is too large for the simulation names nobody. */
static inline sim_id view_id(uint32_t id) {
    return id <= INT32_MAX ? (sim_id)id : 0;
}

/* Each is null if there is no such class or boat. */
static inline const compiled_class *view_class(const tw_client *client, uint32_t index) {
    const sim_world *world = view_world(client);
    return world != NULL && index < world_class_count(world) ? world_class(world, index) : NULL;
}

static inline const compiled_class *view_class_of(const tw_client *client, uint32_t id) {
    const sim_world *world = view_world(client);
    sim_boat boat;
    return world != NULL && world_get_boat(world, view_id(id), &boat) ? world_class_of(world, &boat)
                                                                      : NULL;
}

/* It is never 0, and fits a signed number too. */
static inline uint32_t view_revision(uint64_t hash) {
    return (uint32_t)(hash % INT32_MAX) + 1;
}

#endif
