#include "net/client/drawing.h"

#include "sim/query/bed.h"
#include "sim/query/classes.h"
#include "sim/query/waters.h"

#include <math.h>

static const double turn_radians = 2 * 3.14159265358979323846;
static const double golden_share = 0.6180339887498949; /* Spreads the phases of any few slots. */
static const double swell_fade_metres = 0.5;

static double fraction_of(const drawn_scene *scene) {
    return scene->fraction + scene->lead * level_tick_rate(world_level(scene->world));
}

double drawing_seconds(const drawn_scene *scene) {
    return ((double)world_tick(scene->world) - 1 + fraction_of(scene)) /
           level_tick_rate(world_level(scene->world));
}

static double share_of(double value) {
    return fmax(0, fmin(value, 1));
}

/* The swell fades out, so that nothing jumps, as a hull nears the bed or leaves the surface, and as
 * real waves take over. */
static double swell_share(const drawn_scene *scene, const sim_boat *boat, double y) {
    const sim_world *world = scene->world;
    const water_body *body = water_around(world, (vec3){boat->x, boat->y, boat->z});
    if (body == NULL) {
        return 0;
    }
    double waves = 0;
    for (uint32_t i = 0; i < body->now.train_count; i++) {
        waves += 2 * ldexp(body->now.trains[i].amplitude, -16);
    }
    const double surface = ldexp(body->now.surface, -16);
    const double draught = (double)world_class_of(world, boat)->desc->draught / DECIMAL_ONE;
    const double below =
        surface - draught -
        ldexp((double)fixed_max(bed_height(world, boat->x, boat->z), body->now.floor), -16);
    return share_of(below / swell_fade_metres) *
           share_of(2 - fabs(y - surface) / swell_fade_metres) *
           share_of(1 - waves / scene->swell.height);
}

static double swell_lift(const drawn_scene *scene, sim_id id, double y) {
    sim_boat boat;
    if (scene->swell.height == 0 || !world_get_boat(scene->world, id, &boat)) {
        return 0;
    }
    const double turns =
        scene->swell.frequency * drawing_seconds(scene) + golden_share * id_slot(id);
    return swell_share(scene, &boat, y) * scene->swell.height / 2 * sin(turn_radians * turns);
}

static drawn_pose between(const drawn_scene *scene, const drawn_pose *from, const drawn_pose *to) {
    return drawn_pose_is_near(from, to) ? drawn_pose_between(from, to, fraction_of(scene)) : *to;
}

/* Whoever is aboard rides on the boat as it is drawn, so they cannot slide or jitter on it. */
static bool place(const drawn_scene *scene, sim_id carrier, drawn_pose *drawn) {
    drawn_pose boat;
    if (carrier == 0) {
        return true;
    }
    if (!drawing_pose(scene, (entity_ref){ENTITY_BOAT, carrier}, &boat)) {
        return false;
    }
    *drawn = drawn_pose_within(&boat, *drawn);
    return true;
}

/* A step from one frame to another, on or off a boat, is drawn as a move in the world. */
static bool interpolate(const drawn_scene *scene, entity_ref entity, drawn_pose *drawn) {
    carried_pose from, to;
    if (!carried_pose_in(scene->world, entity, &to)) {
        return false;
    }
    if (!carried_pose_in(scene->previous, entity, &from)) {
        from = to;
    }
    if (from.carrier == to.carrier) {
        *drawn = between(scene, &from.local, &to.local);
        return place(scene, to.carrier, drawn);
    }
    if (!place(scene, to.carrier, &to.local)) {
        return false;
    }
    const bool traced = fraction_of(scene) < 1 && place(scene, from.carrier, &from.local);
    *drawn = traced ? between(scene, &from.local, &to.local) : to.local;
    return true;
}

bool drawing_pose(const drawn_scene *scene, entity_ref entity, drawn_pose *drawn) {
    if (!interpolate(scene, entity, drawn)) {
        return false;
    }
    if (scene->smoothing != NULL) {
        smoothing_apply(scene->smoothing, entity, scene->lead, drawn);
    }
    if (entity.kind == ENTITY_BOAT) {
        drawn->position[1] += swell_lift(scene, entity.id, drawn->position[1]);
    }
    return true;
}
