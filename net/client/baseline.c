#include "net/client/baseline.h"

#include <stdlib.h>

static bool save_weather(saved_environment *saved, const environment *env) {
    environment bare = *env;
    bare.additions = (sim_additions){0};
    byte_writer measure = {0};
    environment_encode(&bare, &measure);
    uint8_t *bytes = realloc(saved->bytes, measure.size);
    if (bytes == NULL) {
        return false;
    }
    environment_encode(&bare, &(byte_writer){.data = bytes, .capacity = measure.size});
    saved->weather_hash = env->weather_hash;
    saved->bytes = bytes;
    saved->size = measure.size;
    return true;
}

bool environment_save(saved_environment *saved, const sim_world *world) {
    const environment *env = world_environment(world);
    if ((saved->bytes == NULL || saved->weather_hash != env->weather_hash) &&
        !save_weather(saved, env)) {
        return false;
    }
    additions_copy(&saved->additions, &env->additions);
    saved->hash = env->hash;
    return true;
}

void environment_restore(const saved_environment *saved, sim_world *world) {
    if (world_environment(world)->weather_hash != saved->weather_hash) {
        world_decode_environment(world, &(byte_reader){.data = saved->bytes, .size = saved->size},
                                 NULL);
    }
    world_set_additions(world, &saved->additions);
}

void environment_discard(saved_environment *saved) {
    additions_clear(&saved->additions);
    free(saved->bytes);
    *saved = (saved_environment){0};
}

void baseline_free(client_baseline *baseline) {
    entity_set_free(&baseline->states);
    environment_discard(&baseline->environment);
}
