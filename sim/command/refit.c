#include "sim/command/refit.h"

#include "sim/people/crew.h"
#include "sim/people/deck.h"
#include "sim/people/footing.h"
#include "sim/state/bilge.h"
#include "sim/state/boat.h"

/* Points here are Q16 m in the frame of the hull before the edit, unless they say otherwise. */
typedef struct refit_job {
    sim_world *world;
    const hull_refit *refit;
    sim_boat boat; /* As it was. */
    pose frame;    /* Likewise. */
    bilge water;   /* Likewise. */
} refit_job;

static const compiled_class *class_of_part(const refit_job *job, uint32_t part) {
    return &job->refit->hulls[part]->class;
}

static uint32_t index_of_part(const refit_job *job, uint32_t part) {
    return (uint32_t)world_find(job->world, ENTITY_BOAT, job->refit->hulls[part]->key);
}

/* Into a part's own frame. */
static vec3 point_on_part(const refit_job *job, uint32_t part, vec3 point) {
    const vec3 shift = vec3_sub(class_of_part(job, part)->corner, job->refit->was->corner);
    return vec3_add(point, vec3_from_decimals((decimal[]){shift.x, shift.y, shift.z}, 16));
}

/* From the old centre of mass to a part's. */
static vec3 lever_on_part(const refit_job *job, uint32_t part, vec3 lever) {
    return vec3_add(point_on_part(job, part, vec3_sub(lever, job->refit->was->origin)),
                    class_of_part(job, part)->origin);
}

static uint32_t part_nearest(const refit_job *job, vec3 point) {
    const hull_parts *parts = job->refit->parts;
    const decimal size = job->refit->was->desc->blocks.items[0].size;
    decimal at[3];
    vec3_to_decimals(vec3_shorten(point, 300 * ONE(16)), 16, at);
    const vec3 in_cells = design_to_cells(job->refit->was->corner, (vec3){at[0], at[1], at[2]});
    uint32_t nearest = 0;
    int64_t least = INT64_MAX;
    for (uint32_t part = 0; parts->count > 1 && part < parts->count; part++) {
        const vec3 block = grid_nearest_block(&parts->grids[part], in_cells, size);
        const vec3 middle = vec3_add(vec3_times(block, size), (vec3){size / 2, size / 2, size / 2});
        const int64_t distance = vec3_length(vec3_sub(middle, in_cells));
        nearest = distance < least ? part : nearest;
        least = fixed_min(distance, least);
    }
    return nearest;
}

static uint32_t part_nearest_lever(const refit_job *job, vec3 lever) {
    return part_nearest(job, vec3_sub(lever, job->refit->was->origin));
}

/* ---- The boats ---- */

static void set_motion(const refit_job *job, uint32_t part, uint32_t index) {
    const sim_boat *boat = &job->boat;
    const vec3 center = vec3_negate(lever_on_part(job, part, (vec3){0}));
    const vec3 spin = {boat->spin_x, boat->spin_y, boat->spin_z};
    const vec3 swing = basis_apply(&job->frame.axes,
                                   vec3_shorten(vec3_round(vec3_cross(spin, center), 18), ONE(30)));
    boat_set_center(job->world, index, pose_apply(&job->frame, center));
    boat_set_motion(job->world, index, vec3_add((vec3){boat->vx, boat->vy, boat->vz}, swing), spin);
}

/* Cargo that was given no place stays at the centre of mass. */
static void stow_cargo(const refit_job *job, uint32_t part, uint32_t index) {
    sim_world *world = job->world;
    const compiled_class *class = class_of_part(job, part);
    const vec3 lever = {job->boat.cargo_x, job->boat.cargo_y, job->boat.cargo_z};
    const bool is_placed = vec3_largest(lever) != 0;
    const bool has_it =
        job->boat.cargo > 0 && part == (is_placed ? part_nearest_lever(job, lever) : 0);
    const vec3 at = has_it && is_placed
                        ? vec3_min(vec3_max(lever_on_part(job, part, lever),
                                            vec3_sub(class->stowage.middle, class->stowage.half)),
                                   vec3_add(class->stowage.middle, class->stowage.half))
                        : (vec3){0};
    BOAT(world, index, cargo) = has_it ? job->boat.cargo : 0;
    BOAT(world, index, cargo_x) = (int32_t)at.x;
    BOAT(world, index, cargo_y) = (int32_t)at.y;
    BOAT(world, index, cargo_z) = (int32_t)at.z;
    BOAT(world, index, lightness) = (int32_t)fixed_div(class->mass, boat_mass_at(world, index), 16);
}

/* Each compartment is as full as the one that was in its place. */
static void keep_water(const refit_job *job, uint32_t part, uint32_t index) {
    const hull_compartments *had = &job->refit->was->compartments;
    const vec3 shift = lever_on_part(job, part, (vec3){0});
    bilge now = {.class = class_of_part(job, part)};
    for (uint32_t i = 0; i < now.class->compartments.count; i++) {
        const compartment *space = &now.class->compartments.items[i];
        const uint32_t old = compartments_find(had, space->tank.middle.z - shift.z);
        now.water[i] =
            fixed_min(job->water.water[old] * space->room / had->items[old].room, space->room);
    }
    for (const boat_hole *hole = job->water.holes; hole < job->water.holes + job->water.hole_count;
         hole++) {
        if (part_nearest_lever(job, hole->point) == part) {
            const vec3 point = vec3_add(hole->point, shift);
            now.holes[now.hole_count++] = (boat_hole){
                compartments_find(&now.class->compartments, point.z), point, hole->area};
        }
    }
    bilge_store(job->world, index, &now);
    bilge_store_holes(job->world, index, &now);
}

