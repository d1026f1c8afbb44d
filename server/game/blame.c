#include "server/game/blame.h"

#include "net/protocol/slots.h"
#include "sim/query/query.h"
#include "sim/step/decide.h"

typedef struct blame_entry {
    sim_id boat;
    harm_culprit culprit;
    uint64_t tick;
} blame_entry;

void blame_free(blame_book *book) {
    free(book->entries);
}

/* That of its slot, which may be another boat's. Null without memory. */
static blame_entry *entry_of(blame_book *book, sim_id boat) {
    blame_entry *entries = slots_reach(book->entries, &book->slots, id_slot(boat), sizeof *entries);
    if (entries == NULL) {
        return NULL;
    }
    book->entries = entries;
    return &entries[id_slot(boat)];
}

static void enter(blame_book *book, const sim_world *world, sim_id boat, harm_culprit culprit) {
    blame_entry *entry = entry_of(book, boat);
    if (entry == NULL) {
        return;
    }
    const uint64_t lasting = BLAME_SECONDS * (uint64_t)level_tick_rate(world_level(world));
    if (culprit.person != 0 || culprit.boat != 0 || world_tick(world) - entry->tick > lasting) {
        *entry = (blame_entry){boat, culprit, world_tick(world)};
    }
}

void blame_note(blame_book *book, const sim_world *world, sim_id boat, harm_culprit culprit) {
    sim_boat state;
    if (world_get_boat(world, boat, &state) && state.health > 0) {
        enter(book, world, boat, culprit);
    }
}

static void note_impact(blame_book *book, const sim_world *world, const sim_event *impact,
                        sim_id victim, sim_id other) {
    sim_boat boat;
    if (!world_get_boat(world, victim, &boat) ||
        decimal_from_fixed(impact->speed, 16) <=
            world_class_of(world, &boat)->desc->safe_impact_speed ||
        (boat.flags & BOAT_WRECKED) != 0) {
        return;
    }
    harm_culprit culprit = {.boat = other};
    if (world_get_boat(world, other, &boat)) {
        const sim_command helm = decide_helm_seat(world, 0, other, boat.class);
        culprit.person = world_seat_occupant(world, other, (uint32_t)helm.as.seat.seat);
    }
    enter(book, world, victim, culprit);
}

void blame_note_step(blame_book *book, const sim_world *world) {
    uint32_t count = 0;
    const sim_event *events = world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].type == EVENT_IMPACT) {
            note_impact(book, world, &events[i], events[i].boat, events[i].other);
            note_impact(book, world, &events[i], events[i].other, events[i].boat);
        }
    }
}

harm_culprit blame_find(const blame_book *book, sim_id boat) {
    const uint32_t slot = id_slot(boat);
    return slot < book->slots && book->entries[slot].boat == boat ? book->entries[slot].culprit
                                                                  : (harm_culprit){0};
}

void blame_save(const blame_book *book, byte_writer *writer) {
    for (uint32_t slot = 0; slot < book->slots; slot++) {
        const blame_entry *entry = &book->entries[slot];
        if (entry->boat != 0) {
            bytes_put_varint(writer, (uint64_t)entry->boat);
            bytes_put_varint(writer, (uint64_t)entry->culprit.person);
            bytes_put_varint(writer, (uint64_t)entry->culprit.boat);
            bytes_put_varint(writer, entry->tick);
        }
    }
    bytes_put_varint(writer, 0);
}

bool blame_restore(blame_book *book, byte_reader *reader) {
    for (sim_id boat; (boat = id_read(reader)) != 0;) {
        blame_entry *entry = entry_of(book, boat);
        if (entry == NULL) {
            return false;
        }
        entry->boat = boat;
        entry->culprit.person = id_read(reader);
        entry->culprit.boat = id_read(reader);
        entry->tick = bytes_get_varint(reader);
    }
    return true;
}
