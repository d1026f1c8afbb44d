#include "sim/query/waters.h"

#include "sim/query/bed.h"
#include "sim/state/boat.h"

/* A hull on land or in the air may enter water that is this far above its waterline. */
#define HULL_WADES THOUSANDTHS(500, 16)

bool water_is_raised(const sim_world *world, const water_body *body, vec3 at) {
    return body->now.floor != NO_FLOOR &&
           body->now.floor > terrain_height(&world->level->land, at.x, at.z);
}

/* The last body wins, unless an earlier one lies wholly above it. */
const water_body *water_around(const sim_world *world, vec3 at) {
    const environment *env = &world->environment;
    const water_body *found = NULL;
    for (uint32_t i = env->water_count;
         i-- > 0 && (found == NULL || found->now.surface <= env->highest_floor);) {
        const water_body *body = &env->waters[i];
        if (area_covers(&body->area, at.x, at.z, 0) == COVER_NONE) {
            continue;
        }
        const bool raised = water_is_raised(world, body, at);
        if (!(raised && body->now.floor > at.y) &&
            (found == NULL || (raised && body->now.floor >= found->now.surface))) {
            found = body;
        }
    }
    return found;
}

bool water_limit_is_near(const sim_world *world, vec3 at, int64_t reach) {
    const environment *env = &world->environment;
    for (const water_body *body = env->waters; body < env->waters + env->water_count; body++) {
        const area_cover cover = area_covers(&body->area, at.x, at.z, reach);
        if (cover == COVER_SOME || (cover == COVER_ALL && body->now.floor >= at.y - reach)) {
            return true;
        }
    }
    return false;
}

/* On the map it goes by the centre of mass, as the waves and the current do. */
static const water_body *hull_water(const sim_world *world, const compiled_class *class,
                                    const pose *hull) {
    return water_around(world, (vec3){hull->origin.x, hull_middle(class, hull).y, hull->origin.z});
}

const water_body *boat_water(const sim_world *world, uint32_t index) {
    const pose hull = boat_pose_at(world, index);
    return hull_water(world, boat_class_at(world, index), &hull);
}

static int64_t highest_crest(const water_body *body) {
    int64_t crest = body->now.surface;
    for (uint32_t i = 0; i < body->now.train_count; i++) {
        crest += body->now.trains[i].amplitude;
    }
    return crest;
}

/* A hull that floats goes by its water's calm surface, so that no wave lifts it over an edge. */
water_access hull_water_access(const sim_world *world, const compiled_class *class,
                               const pose *hull) {
    const bounds box = bounds_transform(shape_bounds(&class->shape), hull);
    const int64_t bottom = box.middle.y - box.half.y;
    const water_body *own = hull_water(world, class, hull);
    const bool floats = own != NULL && bottom < highest_crest(own) &&
                        own->now.surface > bed_height(world, hull->origin.x, hull->origin.z);
    return (water_access){.own = own,
                          .highest_surface =
                              floats ? own->now.surface + WATER_STEP
                                     : pose_apply(hull, class_middle(class)).y + HULL_WADES,
                          .highest_floor = bottom + HULL_WADES / 2,
                          .top = box.middle.y + box.half.y};
}

static bool may_bar(const water_access *access, const water_body *body) {
    return body != access->own &&
           (body->now.surface > access->highest_surface || body->now.floor > access->highest_floor);
}

static bool bars(const sim_world *world, const water_access *access, const water_body *body,
                 vec3 at) {
    return body != NULL && may_bar(access, body) &&
           (water_is_raised(world, body, at) ||
            (body->now.surface > access->highest_surface &&
             body->now.surface > bed_height(world, at.x, at.z)));
}

bool water_access_bars(const sim_world *world, const water_access *access, vec3 at) {
    return bars(world, access, water_around(world, (vec3){at.x, access->top, at.z}), at);
}

bool water_access_is_limited(const sim_world *world, const water_access *access, vec3 at,
                             int64_t reach) {
    const environment *env = &world->environment;
    for (const water_body *body = env->waters; body < env->waters + env->water_count; body++) {
        if (may_bar(access, body) && area_covers(&body->area, at.x, at.z, reach) != COVER_NONE) {
            return true;
        }
    }
    return false;
}

const water_body *water_access_felt(const sim_world *world, const water_access *access, vec3 at) {
    const water_body *body = water_around(world, (vec3){at.x, access->top, at.z});
    return bars(world, access, body, at) ? access->own : body;
}
