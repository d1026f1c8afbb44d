#include "net/replication/compose.h"

#include "net/replication/slot_cache.h"
#include "sim/number/sparse.h"
#include "sim/state/environment.h"

#include <assert.h>
#include <stdlib.h>

enum {
    /* A boat whose group does not fit must be given whole in every snapshot. Behind this many
     * nearer boats that is not worth its price, and it is left out of view. */
    BROKEN_GROUP_MAX_RANK = VIEW_MAX_BOATS * 3 / 4,
    /* Up to one part in this many of a packet is kept for carrying what the client holds. A boat
     * costs fifty times as much to send again as to carry. */
    RESERVE_SHARE = 2,
};

typedef struct offer_item {
    slot_key key;
    entity_fate fate; /* FATE_COUNT if it needs no entry. */
} offer_item;

/* Slots that go into the snapshot together or not at all. */
typedef struct slot_offer {
    bool resimulated;
    bool has_states;
    size_t bits;
    size_t reserved_bits; /* Its members' part of the reserve. */
    uint32_t count, counts[ENTITY_KIND_COUNT];
    offer_item *items;
} slot_offer;

struct snapshot_composer {
    slot_cache table;
    interest_index index;
    uint64_t serial;

    size_t max_bytes, bits_left;
    size_t reserved_bits, reserve_limit;
    uint32_t taken[ENTITY_KIND_COUNT];
    bool broke_a_group;
    uint64_t state_hashes;
    view_list *view; /* Only its newcomers, until the end. */
    uint32_t staying;
    bool stays[VIEW_MAX_ENTITIES]; /* For each of the baseline: its slot is held afterward. */
    offer_item offered[VIEW_MAX_ENTITIES];
    net_snapshot snapshot;
};

snapshot_composer *composer_create(match_history *history) {
    snapshot_composer *composer = sparse_allocate(1, sizeof *composer);
    if (composer != NULL && (!slot_cache_init(&composer->table, history) ||
                             !interest_index_init(&composer->index, &history->frames->states))) {
        composer_destroy(composer);
        return NULL;
    }
    return composer;
}

void composer_destroy(snapshot_composer *composer) {
    if (composer != NULL) {
        slot_cache_free(&composer->table);
        interest_index_free(&composer->index);
        free(composer);
    }
}

static const history_frame *present(const snapshot_composer *composer) {
    return history_at(composer->table.history, composer->table.history->tick);
}

interest_index *composer_index(snapshot_composer *composer) {
    interest_index_update(&composer->index, &present(composer)->states,
                          composer->table.history->tick);
    return &composer->index;
}

/* Its summary, with the mark of the snapshot in hand. */
static inline slot_summary *slot_at(snapshot_composer *composer, slot_key key) {
    slot_summary *slot = slot_cache_of(&composer->table, key);
    if (slot->mark.serial != composer->serial) {
        slot->mark = (slot_mark){.serial = composer->serial};
    }
    return slot;
}

static inline uint32_t entry_bits(snapshot_composer *composer, slot_key key, entity_fate fate) {
    return slot_cache_code(&composer->table, &composer->snapshot, key, fate).bits;
}

/* ---- Offers ---- */

static inline void offer_slot(snapshot_composer *composer, slot_offer *offer, slot_key key,
                              entity_fate fate) {
    offer->items[offer->count++] = (offer_item){key, fate};
    offer->counts[slot_key_kind(key)]++;
    if (fate != FATE_COUNT) {
        offer->bits += entry_bits(composer, key, fate);
        offer->has_states |= fate != FATE_CARRIED;
    }
    if (composer->table.summaries[key].mark.held) {
        offer->reserved_bits += entry_bits(composer, key, FATE_CARRIED);
    }
}

static void offer_whole(snapshot_composer *composer, slot_offer *offer, slot_key key) {
    const slot_summary *slot = slot_at(composer, key);
    if (slot->id != 0 && !slot->mark.taken) {
        offer_slot(composer, offer, key,
                   slot->mark.held && slot->survives ? FATE_RESENT : FATE_NEW);
    }
}

