#include "net/client/controls.h"

#include "net/protocol/input_code.h"
#include "net/snapshot/snapshot.h"

#include <stdlib.h>

enum {
    LARGE_MOVEMENT = INPUT_FULL * 3 / 10
};

/* The later of `tick` and the one that lies `count` before `end`. */
static uint64_t at_most_before(uint64_t tick, uint64_t end, uint32_t count) {
    return end - tick > count ? end - count : tick;
}

void controls_press(client_controls *controls, press_button button) {
    if ((uint16_t)(controls->presses_made - controls->presses_acknowledged) < CONTROLS_PRESSES) {
        controls->presses[controls->presses_made++ % CONTROLS_PRESSES].button = button;
    }
}

static void sample_wanted(client_controls *controls, uint64_t tick, uint32_t tick_rate) {
    const sim_input wanted = controls->wanted;
    const sim_input held = controls->held;
    const bool large = wanted.buttons != held.buttons || abs(wanted.x - held.x) >= LARGE_MOVEMENT ||
                       abs(wanted.y - held.y) >= LARGE_MOVEMENT;
    const bool due = tick - controls->held_since >= stick_interval(tick_rate);
    if (large || (due && !input_equal(wanted, held))) {
        controls->held = wanted;
        controls->held_since = tick;
    }
}

void controls_extend(client_controls *controls, uint64_t end_tick, uint32_t tick_rate) {
    if (end_tick <= controls->end_tick) {
        return;
    }
    if (controls->end_tick == 0) {
        controls->first_tick = controls->end_tick = controls->acknowledged_tick = end_tick - 1;
    }
    controls->first_tick = at_most_before(controls->first_tick, end_tick, CONTROLS_TICKS);
    for (uint64_t tick = at_most_before(controls->end_tick, end_tick, CONTROLS_TICKS);
         tick < end_tick; tick++) {
        sample_wanted(controls, tick, tick_rate);
        controls->inputs[tick % CONTROLS_TICKS] = controls->held;
    }
    while (controls->presses_stamped != controls->presses_made) {
        controls->presses[controls->presses_stamped++ % CONTROLS_PRESSES].tick = end_tick - 1;
    }
    game_input_stamp(&controls->game, end_tick - 1, stick_interval(tick_rate));
    controls->end_tick = end_tick;
}

bool controls_input_at(const client_controls *controls, uint64_t tick, sim_input *input) {
    *input = controls->inputs[tick % CONTROLS_TICKS];
    return tick >= controls->first_tick && tick < controls->end_tick;
}

bool controls_next_press(const client_controls *controls, uint64_t confirmed_tick, uint64_t tick,
                         button_press *next) {
    uint64_t free_tick = confirmed_tick;
    for (uint16_t number = (uint16_t)(controls->presses_made - CONTROLS_PRESSES);
         number != controls->presses_stamped; number++) {
        *next = controls->presses[number % CONTROLS_PRESSES];
        const bool arrived =
            (uint16_t)(number - controls->presses_acknowledged) >= CONTROLS_PRESSES;
        if (arrived && next->tick < confirmed_tick) {
            continue;
        }
        next->tick = next->tick > free_tick ? next->tick : free_tick;
        if (next->tick >= tick) {
            return true;
        }
        free_tick = next->tick + 1;
    }
    return false;
}

void controls_fill_packet(client_controls *controls, input_packet *packet, double now_seconds) {
    packet->sequence = controls->next_sequence++;
    packet->end_tick = controls->end_tick;
    packet->input_count = 0;
    for (uint64_t tick = at_most_before(controls->acknowledged_tick, controls->end_tick,
                                        INPUT_PACKET_MAX_TICKS);
         tick < controls->end_tick; tick++) {
        packet->inputs[packet->input_count++] = controls->inputs[tick % CONTROLS_TICKS];
    }

    uint16_t press = packet->first_press = controls->presses_acknowledged;
    packet->press_count = 0;
    while (press != controls->presses_stamped && packet->press_count < INPUT_PACKET_MAX_PRESSES) {
        packet->presses[packet->press_count++] = controls->presses[press++ % CONTROLS_PRESSES];
    }
    const uint16_t change = game_input_fill(&controls->game, &packet->game);
    controls->packets[packet->sequence % CONTROLS_PACKETS] =
        (sent_packet){true, packet->sequence, press, change, controls->end_tick, now_seconds};
}

const sent_packet *controls_acknowledge(client_controls *controls, uint32_t echo_sequence) {
    sent_packet *packet = &controls->packets[echo_sequence % CONTROLS_PACKETS];
    if (!packet->awaited || packet->sequence % (1U << ECHO_SEQUENCE_BITS) != echo_sequence) {
        return NULL;
    }
    packet->awaited = false;
    if (packet->end_tick > controls->acknowledged_tick) {
        controls->acknowledged_tick = packet->end_tick;
    }
    if ((uint16_t)(packet->end_press - controls->presses_acknowledged) <= CONTROLS_PRESSES) {
        controls->presses_acknowledged = packet->end_press;
    }
    game_input_acknowledge(&controls->game, packet->end_game_change);
    return packet;
}
