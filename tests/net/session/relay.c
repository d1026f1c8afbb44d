/* Messages from client to client. */
#include "net/protocol/relay.h"
#include "net/transport/enet/listener.h"
#include "tests/net/story.h"

#include <string.h>

TestSuite(relay, .fini = story_close);

static const link_weather foul = {
    .lag_ms = 120, .jitter_ms = 40, .loss_percent = 20, .duplicate_percent = 10};
static uint8_t bytes[TW_RELAY_MESSAGE_SIZE + 1];

static tw_client *client_at(uint32_t index) {
    return story_player(index)->client;
}

static tw_peer_id peer_at(uint32_t index) {
    return tw_client_own_peer(client_at(index));
}

static bool next_event(uint32_t index, tw_relay_event *event) {
    return tw_client_poll_relay(client_at(index), event, sizeof *event) == TW_OK;
}

static void expect_event(uint32_t index, uint32_t type, tw_peer_id peer) {
    tw_relay_event event = {0};
    cr_assert(next_event(index, &event));
    cr_assert(event.type == type && event.peer == peer, "%u of %u", event.type, event.peer);
}

static uint32_t count_events(uint32_t index) {
    uint32_t count = 0;
    for (tw_relay_event event; next_event(index, &event);) {
        count++;
    }
    return count;
}

static void gather(testbed_desc desc) {
    story_open(OPEN_SEA(""), desc);
    story_settle();
    for (uint32_t i = 0; i < desc.clients; i++) {
        cr_assert(tw_client_open_relay(client_at(i)) == TW_OK);
    }
    testbed_run(story.bed, SECONDS(2));
    for (uint32_t i = 0; i < desc.clients; i++) {
        cr_assert_eq(count_events(i), desc.clients, "itself, and each of the others");
    }
}

static tw_result send_number(uint32_t from, tw_peer_id to, uint32_t delivery, uint32_t number) {
    return tw_client_send_to_peer(client_at(from), to, delivery, &number, sizeof number);
}

static uint32_t number_in(const tw_relay_event *event) {
    uint32_t number = 0;
    cr_assert(event->type == TW_RELAY_MESSAGE && event->data_size == sizeof number);
    memcpy(&number, event->data, sizeof number);
    return number;
}

Test(relay, only_those_who_open_it_are_peers_and_each_knows_the_others_person) {
    story_open(OPEN_SEA(""), (testbed_desc){.clients = 3});
    tw_client_open_relay(client_at(0));
    cr_expect_eq(send_number(0, TW_PEER_ALL, 0, 1), TW_ERROR_NOT_READY);
    story_settle();
    testbed_run(story.bed, 500);
    tw_client_open_relay(client_at(1));
    testbed_run(story.bed, 500);
    cr_assert(peer_at(0) > TW_PEER_HOST && peer_at(1) > TW_PEER_HOST && peer_at(2) == 0);
    for (uint32_t i = 0; i < 2; i++) {
        expect_event(i, TW_RELAY_OPENED, peer_at(i));
        expect_event(i, TW_RELAY_JOINED, peer_at(1 - i));
        cr_expect_eq(tw_client_person_of_peer(client_at(0), peer_at(i)),
                     story_status(story_player(i)).person);
    }
    cr_expect_eq(send_number(0, TW_PEER_HOST, 0, 1), TW_ERROR_NOT_FOUND);
    cr_expect_eq(send_number(0, TW_PEER_ALL, 3, 1), TW_ERROR_ARGUMENT);
    cr_expect_eq(tw_client_send_to_peer(client_at(0), 0, 0, bytes, sizeof bytes),
                 TW_ERROR_ARGUMENT);
    cr_expect_eq(send_number(0, TW_PEER_ALL, 0, 1), TW_OK);
    testbed_run(story.bed, 500);
    cr_expect(count_events(0) == 0 && count_events(1) == 1 && count_events(2) == 0);
    story_expect_harmony();
}

