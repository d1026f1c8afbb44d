/* Clients that come over a transport of the game's own, such as Steam's or a relay. The game hands
 * their messages in, and takes the server's out. */
#ifndef SERVER_TRANSPORT_GAME_LINKS_H
#define SERVER_TRANSPORT_GAME_LINKS_H

#include "server/transport/transport.h"

enum {
    GAME_LINK_MAX_QUEUED_BYTES = 1 << 20, /* A link whose messages are not taken is closed. */
};

typedef struct game_links game_links;

/* Null without memory. */
game_links *game_links_create(link_acceptor acceptor);
server_transport game_links_as_transport(game_links *links);

/* Of `link`, only the limit, the traits and the address count. Gives an id that no link has had
 * lately; or 0 without memory, or with too many closed links whose messages have not been taken. */
uint32_t game_links_open(game_links *links, const net_link *link);

/* Each is false if no such link is open. Closing also drops what waits for it. */
bool game_links_receive(game_links *links, uint32_t id, net_channel channel, const uint8_t *data,
                        size_t size);
bool game_links_close(game_links *links, uint32_t id);

typedef struct link_delivery {
    uint32_t id;
    bool closes; /* The link's last: its data is the reason, as text with a terminator. */
    net_message message;
} link_delivery;

/* False when nothing waits. */
bool game_links_take(game_links *links, link_delivery *delivery);

#endif
