#include "net/client/baseline.h"

#include <stdlib.h>

bool environment_save(saved_environment *saved, const sim_world *world) {
    const uint64_t hash = world_environment_hash(world);
    if (saved->bytes != NULL && saved->hash == hash) {
        return true;
    }
    byte_writer measure = {0};
    world_encode_environment(world, &measure);
    uint8_t *bytes = realloc(saved->bytes, measure.size);
    if (bytes == NULL) {
        return false;
    }
    world_encode_environment(world, &(byte_writer){.data = bytes, .capacity = measure.size});
    *saved = (saved_environment){hash, bytes, measure.size};
    return true;
}

void environment_restore(const saved_environment *saved, sim_world *world) {
    if (world_environment_hash(world) != saved->hash) {
        world_decode_environment(world, &(byte_reader){.data = saved->bytes, .size = saved->size},
                                 NULL);
    }
}

void baseline_free(client_baseline *baseline) {
    entity_set_free(&baseline->states);
    free(baseline->environment.bytes);
}
