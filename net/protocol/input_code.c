#include "net/protocol/input_code.h"

#include "sim/number/assert.h"

#include <stdlib.h>

enum {
    KEY_POSITIONS = 3, /* Of one axis. */
    STICK_ORDER = 3,   /* A stick that moves by up to 4 takes four bits, and by up to 12, six. */
};

static bool axis_is_keyed(int8_t axis) {
    return axis == 0 || abs(axis) == INPUT_FULL;
}

bool input_is_keyed(sim_input input) {
    return axis_is_keyed(input.x) && axis_is_keyed(input.y);
}

static void code_keys(bit_coder *coder, sim_input *input) {
    ASSERT(bits_reading(coder) || input_is_keyed(*input));
    const int given = (input->x / INPUT_FULL + 1) * KEY_POSITIONS + input->y / INPUT_FULL + 1;
    const int keys = (int)bits_below(coder, (uint32_t)given, KEY_POSITIONS * KEY_POSITIONS);
    input->x = (int8_t)((keys / KEY_POSITIONS - 1) * INPUT_FULL);
    input->y = (int8_t)((keys % KEY_POSITIONS - 1) * INPUT_FULL);
}

/* An axis that is centred or at a stop mostly stays there while the other one moves. */
static int8_t code_axis(bit_coder *coder, int8_t axis, int8_t previous) {
    if (axis_is_keyed(previous) && !bits_flag(coder, axis != previous)) {
        return previous;
    }
    const int64_t moved = (int64_t)previous + bits_signed(coder, axis - previous, STICK_ORDER);
    return (int8_t)(bits_require(coder, fixed_abs(moved) <= INPUT_FULL) ? moved : 0);
}

sim_input input_code(bit_coder *coder, sim_input input, sim_input previous) {
    bool keyed = input_is_keyed(previous);
    if (bits_flag(coder, input_is_keyed(input) != keyed || input.buttons != previous.buttons)) {
        keyed = bits_flag(coder, input_is_keyed(input));
        input.buttons = (uint8_t)bits_below(coder, input.buttons, INPUT_ALL_BUTTONS + 1);
    } else {
        input.buttons = previous.buttons;
    }
    if (keyed) {
        code_keys(coder, &input);
    } else {
        input.x = code_axis(coder, input.x, previous.x);
        input.y = code_axis(coder, input.y, previous.y);
    }
    return input;
}
