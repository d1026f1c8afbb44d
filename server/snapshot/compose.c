#include "server/snapshot/compose.h"

#include "server/snapshot/window.h"

#include <assert.h>
#include <stdlib.h>

enum {
    /* A boat whose group does not fit must be given whole in every snapshot. Behind this many
     * nearer boats that is not worth its price, and it is left out of view. */
    BROKEN_GROUP_MAX_RANK = VIEW_MAX_BOATS * 3 / 4,
};

/* What the snapshot in hand has made of a slot. */
typedef struct slot_mark {
    uint64_t serial;
    uint32_t entry; /* If it is held. */
    bool held, taken, in_cast;
    bool stays;       /* It is held, and will be afterward. */
    bool group_tried; /* On the group's root. */
} slot_mark;

/* A slot that is about to be taken, and the entry that it needs, if any. */
typedef struct offer_item {
    slot_key key;
    bool has_entry;
    snapshot_entry entry;
} offer_item;

/* Slots that go into the snapshot together or not at all. */
typedef struct slot_offer {
    bool in_cast;
    size_t bits;
    uint32_t count;
    offer_item items[VIEW_MAX_ENTITIES];
} slot_offer;

struct snapshot_composer {
    match_history *history;
    history_window window;
    uint64_t serial;
    slot_mark *marks;

    const entity_set *then, *now;
    size_t bits_left;
    uint32_t taken[ENTITY_KIND_COUNT];
    uint64_t state_hashes;
    view_list *view; /* Only its newcomers, until the end. */
    uint32_t staying;
    slot_offer offer;
    net_snapshot snapshot;
};

snapshot_composer *composer_create(match_history *history) {
    snapshot_composer *composer = calloc(1, sizeof *composer);
    if (composer == NULL) {
        return NULL;
    }
    composer->history = history;
    composer->marks = calloc(SLOT_KEY_COUNT, sizeof *composer->marks);
    if (composer->marks == NULL || !window_init(&composer->window)) {
        composer_destroy(composer);
        return NULL;
    }
    return composer;
}

void composer_destroy(snapshot_composer *composer) {
    if (composer != NULL) {
        window_free(&composer->window);
        free(composer->marks);
        free(composer);
    }
}

static slot_mark *mark_of(snapshot_composer *composer, slot_key key) {
    slot_mark *mark = &composer->marks[key];
    if (mark->serial != composer->serial) {
        *mark = (slot_mark){.serial = composer->serial};
    }
    return mark;
}

static int32_t index_in(const entity_set *states, slot_key key) {
    return entity_set_find_slot(states, slot_key_kind(key), key % ID_SLOTS);
}

static const int32_t *state_in(const entity_set *states, slot_key key) {
    const int32_t index = index_in(states, key);
    return index >= 0 ? entity_set_at(states, slot_key_kind(key), (uint32_t)index) : NULL;
}

/* ---- Offers ---- */

static void start_offer(snapshot_composer *composer, bool in_cast) {
    composer->offer.in_cast = in_cast;
    composer->offer.bits = composer->offer.count = 0;
}

static void offer_slot(snapshot_composer *composer, slot_key key, const snapshot_entry *entry) {
    slot_offer *offer = &composer->offer;
    offer_item *item = &offer->items[offer->count++];
    *item = (offer_item){.key = key, .has_entry = entry != NULL};
    if (entry != NULL) {
        item->entry = *entry;
        offer->bits += snapshot_entry_bits(&composer->snapshot, entry);
    }
}

/* A slot that was empty at the baseline needs no entry: a command fills it. */
static void offer_in_cast(snapshot_composer *composer, slot_key key) {
    const window_slot slot = window_slot_of(&composer->window, key);
    const snapshot_entry entry = {
        .kind = slot_key_kind(key),
        .fate = mark_of(composer, key)->held ? FATE_CARRIED : FATE_INTRODUCED,
        .then = state_in(composer->then, key),
        .changes = slot.changes,
    };
    offer_slot(composer, key, entry.then != NULL ? &entry : NULL);
    composer->offer.bits += slot.command_bits;
}

