/* A client of a server: the predicting core, and what carries its messages. That is the built-in
 * transport, the game's own, or a server in this process. */
#ifndef NET_LIBRARY_REMOTE_H
#define NET_LIBRARY_REMOTE_H

#include "net/library/dialer.h"
#include "net/library/library.h"

/* A server in this process, which carries the client's messages and sets its clock. */
typedef struct client_host {
    void *context;
    double (*update)(void *context, double game_seconds); /* Gives the time for an update. */
    void (*destroy)(void *context);                       /* Just before the client goes. */
} client_host;

typedef struct remote_client {
    tw_client base;
    net_client core;
    secure_channel secure;
    client_dialer dialer;
    bool own_transport;
    client_host host; /* Or zero. */
} remote_client;

/* Null for another kind of client. */
remote_client *remote_of(const tw_client *client);

/* For a client that has no address. From then on the game may not carry its messages. */
void remote_set_host(remote_client *client, client_host host);

void remote_receive(remote_client *client, net_channel channel, const uint8_t *data, size_t size,
                    double now_seconds);
bool remote_take_message(remote_client *client, net_message *message);

/* Its link has ended for good. Unless it has closed already, it does so for that reason. */
void remote_end(remote_client *client, uint32_t reason, const char *text);

#endif
