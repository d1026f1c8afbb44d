#include "levels/compile/warnings.h"

#include "levels/compile/boat_overlaps.h"
#include "levels/json/names.h"
#include "sim/number/assert.h"
#include "sim/query/query.h"
#include "sim/step/decide.h"

#include <stdio.h>
#include <string.h>

typedef struct level_checker {
    const sim_world *world;
    const level_desc *desc;
    level_report *warnings;
    boat_overlaps hulls;
    bool has_room[UINT8_MAX + 1]; /* By class: a spot has been found. */
} level_checker;

/* To the centimetre. */
static decimal_text spell_metres(decimal metres) {
    return decimal_spell(fixed_quotient(metres, MILLI(10)) * MILLI(10));
}

/* Says what is wrong with a place for a boat of a class, or for a person if that is UNSET. */
static bool check_depth(const level_checker *s, int64_t class, const decimal at[3],
                        sim_problem *fault) {
    if (!given(class) || s->desc->classes.items[class].wheels.count > 0) {
        return true;
    }
    const sim_probe probe = world_probe(s->world, (int32_t)decimal_to_fixed(at[0], 16),
                                        (int32_t)decimal_to_fixed(at[2], 16));
    const int32_t needed = decide_depth_needed(world_level(s->world), (uint32_t) class);
    return probe.depth >= needed ||
           problem_set(fault, "", "is %s a depth of %s m, but class \"%s\" needs %s m",
                       probe.water ? "in" : "on dry land, with",
                       spell_metres(decimal_from_fixed(probe.depth, 16)).text,
                       s->desc->classes.items[class].name,
                       spell_metres(decimal_from_fixed(needed, 16)).text);
}

static void add_boat_warning(const level_checker *s, uint32_t index, const char *fault,
                             const char *other) {
    const char *name = s->desc->boats.items[index].name;
    char place[NAME_CAPACITY];
    report_add(s->warnings, "", name_or_place("", "boats", index, place),
               name[0] ? "\"%s\" %s%s" : "%s%s%s", name, fault, other);
}

static void warn_about_boat(const level_checker *s, uint32_t index) {
    const placed_boat *boat = &s->desc->boats.items[index];
    const bool amphibian = s->desc->classes.items[boat->class].wheels.count > 0;
    sim_problem fault = {0};
    if (!amphibian && !check_depth(s, boat->class, boat->at, &fault)) {
        add_boat_warning(s, index, fault.message, "");
    } else if (!amphibian && overlaps_is_aground(&s->hulls, index)) {
        add_boat_warning(s, index, "is aground at one end or side, though its middle floats", "");
    }
    char place[NAME_CAPACITY];
    const int32_t solid = overlaps_find_solid(&s->hulls, index);
    if (solid >= 0) {
        add_boat_warning(
            s, index, "is inside a solid: ",
            name_or_place(s->desc->solids.items[solid].name, "solids", (uint32_t)solid, place));
    }
    const int32_t other = s->desc->boat_contact ? overlaps_find_boat(&s->hulls, index) : -1;
    const bool told = other >= 0 && (uint32_t)other < index &&
                      overlaps_find_boat(&s->hulls, (uint32_t)other) == (int32_t)index;
    if (other >= 0 && !told) {
        add_boat_warning(
            s, index, "overlaps another boat: ",
            name_or_place(s->desc->boats.items[other].name, "boats", (uint32_t)other, place));
    }
}

static bool find_spot(const level_checker *s, const spawn_desc *spawn, spawn_command *spot) {
    *spot = command_make(COMMAND_SPAWN).as.spawn;
    spot->class = spawn->class;
    spot->heading = spawn->heading;
    memcpy(spot->at, spawn->at, sizeof spot->at);
    return decide_spawn_spot(s->world, spot);
}

/* Water that is deep enough may still be too narrow, or full of solids. */
static void warn_about_room(level_checker *s, const spawn_desc *spawn, const char *path) {
    ASSERT(!given(spawn->class) || (size_t)spawn->class < sizeof s->has_room);
    if (!given(spawn->class) || s->has_room[spawn->class] ||
        s->warnings->count >= REPORT_MAX_LINES) {
        return;
    }
    s->has_room[spawn->class] = find_spot(s, spawn, &(spawn_command){0});
    if (!s->has_room[spawn->class]) {
        report_add(s->warnings, "", path,
                   "no water has room for class \"%s\" clear of solids, shallows and walls, so no "
                   "player can start in one",
                   s->desc->classes.items[spawn->class].name);
    }
}

static void warn_about_spawn(level_checker *s, uint32_t index, bool chosen) {
    const spawn_desc *spawn = &s->desc->spawns.items[index];
    sim_problem fault = {0};
    char place[NAME_CAPACITY];
    const char *path = name_or_place("", "spawns", index, place);
    if (check_depth(s, spawn->class, spawn->at, &fault)) {
        warn_about_room(s, spawn, chosen ? path : "spawns");
        return;
    }
    /* The search is slow, and its result is wanted only for a line that will be seen. */
    if (s->warnings->count >= REPORT_MAX_LINES) {
        report_add(s->warnings, "", path, "%s", fault.message);
        return;
    }
    spawn_command moved;
    const bool found = find_spot(s, spawn, &moved);
    if (chosen && found) {
        report_add(s->warnings, "", path, "%s; players will start near [%s, %s]", fault.message,
                   spell_metres(moved.at[0]).text, spell_metres(moved.at[2]).text);
    } else if (chosen) {
        report_add(s->warnings, "", path, "%s; no water in the level is deep enough",
                   fault.message);
    } else if (!found) {
        report_add(s->warnings, "", "spawns",
                   "there are none, and no water is deep enough for the default class \"%s\"",
                   s->desc->classes.items[spawn->class].name);
    }
}

void warn_about_level(const sim_level *level, bool own_spawns, level_report *warnings) {
    const level_desc *desc = level_describe(level);
    sim_world *world = world_create(&(world_desc){
        .level = level, .max_boats = desc->boats.count + !desc->boats.count, .max_people = 1});
    level_checker s = {.world = world, .desc = desc, .warnings = warnings};
    if (world && world_populate(world) && overlaps_init(&s.hulls, world)) {
        for (uint32_t i = 0; i < desc->boats.count; i++) {
            warn_about_boat(&s, i);
        }
        world_reset(world, 0); /* Whether a spawn has room is a question for when it is used. */
        for (uint32_t i = 0; i < desc->spawns.count; i++) {
            warn_about_spawn(&s, i, own_spawns);
        }
    } else {
        report_add(warnings, "", "", "there is not enough memory to look for warnings");
    }
    overlaps_free(&s.hulls);
    if (world) {
        world_destroy(world);
    }
}
