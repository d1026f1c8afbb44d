#include "net/replication/values.h"

#include "net/protocol/slots.h"

#include <string.h>

void values_free(value_board *board) {
    for (int kind = 0; kind < VALUE_KINDS; kind++) {
        free(board->sheets[kind]);
    }
}

static value_sheet *sheet_in(const value_board *board, entity_kind kind, uint32_t slot) {
    return slot < board->slots[kind] ? &board->sheets[kind][slot] : NULL;
}

const value_sheet *values_find(const value_board *board, entity_ref entity) {
    const value_sheet *sheet = sheet_in(board, entity.kind, id_slot(entity.id));
    return sheet != NULL && sheet->id == entity.id ? sheet : NULL;
}

static void note_change(value_board *board, entity_kind kind, uint32_t slot) {
    value_sheet *sheets = board->sheets[kind], *sheet = &sheets[slot];
    uint32_t *head = &board->newest[kind];
    sheet->newest = ++board->revision;
    if (*head == slot + 1) {
        return;
    }
    if (sheet->newer != 0) {
        sheets[sheet->newer - 1].older = sheet->older;
    }
    if (sheet->older != 0) {
        sheets[sheet->older - 1].newer = sheet->newer;
    }
    if (*head != 0) {
        sheets[*head - 1].newer = slot + 1;
    }
    sheet->older = *head;
    sheet->newer = 0;
    *head = slot + 1;
}

bool values_set(value_board *board, entity_ref entity, uint32_t index, int32_t value,
                bool is_private) {
    value_sheet *sheets = slots_reach(board->sheets[entity.kind], &board->slots[entity.kind],
                                      id_slot(entity.id), sizeof *sheets);
    if (sheets == NULL) {
        return false;
    }
    board->sheets[entity.kind] = sheets;
    value_sheet *sheet = &sheets[id_slot(entity.id)];
    if (sheet->id != entity.id) {
        *sheet = (value_sheet){
            .id = entity.id, .newest = sheet->newest, .older = sheet->older, .newer = sheet->newer};
    }
    sheet->private_mask =
        (uint8_t)((sheet->private_mask & ~(1U << index)) | (unsigned)is_private << index);
    for (int audience = 0; audience < AUDIENCE_COUNT; audience++) {
        const int32_t seen = is_private && audience == AUDIENCE_PUBLIC ? 0 : value;
        if (sheet->values[audience][index] != seen) {
            sheet->values[audience][index] = seen;
            note_change(board, entity.kind, id_slot(entity.id));
            sheet->changed[audience][index] = board->revision;
        }
    }
    return true;
}

/* ---- Saving: for each sheet, an entry and the mask of what is private ---- */

void values_save(const value_board *board, const sim_world *world, byte_writer *writer) {
    for (entity_kind kind = 0; (int)kind < VALUE_KINDS; kind++) {
        for (uint32_t slot = 0; slot < board->slots[kind]; slot++) {
            const value_sheet *sheet = &board->sheets[kind][slot];
            if (world_find(world, kind, sheet->id) >= 0) {
                values_entry entry = {.kind = kind, .id = sheet->id, .mask = UINT8_MAX};
                memcpy(entry.values, sheet->values[AUDIENCE_OWNER], sizeof entry.values);
                values_entry_write(&entry, writer);
                bytes_put_le(writer, sheet->private_mask, 1);
            }
        }
    }
}

bool values_restore(value_board *board, byte_reader *reader) {
    bool ok = true;
    while (ok && bytes_left(reader) > 0) {
        values_entry entry;
        ok = values_entry_read(&entry, reader);
        const uint64_t private_mask = bytes_get_le(reader, 1);
        for (uint32_t i = 0; ok && i < TW_VALUE_COUNT; i++) {
            ok = values_set(board, (entity_ref){entry.kind, entry.id}, i, entry.values[i],
                            private_mask >> i & 1);
        }
    }
    return ok && !reader->failed;
}

/* ---- Telling ---- */

typedef struct telling {
    const value_order *order;
    uint64_t told;
    net_message message;
} telling;

static void flush(telling *t) {
    if (t->message.size > 1) {
        t->order->send(t->order->context, &t->message);
    }
    t->message.size = 1;
}

static void tell_sheet(telling *t, entity_kind kind, const value_sheet *sheet, bool is_owner,
                       bool afresh) {
    if (sheet == NULL || sheet->newest <= (afresh ? 0 : t->told) ||
        world_find(t->order->world, kind, sheet->id) < 0) {
        return;
    }
    const value_audience audience = is_owner ? AUDIENCE_OWNER : AUDIENCE_PUBLIC;
    values_entry entry = {.kind = kind, .id = sheet->id, .afresh = afresh};
    memcpy(entry.values, sheet->values[audience], sizeof entry.values);
    for (int i = 0; i < TW_VALUE_COUNT; i++) {
        const bool is_news = afresh ? entry.values[i] != 0 : sheet->changed[audience][i] > t->told;
        entry.mask |= (uint8_t)(is_news << i);
    }
    if (entry.mask == 0 && !afresh) {
        return;
    }
    if (t->message.size + VALUES_ENTRY_MAX_BYTES > MESSAGE_MIN_LIMIT) {
        flush(t);
    }
    byte_writer writer = {t->message.data, sizeof t->message.data, t->message.size};
    values_entry_write(&entry, &writer);
    t->message.size = writer.size;
}

static void tell_all(telling *t, const value_board *board, entity_kind kind, sim_id own) {
    for (uint32_t at = board->newest[kind]; at != 0; at = board->sheets[kind][at - 1].older) {
        const value_sheet *sheet = &board->sheets[kind][at - 1];
        if (sheet->newest <= t->told) {
            break;
        }
        tell_sheet(t, kind, sheet, sheet->id == own, false);
    }
}

/* A boat is told afresh when it comes into view, and when the reader boards or leaves it. */
static void tell_view(telling *t, const value_board *board, value_reader *reader) {
    const view_list *view = t->order->view;
    const value_reader before = *reader;
    sim_person person = {0};
    world_get_person(t->order->world, t->order->person, &person);
    reader->aboard = person.boat;
    reader->boat_count = 0;
    for (uint32_t i = 0, known = 0; i < view->count && reader->boat_count < VIEW_MAX_BOATS; i++) {
        const slot_key key = view->keys[i];
        if (slot_key_kind(key) != ENTITY_BOAT) {
            continue;
        }
        reader->boats[reader->boat_count++] = key;
        while (known < before.boat_count && before.boats[known] < key) {
            known++;
        }
        const value_sheet *sheet = sheet_in(board, ENTITY_BOAT, key % ID_SLOTS);
        if (sheet != NULL) {
            const bool was_seen = known < before.boat_count && before.boats[known] == key;
            const bool is_owner = sheet->id == reader->aboard;
            tell_sheet(t, ENTITY_BOAT, sheet, is_owner,
                       !was_seen || is_owner != (sheet->id == before.aboard));
        }
    }
}

void values_tell(const value_board *board, value_reader *reader, const value_order *order) {
    telling t = {order, reader->revision, {CHANNEL_RELIABLE, 1, {MESSAGE_VALUES}}};
    tell_all(&t, board, ENTITY_PERSON, order->person);
    if (order->view == NULL) {
        tell_all(&t, board, ENTITY_BOAT, 0);
    } else if (board->newest[ENTITY_BOAT] > 0) {
        tell_view(&t, board, reader);
    }
    flush(&t);
    reader->revision = board->revision;
}
