/* From a returning player's row of the store to their boats in the world, and their start. */
#include "server/library/server_state.h"

#include "server/library/stored_design.h"
#include "sim/query/query.h"
#include "sim/query/spawn.h"

#include <stdio.h>
#include <string.h>

typedef struct homecoming {
    tw_server *server;
    const sim_world *world;
    const player_info *player;
    const stored_person *person; /* Or null. */
    spawn_desc spawn;            /* The level's choice. */
    const char *level;           /* Its name. */
    sim_id last_boat;            /* The one that they were aboard, once it is found. */
} homecoming;

static void set_values(const homecoming *home, entity_ref entity,
                       const decimal values[TW_VALUE_COUNT], int64_t secrets) {
    for (uint32_t i = 0; i < TW_VALUE_COUNT; i++) {
        if (values[i] != 0) {
            values_set(match_values(home->server->game.match), entity, i,
                       (int32_t)(values[i] / DECIMAL_ONE), (secrets >> i & 1) != 0);
        }
    }
}

static bool is_inside(const homecoming *home, const decimal at[3]) {
    const decimal *size = level_describe(world_level(home->world))->size;
    return 2 * fixed_abs(at[0]) < size[0] && 2 * fixed_abs(at[2]) < size[1];
}

/* ---- Where a boat goes ---- */

static void move_to(spawn_command *spot, const decimal at[3], decimal heading) {
    spot->at[0] = at[0];
    spot->at[1] = UNSET;
    spot->at[2] = at[2];
    spot->heading = heading;
}

/* A boat that was left in shallows, or ashore, may lie as it did. */
static bool is_fit(const homecoming *home, const spawn_command *spot, decimal depth_before) {
    if (!is_inside(home, spot->at)) {
        return false;
    }
    const sim_probe probe = world_probe(home->world, (int32_t)decimal_to_fixed(spot->at[0], 16),
                                        (int32_t)decimal_to_fixed(spot->at[2], 16));
    const int64_t needed = class_depth_needed(world_class_of_spawn(home->world, spot));
    return probe.depth >= fixed_min(needed, decimal_to_fixed(depth_before, 16)) && !probe.lava &&
           !decide_spot_is_taken(home->world, spot) && decide_spot_is_clear(home->world, spot);
}

static bool find_spot(const homecoming *home, const stored_boat *stored, spawn_command *spot) {
    const bool same_level = strcmp(stored->level, home->level) == 0;
    move_to(spot, stored->at, stored->heading);
    if (same_level && is_fit(home, spot, stored->depth)) {
        return true;
    }
    const berth_desc *berth =
        same_level ? level_berth_of(world_level(home->world), (sim_id)stored->id) : NULL;
    if (berth != NULL) {
        move_to(spot, berth->at, berth->heading);
        if (is_fit(home, spot, UNITS(MAX_ALTITUDE_M))) {
            return true;
        }
    } else if (!same_level || !is_inside(home, spot->at)) {
        move_to(spot, home->spawn.at, home->spawn.heading);
    }
    return decide_spawn_spot(home->world, spot);
}

/* ---- Boats ---- */

static void restore_condition(server_match *match, sim_id boat, const stored_boat *stored) {
    const sim_command commands[] = {
        {COMMAND_DAMAGE, .as.damage = {boat, fixed_min(UNITS(1) - stored->health, UNITS(1) - 1)}},
        {COMMAND_FIRE, .as.fire = {boat, stored->fire}},
        {COMMAND_CARGO, .as.cargo = {boat, stored->cargo, {UNSET, UNSET, UNSET}}},
        {COMMAND_HANDLING,
         .as.handling = {boat, stored->speed, stored->thrust, stored->steering, stored->grip}},
        {COMMAND_MODE, .as.mode = {boat, stored->mode, stored->surface}},
    };
    const bool is_damaged = stored->health < UNITS(1);
    const bool is_needed[] = {is_damaged, is_damaged || stored->fire > 0, stored->cargo > 0,
                              stored->speed != UNITS(1) || stored->thrust != UNITS(1) ||
                                  stored->steering != UNITS(1) || stored->grip != UNITS(1),
                              stored->mode != MODE_AUTO};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        if (is_needed[i]) {
            match_apply(match, &commands[i], NULL);
        }
    }
}

/* If its class has shrunk since, cargo that is now beyond it stays amidships, and such a hole is
 * gone. */
static void restore_load(server_match *match, sim_id boat, const stored_boat *stored) {
    const decimal *at = stored->cargo_at;
    if (given(at[0])) {
        match_apply(
            match,
            &(sim_command){COMMAND_CARGO, .as.cargo = {boat, stored->cargo, {at[0], at[1], at[2]}}},
            NULL);
    }
    const sim_field *area = schema_find(hole_command_schema(), "area");
    for (uint32_t i = 0; i < stored->holes.count; i++) {
        const stored_hole *hole = &stored->holes.items[i];
        sim_command command = {COMMAND_HOLE,
                               .as.hole = {.boat = boat,
                                           .area = fixed_clamp(hole->area, area->min, area->max),
                                           .quiet = 1}};
        memcpy(command.as.hole.point, hole->point, sizeof hole->point);
        match_apply(match, &command, NULL);
    }
}

