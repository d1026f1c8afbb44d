/* The player's inputs and presses: stamped with their ticks, and repeated until acknowledged. */
#ifndef NET_CLIENT_CONTROLS_H
#define NET_CLIENT_CONTROLS_H

#include "net/protocol/input_packet.h"

enum {
    CONTROLS_TICKS = 256,
    CONTROLS_PRESSES = 64, /* Unacknowledged. Any more are ignored. */
    CONTROLS_PACKETS = 256,
};

typedef struct sent_packet {
    bool awaited;
    uint16_t sequence;
    uint16_t end_press, end_game_change;
    uint64_t end_tick;
    double seconds;
} sent_packet;

/* A zeroed one has no inputs yet. */
typedef struct client_controls {
    sim_input wanted, held;
    uint64_t held_since;

    uint64_t first_tick, end_tick; /* Those that have an input. */
    uint64_t acknowledged_tick;    /* The server has all before it. */
    sim_input inputs[CONTROLS_TICKS];

    uint16_t presses_acknowledged, presses_stamped, presses_made;
    button_press presses[CONTROLS_PRESSES];

    game_input_sender game;

    uint16_t next_sequence;
    sent_packet packets[CONTROLS_PACKETS];
} client_controls;

void controls_press(client_controls *controls, press_button button);

/* Gives what is wanted to each new tick before `end_tick`. Small movements of a stick wait for
 * their turn, since every change costs each client in sight some bits. */
void controls_extend(client_controls *controls, uint64_t end_tick, uint32_t tick_rate);

/* False if the tick has no input. */
bool controls_input_at(const client_controls *controls, uint64_t tick, sim_input *input);

/* The first press that the match should take at `tick` or later. It takes one a tick, and one that
 * had not reached it by `confirmed_tick` is still to come. */
bool controls_next_press(const client_controls *controls, uint64_t confirmed_tick, uint64_t tick,
                         button_press *next);

/* Fills in the packet's sequence, inputs and presses, and remembers it. */
void controls_fill_packet(client_controls *controls, input_packet *packet, double now_seconds);

/* Gives the packet that a snapshot echoes, the first time; otherwise null. */
const sent_packet *controls_acknowledge(client_controls *controls, uint32_t echo_sequence);

#endif
