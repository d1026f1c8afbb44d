#include "levels/compile/survey.h"

#include "levels/names.h"
#include "sim/decide/decide.h"
#include "sim/world/query.h"

#include <stdio.h>

typedef struct survey {
    const sim_world *world;
    const level_desc *desc;
    level_report *warnings;
} survey;

/* To the centimetre. */
static decimal_text spell_metres(decimal metres) {
    return decimal_spell(fixed_quotient(metres, MILLI(10)) * MILLI(10));
}

/* Says what is wrong with a place for a boat of a class, or for a person if that is UNSET. */
static bool check_depth(const survey *s, int64_t class, const decimal at[3], sim_problem *fault) {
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

static void survey_boat(const survey *s, uint32_t index) {
    const placed_boat *boat = &s->desc->boats.items[index];
    sim_problem fault = {0};
    char place[NAME_CAPACITY];
    if (!check_depth(s, boat->class, boat->at, &fault)) {
        report_add(s->warnings, "", name_or_place("", "boats", index, place),
                   boat->name[0] ? "\"%s\" %s" : "%s%s", boat->name, fault.message);
    }
}

static void survey_spawn(const survey *s, uint32_t index, bool chosen) {
    const spawn_desc *spawn = &s->desc->spawns.items[index];
    sim_problem fault = {0};
    if (check_depth(s, spawn->class, spawn->at, &fault)) {
        return;
    }
    char place[NAME_CAPACITY];
    const char *path = name_or_place("", "spawns", index, place);
    /* The search is slow, and its result is wanted only for a line that will be seen. */
    if (s->warnings->count >= REPORT_MAX_LINES) {
        report_add(s->warnings, "", path, "%s", fault.message);
        return;
    }
    spawn_command moved = command_make(COMMAND_SPAWN).as.spawn;
    moved.class = spawn->class;
    moved.heading = spawn->heading;
    for (int axis = 0; axis < 3; axis++) {
        moved.at[axis] = spawn->at[axis];
    }
    const bool found = decide_spawn_spot(s->world, &moved);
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

void survey_level(const sim_level *level, bool own_spawns, level_report *warnings) {
    sim_world *world = world_create(&(world_desc){.level = level, .max_boats = 1, .max_people = 1});
    if (!world) {
        report_add(warnings, "", "", "there is not enough memory to look for warnings");
        return;
    }
    const survey s = {world, level_describe(level), warnings};
    for (uint32_t i = 0; i < s.desc->boats.count; i++) {
        survey_boat(&s, i);
    }
    for (uint32_t i = 0; i < s.desc->spawns.count; i++) {
        survey_spawn(&s, i, own_spawns);
    }
    world_destroy(world);
}
