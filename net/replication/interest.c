#include "net/replication/interest.h"

#include "sim/number/sparse.h"

#include <stdlib.h>

enum {
    COARSE_BITS = 8, /* Dropped from coordinates, so that squared distances fit. */
    /* What is held ranks at this many sixteenths of its squared distance: 0.83 of the distance. */
    HELD_SIXTEENTHS = 11,
    RINGS = 128,
};

static const struct sort_info {
    entity_kind kind;
    uint32_t capacity;
} sorts[INTEREST_SORT_COUNT] = {
    [INTEREST_BOATS] = {ENTITY_BOAT, INTEREST_MAX_BOATS},
    [INTEREST_PEOPLE] = {ENTITY_PERSON, INTEREST_MAX_PEOPLE},
};

_Static_assert(INTEREST_MAX_PEOPLE <= INTEREST_MAX_BOATS, "a shortlist suits either sort");

/* The nearest of one sort, in order. Their squares are as they rank. */
typedef struct shortlist {
    uint32_t count;
    kd_hit items[INTEREST_MAX_BOATS];
} shortlist;

int slot_key_compare(const void *a, const void *b) {
    const slot_key first = *(const slot_key *)a;
    const slot_key second = *(const slot_key *)b;
    return (first > second) - (first < second);
}

/* ---- The index ---- */

bool interest_index_init(interest_index *index, const entity_set *states) {
    const size_t most = (size_t)states->capacity[ENTITY_BOAT] + states->capacity[ENTITY_PERSON];
    *index = (interest_index){.tick = UINT64_MAX,
                              .finds = calloc(most, sizeof *index->finds),
                              .sorted = calloc(most, sizeof *index->sorted),
                              .held = sparse_allocate(SLOT_KEY_COUNT, sizeof *index->held)};
    return index->finds != NULL && index->sorted != NULL && index->held != NULL &&
           kd_tree_init(&index->trees[INTEREST_BOATS], states->capacity[ENTITY_BOAT]) &&
           kd_tree_init(&index->trees[INTEREST_PEOPLE], states->capacity[ENTITY_PERSON]);
}

void interest_index_free(interest_index *index) {
    kd_tree_free(&index->trees[INTEREST_BOATS]);
    kd_tree_free(&index->trees[INTEREST_PEOPLE]);
    free(index->finds);
    free(index->sorted);
    free(index->held);
}

static kd_point point_at(sim_id id, int32_t x, int32_t z) {
    return (kd_point){{x / (1 << COARSE_BITS), z / (1 << COARSE_BITS)}, id};
}

void interest_index_update(interest_index *index, const entity_set *states, uint64_t tick) {
    if (index->tick == tick) {
        return;
    }
    index->tick = tick;
    kd_tree *boats = &index->trees[INTEREST_BOATS];
    kd_tree *people = &index->trees[INTEREST_PEOPLE];
    boats->count = people->count = 0;
    for (uint32_t i = 0; i < states->count[ENTITY_BOAT]; i++) {
        const sim_boat *boat = entity_set_boat(states, i);
        boats->points[boats->count++] = point_at(boat->id, boat->x, boat->z);
    }
    for (uint32_t i = 0; i < states->count[ENTITY_PERSON]; i++) {
        const sim_person *person = entity_set_person(states, i);
        if (!person_is_aboard(person)) {
            people->points[people->count++] = point_at(person->id, person->x, person->z);
        }
    }
    kd_tree_build(boats);
    kd_tree_build(people);
}

/* ---- Ranking ---- */

/* Turns the squares of the finds into ranks, and keeps those up to `worst`. A newcomer must be 3%
 * within the view's distance. */
static uint32_t rank_finds(interest_index *index, entity_kind kind, uint32_t count, int64_t limit,
                           int64_t worst) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        kd_hit find = index->finds[i];
        const bool held = index->held[slot_key_of(kind, find.id)];
        find.square = find.square * (held ? HELD_SIXTEENTHS : 16) / 16;
        index->finds[kept] = find;
        kept += find.square <= fixed_min(worst, limit - limit / 16) &&
                (index->visibility == NULL || kind != ENTITY_BOAT ||
                 visibility_of(index->visibility, find.id) == VISIBILITY_USUAL);
    }
    return kept;
}