static inline void take_item(snapshot_composer *composer, offer_item item, bool resimulated) {
    net_snapshot *snapshot = &composer->snapshot;
    slot_summary *slot = &composer->table.summaries[item.key];
    slot->mark.taken = true;
    slot->mark.resimulated = resimulated;
    if (item.fate != FATE_COUNT) {
        const uint32_t at =
            item.fate < FATE_INTRODUCED ? slot->mark.entry : snapshot->entry_count++;
        snapshot_entry *entry = &snapshot->entries[at];
        entry->fate = item.fate;
        entry->coded = *slot_cache_coded(&composer->table, item.key, item.fate);
        if (entry->coded.data == NULL) {
            *entry = slot_cache_entry(&composer->table, item.key, item.fate);
        }
    }
    composer->state_hashes += slot->hash;
    if (slot->id != 0 && slot->mark.held) {
        composer->stays[slot->mark.entry] = true;
        composer->staying++;
    } else if (slot->id != 0) {
        composer->view->keys[composer->view->count++] = item.key;
    }
}

/* False if the view or the packet has no room for it. */
static inline bool take_offer(snapshot_composer *composer, const slot_offer *offer) {
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        if (composer->taken[kind] + offer->counts[kind] > view_capacity(kind)) {
            return false;
        }
    }
    const size_t reserved = composer->reserved_bits - offer->reserved_bits;
    const size_t kept = reserved < composer->reserve_limit ? reserved : composer->reserve_limit;
    if (offer->bits + (offer->has_states ? kept : 0) > composer->bits_left) {
        composer->snapshot.header.overflowed = true;
        return false;
    }
    composer->bits_left -= offer->bits;
    composer->reserved_bits = reserved;
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        composer->taken[kind] += offer->counts[kind];
    }
    for (uint32_t i = 0; i < offer->count; i++) {
        take_item(composer, offer->items[i], offer->resimulated);
    }
    return true;
}

/* ---- Choosing ---- */

/* Marks the group as tried. One that the client has no part of is cheaper to give as it is now. */
static bool group_can_be_resimulated(snapshot_composer *composer, slot_key first) {
    bool any_held = false;
    bool person_added = false;
    slot_key key = first;
    do {
        slot_summary *slot = slot_at(composer, key);
        slot->mark.group_tried = true;
        any_held |= slot->mark.held;
        person_added |= slot->person_added;
        key = slot->next;
    } while (key != first);
    return any_held && !person_added;
}

/* A slot that was empty at the baseline needs no entry: a command fills it. */
static bool take_resimulated(snapshot_composer *composer, slot_key first) {
    slot_offer offer = {.resimulated = true, .items = composer->offered};
    slot_key key = first;
    do {
        const slot_summary *slot = &composer->table.summaries[key];
        const entity_fate unheld = slot->existed ? FATE_INTRODUCED : FATE_COUNT;
        offer_slot(composer, &offer, key, slot->mark.held ? FATE_CARRIED : unheld);
        offer.bits += slot->command_bits;
        key = slot->next;
    } while (key != first);
    return take_offer(composer, &offer);
}

static bool take_whole(snapshot_composer *composer, slot_key first) {
    slot_offer offer = {.items = composer->offered};
    slot_key key = first;
    do {
        offer_whole(composer, &offer, key);
        key = composer->table.summaries[key].next;
    } while (key != first);
    return take_offer(composer, &offer);
}

static bool take_alone(snapshot_composer *composer, slot_key key) {
    slot_offer offer = {.items = composer->offered};
    offer_whole(composer, &offer, key);
    return take_offer(composer, &offer);
}

/* What is wanted from a group that does not fit. Nobody is sent without the boat that they are
 * aboard, and a boat brings as many of its people as fit. */
static void take_from_group(snapshot_composer *composer, slot_key key) {
    slot_key boat = slot_cache_boat(&composer->table, key);
    const bool is_boat = slot_key_kind(boat) == ENTITY_BOAT;
    if ((is_boat && composer->taken[ENTITY_BOAT] >= BROKEN_GROUP_MAX_RANK) ||
        !take_alone(composer, boat) || !is_boat) {
        return;
    }
    composer->broke_a_group = true;
    take_alone(composer, key);
    while ((boat = window_slot_of(&composer->table.window, boat).next_aboard) != NO_SLOT) {
        take_alone(composer, boat);
    }
}

