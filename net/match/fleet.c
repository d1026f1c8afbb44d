/* The boats that players have, and the room for them. */
#include "net/match/match_state.h"

#include "sim/query/query.h"
#include "sim/step/decide.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RUN_DOWN_SECONDS = 3 /* For which an engine may still drive a boat that has been left. */
};

boat_record *fleet_record_of(server_match *match, sim_id boat) {
    boat_record *record = &match->boats[id_slot(boat)];
    if (record->boat != boat) {
        *record = (boat_record){.boat = boat};
    }
    return record;
}

static boat_record *record_at(server_match *match, uint32_t index) {
    return fleet_record_of(match, world_id_at(match->world, ENTITY_BOAT, index));
}

/* ---- Owners ---- */

const char *match_owner_of(const server_match *match, sim_id boat) {
    const boat_record *record = &match->boats[id_slot(boat)];
    return boat > 0 && record->boat == boat ? record->owner : "";
}

void match_set_owner(server_match *match, sim_id boat, const char *account) {
    boat_record *record = fleet_record_of(match, boat);
    if (strcmp(record->owner, account) != 0) {
        snprintf(record->owner, sizeof record->owner, "%s", account);
        record->made_for = 0;
        record->owner_is_away = false;
    }
    record->abandoned = record->owner_is_away;
}

void match_disown_boat(server_match *match, sim_id boat) {
    match_set_owner(match, boat, "");
    fleet_record_of(match, boat)->abandoned = true;
}

static bool is_owned_by(const boat_record *record, const player_info *player) {
    return record->owner[0] != '\0' && strcmp(record->owner, player->profile->account) == 0;
}

/* Whether it would be put away, and not lost, if it were removed. */
static bool is_kept(server_match *match, sim_id boat) {
    sim_boat state;
    return match->desc.persistent && world_get_boat(match->world, boat, &state) &&
           (state.flags & BOAT_WRECKED) == 0 && fleet_record_of(match, boat)->owner[0] != '\0';
}

static void announce_removal(const server_match *match, sim_id boat, const char *reason) {
    const match_rules *rules = &match->desc.rules;
    if (rules->removing != NULL) {
        rules->removing(rules->context, boat, reason);
    }
}

static void take_out(server_match *match, sim_id boat) {
    sim_command remove = command_make(COMMAND_REMOVE);
    remove.as.remove.boat = boat;
    match_apply(match, &remove, NULL);
}

/* ---- Putting away ---- */

/* The boats have one owner. If they may stay, the match goes on, so the others are removed. */
static void put_away(server_match *match, const sim_id *boats, uint32_t count, bool may_stay) {
    const match_keeper *keeper = &match->desc.keeper;
    const uint32_t stored = keeper->put_boats_away(keeper->context, boats, count, may_stay);
    for (uint32_t i = 0; may_stay && i < count; i++) {
        if (i < stored) {
            take_out(match, boats[i]);
        } else {
            fleet_record_of(match, boats[i])->must_stay = true;
        }
    }
}

static int by_owner(const void *left, const void *right) {
    const boat_record *a = *(const boat_record *const *)left,
                      *b = *(const boat_record *const *)right;
    const int order = strcmp(a->owner, b->owner);
    return order != 0 ? order : (a->boat > b->boat) - (a->boat < b->boat);
}

/* Those that are going, or else all. One owner's go together, so that what is kept of them is
 * written once. Without the memory for that, they go one by one. */
static void put_away_by_owner(server_match *match, bool may_stay) {
    const uint32_t most = world_count(match->world, ENTITY_BOAT);
    const boat_record **going = calloc(most + 1, sizeof(boat_record *));
    sim_id *boats = calloc(most + 1, sizeof *boats);
    uint32_t count = 0;
    for (uint32_t i = most; i-- > 0;) {
        boat_record *record = record_at(match, i);
        const bool goes =
            (!may_stay || (record->is_going && !world_boat_has_crew(match->world, record->boat))) &&
            is_kept(match, record->boat);
        record->is_going = false;
        if (goes && going != NULL && boats != NULL) {
            going[count++] = record;
        } else if (goes) {
            put_away(match, &record->boat, 1, may_stay);
        }
    }
    if (count > 0) {
        qsort((void *)going, count, sizeof(boat_record *), by_owner);
    }
    for (uint32_t i = 0, theirs = 0; i < count; i++) {
        boats[theirs++] = going[i]->boat;
        if (i + 1 == count || strcmp(going[i + 1]->owner, going[i]->owner) != 0) {
            put_away(match, boats, theirs, may_stay);
            theirs = 0;
        }
    }
    free((void *)going);
    free(boats);
}

