/* What a client sends on every tick: its unacknowledged inputs and presses, and its baseline.
 *
 * A snapshot that echoes a packet's sequence number acknowledges all that the packet held. */
#ifndef NET_PROTOCOL_INPUT_PACKET_H
#define NET_PROTOCOL_INPUT_PACKET_H

#include "net/protocol/game_input.h"
#include "net/protocol/message.h"
#include "sim/state/fields.h"

enum {
    INPUT_PACKET_MAX_TICKS = 64,
    INPUT_PACKET_MAX_PRESSES = 16,
    INPUT_MAX_LEAD_TICKS = 120, /* How far ahead of the server an input may be. */
    INPUT_TICK_BITS = 32,
    INPUT_BASELINE_BITS = 16,
};

typedef enum press_button {
    PRESS_USE,
    PRESS_JUMP,
    PRESS_BUTTON_COUNT,
} press_button;

typedef struct button_press {
    press_button button;
    uint64_t tick;
} button_press;

typedef struct input_packet {
    uint16_t sequence;
    uint8_t desyncs;   /* A running count, so that each is reported once whatever is lost. */
    bool has_baseline; /* False asks for a reset. */
    uint64_t baseline_tick;

    uint64_t end_tick; /* The inputs are for the ticks just before it, oldest first. */
    uint32_t input_count;
    sim_input inputs[INPUT_PACKET_MAX_TICKS];

    uint16_t first_press; /* Presses are numbered from 0, and lie before `end_tick`. */
    uint32_t press_count;
    button_press presses[INPUT_PACKET_MAX_PRESSES];

    game_changes game;
} input_packet;

void input_packet_write(const input_packet *packet, net_message *message);

/* The wire has only the low bits of each tick, so each is read as the nearest such tick to `tick`.
 */
bool input_packet_read(input_packet *packet, const uint8_t *data, size_t size, uint64_t tick);

#endif
