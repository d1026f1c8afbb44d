#include "sim/people/jump.h"

#include "sim/people/crew.h"
#include "sim/people/deck.h"
#include "sim/people/path.h"
#include "sim/people/rings.h"
#include "sim/people/room.h"
#include "sim/query/query.h"
#include "sim/state/boat.h"

enum {
    MAX_FLOORS = 16, /* One above another. */
    HEIGHT_COST = 2, /* A metre up or down counts as this many across. */
};

#define STANDING_SPACING THOUSANDTHS(250, 16)
#define LANDING_SPACING THOUSANDTHS(500, 16)
#define LANDING_DROP (6 * ONE(16))

/* A path starts and ends this far above a seat or a floor. */
#define LAP THOUSANDTHS(250, 16)

/* So much that any floor with a clear path is better. */
#define THROUGH_THE_HULL (1000 * ONE(16))

/* The range of a command's places on a hull. */
#define FARTHEST_ON_HULL (150 * ONE(16))

/* The cost of a spot that has not been found. */
#define NOWHERE ONE(62)

typedef struct best_spot {
    vec3 feet;
    int64_t cost;
} best_spot;

static int64_t cost_of(vec3 from, vec3 to) {
    return vec3_length((vec3){to.x - from.x, 0, to.z - from.z}) +
           HEIGHT_COST * fixed_abs(to.y - from.y);
}

/* ---- Standing up ---- */

/* A seat may be built into the hull with no room beside it, so the hull's own parts do not rule a
 * floor out. */
static void consider_decks(surroundings *s, vec3 seat, vec3 spot, best_spot *best) {
    const compiled_class *class = boat_class_at(s->world, (uint32_t)s->deck);
    const bounds box = shape_bounds(&class->shape);
    spot.y = box.middle.y + box.half.y;
    for (int i = 0; i < MAX_FLOORS; i++) {
        const floor_found floor = room_floor_below(s, raised(spot, i == 0 ? UNDERFOOT : -UNDERFOOT),
                                                   box.middle.y - box.half.y);
        if (!floor.at.on_solid) {
            return;
        }
        spot.y = floor.at.height;
        const vec3 from = raised(seat, LAP), to = raised(spot, PERSON_HEIGHT / 2);
        if (floor.boat != s->deck || cost_of(seat, spot) >= best->cost ||
            vec3_largest(vec3_sub(spot, class->origin)) > FARTHEST_ON_HULL ||
            !room_is_free(s, spot) || path_is_blocked(s, from, to, s->deck)) {
            continue;
        }
        const int64_t cost =
            cost_of(seat, spot) + (path_is_blocked(s, from, to, NO_BOAT) ? THROUGH_THE_HULL : 0);
        *best = cost < best->cost ? (best_spot){spot, cost} : *best;
    }
}

static bool stand_up(const sim_world *world, const sim_person *person, sim_command *command) {
    uint32_t boat = 0;
    const seat_desc *seat = crew_seat_of(world, person, &boat);
    if (seat == NULL || !deck_is_open(world, boat)) {
        return false;
    }
    const compiled_class *class = boat_class_at(world, boat);
    surroundings s;
    surroundings_init(&s, world, (int32_t)boat, false);
    best_spot best = {.cost = NOWHERE};
    ring_walk rings = {.middle = class_lever(class, seat->position),
                       .first = FULL_TURN / 4,
                       .spacing = STANDING_SPACING};
    for (vec3 spot; ring_walk_next(&rings, fixed_min(best.cost, 2 * class->radius), &spot);) {
        consider_decks(&s, rings.middle, spot, &best);
    }
    if (best.cost == NOWHERE) {
        return false;
    }
    decimal at[3];
    vec3_to_decimals(vec3_sub(best.feet, class->origin), 16, at);
    *command =
        (sim_command){COMMAND_STAND, .as.stand = {person->id, person->boat, {at[0], at[2]}, at[1]}};
    return true;
}

/* ---- Stepping off ---- */

typedef struct way_off {
    surroundings around;
    vec3 from;
    water_access access;
    int32_t ignored; /* The boat, if its own parts do not count. */
    best_spot ashore, afloat;
} way_off;

/* Over a rail, through a doorway or, into the water, from under a pier. */
static bool has_path_to(way_off *way, vec3 feet, bool swims) {
    const int64_t clearances[] = {PATH_CLEARS, PERSON_HEIGHT / 2, LAP};
    const vec3 landing = raised(feet, swims ? PERSON_WADES : 0);
    for (int i = 0; i < (swims ? 3 : 2); i++) {
        if (path_is_clear(&way->around, raised(way->from, LAP),
                          fixed_max(way->from.y, landing.y) + clearances[i], raised(landing, LAP),
                          way->ignored)) {
            return true;
        }
    }
    return false;
}

