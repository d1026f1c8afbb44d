/* The water and the wind, exactly as the simulation has them.
 *
 * A `match_time` is in seconds on the match's clock; tw_client_match_time gives the one that is
 * drawn. Any other will do, but knows only of the weather's present state and latest change. */
#ifndef TRUEWAKE_SEA_H
#define TRUEWAKE_SEA_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tw_sea_sample {
    tw_water_id water; /* 0 on dry land, where only the wind is filled in. */
    uint32_t lava;
    double height;     /* Of the surface, with its waves. */
    double slope[2];   /* Its rise for each metre east, and south. */
    double current[2]; /* East and south. */
    double wind[2];    /* Likewise, with its gusts. */
} tw_sea_sample;

TW_API tw_result tw_client_sample_sea(const tw_client *client, double x, double z,
                                      double match_time, tw_sea_sample *sample,
                                      uint32_t sample_size);

/* Commands add and remove bodies of water. Where they overlap, the one at the higher index wins. */
TW_API uint32_t tw_client_count_waters(const tw_client *client);

typedef struct tw_water_view {
    char name[TW_NAME_SIZE];
    tw_water_id id;
    uint32_t lava;
    double surface;    /* The calm level. */
    double current[2]; /* East and south, before any river or shelter. */
    double depth;      /* Of its floor under the surface; 0 if it reaches down to the ground. */
} tw_water_view;

TW_API tw_result tw_client_get_water(const tw_client *client, uint32_t index, tw_water_view *view,
                                     uint32_t view_size);

/* Returns how many corners its outline has, and writes the x and z of up to `capacity`. A disc has
 * 64, and water that is everywhere has the level's four. */
TW_API uint32_t tw_client_get_water_outline(const tw_client *client, uint32_t index,
                                            double *corners, uint32_t capacity);

enum {
    TW_MAX_WAVES = 16 /* Up to four trains, and those that are still fading out. */
};

/* The uniforms of sea.glsl. */
typedef struct tw_waves {
    double surface;
    double fade_depth; /* In less water than this, the waves fade. */
    uint32_t count;
    uint32_t reserved;
    /* Turns for each metre east, and south; the phase at the origin, in turns; the amplitude. */
    double trains[TW_MAX_WAVES][4];
} tw_waves;

/* The waves of one body, about an origin of your choice. A shader's floats lose the phase far from
 * it, so keep it near the camera. */
TW_API tw_result tw_client_get_waves(const tw_client *client, uint32_t index, double origin_x,
                                     double origin_z, double match_time, tw_waves *waves,
                                     uint32_t waves_size);

#ifdef __cplusplus
}
#endif

#endif
