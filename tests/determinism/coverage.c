#include "tests/determinism/coverage.h"

/* Those up to the first that lives only within a tick. */
#define LASTING_FLAGS (BOAT_HELD - 1)

void coverage_note_command(void *used, const sim_command *command) {
    ((coverage *)used)->commands[command->type] = true;
}

static void note_entity(coverage *used, const sim_world *world, entity_kind kind, uint32_t index) {
    union {
        sim_boat boat;
        sim_person person;
        int32_t fields[ENTITY_MAX_FIELDS];
    } state;
    world_read(world, kind, index, state.fields);
    for (uint32_t field = 0; field < state_table_of(kind)->field_count; field++) {
        used->fields[kind][field] |= state.fields[field] != 0;
    }
    if (kind == ENTITY_BOAT) {
        used->boat_flags |= state.boat.flags;
    } else if (kind == ENTITY_PERSON) {
        used->stances[state.person.stance] = true;
    }
}

void coverage_note_tick(coverage *used, const sim_world *world) {
    uint32_t count = 0;
    const sim_event *events = world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        used->events[events[i].type] = true;
    }
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t index = 0; index < world_count(world, kind); index++) {
            note_entity(used, world, kind, index);
        }
    }
}

static bool require(bool seen, FILE *out, const char *what, const char *name, int number) {
    if (!seen) {
        fprintf(out, "no recording has the %s %s (%d)\n", what, name, number);
    }
    return seen;
}

bool coverage_is_full(const coverage *used, FILE *out) {
    bool full = true;
    for (command_type i = 0; i < COMMAND_TYPE_COUNT; i++) {
        full &= require(used->commands[i], out, "command", command_info_of(i)->name, (int)i);
    }
    for (event_type i = 0; i < EVENT_TYPE_COUNT; i++) {
        full &= require(used->events[i], out, "event", event_info_of(i)->name, (int)i);
    }
    for (int i = 0; i < STANCE_COUNT; i++) {
        full &= require(used->stances[i], out, "person's", "stance", i);
    }
    for (int bit = 0; LASTING_FLAGS >> bit != 0; bit++) {
        full &= require((used->boat_flags >> bit & 1) != 0, out, "boat's", "flag", bit);
    }
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        const state_table *table = state_table_of(kind);
        for (uint32_t i = 0; i < table->field_count; i++) {
            full &= require(used->fields[kind][i], out, table->name, table->fields[i].name, (int)i);
        }
    }
    return full;
}
