#include "net/protocol/bits.h"
#include "net/protocol/input_code.h"
#include "net/snapshot/state_code.h"
#include "sim/number/random.h"
#include "sim/step/physics.h"

#include <criterion/criterion.h>
#include <string.h>

static uint8_t buffer[64 * 1024];

/* Writes with one seed, then reads with the same: `code` checks each result against its value. */
static void round_trip(void (*code)(bit_coder *, random_stream *)) {
    bit_coder writer = bits_writer(buffer, sizeof buffer);
    bit_coder measure = {0};
    code(&writer, &(random_stream){1});
    code(&measure, &(random_stream){1});
    cr_assert(measure.at == writer.at);
    const size_t size = bits_finish(&writer);
    bit_coder reader = bits_reader(buffer, size);
    code(&reader, &(random_stream){1});
    cr_assert(size > 0 && bits_finish(&reader) == size);
}

/* A reader must not lean on the value that it is handed. */
static uint32_t hidden(const bit_coder *coder, uint32_t value) {
    return bits_reading(coder) ? 0 : value;
}

static void code_numbers(bit_coder *coder, random_stream *random) {
    for (unsigned i = 0; i < 2000; i++) {
        const uint32_t word = (uint32_t)random_next(random) >> i % 32;
        cr_assert(bits_fixed(coder, hidden(coder, word), 32 - i % 32) == word);
        const uint32_t choice = random_below(random, i + 1);
        cr_assert(bits_below(coder, hidden(coder, choice), i + 1) == choice);
        cr_assert(bits_small(coder, hidden(coder, word >> 3), i % 5) == word >> 3);
        const int32_t value = (int32_t)(word >> 4) * (i % 2 ? -1 : 1);
        cr_assert(bits_signed(coder, bits_reading(coder) ? 0 : value, i % 5) == value);
    }
}

Test(bits, numbers_come_back) {
    round_trip(code_numbers);
}

static int8_t any_axis(random_stream *random) {
    return (int8_t)(random_below(random, 3) ? ((int)random_below(random, 3) - 1) * INPUT_FULL
                                            : (int)random_below(random, 201) - INPUT_FULL);
}

static void code_inputs(bit_coder *coder, random_stream *random) {
    sim_input previous = {0};
    for (int i = 0; i < 5000; i++) {
        sim_input input = {.x = any_axis(random)};
        input.y = any_axis(random);
        input.buttons = (uint8_t)(i / 7 % (INPUT_ALL_BUTTONS + 1));
        previous = input_code(coder, bits_reading(coder) ? (sim_input){0} : input, previous);
        cr_assert(input_equal(previous, input));
    }
}

Test(bits, inputs_come_back) {
    round_trip(code_inputs);
}

static void any_state(random_stream *random, entity_kind kind, int32_t *fields) {
    const state_table *table = state_table_of(kind);
    for (uint32_t i = 0; i < table->field_count; i++) {
        const state_field *field = &table->fields[i];
        const uint64_t range = (uint64_t)((int64_t)field->max - field->min);
        const uint64_t offsets[] = {0, range, range / 2, random_next(random) % (range + 1)};
        fields[i] = (int32_t)(field->min + (int64_t)offsets[random_below(random, 4)]);
    }
}

static void code_states(bit_coder *coder, random_stream *random) {
    for (uint32_t i = 0; i < 300; i++) {
        const entity_kind kind = (entity_kind)(i % ENTITY_KIND_COUNT);
        int32_t reference[ENTITY_MAX_FIELDS];
        int32_t state[ENTITY_MAX_FIELDS] = {0};
        int32_t coded[ENTITY_MAX_FIELDS] = {0};
        any_state(random, kind, reference);
        any_state(random, kind, state);
        if (!bits_reading(coder)) {
            memcpy(coded, state, sizeof state);
        }
        state_code(coder, physics_newest(), kind, i % 5 ? reference : NULL, coded);
        cr_assert(memcmp(coded, state, sizeof state) == 0);
    }
}

Test(bits, states_come_back_from_end_to_end_of_their_ranges) {
    round_trip(code_states);
}

Test(bits, nothing_passes_the_end) {
    uint8_t byte = 0;
    bit_coder writer = bits_writer(&byte, 1);
    bits_fixed(&writer, UINT32_MAX, 9);
    cr_assert(bits_finish(&writer) == 0);

    memset(buffer, 0xff, 8);
    bit_coder reader = bits_reader(buffer, 8);
    cr_assert(bits_small(&reader, 0, 0) == 0 && reader.failed);
    reader = bits_reader(buffer, 2);
    bits_fixed(&reader, 0, 8);
    cr_assert(bits_finish(&reader) == 0, "a byte is left over");
}

Test(bits, a_short_tick_widens_to_the_nearest) {
    cr_assert(bits_widen(0x0002, 16, 0x1fffe) == 0x20002);
    cr_assert(bits_widen(0xfffe, 16, 0x20002) == 0x1fffe);
    cr_assert(bits_widen(5, 32, UINT64_C(0xfffffff0)) == UINT64_C(0x100000005));
}