static void consider_landings(way_off *way, vec3 spot, bool within_reach) {
    const sim_world *world = way->around.world;
    const int64_t highest = way->from.y + world->level->people.reach;
    footing below = {.height = highest + UNDERFOOT, .on_solid = true};
    for (int i = 0; i < MAX_FLOORS && below.on_solid; i++) {
        below = footing_below(world, (vec3){spot.x, below.height - UNDERFOOT, spot.z});
        spot.y = below.height;
        const bool ashore =
            within_reach && below.stance == STANCE_STANDING && spot.y >= way->from.y - LANDING_DROP;
        best_spot *best = ashore ? &way->ashore : &way->afloat;
        const int64_t cost =
            cost_of(way->from, ashore ? spot : (vec3){spot.x, way->from.y, spot.z});
        if (cost + UNDERFOOT < best->cost && spot.y <= highest &&
            fixed_abs(spot.y) <= HEIGHT_LIMIT_M * ONE(16) && room_is_free(&way->around, spot) &&
            !room_is_barred(world, way->access, spot) &&
            has_path_to(way, spot, below.stance == STANCE_SWIMMING)) {
            *best = (best_spot){spot, cost};
        }
    }
}

/* Searches outward, abeam first. Footing within reach of the hull wins over nearer water. */
static bool find_way_off(way_off *way, uint32_t boat, vec3 *landing) {
    const sim_level *level = way->around.world->level;
    const compiled_class *class = boat_class_at(way->around.world, boat);
    const pose hull = boat_pose_at(way->around.world, boat);
    const bounds box = shape_bounds(&class->shape);
    const int64_t reach = level->people.reach;
    ring_walk rings = {.middle = way->from,
                       .first = deck_heading(&hull) + FULL_TURN / 4,
                       .spacing = LANDING_SPACING};
    way->ashore.cost = way->afloat.cost = NOWHERE;
    bool found = false;
    for (vec3 spot; ring_walk_next(
             &rings,
             fixed_min(way->ashore.cost, 2 * ((found ? box.half.x : class->radius) + reach)),
             &spot);) {
        const vec3 beyond = bounds_beyond(box, pose_undo(&hull, spot));
        const int64_t off_hull = vec3_length((vec3){beyond.x, 0, beyond.z});
        if (off_hull >= PERSON_RADIUS && (!found || off_hull <= reach) &&
            fixed_abs(spot.x) + PERSON_RADIUS <= level->tick.half_width &&
            fixed_abs(spot.z) + PERSON_RADIUS <= level->tick.half_depth) {
            consider_landings(way, spot, off_hull <= reach);
            found = fixed_min(way->ashore.cost, way->afloat.cost) < NOWHERE;
        }
    }
    *landing = way->ashore.cost < NOWHERE ? way->ashore.feet : way->afloat.feet;
    return found;
}

/* Someone who sits in a closed cabin has no other way out than through it. */
static bool step_off(const sim_world *world, const sim_person *person, uint32_t boat,
                     vec3 *landing) {
    way_off way = {.ignored = NO_BOAT};
    surroundings_init(&way.around, world, NO_BOAT, false);
    if (!world_person_position(world, person, &way.from)) {
        return false;
    }
    way.access = room_water_access(world, raised(way.from, -PERSON_WADES), STANCE_FALLING);
    way.access.own = boat_water(world, boat);
    if (find_way_off(&way, boat, landing)) {
        return true;
    }
    way.ignored = (int32_t)boat;
    return person->stance == STANCE_SEATED && find_way_off(&way, boat, landing);
}

bool jump_decide(const sim_world *world, sim_id person, sim_command *command) {
    sim_person jumper;
    if (!world_get_person(world, person, &jumper) || jumper.boat == 0) {
        return false;
    }
    if (stand_up(world, &jumper, command)) {
        return true;
    }
    const int32_t boat = world_find(world, ENTITY_BOAT, jumper.boat);
    vec3 landing;
    if (boat < 0 || !step_off(world, &jumper, (uint32_t)boat, &landing)) {
        return false;
    }
    *command = (sim_command){COMMAND_LEAVE, .as.leave.person = person};
    vec3_to_decimals(landing, 16, command->as.leave.at);
    return true;
}
