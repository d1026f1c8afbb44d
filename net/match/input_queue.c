#include "net/match/input_queue.h"

_Static_assert((int)INPUT_QUEUE_TICKS > (int)INPUT_MAX_LEAD_TICKS,
               "a queue holds the longest lead");

static void hold(input_queue *queue, queued_input input, uint64_t tick) {
    queue->held = input;
    queue->held_since = tick;
}

static void add_input(input_queue *queue, queued_input input, uint64_t tick) {
    queued_input *slot = &queue->inputs[input.tick % INPUT_QUEUE_TICKS];
    if (input.tick < tick) {
        if (!queue->held.filled || input.tick > queue->held.tick) {
            hold(queue, input, tick);
        }
    } else if (input.tick - tick <= INPUT_MAX_LEAD_TICKS &&
               !(slot->filled && slot->tick == input.tick)) {
        *slot = input;
    }
}

void input_queue_hold(input_queue *queue, sim_input input, uint64_t tick) {
    hold(queue, (queued_input){false, tick, input}, tick); /* Not filled, so it is never missed. */
}

bool input_queue_press(input_queue *queue, button_press press) {
    if ((uint16_t)(queue->presses_received - queue->presses_taken) == INPUT_QUEUE_PRESSES) {
        return false;
    }
    queue->presses[queue->presses_received++ % INPUT_QUEUE_PRESSES] = press;
    return true;
}

static bool add_presses(input_queue *queue, const input_packet *packet) {
    const uint16_t known = (uint16_t)(queue->presses_received - packet->first_press);
    for (uint32_t i = known; i < packet->press_count; i++) {
        if (!input_queue_press(queue, packet->presses[i])) {
            return false;
        }
    }
    return true;
}

bool input_queue_add(input_queue *queue, const input_packet *packet, uint64_t tick) {
    const bool empty =
        packet->input_count == 0 && packet->press_count == 0 && packet->game.count == 0;
    if (packet->end_tick > tick + INPUT_MAX_LEAD_TICKS + 1) {
        return empty;
    }
    for (uint32_t i = 0; i < packet->input_count; i++) {
        const uint64_t due = packet->end_tick - packet->input_count + i;
        add_input(queue, (queued_input){true, due, packet->inputs[i]}, tick);
    }
    const bool has_all_changes = game_input_add(&queue->game, &packet->game);
    return add_presses(queue, packet) && has_all_changes;
}

bool input_queue_is_stale(const input_queue *queue, uint64_t tick, uint32_t tick_rate) {
    return tick - queue->held_since > tick_rate * INPUT_REPEAT_MS / 1000;
}

sim_input input_queue_take(input_queue *queue, uint64_t tick, uint32_t tick_rate, bool *missed) {
    const queued_input *slot = &queue->inputs[tick % INPUT_QUEUE_TICKS];
    const bool on_time = slot->filled && slot->tick == tick;
    if (on_time) {
        hold(queue, *slot, tick);
    }
    *missed = !on_time && queue->held.filled;
    return input_queue_is_stale(queue, tick, tick_rate) ? (sim_input){0} : queue->held.input;
}

bool input_queue_take_press(input_queue *queue, uint64_t tick, press_button *button) {
    const button_press *press = &queue->presses[queue->presses_taken % INPUT_QUEUE_PRESSES];
    /* No press can wait longer than the longest lead, whatever tick it claims. */
    if (queue->presses_taken == queue->presses_received ||
        (press->tick > tick && press->tick - tick <= INPUT_MAX_LEAD_TICKS)) {
        return false;
    }
    *button = press->button;
    queue->presses_taken++;
    return true;
}