/* ---- Making room ---- */

static bool is_wreck(const server_match *match, sim_id boat) {
    sim_boat state;
    return world_get_boat(match->world, boat, &state) && (state.flags & BOAT_WRECKED) != 0;
}

/* The rules hear first, and may remove the boat themselves, or keep it by manning it. True if it is
 * still there, and must be put away. */
static bool remove_unless_kept(server_match *match, sim_id boat, const char *reason) {
    const bool was_wreck = is_wreck(match, boat);
    announce_removal(match, boat, reason);
    if (world_boat_has_crew(match->world, boat)) {
        return false;
    }
    if (is_kept(match, boat)) {
        return true;
    }
    if (was_wreck) {
        spawning_note_lost_wreck(match, boat);
    }
    take_out(match, boat);
    return false;
}

static void remove_boat(server_match *match, sim_id boat, const char *reason) {
    if (remove_unless_kept(match, boat, reason)) {
        put_away(match, &boat, 1, true);
    }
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
        const boat_record *record = record_at(match, i);
        count += record->made_for != 0 || record->abandoned;
    }
    return !given(level_describe(match->desc.level)->max_boats) &&
           count >= match->desc.max_players + match->desc.spare_boats;
}

bool match_make_room(server_match *match) {
    const sim_id wreck = is_full(match) ? oldest_derelict(match, true) : 0;
    const sim_id derelict = wreck == 0 && (is_full(match) || is_at_quota(match))
                                ? oldest_derelict(match, false)
                                : wreck;
    if (derelict != 0) {
        remove_boat(match, derelict, "its place is needed for another boat");
    }
    return !is_full(match);
}

/* ---- Coming ---- */

static void abandon_boats_of(server_match *match, sim_id person) {
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_BOAT); i++) {
        boat_record *record = record_at(match, i);
        if (record->made_for == person && !record->abandoned) {
            record->abandoned = true;
            record->derelict_tick =
                record->derelict_tick != 0 ? record->derelict_tick : world_tick(match->world);
        }
    }
}

static sim_id add_boat(server_match *match, const player_info *player, sim_command *command,
                       sim_problem *problem) {
    if (!match_apply(match, command, problem)) {
        return 0;
    }
    const sim_id boat = (sim_id)command->as.spawn.boat;
    boat_record *record = &match->boats[id_slot(boat)];
    *record = (boat_record){.boat = boat, .made_for = player->person};
    memcpy(record->owner, player->profile->account, sizeof record->owner);
    return boat;
}

sim_id fleet_launch(server_match *match, const player_info *player, const char *name,
                    const spawn_desc *spawn, sim_problem *problem) {
    abandon_boats_of(match, player->person);
    if (!match_make_room(match)) {
        return problem_set(problem, "", "the level's max_boats leaves no room for another boat");
    }
    sim_command command;
    if (!decide_launch(match->world, spawn, &command)) {
        return problem_set(problem, "", "there is no free water for another boat");
    }
    command.as.spawn.boat = match_choose_id(match, TARGET_BOAT);
    snprintf(command.as.spawn.name, sizeof command.as.spawn.name, "%s", name);
    return add_boat(match, player, &command, problem);
}

void match_reclaim_boats(server_match *match, const player_info *player) {
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_BOAT); i++) {
        boat_record *record = record_at(match, i);
        if (record->owner_is_away && is_owned_by(record, player)) {
            record->made_for = player->person;
            record->owner_is_away = record->abandoned = false;
            record->derelict_tick = is_kept(match, record->boat) ? 0 : record->derelict_tick;
        }
    }
}

