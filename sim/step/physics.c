#include "sim/step/physics.h"

#include "sim/command/apply.h"
#include "sim/contact/stage.h"
#include "sim/hull/load.h"
#include "sim/hull/sample_water.h"
#include "sim/hull/stages.h"
#include "sim/hull/wheels.h"
#include "sim/past/1/stages.h"
#include "sim/people/crew.h"
#include "sim/people/deck.h"
#include "sim/people/jump.h"
#include "sim/people/press.h"
#include "sim/people/walk.h"
#include "sim/rope/rope.h"

#define NEWEST_APPLY(upper, name, ...) .name = apply_##name,

static const sim_stages newest = {
    .compile_class = class_compile,
    .decide_use = press_use,
    .decide_jump = jump_decide,
    .set_input = crew_set_input,
    .find_deck = deck_find,
    .note_move = ropes_note_move,
    .weigh_crews = load_weigh_crews,
    .sample_water = sample_water_block,
    .apply_forces = hull_apply_forces,
    .drive_wheels = wheels_step,
    .step_people = people_step,
    .prepare_ropes = ropes_prepare,
    .resolve_contacts = contact_step,
    .integrate = hull_integrate,
    .abandon_boat = crew_abandon,
    .apply = {COMMANDS(NEWEST_APPLY)},
};

enum {
    NEWEST_VERSION = 2
};

uint32_t physics_newest(void) {
    return NEWEST_VERSION;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a member's name. */
#define OVERLAY(member) stages->member = older->member != NULL ? older->member : stages->member;
/* NOLINTEND(bugprone-macro-parentheses) */
#define OVERLAY_STAGE(result, name, parameters) OVERLAY(name)
#define OVERLAY_APPLY(upper, name, ...) OVERLAY(apply.name)

static void overlay(sim_stages *stages, const sim_stages *older) {
    STAGES(OVERLAY_STAGE)
    COMMANDS(OVERLAY_APPLY)
    stages->migrate_level = older->migrate_level;
    stages->migrate_world = older->migrate_world;
}

void physics_resolve(const sim_stages *const *tables, uint32_t count, uint32_t version,
                     sim_stages *stages) {
    ASSERT(version >= 1 && version <= count);
    *stages = *tables[count - 1];
    for (uint32_t older = count - 1; older > 0 && older >= version; older--) {
        overlay(stages, tables[older - 1]);
    }
}

void physics_get_stages(uint32_t version, sim_stages *stages) {
    /* From version 1 up. Each table before the newest is in sim/past/. */
    const sim_stages *const versions[NEWEST_VERSION] = {physics1_stages(), &newest};
    physics_resolve(versions, NEWEST_VERSION, version, stages);
}
