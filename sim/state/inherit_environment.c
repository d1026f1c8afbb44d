/* The environment of a world in an edited level: each part that the edit did not touch keeps the
 * changes that commands made. */
#include "sim/state/world_data.h"

static void add_water(environment *env, const water_body *body, uint32_t tick_rate) {
    ASSERT(env->water_count < env->water_capacity);
    water_body *added = &env->waters[env->water_count++];
    /* A body counts its waves and its ramps in ticks. */
    if (tick_rate == env->tick_rate) {
        *added = *body;
    } else {
        water_init(added, body->id, &body->desc, env->tick_rate);
    }
}

static void inherit_waters(sim_world *to, const sim_world *from, const environment_edit *edit) {
    environment *env = &to->environment;
    const environment *old_env = &from->environment;
    const level_desc *old = &from->level->desc;
    env->water_count = 0;
    for (uint32_t i = 0; i < edit->water_count; i++) {
        const uint32_t place = (uint32_t)edit->water_places[i];
        ASSERT(place < to->level->desc.water.count);
        const water_desc *desc = &to->level->desc.water.items[place];
        const int32_t index = environment_find_water(old_env, id_of_placed(place));
        if (place >= old->water.count ||
            !record_equal(water_desc_schema(), desc, &old->water.items[place])) {
            water_init(&env->waters[env->water_count++], id_of_placed(place), desc, env->tick_rate);
        } else if (index >= 0) {
            add_water(env, &old_env->waters[index], old_env->tick_rate);
        }
    }
    for (uint32_t i = 0; i < old_env->water_count && env->water_count < env->water_capacity; i++) {
        if (!id_is_placed(old_env->waters[i].id)) {
            add_water(env, &old_env->waters[i], old_env->tick_rate);
        }
    }
}

static bool winds_are_equal(const level_desc *a, const level_desc *b) {
    return a->tick_rate == b->tick_rate && a->wind.count == b->wind.count &&
           (a->wind.count == 0 || record_equal(wind_desc_schema(), a->wind.items, b->wind.items));
}

void world_inherit_environment(sim_world *to, const sim_world *from, const environment_edit *edit) {
    environment *env = &to->environment;
    inherit_waters(to, from, edit);
    for (uint32_t i = 0; i < env->solid_count; i++) {
        if (edit->solid_sources[i] >= 0) {
            environment_switch_solid(
                env, i, environment_solid_on(&from->environment, (uint32_t)edit->solid_sources[i]));
        }
    }
    if (winds_are_equal(&to->level->desc, &from->level->desc)) {
        env->wind.blowing = from->environment.wind.blowing;
    }
    environment_rehash(env);
    environment_set_tick(env, to->tick);
}
