/* Puts a bad link between a client's ENet host and its server.
 *
 * The host connects to the relay's socket, and the relay passes whole datagrams on. So the link
 * lies beneath ENet, as a real one does: handshakes and acknowledgements are lost too, and a lost
 * reliable message holds up its channel until ENet has sent it again. */
#ifndef NET_TRANSPORT_ENET_RELAY_H
#define NET_TRANSPORT_ENET_RELAY_H

#include "net/library/transport.h"
#include "net/transport/enet/conditioner.h"
#include "net/transport/enet/endpoint.h"

typedef struct link_relay link_relay;

/* Binds to `local`'s address. `client` must be on loopback. */
link_relay *relay_open(const transport_desc *desc, const ENetAddress *local,
                       const ENetAddress *client, const ENetAddress *server, sim_problem *problem);

/* Where the client must connect. */
ENetAddress relay_address(const link_relay *relay);

/* Takes in what has arrived from either side, and passes on what is due. */
void relay_pump(link_relay *relay, int64_t now_us);

/* First passes on all that the client has sent, due or not. Null is allowed. */
void relay_close(link_relay *relay);

#endif
