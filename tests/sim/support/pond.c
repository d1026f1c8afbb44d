#include "tests/sim/support/pond.h"

#include "levels/json/record.h"
#include "levels/load.h"
#include "levels/scenario/scenario_data.h"
#include "sim/query/hulls.h"
#include "sim/state/event_filter.h"
#include "sim/step/decide.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A passing cr_assert sends a message to the runner, which is too slow for every tick. */
#define REQUIRE(condition, ...)          \
    do {                                 \
        if (!(condition)) {              \
            cr_assert_fail(__VA_ARGS__); \
        }                                \
    } while (0)

/* Declares `text`, to be freed, from a function's format and the arguments after it. */
#define FORMAT_INTO(text, format)               \
    va_list arguments;                          \
    va_start(arguments, format);                \
    char *text = format_all(format, arguments); \
    va_end(arguments)

enum {
    COOLING_PAIRS = 4096
};

#define DEGREES_PER_RADIAN 57.29577951308232

struct pond {
    scenario *plan;
    scenario_run *run;
    name_table created; /* By pond_do. */
    event_filter *filter;
    sim_event *events;
    uint32_t event_count;
    level_report report;
};

static char *format_all(const char *format, va_list arguments) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    REQUIRE(stream && vfprintf(stream, format, arguments) >= 0 && fclose(stream) == 0,
            "out of memory");
    return text;
}

/* ---- Opening ---- */

static char *as_scenario(const char *json) {
    cJSON *root = cJSON_Parse(json);
    REQUIRE(root, "bad JSON at: %.60s", cJSON_GetErrorPtr());
    if (!cJSON_HasObjectItem(root, "level") && !cJSON_HasObjectItem(root, "script")) {
        cJSON *level = root;
        root = cJSON_CreateObject();
        cJSON_AddItemToObject(root, "level", level);
    }
    if (!cJSON_HasObjectItem(root, "seconds")) {
        cJSON_AddNumberToObject(root, "seconds", 0);
    }
    char *text = cJSON_PrintUnformatted(root);
    cJSON_Delete(root);
    return text;
}

pond *pond_open(const char *json, ...) {
    FORMAT_INTO(given_text, json);
    char *text = as_scenario(given_text);
    pond *p = calloc(1, sizeof *p);
    REQUIRE(p && text, "out of memory");
    p->plan = scenario_parse(text, &p->report);
    free(given_text);
    free(text);
    p->run = p->plan ? scenario_start(p->plan, SIM_PATH_BEST, NULL, &p->report) : NULL;
    REQUIRE(p->run, "%s", p->report.lines[0]);
    p->filter = event_filter_create(level_tick_rate(p->plan->level), COOLING_PAIRS);
    return p;
}

pond *pond_open_class(const char *json, ...) {
    static const char level[] = JSON({
        "size": [20000, 20000], "terrain": {"height": -50}, "water": [{}],
        "classes": {"tested": %s},
        "boats": [{"name": "a", "class": "tested", "at": [0, 0], "moored": false}]
    });
    FORMAT_INTO(class, json);
    pond *p = pond_open(level, class);
    free(class);
    return p;
}

pond *pond_open_stock(const char *class) {
    return pond_open_class(JSON({"extends": "%s"}), class);
}

void pond_close(pond *p) {
    event_filter_destroy(p->filter);
    scenario_stop(p->run);
    scenario_destroy(p->plan);
    names_free(&p->created);
    free(p->events);
    free(p);
}

const char *pond_refusal(const char *json, ...) {
    static level_report report;
    FORMAT_INTO(text, json);
    report.count = 0;
    REQUIRE(!level_parse(text, &report), "this level was accepted: %s", text);
    free(text);
    return report.lines[0];
}

/* ---- Playing ---- */

static double tick_rate(const pond *p) {
    return level_tick_rate(p->plan->level);
}

void pond_step(pond *p) {
    REQUIRE(scenario_play_until(p->run, world_tick(pond_world(p)) + 1, &p->report), "%s",
            p->report.lines[0]);
    uint32_t count = 0;
    const sim_event *events = world_events(pond_world(p), &count);
    for (uint32_t i = 0; i < count; i++) {
        if (event_filter_pass(p->filter, &events[i])) {
            sim_event *grown = realloc(p->events, (p->event_count + 1) * sizeof *grown);
            REQUIRE(grown, "out of memory");
            p->events = grown;
            p->events[p->event_count++] = events[i];
        }
    }
}

