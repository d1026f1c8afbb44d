/* From a player who leaves a persistent world, and from their boats, to their row of the store. */
#include "server/library/server_state.h"

#include "server/library/stored_design.h"
#include "sim/query/load.h"
#include "sim/query/query.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

static int64_t read_values(tw_server *server, entity_ref entity, decimal values[TW_VALUE_COUNT]) {
    const value_sheet *sheet = values_find(match_values(server->game.match), entity);
    for (int i = 0; sheet != NULL && i < TW_VALUE_COUNT; i++) {
        values[i] = UNITS(sheet->values[AUDIENCE_OWNER][i]);
    }
    return sheet != NULL ? sheet->private_mask : 0;
}

static const char *class_name_of(const sim_world *world, const sim_boat *boat) {
    return world_class(world, boat->class)->desc->name;
}

/* ---- People ---- */

/* Not the account itself, which would outlast its erasure in another's row. */
int64_t put_away_hash_owner(const tw_server *server, sim_id boat) {
    const char *owner = match_owner_of(server->game.match, boat);
    return owner[0] != '\0' ? (int64_t)(XXH3_64bits(owner, strlen(owner)) & INT32_MAX) : 0;
}

static void describe_place_aboard(const tw_server *server, const player_info *player,
                                  const sim_person *person, stored_person *stored) {
    sim_boat boat;
    if (!world_get_boat(server->game.world, person->boat, &boat)) {
        return;
    }
    stored->sunk |= (boat.flags & BOAT_WRECKED) != 0;
    stored->boat = boat.id;
    snprintf(stored->boat_class, sizeof stored->boat_class, "%s",
             class_name_of(server->game.world, &boat));
    stored->own_boat =
        strcmp(match_owner_of(server->game.match, boat.id), player->profile->account) == 0;
    stored->boat_owner = stored->own_boat ? 0 : put_away_hash_owner(server, boat.id);
    if (person->stance == STANCE_SEATED) {
        stored->seat = person->seat;
    } else {
        vec3_to_decimals((vec3){person->x, person->y, person->z}, 16, stored->deck);
    }
}

static stored_person describe_person(tw_server *server, const player_info *player) {
    const sim_world *world = server->game.world;
    sim_person person = {0};
    vec3 feet = {0};
    world_get_person(world, player->person, &person);
    world_person_position(world, &person, &feet);
    stored_person stored;
    record_init(stored_person_schema(), &stored);
    memcpy(stored.level, server->game.choice.name, sizeof stored.level);
    vec3_to_decimals(feet, 16, stored.at);
    stored.heading = decimal_from_fixed(360 * (int64_t)world_person_heading(world, &person), 16);
    stored.sunk = player->is_sunk;
    describe_place_aboard(server, player, &person, &stored);
    stored.secrets = read_values(server, (entity_ref){ENTITY_PERSON, person.id}, stored.values);
    return stored;
}

void put_player_away(void *context, const player_info *player) {
    tw_server *server = context;
    const char *account = player->profile->account;
    /* One who was in a save of the first release, and never came back, has none. */
    if (account[0] == '\0') {
        return;
    }
    absent_player absent;
    sim_problem problem;
    bool ok = absent_player_read(&absent, server->store, account, &problem);
    absent.person.count = 1;
    absent.person.items[0] = describe_person(server, player);
    if (!ok || !absent_player_write(&absent, server->store, account, &problem)) {
        server_log(server, TW_LOG_WARNING, "cannot put away the player %s: %s", account,
                   problem.message);
    }
    absent_player_free(&absent);
}

/* ---- Boats ---- */

static void describe_condition(const sim_boat *boat, stored_boat *stored) {
    stored->auto_moor = (boat->flags & BOAT_AUTO_MOOR) != 0;
    stored->health = decimal_from_fixed(boat->health, 24);
    stored->fire = decimal_from_fixed(boat->fire, 16);
    stored->flood = decimal_from_fixed(boat->flood, 24);
    stored->cargo = UNITS(boat->cargo);
    stored->speed = fixed_clamp(fixed_quotient(ONE(16) * DECIMAL_ONE, fixed_max(boat->pace, 1)),
                                MILLI(100), UNITS(MAX_HANDLING));
    stored->thrust = decimal_from_fixed(boat->thrust, 16);
    stored->steering = decimal_from_fixed(boat->steering, 16);
    stored->grip = decimal_from_fixed(boat->grip, 16);
    if (boat->flags & BOAT_FORCED) {
        stored->mode = boat->flags & BOAT_ASHORE ? MODE_ASHORE : MODE_AFLOAT;
        stored->surface =
            stored->mode == MODE_AFLOAT ? decimal_from_fixed(boat->surface, 16) : UNSET;
    }
}

