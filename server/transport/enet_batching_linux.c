/* Gives a listener's socket its batches, by defining two of ENet's functions in ENet's place. ENet
 * has no hook for this. The calls of any other socket, a client's or the game's own, pass on to
 * ENet unchanged.
 *
 * This lies in server/ so that the client library never has it. It takes effect where ENet is a
 * shared library that comes after this one, and looks its own functions up. The definitions are
 * weak, so an ENet that is linked statically keeps its own. Then the listener makes a call for each
 * datagram. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT. */

#include "net/transport/enet/batch.h"
#include "sim/number/assert.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#define INTERPOSED __attribute__((weak, visibility("default")))

static pthread_once_t found = PTHREAD_ONCE_INIT;
static int (*own_receive)(ENetSocket, ENetAddress *, ENetBuffer *, size_t);
static int (*own_send)(ENetSocket, const ENetAddress *, const ENetBuffer *, size_t);

/* If ENet was loaded first, it is not next. Our own calls still come here under -Bsymbolic. */
static void *find(const char *name) {
    void *next = dlsym(RTLD_NEXT, name);
    return next != NULL ? next : dlsym(RTLD_DEFAULT, name);
}

static void find_enets_own(void) {
    memcpy(&own_receive, &(void *){find("enet_socket_receive")}, sizeof own_receive);
    memcpy(&own_send, &(void *){find("enet_socket_send")}, sizeof own_send);
}

INTERPOSED int enet_socket_receive(ENetSocket socket, ENetAddress *from, ENetBuffer *buffers,
                                   size_t count) {
    datagram_batch *batch = batch_of(socket);
    if (batch != NULL) {
        ASSERT(count == 1);
        return batch_receive(batch, from, buffers);
    }
    pthread_once(&found, find_enets_own);
    return own_receive(socket, from, buffers, count);
}

INTERPOSED int enet_socket_send(ENetSocket socket, const ENetAddress *to, const ENetBuffer *buffers,
                                size_t count) {
    datagram_batch *batch = batch_of(socket);
    if (batch != NULL) {
        return batch_send(batch, to, buffers, count);
    }
    pthread_once(&found, find_enets_own);
    return own_send(socket, to, buffers, count);
}
