#include "sim/state/addition.h"

#include "sim/level/built_class.h"
#include "sim/number/hash.h"
#include "sim/state/additions.h"

#include <stdlib.h>
#include <string.h>

sim_addition *addition_retain(sim_addition *addition) {
    if (addition != NULL) {
        addition->references++;
    }
    return addition;
}

void addition_release(sim_addition *addition) {
    if (addition == NULL || --addition->references > 0) {
        return;
    }
    if (addition->kind == ADDED_SOLID) {
        shape_free(&addition->solid.shape);
        record_free(solid_desc_schema(), &addition->description);
    } else {
        compiled_class_free(&addition->class);
        record_free(class_desc_schema(), &addition->settings);
    }
    free(addition->properties);
    free(addition->bytes);
    free(addition);
}

static void encode(addition_kind kind, const void *subject, byte_writer *writer) {
    if (kind == ADDED_HULL) {
        design_encode(subject, writer);
    } else {
        record_encode(kind == ADDED_CLASS ? class_desc_schema() : solid_desc_schema(), subject,
                      writer);
    }
}

void addition_put_property(byte_writer *writer, const property_desc *property) {
    bytes_put(writer, property->key, strlen(property->key) + 1);
    bytes_put(writer, property->json, strlen(property->json) + 1);
}

static const char *get_terminated(byte_reader *reader, size_t capacity) {
    const uint8_t *start = reader->data + reader->at;
    const size_t most = bytes_left(reader) < capacity ? bytes_left(reader) : capacity;
    const uint8_t *end = memchr(start, '\0', most);
    const size_t length = end != NULL ? (size_t)(end - start) : 0;
    reader->failed |= length == 0 || !text_is_plain((const char *)start, length);
    return (const char *)bytes_get(reader, length + 1);
}

static added_property get_property(byte_reader *reader) {
    const char *key = get_terminated(reader, NAME_CAPACITY);
    return (added_property){key, get_terminated(reader, PROPERTY_CAPACITY)};
}

static bool list_properties(sim_addition *addition, sim_problem *problem) {
    byte_reader reader = addition_properties(addition);
    uint32_t count = 0;
    for (; !reader.failed && bytes_left(&reader) > 0; count++) {
        get_property(&reader);
    }
    if (reader.failed) {
        return problem_set(problem, "properties", "are damaged");
    }
    addition->properties = count > 0 ? calloc(count, sizeof *addition->properties) : NULL;
    if (count > 0 && addition->properties == NULL) {
        return problem_set(problem, "", "does not fit in memory");
    }
    for (reader = addition_properties(addition); addition->property_count < count;) {
        addition->properties[addition->property_count++] = get_property(&reader);
    }
    return true;
}

/* With its bytes and its hash, and nothing compiled. */
static sim_addition *start(addition_kind kind, int32_t key, const void *subject,
                           byte_reader properties, sim_problem *problem) {
    const size_t properties_size = bytes_left(&properties);
    byte_writer writer = {.size = properties_size};
    encode(kind, subject, &writer);
    writer = (byte_writer){.data = malloc(writer.size), .capacity = writer.size};
    sim_addition *addition = calloc(1, sizeof *addition);
    if (addition == NULL || writer.data == NULL) {
        free(addition);
        free(writer.data);
        problem_set(problem, "", "does not fit in memory");
        return NULL;
    }
    encode(kind, subject, &writer);
    addition->record_size = writer.size;
    if (properties_size > 0) {
        bytes_put(&writer, bytes_get(&properties, properties_size), properties_size);
    }
    addition->references = 1;
    addition->kind = kind;
    addition->key = key;
    addition->bytes = writer.data;
    addition->size = writer.size;
    addition->hash =
        hash_pair((uint64_t)kind << 32 | (uint32_t)key, hash_bytes(writer.data, writer.size));
    return addition;
}

static sim_addition *finish(sim_addition *addition, bool compiled) {
    if (!compiled) {
        addition_release(addition);
    }
    return compiled ? addition : NULL;
}

static uint32_t find_most_alike(const level_desc *level, const class_desc *class) {
    uint32_t best = 0;
    decimal least = INT64_MAX;
    for (uint32_t i = 0; i < level->classes.count; i++) {
        const class_desc *other = &level->classes.items[i];
        const decimal apart =
            fixed_abs(other->length - class->length) + fixed_abs(other->beam - class->beam);
        best = apart < least ? i : best;
        least = fixed_min(apart, least);
    }
    return best;
}

sim_addition *addition_of_class(const sim_additions *others, int32_t key, const class_desc *desc,
                                byte_reader properties, sim_problem *problem) {
    const level_desc *level = &others->level->desc;
    sim_addition *added = start(ADDED_CLASS, key, desc, properties, problem);
    if (added == NULL || !record_copy(class_desc_schema(), &added->settings, desc)) {
        return finish(added, problem_set(problem, "", "does not fit in memory"));
    }
    added->settings.leak_seconds = given_or(desc->leak_seconds, level->leak_seconds);
    const bool compiled =
        list_properties(added, problem) &&
        class_compile(&added->class, &added->settings, level_tick_rate(others->level), problem);
    added->class.constants.class = NOT_A_LEVEL_CLASS;
    added->base = find_most_alike(level, &added->settings);
    return finish(added, compiled);
}

sim_addition *addition_of_hull(const sim_additions *others, sim_id boat, const hull_design *design,
                               sim_problem *problem) {
    if (design->class >= additions_class_count(others)) {
        problem_set(problem, "class", "is not one of the level's");
        return NULL;
    }
    sim_addition *added = start(ADDED_HULL, boat, design, (byte_reader){0}, problem);
    if (added == NULL) {
        return NULL;
    }
    added->base = (uint32_t)design->class;
    added->block_count = grid_block_count(&design->grid);
    added->extent = grid_extent(&design->grid);
    const bool compiled =
        built_class_compile(&added->class, &added->settings, additions_class(others, added->base),
                            design, level_tick_rate(others->level), problem);
    added->class.constants.class = NOT_A_LEVEL_CLASS;
    return finish(added, compiled);
}

sim_addition *addition_of_solid(int32_t key, const solid_desc *desc, byte_reader properties,
                                sim_problem *problem) {
    sim_addition *added = start(ADDED_SOLID, key, desc, properties, problem);
    if (added == NULL || !record_copy(solid_desc_schema(), &added->description, desc)) {
        return finish(added, problem_set(problem, "", "does not fit in memory"));
    }
    return finish(added,
                  list_properties(added, problem) && solid_compile(&added->solid, desc, problem));
}

sim_addition *addition_decode(const sim_additions *others, addition_kind kind, int32_t key,
                              byte_reader bytes, sim_problem *problem) {
    sim_addition *added = NULL;
    class_desc class;
    hull_design design;
    solid_desc solid;
    if (kind == ADDED_CLASS && record_decode(class_desc_schema(), &class, &bytes, problem)) {
        added = addition_of_class(others, key, &class, bytes, problem);
        record_free(class_desc_schema(), &class);
    } else if (kind == ADDED_HULL && design_decode(&design, &bytes, problem)) {
        added = addition_of_hull(others, key, &design, problem);
        grid_free(&design.grid);
    } else if (kind == ADDED_SOLID && record_decode(solid_desc_schema(), &solid, &bytes, problem)) {
        added = addition_of_solid(key, &solid, bytes, problem);
        record_free(solid_desc_schema(), &solid);
    }
    return added;
}
