/* Many datagrams to a system call, for a server's socket.
 *
 * ENet makes a call for each one. The server library has ENet call these instead: see
 * server/transport/enet_batching_linux.c. Where that cannot be done a batch lies unused, and all
 * else is the same.
 */
#ifndef NET_TRANSPORT_ENET_BATCH_H
#define NET_TRANSPORT_ENET_BATCH_H

#include <enet/enet.h>

typedef struct datagram_batch datagram_batch;

/* Null without memory. */
datagram_batch *batch_create(ENetSocket socket);
void batch_destroy(datagram_batch *batch);

/* Between these two calls, this thread's use of the socket is batched. batch_end sends whatever is
 * still queued. */
void batch_begin(datagram_batch *batch);
void batch_end(datagram_batch *batch);

/* Null unless this thread is between those two calls for that socket. */
datagram_batch *batch_of(ENetSocket socket);

/* As enet_socket_receive with one buffer, and enet_socket_send. */
int batch_receive(datagram_batch *batch, ENetAddress *from, const ENetBuffer *buffer);
int batch_send(datagram_batch *batch, const ENetAddress *to, const ENetBuffer *buffers,
               size_t count);

#endif
