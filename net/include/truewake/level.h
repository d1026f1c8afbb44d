/* The level: its classes, its ground and solids, and what lies at a point or along a ray. */
#ifndef TRUEWAKE_LEVEL_H
#define TRUEWAKE_LEVEL_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tw_level_view {
    char name[2 * TW_NAME_SIZE];
    double size[2]; /* From wall to wall along x and z. A level is centred on the origin. */
    double height_min, height_max;
    double view_distance;
    uint32_t tick_rate;
    uint32_t class_count; /* This and the next include those that commands have added. */
    uint32_t solid_count;
    uint32_t berth_count;
    double reach; /* How near a hull or a bollard a person must be to use it. */

    /* The terrain is a grid, with each cell split from north-west to south-east. Beyond its rim the
     * ground keeps the rim's height, so a single sample is a flat bed. */
    uint32_t terrain_columns, terrain_rows;
    double terrain_cell;      /* From one sample to the next. */
    double terrain_corner[2]; /* The x and z of the first, in the north-west. */
} tw_level_view;

TW_API tw_result tw_client_get_level(const tw_client *client, tw_level_view *view,
                                     uint32_t view_size);

/* The heights of one row, from west to east. `capacity` must be at least `terrain_columns`. They
 * show the beds that bodies of water hollow only as finely as the grid can, and a flat bed none. */
TW_API tw_result tw_client_get_terrain_row(const tw_client *client, uint32_t row, double *heights,
                                           uint32_t capacity);

/* The ground as hulls and people now meet it, with its hollows, on a grid of any fineness: `count`
 * heights, from (x, z) eastward and `step` apart. */
TW_API tw_result tw_client_get_ground_row(const tw_client *client, double x, double z, double step,
                                          double *heights, uint32_t count);

/* It changes whenever a hollow is added, moved or removed, and is 0 while there is none. */
TW_API uint32_t tw_client_ground_revision(const tw_client *client);

/* ---- Classes ---- */

enum {
    TW_DRIVE_PROPELLER = 0,
    TW_DRIVE_OARS = 1,
    TW_DRIVE_NONE = 2,
    TW_DRIVE_SAIL = 3,
};

enum {
    TW_CLASS_DECK = 1 << 0,
    TW_CLASS_WHEELS = 1 << 1,
    TW_CLASS_BOOST = 1 << 2,
    TW_CLASS_VOLUME = 1 << 3, /* It floats on its volume. */
};

typedef struct tw_class_view {
    char name[TW_NAME_SIZE];
    double length, beam, draught, height;
    double mass;
    double top_speed;
    double depth_needed; /* To float and drive freely. */
    uint32_t drive;      /* TW_DRIVE_*. */
    uint32_t seat_count;
    uint32_t flags; /* TW_CLASS_*. */
    uint32_t reserved;
    double bounce; /* The share of the closing speed with which it rebounds from a hard knock. */

    /* The file to draw it with, as its class names it; or empty. A game ships such files itself.
     * The text is the server's, so look it up among your own, and never open it as a path. */
    char model[2 * TW_NAME_SIZE];
} tw_class_view;

TW_API tw_result tw_client_get_class(const tw_client *client, uint32_t index, tw_class_view *view,
                                     uint32_t view_size);

enum {
    TW_SEAT_HELM = 0,
    TW_SEAT_OAR = 1,
    TW_SEAT_PASSENGER = 2,
};

typedef struct tw_seat_view {
    double position[3]; /* In the hull's frame. */
    uint32_t role;      /* TW_SEAT_*. */
    uint32_t reserved;
} tw_seat_view;

TW_API tw_result tw_client_get_seat(const tw_client *client, uint32_t class_index, uint32_t seat,
                                    tw_seat_view *view, uint32_t view_size);

/* ---- Berths and solids ---- */

typedef struct tw_berth_view {
    char name[TW_NAME_SIZE];
    double bollard[3];  /* Where `use` recalls the boat. */
    double position[3]; /* Where it returns to. */
    double heading;
    tw_boat_id boat;
    uint32_t reserved;
} tw_berth_view;

TW_API tw_result tw_client_get_berth(const tw_client *client, uint32_t index, tw_berth_view *view,
                                     uint32_t view_size);

typedef struct tw_solid_view {
    char name[TW_NAME_SIZE];
    double low[3], high[3]; /* A box round it. */
    uint32_t enabled;       /* Commands switch it. */
    uint32_t reserved;
    uint32_t revision; /* Of one that a command added: see building.h. */
    uint32_t reserved_too;
} tw_solid_view;

TW_API tw_result tw_client_get_solid(const tw_client *client, uint32_t index, tw_solid_view *view,
                                     uint32_t view_size);

/* The surfaces that collide: a solid's in the world, and a class's in the hull's frame. Each call
 * returns how many triangles there are, and writes up to `capacity` of them. A triangle is nine
 * numbers: three corners, anticlockwise as seen from outside. */
TW_API uint32_t tw_client_get_solid_mesh(const tw_client *client, uint32_t index, double *triangles,
                                         uint32_t capacity);
TW_API uint32_t tw_client_get_hull_mesh(const tw_client *client, uint32_t class_index,
                                        double *triangles, uint32_t capacity);

/* ---- Looking ---- */

/* What lies at a point of the map. */
typedef struct tw_probe {
    double ground;
    double surface;                 /* The calm level; only where there is water. */
    double depth;                   /* 0 on dry land. */
    double solid_bottom, solid_top; /* Only where there is a solid. */
    int32_t solid;                  /* The index of the highest solid there, or -1. */
    tw_water_id water;              /* 0 on dry land. */
    double exposure;                /* The share of waves and current that shelters leave. */
    uint32_t lava;
    uint32_t reserved;
} tw_probe;

TW_API tw_result tw_client_probe(const tw_client *client, double x, double z, tw_probe *probe,
                                 uint32_t probe_size);

enum {
    TW_HIT_GROUND = 1 << 0,
    TW_HIT_SOLID = 1 << 1,
    TW_HIT_BOAT = 1 << 2,  /* As of the newest predicted tick. */
    TW_HIT_WATER = 1 << 3, /* The calm surface, from above. */
};

typedef struct tw_ray {
    uint32_t size;
    uint32_t passes;       /* The TW_HIT_* that do not stop it. */
    double from[3], to[3]; /* Each coordinate within 30,000. */
    tw_boat_id boat;       /* One that it passes through, or 0. */
    uint32_t reserved;     /* 0. */
} tw_ray;

typedef struct tw_hit {
    uint32_t kind;   /* One of TW_HIT_*, or 0 if the way is clear. */
    uint32_t target; /* The id of a boat or a body of water, or the index of a solid. */
    double distance;
    double point[3], normal[3];
} tw_hit;

/* The first thing that a ray enters. What it starts inside does not count. */
TW_API tw_result tw_client_cast(const tw_client *client, const tw_ray *ray, tw_hit *hit,
                                uint32_t hit_size);

#ifdef __cplusplus
}
#endif

#endif