/* If its class has another number of compartments by now, the water is spread over them all. */
static void restore_flood(server_match *match, sim_id boat, const class_desc *class,
                          const stored_boat *stored) {
    if (stored->compartments.count == class->bulkheads.count + 1) {
        for (uint32_t i = 0; i < stored->compartments.count; i++) {
            const flood_command flood = {boat, stored->compartments.items[i].flood, i};
            match_apply(match, &(sim_command){COMMAND_FLOOD, .as.flood = flood}, NULL);
        }
    } else if (stored->flood > 0) {
        const flood_command flood = {boat, stored->flood, UNSET};
        match_apply(match, &(sim_command){COMMAND_FLOOD, .as.flood = flood}, NULL);
    }
}

/* One of the level's own has its id again if it can, since its berth knows it by that. Building
 * may have given it another class. */
static sim_id own_id_of(const homecoming *home, const stored_boat *stored, int64_t class) {
    const level_desc *level = level_describe(world_level(home->world));
    const sim_id id = (sim_id)stored->id;
    if (strcmp(stored->level, home->level) != 0 || !id_is_placed(id) ||
        id_slot(id) >= level->boats.count) {
        return 0;
    }
    const placed_boat *placed = &level->boats.items[id_slot(id)];
    return placed->class == class || (stored->hull.count > 0 && !placed_boat_is_vacancy(placed) &&
                                      strcmp(placed->name, stored->name) == 0)
               ? id
               : 0;
}

/* Gives a spawn its place, and any id that it must have. A built hull is laid down first, since
 * where it fits depends on its shape. */
static bool prepare_spawn(const homecoming *home, const stored_boat *stored, spawn_command *spawn) {
    const sim_id own_id = own_id_of(home, stored, spawn->class);
    if (stored->hull.count == 0) {
        const bool fits = find_spot(home, stored, spawn);
        spawn->boat = own_id;
        return fits;
    }
    spawn->boat = own_id;
    if (!stored_design_lay_down(home->server, stored->hull.items, spawn)) {
        return false;
    }
    if (find_spot(home, stored, spawn)) {
        return true;
    }
    match_apply(home->server->game.match,
                &(sim_command){COMMAND_REMOVE, .as.remove = {spawn->boat}}, NULL);
    return false;
}

/* 0 if this level has no such class, or no room for it. */
static sim_id return_boat(const homecoming *home, const stored_boat *stored) {
    tw_server *server = home->server;
    spawn_command spawn = {.class = stored_design_find_class(server, stored),
                           .moored = UNSET,
                           .auto_moor = stored->auto_moor};
    if (spawn.class < 0 || !match_make_room(server->game.match) ||
        !prepare_spawn(home, stored, &spawn)) {
        return 0;
    }
    if (tw_server_find(server, TW_KIND_BOAT, stored->name) == 0) {
        memcpy(spawn.name, stored->name, sizeof spawn.name);
    }
    const sim_id boat = match_return_boat(server->game.match, home->player, spawn);
    ASSERT(stored->hull.count == 0 || boat == spawn.boat);
    if (boat != 0) {
        server_learn_name(server, TARGET_BOAT, spawn.name, boat);
        restore_condition(server->game.match, boat, stored);
        restore_load(server->game.match, boat, stored);
        restore_flood(server->game.match, boat, world_class_of_spawn(home->world, &spawn)->desc,
                      stored);
        set_values(home, (entity_ref){ENTITY_BOAT, boat}, stored->values, stored->secrets);
    }
    return boat;
}

static bool was_aboard(const homecoming *home, sim_id id, const char *level, const char *class) {
    const stored_person *person = home->person;
    return person != NULL && person->boat == id && strcmp(person->level, level) == 0 &&
           strcmp(person->boat_class, class) == 0;
}

/* They leave the row first, so that no failure can have one in both places. */
static bool return_boats(homecoming *home, absent_player *absent, sim_problem *problem) {
    game_store *store = home->server->store;
    const char *account = home->player->profile->account;
    if (!absent_player_write(&(absent_player){.person = absent->person}, store, account, problem)) {
        return false;
    }
    uint32_t left = 0;
    for (uint32_t i = 0; i < absent->boats.count; i++) {
        stored_boat stored = absent->boats.items[i];
        const sim_id boat = return_boat(home, &stored);
        if (boat == 0) {
            absent->boats.items[left++] = stored;
            continue;
        }
        if (was_aboard(home, (sim_id)stored.id, stored.level, stored.class)) {
            home->last_boat = boat;
        }
        record_free(stored_boat_schema(), &stored);
    }
    absent->boats.count = left;
    return left == 0 || absent_player_write(absent, store, account, problem);
}

