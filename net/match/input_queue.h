/* One player's inputs and presses, from their arrival to their tick. */
#ifndef NET_MATCH_INPUT_QUEUE_H
#define NET_MATCH_INPUT_QUEUE_H

#include "net/protocol/input_packet.h"

enum {
    INPUT_QUEUE_TICKS = 128,
    INPUT_QUEUE_PRESSES = 64, /* More wait for the client to repeat them. */
    INPUT_REPEAT_MS = 250,
};

typedef struct queued_input {
    bool filled;
    uint64_t tick;
    sim_input input;
} queued_input;

/* A zeroed queue is empty, and holds a neutral helm. */
typedef struct input_queue {
    queued_input inputs[INPUT_QUEUE_TICKS];
    queued_input held;   /* The newest input whose tick has come. */
    uint64_t held_since; /* When that was. */

    uint16_t presses_received, presses_taken;
    button_press presses[INPUT_QUEUE_PRESSES];

    game_input_queue game;
} input_queue;

/* `tick` is the next to be run. The first input for a tick stands; a late one acts at once, unless
 * a newer one has acted. False if part of the packet is left for later, so that it must not be
 * acknowledged. */
bool input_queue_add(input_queue *queue, const input_packet *packet, uint64_t tick);

/* For a client that stamps nothing with a tick: both act as soon as they can. A press is dropped if
 * the queue is full, and false says so. */
void input_queue_hold(input_queue *queue, sim_input input, uint64_t tick);
bool input_queue_press(input_queue *queue, button_press press);

/* The input for `tick`. Without one, `missed` is set if the player has ever sent any. */
sim_input input_queue_take(input_queue *queue, uint64_t tick, uint32_t tick_rate, bool *missed);

/* Whether the player has been silent for so long that they hold nothing. */
bool input_queue_is_stale(const input_queue *queue, uint64_t tick, uint32_t tick_rate);

/* The oldest press, if its tick has come. */
bool input_queue_take_press(input_queue *queue, uint64_t tick, press_button *button);

#endif
