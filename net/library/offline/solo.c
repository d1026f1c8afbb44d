#include "net/library/offline/solo.h"

#include "net/protocol/press.h"
#include "sim/query/query.h"

#include <string.h>

static bool apply(const solo_match *match, const sim_command *command, sim_problem *problem) {
    const bool applied = world_apply(match->world, command, problem);
    if (applied) {
        twr_journal_command(match->journal, command);
    }
    return applied;
}

static sim_id find_own(const solo_match *match, entity_kind kind) {
    const sim_level *level = world_level(match->world);
    sim_id own = 0;
    for (uint32_t i = 0; i < world_count(match->world, kind); i++) {
        const entity_ref entity = {kind, world_id_at(match->world, kind, i)};
        if (entity.id != id_of_placed(id_slot(entity.id)) &&
            strcmp(twr_names_find(&match->journal->names, level, entity), match->name) == 0) {
            own = entity.id;
        }
    }
    return own;
}

/* The one that it replaces is taken away, so that wrecks never fill the world. */
static bool give_boat(solo_match *match, const spawn_desc *spawn, sim_problem *problem) {
    sim_command command = command_make(COMMAND_REMOVE);
    command.as.remove.boat = match->own_boat;
    if (match->own_boat != 0 && !world_boat_has_crew(match->world, match->own_boat)) {
        apply(match, &command, NULL);
    }
    if (!decide_launch(match->world, spawn, &command)) {
        return problem_set(problem, "",
                           "there is no room, or no free water, for the player's boat");
    }
    memcpy(command.as.spawn.name, match->name, sizeof match->name);
    match->own_boat = (sim_id)command.as.spawn.boat;
    const sim_command seat =
        decide_helm_seat(world_level(match->world), match->person, match->own_boat, spawn->class);
    return apply(match, &command, problem) && apply(match, &seat, problem);
}

bool solo_join(solo_match *match, sim_problem *problem) {
    match->person = find_own(match, ENTITY_PERSON);
    if (match->person != 0) {
        match->last_boat = match->own_boat = find_own(match, ENTITY_BOAT);
        return true;
    }
    const level_desc *level = level_describe(world_level(match->world));
    const spawn_desc spawn = level->spawns.count > 0
                                 ? level->spawns.items[0]
                                 : (spawn_desc){.class = UNSET, .at = {0, UNSET, 0}};
    match->person = decide_id(match->world, ENTITY_PERSON);
    sim_command add = command_make(COMMAND_ADD_PERSON);
    add.as.add_person = (add_person_command){.person = match->person, .heading = spawn.heading};
    memcpy(add.as.add_person.at, spawn.at, sizeof spawn.at);
    memcpy(add.as.add_person.name, match->name, sizeof match->name);
    if (match->person == 0) {
        return problem_set(problem, "", "there is no room for another person");
    }
    if (!apply(match, &add, problem) ||
        (given(spawn.class) && !give_boat(match, &spawn, problem))) {
        return false;
    }
    solo_tick(match, (sim_input){0}, NULL);
    return true;
}

static void respawn(solo_match *match, const level_desc *level) {
    for (uint32_t i = 0; i < level->spawns.count; i++) {
        const spawn_desc *spawn = &level->spawns.items[i];
        if (given(spawn->class) && give_boat(match, spawn, NULL)) {
            return;
        }
    }
}

static void replace_sunk_boat(solo_match *match, const sim_person *person) {
    const level_desc *level = level_describe(world_level(match->world));
    const uint64_t tick = world_tick(match->world);
    match->last_boat = person->boat != 0 ? person->boat : match->last_boat;
    sim_boat boat;
    if (!world_get_boat(match->world, match->last_boat, &boat) || (boat.flags & BOAT_SUNK) == 0) {
        match->respawn_tick = 0;
    } else if (match->respawn_tick == 0) {
        match->respawn_tick =
            tick + (uint64_t)(level->respawn_seconds * level->tick_rate / DECIMAL_ONE);
    } else if (tick >= match->respawn_tick) {
        match->respawn_tick = 0;
        respawn(match, level);
    }
}

void solo_tick(solo_match *match, sim_input input, const press_button *press) {
    sim_person person;
    if (world_get_person(match->world, match->person, &person)) {
        replace_sunk_boat(match, &person);
    }
    sim_command command;
    if (press != NULL && press_decide(match->world, match->person, *press, &command)) {
        apply(match, &command, NULL);
    }
    if (world_get_person(match->world, match->person, &person) &&
        !input_equal(input, person_input(&person))) {
        world_set_input(match->world, match->person, input);
        twr_journal_input(match->journal, match->person, input);
    }
    world_step(match->world);
    twr_journal_step(match->journal, match->world, world_hash(match->world));
}