/* Rings of equal area hold about as many each, which leaves the shortlist little to sort. */
static void sort_into_rings(interest_index *index, uint32_t count, int64_t worst) {
    const int shift = (int)fixed_max(fixed_bit_length(worst) - fixed_bit_length(RINGS - 1), 0);
    uint32_t starts[RINGS + 1] = {0};
    for (uint32_t i = 0; i < count; i++) {
        starts[(index->finds[i].square >> shift) + 1]++;
    }
    for (uint32_t ring = 1; ring < RINGS; ring++) {
        starts[ring] += starts[ring - 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        index->sorted[starts[index->finds[i].square >> shift]++] = index->finds[i];
    }
}

static void shortlist_add(shortlist *list, uint32_t capacity, kd_hit find) {
    if (list->count == capacity && list->items[capacity - 1].square <= find.square) {
        return;
    }
    uint32_t at = list->count < capacity ? list->count++ : capacity - 1;
    for (; at > 0 && list->items[at - 1].square > find.square; at--) {
        list->items[at] = list->items[at - 1];
    }
    list->items[at] = find;
}

/* Looks as far as `reach`, and further until nothing beyond could rank among those found. It leaves
 * a reach that will probably do next time. */
static void choose_nearest(shortlist *list, interest_index *index, interest_sort sort,
                           const int32_t from[2], int64_t limit, int64_t *reach) {
    const struct sort_info *info = &sorts[sort];
    uint32_t count = 0;
    int64_t worst = 0;
    for (int64_t square = 0; count < info->capacity && square < limit; *reach = 4 * square) {
        square = *reach > 0 ? fixed_min(*reach, limit) : limit;
        worst = square < limit ? square * HELD_SIXTEENTHS / 16 : limit;
        count = kd_tree_search(&index->trees[sort], from, square, index->finds);
        count = rank_finds(index, info->kind, count, limit, worst);
    }
    sort_into_rings(index, count, worst);
    for (uint32_t i = 0; i < count; i++) {
        shortlist_add(list, info->capacity, index->sorted[i]);
    }
    if (list->count == info->capacity) {
        *reach = list->items[list->count - 1].square * 18 / HELD_SIXTEENTHS + 1;
    }
}

static void mark_held(interest_index *index, const view_list *view, bool held) {
    for (uint32_t i = 0; i < view->count; i++) {
        index->held[view->keys[i]] = held;
    }
}

void interest_rank(interest_list *list, interest_index *index, int32_t x, int32_t z,
                   int64_t distance, const view_list *held) {
    const kd_point eye = point_at(0, x, z);
    const int64_t limit = (distance >> COARSE_BITS) * (distance >> COARSE_BITS);
    shortlist boats = {0};
    shortlist people = {0};
    index->visibility = list->visibility;
    mark_held(index, held, true);
    choose_nearest(&boats, index, INTEREST_BOATS, eye.at, limit, &list->reach[INTEREST_BOATS]);
    choose_nearest(&people, index, INTEREST_PEOPLE, eye.at, limit, &list->reach[INTEREST_PEOPLE]);
    mark_held(index, held, false);

    list->count = 0;
    for (uint32_t i = 0; list->visibility != NULL && i < list->visibility->count; i++) {
        if (list->visibility->items[i].visibility == VISIBILITY_PINNED) {
            list->items[list->count++] = (entity_ref){ENTITY_BOAT, list->visibility->items[i].boat};
        }
    }
    for (uint32_t b = 0, p = 0; b < boats.count || p < people.count;) {
        const bool boat_next = p == people.count ||
                               (b < boats.count && boats.items[b].square <= people.items[p].square);
        list->items[list->count++] = boat_next ? (entity_ref){ENTITY_BOAT, boats.items[b++].id}
                                               : (entity_ref){ENTITY_PERSON, people.items[p++].id};
    }
}
