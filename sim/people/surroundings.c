#include "sim/people/surroundings.h"

#include "sim/contact/contact.h"
#include "sim/state/boat.h"

/* Neighbours are sought this far beyond a box. That finds a hull that is closing fast, and lets one
 * search serve a whole step. */
#define LOOK_AHEAD (2 * ONE(16))

void surroundings_init(surroundings *s, const sim_world *world, int32_t deck, bool in_step) {
    s->world = world;
    s->deck = deck;
    s->frame =
        deck != NO_BOAT ? boat_pose_at(world, (uint32_t)deck) : (pose){.axes = BASIS_IDENTITY};
    s->in_step = in_step;
    s->searched = (bounds){0};
    s->near.count = s->met_count = 0;
}

/* Q16 m/s in the world, of the point at an arm in the hull's frame. */
static vec3 hull_point_velocity(const sim_world *world, uint32_t boat, const basis *axes,
                                vec3 arm) {
    const vec3 turning =
        vec3_round(vec3_cross(boat_spin_at(world, boat),
                              vec3_shorten(arm, boat_class_at(world, boat)->radius)),
                   22);
    return vec3_add(vec3_round(boat_velocity_at(world, boat), 4), basis_apply(axes, turning));
}

vec3 surroundings_velocity(const surroundings *s, vec3 at) {
    return s->deck == NO_BOAT
               ? (vec3){0}
               : hull_point_velocity(s->world, (uint32_t)s->deck, &s->frame.axes, at);
}

/* There is always room left to note a whole list of neighbours. */
static bool is_overwhelmed(const surroundings *s) {
    return s->met_count > PERSON_MAX_MET - PERSON_MAX_NEIGHBOURS;
}

static void note_met(surroundings *s, uint32_t boat) {
    for (uint32_t i = 0; i < s->met_count; i++) {
        if (s->met[i] == boat) {
            return;
        }
    }
    ASSERT(s->met_count < PERSON_MAX_MET);
    s->met[s->met_count++] = boat;
}

bool surroundings_meet(surroundings *s, uint32_t boat) {
    if (s->in_step && !is_overwhelmed(s)) {
        note_met(s, boat);
        return true;
    }
    return !s->in_step;
}

static void list_neighbours(surroundings *s) {
    const sim_world *world = s->world;
    if (s->in_step) {
        s->near.count =
            broadphase_near(contact_broadphase(world->contact), world, s->searched.middle,
                            s->searched.half.x, s->near.boats, PERSON_MAX_NEIGHBOURS);
        return;
    }
    s->near.count = 0;
    for (uint32_t i = 0; i < world_boat_count(world) && s->near.count < PERSON_MAX_NEIGHBOURS;
         i++) {
        const bounds round_boat = boat_sphere_at(world, i);
        if (bounds_overlap(&s->searched, &round_boat)) {
            const pose hull = boat_pose_at(world, i);
            const bounds box = bounds_transform(boat_class_at(world, i)->box, &hull);
            s->near.boats[s->near.count] = i;
            s->near.count += bounds_overlap(&s->searched, &box);
        }
    }
}

static bounds box_in_world(const surroundings *s, bounds box) {
    return s->deck == NO_BOAT ? box : bounds_transform(box, &s->frame);
}

void surroundings_look(surroundings *s, bounds box) {
    box = box_in_world(s, box);
    const vec3 extent = vec3_add(vec3_abs(vec3_sub(box.middle, s->searched.middle)), box.half);
    if (vec3_largest(extent) + LOOK_AHEAD / 2 <= s->searched.half.x) {
        return;
    }
    const int64_t reach = vec3_largest(box.half) + LOOK_AHEAD;
    s->searched = (bounds){box.middle, {reach, reach, reach}};
    list_neighbours(s);
    /* Each boat of a full list may be keeping another out of it. */
    if (s->in_step && s->near.count == PERSON_MAX_NEIGHBOURS && !is_overwhelmed(s)) {
        for (uint32_t i = 0; i < s->near.count; i++) {
            note_met(s, s->near.boats[i]);
        }
    }
}

static vec3 travel_in_frame(const surroundings *s, vec3 velocity) {
    return basis_undo(&s->frame.axes, vec3_scale(velocity, s->world->level->tick.seconds, 28));
}

