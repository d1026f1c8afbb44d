#include "net/record/entry.h"

#include "sim/number/assert.h"

/* An input begins with one byte that says what follows. Keys put each axis at rest or at a stop,
 * so for them nothing does. */
enum {
    AXIS_REST,
    AXIS_HIGH,
    AXIS_LOW,
    AXIS_FOLLOWS,

    AXIS_BITS = 2,
    AXIS_MASK = (1 << AXIS_BITS) - 1,
    BUTTONS_FOLLOW = 1 << (2 * AXIS_BITS),
};

static unsigned axis_code(int8_t axis) {
    switch (axis) {
    case 0:
        return AXIS_REST;
    case INPUT_FULL:
        return AXIS_HIGH;
    case -INPUT_FULL:
        return AXIS_LOW;
    default:
        return AXIS_FOLLOWS;
    }
}

static void put_axis(byte_writer *writer, int8_t axis) {
    if (axis_code(axis) == AXIS_FOLLOWS) {
        bytes_put(writer, &axis, 1);
    }
}

static int8_t get_axis(byte_reader *reader, uint64_t code) {
    static const int8_t coded[] = {[AXIS_HIGH] = INPUT_FULL, [AXIS_LOW] = -INPUT_FULL};
    if (code != AXIS_FOLLOWS) {
        return coded[code];
    }
    const int byte = (int)bytes_get_le(reader, 1);
    return (int8_t)(byte > INT8_MAX ? byte - 256 : byte);
}

static void put_input(byte_writer *writer, sim_input input) {
    const unsigned axes = axis_code(input.x) | axis_code(input.y) << AXIS_BITS;
    bytes_put_le(writer, input.buttons != 0 ? axes | BUTTONS_FOLLOW : axes, 1);
    put_axis(writer, input.x);
    put_axis(writer, input.y);
    if (input.buttons != 0) {
        bytes_put_le(writer, input.buttons, 1);
    }
}

static bool get_input(byte_reader *reader, sim_input *input) {
    const uint64_t lead = bytes_get_le(reader, 1);
    input->x = get_axis(reader, lead & AXIS_MASK);
    input->y = get_axis(reader, lead >> AXIS_BITS & AXIS_MASK);
    input->buttons = (lead & BUTTONS_FOLLOW) != 0 ? (uint8_t)bytes_get_le(reader, 1) : 0;
    return lead < 2 * BUTTONS_FOLLOW;
}

void twr_entry_encode(const twr_entry *entry, byte_writer *writer) {
    switch (entry->kind) {
    case TWR_ENTRY_STEP:
        bytes_put_varint(writer, TWR_ENTRY_STEP);
        bytes_put_le(writer, entry->hash, 8);
        break;
    case TWR_ENTRY_COMMAND:
        bytes_put_varint(writer, TWR_ENTRY_COMMAND);
        command_encode(entry->command, writer);
        break;
    case TWR_ENTRY_INPUT:
        ASSERT(entry->slot < ID_SLOTS);
        bytes_put_varint(writer, TWR_ENTRY_INPUT + entry->slot);
        put_input(writer, entry->input);
        break;
    }
}

bool twr_entry_decode(twr_entry *entry, sim_command *storage, byte_reader *reader,
                      sim_problem *problem) {
    const uint64_t tag = bytes_get_varint(reader);
    if (tag == TWR_ENTRY_COMMAND) {
        *entry = (twr_entry){.kind = TWR_ENTRY_COMMAND, .command = storage};
        return command_decode(storage, reader, problem);
    }
    bool sound = true;
    if (tag == TWR_ENTRY_STEP) {
        *entry = (twr_entry){.kind = TWR_ENTRY_STEP, .hash = bytes_get_le(reader, 8)};
    } else {
        const uint64_t slot = tag - TWR_ENTRY_INPUT;
        *entry = (twr_entry){.kind = TWR_ENTRY_INPUT, .slot = (uint32_t)slot};
        sound = get_input(reader, &entry->input) && slot < ID_SLOTS;
    }
    return (sound && !reader->failed) || problem_set(problem, "", "an entry is malformed");
}
