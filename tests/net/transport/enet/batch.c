/* Batches, through the functions that the server library puts in place of ENet's own. */
#include "net/transport/enet/batch.h"

#include <criterion/criterion.h>

static ENetSocket sockets[2];
static ENetAddress addresses[2];
static datagram_batch *batch;

static void set_up(void) {
    for (int i = 0; i < 2; i++) {
        sockets[i] = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
        addresses[i] = (ENetAddress){htonl(INADDR_LOOPBACK), 0};
        cr_assert(enet_socket_bind(sockets[i], &addresses[i]) == 0 &&
                  enet_socket_get_address(sockets[i], &addresses[i]) == 0 &&
                  enet_socket_set_option(sockets[i], ENET_SOCKOPT_NONBLOCK, 1) == 0);
    }
    batch = batch_create(sockets[0]);
    batch_begin(batch);
}

static void tear_down(void) {
    batch_destroy(batch);
    enet_socket_destroy(sockets[0]);
    enet_socket_destroy(sockets[1]);
}

TestSuite(enet_batch, .init = set_up, .fini = tear_down);

static void send_number(int from, const ENetAddress *to, uint8_t number, size_t size) {
    static uint8_t filling[2 * ENET_PROTOCOL_MAXIMUM_MTU];
    const ENetBuffer parts[] = {{&number, 1}, {filling, size - 1}};
    cr_assert(enet_socket_send(sockets[from], to, parts, 2) == (int)size);
}

/* Gives the number, 0 if nothing waits, or less for an error. */
static int receive_number(int at) {
    uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetAddress from;
    const int size = enet_socket_receive(sockets[at], &from, &(ENetBuffer){bytes, sizeof bytes}, 1);
    cr_assert(size <= 0 || from.port == addresses[1 - at].port);
    return size > 0 ? bytes[0] : size;
}

Test(enet_batch, datagrams_keep_their_order_both_ways) {
    for (uint8_t number = 1; number <= 70; number++) {
        send_number(0, &addresses[1], number, number);
        send_number(1, &addresses[0], number, number);
    }
    for (int number = 1; number <= 70; number++) {
        cr_assert(receive_number(0) == number);
    }
    cr_assert(receive_number(0) == 0);
    batch_end(batch);
    for (int number = 1; number <= 70; number++) {
        cr_assert(receive_number(1) == number);
    }
}

Test(enet_batch, one_that_is_refused_or_too_long_takes_no_other_with_it) {
    send_number(0, &(ENetAddress){htonl(INADDR_LOOPBACK), 0}, 1, 1);
    send_number(0, &addresses[1], 2, 1);
    cr_assert(receive_number(1) == 0);
    send_number(1, &addresses[0], 3, ENET_PROTOCOL_MAXIMUM_MTU + 1);
    send_number(1, &addresses[0], 4, ENET_PROTOCOL_MAXIMUM_MTU);
    cr_assert(receive_number(0) < 0);
    cr_assert(receive_number(0) == 4);
    batch_end(batch);
    cr_assert(receive_number(1) == 2);
}