bool pond_step_to(pond *p, double seconds) {
    const bool early = (double)world_tick(pond_world(p)) < round(seconds * tick_rate(p));
    if (early) {
        pond_step(p);
    }
    return early;
}

void pond_play_to(pond *p, double seconds) {
    while (pond_step_to(p, seconds)) {
    }
}

void pond_play(pond *p, double seconds) {
    pond_play_to(p, pond_time(p) + seconds);
}

double pond_time(const pond *p) {
    return (double)world_tick(pond_world(p)) / tick_rate(p);
}

/* ---- Commands ---- */

static sim_id find_id(const pond *p, field_target target, const char *name) {
    const name_entry *entry = names_find(&p->created, target, name);
    return entry ? (sim_id)entry->value : scenario_find(p->run, target, name);
}

static void add_current_names(const pond *p, const name_table *from, name_table *to) {
    for (uint32_t i = 0; i < from->count; i++) {
        const name_entry *entry = &from->entries[i];
        names_add(to, entry->target, entry->name,
                  name_kind_of(entry->target)->has_id ? find_id(p, entry->target, entry->name)
                                                      : entry->value);
    }
}

static command_type command_named(const char *verb) {
    command_type type = 0;
    while (verb && type < COMMAND_TYPE_COUNT && strcmp(verb, command_info_of(type)->name) != 0) {
        type++;
    }
    REQUIRE(verb && type < COMMAND_TYPE_COUNT, "\"do\" names no command");
    return type;
}

/* Slots from the top down, which a script's own creations do not reach. */
static void name_creation(pond *p, const json_node *root, const sim_field *subject, void *record) {
    const char *name = cJSON_GetStringValue(json_member(root, "name").value);
    const sim_id id = id_make(ID_SLOTS - 1 - p->created.count, decide_generation(pond_world(p)));
    *field_values(subject, record) = id;
    names_add(&p->created, subject->target, name ? name : "", id);
}

static sim_command read_command(pond *p, const char *text) {
    json_file file = {.report = &p->report};
    REQUIRE(json_open_text(&file, text), "%s", p->report.lines[0]);
    const json_node root = json_root(&file);
    sim_command command =
        command_make(command_named(cJSON_GetStringValue(json_member(&root, "do").value)));
    const command_info *info = command_info_of(command.type);
    const sim_field *subject = info->schema()->fields;
    const char *const own_keys[] = {"do", info->creates ? subject->name : NULL, "name", NULL};
    name_table names = {0};
    add_current_names(p, &p->plan->names, &names);
    add_current_names(p, &p->created, &names);
    REQUIRE(json_read_record(&root, info->schema(), &command.as, &names, own_keys), "%s",
            p->report.lines[0]);
    if (info->creates) {
        name_creation(p, &root, subject, &command.as);
    }
    names_free(&names);
    json_close(&file);
    return command;
}

void pond_apply(pond *p, const sim_command *command) {
    sim_problem problem = {0};
    REQUIRE(world_apply(pond_world(p), command, &problem), "%s was refused: %s: %s",
            command_info_of(command->type)->name, problem.path, problem.message);
}

void pond_do(pond *p, const char *json, ...) {
    FORMAT_INTO(text, json);
    const sim_command command = read_command(p, text);
    free(text);
    pond_apply(p, &command);
}

sim_problem pond_do_refused(pond *p, const char *json, ...) {
    FORMAT_INTO(text, json);
    const sim_command command = read_command(p, text);
    sim_problem problem = {0};
    REQUIRE(!world_apply(pond_world(p), &command, &problem), "this was accepted: %s", text);
    free(text);
    return problem;
}

void pond_helm(pond *p, const char *boat, double throttle, double rudder) {
    sim_command command = command_make(COMMAND_HELM);
    command.as.helm.boat = pond_id(p, TARGET_BOAT, boat);
    command.as.helm.throttle = llround(throttle * (double)DECIMAL_ONE);
    command.as.helm.rudder = llround(rudder * (double)DECIMAL_ONE);
    pond_apply(p, &command);
}

void pond_input(pond *p, const char *person, sim_input input) {
    REQUIRE(world_set_input(pond_world(p), pond_id(p, TARGET_PERSON, person), input),
            "\"%s\" has gone", person);
}

/* ---- Reading ---- */

sim_world *pond_world(const pond *p) {
    return scenario_world(p->run);
}