void obstacle_walk_start(obstacle_walk *walk, surroundings *s, bounds box, bool moving) {
    walk->s = s;
    walk->box = box;
    walk->moving = moving;
    walk->next_neighbour = 0;
    walk->deck_to_come = s->deck != NO_BOAT;
    walk->shape = NULL;
    walk->found.motion =
        moving ? travel_in_frame(s, vec3_negate(surroundings_velocity(s, box.middle))) : (vec3){0};
    const bounds swept = bounds_sweep(box, vec3_negate(walk->found.motion), 0);
    solid_walk_start(&walk->solids, &s->world->environment, box_in_world(s, swept));
    surroundings_look(s, swept);
}

static void open_shape(obstacle_walk *walk, const sim_shape *shape) {
    const pose *frame = &walk->found.frame;
    const basis spread = {vec3_abs(frame->axes.x), vec3_abs(frame->axes.y),
                          vec3_abs(frame->axes.z)};
    const bounds swept = bounds_sweep(walk->box, vec3_negate(walk->found.motion), 0);
    walk->shape = shape;
    tree_walk_start(&walk->parts, &shape->tree,
                    (bounds){pose_undo(frame, swept.middle), basis_undo(&spread, swept.half)});
}

static bool open_next_solid(obstacle_walk *walk) {
    const surroundings *s = walk->s;
    const sim_solid *item = solid_walk_next(&walk->solids);
    if (item != NULL) {
        walk->found.frame = s->deck == NO_BOAT ? item->frame : pose_within(&s->frame, &item->frame);
        walk->found.boat = NO_BOAT;
        walk->found.has_floor = true;
        open_shape(walk, &item->shape);
    }
    return item != NULL;
}

static void open_hull(obstacle_walk *walk, uint32_t boat) {
    const surroundings *s = walk->s;
    const compiled_class *class = boat_class_at(s->world, boat);
    walk->found = (obstacle){
        .frame.axes = BASIS_IDENTITY, .boat = (int32_t)boat, .has_floor = class->desc->deck != 0};
    if (walk->found.boat != s->deck) {
        const pose hull = boat_pose_at(s->world, boat);
        walk->found.frame = s->deck == NO_BOAT ? hull : pose_within(&s->frame, &hull);
        if (walk->moving) {
            const vec3 own = hull_point_velocity(s->world, boat, &hull.axes,
                                                 pose_undo(&walk->found.frame, walk->box.middle));
            walk->found.motion =
                travel_in_frame(s, vec3_sub(own, surroundings_velocity(s, walk->box.middle)));
        }
    }
    open_shape(walk, &class->shape);
}

/* A person's own deck comes last, and whether or not it found a place among the neighbours. */
static bool open_next_hull(obstacle_walk *walk) {
    const surroundings *s = walk->s;
    while (walk->next_neighbour < s->near.count) {
        const uint32_t boat = s->near.boats[walk->next_neighbour++];
        if ((int32_t)boat != s->deck) {
            open_hull(walk, boat);
            return true;
        }
    }
    if (!walk->deck_to_come) {
        return false;
    }
    walk->deck_to_come = false;
    open_hull(walk, (uint32_t)s->deck);
    return true;
}

const obstacle *obstacle_walk_next(obstacle_walk *walk) {
    do {
        const int32_t boat = walk->shape != NULL ? walk->found.boat : NO_BOAT;
        uint32_t part = 0;
        if (walk->shape != NULL && tree_walk_next(&walk->parts, &part) &&
            (boat == NO_BOAT || boat == walk->s->deck ||
             surroundings_meet(walk->s, (uint32_t)boat))) {
            walk->found.part = &walk->shape->parts[part];
            return &walk->found;
        }
    } while (open_next_solid(walk) || open_next_hull(walk));
    return NULL;
}

bool obstacle_raycast(const obstacle *item, vec3 from, vec3 to, convex_span *span) {
    if (!convex_raycast(item->part, pose_undo(&item->frame, from), pose_undo(&item->frame, to),
                        span)) {
        return false;
    }
    span->normal = basis_apply(&item->frame.axes, span->normal);
    return true;
}
