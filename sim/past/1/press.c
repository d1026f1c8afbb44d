#include "sim/past/1/press.h"

#include "sim/past/1/deck.h"
#include "sim/past/1/obstacles.h"
#include "sim/people/crew.h"
#include "sim/people/footing.h"
#include "sim/people/press.h"
#include "sim/query/query.h"
#include "sim/query/raycast.h"
#include "sim/state/boat.h"

enum {
    LANDING_BEARINGS = 16,
    LANDING_RINGS = 40,
};

#define LANDING_SPACING THOUSANDTHS(500, 16)
#define LANDING_DROP (6 * ONE(16))

static bool reaches_through_anything(const sim_world *world, const sim_person *person, int32_t boat,
                                     vec3 goal) {
    (void)world, (void)person, (void)boat, (void)goal;
    return true;
}

bool physics1_press_use(const sim_world *world, sim_id person, sim_command *command) {
    return press_use_within(world, person, reaches_through_anything, command);
}

/* Where someone who leaves from `seat` would come down at a point of the map. False if that spot is
 * too high, out of the level, inside something, or behind a wall. */
static bool find_landing(const sim_world *world, vec3 seat, vec3 *spot, person_stance *stance) {
    const tick_constants *tick = &world->level->tick;
    const int64_t highest = seat.y + world->level->people.reach;
    const footing below = footing_below(world, (vec3){spot->x, highest, spot->z});
    spot->y = below.height;
    *stance = below.stance;
    const int64_t head = fixed_max(seat.y, spot->y) + PERSON_HEIGHT / 2;
    sim_hit wall;
    return fixed_abs(spot->x) + PERSON_RADIUS <= tick->half_width &&
           fixed_abs(spot->z) + PERSON_RADIUS <= tick->half_depth && spot->y <= highest &&
           physics1_has_room(world, *spot, true) &&
           !raycast_solids(world, (vec3){seat.x, head, seat.z}, (vec3){spot->x, head, spot->z},
                           &wall);
}

/* Searches outward from the seat. Footing within reach of the hull wins over nearer water. */
static bool find_way_off(const sim_world *world, uint32_t boat, vec3 seat, vec3 *best) {
    const compiled_class *class = boat_class_at(world, boat);
    const pose hull = boat_pose_at(world, boat);
    const bounds box = shape_bounds(&class->shape);
    const int64_t reach = world->level->people.reach,
                  spacing = fixed_max(LANDING_SPACING, box.half.x / 10);
    bool found = false;
    for (int64_t ring = 1;
         ring <= LANDING_RINGS && (!found || ring * spacing <= 2 * (box.half.x + reach)); ring++) {
        for (int64_t i = 0; i < LANDING_BEARINGS; i++) {
            /* Abeam first, on either side. */
            const angle bearing = deck_heading(&hull) + FULL_TURN / 4 + FULL_TURN / 2 * (i % 2) +
                                  FULL_TURN * (i / 2) / LANDING_BEARINGS;
            vec3 spot = vec3_add(seat, vec3_scale(heading_vector(bearing), ring * spacing, 30));
            const vec3 beyond = bounds_beyond(box, pose_undo(&hull, spot));
            const int64_t off_hull = vec3_length((vec3){beyond.x, 0, beyond.z});
            person_stance stance = STANCE_SWIMMING;
            if (off_hull < PERSON_RADIUS || (found && off_hull > reach) ||
                !find_landing(world, seat, &spot, &stance)) {
                continue;
            }
            const bool ashore = stance == STANCE_STANDING && spot.y >= seat.y - LANDING_DROP;
            *best = ashore || !found ? spot : *best;
            found = true;
            if (ashore) {
                return true;
            }
        }
    }
    return found;
}

static bool stand_up(const sim_world *world, const sim_person *person, sim_command *command) {
    uint32_t boat = 0;
    const seat_desc *seat = crew_seat_of(world, person, &boat);
    if (seat == NULL || !deck_is_open(world, boat)) {
        return false;
    }
    const compiled_class *class = boat_class_at(world, boat);
    vec3 above = vec3_from_decimals(seat->position, 16);
    above.y = 2 * class->radius;
    *command = (sim_command){
        COMMAND_STAND,
        .as.stand = {person->id, person->boat, {seat->position[0], seat->position[2]}, UNSET}};
    return physics1_deck_below(class, above, 4 * class->radius, &above.y);
}

bool physics1_press_jump(const sim_world *world, sim_id person, sim_command *command) {
    sim_person jumper;
    vec3 seat, landing;
    if (!world_get_person(world, person, &jumper) || jumper.boat == 0 ||
        !world_person_position(world, &jumper, &seat)) {
        return false;
    }
    if (stand_up(world, &jumper, command)) {
        return true;
    }
    const int32_t boat = world_find(world, ENTITY_BOAT, jumper.boat);
    if (boat < 0 || !find_way_off(world, (uint32_t)boat, seat, &landing)) {
        return false;
    }
    *command = (sim_command){COMMAND_LEAVE, .as.leave.person = person};
    vec3_to_decimals(landing, 16, command->as.leave.at);
    return true;
}
