#include "sim/past/1/stages.h"

#include "sim/past/1/class.h"
#include "sim/past/1/contact.h"
#include "sim/past/1/deck.h"
#include "sim/past/1/forces.h"
#include "sim/past/1/press.h"
#include "sim/past/1/walk.h"
#include "sim/past/1/water.h"

const sim_stages *physics1_stages(void) {
    static const sim_stages stages = {
        .compile_class = physics1_compile_class,
        .decide_use = physics1_press_use,
        .decide_jump = physics1_press_jump,
        .find_deck = physics1_find_deck,
        .note_move = physics1_note_move,
        .weigh_crews = physics1_weigh_crews,
        .sample_water = physics1_sample_water,
        .apply_forces = physics1_apply_forces,
        .step_people = physics1_step_people,
        .resolve_contacts = physics1_resolve_contacts,
        .abandon_boat = physics1_abandon_boat,
        .migrate_level = physics1_migrate_classes,
        .migrate_world = physics1_migrate_groundings,
    };
    return &stages;
}
