#include "sim/people/climb.h"

#include "sim/people/deck.h"
#include "sim/people/path.h"
#include "sim/state/world_data.h"

static bool can_climb(const surroundings *s, const floor_found *ledge, bool from_water) {
    return ledge->boat == NO_BOAT
               ? from_water
               : ledge->boat == s->deck ||
                     (s->deck == NO_BOAT && !deck_is_open(s->world, (uint32_t)ledge->boat));
}

/* A rail is not a ledge: there is no standing on it. */
static bool is_broad(surroundings *s, vec3 ledge, vec3 direction) {
    const vec3 beyond = vec3_add(ledge, vec3_scale(direction, PERSON_RADIUS, 30));
    return room_floor_below(s, raised(beyond, PERSON_STEP), ledge.y - PERSON_STEP / 2).at.height >=
           ledge.y - PERSON_STEP / 2;
}

bool climb_ledge(surroundings *s, vec3 *feet, person_stance stance, const footing *here,
                 vec3 heading) {
    if (vec3_largest(heading) == 0) {
        return false;
    }
    const bool from_water = here->surface > feet->y;
    const vec3 direction = vec3_unit(heading);
    vec3 ahead = vec3_add(*feet, vec3_scale(direction, 2 * PERSON_RADIUS, 30));
    ahead.y = from_water ? here->surface + PERSON_CLIMBS : feet->y + CLAMBER_HEIGHT;
    const floor_found ledge = room_floor_below(s, ahead, feet->y + PERSON_STEP);
    ahead.y = ledge.at.height;
    if (!ledge.at.on_solid || ahead.y <= feet->y + PERSON_STEP ||
        !can_climb(s, &ledge, from_water) || !(from_water || is_broad(s, ahead, direction)) ||
        !room_is_free(s, ahead)) {
        return false;
    }
    const water_access access =
        room_water_access(s->world, surroundings_to_world(s, *feet), stance);
    const int64_t over = ahead.y + PERSON_HEIGHT / 2;
    if (room_is_barred(s->world, access, surroundings_to_world(s, ahead)) ||
        !path_is_clear(s, raised(*feet, PERSON_STEP), over, (vec3){ahead.x, over, ahead.z},
                       NO_BOAT)) {
        return false;
    }
    *feet = ahead;
    return true;
}
