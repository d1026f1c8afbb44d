/* Boats on Jolt, as a game would build them: each tick it reads every body, works out buoyancy,
 * drag and drive with the twin's code, and lets Jolt find contacts, solve them and move the bodies.
 * A hull that floats on its volume gets Jolt's own buoyancy in place of the twin's. */
#include "sim/level/level_data.h"
#include "tests/bench/extra_runners.h"
#include "tests/bench/jolt.h"

#include <stdlib.h>

typedef struct jolt_fleet {
    twin_fleet *twins;
    jolt_world *world;
    jolt_motion *motions;
    jolt_kick *kicks;
    float seconds;
    bool by_volume;
} jolt_fleet;

static triple load(const float *from) {
    return (triple){from[0], from[1], from[2]};
}

static void store(float *to, triple from) {
    to[0] = (float)from.x;
    to[1] = (float)from.y;
    to[2] = (float)from.z;
}

static triple metres(vec3 fixed) {
    return scaled((triple){(double)fixed.x, (double)fixed.y, (double)fixed.z}, 1.0 / ONE(16));
}

static void write_motion(jolt_motion *motion, const twin_boat *boat) {
    const frame axes = frame_of(boat->orientation);
    store(motion->position, boat->center);
    store(motion->orientation, boat->orientation.axis);
    motion->orientation[3] = (float)boat->orientation.w;
    store(motion->velocity, boat->velocity);
    store(motion->spin, to_world(&axes, boat->spin));
}

static frame read_motion(twin_boat *boat, const jolt_motion *motion) {
    boat->center = load(motion->position);
    boat->orientation = (versor){load(motion->orientation), motion->orientation[3]};
    boat->velocity = load(motion->velocity);
    const frame axes = frame_of(boat->orientation);
    boat->spin = to_hull(&axes, load(motion->spin));
    return axes;
}

/* Every boat gets the first one's hull: the simulation's own convex shape, or its boxes. */
static jolt_world *build_world(const jolt_fleet *fleet, const sim_level *level) {
    const twin_class *class = fleet->twins->boats[0].class;
    const compiled_class *compiled = &level->classes[class - fleet->twins->classes];
    float points[2 * CONVEX_MAX_RING][3];
    float(*boxes)[6] = calloc(compiled->desc->boxes.count + 1, sizeof *boxes);
    if (!boxes) {
        return NULL;
    }
    const double mass = ldexp((double)compiled->mass, -16);
    jolt_form form = {.points = (const float(*)[3])points,
                      .boxes = (const float(*)[6])boxes,
                      .point_count = compiled->shape.parts[0].vertex_count,
                      .box_count = compiled->desc->boxes.count,
                      .mass = (float)mass,
                      .buoyancy =
                          fleet->by_volume ? (float)ldexp((double)compiled->capacity, -24) : 0,
                      .friction = (float)ldexp((double)compiled->friction, -17)};
    store(form.inertia,
          (triple){mass / class->agility.x, mass / class->agility.y, mass / class->agility.z});
    for (uint32_t i = 0; i < form.point_count; i++) {
        store(points[i], metres(compiled->shape.parts[0].vertices[i]));
    }
    for (uint32_t i = 0; i < form.box_count; i++) {
        const hull_box *box = &compiled->desc->boxes.items[i];
        store(boxes[i], metres(class_lever(compiled, box->center)));
        store(boxes[i] + 3, scaled(metres(vec3_from_decimals(box->size, 16)), 0.5));
    }
    jolt_world *world = jolt_open(&form, fleet->motions, fleet->twins->count);
    free(boxes);
    return world;
}

static void close_fleet(void *self) {
    jolt_fleet *fleet = self;
    jolt_close(fleet->world);
    free(fleet->twins);
    free(fleet->motions);
    free(fleet->kicks);
    free(fleet);
}

static void *open_fleet(const bench_take *take) {
    jolt_fleet *fleet = malloc(sizeof *fleet);
    if (!fleet) {
        return NULL;
    }
    *fleet = (jolt_fleet){.twins = twin_fleet_of(take),
                          .motions = calloc(take->boats, sizeof *fleet->motions),
                          .kicks = calloc(take->boats, sizeof *fleet->kicks),
                          .seconds = 1.0F / (float)level_tick_rate(take->level)};
    if (fleet->twins && fleet->motions && fleet->kicks) {
        for (uint32_t i = 0; i < take->boats; i++) {
            write_motion(&fleet->motions[i], &fleet->twins->boats[i]);
        }
        fleet->by_volume = fleet->twins->boats[0].class->on_cells;
        fleet->world = build_world(fleet, take->level);
    }
    if (!fleet->world) {
        close_fleet(fleet);
        return NULL;
    }
    return fleet;
}

static void order(void *self, const helm_command *helm) {
    twin_fleet_order(((jolt_fleet *)self)->twins, helm);
}

static void tick(void *self) {
    jolt_fleet *fleet = self;
    jolt_read(fleet->world, fleet->motions);
    for (uint32_t i = 0; i < fleet->twins->count; i++) {
        twin_boat *boat = &fleet->twins->boats[i];
        const frame axes = read_motion(boat, &fleet->motions[i]);
        const triple velocity = boat->velocity, spin = boat->spin;
        (fleet->by_volume ? twin_drive : twin_push)(boat, &axes);
        store(fleet->kicks[i].velocity, minus(boat->velocity, velocity));
        store(fleet->kicks[i].spin, to_world(&axes, minus(boat->spin, spin)));
    }
    jolt_step(fleet->world, fleet->kicks, fleet->seconds);
}

static void roll_back(void *self) {
    jolt_roll_back(((jolt_fleet *)self)->world);
}

/* Contact is chaotic, so in a crowd it is enough that about as many boats touch. */
static bool arrived(void *self, const bench_take *take) {
    jolt_fleet *fleet = self;
    if ((take->scene->needs & BENCH_CONTACT) != 0) {
        return fabs(jolt_touching(fleet->world, fleet->seconds) / take->touching - 1) < 0.25;
    }
    jolt_read(fleet->world, fleet->motions);
    for (uint32_t i = 0; i < fleet->twins->count; i++) {
        read_motion(&fleet->twins->boats[i], &fleet->motions[i]);
    }
    /* Jolt's own buoyancy damps in its own way, so its boats rock and steer a little differently.
     */
    return twin_fleet_agrees(fleet->twins, take->end, fleet->by_volume ? 1 : TWIN_AGREES_M);
}

const bench_runner jolt_runner = {.name = "jolt",
                                  .has = BENCH_CONTACT | BENCH_ROLLBACK,
                                  .open = open_fleet,
                                  .order = order,
                                  .tick = tick,
                                  .roll_back = roll_back,
                                  .arrived = arrived,
                                  .close = close_fleet};
