/* The water and the wind. */
#include "net/library/views/view.h"
#include "sim/state/environment.h"

#include "sim/query/sea.h"

#include <string.h>

SAME(TW_MAX_WAVES, WATER_MAX_TRAINS)

enum {
    DISC_CORNERS = 64
};

static const double turn_radians = 2 * 3.14159265358979323846;

/* False for a time or a place that is no number, or a time that no tick could have. */
static bool take_moment(const sim_world *world, double x, double z, double seconds,
                        sim_moment *when) {
    const double ticks = fmax(seconds, 0) * level_tick_rate(world_level(world));
    if (isnan(x) || isnan(z) || isnan(seconds) || ticks >= 0x1p63) {
        return false;
    }
    const uint64_t parts = (uint64_t)lround((ticks - floor(ticks)) * ONE(16));
    *when = (sim_moment){(uint64_t)ticks + (parts >> 16), (int32_t)(parts % ONE(16))};
    return true;
}

tw_result tw_client_sample_sea(const tw_client *client, double x, double z, double match_time,
                               tw_sea_sample *sample, uint32_t sample_size) {
    const sim_world *world = view_world(client);
    sim_moment when;
    if (world == NULL) {
        return view_failure(client);
    }
    if (!take_moment(world, x, z, match_time, &when)) {
        return TW_ERROR_ARGUMENT;
    }
    const sea_sample found = world_sample_sea(world, view_coordinate(x), view_coordinate(z), when);
    const tw_sea_sample out = {.water = (uint32_t)found.water,
                               .lava = found.lava,
                               .height = real(found.height, 16),
                               .slope = {real(found.slope_x, 16), real(found.slope_z, 16)},
                               .current = {real(found.flow.x, 20), real(found.flow.z, 20)},
                               .wind = {real(found.wind.x, 20), real(found.wind.z, 20)}};
    return library_give(sample, sample_size, &out, sizeof out);
}

uint32_t tw_client_count_waters(const tw_client *client) {
    return view_world(client) != NULL ? world_environment(view_world(client))->water_count : 0;
}

static const water_body *body_at(const tw_client *client, uint32_t index) {
    return index < tw_client_count_waters(client)
               ? &world_environment(view_world(client))->waters[index]
               : NULL;
}

tw_result tw_client_get_water(const tw_client *client, uint32_t index, tw_water_view *view,
                              uint32_t view_size) {
    const water_body *body = body_at(client, index);
    if (body == NULL) {
        return view_failure(client);
    }
    tw_water_view out = {.id = (uint32_t)body->id,
                         .lava = body->desc.kind == WATER_LAVA,
                         .surface = real(body->now.surface, 16),
                         .current = {real(body->now.east, 20), real(body->now.south, 20)},
                         .depth = real_decimal(given_or(body->desc.depth, 0))};
    memcpy(out.name, body->desc.name, sizeof out.name);
    return library_give(view, view_size, &out, sizeof out);
}

tw_result tw_client_get_waves(const tw_client *client, uint32_t index, double origin_x,
                              double origin_z, double match_time, tw_waves *waves,
                              uint32_t waves_size) {
    sim_moment when;
    if (body_at(client, index) == NULL) {
        return view_failure(client);
    }
    if (!take_moment(view_world(client), origin_x, origin_z, match_time, &when)) {
        return TW_ERROR_ARGUMENT;
    }
    water_now now;
    world_water_now(view_world(client), index, when, &now);
    tw_waves out = {.surface = real(now.surface, 16),
                    .fade_depth = real(now.fade_depth, 16),
                    .count = now.train_count};
    for (uint32_t i = 0; i < now.train_count; i++) {
        const wave_now *wave = &now.trains[i];
        const angle phase =
            wave_phase_at(wave, view_coordinate(origin_x), view_coordinate(origin_z));
        const double train[4] = {real(wave->per_x, 16), real(wave->per_z, 16),
                                 real((uint32_t)phase, 32), real(wave->amplitude, 16)};
        memcpy(out.trains[i], train, sizeof train);
    }
    return library_give(waves, waves_size, &out, sizeof out);
}

/* ---- Outlines ---- */

static uint32_t corner_count(const map_area *area) {
    if (area->shape == WATER_POLYGON) {
        return area->point_count;
    }
    return area->shape == WATER_DISC ? DISC_CORNERS : 4;
}

/* In the area's own frame. */
static void find_corner(const map_area *area, uint32_t i, double corner[2]) {
    if (area->shape == WATER_POLYGON) {
        corner[0] = real(area->points[i][0], 8);
        corner[1] = real(area->points[i][1], 8);
    } else if (area->shape == WATER_DISC) {
        corner[0] = real(area->half_x, 8) * cos(turn_radians * i / DISC_CORNERS);
        corner[1] = real(area->half_z, 8) * sin(turn_radians * i / DISC_CORNERS);
    } else {
        corner[0] = real(i == 1 || i == 2 ? area->half_x : -area->half_x, 8);
        corner[1] = real(i >= 2 ? area->half_z : -area->half_z, 8);
    }
}

uint32_t view_outline(const tw_client *client, const map_area *area, double *corners,
                      uint32_t capacity) {
    const decimal *size = view_level(client)->size;
    const map_area whole_level = {.shape = WATER_BOX,
                                  .cosine = ONE(30),
                                  .half_x = decimal_to_fixed(size[0] / 2, 8),
                                  .half_z = decimal_to_fixed(size[1] / 2, 8)};
    area = area->shape == WATER_EVERYWHERE ? &whole_level : area;
    const double cosine = real(area->cosine, 30), sine = real(area->sine, 30);
    for (size_t i = 0; corners != NULL && i < capacity && i < corner_count(area); i++) {
        double own[2];
        find_corner(area, (uint32_t)i, own);
        corners[2 * i] = real(area->center_x, 8) + own[0] * cosine - own[1] * sine;
        corners[2 * i + 1] = real(area->center_z, 8) + own[0] * sine + own[1] * cosine;
    }
    return corner_count(area);
}

uint32_t tw_client_get_water_outline(const tw_client *client, uint32_t index, double *corners,
                                     uint32_t capacity) {
    const water_body *body = body_at(client, index);
    return body != NULL ? view_outline(client, &body->area, corners, capacity) : 0;
}
