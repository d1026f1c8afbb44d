/* Only Linux has calls for many datagrams, so elsewhere a batch is nothing. */
#include "net/transport/enet/batch.h"

#include <stdlib.h>

datagram_batch *batch_create(ENetSocket socket) {
    (void)socket;
    return malloc(1);
}

void batch_destroy(datagram_batch *batch) {
    free(batch);
}

void batch_begin(datagram_batch *batch) {
    (void)batch;
}

void batch_end(datagram_batch *batch) {
    (void)batch;
}
