#include "net/client/smoothing.h"

#include "sim/query/query.h"

#include <math.h>
#include <string.h>

static const double fade_seconds = 0.1; /* To 1/e. */
static const double teleport_metres = 10;
static const double unseen_metres = 1e-4;
static const double unseen_turn = 1e-5; /* Half an angle, in radians. */
static const double half_turn_radians = 3.14159265358979323846;
static const drawn_pose no_offset = {.rotation = {0, 0, 0, 1}};

static double length_of(const double v[3]) {
    return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

/* `result` may be either argument. */
static void rotation_multiply(double result[4], const double a[4], const double b[4]) {
    const double product[4] = {a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
                               a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
                               a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
                               a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
    memcpy(result, product, sizeof product);
}

static void rotation_undo(double result[4], const double a[4], const double b[4]) {
    rotation_multiply(result, a, (const double[4]){-b[0], -b[1], -b[2], b[3]});
}

static void rotation_normalise(double q[4]) {
    const double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (int i = 0; i < 4; i++) {
        q[i] = length > 0 ? q[i] / length : no_offset.rotation[i];
    }
}

static drawn_pose placed(vec3 at, drawn_pose drawn) {
    drawn.position[0] = (double)at.x / ONE(16);
    drawn.position[1] = (double)at.y / ONE(16);
    drawn.position[2] = (double)at.z / ONE(16);
    return drawn;
}

/* Like a hull, a person faces +Z: south in the world, and the bow aboard. */
static drawn_pose person_pose(const sim_person *person) {
    const double unturned = person_is_aboard(person) ? 0 : 0.5;
    const double half_angle = half_turn_radians * (unturned - (double)person->heading / ONE(16));
    return placed((vec3){person->x, person->y, person->z},
                  (drawn_pose){.rotation = {0, sin(half_angle), 0, cos(half_angle)}});
}

bool drawn_pose_of(const sim_world *world, entity_kind kind, const int32_t *state,
                   drawn_pose *drawn) {
    if (kind == ENTITY_BOAT) {
        const sim_boat *boat = (const sim_boat *)state;
        *drawn = placed(boat_position(world, boat),
                        (drawn_pose){.rotation = {boat->qx, boat->qy, boat->qz, boat->qw}});
        rotation_normalise(drawn->rotation);
    } else if (kind == ENTITY_PERSON) {
        *drawn = person_pose((const sim_person *)state);
    }
    return kind == ENTITY_BOAT || kind == ENTITY_PERSON;
}

static bool move_to_seat(const sim_world *world, const sim_person *person, drawn_pose *drawn) {
    sim_boat boat;
    if (!world_get_boat(world, person->boat, &boat)) {
        return false;
    }
    const class_desc *class = world_class_of(world, &boat)->desc;
    if ((uint32_t)person->seat >= class->seats.count) {
        return false;
    }
    *drawn = placed(vec3_from_decimals(class->seats.items[person->seat].position, 16), *drawn);
    return true;
}

bool carried_pose_in(const sim_world *world, entity_ref entity, carried_pose *drawn) {
    const int32_t index = world_find(world, entity.kind, entity.id);
    if (index < 0) {
        return false;
    }
    int32_t state[ENTITY_MAX_FIELDS];
    world_read(world, entity.kind, (uint32_t)index, state);
    const sim_person *person = (const sim_person *)state;
    drawn->carrier = entity.kind == ENTITY_PERSON && person_is_aboard(person) ? person->boat : 0;
    return drawn_pose_of(world, entity.kind, state, &drawn->local) &&
           (drawn->carrier == 0 || person->stance != STANCE_SEATED ||
            move_to_seat(world, person, &drawn->local));
}

drawn_pose drawn_pose_within(const drawn_pose *frame, drawn_pose local) {
    drawn_pose_apply(frame, local.position);
    rotation_multiply(local.rotation, frame->rotation, local.rotation);
    return local;
}

static bool carried_pose_resolve(const sim_world *world, const carried_pose *drawn,
                                 drawn_pose *resolved) {
    carried_pose boat;
    *resolved = drawn->local;
    if (drawn->carrier == 0) {
        return true;
    }
    if (!carried_pose_in(world, (entity_ref){ENTITY_BOAT, drawn->carrier}, &boat)) {
        return false;
    }
    *resolved = drawn_pose_within(&boat.local, drawn->local);
    return true;
}

bool drawn_pose_is_near(const drawn_pose *a, const drawn_pose *b) {
    return drawn_pose_distance(a, b) <= teleport_metres;
}

drawn_pose drawn_pose_between(const drawn_pose *from, const drawn_pose *to, double share) {
    drawn_pose drawn;
    double alignment = 0;
    for (int i = 0; i < 4; i++) {
        alignment += from->rotation[i] * to->rotation[i];
    }
    for (int i = 0; i < 3; i++) {
        drawn.position[i] = from->position[i] + (to->position[i] - from->position[i]) * share;
    }
    for (int i = 0; i < 4; i++) {
        const double start = alignment < 0 ? -from->rotation[i] : from->rotation[i];
        drawn.rotation[i] = start + (to->rotation[i] - start) * share;
    }
    rotation_normalise(drawn.rotation);
    return drawn;
}

double drawn_pose_distance(const drawn_pose *a, const drawn_pose *b) {
    return length_of((const double[3]){a->position[0] - b->position[0],
                                       a->position[1] - b->position[1],
                                       a->position[2] - b->position[2]});
}

void drawn_pose_apply(const drawn_pose *drawn, double point[3]) {
    double turned[4] = {point[0], point[1], point[2], 0};
    rotation_multiply(turned, drawn->rotation, turned);
    rotation_undo(turned, turned, drawn->rotation);
    for (int i = 0; i < 3; i++) {
        point[i] = drawn->position[i] + turned[i];
    }
}

static uint32_t find_error(const pose_smoothing *smoothing, entity_ref entity) {
    uint32_t i = 0;
    while (i < smoothing->count && (smoothing->errors[i].entity.id != entity.id ||
                                    smoothing->errors[i].entity.kind != entity.kind)) {
        i++;
    }
    return i;
}

static void add_error(pose_smoothing *smoothing, entity_ref entity, const drawn_pose *was,
                      const drawn_pose *is) {
    const uint32_t index = find_error(smoothing, entity);
    if (index == VIEW_MAX_ENTITIES) {
        return;
    }
    if (index == smoothing->count) {
        smoothing->errors[smoothing->count++] = (pose_error){entity, no_offset};
    }
    drawn_pose *offset = &smoothing->errors[index].offset;
    for (int i = 0; i < 3; i++) {
        offset->position[i] += was->position[i] - is->position[i];
    }
    rotation_multiply(offset->rotation, offset->rotation, was->rotation);
    rotation_undo(offset->rotation, offset->rotation, is->rotation);
    if (length_of(offset->position) > teleport_metres) {
        *offset = no_offset;
    }
}

static bool is_unseen(const drawn_pose *offset) {
    return length_of(offset->position) < unseen_metres && length_of(offset->rotation) < unseen_turn;
}

static bool is_unmoved(const carried_pose *a, const carried_pose *b) {
    bool same = a->carrier == b->carrier && drawn_pose_distance(&a->local, &b->local) == 0;
    for (int i = 0; i < 4; i++) {
        same = same && a->local.rotation[i] == b->local.rotation[i];
    }
    return same;
}

/* One who stays aboard has only the error within the boat, which has an error of its own. */
static void absorb(pose_smoothing *smoothing, entity_ref entity, const sim_world *before,
                   const sim_world *after) {
    carried_pose old, new;
    drawn_pose was, is;
    if (carried_pose_in(before, entity, &old) && carried_pose_in(after, entity, &new) &&
        !is_unmoved(&old, &new) &&
        carried_pose_resolve(old.carrier == new.carrier ? after : before, &old, &was) &&
        carried_pose_resolve(after, &new, &is)) {
        add_error(smoothing, entity, &was, &is);
    }
}

void smoothing_absorb(pose_smoothing *smoothing, const sim_world *before, const sim_world *after) {
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < world_count(after, kind); i++) {
            absorb(smoothing, (entity_ref){kind, world_id_at(after, kind, i)}, before, after);
        }
    }
}

static drawn_pose faded(const drawn_pose *offset, double seconds) {
    return drawn_pose_between(&no_offset, offset, exp(-seconds / fade_seconds));
}

void smoothing_fade(pose_smoothing *smoothing, double seconds) {
    for (uint32_t i = smoothing->count; i-- > 0;) {
        drawn_pose *offset = &smoothing->errors[i].offset;
        *offset = faded(offset, seconds);
        if (is_unseen(offset)) {
            smoothing->errors[i] = smoothing->errors[--smoothing->count];
        }
    }
}

void smoothing_apply(const pose_smoothing *smoothing, entity_ref entity, double seconds_later,
                     drawn_pose *drawn) {
    const uint32_t index = find_error(smoothing, entity);
    if (index < smoothing->count) {
        const drawn_pose offset = faded(&smoothing->errors[index].offset, seconds_later);
        for (int i = 0; i < 3; i++) {
            drawn->position[i] += offset.position[i];
        }
        rotation_multiply(drawn->rotation, offset.rotation, drawn->rotation);
    }
}
