#include "sim/people/footing.h"

#include "sim/query/bed.h"
#include "sim/query/raycast.h"
#include "sim/query/sea.h"
#include "sim/state/solids.h"
#include "sim/state/world_data.h"

static footing ground_below(const sim_world *world, const water_body *water, vec3 from) {
    const bool raised = water != NULL && water_is_raised(world, water, from);
    return (footing){.height = raised ? water->now.floor : bed_height(world, from.x, from.z),
                     .stance = STANCE_STANDING,
                     .on_solid = raised,
                     .surface = INT32_MIN};
}

static footing flood(const sim_level *level, const water_body *water, vec3 from, footing found) {
    if (water != NULL) {
        found.surface = sea_height_at(level, water, &water->now, from.x, from.z);
    }
    if (water != NULL && found.surface - PERSON_WADES > found.height) {
        found.height = found.surface - PERSON_WADES;
        found.stance = STANCE_SWIMMING;
        found.on_solid = false;
        found.current =
            vec3_round(sea_exposure_at(level, water, &water->now, from.x, from.z).current, 4);
    }
    return found;
}

footing footing_natural(const sim_world *world, vec3 from) {
    const water_body *water = water_around(world, from);
    return flood(world->level, water, from, ground_below(world, water, from));
}

footing footing_below(const sim_world *world, vec3 from) {
    const water_body *water = water_around(world, from);
    footing found = ground_below(world, water, from);
    const vec3 top = {from.x, fixed_min(from.y, solids_top(&world->environment) + ONE(16)), from.z};
    sim_hit hit;
    if (top.y > found.height &&
        raycast_solids(world, top, (vec3){from.x, found.height, from.z}, &hit)) {
        found.height = hit.point.y;
        found.on_solid = true;
    }
    return flood(world->level, water, from, found);
}

void person_put(const sim_world *world, sim_person *person, vec3 feet) {
    person_set_feet(world, person, feet);
    const footing below =
        footing_below(world, (vec3){person->x, person->y + PERSON_STEP, person->z});
    const bool falls = person->y > below.height + PERSON_STEP;
    person->stance = (int32_t)(falls ? STANCE_FALLING : below.stance);
    person->y = falls ? person->y : (int32_t)below.height;
    person_set_velocity(person, (vec3){0});
}

void person_place(const sim_world *world, sim_person *person, const decimal at[3]) {
    vec3 feet = place_to_vec3(at);
    feet.y =
        given(at[1]) ? feet.y : footing_below(world, (vec3){feet.x, FROM_THE_SKY, feet.z}).height;
    person_put(world, person, feet);
}
