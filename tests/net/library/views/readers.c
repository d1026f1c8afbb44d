#include "tests/net/library/views/readers.h"

#include <math.h>

tw_person_view watch_self(const testbed_player *player) {
    tw_person_view view;
    cr_assert(tw_client_get_person(player->client, story_status(player).person, &view,
                                   sizeof view) == TW_OK);
    return view;
}

tw_event watch_next(const testbed_player *player,
                    tw_result (*poll)(tw_client *, tw_event *, uint32_t), uint32_t type) {
    tw_event event;
    do {
        cr_assert(poll(player->client, &event, sizeof event) == TW_OK, "no event of type %u", type);
    } while (event.type != type);
    return event;
}

double watch_distance(const double a[3], const double b[3]) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

static void cross(double result[3], const double a[3], const double b[3]) {
    for (int i = 0; i < 3; i++) {
        result[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

double watch_offset_on(const tw_boat_view *boat, const double spot[3], const double point[3]) {
    double once[3], twice[3], placed[3];
    cross(once, boat->rotation, spot);
    cross(twice, boat->rotation, once);
    for (int i = 0; i < 3; i++) {
        placed[i] = boat->position[i] + spot[i] + 2 * (boat->rotation[3] * once[i] + twice[i]);
    }
    return watch_distance(placed, point);
}
