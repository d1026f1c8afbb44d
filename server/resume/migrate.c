#include "server/resume/migrate.h"

#include "sim/query/query.h"
#include "sim/step/decide.h"

#include <stdlib.h>
#include <string.h>

typedef struct migration {
    migration_desc desc;
    const sim_level *level;
    const level_desc *old, *new;
    sim_world *world;
    bool *is_moved; /* By slot. */
} migration;

static void set_place(decimal at[3], vec3 place) {
    vec3_to_decimals(place, 16, at);
    at[1] = UNSET;
}

/* Holds a place inside the walls. False if it had to. */
static bool keep_inside(const level_desc *level, decimal at[3]) {
    const decimal x = fixed_limit(at[0], level->size[0] / 2 - MILLI(1));
    const decimal z = fixed_limit(at[2], level->size[1] / 2 - MILLI(1));
    const bool inside = x == at[0] && z == at[2];
    at[0] = x;
    at[2] = z;
    return inside;
}

static bool same_footing(const sim_probe *a, const sim_probe *b) {
    return a->ground == b->ground && a->depth == b->depth;
}

/* ---- Boats ---- */

static bool is_placed(const level_desc *level, sim_id boat) {
    return id_is_placed(boat) && id_slot(boat) < level->boats.count &&
           !placed_boat_is_vacancy(&level->boats.items[id_slot(boat)]);
}

/* Only those that the edit adds start afresh. */
static void add_new_boats(const migration *c) {
    world_populate(c->world);
    for (uint32_t i = c->old->boats.count; i-- > 0;) {
        world_drop(c->world, ENTITY_BOAT, id_of_placed(i));
    }
}

/* With its hull, if it is built. Nobody is aboard yet. */
static void remove_boat(const migration *c, sim_id boat) {
    world_apply(c->world, &(sim_command){COMMAND_REMOVE, .as.remove = {boat}}, NULL);
}

static void copy_boat(const migration *c, uint32_t index) {
    sim_boat boat;
    world_read(c->desc.from, ENTITY_BOAT, index, boat.fields);
    boat.class = world_find_class(c->world, world_class(c->desc.from, boat.class)->desc->name);
    if (boat.class < 0) {
        c->desc.lost(c->desc.context, boat.id, "the level no longer has its class");
        return;
    }
    if (world_built_hull(c->desc.from, boat.id) != NULL &&
        world_built_hull(c->world, boat.id) == NULL) {
        c->desc.lost(c->desc.context, boat.id, "its blocks no longer make a hull of its class");
        return;
    }
    const bool has_wheels = world_class_of(c->world, &boat)->desc->wheels.count > 0;
    boat.flags &= ~(BOAT_ASLEEP | (has_wheels ? 0 : BOAT_ASHORE | BOAT_FORCED));
    boat.calm_ticks = 0;
    const bool is_deleted = is_placed(c->old, boat.id) && !is_placed(c->new, boat.id) &&
                            !world_boat_has_crew(c->desc.from, boat.id);
    if (is_deleted || !world_put(c->world, ENTITY_BOAT, boat.fields, NULL)) {
        remove_boat(c, boat.id);
        c->desc.lost(c->desc.context, boat.id, "the level no longer has it");
    }
}

static void put_at_rest(const migration *c, const spawn_command *spot) {
    sim_command command = command_make(COMMAND_PLACE);
    command.as.place = (place_command){.boat = spot->boat, .heading = spot->heading};
    memcpy(command.as.place.position, spot->at, sizeof spot->at);
    world_apply(c->world, &command, NULL);
}

/* Its berth, or else where the level starts it. False if it has neither. */
static bool find_home(const migration *c, spawn_command *spot) {
    const sim_id boat = (sim_id)spot->boat;
    if (!is_placed(c->new, boat)) {
        return false;
    }
    const berth_desc *berth = level_berth_of(c->level, boat);
    const placed_boat *start = &c->new->boats.items[id_slot(boat)];
    memcpy(spot->at, berth != NULL ? berth->at : start->at, sizeof spot->at);
    spot->heading = berth != NULL ? berth->heading : start->heading;
    return true;
}

static bool floats_at(const migration *c, const spawn_command *spot) {
    const sim_probe probe = world_probe(c->world, (int32_t)decimal_to_fixed(spot->at[0], 16),
                                        (int32_t)decimal_to_fixed(spot->at[2], 16));
    return probe.depth >= class_depth_needed(world_class_of_spawn(c->world, spot));
}

static void rehome(const migration *c, spawn_command spot) {
    const sim_id boat = (sim_id)spot.boat;
    const bool at_home =
        find_home(c, &spot) && floats_at(c, &spot) && !decide_spot_is_taken(c->world, &spot);
    c->is_moved[id_slot(boat)] = true;
    if (at_home || decide_spawn_spot(c->world, &spot)) {
        put_at_rest(c, &spot);
        c->desc.moved(c->desc.context, boat, at_home ? "its berth" : "free water");
    } else {
        remove_boat(c, boat);
        c->desc.lost(c->desc.context, boat, "no water is deep enough for it");
    }
}

