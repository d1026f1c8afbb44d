/* A whole world as bytes: the tick, the environment, and for each kind of entity a count and then
 * the fields of each that the world's physics has, all as varints. */
#include "sim/state/world_data.h"

void world_encode_environment(const sim_world *world, byte_writer *writer) {
    environment_encode(&world->environment, writer);
}

bool world_decode_environment(sim_world *world, byte_reader *reader, sim_problem *problem) {
    return world_decode_environment_against(world, NULL, reader, problem);
}

bool world_decode_environment_against(sim_world *world, const sim_additions *known,
                                      byte_reader *reader, sim_problem *problem) {
    const bool decoded = environment_decode_against(&world->environment, known, reader, problem);
    environment_set_tick(&world->environment, world->tick);
    return decoded;
}

void world_encode(const sim_world *world, byte_writer *writer) {
    bytes_put_varint(writer, world->tick);
    world_encode_environment(world, writer);
    for (int kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        const entity_store *store = &world->stores[kind];
        bytes_put_varint(writer, store->count);
        for (uint32_t index = 0; index < store->count; index++) {
            for (uint32_t field = 0; field < store->fields_in_use; field++) {
                bytes_put_signed(writer, *store_field(store, index, field));
            }
        }
    }
}

static bool decode_entity(sim_world *world, entity_kind kind, byte_reader *reader,
                          sim_problem *problem) {
    const entity_store *store = &world->stores[kind];
    int32_t fields[ENTITY_MAX_FIELDS] = {0};
    for (uint32_t field = 0; field < store->fields_in_use; field++) {
        const int64_t value = bytes_get_signed(reader);
        reader->failed |= value < INT32_MIN || value > INT32_MAX;
        fields[field] = reader->failed ? 0 : (int32_t)value;
    }
    if (reader->failed || store_seek(store, id_slot(fields[0])) != store->count) {
        return problem_set(problem, state_table_of(kind)->name, "is damaged");
    }
    return world_put(world, kind, fields, problem);
}

bool world_decode(sim_world *world, byte_reader *reader, sim_problem *problem) {
    world_reset(world, bytes_get_varint(reader));
    if (!world_decode_environment(world, reader, problem)) {
        return false;
    }
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint64_t left = bytes_get_varint(reader); left > 0; left--) {
            if (!decode_entity(world, kind, reader, problem)) {
                return false;
            }
        }
    }
    return !reader->failed || problem_set(problem, "", "the state is cut short");
}
