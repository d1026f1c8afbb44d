#include "sim/state/environment.h"

#include "sim/number/hash.h"
#include "sim/number/sparse.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_ENCODED_WATER = 8192,
    ADDITIONS_FOLLOW = 512, /* Is added to the count of the bodies of water. */
    FIRST_PHYSICS_WITH_ADDITIONS = 2,
};

_Static_assert(LEVEL_MAX_WATERS + SPARE_WATERS < ADDITIONS_FOLLOW, "no count is as high");

static size_t switch_bytes(const environment *env) {
    return (env->solid_count + 7) / 8;
}

bool environment_init(environment *env, const sim_level *level) {
    const level_desc *desc = level_describe(level);
    *env = (environment){.water_count = desc->water.count,
                         .water_capacity = desc->water.count + SPARE_WATERS,
                         .solid_count = desc->solids.count,
                         .additions.level = level,
                         .tick_rate = level_tick_rate(level),
                         .physics = level_physics(level)};
    wind_init(&env->wind, PART_OF(desc->wind), env->tick_rate);
    env->waters = sparse_allocate(env->water_capacity, sizeof *env->waters);
    env->solids_on = calloc(switch_bytes(env) + 1, 1);
    if (env->waters == NULL || env->solids_on == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < env->water_count; i++) {
        water_init(&env->waters[i], id_of_placed(i), &desc->water.items[i], env->tick_rate);
    }
    for (uint32_t i = 0; i < env->solid_count; i++) {
        environment_switch_solid(env, i, desc->solids.items[i].enabled != 0);
    }
    environment_rehash(env);
    return true;
}

void environment_free(environment *env) {
    free(env->waters);
    free(env->solids_on);
    additions_clear(&env->additions);
}

static bool is_animated(const water_body *body) {
    return body->train_count > 0 || body->desc.river.count > 0 || body->level.ticks > 0 ||
           body->current.ticks > 0 || body->current.to[0] != 0 || body->current.to[1] != 0;
}

void environment_rehash(environment *env) {
    uint8_t bytes[MAX_ENCODED_WATER];
    byte_writer writer = {.data = bytes, .capacity = sizeof bytes};
    record_encode(ramp_schema(), &env->wind.blowing, &writer);
    env->hash =
        hash_pair(hash_bytes(env->solids_on, switch_bytes(env)), hash_bytes(bytes, writer.size));
    env->animated = env->wind.blowing.ticks > 0 || env->wind.blowing.to[0] != 0;
    env->stale = true;
    for (uint32_t i = 0; i < env->water_count; i++) {
        writer.size = 0;
        water_encode(&env->waters[i], env->physics, &writer);
        ASSERT(bytes_fit(&writer));
        env->hash = hash_pair(env->hash, hash_bytes(bytes, writer.size));
        env->animated |= is_animated(&env->waters[i]);
    }
    env->weather_hash = env->hash;
    environment_note_additions(env);
}

uint64_t environment_hash_without(const environment *env, const sim_id *boats, uint32_t count) {
    const sim_additions *all = &env->additions;
    uint64_t sum = 0;
    uint32_t left = 0;
    for (addition_kind kind = 0; kind < ADDED_KIND_COUNT; kind++) {
        sum += additions_hash(all, kind);
        left += all->lists[kind] != NULL ? all->lists[kind]->count : 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        const sim_addition *hull = additions_hull(all, boats[i]);
        sum -= hull != NULL ? hull->hash : 0;
        left -= hull != NULL;
    }
    return left > 0 ? hash_pair(env->weather_hash, sum) : env->weather_hash;
}

void environment_note_additions(environment *env) {
    env->hash = environment_hash_without(env, NULL, 0);
}

uint64_t environment_scenery_hash(const environment *env) {
    return env->weather_hash + additions_hash(&env->additions, ADDED_SOLID);
}

void environment_set_tick(environment *env, uint64_t tick) {
    if (!env->animated && !env->stale) {
        return;
    }
    env->stale = env->changing = env->has_edges = false;
    env->highest_floor = NO_FLOOR;
    env->wind.now = wind_at(&env->wind, (sim_moment){.tick = tick});
    for (water_body *body = env->waters; body < env->waters + env->water_count; body++) {
        water_at(body, (sim_moment){.tick = tick}, &body->now);
        env->changing |= water_is_changing(body, tick);
        env->has_edges |= body->area.shape != WATER_EVERYWHERE;
        env->highest_floor = (int32_t)fixed_max(env->highest_floor, body->now.floor);
    }
}

