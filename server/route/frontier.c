#include "server/route/frontier.h"

#include "sim/number/assert.h"

#include <stdlib.h>

bool frontier_push(search_frontier *frontier, frontier_step step) {
    if (frontier->count == frontier->capacity) {
        /* It grows in leaps while it is small, since to copy a large one would hold up a tick. */
        const uint32_t capacity =
            (frontier->capacity < 1 << 20 ? 64 : 2) * frontier->capacity + 256;
        frontier_step *steps = realloc(frontier->steps, capacity * sizeof *steps);
        if (steps == NULL) {
            return false;
        }
        frontier->steps = steps;
        frontier->capacity = capacity;
    }
    uint32_t at = frontier->count++;
    for (; at > 0 && step.estimate < frontier->steps[(at - 1) / 2].estimate; at = (at - 1) / 2) {
        frontier->steps[at] = frontier->steps[(at - 1) / 2];
    }
    frontier->steps[at] = step;
    return true;
}

frontier_step frontier_pop(search_frontier *frontier) {
    ASSERT(frontier->count > 0);
    frontier_step *steps = frontier->steps;
    const frontier_step first = steps[0], last = steps[--frontier->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < frontier->count; at = child, child = 2 * at + 1) {
        child += child + 1 < frontier->count && steps[child + 1].estimate < steps[child].estimate;
        if (steps[child].estimate >= last.estimate) {
            break;
        }
        steps[at] = steps[child];
    }
    steps[at] = last;
    return first;
}
