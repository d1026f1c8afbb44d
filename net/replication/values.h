/* The integers that a game keeps on boats and people, and the telling of their changes. */
#ifndef NET_REPLICATION_VALUES_H
#define NET_REPLICATION_VALUES_H

#include "net/protocol/game.h"
#include "net/replication/interest.h"

typedef enum value_audience {
    AUDIENCE_PUBLIC,
    AUDIENCE_OWNER, /* The person themselves, or those aboard the boat. */
    AUDIENCE_COUNT,
} value_audience;

typedef struct value_sheet {
    sim_id id;
    uint8_t private_mask;
    uint64_t newest;
    uint32_t older, newer; /* Its neighbours in order of `newest`, as slots from 1; or 0. */
    int32_t values[AUDIENCE_COUNT][TW_VALUE_COUNT];   /* As each sees them. */
    uint64_t changed[AUDIENCE_COUNT][TW_VALUE_COUNT]; /* In which revision. */
} value_sheet;

/* A zeroed one is empty. */
typedef struct value_board {
    value_sheet *sheets[VALUE_KINDS]; /* By slot. */
    uint32_t slots[VALUE_KINDS];
    uint32_t newest[VALUE_KINDS]; /* The head of that order, so that news is found at once. */
    uint64_t revision;
} value_board;

void values_free(value_board *board);

/* False without memory. */
bool values_set(value_board *board, entity_ref entity, uint32_t index, int32_t value,
                bool is_private);

/* Null if none was ever set. */
const value_sheet *values_find(const value_board *board, entity_ref entity);

/* Those of all that `world` holds, private ones too. Restoring reads to the end, or is false. */
void values_save(const value_board *board, const sim_world *world, byte_writer *writer);
bool values_restore(value_board *board, byte_reader *reader);

/* What one client has been told. Zeroed, that is nothing. */
typedef struct value_reader {
    uint64_t revision;
    sim_id aboard;
    uint32_t boat_count;
    slot_key boats[VIEW_MAX_BOATS]; /* Those that it had in view, in order. */
} value_reader;

typedef struct value_order {
    const sim_world *world;
    sim_id person;         /* The reader's, or 0. */
    const view_list *view; /* Null is every boat. */
    void *context;
    void (*send)(void *context, const net_message *message);
} value_order;

/* Sends whatever the reader may see and does not know. */
void values_tell(const value_board *board, value_reader *reader, const value_order *order);

#endif