/* ---- The person ---- */

static bool is_theirs(const homecoming *home, sim_id boat) {
    return strcmp(match_owner_of(home->server->game.match, boat), home->player->profile->account) ==
           0;
}

/* A later match may have given the id to a stranger's boat. */
static bool has_same_owner(const homecoming *home, sim_id boat) {
    return home->person->own_boat
               ? is_theirs(home, boat)
               : put_away_hash_owner(home->server, boat) == home->person->boat_owner;
}

/* The one that they were aboard, if it never left the world or changed hands. */
static sim_id find_last_boat(const homecoming *home) {
    sim_boat boat;
    return world_get_boat(home->world, (sim_id)home->person->boat, &boat) &&
                   (boat.flags & (BOAT_UNTENABLE | BOAT_WRECKED)) == 0 &&
                   was_aboard(home, boat.id, home->level,
                              world_class(home->world, boat.class)->desc->name) &&
                   has_same_owner(home, boat.id)
               ? boat.id
               : 0;
}

static sim_id find_own_boat(const homecoming *home) {
    for (uint32_t i = 0; i < world_count(home->world, ENTITY_BOAT); i++) {
        sim_boat boat;
        world_read(home->world, ENTITY_BOAT, i, boat.fields);
        if (is_theirs(home, boat.id) && (boat.flags & BOAT_WRECKED) == 0) {
            return boat.id;
        }
    }
    return 0;
}

/* If it has no room for them, they swim beside it, and are not given a second. */
static void start_beside(const homecoming *home, player_start *start) {
    sim_boat boat = {0};
    world_get_boat(home->world, start->boat, &boat);
    const boat_reading reading = world_read_boat(home->world, &boat);
    const decimal beam = world_class_of(home->world, &boat)->desc->beam;
    const vec3 abeam = heading_vector(angle_from_degrees(reading.heading) + FULL_TURN / 4);
    spawn_desc beside = {.class = UNSET, .heading = reading.heading};
    vec3_to_decimals(vec3_add(reading.position, vec3_scale(abeam, decimal_to_fixed(beam, 16), 30)),
                     16, beside.at);
    if (!is_inside(home, beside.at)) {
        vec3_to_decimals(reading.position, 16, beside.at);
    }
    beside.at[1] = UNSET;
    start->spawn = beside;
}

static void start_on_foot(const homecoming *home, player_start *start) {
    const stored_person *person = home->person;
    const sim_probe probe = world_probe(home->world, (int32_t)decimal_to_fixed(person->at[0], 16),
                                        (int32_t)decimal_to_fixed(person->at[2], 16));
    /* The ground may have been raised since. */
    const bool is_above_ground = decimal_to_fixed(person->at[1], 16) >= probe.ground;
    start->spawn =
        (spawn_desc){UNSET,
                     {person->at[0], is_above_ground ? person->at[1] : UNSET, person->at[2]},
                     person->heading};
}

static void choose_start(const homecoming *home, player_start *start) {
    const stored_person *person = home->person;
    if (person != NULL && !person->sunk && person->boat == 0 &&
        strcmp(person->level, home->level) == 0 && is_inside(home, person->at)) {
        start_on_foot(home, start);
        return;
    }
    start->boat = home->last_boat != 0 || person == NULL ? home->last_boat : find_last_boat(home);
    if (start->boat != 0 && person != NULL) {
        start->seat = person->seat;
        memcpy(start->deck, person->deck, sizeof start->deck);
    } else {
        start->boat = find_own_boat(home);
    }
    if (find_own_boat(home) != 0) {
        start_beside(home, start);
    }
}

bool bring_back(void *context, const player_info *player, player_start *start) {
    tw_server *server = context;
    const char *account = player->profile->account;
    homecoming home = {server, server->game.world, player, .spawn = start->spawn,
                       .level = server->game.choice.name};
    match_reclaim_boats(server->game.match, player);

    absent_player absent;
    sim_problem problem;
    bool ok = absent_player_read(&absent, server->store, account, &problem);
    home.person = PART_OF(absent.person);
    /* Nobody is ever lost for want of room, so newcomers are what must stop. */
    ok = ok && (home.person != NULL || store_has_room(server->store, 0, &problem));
    ok = ok && (absent.boats.count == 0 || return_boats(&home, &absent, &problem));
    if (ok) {
        choose_start(&home, start);
    } else {
        server_log(server, TW_LOG_WARNING, "cannot admit the player %s: %s", account,
                   problem.message);
    }
    if (ok && home.person != NULL) {
        start->is_returning = true;
        set_values(&home, (entity_ref){ENTITY_PERSON, player->person}, home.person->values,
                   home.person->secrets);
    }
    absent_player_free(&absent);
    return ok;
}
