#include "net/snapshot/state_code.h"

#include "sim/number/assert.h"

/* A field that differs from its reference starts with the width of the difference, or with a
 * special width.
 */
enum {
    WIDTH_BITS = 5,
    WIDTH_FULL = 0, /* The field is at its greatest, as a helm often is. */
    WIDTH_RAW = 31, /* The value itself follows. */
};

static int64_t code_field(bit_coder *coder, const state_field *field, int32_t reference,
                          int32_t value) {
    if (!bits_flag(coder, value != reference)) {
        return reference;
    }
    const int64_t difference = (int64_t)value - reference;
    const uint32_t distance = (uint32_t)fixed_abs(difference);
    const uint32_t needed = (uint32_t)fixed_min(bits_width(distance), WIDTH_RAW);
    const uint32_t width = bits_fixed(coder, value == field->max ? WIDTH_FULL : needed, WIDTH_BITS);
    if (width == WIDTH_FULL) {
        return field->max;
    }
    if (width == WIDTH_RAW) {
        return (int64_t)bits_fixed(coder, (uint32_t)((int64_t)value - INT32_MIN), 32) + INT32_MIN;
    }
    /* The width implies the top bit, so that is not sent. */
    const int64_t magnitude = ONE(width - 1) | bits_fixed(coder, distance, width - 1);
    const bool below = reference > field->min && bits_flag(coder, difference < 0);
    return reference + (below ? -magnitude : magnitude);
}

/* Most boats are sound, empty and untuned. */
static const int32_t *usual_state(entity_kind kind) {
    static const int32_t zeros[ENTITY_MAX_FIELDS];
    static const sim_boat boat = {.boost = ONE(24),
                                  .health = ONE(24),
                                  .lightness = ONE(16),
                                  .pace = ONE(16),
                                  .thrust = ONE(16),
                                  .steering = ONE(16),
                                  .grip = ONE(16)};
    return kind == ENTITY_BOAT ? boat.fields : zeros;
}

void state_code(bit_coder *coder, uint32_t physics, entity_kind kind, const int32_t *reference,
                int32_t *fields) {
    const state_table *table = state_table_of(kind);
    reference = reference != NULL ? reference : usual_state(kind);
    const uint32_t count = state_field_count(table, physics);
    for (uint32_t i = 0; i < count; i++) {
        const state_field *field = &table->fields[i];
        ASSERT(bits_reading(coder) || (fields[i] >= field->min && fields[i] <= field->max));
        const int64_t value = code_field(coder, field, reference[i], fields[i]);
        const bool in_range = value >= field->min && value <= field->max;
        fields[i] = bits_require(coder, in_range) ? (int32_t)value : 0;
    }
}
