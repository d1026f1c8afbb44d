#include "server/snapshot/interest.h"

#include <stdlib.h>

enum {
    COARSE_BITS = 8, /* Dropped from distances, so that their squares fit. */
    /* What is held ranks at this many sixteenths of its squared distance: 0.83 of the distance. */
    HELD_SIXTEENTHS = 11,
};

/* The nearest so far of one kind, in order. */
typedef struct shortlist {
    interest_item *items;
    uint32_t count, capacity;
    int32_t x, z;
    int64_t limit;
    const view_list *held;
} shortlist;

int slot_key_compare(const void *a, const void *b) {
    const slot_key first = *(const slot_key *)a;
    const slot_key second = *(const slot_key *)b;
    return (first > second) - (first < second);
}

static int64_t coarse_square(int64_t length) {
    return (length >> COARSE_BITS) * (length >> COARSE_BITS);
}

static void consider(shortlist *list, entity_ref entity, int32_t x, int32_t z) {
    int64_t rank = coarse_square((int64_t)x - list->x) + coarse_square((int64_t)z - list->z);
    const int64_t rank_if_held = rank * HELD_SIXTEENTHS / 16;
    const int64_t worst =
        list->count == list->capacity ? list->items[list->count - 1].rank - 1 : list->limit;
    if (rank_if_held > worst || rank > list->limit) {
        return;
    }
    const slot_key key = slot_key_of(entity.kind, entity.id);
    if (bsearch(&key, list->held->keys, list->held->count, sizeof key, slot_key_compare) != NULL) {
        rank = rank_if_held;
    } else if (rank > worst || rank > list->limit - list->limit / 16) {
        return; /* A newcomer must be 3% within the view's distance. */
    }
    uint32_t at = list->count < list->capacity ? list->count++ : list->count - 1;
    for (; at > 0 && list->items[at - 1].rank > rank; at--) {
        list->items[at] = list->items[at - 1];
    }
    list->items[at] = (interest_item){entity, rank};
}

void interest_rank(interest_list *list, const entity_set *states, int32_t x, int32_t z,
                   int64_t distance, const view_list *held) {
    interest_item near_boats[INTEREST_MAX_BOATS];
    shortlist boats = {near_boats, 0, INTEREST_MAX_BOATS, x, z, coarse_square(distance), held};
    for (uint32_t i = 0; i < states->count[ENTITY_BOAT]; i++) {
        const sim_boat *boat = entity_set_boat(states, i);
        consider(&boats, (entity_ref){ENTITY_BOAT, boat->id}, boat->x, boat->z);
    }

    interest_item near_people[INTEREST_MAX_PEOPLE];
    shortlist people = {near_people, 0, INTEREST_MAX_PEOPLE, x, z, boats.limit, held};
    for (uint32_t i = 0; i < states->count[ENTITY_PERSON]; i++) {
        const sim_person *person = entity_set_person(states, i);
        if (!person_is_aboard(person)) {
            consider(&people, (entity_ref){ENTITY_PERSON, person->id}, person->x, person->z);
        }
    }

    list->count = 0;
    for (uint32_t b = 0, p = 0; b < boats.count || p < people.count;) {
        const bool boat_next =
            p == people.count || (b < boats.count && near_boats[b].rank <= near_people[p].rank);
        list->items[list->count++] = boat_next ? near_boats[b++] : near_people[p++];
    }
}
