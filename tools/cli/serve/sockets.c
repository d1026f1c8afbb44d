/* Has ENet move a server's datagrams in batches, by standing in for two of its functions.
 *
 * That works where ENet is a shared library that looks its own functions up. They are weak, so that
 * a static one simply keeps its own. A library of ours has no right to do this to its host. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT. */

#include "net/transport/enet/batch.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#define STAND_IN __attribute__((weak, visibility("default")))

static pthread_once_t found = PTHREAD_ONCE_INIT;
static int (*own_receive)(ENetSocket, ENetAddress *, ENetBuffer *, size_t);
static int (*own_send)(ENetSocket, const ENetAddress *, const ENetBuffer *, size_t);

static void find_enets_own(void) {
    memcpy(&own_receive, &(void *){dlsym(RTLD_NEXT, "enet_socket_receive")}, sizeof own_receive);
    memcpy(&own_send, &(void *){dlsym(RTLD_NEXT, "enet_socket_send")}, sizeof own_send);
}

STAND_IN int enet_socket_receive(ENetSocket socket, ENetAddress *from, ENetBuffer *buffers,
                                 size_t count) {
    datagram_batch *batch = batch_of(socket);
    if (batch != NULL) {
        return batch_receive(batch, from, buffers);
    }
    pthread_once(&found, find_enets_own);
    return own_receive(socket, from, buffers, count);
}

STAND_IN int enet_socket_send(ENetSocket socket, const ENetAddress *to, const ENetBuffer *buffers,
                              size_t count) {
    datagram_batch *batch = batch_of(socket);
    if (batch != NULL) {
        return batch_send(batch, to, buffers, count);
    }
    pthread_once(&found, find_enets_own);
    return own_send(socket, to, buffers, count);
}
