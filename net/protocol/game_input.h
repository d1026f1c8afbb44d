/* A game's own buttons and aim. They ride in input packets, as changes that are numbered, stamped
 * with their ticks and repeated until acknowledged. No other client hears of them. */
#ifndef NET_PROTOCOL_GAME_INPUT_H
#define NET_PROTOCOL_GAME_INPUT_H

#include "net/protocol/bits.h"

enum {
    GAME_INPUT_STEPS = 1 << 16, /* Of the aim, in a full turn. */
    GAME_INPUT_PER_PACKET = 12,
    GAME_INPUT_QUEUE = 64,
};

typedef struct game_input {
    uint16_t buttons;
    uint16_t heading;
    int16_t pitch;
} game_input;

typedef struct game_change {
    uint64_t tick;
    game_input input;
} game_change;

/* The changes that one input packet carries. */
typedef struct game_changes {
    uint16_t first; /* Changes are numbered from 0. */
    uint32_t count;
    game_change items[GAME_INPUT_PER_PACKET];
} game_changes;

/* Writes nothing if there are no changes, so it must be the packet's last part. The changes' ticks
 * lie before `end_tick`. */
void game_changes_code(bit_coder *coder, game_changes *changes, uint64_t end_tick);

/* ---- The client's end. It starts zeroed. ---- */

typedef struct game_input_sender {
    game_input wanted, last;
    uint64_t aimed_tick;
    uint16_t acknowledged, stamped, made;
    game_change changes[GAME_INPUT_QUEUE];
} game_input_sender;

/* Every change of the buttons is kept, however brief, unless the queue is full. */
void game_input_set(game_input_sender *sender, game_input input);

/* Gives `tick` to the new changes. A moving aim is sampled every `interval` ticks. */
void game_input_stamp(game_input_sender *sender, uint64_t tick, uint32_t interval);

/* Copies the unacknowledged changes that fit a packet. Returns the number after the last one
 * copied, for game_input_acknowledge. */
uint16_t game_input_fill(const game_input_sender *sender, game_changes *changes);
void game_input_acknowledge(game_input_sender *sender, uint16_t end);

/* ---- The server's end. It starts zeroed. ---- */

typedef struct game_input_queue {
    game_input held;
    uint16_t received, taken;
    game_change changes[GAME_INPUT_QUEUE];
} game_input_queue;

/* False if the queue filled up, so that the client must send the rest again. */
bool game_input_add(game_input_queue *queue, const game_changes *changes);

/* Applies the changes that are due, but no more than one change of the buttons, so that each press
 * lasts a tick. No change waits longer than `max_lead` ticks. Returns the buttons that went down.
 */
uint16_t game_input_take(game_input_queue *queue, uint64_t tick, uint32_t max_lead);

#endif
