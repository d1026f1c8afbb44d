/* The boats that the match makes for players, and the room for them. */
#include "server/match/match_state.h"

#include "sim/decide/decide.h"
#include "sim/people/crew.h"

static boat_record *record_of(server_match *match, sim_id boat) {
    boat_record *record = &match->boats[id_slot(boat)];
    if (record->boat != boat) {
        *record = (boat_record){.boat = boat};
    }
    return record;
}

static bool remove_boat(server_match *match, sim_id boat) {
    sim_boat state;
    if (world_get_boat(match->world, boat, &state) && (state.flags & BOAT_WRECKED)) {
        player_note_lost_wreck(match, boat);
    }
    sim_command remove = command_make(COMMAND_REMOVE);
    remove.as.remove.boat = boat;
    return match_apply(match, &remove, NULL);
}

void fleet_note_wreck(server_match *match, sim_id boat) {
    record_of(match, boat)->derelict_tick = world_tick(match->world);
}

/* The empty boat that has been a wreck, or else abandoned, for longest; or 0. A berth's boat is
 * never taken, since its bollard can bring it back. */
static sim_id oldest_derelict(server_match *match, bool wrecks) {
    const boat_record *oldest = NULL;
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_BOAT); i++) {
        sim_boat boat;
        world_read(match->world, ENTITY_BOAT, i, boat.fields);
        const boat_record *record = record_of(match, boat.id);
        if ((wrecks ? (boat.flags & BOAT_WRECKED) != 0 : record->abandoned) &&
            (oldest == NULL || record->derelict_tick < oldest->derelict_tick) &&
            level_berth_of(match->desc.level, boat.id) == NULL &&
            !crew_any(match->world, boat.id)) {
            oldest = record;
        }
    }
    return oldest != NULL ? oldest->boat : 0;
}

static bool make_room(server_match *match) {
    if (world_count(match->world, ENTITY_BOAT) < world_capacity(match->world, ENTITY_BOAT)) {
        return true;
    }
    const sim_id wreck = oldest_derelict(match, true);
    const sim_id derelict = wreck != 0 ? wreck : oldest_derelict(match, false);
    return derelict != 0 && remove_boat(match, derelict);
}

static void abandon_boats_of(server_match *match, sim_id owner) {
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_BOAT); i++) {
        boat_record *record = record_of(match, world_id_at(match->world, ENTITY_BOAT, i));
        if (record->owner == owner && !record->abandoned) {
            record->abandoned = true;
            record->derelict_tick =
                record->derelict_tick != 0 ? record->derelict_tick : world_tick(match->world);
        }
    }
}

sim_id fleet_launch(server_match *match, sim_id owner, const spawn_desc *spawn,
                    sim_problem *problem) {
    abandon_boats_of(match, owner);
    if (!make_room(match)) {
        return problem_set(problem, "", "the level's max_boats leaves no room for another boat");
    }
    sim_command command;
    if (!decide_launch(match->world, spawn, &command)) {
        return problem_set(problem, "", "there is no free water for another boat");
    }
    if (!match_apply(match, &command, problem)) {
        return 0;
    }
    const sim_id boat = (sim_id)command.as.spawn.boat;
    match->boats[id_slot(boat)] = (boat_record){.boat = boat, .owner = owner};
    return boat;
}

void fleet_disband(server_match *match, sim_id owner) {
    abandon_boats_of(match, owner);
    for (uint32_t i = world_count(match->world, ENTITY_BOAT); i-- > 0;) {
        boat_record *record = record_of(match, world_id_at(match->world, ENTITY_BOAT, i));
        if (record->owner == owner) {
            record->owner = 0;
            if (!crew_any(match->world, record->boat)) {
                remove_boat(match, record->boat);
            }
        }
    }
}

void match_rename_boat(server_match *match, sim_id was, sim_id is) {
    boat_record record = *record_of(match, was);
    record.boat = is;
    match->boats[id_slot(is)] = record;
}