/* A part that is cut off starts as a copy of the boat, with nobody at its helm. */
static void fit_part(const refit_job *job, uint32_t part) {
    sim_boat boat = job->boat;
    boat.id = job->refit->hulls[part]->key;
    boat.class = (int32_t)job->refit->hulls[part]->base;
    boat.flags &= ~(part > 0 ? HELM_FLAGS : 0);
    boat.throttle = part > 0 ? 0 : boat.throttle;
    if (class_of_part(job, part)->desc->wheels.count == 0) {
        boat.flags &= ~(BOAT_ASHORE | BOAT_FORCED | BOAT_ROLLING);
        boat.surface = 0;
    }
    const uint32_t index = store_put_with_room(&job->world->stores[ENTITY_BOAT], boat.fields);
    set_motion(job, part, index);
    stow_cargo(job, part, index);
    keep_water(job, part, index);
    boat_note_tuning(job->world, index);
    if (part > 0) {
        world_link(job->world, ENTITY_BOAT, job->boat.id, ENTITY_BOAT, boat.id);
        world_emit(job->world,
                   (sim_event){.type = EVENT_SPLIT, .boat = job->boat.id, .other = boat.id});
    }
}

/* ---- What is aboard ---- */

/* Someone who is left inside a new block comes out of it in the step, as from anything else. */
static void move_person(const refit_job *job, sim_person *person) {
    sim_world *world = job->world;
    const compiled_class *was = job->refit->was;
    const bool sits = person->stance == STANCE_SEATED;
    const vec3 at = sits ? vec3_sub(was->seats[person->seat], was->origin) : person_feet(person);
    const uint32_t part = part_nearest(job, at);
    const sim_id boat = job->refit->hulls[part]->key;
    world_link(world, ENTITY_PERSON, person->id, ENTITY_BOAT, job->boat.id);
    if (sits && (uint32_t)person->seat >= class_of_part(job, part)->desc->seats.count) {
        person->stance = STANCE_ON_DECK;
        person->seat = 0;
    }
    if (person->stance == STANCE_ON_DECK) {
        deck_set_feet(person, point_on_part(job, part, vec3_shorten(at, 300 * ONE(16))));
    }
    if (part > 0) {
        person->boat = boat;
        world_emit(world,
                   (sim_event){.type = EVENT_LEFT, .boat = job->boat.id, .person = person->id});
        world_emit(world, (sim_event){.type = EVENT_BOARDED, .boat = boat, .person = person->id});
    }
}

static void move_rope_end(const refit_job *job, int32_t *boat, int32_t *x, int32_t *y, int32_t *z) {
    const vec3 end = {*x, *y, *z};
    const uint32_t part = *boat == job->boat.id ? part_nearest(job, end) : 0;
    if (part > 0) {
        const vec3 moved = point_on_part(job, part, end);
        const int64_t farthest = decimal_to_fixed(UNITS(150), 16);
        *boat = job->refit->hulls[part]->key;
        *x = (int32_t)fixed_limit(moved.x, farthest);
        *y = (int32_t)fixed_limit(moved.y, farthest);
        *z = (int32_t)fixed_limit(moved.z, farthest);
    }
}

static void move_ropes(const refit_job *job) {
    for (uint32_t i = 0; i < world_count(job->world, ENTITY_ROPE); i++) {
        sim_rope *rope = world_rope(job->world, i);
        if (rope->boat == job->boat.id || rope->other == job->boat.id) {
            world_link(job->world, ENTITY_ROPE, rope->id, ENTITY_BOAT, job->boat.id);
            move_rope_end(job, &rope->boat, &rope->x, &rope->y, &rope->z);
            move_rope_end(job, &rope->other, &rope->far_x, &rope->far_y, &rope->far_z);
        }
    }
}

/* A boat that sleeps on a block would not notice it go. */
static void wake_neighbours(const refit_job *job) {
    sim_world *world = job->world;
    const int64_t radius = job->refit->was->radius;
    const bounds around = {job->frame.origin, {radius, radius, radius}};
    for (uint32_t i = 0; i < world_boat_count(world); i++) {
        if ((BOAT(world, i, flags) & BOAT_ASLEEP) == 0) {
            continue;
        }
        const bounds other = boat_sphere_at(world, i);
        if (bounds_overlap(&around, &other)) {
            boat_wake(world, i);
            world_link(world, ENTITY_BOAT, job->boat.id, ENTITY_BOAT, BOAT(world, i, id));
        }
    }
}

void refit_boat(sim_world *world, uint32_t index, const hull_refit *refit) {
    refit_job job = {world, refit, .frame = boat_pose_at(world, index)};
    world_read(world, ENTITY_BOAT, index, job.boat.fields);
    job.water = bilge_of(refit->was, &job.boat);
    for (uint32_t part = 0; part < refit->parts->count; part++) {
        fit_part(&job, part);
    }
    for (uint32_t i = 0; i < world_count(world, ENTITY_PERSON); i++) {
        sim_person *person = world_person(world, i);
        if (person->boat == job.boat.id) {
            move_person(&job, person);
        }
    }
    move_ropes(&job);
    for (uint32_t part = 0; part < refit->parts->count; part++) {
        crew_update_helm(world, index_of_part(&job, part));
    }
    wake_neighbours(&job);
}