/* Nearly every group is one that the client holds whole, and this is the short way to take it. */
static bool carry(snapshot_composer *composer, slot_key first) {
    slot_summary *summaries = composer->table.summaries;
    uint32_t counts[ENTITY_KIND_COUNT] = {0};
    size_t bits = 0;
    slot_key key = first;
    do {
        const slot_summary *slot = &summaries[key];
        const entity_kind kind = slot_key_kind(key);
        if (slot->mark.serial != composer->serial || !slot->mark.held || slot->mark.group_tried ||
            slot->mark.taken || slot->person_added || slot->command_bits > 0 ||
            composer->taken[kind] + ++counts[kind] > view_capacity(kind)) {
            return false;
        }
        bits += slot->carried.bits;
        key = slot->next;
    } while (key != first);
    if (bits > composer->bits_left) {
        return false;
    }
    composer->bits_left -= bits;
    composer->reserved_bits -= bits;
    do {
        composer->taken[slot_key_kind(key)]++;
        take_item(composer, (offer_item){key, FATE_CARRIED}, true);
        key = summaries[key].next;
    } while (key != first);
    return true;
}

static void take_wanted(snapshot_composer *composer, entity_ref entity) {
    const slot_key key = slot_key_of(entity.kind, entity.id);
    if (composer->taken[entity.kind] == view_capacity(entity.kind) || entity.id == 0) {
        return;
    }
    const slot_summary *slot = slot_at(composer, key);
    if (slot->id != entity.id || slot->mark.taken || carry(composer, key)) {
        return;
    }
    if (slot->mark.group_tried || slot->group_too_large ||
        !((group_can_be_resimulated(composer, key) && take_resimulated(composer, key)) ||
          take_whole(composer, key))) {
        take_from_group(composer, key);
    }
}

static bool has_boat(snapshot_composer *composer, sim_id boat) {
    return slot_at(composer, slot_key_of(ENTITY_BOAT, boat))->mark.taken;
}

/* Those of broken groups, where both ends are in view. */
static void take_loose_ropes(snapshot_composer *composer) {
    const entity_set *states = &present(composer)->states;
    for (uint32_t i = 0; i < states->count[ENTITY_ROPE]; i++) {
        const sim_rope *rope = entity_set_rope(states, i);
        if (has_boat(composer, rope->boat) &&
            (rope->other == 0 || has_boat(composer, rope->other))) {
            take_alone(composer, slot_key_of(ENTITY_ROPE, rope->id));
        }
    }
}

/* ---- The whole ---- */

/* Each entity of the baseline is out until it is taken. */
static void list_held(snapshot_composer *composer, const view_list *baseline) {
    static const uint8_t nothing[1];
    net_snapshot *snapshot = &composer->snapshot;
    snapshot->held_count = snapshot->entry_count = baseline != NULL ? baseline->count : 0;
    composer->reserved_bits = 0;
    slot_cache_prepare(&composer->table, baseline != NULL ? baseline->keys : NULL,
                       snapshot->held_count);
    for (uint32_t i = 0; baseline != NULL && i < baseline->count; i++) {
        slot_summary *slot = slot_cache_of(&composer->table, baseline->keys[i]);
        assert(slot->existed);
        slot->mark = (slot_mark){composer->serial, (uint16_t)i, .held = true};
        snapshot->entries[i].fate = slot->survives ? FATE_OUT : FATE_GONE;
        snapshot->entries[i].coded = (coded_entry){nothing, 0};
        composer->stays[i] = false;
        composer->reserved_bits += entry_bits(composer, baseline->keys[i], FATE_CARRIED);
    }
}

/* The commonest snapshot: nothing has happened to what the client holds but its inputs. */
static bool carry_all(snapshot_composer *composer, const view_list *baseline) {
    const slot_summary *summaries = composer->table.summaries;
    uint64_t hashes = 0;
    bool quiet = composer->reserved_bits <= composer->bits_left;
    for (uint32_t i = 0; quiet && i < baseline->count; i++) {
        const slot_summary *slot = &summaries[baseline->keys[i]];
        quiet = slot->survives && !slot->person_added && slot->command_bits == 0 &&
                slot->carried.data != NULL && summaries[slot->next].mark.serial == composer->serial;
        hashes += slot->hash;
    }
    if (!quiet) {
        return false;
    }
    for (uint32_t i = 0; i < baseline->count; i++) {
        composer->snapshot.entries[i].fate = FATE_CARRIED;
        composer->snapshot.entries[i].coded = summaries[baseline->keys[i]].carried;
        composer->view->keys[i] = baseline->keys[i];
    }
    composer->view->count = baseline->count;
    composer->state_hashes = hashes;
    return true;
}

