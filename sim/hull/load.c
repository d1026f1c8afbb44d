#include "sim/hull/load.h"

#include "sim/hull/free_surface.h"
#include "sim/state/bilge.h"
#include "sim/state/boat.h"

#include <string.h>

/* People alone never sink a boat: they take at most this much of its spare lift. */
#define CREW_SHARE_OF_RESERVE THOUSANDTHS(750, 16)

/* How far toward a hole the water may heap up, as a share of the way. */
#define HEAP_SHARE THOUSANDTHS(300, 16)

/* From the centre of mass. */
static vec3 place_aboard(const compiled_class *class, const sim_person *person) {
    if (person->stance == STANCE_ON_DECK) {
        return vec3_add((vec3){person->x, person->y, person->z}, class->origin);
    }
    return class->seats[person->seat];
}

void load_weigh_crews(sim_world *world) {
    memset(world->crewed, 0,
           store_block_count(&world->stores[ENTITY_BOAT]) * sizeof *world->crewed);
    const uint32_t count =
        world->level->desc.person_mass > 0 ? world_count(world, ENTITY_PERSON) : 0;
    for (uint32_t i = 0; i < count; i++) {
        const sim_person *person = world_person(world, i);
        const int32_t found =
            person_is_aboard(person) ? world_find(world, ENTITY_BOAT, person->boat) : -1;
        if (found < 0) {
            continue;
        }
        const uint32_t index = (uint32_t)found;
        uint16_t *crewed = &world->crewed[index / BLOCK_BOATS];
        crew_tally *crew = &world->crews[index];
        if ((*crewed >> index % BLOCK_BOATS & 1) == 0) {
            *crewed |= (uint16_t)(1U << index % BLOCK_BOATS);
            *crew = (crew_tally){0};
        }
        crew->count++;
        crew->places = vec3_add(crew->places, place_aboard(boat_class_at(world, index), person));
        if (person->stance == STANCE_ON_DECK && (person->vx != 0 || person->vz != 0)) {
            boat_wake(world, index);
        }
    }
}

/* One part of a load. */
typedef struct weight {
    int64_t share; /* Q24, of the empty boat's weight. */
    vec3 place;    /* Q16 m from its centre of mass. */
} weight;

static weight weigh_crew(const sim_world *world, uint32_t index) {
    if ((world->crewed[index / BLOCK_BOATS] >> index % BLOCK_BOATS & 1) == 0) {
        return (weight){0};
    }
    const compiled_class *class = boat_class_at(world, index);
    const crew_tally *crew = &world->crews[index];
    const int64_t each = fixed_mul(world->level->people.mass, class->per_crew_kg, 24);
    return (weight){fixed_min(crew->count * each, fixed_mul(fixed_max(class->capacity - ONE(24), 0),
                                                            CREW_SHARE_OF_RESERVE, 16)),
                    crew->count == 1 ? crew->places : vec3_over(crew->places, crew->count)};
}

static weight weigh_cargo(const sim_world *world, uint32_t index) {
    const int64_t mass = BOAT(world, index, cargo);
    if (mass == 0) {
        return (weight){0};
    }
    return (weight){
        fixed_ratio(mass * ONE(16), boat_class_at(world, index)->mass, 24),
        {BOAT(world, index, cargo_x), BOAT(world, index, cargo_y), BOAT(world, index, cargo_z)}};
}

/* While water pours in through a hole it heaps up on that side, so a ship lists toward its holes.
 */
static int64_t heap_across(const bilge *b, uint32_t index, const pose *hull, vec3 up,
                           int64_t surface) {
    const compartment *c = &b->class->compartments.items[index];
    int64_t area = 0, moment = 0;
    for (const boat_hole *hole = b->holes; hole < b->holes + b->hole_count; hole++) {
        if (hole->compartment != index) {
            continue;
        }
        const int64_t outside = surface - hull->origin.y - vec3_along(hole->point, up);
        const int64_t inside =
            free_surface_head(c->tank, fixed_div(b->water[index], c->room, 24), up, hole->point);
        const int64_t share = fixed_clamp(
            fixed_div(outside - fixed_max(inside, 0), 2 * c->tank.half.y, 16), 0, HEAP_SHARE);
        area += hole->area;
        moment += hole->area * fixed_mul(hole->point.x - c->tank.middle.x, share, 16);
    }
    return fixed_quotient(moment, fixed_max(area, 1));
}

