/* The commands that build, as a match gives them: with its own ids, and at a limited rate. */
#include "net/match/match_state.h"

#include "sim/level/level_check.h"
#include "sim/step/decide.h"

#include <string.h>

static bool take_turn(rate_limit *limit, const server_match *match, sim_problem *problem) {
    /* A zeroed limit is a fresh one, so its clock must not start at 0. */
    if (rate_limit_take(limit, 1 + match_seconds(match), MATCH_EDITS_PER_SECOND,
                        MATCH_EDITS_PER_SECOND)) {
        return true;
    }
    problem_set(problem, "", "a match takes at most %d edits a second: try again later",
                MATCH_EDITS_PER_SECOND);
    return problem_set_transient(problem, true);
}

/* Each id is spent at once, so that the next is another. */
static void choose_part_ids(server_match *match, build_command *build) {
    for (uint32_t i = 0; i < build->parts.count; i++) {
        const sim_id part = match_choose_id(match, TARGET_BOAT);
        generations_spend(&match->generations, TARGET_BOAT, part);
        build->parts.items[i].boat = part;
    }
}

static void hand_down(server_match *match, const build_command *build) {
    for (uint32_t i = 0; i < build->parts.count; i++) {
        const boat_record *whole = fleet_record_of(match, (sim_id)build->boat);
        boat_record *part = fleet_record_of(match, (sim_id)build->parts.items[i].boat);
        part->made_for = whole->made_for;
        part->owner_is_away = whole->owner_is_away;
        part->must_stay = whole->must_stay;
        part->abandoned = whole->abandoned;
        part->derelict_tick = whole->derelict_tick;
        memcpy(part->owner, whole->owner, sizeof part->owner);
        sight_hand_down(match, whole->boat, part->boat);
    }
}

static bool apply_edit(server_match *match, sim_command *command, sim_problem *problem) {
    build_command *build = &command->as.build;
    if (!decide_build(match->world, build, problem)) {
        return false;
    }
    if (build->parts.count > 0 &&
        !sight_has_room_for_parts(match, (sim_id)build->boat, build->parts.count)) {
        return problem_set(problem, "remove",
                           "would cut a part off a hidden boat, and at most %d may be hidden",
                           VISIBILITY_MAX_BOATS);
    }
    choose_part_ids(match, build);
    if (!match_apply(match, command, problem)) {
        return false;
    }
    hand_down(match, build);
    return true;
}

/* Only an edit that is made counts toward the rate. */
bool match_edit(server_match *match, sim_command *command, sim_problem *problem) {
    const bool is_decided = command->type != COMMAND_BUILD || command->as.build.lays_down != 0;
    rate_limit spent = match->editing;
    const bool applied =
        take_turn(&spent, match, problem) &&
        (is_decided ? match_apply(match, command, problem) : apply_edit(match, command, problem));
    match->editing = applied ? spent : match->editing;
    return applied;
}

bool match_spawn_built(server_match *match, const sim_command *spawn, const decimal corner[3],
                       command_body blocks, sim_problem *problem) {
    const sim_id boat = (sim_id)spawn->as.spawn.boat;
    sim_command hull = command_lay_down(boat, spawn->as.spawn.class, corner, blocks);
    if (!level_check_place(match->desc.level, spawn->as.spawn.at, "at", problem) ||
        !match_edit(match, &hull, problem)) {
        return false;
    }
    if (match_apply(match, spawn, problem)) {
        return true;
    }
    match_apply(match, &(sim_command){COMMAND_REMOVE, .as.remove = {boat}}, NULL);
    return false;
}