static void list_commands(snapshot_composer *composer, const withheld_hulls *withheld) {
    net_snapshot *snapshot = &composer->snapshot;
    snapshot->command_count = 0;
    for (uint64_t tick = snapshot->header.since; tick < snapshot->header.tick; tick++) {
        const history_frame *frame = history_at(composer->table.history, tick);
        for (uint32_t i = 0; i < frame->command_count; i++) {
            const slot_key subject = frame->commands[i].subject;
            if (subject == NO_SLOT ? !withheld_has(withheld, frame->commands[i].hull)
                                   : slot_at(composer, subject)->mark.resimulated) {
                snapshot->commands[snapshot->command_count++] = frame->commands[i].wire;
            }
        }
    }
}

/* The baseline is in order already, so only the few newcomers need sorting. */
static void complete_view(snapshot_composer *composer, const view_list *baseline) {
    view_list *view = composer->view;
    uint32_t newcomers = view->count;
    qsort(view->keys, newcomers, sizeof *view->keys, slot_key_compare);
    uint32_t at = view->count += composer->staying;
    for (uint32_t i = baseline != NULL ? baseline->count : 0; i-- > 0;) {
        const slot_key key = baseline->keys[i];
        while (newcomers > 0 && view->keys[newcomers - 1] > key) {
            view->keys[--at] = view->keys[--newcomers];
        }
        if (composer->stays[i]) {
            view->keys[--at] = key;
        }
    }
}

static void start_snapshot(snapshot_composer *composer, const snapshot_order *order,
                           view_list *view) {
    const match_history *history = composer->table.history;
    const uint64_t since = order->header.since;
    slot_cache_cover(&composer->table, order->baseline != NULL ? since : history->tick);
    composer->serial++;
    composer->state_hashes = 0;
    composer->broke_a_group = false;
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        composer->taken[kind] = 0;
    }
    composer->snapshot.header = order->header;
    composer->snapshot.tick_rate = history->tick_rate;
    list_held(composer, order->baseline);
    composer->max_bytes = order->max_bytes;
    composer->bits_left = order->max_bytes * 8 - snapshot_overhead_bits(&composer->snapshot) -
                          history_environment_bits(history, since);
    composer->view = view;

    view->count = composer->staying = 0;
}

static void choose(snapshot_composer *composer, const snapshot_order *order) {
    composer->reserve_limit = 0; /* Nothing is kept from the player's own group. */
    take_wanted(composer, (entity_ref){ENTITY_PERSON, order->header.person});
    composer->reserve_limit = composer->bits_left / RESERVE_SHARE;
    for (uint32_t i = 0; i < order->interest->count; i++) {
        take_wanted(composer, order->interest->items[i]);
    }
    if (composer->broke_a_group) {
        take_loose_ropes(composer);
    }
    complete_view(composer, order->baseline);
}

bool composer_choose(snapshot_composer *composer, const snapshot_order *order, view_list *view) {
    start_snapshot(composer, order, view);
    if (!order->settled || !carry_all(composer, order->baseline)) {
        choose(composer, order);
    }
    return !composer->snapshot.header.overflowed && !composer->broke_a_group;
}

bool composer_steps_any(snapshot_composer *composer, const withheld_hulls *withheld) {
    bool steps = false;
    for (uint32_t i = 0; i < withheld->count && !steps; i++) {
        steps = slot_at(composer, slot_key_of(ENTITY_BOAT, withheld->boats[i]))->mark.resimulated;
    }
    return steps;
}

void composer_write(snapshot_composer *composer, const sim_world *world,
                    const withheld_hulls *withheld, net_message *message) {
    net_snapshot *snapshot = &composer->snapshot;
    const uint64_t environment_hash =
        withheld->count > 0
            ? environment_hash_without(world_environment(world), withheld->boats, withheld->count)
            : present(composer)->environment_hash;
    list_commands(composer, withheld);
    snapshot->hash = snapshot_hash(&snapshot->header, environment_hash, composer->state_hashes);
    message->channel = CHANNEL_UNRELIABLE;
    message->size = snapshot_write(snapshot, message->data, composer->max_bytes);
    assert(message->size > 0);
}