Test(relay, reliable_messages_of_any_size_come_whole_and_in_order_over_the_narrowest_foul_link) {
    static const uint32_t sizes[] = {1, 499, 500, 501, 1000, 7, TW_RELAY_MESSAGE_SIZE, 2, 2};
    gather((testbed_desc){.clients = 3, .weather = foul, .max_message_bytes = MESSAGE_MIN_LIMIT});
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)(i * 31 + i / 500);
    }
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        cr_assert(tw_client_send_to_peer(client_at(0), TW_PEER_ALL, 0, bytes, sizes[i]) == TW_OK);
        cr_assert(tw_client_send_to_peer(client_at(1), peer_at(2), 0, bytes + 1, sizes[i]) ==
                  TW_OK);
    }
    testbed_run(story.bed, SECONDS(8));
    size_t had[2] = {0};
    for (tw_relay_event event; next_event(2, &event);) {
        const size_t from = event.peer == peer_at(1);
        cr_assert_eq(event.data_size, sizes[had[from]++]);
        cr_assert_arr_eq(event.data, bytes + from, event.data_size);
    }
    cr_expect(had[0] == 9 && had[1] == 9 && count_events(1) == 9 && count_events(0) == 0);
}

Test(relay, ordered_messages_may_be_lost_but_never_go_back_or_repeat) {
    gather((testbed_desc){.clients = 2, .weather = foul});
    for (uint32_t i = 1; i <= 200; i++) {
        cr_assert(send_number(0, peer_at(1), TW_DELIVERY_ORDERED, i) == TW_OK);
        testbed_tick(story.bed);
    }
    testbed_run(story.bed, SECONDS(1));
    uint32_t last = 0, count = 0;
    for (tw_relay_event event; next_event(1, &event); count++) {
        cr_assert_gt(number_in(&event), last);
        last = number_in(&event);
    }
    cr_expect(count > 50 && count < 180, "%u came", count);
}

Test(relay, the_same_bytes_for_many_peers_go_up_once) {
    gather((testbed_desc){.clients = 9});
    const uint64_t before = story_stats(story_player(0)).bytes_sent;
    for (uint32_t i = 1; i < 9; i++) {
        cr_assert(tw_client_send_to_peer(client_at(0), peer_at(i), 0, bytes, 10000) == TW_OK);
    }
    testbed_run(story.bed, 500);
    cr_expect_lt(story_stats(story_player(0)).bytes_sent - before, 15000);
    cr_expect(count_events(1) == 1 && count_events(8) == 1);
}

Test(relay, a_game_that_sends_all_it_can_is_paced_and_never_sent_away) {
    gather((testbed_desc){.clients = 2});
    uint32_t sent = 0, had = 0;
    for (int second = 0; second < 15; second++) {
        while (tw_client_send_to_peer(client_at(0), peer_at(1), 0, bytes, 500) == TW_OK) {
            sent++;
        }
        testbed_run(story.bed, SECONDS(1));
        had += count_events(1);
    }
    cr_expect(had >= 15 * 250 && had <= 16 * 256, "%u of 500 bytes in 15 s", had);
    testbed_run(story.bed, SECONDS(9));
    cr_expect_eq(had + count_events(1), sent);
    story_expect_harmony();
}

/* The far end of a link that the test speaks for. */
typedef struct far_end {
    session_connection *connection;
    size_t bytes;
    bool is_closed;
} far_end;

static void count_bytes(void *end, net_channel channel, const uint8_t *data, size_t size) {
    (void)channel, (void)data;
    ((far_end *)end)->bytes += size;
}

static void close_end(void *end, const char *why) {
    (void)why;
    ((far_end *)end)->is_closed = true;
}

static void greet(far_end *end) {
    end->connection = session_connect(
        story.session, &(net_link){.context = end, .send = count_bytes, .close = close_end});
    connection_receive(end->connection, 0, (const uint8_t[]){MESSAGE_HELLO, 1, 1, 11, 4, 0}, 6);
}

static void become_peer(far_end *end) {
    connection_receive(end->connection, 0, (const uint8_t[]){MESSAGE_READY}, 1);
    testbed_tick(story.bed);
    connection_receive(end->connection, 0, (const uint8_t[]){MESSAGE_OPEN_RELAY}, 1);
}

