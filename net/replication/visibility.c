#include "net/replication/visibility.h"

#include <stdlib.h>
#include <string.h>

view_bias *bias_create(uint32_t capacity) {
    return calloc(1, sizeof(view_bias) + capacity * sizeof(biased_boat));
}

/* Where the boat is, or would go. */
static uint32_t place_of(const view_bias *bias, sim_id boat) {
    uint32_t low = 0;
    for (uint32_t high = bias->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (bias->items[middle].boat < boat) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

boat_bias bias_of(const view_bias *bias, sim_id boat) {
    const uint32_t at = place_of(bias, boat);
    return at < bias->count && bias->items[at].boat == boat ? bias->items[at].bias : BIAS_NONE;
}

bool bias_set(view_bias *bias, const sim_world *world, sim_id boat, boat_bias wanted) {
    if (bias_of(bias, boat) == wanted) {
        return true;
    }
    uint32_t kept = 0, pinned = 0, others = 0;
    for (uint32_t i = 0; i < bias->count; i++) {
        const biased_boat item = bias->items[i];
        if (item.bias != BIAS_NONE && world_find(world, ENTITY_BOAT, item.boat) >= 0) {
            bias->items[kept++] = item;
            pinned += item.bias == BIAS_PINNED;
            others += item.boat != boat;
        }
    }
    bias->count = kept;
    if (others == BIAS_MAX_BOATS || (wanted == BIAS_PINNED && pinned == BIAS_MAX_PINNED)) {
        return false;
    }
    const uint32_t at = place_of(bias, boat);
    if (others == kept) {
        memmove(bias->items + at + 1, bias->items + at, (bias->count++ - at) * sizeof *bias->items);
    }
    bias->revision++;
    bias->items[at] = (biased_boat){boat, wanted};
    return true;
}
