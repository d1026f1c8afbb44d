#include "net/protocol/input_packet.h"

#include "net/protocol/input_code.h"

static uint64_t code_tick(bit_coder *coder, uint64_t tick, unsigned width, uint64_t near) {
    return bits_widen(bits_fixed(coder, (uint32_t)tick, width), width, near);
}

static void code_inputs(bit_coder *coder, input_packet *packet) {
    packet->input_count = bits_below(coder, packet->input_count, INPUT_PACKET_MAX_TICKS + 1);
    sim_input held = {0};
    for (uint32_t i = 0; i < packet->input_count; i++) {
        if (bits_flag(coder, !input_equal(packet->inputs[i], held))) {
            held = input_code(coder, packet->inputs[i], held);
        }
        packet->inputs[i] = held;
    }
}

static void code_presses(bit_coder *coder, input_packet *packet) {
    if (!bits_flag(coder, packet->press_count > 0)) {
        return;
    }
    packet->first_press = (uint16_t)bits_fixed(coder, packet->first_press, 16);
    packet->press_count = 1 + bits_below(coder, packet->press_count - 1, INPUT_PACKET_MAX_PRESSES);
    for (uint32_t i = 0; i < packet->press_count; i++) {
        button_press *press = &packet->presses[i];
        press->button = (press_button)bits_below(coder, press->button, PRESS_BUTTON_COUNT);
        const uint64_t last = packet->end_tick - 1;
        press->tick = last - bits_small(coder, (uint16_t)(last - press->tick), 3);
    }
}

static size_t code_packet(bit_coder *coder, input_packet *packet, uint64_t near) {
    bits_require(coder, bits_fixed(coder, MESSAGE_INPUT, 8) == MESSAGE_INPUT);
    packet->sequence = (uint16_t)bits_fixed(coder, packet->sequence, 16);
    packet->desyncs = (uint8_t)bits_fixed(coder, packet->desyncs, 8);
    packet->has_baseline = bits_flag(coder, packet->has_baseline);
    packet->baseline_tick = code_tick(coder, packet->baseline_tick, INPUT_BASELINE_BITS, near);
    packet->end_tick = code_tick(coder, packet->end_tick, INPUT_TICK_BITS, near);
    code_inputs(coder, packet);
    code_presses(coder, packet);
    game_changes_code(coder, &packet->game, packet->end_tick);
    return bits_finish(coder);
}

void input_packet_write(const input_packet *packet, net_message *message) {
    input_packet copy = *packet;
    bit_coder coder = bits_writer(message->data, MESSAGE_MIN_LIMIT);
    message->channel = CHANNEL_UNRELIABLE;
    message->size = code_packet(&coder, &copy, packet->end_tick);
}

bool input_packet_read(input_packet *packet, const uint8_t *data, size_t size, uint64_t tick) {
    *packet = (input_packet){0};
    bit_coder coder = bits_reader(data, size);
    return code_packet(&coder, packet, tick) > 0;
}
