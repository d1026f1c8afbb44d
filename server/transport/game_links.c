#include "server/transport/game_links.h"

#include "net/record/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SLOT_BITS = 13, /* More than a session has connections. The rest of an id counts up. */
    MAX_LINKS = 1 << SLOT_BITS,
    HEAD_BYTES = 3, /* Of a message in an outbox: its channel and its size. */
};

typedef struct game_link {
    uint32_t id;
    void *connection; /* Null once the server has closed it. */
    byte_writer outbox;
    size_t taken; /* Of the outbox's bytes. */
    bool has_overflowed;
    char why_closed[CLOSE_TEXT_CAPACITY];
} game_link;

struct game_links {
    link_acceptor acceptor;
    uint32_t opened;
    uint32_t end;    /* No later slot has been used. */
    uint32_t cursor; /* The slot that is being taken from. */
    game_link *slots[MAX_LINKS];
};

/* ---- A link ---- */

static void on_send(void *context, net_channel channel, const uint8_t *data, size_t size) {
    game_link *link = context;
    uint8_t entry[HEAD_BYTES + MESSAGE_MAX_BYTES] = {(uint8_t)channel, (uint8_t)size,
                                                     (uint8_t)(size >> 8)};
    ASSERT(size <= MESSAGE_MAX_BYTES);
    memcpy(entry + HEAD_BYTES, data, size);
    link->has_overflowed = link->has_overflowed || link->outbox.size > GAME_LINK_MAX_QUEUED_BYTES ||
                           !twr_buffer_put(&link->outbox, entry, HEAD_BYTES + size);
}

static void on_close(void *context, const char *why) {
    game_link *link = context;
    link->connection = NULL;
    snprintf(link->why_closed, sizeof link->why_closed, "%s", why);
}

static game_link *find(const game_links *links, uint32_t id) {
    game_link *link = links->slots[id % MAX_LINKS];
    return link != NULL && link->id == id ? link : NULL;
}

static void forget(game_links *links, game_link *link) {
    links->slots[link->id % MAX_LINKS] = NULL;
    twr_buffer_free(&link->outbox);
    free(link);
}

/* ---- The game's calls ---- */

uint32_t game_links_open(game_links *links, const net_link *link) {
    uint32_t slot = 0;
    while (slot < MAX_LINKS && links->slots[slot] != NULL) {
        slot++;
    }
    game_link *made = slot < MAX_LINKS ? calloc(1, sizeof *made) : NULL;
    if (made == NULL) {
        return 0;
    }
    links->slots[slot] = made;
    links->end += slot == links->end;
    links->opened = links->opened % (UINT32_MAX >> SLOT_BITS) + 1;
    made->id = links->opened << SLOT_BITS | slot;
    net_link own = *link;
    own.context = made;
    own.send = on_send;
    own.close = on_close;
    own.traits |= LINK_FALLIBLE;
    made->connection = links->acceptor.connect(links->acceptor.context, &own);
    return made->id;
}

bool game_links_receive(game_links *links, uint32_t id, net_channel channel, const uint8_t *data,
                        size_t size) {
    const game_link *link = find(links, id);
    if (link != NULL && link->connection != NULL) {
        links->acceptor.receive(link->connection, channel, data, size);
    }
    return link != NULL;
}

bool game_links_close(game_links *links, uint32_t id) {
    game_link *link = find(links, id);
    if (link == NULL) {
        return false;
    }
    if (link->connection != NULL) {
        links->acceptor.disconnect(link->connection);
    }
    forget(links, link);
    return true;
}

static bool take_from(game_links *links, game_link *link, link_delivery *delivery) {
    net_message *message = &delivery->message;
    delivery->id = link->id;
    delivery->closes = link->taken == link->outbox.size;
    if (!delivery->closes) {
        const uint8_t *entry = link->outbox.data + link->taken;
        message->channel = (net_channel)entry[0];
        message->size = (size_t)(entry[1] | entry[2] << 8);
        memcpy(message->data, entry + HEAD_BYTES, message->size);
        link->taken += HEAD_BYTES + message->size;
        if (link->taken == link->outbox.size) {
            link->taken = link->outbox.size = 0;
        }
        return true;
    }
    if (link->connection != NULL) {
        return false;
    }
    message->size = strlen(link->why_closed) + 1;
    memcpy(message->data, link->why_closed, message->size);
    forget(links, link);
    return true;
}

/* It goes round from where it last was, so a game that takes only some each frame starves no link.
 */
bool game_links_take(game_links *links, link_delivery *delivery) {
    for (uint32_t tried = 0; tried < links->end; tried++) {
        game_link *link = links->slots[links->cursor];
        if (link != NULL && take_from(links, link, delivery)) {
            return true;
        }
        links->cursor = (links->cursor + 1) % links->end;
    }
    return false;
}

/* ---- The transport ---- */

game_links *game_links_create(link_acceptor acceptor) {
    game_links *links = calloc(1, sizeof *links);
    if (links != NULL) {
        links->acceptor = acceptor;
    }
    return links;
}

/* A link overflows within a tick, when the acceptor may not be called. */
static void drop_overflowed(void *context) {
    const game_links *links = context;
    for (uint32_t i = 0; i < links->end; i++) {
        game_link *link = links->slots[i];
        if (link != NULL && link->has_overflowed && link->connection != NULL) {
            links->acceptor.disconnect(link->connection);
            link->taken = link->outbox.size = 0;
            on_close(link, "the game did not take the link's messages");
        }
    }
}

static void close_all(void *context) {
    game_links *links = context;
    for (uint32_t i = 0; i < links->end; i++) {
        if (links->slots[i] != NULL) {
            forget(links, links->slots[i]);
        }
    }
    free(links);
}

server_transport game_links_as_transport(game_links *links) {
    return (server_transport){.context = links, .flush = drop_overflowed, .close = close_all};
}
