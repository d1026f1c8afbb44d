/* Arrays by slot that grow to the highest slot in use. */
#ifndef NET_PROTOCOL_SLOTS_H
#define NET_PROTOCOL_SLOTS_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Gives `items`, moved if need be, with room for `slot`; new items are zeroed. Without memory it
 * gives null, and changes nothing. */
static inline void *slots_reach(void *items, uint32_t *count, uint32_t slot, size_t item_size) {
    if (slot < *count) {
        return items;
    }
    const uint32_t grown_count = 2 * slot + 1;
    char *grown = realloc(items, grown_count * item_size);
    if (grown != NULL) {
        memset(grown + *count * item_size, 0, (grown_count - *count) * item_size);
        *count = grown_count;
    }
    return grown;
}

#endif