static void offer_whole(snapshot_composer *composer, slot_key key) {
    snapshot_entry entry = {slot_key_kind(key), FATE_NEW, .now = state_in(composer->now, key)};
    const slot_mark *mark = mark_of(composer, key);
    if (entry.now == NULL || mark->taken) {
        return;
    }
    if (mark->held && *composer->snapshot.entries[mark->entry].then == *entry.now) {
        entry.fate = FATE_RESENT;
        entry.then = composer->snapshot.entries[mark->entry].then;
    }
    offer_slot(composer, key, &entry);
}

static void take_item(snapshot_composer *composer, const offer_item *item) {
    net_snapshot *snapshot = &composer->snapshot;
    const entity_kind kind = slot_key_kind(item->key);
    slot_mark *mark = mark_of(composer, item->key);
    mark->taken = true;
    mark->in_cast = composer->offer.in_cast;
    composer->taken[kind]++;
    if (item->has_entry) {
        const bool held = item->entry.fate < FATE_INTRODUCED;
        snapshot->entries[held ? mark->entry : snapshot->entry_count++] = item->entry;
    }
    const int32_t index = index_in(composer->now, item->key);
    if (index >= 0) {
        composer->state_hashes += composer->history->hashes[kind][index];
        mark->stays = mark->held;
        composer->staying += mark->held;
        if (!mark->held) {
            composer->view->keys[composer->view->count++] = item->key;
        }
    }
}

/* False if the view or the packet has no room for it. */
static bool take_offer(snapshot_composer *composer) {
    const slot_offer *offer = &composer->offer;
    uint32_t added[ENTITY_KIND_COUNT] = {0};
    for (uint32_t i = 0; i < offer->count; i++) {
        const entity_kind kind = slot_key_kind(offer->items[i].key);
        if (composer->taken[kind] + ++added[kind] > view_capacity(kind)) {
            return false;
        }
    }
    if (offer->bits > composer->bits_left) {
        composer->snapshot.header.overflowed = true;
        return false;
    }
    composer->bits_left -= offer->bits;
    for (uint32_t i = 0; i < offer->count; i++) {
        take_item(composer, &offer->items[i]);
    }
    return true;
}

/* ---- Choosing ---- */

/* A group that the client has no part of is cheaper to give as it is now. */
static bool group_can_be_cast(snapshot_composer *composer, slot_key first) {
    bool any_held = false;
    slot_key key = first;
    do {
        if (window_slot_of(&composer->window, key).person_added) {
            return false;
        }
        any_held = any_held || mark_of(composer, key)->held;
        key = partition_next(&composer->window.groups, key);
    } while (key != first);
    return any_held;
}

static bool take_members(snapshot_composer *composer, slot_key first, bool in_cast) {
    start_offer(composer, in_cast);
    slot_key key = first;
    do {
        (in_cast ? offer_in_cast : offer_whole)(composer, key);
        key = partition_next(&composer->window.groups, key);
    } while (key != first);
    return take_offer(composer);
}

static bool take_group(snapshot_composer *composer, slot_key key) {
    const slot_partition *groups = &composer->window.groups;
    slot_mark *root = mark_of(composer, partition_root(groups, key));
    if (root->group_tried || partition_size(groups, key) > VIEW_MAX_ENTITIES) {
        return false;
    }
    root->group_tried = true;
    return (group_can_be_cast(composer, key) && take_members(composer, key, true)) ||
           take_members(composer, key, false);
}

static bool take_alone(snapshot_composer *composer, slot_key key) {
    start_offer(composer, false);
    offer_whole(composer, key);
    return take_offer(composer);
}

/* `first_aboard` goes ahead of the rest of a crew, or is NO_SLOT. */
static void take_entity(snapshot_composer *composer, slot_key key, slot_key first_aboard) {
    const bool is_boat = slot_key_kind(key) == ENTITY_BOAT;
    if (mark_of(composer, key)->taken || take_group(composer, key) ||
        (is_boat && composer->taken[ENTITY_BOAT] >= BROKEN_GROUP_MAX_RANK) ||
        !take_alone(composer, key) || !is_boat) {
        return;
    }
    if (first_aboard != NO_SLOT) {
        take_alone(composer, first_aboard);
    }
    while ((key = window_slot_of(&composer->window, key).next_aboard) != NO_SLOT) {
        take_alone(composer, key);
    }
}

