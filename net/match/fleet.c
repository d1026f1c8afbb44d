/* The boats that the match makes for players, and the room for them. */
#include "net/match/match_state.h"

#include "sim/query/query.h"
#include "sim/step/decide.h"

#include <stdio.h>

boat_record *fleet_record_of(server_match *match, sim_id boat) {
    boat_record *record = &match->boats[id_slot(boat)];
    if (record->boat != boat) {
        *record = (boat_record){.boat = boat};
    }
    return record;
}

/* The rules hear first, and may remove the boat themselves, or keep it by manning it. */
static void remove_boat(server_match *match, sim_id boat, const char *reason) {
    const match_rules *rules = &match->desc.rules;
    sim_boat state;
    const bool is_wreck =
        world_get_boat(match->world, boat, &state) && (state.flags & BOAT_WRECKED);
    if (rules->removing != NULL) {
        rules->removing(rules->context, boat, reason);
    }
    if (world_boat_has_crew(match->world, boat)) {
        return;
    }
    if (is_wreck) {
        spawning_note_lost_wreck(match, boat);
    }
    sim_command remove = command_make(COMMAND_REMOVE);
    remove.as.remove.boat = boat;
    match_apply(match, &remove, NULL);
}

void fleet_note_wreck(server_match *match, sim_id boat) {
    fleet_record_of(match, boat)->derelict_tick = world_tick(match->world);
}

/* The empty boat that has been a wreck, or else abandoned, for longest; or 0. A berth's boat is
 * never taken, since its bollard can bring it back. */
static sim_id oldest_derelict(server_match *match, bool wrecks) {
    const boat_record *oldest = NULL;
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_BOAT); i++) {
        sim_boat boat;
        world_read(match->world, ENTITY_BOAT, i, boat.fields);
        const boat_record *record = fleet_record_of(match, boat.id);
        if ((wrecks ? (boat.flags & BOAT_WRECKED) != 0 : record->abandoned) &&
            (oldest == NULL || record->derelict_tick < oldest->derelict_tick) &&
            level_berth_of(match->desc.level, boat.id) == NULL &&
            !world_boat_has_crew(match->world, boat.id)) {
            oldest = record;
        }
    }
    return oldest != NULL ? oldest->boat : 0;
}

static bool is_full(const server_match *match) {
    return world_count(match->world, ENTITY_BOAT) == world_capacity(match->world, ENTITY_BOAT);
}

/* Whether the boats that were made for players are about to take the room for commands' boats. */
static bool is_at_quota(server_match *match) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_BOAT); i++) {
        const boat_record *record =
            fleet_record_of(match, world_id_at(match->world, ENTITY_BOAT, i));
        count += record->owner != 0 || record->abandoned;
    }
    return !given(level_describe(match->desc.level)->max_boats) &&
           count >= match->desc.max_players + match->desc.spare_boats;
}

static bool make_room(server_match *match) {
    const sim_id wreck = is_full(match) ? oldest_derelict(match, true) : 0;
    const sim_id derelict = wreck == 0 && (is_full(match) || is_at_quota(match))
                                ? oldest_derelict(match, false)
                                : wreck;
    if (derelict != 0) {
        remove_boat(match, derelict, "its place is needed for another boat");
    }
    return !is_full(match);
}

static void abandon_boats_of(server_match *match, sim_id owner) {
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_BOAT); i++) {
        boat_record *record = fleet_record_of(match, world_id_at(match->world, ENTITY_BOAT, i));
        if (record->owner == owner && !record->abandoned) {
            record->abandoned = true;
            record->derelict_tick =
                record->derelict_tick != 0 ? record->derelict_tick : world_tick(match->world);
        }
    }
}

sim_id fleet_launch(server_match *match, sim_id owner, const char *name, const spawn_desc *spawn,
                    sim_problem *problem) {
    abandon_boats_of(match, owner);
    if (!make_room(match)) {
        return problem_set(problem, "", "the level's max_boats leaves no room for another boat");
    }
    sim_command command;
    if (!decide_launch(match->world, spawn, &command)) {
        return problem_set(problem, "", "there is no free water for another boat");
    }
    command.as.spawn.boat = match_choose_id(match, TARGET_BOAT);
    snprintf(command.as.spawn.name, sizeof command.as.spawn.name, "%s", name);
    if (!match_apply(match, &command, problem)) {
        return 0;
    }
    const sim_id boat = (sim_id)command.as.spawn.boat;
    match->boats[id_slot(boat)] = (boat_record){.boat = boat, .owner = owner};
    return boat;
}

/* Or null. */
static boat_record *find_boat_of(server_match *match, sim_id owner) {
    for (uint32_t i = world_count(match->world, ENTITY_BOAT); i-- > 0;) {
        boat_record *record = fleet_record_of(match, world_id_at(match->world, ENTITY_BOAT, i));
        if (record->owner == owner) {
            return record;
        }
    }
    return NULL;
}

void fleet_disband(server_match *match, sim_id owner) {
    abandon_boats_of(match, owner);
    /* Each search starts again, since the rules may add and remove boats as they hear of one. */
    for (boat_record *record; (record = find_boat_of(match, owner)) != NULL;) {
        record->owner = 0;
        if (!world_boat_has_crew(match->world, record->boat)) {
            remove_boat(match, record->boat, "its player has left");
        }
    }
}
