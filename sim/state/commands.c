/* The table of commands, and their binary form. */
#include "sim/state/commands.h"

static const char *const mode_words[] = {"auto", "afloat", "ashore", NULL};

RECORD_DEFINE(boat_command, THE_BOAT)
RECORD_DEFINE(person_command, THE_PERSON)
RECORD_DEFINE(spawn_command, SPAWN_COMMAND_ROWS)
RECORD_DEFINE(helm_command, HELM_ROWS)
RECORD_DEFINE(place_command, PLACE_ROWS)
RECORD_DEFINE(impulse_command, IMPULSE_ROWS)
RECORD_DEFINE(amount_command, AMOUNT_ROWS)
RECORD_DEFINE(add_person_command, ADD_PERSON_ROWS)
RECORD_DEFINE(seat_command, SEAT_COMMAND_ROWS)
RECORD_DEFINE(leave_command, LEAVE_ROWS)
RECORD_DEFINE(stand_command, STAND_ROWS)
RECORD_DEFINE(recall_command, RECALL_ROWS)
RECORD_DEFINE(cargo_command, CARGO_ROWS)
RECORD_DEFINE(hole_command, HOLE_ROWS)
RECORD_DEFINE(flood_command, FLOOD_ROWS)
RECORD_DEFINE(handling_command, HANDLING_ROWS)
RECORD_DEFINE(mode_command, MODE_ROWS)
RECORD_DEFINE(solid_command, SOLID_COMMAND_ROWS)
RECORD_DEFINE(water_command, THE_WATER)
RECORD_DEFINE(add_water_command, ADD_WATER_ROWS)
RECORD_DEFINE(move_water_command, MOVE_WATER_ROWS)
RECORD_DEFINE(waves_command, WAVES_ROWS)
RECORD_DEFINE(current_command, CURRENT_ROWS)
RECORD_DEFINE(wind_command, WIND_COMMAND_ROWS)
RECORD_DEFINE(cut_command, THE_ROPE)
RECORD_DEFINE(anchor_command, ANCHOR_ROWS)
RECORD_DEFINE(rope_command, ROPE_ROWS)
RECORD_DEFINE(remove_solid_command, THE_SOLID)
RECORD_DEFINE(addition_command, ADDITION_ROWS)
RECORD_DEFINE(build_command, BUILD_ROWS)

#define COMMAND_ROW(upper, name, type, since, creates, help) \
    {#name, help, since, creates, type##_schema},

const command_info *command_info_of(command_type type) {
    ASSERT(type < COMMAND_TYPE_COUNT);
    static const command_info table[] = {COMMANDS(COMMAND_ROW)};
    return &table[type];
}

sim_command command_make(command_type type) {
    sim_command command = {.type = type};
    record_init(command_info_of(type)->schema(), &command.as);
    return command;
}

entity_kind entity_kind_of(field_target target) {
    switch (target) {
    case TARGET_BOAT:
        return ENTITY_BOAT;
    case TARGET_PERSON:
        return ENTITY_PERSON;
    case TARGET_ROPE:
        return ENTITY_ROPE;
    default:
        return ENTITY_KIND_COUNT;
    }
}

uint32_t command_subjects(const sim_command *command, entity_ref subjects[COMMAND_MAX_SUBJECTS]) {
    const sim_schema *schema = command_info_of(command->type)->schema();
    uint32_t count = 0;
    for (size_t i = 0; i < schema->field_count && count < COMMAND_MAX_SUBJECTS; i++) {
        const sim_field *field = &schema->fields[i];
        if (entity_kind_of(field->target) != ENTITY_KIND_COUNT) {
            const int64_t id = *field_values(field, &command->as);
            subjects[count] = (entity_ref){entity_kind_of(field->target), (sim_id)given_or(id, 0)};
            count += given(id);
        }
    }
    return count;
}

bool command_adds_entity(const sim_command *command) {
    return command_info_of(command->type)->creates ||
           (command->type == COMMAND_BUILD && command->as.build.parts.count > 0);
}

command_body *command_body_of(const sim_command *command) {
    switch (command->type) {
    case COMMAND_DEFINE_CLASS:
        return (command_body *)&command->as.define_class.body;
    case COMMAND_BUILD:
        return (command_body *)&command->as.build.body;
    case COMMAND_ADD_SOLID:
        return (command_body *)&command->as.add_solid.body;
    default:
        return NULL;
    }
}

void command_encode(const sim_command *command, byte_writer *writer) {
    bytes_put_varint(writer, command->type);
    record_encode(command_info_of(command->type)->schema(), &command->as, writer);
    const command_body *body = command_body_of(command);
    if (body != NULL) {
        bytes_put_varint(writer, body->size);
        bytes_put(writer, body->data, body->size);
    }
}

bool command_decode(sim_command *command, byte_reader *reader, sim_problem *problem) {
    const uint64_t type = bytes_get_varint(reader);
    if (type >= COMMAND_TYPE_COUNT) {
        return problem_set(problem, "", "is a command that this version does not know");
    }
    command->type = (command_type)type;
    if (!record_decode(command_info_of(command->type)->schema(), &command->as, reader, problem)) {
        return false;
    }
    command_body *body = command_body_of(command);
    if (body != NULL) {
        body->size = (size_t)bytes_get_up_to(reader, bytes_left(reader));
        body->data = bytes_get(reader, body->size);
    }
    return !reader->failed || problem_set(problem, "", "is cut short");
}
