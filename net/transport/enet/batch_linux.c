#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for recvmmsg and sendmmsg. */

#include "net/transport/enet/batch.h"

#include "sim/number/assert.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH_DATAGRAMS = 32,
    CACHE_LINE_BYTES = 64,
};

typedef struct datagram_queue {
    unsigned count, taken;
    struct mmsghdr headers[BATCH_DATAGRAMS];
    struct sockaddr_in addresses[BATCH_DATAGRAMS];
    struct iovec spans[BATCH_DATAGRAMS];
    /* The spare line keeps their starts out of one set of the cache. */
    uint8_t bytes[BATCH_DATAGRAMS][ENET_PROTOCOL_MAXIMUM_MTU + CACHE_LINE_BYTES];
} datagram_queue;

struct datagram_batch {
    ENetSocket socket;
    datagram_queue in, out;
};

static _Thread_local datagram_batch *current;

static void wire_up(datagram_queue *queue) {
    for (unsigned i = 0; i < BATCH_DATAGRAMS; i++) {
        queue->spans[i] = (struct iovec){queue->bytes[i], ENET_PROTOCOL_MAXIMUM_MTU};
        queue->headers[i].msg_hdr = (struct msghdr){.msg_name = &queue->addresses[i],
                                                    .msg_namelen = sizeof *queue->addresses,
                                                    .msg_iov = &queue->spans[i],
                                                    .msg_iovlen = 1};
    }
}

datagram_batch *batch_create(ENetSocket socket) {
    datagram_batch *batch = calloc(1, sizeof *batch);
    if (batch != NULL) {
        batch->socket = socket;
        wire_up(&batch->in);
        wire_up(&batch->out);
    }
    return batch;
}

void batch_destroy(datagram_batch *batch) {
    free(batch);
}

/* A datagram that the system refuses is lost, like any other, and holds up none behind it. */
static void send_all(datagram_batch *batch) {
    datagram_queue *out = &batch->out;
    for (unsigned done = 0; done < out->count;) {
        const int sent = sendmmsg(batch->socket, out->headers + done, out->count - done, 0);
        done += sent > 0 ? (unsigned)sent : 1;
    }
    out->count = 0;
}

void batch_begin(datagram_batch *batch) {
    current = batch;
}

void batch_end(datagram_batch *batch) {
    send_all(batch);
    current = NULL;
}

datagram_batch *batch_of(ENetSocket socket) {
    return current != NULL && current->socket == socket ? current : NULL;
}

int batch_receive(datagram_batch *batch, ENetAddress *from, const ENetBuffer *buffer) {
    datagram_queue *in = &batch->in;
    if (in->taken == in->count) {
        const int count = recvmmsg(batch->socket, in->headers, BATCH_DATAGRAMS, 0, NULL);
        if (count <= 0) {
            return count == 0 || errno == EWOULDBLOCK ? 0 : -1;
        }
        in->count = (unsigned)count;
        in->taken = 0;
    }
    ASSERT(in->taken < in->count && in->count <= BATCH_DATAGRAMS);
    const unsigned at = in->taken++;
    const size_t size = in->headers[at].msg_len;
    if ((in->headers[at].msg_hdr.msg_flags & MSG_TRUNC) != 0 || size > buffer->dataLength) {
        return -1;
    }
    memcpy(buffer->data, in->bytes[at], size);
    *from = (ENetAddress){in->addresses[at].sin_addr.s_addr, ntohs(in->addresses[at].sin_port)};
    return (int)size;
}

int batch_send(datagram_batch *batch, const ENetAddress *to, const ENetBuffer *buffers,
               size_t count) {
    datagram_queue *out = &batch->out;
    if (out->count == BATCH_DATAGRAMS) {
        send_all(batch);
    }
    ASSERT(out->count < BATCH_DATAGRAMS);
    size_t size = 0;
    for (const ENetBuffer *buffer = buffers; buffer < buffers + count; buffer++) {
        if (size + buffer->dataLength > ENET_PROTOCOL_MAXIMUM_MTU) {
            return -1;
        }
        memcpy(out->bytes[out->count] + size, buffer->data, buffer->dataLength);
        size += buffer->dataLength;
    }
    out->spans[out->count].iov_len = size;
    out->addresses[out->count++] = (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(to->port), .sin_addr = {to->host}};
    return (int)size;
}
