#include "net/record/names.h"

#include "net/protocol/slots.h"
#include "sim/number/assert.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void twr_names_set(twr_names *names, entity_ref entity, const char *text) {
    ASSERT(entity.kind < ENTITY_KIND_COUNT);
    twr_name *slots = slots_reach(names->slots[entity.kind], &names->slot_counts[entity.kind],
                                  id_slot(entity.id), sizeof *slots);
    if (slots != NULL) {
        names->slots[entity.kind] = slots;
        twr_name *name = &slots[id_slot(entity.id)];
        name->id = entity.id;
        snprintf(name->text, sizeof name->text, "%s", text);
    }
}

void twr_names_learn(twr_names *names, const sim_command *command) {
    const command_info *info = command_info_of(command->type);
    const sim_field *name = info->creates ? schema_find(info->schema(), "name") : NULL;
    entity_ref subjects[COMMAND_MAX_SUBJECTS];
    if (name != NULL && command_subjects(command, subjects) > 0) {
        twr_names_set(names, subjects[0], field_text(name, &command->as));
    } else if (command->type == COMMAND_BUILD && command_adds_entity(command)) {
        const build_command *build = &command->as.build;
        twr_names_set(names, (entity_ref){ENTITY_BOAT, (sim_id)build->parts.items[0].boat},
                      build->name);
    }
}

const char *twr_names_find(const twr_names *names, const sim_level *level, entity_ref entity) {
    const uint32_t slot = id_slot(entity.id);
    if (slot < names->slot_counts[entity.kind] && names->slots[entity.kind][slot].id == entity.id) {
        return names->slots[entity.kind][slot].text;
    }
    const level_desc *desc = level_describe(level);
    return entity.kind == ENTITY_BOAT && slot < desc->boats.count && entity.id == id_of_placed(slot)
               ? desc->boats.items[slot].name
               : "";
}

void twr_names_encode(const twr_names *names, const sim_world *world, byte_writer *writer) {
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t slot = 0; slot < names->slot_counts[kind]; slot++) {
            const twr_name *name = &names->slots[kind][slot];
            if (name->text[0] != '\0' && world_find(world, kind, name->id) >= 0) {
                bytes_put_varint(writer, kind);
                bytes_put_varint(writer, (uint64_t)name->id);
                bytes_put_text(writer, name->text);
            }
        }
    }
}

bool twr_names_decode(twr_names *names, byte_reader *reader) {
    while (bytes_left(reader) > 0) {
        const uint64_t kind = bytes_get_varint(reader);
        const uint64_t id = bytes_get_varint(reader);
        const uint64_t size = bytes_get_varint(reader);
        const uint8_t *bytes = size < NAME_CAPACITY ? bytes_get(reader, (size_t)size) : NULL;
        if (bytes == NULL || id > INT32_MAX || !text_is_plain((const char *)bytes, (size_t)size)) {
            return false;
        }
        char text[NAME_CAPACITY] = "";
        memcpy(text, bytes, (size_t)size);
        if (kind < ENTITY_KIND_COUNT) {
            twr_names_set(names, (entity_ref){(entity_kind)kind, (sim_id)id}, text);
        }
    }
    return true;
}

void twr_names_copy(twr_names *names, const twr_names *from) {
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t slot = from->slot_counts[kind]; slot-- > 0;) {
            const twr_name *name = &from->slots[kind][slot];
            if (name->id != 0) {
                twr_names_set(names, (entity_ref){kind, name->id}, name->text);
            }
        }
    }
}

void twr_names_free(twr_names *names) {
    for (int kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        free(names->slots[kind]);
    }
    *names = (twr_names){0};
}
