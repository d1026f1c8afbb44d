#include "net/replication/interest.h"
#include "sim/number/random.h"

#include <criterion/criterion.h>
#include <math.h>

enum {
    BOATS = 600
};

static sim_boat boats[BOATS];

static double metres_from(const sim_boat *eye, const sim_boat *boat) {
    return hypot((double)boat->x - eye->x, (double)boat->z - eye->z) / ONE(16);
}

/* A third on one point, a third in a harbour, and a third all over the largest level. */
static void scatter(random_stream *random) {
    static const uint32_t spreads[] = {0, 300 << 16, 60000U << 16};
    for (uint32_t i = 0; i < BOATS; i++) {
        const uint32_t spread = spreads[i % 3];
        boats[i].id = id_of_placed(i);
        boats[i].x = (int32_t)((int64_t)random_below(random, spread) - spread / 2);
        boats[i].z = (int32_t)((int64_t)random_below(random, spread) - spread / 2);
    }
}

Test(interest, lists_the_nearest_in_order_however_boats_are_spread) {
    const entity_set states = {{BOATS}, {BOATS}, {BOAT_FIELD_COUNT}, {boats->fields}};
    static const view_list nothing;
    random_stream random = {1};
    interest_index index;
    interest_list list = {0};
    cr_assert(interest_index_init(&index, &states));
    for (uint64_t tick = 0; tick < 200; tick++) {
        scatter(&random);
        const sim_boat *eye = &boats[random_below(&random, BOATS)];
        const int64_t distance = INT64_C(10) << random_below(&random, 14);
        interest_index_update(&index, &states, tick);
        interest_rank(&list, &index, eye->x, eye->z, distance << 16, &nothing);

        bool listed[BOATS] = {0};
        double last = 0;
        for (uint32_t i = 0; i < list.count; i++) {
            const uint32_t slot = id_slot(list.items[i].id);
            const double metres = metres_from(eye, &boats[slot]);
            cr_assert(!listed[slot] && metres > last - 0.02 && metres <= (double)distance);
            listed[slot] = true;
            last = metres;
        }
        const double rim = list.count == INTEREST_MAX_BOATS ? last : 0.96 * (double)distance;
        uint32_t missed = 0;
        for (uint32_t i = 0; i < BOATS; i++) {
            missed += !listed[i] && metres_from(eye, &boats[i]) < rim - 0.02;
        }
        cr_assert(missed == 0, "at tick %d", (int)tick);
    }
    interest_index_free(&index);
}
