#include "tests/net/transport/enet/loopback_pair.h"

#include <enet/enet.h>
#include <string.h>
#include <time.h>

Test(enet_transport, the_largest_message_crosses_on_each_channel_each_way) {
    wire link;
    wire_open(&link, (transport_desc){0});
    cr_assert(link.max_message_bytes == MESSAGE_MAX_BYTES);
    for (net_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        wire_send_up(&link, channel, MESSAGE_MAX_BYTES);
        wire_send_down(&link, channel, MESSAGE_MAX_BYTES);
        WIRE_UNTIL(&link, link.server.received[channel] && link.client.received[channel]);
        cr_assert(link.server.last_size == MESSAGE_MAX_BYTES);
        cr_assert(link.client.last_size == MESSAGE_MAX_BYTES);
    }
    wire_close(&link);
}

Test(enet_transport, a_bad_link_loses_unreliable_messages_and_only_delays_reliable_ones) {
    enum {
        COUNT = 200
    };
    wire link;
    wire_open(&link, (transport_desc){.lag_ms = 20, .jitter_ms = 5, .loss_ppm = 200000, .seed = 1});
    for (int i = 0; i < COUNT; i++) {
        for (net_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            wire_send_up(&link, channel, 100);
            wire_send_down(&link, channel, 100);
        }
        wire_turn(&link);
    }
    WIRE_UNTIL(&link, link.server.received[CHANNEL_RELIABLE] == COUNT &&
                          link.client.received[CHANNEL_RELIABLE] == COUNT);
    const wire_end *ends[] = {&link.server, &link.client};
    for (int i = 0; i < 2; i++) {
        cr_assert(ends[i]->out_of_order[CHANNEL_RELIABLE] == 0);
        /* 160 are expected, and the bounds are five standard deviations out. */
        const uint32_t arrived = ends[i]->received[CHANNEL_UNRELIABLE];
        cr_assert(arrived > 130 && arrived < 190, "%u arrived", arrived);
    }
    wire_close(&link);
}

Test(enet_transport, lag_is_split_between_the_two_ways) {
    wire link;
    wire_open(&link, (transport_desc){.lag_ms = 100});
    int64_t sent_us = link.now_us;
    wire_send_up(&link, CHANNEL_UNRELIABLE, 8);
    WIRE_UNTIL(&link, link.server.received[CHANNEL_UNRELIABLE] == 1);
    cr_assert(link.now_us - sent_us >= 50000 && link.now_us - sent_us < 75000);
    sent_us = link.now_us;
    wire_send_down(&link, CHANNEL_UNRELIABLE, 8);
    WIRE_UNTIL(&link, link.client.received[CHANNEL_UNRELIABLE] == 1);
    cr_assert(link.now_us - sent_us >= 50000 && link.now_us - sent_us < 75000);
    wire_close(&link);
}

/* With ENet's own throttle, the rise in the round trip costs most of these messages. */
Test(enet_transport, no_message_is_dropped_when_the_round_trip_rises) {
    wire link;
    wire_open(&link, (transport_desc){0});
    for (int round = 0; round < 40; round++) {
        wire_send_down(&link, CHANNEL_RELIABLE, 8);
        wire_send_down(&link, CHANNEL_UNRELIABLE, 8);
        wire_turn_server(&link);
        nanosleep(&(struct timespec){.tv_nsec = round < 10 ? 0 : 15000000}, NULL);
        wire_turn_client(&link);
    }
    WIRE_UNTIL(&link, link.client.received[CHANNEL_RELIABLE] == 40);
    cr_assert(link.client.received[CHANNEL_UNRELIABLE] == 40);
    wire_close(&link);
}

Test(enet_transport, a_jump_of_the_wall_clock_drops_nobody) {
    wire link;
    wire_open(&link, (transport_desc){0});
    wire_send_down(&link, CHANNEL_RELIABLE, 8);
    wire_turn_server(&link);
    enet_time_set(enet_time_get() + 3600 * 1000);
    wire_turn_server(&link);
    wire_send_up(&link, CHANNEL_RELIABLE, 8);
    WIRE_UNTIL(&link, link.server.received[CHANNEL_RELIABLE] == 1 || link.server.closes > 0);
    cr_assert(link.server.closes == 0 && link.client.closes == 0);
    wire_close(&link);
}

Test(enet_transport, closing_tells_the_server_even_through_lag) {
    wire link;
    wire_open(&link, (transport_desc){.lag_ms = 40});
    transport_close(link.transport);
    link.transport = NULL;
    WIRE_UNTIL(&link, link.server.closes == 1);
    wire_close(&link);
}

Test(enet_transport, a_server_that_never_answers_ends_in_a_close) {
    wire link;
    wire_listen(&link, (listener_desc){0});
    wire_dial(&link, (transport_desc){.timeout_ms = 100, .loss_ppm = 1000000});
    WIRE_UNTIL(&link, link.client.closes == 1);
    cr_assert(link.client.connects == 0 && link.server.connects == 0);
    wire_close(&link);
}

Test(enet_transport, an_unusable_address_is_explained) {
    static const char *const cases[][2] = {
        {"127.0.0.1", "HOST:PORT"},         {":7777", "HOST:PORT"},
        {"127.0.0.1:", "from 1 to 65535"},  {"127.0.0.1:0", "from 1 to 65535"},
        {"127.0.0.1:70000", "not \"70000"}, {"127.0.0.1:77x", "not \"77x"},
        {"[::1]:7777", "no IPv6"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sim_problem problem;
        cr_assert_null(transport_open(&(transport_desc){.address = cases[i][0]}, &problem));
        cr_assert(strstr(problem.message, cases[i][1]), "%s: %s", cases[i][0], problem.message);
    }
}
