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
typedef struct slot_summary {
    uint64_t edition;
    slot_mark mark;
    uint64_t hash;                  /* Of its present state, or 0. */
    coded_entry carried;            /* Its usual fate. The others are kept apart. */
    sim_id id;                      /* Its present one, or 0. */
    slot_key next;                  /* In the ring of its group. */
    uint32_t command_bits;          /* Of the commands that resimulating it needs. */
    bool existed : 1, survives : 1; /* It had an entity at the baseline; that is the present one. */
    bool person_added : 1;          /* Then its group cannot be resimulated. */
    bool group_too_large : 1;       /* For any view. */
    uint8_t fates_coded;            /* A bit for each. */
} slot_summary;

typedef struct slot_cache {
    match_history *history;
    history_window window;
    uint64_t edition;
    slot_summary *summaries; /* Within `room`. */
    void *room;
    coded_entry (*coded)[FATE_COUNT];
    byte_writer store; /* For the coded entries. When it is full, they are coded for each client. */
} slot_cache;

/* Even after a failure, the table is fit to be freed. */
bool slot_cache_init(slot_cache *table, match_history *history);
void slot_cache_free(slot_cache *table);

/* As window_cover. Unless the table covers just that already, every summary is forgotten. */
void slot_cache_cover(slot_cache *table, uint64_t since);

/* Starts to fetch from memory what the summaries of these slots will need, all at once. */
void slot_cache_prepare(const slot_cache *table, const slot_key *keys, uint32_t count);

void slot_cache_fill(slot_cache *table, slot_key key);

static inline slot_summary *slot_cache_of(slot_cache *table, slot_key key) {
    if (table->summaries[key].edition != table->edition) {
        slot_cache_fill(table, key);
    }
    return &table->summaries[key];
}

/* The boat that a person is aboard now; otherwise the slot itself. */
slot_key slot_cache_boat(const slot_cache *table, slot_key key);

/* An entry with its states and changes, and not coded. */
snapshot_entry slot_cache_entry(const slot_cache *table, slot_key key, entity_fate fate);

/* Where slot_cache_code keeps it. */
static inline coded_entry *slot_cache_coded(const slot_cache *table, slot_key key,
                                            entity_fate fate) {
    return fate == FATE_CARRIED ? &table->summaries[key].carried : &table->coded[key][fate];
}

/* `snapshot` must run from the table's baseline, unless the fate is FATE_NEW. */
static inline coded_entry slot_cache_code(slot_cache *table, const net_snapshot *snapshot,
                                          slot_key key, entity_fate fate) {
    slot_summary *summary = &table->summaries[key];
    if ((summary->fates_coded >> fate & 1) == 0) {
        const snapshot_entry entry = slot_cache_entry(table, key, fate);
        *slot_cache_coded(table, key, fate) = snapshot_code_entry(snapshot, &entry, &table->store);
        summary->fates_coded |= (uint8_t)(1U << fate);
    }
    return *slot_cache_coded(table, key, fate);
}

#endif