void environment_copy(environment *to, const environment *from) {
    ASSERT(from->water_count <= to->water_capacity && from->solid_count == to->solid_count);
    if (to->hash != from->hash) {
        additions_copy(&to->additions, &from->additions);
        to->hash = from->hash;
    }
    if (to->weather_hash != from->weather_hash) {
        memcpy(to->waters, from->waters, from->water_count * sizeof *to->waters);
        memcpy(to->solids_on, from->solids_on, switch_bytes(from));
        to->water_count = from->water_count;
        to->weather_hash = from->weather_hash;
        to->wind = from->wind;
        to->animated = from->animated;
        to->stale = true;
    }
}

void environment_encode(const environment *env, byte_writer *writer) {
    environment_encode_against(env, NULL, writer);
}

void environment_encode_against(const environment *env, const sim_additions *known,
                                byte_writer *writer) {
    const bool has_additions = additions_any(&env->additions);
    bytes_put(writer, env->solids_on, switch_bytes(env));
    record_encode(ramp_schema(), &env->wind.blowing, writer);
    bytes_put_varint(writer, env->water_count + (has_additions ? ADDITIONS_FOLLOW : 0));
    for (uint32_t i = 0; i < env->water_count; i++) {
        water_encode(&env->waters[i], env->physics, writer);
    }
    if (has_additions) {
        additions_encode(&env->additions, known, writer);
    }
}

static bool decode_parts(environment *env, const sim_additions *known, byte_reader *reader,
                         sim_problem *problem) {
    const uint8_t *switches = bytes_get(reader, switch_bytes(env));
    ramp wind;
    const bool has_wind = record_decode(ramp_schema(), &wind, reader, NULL);
    uint64_t count = bytes_get_varint(reader);
    const bool has_additions =
        count >= ADDITIONS_FOLLOW && env->physics >= FIRST_PHYSICS_WITH_ADDITIONS;
    count -= has_additions ? ADDITIONS_FOLLOW : 0;
    if (!has_wind || reader->failed || count > env->water_capacity) {
        return problem_set(problem, "environment", "is damaged");
    }
    memcpy(env->solids_on, switches, switch_bytes(env));
    env->wind.blowing = wind;
    for (env->water_count = 0; env->water_count < count; env->water_count++) {
        water_body *body = &env->waters[env->water_count];
        if (!water_decode(body, reader, env->tick_rate, problem) ||
            !record_check_physics(water_desc_schema(), &body->desc, env->physics, problem)) {
            return problem_within(problem, "water[%u]", (unsigned)env->water_count);
        }
    }
    if (!has_additions) {
        additions_clear(&env->additions);
    }
    return !has_additions || additions_decode(&env->additions, known, reader, problem);
}

bool environment_decode(environment *env, byte_reader *reader, sim_problem *problem) {
    return environment_decode_against(env, NULL, reader, problem);
}

bool environment_decode_against(environment *env, const sim_additions *known, byte_reader *reader,
                                sim_problem *problem) {
    const bool decoded = decode_parts(env, known, reader, problem);
    environment_rehash(env);
    return decoded;
}

int32_t environment_find_water(const environment *env, sim_id id) {
    for (uint32_t i = 0; i < env->water_count; i++) {
        if (env->waters[i].id == id) {
            return (int32_t)i;
        }
    }
    return -1;
}

bool environment_water_over(const environment *env, int64_t x, int64_t z, int64_t radius,
                            const water_body **body) {
    for (uint32_t i = env->water_count; i-- > 0;) {
        const area_cover cover = area_covers(&env->waters[i].area, x, z, radius);
        if (cover != COVER_NONE) {
            *body = &env->waters[i];
            return cover == COVER_ALL;
        }
    }
    *body = NULL;
    return true;
}

const water_body *environment_water_at(const environment *env, int64_t x, int64_t z) {
    const water_body *body = NULL;
    environment_water_over(env, x, z, 0, &body);
    return body;
}

void environment_switch_solid(environment *env, uint32_t solid, bool on) {
    ASSERT(solid < env->solid_count);
    const unsigned bit = 1U << solid % 8;
    env->solids_on[solid / 8] = (uint8_t)((env->solids_on[solid / 8] & ~bit) | (on ? bit : 0));
}
