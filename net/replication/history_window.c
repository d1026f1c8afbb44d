#include "net/replication/history_window.h"

#include "sim/number/sparse.h"

#include <stdlib.h>

bool window_init(history_window *window) {
    *window = (history_window){.tick = UINT64_MAX};
    window->slots = sparse_allocate(SLOT_KEY_COUNT, sizeof *window->slots);
    return window->slots != NULL && union_find_init(&window->groups);
}

void window_free(history_window *window) {
    free(window->slots);
    union_find_free(&window->groups);
}

window_slot window_slot_of(const history_window *window, slot_key key) {
    return window->slots[key].epoch == window->groups.epoch
               ? window->slots[key]
               : (window_slot){.epoch = window->groups.epoch, .next_aboard = NO_SLOT};
}

static window_slot *edit_slot(history_window *window, slot_key key) {
    window->slots[key] = window_slot_of(window, key);
    return &window->slots[key];
}

static void start_at_present(history_window *window, const match_history *history) {
    window->since = window->tick = history->tick;
    union_find_clear(&window->groups);
    const entity_set *states = &history_at(history, history->tick)->states;
    for (uint32_t i = 0; i < states->count[ENTITY_PERSON]; i++) {
        const sim_person *person = entity_set_person(states, i);
        if (person->boat != 0) {
            const slot_key rider = slot_key_of(ENTITY_PERSON, person->id);
            const slot_key boat = slot_key_of(ENTITY_BOAT, person->boat);
            union_find_join(&window->groups, boat, rider);
            edit_slot(window, rider)->next_aboard = edit_slot(window, boat)->next_aboard;
            window->slots[boat].next_aboard = rider;
        }
    }
    for (uint32_t i = 0; i < states->count[ENTITY_ROPE]; i++) {
        const sim_rope *rope = entity_set_rope(states, i);
        const slot_key key = slot_key_of(ENTITY_ROPE, rope->id);
        union_find_join(&window->groups, key, slot_key_of(ENTITY_BOAT, rope->boat));
        if (rope->other != 0) {
            union_find_join(&window->groups, key, slot_key_of(ENTITY_BOAT, rope->other));
        }
    }
}

static void add_earlier_frame(history_window *window, history_frame *frame) {
    for (uint32_t i = 0; i < frame->link_count; i++) {
        union_find_join(&window->groups, frame->links[i].a, frame->links[i].b);
    }
    for (uint32_t i = 0; i < frame->change_count; i++) {
        input_change *change = &frame->changes[i];
        window_slot *slot = edit_slot(window, slot_key_of(ENTITY_PERSON, change->person));
        change->next = slot->changes;
        slot->changes = change;
    }
    for (uint32_t i = 0; i < frame->command_count; i++) {
        const frame_command *command = &frame->commands[i];
        if (command->subject != NO_SLOT) {
            window_slot *slot = edit_slot(window, command->subject);
            slot->command_bits += snapshot_command_bits(command->wire.size);
            slot->person_added = slot->person_added || command->adds_person;
        }
    }
}

void window_cover(history_window *window, match_history *history, uint64_t since) {
    if (window->tick != history->tick || window->since < since) {
        start_at_present(window, history);
    }
    while (window->since > since) {
        add_earlier_frame(window, history_at(history, --window->since));
    }
}
