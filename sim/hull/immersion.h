/* How a hull lies in the calm water, and the flags that follow from that. */
#ifndef SIM_HULL_IMMERSION_H
#define SIM_HULL_IMMERSION_H

#include "sim/hull/motion.h"

static inline void find_depth_and_flow(hull *h) {
    const lane depth = lane_sub(SEA(h, surface), STATE(h, y));
    h->depth = lane_shift_up(lane_limit(depth, lane_of(MAX_DEPTH_M * ONE(16))), 4);
    lane3 flow = h->velocity;
    if (h->sea->flowing) {
        /* Drag acts on speed through the water, so a drifting hull follows the current. */
        const lane east = SEA(h, current_x), south = SEA(h, current_z);
        flow = (lane3){lane_sub(flow.x, east), flow.y, lane_sub(flow.z, south)};
        const lane lagging =
            lane_less(lane_of(THOUSANDTHS(5, 20)), lane_max(lane_abs(flow.x), lane_abs(flow.z)));
        hull_raise(h, BOAT_DRIFTING,
                   lane_unless(lane_or(lane_zero(lane_or(east, south)), hull_is(h, BOAT_MOORED)),
                               lagging));
    }
    h->flow = to_hull_frame(h, flow);
    h->push = (lane3){lane_of(0), lane_of(0), lane_of(0)};
}

static inline void raise_flags(hull *h) {
    const lane afloat =
        lane_unless(hull_is(h, BOAT_SUNK), lane_less(lane_of(AFLOAT_FROM_WET), h->wet));
    hull_mark(h, BOAT_AFLOAT, afloat);
    hull_mark(h, BOAT_PLANING, lane_positive(h->planing));
    hull_mark(h, BOAT_CAPSIZED, lane_negative(h->up.y));
    hull_raise(h, BOAT_KEPT_AWAKE, SEA(h, surface_moving));
    lane_store(h->sea->wet + h->at, h->wet);
}

#endif