Test(relay, a_client_that_outruns_the_limit_loses_what_is_unreliable_and_else_its_place) {
    gather((testbed_desc){.clients = 1});
    static far_end end;
    greet(&end);
    connection_receive(end.connection, 0, (const uint8_t[]){MESSAGE_OPEN_RELAY}, 1);
    cr_expect_eq(session_count(story.session).malformed, 1, "the rules have yet to admit it");
    become_peer(&end);
    cr_assert_eq(peer_at(0), 2);
    const uint8_t batch[] = {MESSAGE_RELAY, 1, 2, TW_DELIVERY_UNRELIABLE, 1, 42};
    for (int i = 0; i < 1300; i++) {
        connection_receive(end.connection, CHANNEL_UNRELIABLE, batch, sizeof batch);
    }
    cr_expect(!end.is_closed && session_count(story.session).excess_messages == 20);
    int taken = 0;
    for (; !end.is_closed && taken < 2000; taken++) {
        connection_receive(end.connection, CHANNEL_RELIABLE, batch, sizeof batch);
    }
    cr_expect_eq(taken, 1281);
    testbed_run(story.bed, 500);
    cr_expect_eq(tw_client_list_peers(client_at(0), NULL, 0), 0);
}

/* Sends full batches for peer 2 all at once, until the sender is closed or has tried 2,000. */
static void heap_up(far_end *sender, net_channel channel, uint32_t mentions, size_t size) {
    relay_parcel parcel = {.target_count = mentions,
                           .piece = {TW_DELIVERY_UNRELIABLE, .size = size, .data = bytes}};
    for (uint32_t i = 0; i < mentions; i++) {
        parcel.targets[i] = 2;
    }
    uint8_t data[RELAY_BATCH_BYTES];
    byte_writer batch = {.data = data, .capacity = sizeof data};
    bytes_put_le(&batch, MESSAGE_RELAY, 1);
    while (batch.size + mentions + size + 4 <= sizeof data) {
        relay_parcel_write(&parcel, &batch);
    }
    for (int i = 0; i < 2000 && !sender->is_closed; i++) {
        connection_receive(sender->connection, channel, data, batch.size);
    }
}

Test(relay, no_heap_from_one_peer_is_enough_to_have_its_receiver_dropped) {
    static far_end receiver, senders[3];
    static const struct {
        uint32_t mentions;
        size_t size;
    } heaps[] = {{1, RELAY_PIECE_BYTES}, {1, 1}, {RELAY_MAX_TARGETS, RELAY_PIECE_BYTES}};
    gather((testbed_desc){.clients = 0});
    greet(&receiver);
    become_peer(&receiver);
    for (size_t i = 0; i < sizeof heaps / sizeof *heaps; i++) {
        greet(&senders[i]);
        become_peer(&senders[i]);
        receiver.bytes = 0;
        heap_up(&senders[i], CHANNEL_UNRELIABLE, heaps[i].mentions, heaps[i].size);
        heap_up(&senders[i], CHANNEL_RELIABLE, heaps[i].mentions, heaps[i].size);
        cr_expect_lt(receiver.bytes, LISTENER_MAX_QUEUED_BYTES, "%zu bytes of heap %zu",
                     receiver.bytes, i);
        cr_expect_eq(receiver.bytes > 100000, heaps[i].mentions == 1, "heap %zu", i);
    }
}

Test(relay, one_who_reconnects_is_a_new_peer_with_the_same_person) {
    gather((testbed_desc){.clients = 2});
    const tw_peer_id old = peer_at(0), other = peer_at(1);
    const tw_person_id person = story_status(story_player(0)).person;
    connection_close(story_player(0)->peer, TW_CLOSE_LOST, "a squall");
    testbed_run(story.bed, SECONDS(4));
    cr_assert(peer_at(0) != 0 && peer_at(0) != old);
    expect_event(0, TW_RELAY_LEFT, other);
    expect_event(0, TW_RELAY_CLOSED, old);
    expect_event(0, TW_RELAY_OPENED, peer_at(0));
    expect_event(0, TW_RELAY_JOINED, other);
    expect_event(1, TW_RELAY_LEFT, old);
    expect_event(1, TW_RELAY_JOINED, peer_at(0));
    cr_expect_eq(tw_client_person_of_peer(client_at(1), peer_at(0)), person);
}
