/* All that a snapshot needs of one slot. It is worked out, and coded, when first asked for, and
 * then serves every client of that tick whose baseline is as old. */
#ifndef NET_REPLICATION_SLOT_CACHE_H
#define NET_REPLICATION_SLOT_CACHE_H

#include "net/replication/history_window.h"

/* What the snapshot in hand has made of a slot. The composer keeps it here, since it is always
 * needed with the rest. */
typedef struct slot_mark {
    uint64_t serial;
    uint16_t entry; /* If it is held. */
    bool held, taken, resimulated, group_tried;
} slot_mark;

/* A snapshot reads a hundred of these, so each is one line of the cache. */
typedef struct slot_digest {
    uint64_t edition;
    slot_mark mark;
    uint64_t hash;                  /* Of its present state, or 0. */
    coded_entry carried;            /* Its usual fate. The others are kept apart. */
    sim_id id;                      /* Its present one, or 0. */
    slot_key next;                  /* In the ring of its group. */
    uint32_t command_bits;          /* Of the commands that a cast with it needs. */
    bool existed : 1, survives : 1; /* It had an entity at the baseline; that is the present one. */
    bool person_added : 1;          /* Then its group cannot be cast. */
    bool group_too_large : 1;       /* For any view. */
    uint8_t fates_coded;            /* A bit for each. */
} slot_digest;

typedef struct digest_table {
    match_history *history;
    history_window window;
    uint64_t edition;
    slot_digest *digests; /* Within `room`. */
    void *room;
    coded_entry (*coded)[FATE_COUNT];
    byte_writer store; /* For the coded entries. When it is full, they are coded for each client. */
} digest_table;

/* Even after a failure, the table is fit to be freed. */
bool digests_init(digest_table *table, match_history *history);
void digests_free(digest_table *table);

/* As window_cover. Unless the table covers just that already, every digest is forgotten. */
void digests_cover(digest_table *table, uint64_t since);

/* Starts to fetch from memory what the digests of these slots will need, all at once. */
void digests_prepare(const digest_table *table, const slot_key *keys, uint32_t count);

void digest_fill(digest_table *table, slot_key key);

static inline slot_digest *digest_of(digest_table *table, slot_key key) {
    if (table->digests[key].edition != table->edition) {
        digest_fill(table, key);
    }
    return &table->digests[key];
}

/* The boat that a person is aboard now; otherwise the slot itself. */
slot_key digest_boat(const digest_table *table, slot_key key);

/* An entry with its states and changes, and not coded. */
snapshot_entry digest_entry(const digest_table *table, slot_key key, entity_fate fate);

/* Where digest_code keeps it. */
static inline coded_entry *digest_coded(const digest_table *table, slot_key key, entity_fate fate) {
    return fate == FATE_CARRIED ? &table->digests[key].carried : &table->coded[key][fate];
}

/* `snapshot` must run from the table's baseline, unless the fate is FATE_NEW. */
static inline coded_entry digest_code(digest_table *table, const net_snapshot *snapshot,
                                      slot_key key, entity_fate fate) {
    slot_digest *digest = &table->digests[key];
    if ((digest->fates_coded >> fate & 1) == 0) {
        const snapshot_entry entry = digest_entry(table, key, fate);
        *digest_coded(table, key, fate) = snapshot_code_entry(snapshot, &entry, &table->store);
        digest->fates_coded |= (uint8_t)(1U << fate);
    }
    return *digest_coded(table, key, fate);
}

#endif
