#include "sim/water/environment.h"

#include "sim/hull/kernel.h"
#include "sim/world/hash.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ENCODED_WATER = 4096
};

static size_t switch_bytes(const environment *env) {
    return (env->solid_count + 7) / 8;
}

bool environment_init(environment *env, const sim_level *level) {
    const level_desc *desc = level_describe(level);
    *env = (environment){.water_count = desc->water.count,
                         .water_capacity = desc->water.count + SPARE_WATERS,
                         .solid_count = desc->solids.count};
    env->waters = calloc(env->water_capacity, sizeof *env->waters);
    env->solids_on = calloc(switch_bytes(env) + 1, 1);
    if (env->waters == NULL || env->solids_on == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < env->water_count; i++) {
        water_init(&env->waters[i], id_of_placed(i), &desc->water.items[i]);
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
}

static void encode_water(const water_body *body, byte_writer *writer) {
    bytes_put_varint(writer, (uint64_t)body->id);
    record_encode(water_desc_schema(), &body->desc, writer);
}

void environment_rehash(environment *env) {
    hash_function *hash = hull_kernel_scalar()->hash;
    env->hash = hash(env->solids_on, switch_bytes(env));
    for (uint32_t i = 0; i < env->water_count; i++) {
        uint8_t bytes[MAX_ENCODED_WATER];
        byte_writer writer = {.data = bytes, .capacity = sizeof bytes};
        encode_water(&env->waters[i], &writer);
        assert(bytes_fit(&writer));
        env->hash = hash_pair(env->hash, hash(bytes, writer.size));
    }
}

void environment_copy(environment *to, const environment *from) {
    if (to->hash != from->hash) {
        memcpy(to->waters, from->waters, from->water_count * sizeof *to->waters);
        memcpy(to->solids_on, from->solids_on, switch_bytes(from));
        to->water_count = from->water_count;
        to->hash = from->hash;
    }
}

void environment_encode(const environment *env, byte_writer *writer) {
    bytes_put(writer, env->solids_on, switch_bytes(env));
    bytes_put_varint(writer, env->water_count);
    for (uint32_t i = 0; i < env->water_count; i++) {
        encode_water(&env->waters[i], writer);
    }
}

static bool decode_water(environment *env, byte_reader *reader, sim_problem *problem) {
    const uint64_t id = bytes_get_varint(reader);
    water_desc desc;
    if (!record_decode(water_desc_schema(), &desc, reader, problem) ||
        !water_check(&desc, problem)) {
        return false;
    }
    if (id == 0 || id > INT32_MAX || environment_find_water(env, (sim_id)id) >= 0) {
        return problem_set(problem, "", "has a bad id");
    }
    water_init(&env->waters[env->water_count++], (sim_id)id, &desc);
    return true;
}

static bool decode_parts(environment *env, byte_reader *reader, sim_problem *problem) {
    const uint8_t *switches = bytes_get(reader, switch_bytes(env));
    const uint64_t count = bytes_get_varint(reader);
    if (reader->failed || count > env->water_capacity) {
        return problem_set(problem, "environment", "is damaged");
    }
    memcpy(env->solids_on, switches, switch_bytes(env));
    for (env->water_count = 0; env->water_count < count;) {
        if (!decode_water(env, reader, problem)) {
            return problem_within(problem, "water[%u]", (unsigned)env->water_count);
        }
    }
    return true;
}

bool environment_decode(environment *env, byte_reader *reader, sim_problem *problem) {
    const bool decoded = decode_parts(env, reader, problem);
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
        const water_cover cover = water_covers(&env->waters[i], x, z, radius);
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
    const unsigned bit = 1U << solid % 8;
    env->solids_on[solid / 8] = (uint8_t)((env->solids_on[solid / 8] & ~bit) | (on ? bit : 0));
}