sim_id match_return_boat(server_match *match, const player_info *player, spawn_command spawn) {
    sim_command command = {.type = COMMAND_SPAWN, .as.spawn = spawn};
    const sim_id own = spawn.boat != 0 ? add_boat(match, player, &command, NULL) : 0;
    if (own != 0) {
        return own;
    }
    command.as.spawn.boat = match_choose_id(match, TARGET_BOAT);
    return add_boat(match, player, &command, NULL);
}

/* ---- Going ---- */

static bool is_in_use(const server_match *match, sim_id boat) {
    sim_boat state;
    return world_boat_has_crew(match->world, boat) ||
           (world_get_boat(match->world, boat, &state) && (state.flags & BOAT_SCRIPTED) != 0);
}

/* So that it moors where it was left, and not wherever its way would carry it. */
static void take_way_off(server_match *match, sim_id boat) {
    sim_boat state;
    if (world_get_boat(match->world, boat, &state) && (state.flags & BOAT_MOORED) == 0) {
        sim_command stop = command_make(COMMAND_PLACE);
        stop.as.place.boat = boat;
        memset(stop.as.place.velocity, 0, sizeof stop.as.place.velocity);
        memset(stop.as.place.spin, 0, sizeof stop.as.place.spin);
        match_apply(match, &stop, NULL);
    }
}

static void leave_behind(server_match *match, const player_info *player) {
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_BOAT); i++) {
        boat_record *record = record_at(match, i);
        if (is_owned_by(record, player) && is_kept(match, record->boat)) {
            record->made_for = 0;
            record->owner_is_away = true;
            record->must_stay = false;
            record->abandoned = true;
            record->derelict_tick = world_tick(match->world);
        }
    }
}

/* Or null. */
static boat_record *find_boat_of(server_match *match, sim_id person) {
    for (uint32_t i = world_count(match->world, ENTITY_BOAT); i-- > 0;) {
        if (record_at(match, i)->made_for == person) {
            return record_at(match, i);
        }
    }
    return NULL;
}

void fleet_disband(server_match *match, const player_info *player) {
    abandon_boats_of(match, player->person);
    if (match->desc.persistent) {
        leave_behind(match, player);
        fleet_tend_idle(match);
    }
    /* Each search starts again, since the rules may add and remove boats as they hear of one. */
    for (boat_record *record; (record = find_boat_of(match, player->person)) != NULL;) {
        record->made_for = 0;
        if (!world_boat_has_crew(match->world, record->boat)) {
            remove_boat(match, record->boat, "its player has left");
        }
    }
}

/* One that the rules move out of the way, by adding or removing others, is found the next time. */
void fleet_tend_idle(server_match *match) {
    const uint64_t tick = world_tick(match->world);
    bool any_goes = false;
    for (uint32_t i = world_count(match->world, ENTITY_BOAT); i-- > 0;) {
        boat_record *record =
            i < world_count(match->world, ENTITY_BOAT) ? record_at(match, i) : NULL;
        if (record == NULL || !record->owner_is_away || record->is_going ||
            !is_kept(match, record->boat) || is_in_use(match, record->boat)) {
            continue;
        }
        if (!match->desc.keep_boats && !record->must_stay) {
            record->is_going =
                remove_unless_kept(match, record->boat, "it is put away with its owner");
            any_goes |= record->is_going;
        } else if (tick < record->derelict_tick + (uint64_t)RUN_DOWN_SECONDS * match->tick_rate) {
            take_way_off(match, record->boat);
        }
    }
    if (any_goes) {
        put_away_by_owner(match, true);
    }
}

/* By slot, since the rules may add and remove boats as they hear of one. */
void fleet_announce_putting_away(server_match *match) {
    const match_rules *rules = &match->desc.rules;
    for (uint32_t slot = 0; rules->removing != NULL && slot < ID_SLOTS; slot++) {
        if (is_kept(match, match->boats[slot].boat)) {
            rules->removing(rules->context, match->boats[slot].boat,
                            "it is put away as the match ends");
        }
    }
}

void fleet_put_all_away(server_match *match) {
    put_away_by_owner(match, false);
}
