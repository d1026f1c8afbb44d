#include "net/snapshot/command_code.h"

#include "net/protocol/bits.h"
#include "sim/command/hull_edit.h"
#include "sim/state/environment.h"

enum {
    SHORT_FORM = 0x80, /* In the first byte, which is otherwise the command's type. */
    WEIGHT_BITS = 4,
    LOW_SLOT_BITS = 3,
};

_Static_assert((int)COMMAND_TYPE_COUNT <= (int)SHORT_FORM, "no type looks like the short form");

typedef struct short_edit {
    uint32_t slot;
    vec3 cell;
    int64_t weight;
} short_edit;

/* Hulls are longer than they are wide, and wider than they are high. */
static short_edit code_edit(bit_coder *bits, short_edit edit) {
    edit.weight = bits_fixed(bits, (uint32_t)edit.weight, WEIGHT_BITS);
    const uint32_t low = bits_fixed(bits, edit.slot, LOW_SLOT_BITS) % (1U << LOW_SLOT_BITS);
    bits_flag(bits, true); /* SHORT_FORM. */
    edit.slot = bits_small(bits, edit.slot >> LOW_SLOT_BITS, 2) << LOW_SLOT_BITS | low;
    edit.cell.x = bits_signed(bits, (int32_t)edit.cell.x, 3);
    edit.cell.y = bits_signed(bits, (int32_t)edit.cell.y, 2);
    edit.cell.z = bits_signed(bits, (int32_t)edit.cell.z, 5);
    bits_require(bits, edit.weight <= BLOCK_MAX_WEIGHT);
    return edit;
}

static bool shorten(const build_command *build, short_edit *edit) {
    edit->slot = id_slot((sim_id)build->boat);
    return !given(build->from) && !given(build->class) && build->parts.count == 0 &&
           build->lays_down == 0 && hull_edit_get_single(build->body, &edit->cell, &edit->weight) &&
           vec3_largest(edit->cell) <= GRID_FARTHEST_CELL;
}

void command_code_write(const sim_command *command, byte_writer *writer) {
    short_edit edit;
    if (command->type != COMMAND_BUILD || !shorten(&command->as.build, &edit)) {
        command_encode(command, writer);
        return;
    }
    uint8_t bytes[SHORT_EDIT_MAX_BYTES];
    bit_coder bits = bits_writer(bytes, sizeof bytes);
    code_edit(&bits, edit);
    const size_t size = bits_finish(&bits);
    ASSERT(size > 0 && (bytes[0] & SHORT_FORM) != 0);
    bytes_put(writer, bytes, size);
}

bool command_code_read(received_command *received, byte_reader bytes, const sim_world *world) {
    if (bytes.size == 0 || (bytes.data[0] & SHORT_FORM) == 0) {
        return command_decode(&received->command, &bytes, NULL) && bytes_left(&bytes) == 0;
    }
    bit_coder bits = bits_reader(bytes.data, bytes.size);
    const short_edit edit = code_edit(&bits, (short_edit){0});
    byte_writer body = {.data = received->edit, .capacity = sizeof received->edit};
    hull_edit_put(&body, edit.cell, edit.weight);
    ASSERT(bytes_fit(&body));
    const sim_addition *hull =
        additions_at(&world_environment(world)->additions, ADDED_HULL, edit.slot);
    received->command = command_make(COMMAND_BUILD);
    received->command.as.build.boat = hull != NULL ? hull->key : 0;
    received->command.as.build.body = (command_body){body.data, body.size};
    return bits_finish(&bits) > 0;
}