/* Nobody is sent without the boat that they sit in. */
static void take_wanted(snapshot_composer *composer, entity_ref entity) {
    const int32_t *state = entity_set_get(composer->now, entity.kind, entity.id);
    if (state == NULL) {
        return;
    }
    const slot_key key = slot_key_of(entity.kind, entity.id);
    const sim_id boat = entity.kind == ENTITY_PERSON ? ((const sim_person *)state)->boat : 0;
    if (boat != 0) {
        take_entity(composer, slot_key_of(ENTITY_BOAT, boat), key);
    } else {
        take_entity(composer, key, NO_SLOT);
    }
}

/* ---- The whole ---- */

/* Each entity of the baseline is out until it is taken. */
static void list_held(snapshot_composer *composer, const view_list *baseline) {
    net_snapshot *snapshot = &composer->snapshot;
    snapshot->held_count = snapshot->entry_count = baseline != NULL ? baseline->count : 0;
    for (uint32_t i = 0; baseline != NULL && i < baseline->count; i++) {
        const slot_key key = baseline->keys[i];
        const entity_kind kind = slot_key_kind(key);
        const int32_t *then = state_in(composer->then, key);
        assert(then != NULL);
        const bool exists = entity_set_find(composer->now, kind, *then) >= 0;
        snapshot->entries[i] = (snapshot_entry){kind, exists ? FATE_OUT : FATE_GONE, .then = then};
        mark_of(composer, key)->held = true;
        composer->marks[key].entry = i;
    }
}

static void list_commands(snapshot_composer *composer) {
    net_snapshot *snapshot = &composer->snapshot;
    snapshot->command_count = 0;
    for (uint64_t tick = snapshot->header.since; tick < snapshot->header.tick; tick++) {
        const history_frame *frame = history_at(composer->history, tick);
        for (uint32_t i = 0; i < frame->command_count; i++) {
            const slot_key subject = frame->commands[i].subject;
            if (subject == NO_SLOT || mark_of(composer, subject)->in_cast) {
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
        if (composer->marks[key].stays) {
            view->keys[--at] = key;
        }
    }
}

static void start_snapshot(snapshot_composer *composer, const snapshot_order *order,
                           view_list *view) {
    match_history *history = composer->history;
    const uint64_t since = order->header.since;
    window_cover(&composer->window, history, order->baseline != NULL ? since : history->tick);
    composer->serial++;
    composer->then = &history_at(history, since)->states;
    composer->now = &history_at(history, history->tick)->states;
    composer->state_hashes = 0;
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        composer->taken[kind] = 0;
    }
    composer->snapshot.header = order->header;
    composer->snapshot.tick_rate = history->tick_rate;
    list_held(composer, order->baseline);
    composer->bits_left = order->max_bytes * 8 - snapshot_overhead_bits(&composer->snapshot) -
                          history_environment_bits(history, since);
    composer->view = view;
    view->tick = history->tick;
    view->count = composer->staying = 0;
}

void composer_write(snapshot_composer *composer, const snapshot_order *order, net_message *message,
                    view_list *view) {
    start_snapshot(composer, order, view);
    take_wanted(composer, (entity_ref){ENTITY_PERSON, order->header.person});
    for (uint32_t i = 0; i < order->interest->count; i++) {
        take_wanted(composer, order->interest->items[i].entity);
    }
    list_commands(composer);
    complete_view(composer, order->baseline);

    composer->snapshot.hash =
        snapshot_hash(&order->header, composer->history->environment_hash, composer->state_hashes);
    message->channel = CHANNEL_UNRELIABLE;
    message->size = snapshot_write(&composer->snapshot, message->data, order->max_bytes);
    assert(message->size > 0);
}
