#include "sim/people/gait.h"

#include "sim/query/bed.h"
#include "sim/query/waters.h"
#include "sim/state/world_data.h"

#define TURNS_PER_SECOND THOUSANDTHS(500, 16)
#define STEEPEST_GROUND THOUSANDTHS(600, 30) /* The cosine of 53 degrees. */

vec3 gait_steer(const sim_world *world, sim_person *person, int64_t speed, angle north) {
    if ((person->buttons & INPUT_BY_DIRECTION) == 0) {
        const angle turn = person->input_x * TURNS_PER_SECOND * ONE(16) /
                           (INPUT_FULL * world->level->desc.tick_rate);
        person_face(person, person_heading(person) + turn);
        speed = speed * person->input_y / INPUT_FULL;
    } else if (person->input_x != 0 || person->input_y != 0) {
        person_face(person, angle_of(person->input_x, -person->input_y) - north);
        speed = speed *
                fixed_min(vec3_length((vec3){person->input_x, 0, person->input_y}), INPUT_FULL) /
                INPUT_FULL;
    } else {
        speed = 0;
    }
    return speed == 0 ? (vec3){0} : vec3_scale(heading_vector(person_heading(person)), speed, 30);
}

/* However steep the bank of a hollowed bed is, it is climbed as a pier of its height would be. */
static bool is_low_bank(const sim_world *world, vec3 feet, vec3 to) {
    const water_body *water = bed_is_hollowed(world, feet, 0) ? water_around(world, feet) : NULL;
    return water != NULL && water->now.floor != NO_FLOOR &&
           terrain_height(&world->level->land, to.x, to.z) <= water->now.surface + PERSON_CLIMBS;
}

vec3 gait_avoid_cliffs(const sim_world *world, vec3 feet, vec3 travel) {
    for (int attempt = 0; attempt < 2; attempt++) {
        const vec3 to = vec3_add(feet, travel);
        const int64_t rise = bed_height(world, to.x, to.z) - feet.y;
        const vec3 normal = rise > 0 ? bed_normal(world, to.x, to.z) : (vec3){0, ONE(30), 0};
        if ((rise <= PERSON_STEP && normal.y >= STEEPEST_GROUND) || is_low_bank(world, feet, to)) {
            return travel;
        }
        const vec3 downhill = vec3_unit((vec3){normal.x, 0, normal.z});
        travel = vec3_add(travel,
                          vec3_scale(downhill, fixed_max(2 - vec3_along(travel, downhill), 0), 30));
    }
    return (vec3){0};
}
