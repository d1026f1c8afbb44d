/* The coding of one input, given the one before it. Nearly all of a snapshot is made of these. */
#ifndef NET_PROTOCOL_INPUT_CODE_H
#define NET_PROTOCOL_INPUT_CODE_H

#include "net/protocol/bits.h"
#include "sim/state/fields.h"

enum {
    STICK_SAMPLES_PER_SECOND = 15
};

/* The ticks between a client's samples of small stick movements. */
static inline uint32_t stick_interval(uint32_t tick_rate) {
    return (tick_rate + STICK_SAMPLES_PER_SECOND / 2) / STICK_SAMPLES_PER_SECOND;
}

/* Whether a keyboard could have made this input: each axis is centred or at a stop. */
bool input_is_keyed(sim_input input);

/* A reader's result is always in range. */
sim_input input_code(bit_coder *coder, sim_input input, sim_input previous);

#endif
