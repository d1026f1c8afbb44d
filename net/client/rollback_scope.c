#include "net/client/rollback_scope.h"

#include "sim/query/classes.h"

#include <math.h>

static const double greatest_acceleration = 20; /* m/s^2. */
static const double clearance_metres = 1; /* Covers a person, and contacts that begin early. */
static const double walking_speed = 6;    /* m/s, which a person reaches at once. */

/* All the map that an entity could touch. A person aboard has none but their boat's. */
typedef struct entity_reach {
    bool placed;
    double x, z, radius;
} entity_reach;

typedef struct scope_search {
    entity_choice *choice;
    const entity_set *states;
    entity_reach reaches[ENTITY_KIND_COUNT][VIEW_MAX_OTHERS];
    uint32_t pending_count;
    struct pending_entity {
        entity_kind kind;
        uint32_t index;
    } pending[VIEW_MAX_ENTITIES];
} scope_search;

static double speed_of(int32_t east, int32_t south, int bits) {
    return sqrt((double)east * east + (double)south * south) / (double)ONE(bits);
}

static entity_reach reach_of(const sim_world *world, entity_kind kind, const int32_t *state,
                             double seconds) {
    const double slack = clearance_metres + greatest_acceleration * seconds * seconds / 2;
    const sim_person *person = (const sim_person *)state;
    if (kind == ENTITY_BOAT) {
        const sim_boat *boat = (const sim_boat *)state;
        const class_desc *class = world_class_of(world, boat)->desc;
        const double hull = (double)(class->length + class->beam) / 2 / DECIMAL_ONE;
        return (entity_reach){true, (double)boat->x / ONE(16), (double)boat->z / ONE(16),
                              hull + slack + speed_of(boat->vx, boat->vz, 20) * seconds};
    }
    if (kind == ENTITY_PERSON && !person_is_aboard(person)) {
        const double speed = walking_speed + speed_of(person->vx, person->vz, 16);
        return (entity_reach){true, (double)person->x / ONE(16), (double)person->z / ONE(16),
                              slack + speed * seconds};
    }
    return (entity_reach){0};
}

static bool reaches_meet(const entity_reach *a, const entity_reach *b) {
    const double x = a->x - b->x;
    const double z = a->z - b->z;
    return b->placed && x * x + z * z < (a->radius + b->radius) * (a->radius + b->radius);
}

static void choose(scope_search *search, entity_kind kind, int32_t index) {
    if (index >= 0 && !search->choice->chosen[kind][index]) {
        search->choice->chosen[kind][index] = true;
        search->choice->count++;
        search->pending[search->pending_count++] = (struct pending_entity){kind, (uint32_t)index};
    }
}

static void choose_ref(scope_search *search, entity_ref entity) {
    choose(search, entity.kind, entity_set_find(search->states, entity.kind, entity.id));
}

static void choose_near(scope_search *search, const entity_reach *reach) {
    for (entity_kind kind = 0; reach->placed && kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < search->states->count[kind]; i++) {
            if (reaches_meet(reach, &search->reaches[kind][i])) {
                choose(search, kind, (int32_t)i);
            }
        }
    }
}

static void choose_across(scope_search *search, entity_ref from, entity_link link) {
    if (link.a.kind == from.kind && link.a.id == from.id) {
        choose_ref(search, link.b);
    } else if (link.b.kind == from.kind && link.b.id == from.id) {
        choose_ref(search, link.a);
    }
}

static void choose_tied(scope_search *search, entity_ref from, const sim_world *predicted) {
    uint32_t count = 0;
    const entity_link *links = world_links(predicted, &count);
    for (uint32_t i = 0; i < count; i++) {
        choose_across(search, from, links[i]);
    }
    for (uint32_t i = 0; i < search->states->count[ENTITY_PERSON]; i++) {
        const sim_person *person = entity_set_person(search->states, i);
        choose_across(search, from,
                      (entity_link){{ENTITY_PERSON, person->id}, {ENTITY_BOAT, person->boat}});
    }
}

bool rollback_scope_widen(entity_choice *choice, const client_baseline *from,
                          const sim_world *predicted) {
    const double seconds =
        (double)(world_tick(predicted) - from->tick) / level_tick_rate(world_level(predicted));
    scope_search search;
    search.choice = choice;
    search.states = &from->states;
    search.pending_count = 0;
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < from->states.count[kind]; i++) {
            search.reaches[kind][i] =
                reach_of(predicted, kind, entity_set_at(&from->states, kind, i), seconds);
            if (!choice->chosen[kind][i]) {
                continue;
            }
            if (kind != ENTITY_BOAT && kind != ENTITY_PERSON) {
                return false;
            }
            search.pending[search.pending_count++] = (struct pending_entity){kind, i};
        }
    }
    while (search.pending_count > 0) {
        const struct pending_entity next = search.pending[--search.pending_count];
        choose_near(&search, &search.reaches[next.kind][next.index]);
        choose_tied(&search,
                    (entity_ref){next.kind, *entity_set_at(&from->states, next.kind, next.index)},
                    predicted);
    }
    return true;
}