sim_id pond_id(const pond *p, field_target target, const char *name) {
    const sim_id id = find_id(p, target, name);
    REQUIRE(id != 0 || !name_kind_of(target)->has_id, "no %s is called \"%s\"",
            name_kind_of(target)->noun, name);
    return id;
}

static double degrees_of(decimal value) {
    return (double)value / (double)DECIMAL_ONE;
}

real_boat pond_boat(const pond *p, const char *name) {
    sim_boat b;
    REQUIRE(world_get_boat(pond_world(p), pond_id(p, TARGET_BOAT, name), &b), "\"%s\" has gone",
            name);
    const boat_reading reading = world_read_boat(pond_world(p), &b);
    const int32_t index = world_find(pond_world(p), ENTITY_BOAT, b.id);
    const pose hull = world_boat_pose(pond_world(p), (uint32_t)index);
    const vec3 velocity = {b.vx, b.vy, b.vz};
    const real3 spin = real3_of((vec3){b.spin_x, b.spin_y, b.spin_z}, 22);
    return (real_boat){
        .position = real3_of(reading.position, 16),
        .velocity = real3_of(velocity, 20),
        .spin = {spin.x * DEGREES_PER_RADIAN, spin.y * DEGREES_PER_RADIAN,
                 spin.z * DEGREES_PER_RADIAN},
        .speed = ldexp(reading.speed, -20),
        .ground_speed = ldexp(hypot(b.vx, b.vz), -20),
        .slide = ldexp((double)vec3_along(velocity, hull.axes.x), -20),
        .heading = degrees_of(reading.heading),
        .pitch = degrees_of(reading.pitch),
        .roll = degrees_of(reading.roll),
        .throttle = ldexp(b.throttle, -16),
        .rudder = ldexp(b.rudder, -16),
        .propeller_wetness = ldexp(reading.propeller_wetness, -16),
        .rpm = ldexp(reading.rpm, -16),
        .stroke = ldexp(b.stroke, -24),
        .boost = ldexp(b.boost, -24),
        .health = ldexp(b.health, -24),
        .fire = ldexp(b.fire, -16),
        .flood = ldexp(b.flood, -24),
        .afloat = b.flags & BOAT_AFLOAT,
        .aground = b.flags & BOAT_AGROUND,
        .planing = b.flags & BOAT_PLANING,
        .moored = b.flags & BOAT_MOORED,
        .capsized = b.flags & BOAT_CAPSIZED,
        .boosting = b.flags & BOAT_BOOSTING,
        .wrecked = b.flags & BOAT_WRECKED,
        .sunk = b.flags & BOAT_SUNK,
        .asleep = b.flags & BOAT_ASLEEP,
        .still = reading.still,
        .state = b,
        .class = world_class_of(pond_world(p), &b)->desc,
    };
}

real_person pond_person(const pond *p, const char *name) {
    real_person sight;
    vec3 position;
    REQUIRE(world_get_person(pond_world(p), pond_id(p, TARGET_PERSON, name), &sight.state) &&
                world_person_position(pond_world(p), &sight.state, &position),
            "\"%s\" has gone", name);
    sight.position = real3_of(position, 16);
    return sight;
}

/* ---- Events ---- */

static bool concerns(const pond *p, const sim_event *event, const char *who) {
    const sim_id boat = find_id(p, TARGET_BOAT, who);
    return boat != 0 ? event->boat == boat || event->other == boat
                     : event->person == pond_id(p, TARGET_PERSON, who);
}

/* Counts the events that match, up to and with the one at `index`, which it gives. */
static uint32_t seek(const pond *p, event_type type, const char *who, uint32_t index,
                     sim_event *found) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < p->event_count && count <= index; i++) {
        if (p->events[i].type == type && (!who || concerns(p, &p->events[i], who))) {
            *found = p->events[i];
            count++;
        }
    }
    return count;
}

uint32_t pond_count(const pond *p, event_type type, const char *who) {
    sim_event last;
    return seek(p, type, who, UINT32_MAX, &last);
}

real_event pond_event(const pond *p, event_type type, const char *who, uint32_t index) {
    sim_event event = {0};
    const uint32_t count = seek(p, type, who, index, &event);
    REQUIRE(count > index, "there were only %u of the event \"%s\"", count,
            event_info_of(type)->name);
    return (real_event){.t = (double)event.tick / tick_rate(p),
                        .speed = ldexp(event.speed, -16),
                        .impulse = ldexp((double)event.impulse, -16),
                        .point = real3_of(event.point, 16),
                        .event = event};
}
