/* A version of the physics, as a table of its stages. sim/step/physics.c has the table of the
 * newest version, and sim/past/ the stages of each older version that the next one replaced. */
#ifndef SIM_STATE_STAGES_H
#define SIM_STATE_STAGES_H

#include "sim/level/compiled_class.h"
#include "sim/state/world.h"

struct sea_block;

/* clang-format off */
#define STAGES(X) \
    X(bool, compile_class,    (compiled_class *, class_desc *, uint32_t tick_rate, sim_problem *)) \
    X(bool, decide_use,       (const sim_world *, sim_id person, sim_command *)) \
    X(bool, decide_jump,      (const sim_world *, sim_id person, sim_command *)) \
    X(bool, set_input,        (sim_world *, sim_id person, sim_input)) \
    /* Parts of commands. */ \
    X(bool, find_deck,        (const sim_world *, const sim_person *, uint32_t boat, const stand_command *, vec3 *feet)) \
    X(void, note_move,        (sim_world *, uint32_t boat, command_type by)) \
    /* The step, in order. */ \
    X(void, weigh_crews,      (sim_world *)) \
    X(void, sample_water,     (const sim_world *, uint32_t block, struct sea_block *)) \
    X(void, apply_forces,     (sim_world *, uint32_t block, struct sea_block *)) \
    X(void, drive_wheels,     (sim_world *, uint32_t block, const struct sea_block *)) \
    X(void, step_people,      (sim_world *)) \
    X(void, prepare_ropes,    (sim_world *)) \
    X(void, resolve_contacts, (sim_world *)) \
    X(void, integrate,        (sim_world *, uint32_t block)) \
    X(void, abandon_boat,     (sim_world *, uint32_t boat))

/* NOLINTBEGIN(bugprone-macro-parentheses): these arguments are names and types. */
#define STAGE_MEMBER(result, name, parameters) result (*name) parameters;
#define APPLY_MEMBER(upper, name, type, ...) bool (*name)(sim_world *, const type *, sim_problem *);
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

/* In the table of an older version, a stage that is null is the same as in the next version. */
typedef struct sim_stages {
    STAGES(STAGE_MEMBER)

    /* A function for each command. */
    struct {
        COMMANDS(APPLY_MEMBER)
    } apply;

    /* These two take a save to the next version, and either may be null if it has nothing to do.
     * The first edits the level's description before the next version compiles it. The second gets
     * a world of that level with the old state, in which the next version's fields are still 0. */
    void (*migrate_level)(level_desc *desc);
    void (*migrate_world)(sim_world *world);
} sim_stages;

#endif
