#include "net/match/input_queue.h"

#include <criterion/criterion.h>

static input_queue queue;

static bool offer(uint64_t due, int8_t throttle, uint64_t now) {
    const input_packet packet = {
        .end_tick = due + 1, .input_count = 1, .inputs = {{.y = throttle}}};
    return input_queue_add(&queue, &packet, now);
}

static int throttle_at(uint64_t tick) {
    bool missed = false;
    return input_queue_take(&queue, tick, 60, &missed).y;
}

Test(input_queue, a_missing_input_repeats_for_a_quarter_of_a_second) {
    offer(100, 50, 98);
    cr_assert(throttle_at(99) == 0);
    for (uint64_t tick = 100; tick <= 115; tick++) {
        cr_assert(throttle_at(tick) == 50);
    }
    cr_assert(throttle_at(116) == 0);
}

Test(input_queue, the_first_word_on_a_tick_stands) {
    offer(100, 50, 98);
    offer(100, -50, 99);
    cr_assert(throttle_at(100) == 50);
    offer(100, -50, 101);
    cr_assert(throttle_at(101) == 50);
}

Test(input_queue, a_late_input_acts_at_once_unless_a_newer_one_has) {
    offer(95, 30, 100);
    cr_assert(throttle_at(100) == 30);
    offer(94, 70, 101);
    cr_assert(throttle_at(101) == 30);
}

Test(input_queue, inputs_from_the_far_future_are_ignored) {
    cr_assert_not(offer(100 + 30000, 50, 100));
    cr_assert_not(offer(100 + (UINT64_C(1) << 31), 50, 100));
    for (uint64_t tick = 100; tick < 100 + 30001; tick++) {
        cr_assert(throttle_at(tick) == 0);
    }
}