/* A boat that was aground stays so, unless the edit has made that worse. */
static void settle_boat(const migration *c, uint32_t index) {
    sim_boat was, is;
    world_read(c->desc.from, ENTITY_BOAT, index, was.fields);
    if (!world_get_boat(c->world, was.id, &is)) {
        return;
    }
    const boat_reading reading = world_read_boat(c->desc.from, &was);
    spawn_command spot = {.boat = is.id, .class = is.class, .heading = reading.heading};
    set_place(spot.at, reading.position);
    const sim_probe before = world_probe(c->desc.from, was.x, was.z);
    const sim_probe now = world_probe(c->world, was.x, was.z);
    const int32_t spare = now.depth - class_depth_needed(world_class_of(c->world, &is));
    const int32_t had = before.depth - class_depth_needed(world_class_of(c->desc.from, &was));
    const bool stranded =
        spare < 0 && spare < had && world_class_of(c->world, &is)->desc->wheels.count == 0;
    const bool rests_on_ground = spare < 0 || (is.flags & BOAT_SUNK) != 0;
    if (!keep_inside(c->new, spot.at) || stranded) {
        rehome(c, spot);
    } else if (rests_on_ground ? !same_footing(&before, &now) : before.surface != now.surface) {
        put_at_rest(c, &spot);
    }
}

/* ---- People and ropes ---- */

static void put_aboard(const migration *c, const sim_person *person) {
    const sim_id boat = person->boat;
    sim_command command = command_make(COMMAND_SEAT);
    command.as.seat = (seat_command){.person = person->id, .boat = boat, .seat = person->seat};
    if (person->stance == STANCE_ON_DECK) {
        command = command_make(COMMAND_STAND);
        decimal at[3];
        set_place(at, (vec3){person->x, 0, person->z});
        command.as.stand =
            (stand_command){.person = person->id,
                            .boat = boat,
                            .at = {at[0], at[2]},
                            .height = fixed_limit(decimal_from_fixed(person->y, 16), UNITS(150))};
    }
    world_apply(c->world, &command, NULL);
}

/* By commands, which know what the new level allows. Who loses their place is left in the water. */
static void migrate_person(const migration *c, uint32_t index) {
    sim_person person;
    world_read(c->desc.from, ENTITY_PERSON, index, person.fields);
    vec3 feet = {0};
    world_person_position(c->desc.from, &person, &feet);
    sim_command add = command_make(COMMAND_ADD_PERSON);
    add.as.add_person.person = person.id;
    set_place(add.as.add_person.at, feet);
    const sim_probe before = world_probe(c->desc.from, (int32_t)feet.x, (int32_t)feet.z);
    const sim_probe now = world_probe(c->world, (int32_t)feet.x, (int32_t)feet.z);
    if (keep_inside(c->new, add.as.add_person.at) && !person_is_aboard(&person) &&
        same_footing(&before, &now)) {
        world_put(c->world, ENTITY_PERSON, person.fields, NULL);
    } else if (world_apply(c->world, &add, NULL) && person_is_aboard(&person)) {
        put_aboard(c, &person);
    }
}

static bool lies_as_it_did(const migration *c, sim_id boat) {
    return world_find(c->world, ENTITY_BOAT, boat) >= 0 && !c->is_moved[id_slot(boat)];
}

static void migrate_rope(const migration *c, uint32_t index) {
    sim_rope rope;
    world_read(c->desc.from, ENTITY_ROPE, index, rope.fields);
    if (lies_as_it_did(c, rope.boat) && (rope.other == 0 || lies_as_it_did(c, rope.other))) {
        world_put(c->world, ENTITY_ROPE, rope.fields, NULL);
    }
}

sim_world *migrate_world(const migration_desc *desc) {
    const sim_world *from = desc->from;
    const sim_level *level = desc->edit->level;
    const int64_t boats =
        (int64_t)world_capacity(from, ENTITY_BOAT) + level_describe(level)->boats.count;
    const migration c = {
        *desc,
        level,
        level_describe(world_level(from)),
        level_describe(level),
        world_create(&(world_desc){.level = level,
                                   .max_boats = (uint32_t)fixed_min(boats, ID_SLOTS),
                                   .max_people = world_capacity(from, ENTITY_PERSON),
                                   .tick = world_tick(from),
                                   .path = desc->path}),
        calloc(ID_SLOTS, sizeof(bool))};
    if (c.world == NULL || c.is_moved == NULL) {
        world_destroy(c.world);
        free(c.is_moved);
        return NULL;
    }
    world_inherit_environment(c.world, from, &desc->edit->environment);
    add_new_boats(&c);
    world_inherit_additions(c.world, from);
    for (uint32_t i = 0; i < world_count(from, ENTITY_BOAT); i++) {
        copy_boat(&c, i);
    }
    for (uint32_t i = 0; i < world_count(from, ENTITY_BOAT); i++) {
        settle_boat(&c, i);
    }
    for (uint32_t i = 0; i < world_count(from, ENTITY_PERSON); i++) {
        migrate_person(&c, i);
    }
    for (uint32_t i = 0; i < world_count(from, ENTITY_ROPE); i++) {
        migrate_rope(&c, i);
    }
    world_refresh_helms(c.world);
    free(c.is_moved);
    return c.world;
}