static void describe_load(const sim_world *world, const sim_boat *boat, stored_boat *stored) {
    const load_reading load = boat_read_load(world, boat);
    if ((boat->cargo_x | boat->cargo_y | boat->cargo_z) != 0) {
        vec3_to_decimals(load.cargo_at, 16, stored->cargo_at);
    }
    stored->compartments.count = boat->flood > 0 ? load.compartment_count : 0;
    for (uint32_t i = 0; i < stored->compartments.count; i++) {
        stored->compartments.items[i].flood = decimal_from_fixed(load.compartments[i].flood, 24);
    }
    stored->holes.count = load.hole_count;
    for (uint32_t i = 0; i < load.hole_count; i++) {
        vec3_to_decimals(load.holes[i].point, 16, stored->holes.items[i].point);
        stored->holes.items[i].area = decimal_from_fixed(load.holes[i].area, 24);
    }
}

bool put_away_describe_boat(tw_server *server, const sim_world *world, sim_id id,
                            stored_boat *stored, sim_problem *problem) {
    sim_boat boat = {0};
    world_get_boat(world, id, &boat);
    const boat_reading reading = world_read_boat(world, &boat);
    record_init(stored_boat_schema(), stored);
    snprintf(stored->class, sizeof stored->class, "%s", class_name_of(world, &boat));
    snprintf(
        stored->name, sizeof stored->name, "%s",
        twr_names_find(&server->game.names, world_level(world), (entity_ref){ENTITY_BOAT, id}));
    memcpy(stored->level, server->game.choice.name, sizeof stored->level);
    stored->id = id;
    vec3_to_decimals(reading.position, 16, stored->at);
    stored->heading = reading.heading;
    stored->depth = decimal_from_fixed(
        world_probe(world, (int32_t)reading.position.x, (int32_t)reading.position.z).depth, 16);
    describe_condition(&boat, stored);
    describe_load(world, &boat, stored);
    stored->secrets = read_values(server, (entity_ref){ENTITY_BOAT, id}, stored->values);
    return stored_design_describe(world, &boat, stored, problem);
}

static bool add_boat(tw_server *server, const sim_world *world, sim_id boat, absent_player *absent,
                     sim_problem *problem) {
    stored_boat stored;
    const bool is_added = put_away_describe_boat(server, world, boat, &stored, problem) &&
                          absent_player_add_boat(absent, &stored, problem);
    if (!is_added) {
        record_free(stored_boat_schema(), &stored);
    }
    return is_added;
}

/* All or none, in one write. */
static bool put_away_from(tw_server *server, const sim_world *world, const sim_id *boats,
                          uint32_t count, bool may_stay) {
    const char *account = match_owner_of(server->game.match, boats[0]);
    absent_player absent;
    sim_problem problem;
    bool ok = absent_player_read(&absent, server->store, account, &problem);
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = add_boat(server, world, boats[i], &absent, &problem);
    }
    ok = ok && (may_stay ? absent_player_write_usual : absent_player_write)(&absent, server->store,
                                                                            account, &problem);
    absent_player_free(&absent);
    if (!ok && count == 1 &&
        rate_limit_take(&server->put_away_warnings, session_seconds(server->session), 0.1, 3)) {
        server_log(server, TW_LOG_WARNING, "cannot put away a boat of %s: %s%s%s", account,
                   problem.path, problem.path[0] != '\0' ? ": " : "", problem.message);
    }
    return ok;
}

/* One that fails must not take the others with it, so a batch that fails is halved. */
static uint32_t put_away_in_batches(tw_server *server, const sim_world *world, const sim_id *boats,
                                    uint32_t count, bool may_stay) {
    uint32_t stored = 0;
    for (uint32_t at = 0, batch = count; at < count;
         batch = (uint32_t)fixed_min(batch, count - at)) {
        if (put_away_from(server, world, boats + at, batch, may_stay)) {
            at += batch;
            stored += batch;
        } else if (batch > 1) {
            batch /= 2;
        } else {
            at = may_stay ? count : at + 1;
        }
    }
    return stored;
}

uint32_t put_boats_away(void *context, const sim_id *boats, uint32_t count, bool may_stay) {
    tw_server *server = context;
    return put_away_in_batches(server, server->game.world, boats, count, may_stay);
}

static bool is_worth_keeping(const tw_server *server, const sim_world *world, sim_id id) {
    sim_boat boat;
    return world_get_boat(world, id, &boat) && (boat.flags & BOAT_WRECKED) == 0 &&
           match_owner_of(server->game.match, id)[0] != '\0';
}

/* A run of one owner's boats is written at once. */
void put_lost_boats_away(tw_server *server) {
    const sim_world *before = server->game.save.replay.world;
    const server_match *match = server->game.match;
    if (!server->game.choice.persistence.persistent || server->game.save.lost == NULL) {
        return;
    }
    sim_id run[USUAL_STORED_BOATS];
    uint32_t count = 0;
    for (const lost_boat *lost = server->game.save.lost; lost->id != 0; lost++) {
        if (!is_worth_keeping(server, before, lost->id)) {
            continue;
        }
        if (count == USUAL_STORED_BOATS ||
            (count > 0 &&
             strcmp(match_owner_of(match, run[0]), match_owner_of(match, lost->id)) != 0)) {
            put_away_in_batches(server, before, run, count, false);
            count = 0;
        }
        run[count++] = lost->id;
    }
    put_away_in_batches(server, before, run, count, false);
}
