/* Clients that come over a WebSocket, on the HTTP port. They arrive whenever its loop has a turn.
 */
#ifndef SERVER_TRANSPORT_WEB_H
#define SERVER_TRANSPORT_WEB_H

#include "server/http/http.h"
#include "server/transport/transport.h"

typedef struct web_transport web_transport;

/* It sets the desc's hooks. With `behind_tls`, all that reaches the port has come through a proxy
 * that speaks TLS. */
web_transport *web_open(const http_desc *desc, bool behind_tls, link_acceptor acceptor,
                        sim_problem *problem);
server_transport web_as_transport(web_transport *web);
http_server *web_http(const web_transport *web);

bool address_is_loopback(const char *figures);

#endif
