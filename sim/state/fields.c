#include "sim/state/fields.h"

#define STATE_ROW(name, since, bits, unit, min, max) \
    {#name, unit, since, bits, (int32_t)(ONE(bits) * (min)), (int32_t)(ONE(bits) * (max))},

const state_table *state_table_of(entity_kind kind) {
    ASSERT(kind < ENTITY_KIND_COUNT);
    static const state_field boat[] = {BOAT_FIELDS(STATE_ROW)};
    static const state_field person[] = {PERSON_FIELDS(STATE_ROW)};
    static const state_field rope[] = {ROPE_FIELDS(STATE_ROW)};
    static const state_table tables[ENTITY_KIND_COUNT] = {
        [ENTITY_BOAT] = {"boat", boat, BOAT_FIELD_COUNT},
        [ENTITY_PERSON] = {"person", person, PERSON_FIELD_COUNT},
        [ENTITY_ROPE] = {"rope", rope, ROPE_FIELD_COUNT},
    };
    return &tables[kind];
}

uint32_t state_field_count(const state_table *table, uint32_t physics) {
    uint32_t count = table->field_count;
    while (count > 0 && table->fields[count - 1].since > physics) {
        count--;
    }
    return count;
}
