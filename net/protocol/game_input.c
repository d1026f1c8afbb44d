#include "net/protocol/game_input.h"

#include "sim/number/assert.h"

static uint16_t code_part(bit_coder *coder, uint16_t value, uint16_t previous) {
    return bits_flag(coder, value != previous) ? (uint16_t)bits_fixed(coder, value, 16) : previous;
}

void game_changes_code(bit_coder *coder, game_changes *changes, uint64_t end_tick) {
    /* A reader knows that changes follow if a byte or more is left, since padding is shorter. */
    if (bits_reading(coder) ? coder->capacity - coder->at < 8 : changes->count == 0) {
        return;
    }
    changes->first = (uint16_t)bits_fixed(coder, changes->first, 16);
    changes->count = 1 + bits_below(coder, changes->count - 1, GAME_INPUT_PER_PACKET);
    game_input held = {0};
    for (game_change *change = changes->items; change < changes->items + changes->count; change++) {
        const uint64_t last = end_tick - 1;
        change->tick = last - bits_small(coder, (uint16_t)(last - change->tick), 3);
        held.buttons = code_part(coder, change->input.buttons, held.buttons);
        held.heading = code_part(coder, change->input.heading, held.heading);
        held.pitch = (int16_t)code_part(coder, (uint16_t)change->input.pitch, (uint16_t)held.pitch);
        change->input = held;
    }
}

/* ---- The client's end ---- */

static void make_change(game_input_sender *sender, uint32_t most_waiting) {
    ASSERT(most_waiting <= GAME_INPUT_QUEUE);
    if ((uint16_t)(sender->made - sender->acknowledged) < most_waiting) {
        sender->changes[sender->made++ % GAME_INPUT_QUEUE].input = sender->last = sender->wanted;
    }
}

void game_input_set(game_input_sender *sender, game_input input) {
    sender->wanted = input;
    if (input.buttons != sender->last.buttons) {
        make_change(sender, GAME_INPUT_QUEUE);
    }
}

void game_input_stamp(game_input_sender *sender, uint64_t tick, uint32_t interval) {
    const game_input wanted = sender->wanted, last = sender->last;
    if (wanted.buttons != last.buttons) {
        make_change(sender, GAME_INPUT_QUEUE);
    } else if ((wanted.heading != last.heading || wanted.pitch != last.pitch) &&
               tick - sender->aimed_tick >= interval) {
        /* Changes of aim may fill only half a packet, so that a press never waits behind them. */
        make_change(sender, GAME_INPUT_PER_PACKET / 2);
    }
    while (sender->stamped != sender->made) {
        sender->changes[sender->stamped++ % GAME_INPUT_QUEUE].tick = sender->aimed_tick = tick;
    }
}

uint16_t game_input_fill(const game_input_sender *sender, game_changes *changes) {
    uint16_t number = changes->first = sender->acknowledged;
    changes->count = 0;
    while (number != sender->stamped && changes->count < GAME_INPUT_PER_PACKET) {
        changes->items[changes->count++] = sender->changes[number++ % GAME_INPUT_QUEUE];
    }
    return number;
}

void game_input_acknowledge(game_input_sender *sender, uint16_t end) {
    if ((uint16_t)(end - sender->acknowledged) <= GAME_INPUT_QUEUE) {
        sender->acknowledged = end;
    }
}

/* ---- The server's end ---- */

bool game_input_add(game_input_queue *queue, const game_changes *changes) {
    ASSERT(changes->count <= GAME_INPUT_PER_PACKET);
    for (uint32_t i = (uint16_t)(queue->received - changes->first); i < changes->count; i++) {
        if ((uint16_t)(queue->received - queue->taken) == GAME_INPUT_QUEUE) {
            return false;
        }
        queue->changes[queue->received++ % GAME_INPUT_QUEUE] = changes->items[i];
    }
    return true;
}

uint16_t game_input_take(game_input_queue *queue, uint64_t tick, uint32_t max_lead) {
    ASSERT((uint16_t)(queue->received - queue->taken) <= GAME_INPUT_QUEUE);
    const uint16_t before = queue->held.buttons;
    while (queue->taken != queue->received && queue->held.buttons == before) {
        const game_change *change = &queue->changes[queue->taken % GAME_INPUT_QUEUE];
        if (change->tick > tick && change->tick - tick <= max_lead) {
            break;
        }
        queue->held = change->input;
        queue->taken++;
    }
    return queue->held.buttons & (uint16_t)~before;
}
