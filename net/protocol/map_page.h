/* A page of the map: roughly where the boats in a range of slots are. It stands alone, and replaces
 * what an earlier page said of that range. docs/protocol.md has the layout. */
#ifndef NET_PROTOCOL_MAP_PAGE_H
#define NET_PROTOCOL_MAP_PAGE_H

#include "net/protocol/message.h"
#include "sim/step/step.h"

enum {
    MAP_PAGE_BOATS = 40,    /* So that the longest page fits MESSAGE_MIN_LIMIT. */
    MAP_HEADING_STEPS = 256 /* In a full turn. */
};

typedef struct map_boat {
    sim_id id;
    int16_t x, z; /* Metres. */
    uint8_t class, heading;
} map_boat;

typedef struct map_page {
    uint32_t tick;                 /* Its low 32 bits. */
    uint32_t first_slot, end_slot; /* The range leaves out `end_slot`. */
    uint32_t count;
    map_boat boats[MAP_PAGE_BOATS]; /* In order of id. */
} map_page;

map_boat map_boat_at(const sim_world *world, uint32_t index);

void map_page_write(const map_page *page, net_message *message);

/* `reader` stands after the type. */
bool map_page_read(map_page *page, byte_reader *reader);

#endif
