/* Only Linux lets a program filter its socket in the kernel. */
#include "net/transport/enet/flood.h"

void flood_attach_filter(const flood_guard *guard, ENetSocket socket) {
    (void)guard, (void)socket;
}