/* In a hull without bulkheads, frames and thwarts let the water run only half as far. Otherwise the
 * first leak would take away all of its stability. */
static weight weigh_water(const sim_world *world, uint32_t index, const sea_block *sea) {
    const int64_t flood = BOAT(world, index, flood);
    if (flood == 0) {
        return (weight){0};
    }
    const bilge b = bilge_at(world, index);
    const pose hull = boat_pose_at(world, index);
    const vec3 up = {hull.axes.x.y, hull.axes.y.y, hull.axes.z.y};
    const uint32_t at = index % BLOCK_BOATS, count = b.class->compartments.count;
    const int64_t surface = sea->surface[at] + (sea->uneven ? sea->rise[2][at] / ONE(4) : 0);
    vec3 moment = {0};
    for (uint32_t i = 0; i < count; i++) {
        const compartment *c = &b.class->compartments.items[i];
        if (b.water[i] == 0) {
            continue;
        }
        vec3 centre = free_surface_centroid(c->tank, fixed_div(b.water[i], c->room, 24), up);
        if (count == 1) {
            centre.x -= (centre.x - c->tank.middle.x) / 2;
            centre.z -= (centre.z - c->tank.middle.z) / 2;
        }
        centre.x += heap_across(&b, i, &hull, up, surface);
        moment = vec3_add(moment, vec3_times(centre, b.water[i]));
    }
    return (weight){fixed_mul(b.class->capacity, flood, 24), vec3_over(moment, flood)};
}

static void weigh_boat(const sim_world *world, uint32_t index, sea_block *sea) {
    const compiled_class *class = boat_class_at(world, index);
    const weight parts[] = {weigh_crew(world, index), weigh_cargo(world, index),
                            weigh_water(world, index, sea)};
    const int64_t total = ONE(24) + parts[0].share + parts[1].share + parts[2].share;
    const int64_t lightness = ONE(48) / total;
    vec3 moment = {0};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        moment =
            vec3_add(moment, vec3_times(parts[i].place, fixed_mul(parts[i].share, lightness, 24)));
    }
    const vec3 low = vec3_times(vec3_sub(class->stowage.middle, class->stowage.half), ONE(4));
    const vec3 high = vec3_times(vec3_add(class->stowage.middle, class->stowage.half), ONE(4));
    const vec3 shift = vec3_min(vec3_max(vec3_round(moment, 20), low), high);
    const uint32_t at = index % BLOCK_BOATS;
    sea->lightness[at] = (int32_t)lightness;
    sea->deepest[at] =
        (int32_t)fixed_min(fixed_mul(class->constants.deepest, fixed_min(total, ONE(36)), 24),
                           class->constants.height);
    sea->shift_x[at] = (int32_t)shift.x;
    sea->shift_y[at] = (int32_t)shift.y;
    sea->shift_z[at] = (int32_t)shift.z;
}

void load_weigh_block(const sim_world *world, uint32_t block, sea_block *sea) {
    const boat_block *boats = world_block(world, block);
    int32_t any = world->crewed[block];
    for (int at = 0; at < BLOCK_BOATS; at++) {
        any |= boats->cargo[at] | boats->flood[at];
    }
    sea->laden = any != 0;
    if (!sea->laden) {
        return;
    }
    for (int at = 0; at < BLOCK_BOATS; at++) {
        sea->lightness[at] = (int32_t)ONE(24);
        sea->deepest[at] = world->constants[block]->deepest[at];
        sea->shift_x[at] = sea->shift_y[at] = sea->shift_z[at] = 0;
    }
    for (uint32_t at = 0; at < BLOCK_BOATS; at++) {
        const int32_t laden =
            (world->crewed[block] >> at & 1) | boats->cargo[at] | boats->flood[at];
        if (laden != 0 && (boats->flags[at] & BOAT_ASLEEP) == 0) {
            weigh_boat(world, block * BLOCK_BOATS + at, sea);
        }
    }
}
