/* Clients that come over UDP, by ENet. */
#ifndef SERVER_TRANSPORT_UDP_H
#define SERVER_TRANSPORT_UDP_H

#include "net/transport/enet/listener.h"
#include "server/transport/transport.h"

typedef struct udp_transport udp_transport;

/* Of the desc's hooks, only `context` and `query` are the caller's to set. */
udp_transport *udp_open(const listener_desc *desc, link_acceptor acceptor, sim_problem *problem);
server_transport udp_as_transport(udp_transport *udp);
const listener_info *udp_describe(const udp_transport *udp);

#endif
