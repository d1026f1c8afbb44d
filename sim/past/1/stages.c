#include "sim/past/1/stages.h"

#include "sim/past/1/contact.h"
#include "sim/past/1/deck.h"
#include "sim/past/1/press.h"
#include "sim/past/1/walk.h"
#include "sim/past/1/water.h"

const sim_stages *physics1_stages(void) {
    static const sim_stages stages = {
        .decide_use = physics1_press_use,
        .decide_jump = physics1_press_jump,
        .find_deck = physics1_find_deck,
        .note_move = physics1_note_move,
        .sample_water = physics1_sample_water,
        .step_people = physics1_step_people,
        .resolve_contacts = physics1_resolve_contacts,
        .abandon_boat = physics1_abandon_boat,
        .migrate_world = physics1_migrate_groundings,
    };
    return &stages;
}
