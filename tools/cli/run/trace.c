#include "tools/cli/run/trace.h"

#include "sim/query/load.h"
#include "sim/query/query.h"
#include "sim/state/event_filter.h"
#include "tools/cli/json_line.h"

#include <math.h>
#include <stdlib.h>

enum {
    PAIRS_PER_BOAT = 8 /* Impacts that may be cooling down at once. */
};

#define DEGREES_PER_RADIAN 57.29577951308232

struct trace {
    const sim_world *world;
    trace_names names;
    bool with_state;
    const client_game *game; /* Null leaves values out. */
    event_filter *filter;
    sim_event *events;
    size_t event_count, event_capacity;
};

trace *trace_create(const sim_world *world, trace_names names) {
    trace *log = calloc(1, sizeof *log);
    event_filter *filter =
        log ? event_filter_create(level_tick_rate(world_level(world)),
                                  PAIRS_PER_BOAT * world_capacity(world, ENTITY_BOAT))
            : NULL;
    if (!filter) {
        free(log);
        return NULL;
    }
    *log = (trace){.world = world, .names = names, .filter = filter};
    return log;
}

void trace_destroy(trace *log) {
    if (log) {
        event_filter_destroy(log->filter);
        free(log->events);
        free(log);
    }
}

void trace_include_state(trace *log) {
    log->with_state = true;
}

void trace_include_values(trace *log, const client_game *game) {
    log->game = game;
}

bool trace_gather(trace *log) {
    uint32_t count = 0;
    const sim_event *events = world_events(log->world, &count);
    if (log->event_count + count > log->event_capacity) {
        const size_t capacity = 2 * (log->event_count + count);
        sim_event *grown = realloc(log->events, capacity * sizeof *grown);
        if (!grown) {
            return false;
        }
        log->events = grown;
        log->event_capacity = capacity;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (event_filter_pass(log->filter, &events[i])) {
            log->events[log->event_count++] = events[i];
        }
    }
    return true;
}

static void put_vector(json_line *line, const char *key, vec3 vector, int bits) {
    json_open_array(line, key);
    json_put_fixed(line, NULL, vector.x, bits);
    json_put_fixed(line, NULL, vector.y, bits);
    json_put_fixed(line, NULL, vector.z, bits);
    json_close_array(line);
}

static void put_name(const trace *log, json_line *line, const char *key, field_target target,
                     int64_t id) {
    if (target == TARGET_SOLID ? id >= 0 : id != 0) {
        json_put_text(line, key, log->names.find(log->names.context, target, id));
    } else {
        json_put_null(line, key);
    }
}

static void put_state(const trace *log, json_line *line, entity_kind kind, const int32_t *fields) {
    if (log->with_state) {
        const state_table *table = state_table_of(kind);
        json_open_object(line, "state");
        const uint32_t count = state_field_count(table, level_physics(world_level(log->world)));
        for (uint32_t i = 0; i < count; i++) {
            json_put_fixed(line, table->fields[i].name, fields[i], table->fields[i].bits);
        }
        json_close_object(line);
    }
}

static void put_values(const trace *log, json_line *line, entity_kind kind, sim_id id) {
    if (log->game != NULL) {
        const int32_t *values = game_values_of(log->game, kind, id);
        json_open_array(line, "values");
        for (int i = 0; i < TW_VALUE_COUNT; i++) {
            json_put_whole(line, NULL, values != NULL ? values[i] : 0);
        }
        json_close_array(line);
    }
}

static void put_motion(json_line *line, const sim_boat *boat, const boat_reading *reading) {
    put_vector(line, "position", reading->position, 16);
    put_vector(line, "velocity", (vec3){boat->vx, boat->vy, boat->vz}, 20);
    json_put_fixed(line, "speed", reading->speed, 20);
    json_put_decimal(line, "heading", reading->heading);
    json_put_decimal(line, "pitch", reading->pitch);
    json_put_decimal(line, "roll", reading->roll);
    const int32_t orientation[] = {boat->qx, boat->qy, boat->qz, boat->qw};
    json_open_array(line, "orientation");
    for (size_t i = 0; i < sizeof orientation / sizeof *orientation; i++) {
        json_put_fixed(line, NULL, orientation[i], 24);
    }
    json_close_array(line);
    const int32_t spin[] = {boat->spin_x, boat->spin_y, boat->spin_z};
    json_open_array(line, "spin");
    for (size_t i = 0; i < sizeof spin / sizeof *spin; i++) {
        json_put_number(line, NULL, spin[i] * DEGREES_PER_RADIAN / (double)ONE(22));
    }
    json_close_array(line);
}

static void put_gauges(json_line *line, const sim_boat *boat, const boat_reading *reading) {
    json_put_fixed(line, "throttle", boat->throttle, 16);
    json_put_fixed(line, "rudder", boat->rudder, 16);
    json_put_fixed(line, "propeller_wetness", reading->propeller_wetness, 16);
    json_put_fixed(line, "rpm", reading->rpm, 16);
    json_put_fixed(line, "stroke", boat->stroke, 24);
    json_put_fixed(line, "boost", boat->boost, 24);
    json_put_fixed(line, "health", boat->health, 24);
    json_put_fixed(line, "fire", boat->fire, 16);
    json_put_fixed(line, "flood", boat->flood, 24);
    json_put_whole(line, "cargo", boat->cargo);
}

static void put_load(json_line *line, const load_reading *load) {
    put_vector(line, "cargo_at", load->cargo_at, 16);
    json_open_array(line, "compartments");
    for (uint32_t i = 0; i < load->compartment_count; i++) {
        json_put_fixed(line, NULL, load->compartments[i].flood, 24);
    }
    json_close_array(line);
    json_open_array(line, "holes");
    for (const boat_hole *hole = load->holes; hole < load->holes + load->hole_count; hole++) {
        json_open_object(line, NULL);
        put_vector(line, "point", hole->point, 16);
        json_put_number(line, "area", ldexp((double)hole->area, -24));
        json_put_whole(line, "compartment", hole->compartment);
        json_close_object(line);
    }
    json_close_array(line);
}

static void put_flags(json_line *line, const sim_boat *boat, const boat_reading *reading) {
    static const struct {
        const char *key;
        int32_t flag;
    } flags[] = {
        {"afloat", BOAT_AFLOAT},   {"aground", BOAT_AGROUND},   {"planing", BOAT_PLANING},
        {"moored", BOAT_MOORED},   {"capsized", BOAT_CAPSIZED}, {"boosting", BOAT_BOOSTING},
        {"wrecked", BOAT_WRECKED}, {"sunk", BOAT_SUNK},         {"driven", BOAT_DRIVEN},
        {"asleep", BOAT_ASLEEP},   {"ashore", BOAT_ASHORE},
    };
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        json_put_flag(line, flags[i].key, boat->flags & flags[i].flag);
    }
    json_put_flag(line, "still", reading->still);
}

static void put_built_hull(json_line *line, const sim_addition *hull) {
    if (hull != NULL) {
        json_open_object(line, "built");
        json_put_whole(line, "blocks", hull->block_count);
        json_put_decimal(line, "mass", hull->settings.mass);
        json_put_decimal(line, "length", hull->settings.length);
        json_put_decimal(line, "beam", hull->settings.beam);
        json_put_decimal(line, "draught", hull->settings.draught);
        json_put_hash(line, "hash", hull->hash);
        json_close_object(line);
    }
}

static void put_boat(const trace *log, json_line *line, uint32_t index) {
    sim_boat boat;
    world_read(log->world, ENTITY_BOAT, index, boat.fields);
    const boat_reading reading = world_read_boat(log->world, &boat);
    const class_desc *class = world_class_of(log->world, &boat)->desc;
    put_name(log, line, "name", TARGET_BOAT, boat.id);
    json_put_whole(line, "id", boat.id);
    json_put_text(line, "class", class->name);
    put_built_hull(line, world_built_hull(log->world, boat.id));
    put_motion(line, &boat, &reading);
    put_gauges(line, &boat, &reading);
    const load_reading load = boat_read_load(log->world, &boat);
    put_load(line, &load);
    put_flags(line, &boat, &reading);
    put_values(log, line, ENTITY_BOAT, boat.id);
    put_state(log, line, ENTITY_BOAT, boat.fields);
    json_open_array(line, "seats");
    for (uint32_t seat = 0; seat < class->seats.count; seat++) {
        put_name(log, line, NULL, TARGET_PERSON, world_seat_occupant(log->world, boat.id, seat));
    }
    json_close_array(line);
}

static void put_person(const trace *log, json_line *line, uint32_t index) {
    static const char *const stances[STANCE_COUNT] = {[STANCE_STANDING] = "standing",
                                                      [STANCE_SWIMMING] = "swimming",
                                                      [STANCE_FALLING] = "falling",
                                                      [STANCE_SEATED] = "seated",
                                                      [STANCE_ON_DECK] = "on_deck"};
    sim_person person;
    world_read(log->world, ENTITY_PERSON, index, person.fields);
    vec3 position = {0};
    (void)world_person_position(log->world, &person, &position); /* The world is whole. */
    put_name(log, line, "name", TARGET_PERSON, person.id);
    json_put_whole(line, "id", person.id);
    json_put_text(line, "stance", stances[person.stance]);
    put_vector(line, "position", position, 16);
    put_vector(line, "velocity", (vec3){person.vx, person.vy, person.vz}, 16);
    json_put_fixed(line, "heading", 360 * (int64_t)world_person_heading(log->world, &person), 16);
    put_name(log, line, "boat", TARGET_BOAT, person.boat);
    if (person.stance == STANCE_SEATED) {
        json_put_whole(line, "seat", person.seat);
    } else {
        json_put_null(line, "seat");
    }
    put_values(log, line, ENTITY_PERSON, person.id);
    put_state(log, line, ENTITY_PERSON, person.fields);
}

static void put_rope(const trace *log, json_line *line, uint32_t index) {
    sim_rope rope;
    world_read(log->world, ENTITY_ROPE, index, rope.fields);
    vec3 ends[2] = {0};
    (void)world_rope_ends(log->world, &rope, ends); /* The world is whole. */
    put_name(log, line, "name", TARGET_ROPE, rope.id);
    json_put_whole(line, "id", rope.id);
    put_name(log, line, "boat", TARGET_BOAT, rope.boat);
    put_name(log, line, "other", TARGET_BOAT, rope.other);
    json_put_flag(line, "anchor", rope.anchor);
    put_vector(line, "from", ends[0], 16);
    put_vector(line, "to", ends[1], 16);
    json_put_fixed(line, "length", rope.length, 16);
    json_put_whole(line, "tension", rope.tension);
    put_state(log, line, ENTITY_ROPE, rope.fields);
}

static void put_event(const trace *log, json_line *line, uint32_t index) {
    const sim_event *event = &log->events[index];
    const event_info *info = event_info_of(event->type);
    json_put_whole(line, "tick", (int64_t)event->tick);
    json_put_text(line, "type", info->name);
    if (info->parts & EVENT_HAS_BOAT) {
        put_name(log, line, "boat", TARGET_BOAT, event->boat);
    }
    if (info->parts & EVENT_HAS_PERSON) {
        put_name(log, line, "person", TARGET_PERSON, event->person);
    }
    if (info->parts & EVENT_HAS_IMPACT) {
        put_name(log, line, "other", TARGET_BOAT, event->other);
        put_name(log, line, "solid", TARGET_SOLID, event->solid);
        put_vector(line, "point", event->point, 16);
        json_put_fixed(line, "speed", event->speed, 16);
        json_put_fixed(line, "impulse", event->impulse, 16);
    }
    if (info->parts & EVENT_HAS_ROPE) {
        put_name(log, line, "rope", TARGET_ROPE, event->rope);
        put_name(log, line, "other", TARGET_BOAT, event->other);
    }
    if (info->parts & EVENT_HAS_OTHER) {
        put_name(log, line, "other", TARGET_BOAT, event->other);
    }
    if (info->parts & EVENT_HAS_WATER) {
        put_name(log, line, "water", TARGET_WATER, event->water);
        json_put_fixed(line, "surface", event->surface, 16);
    }
}

static void put_objects(const trace *log, json_line *line, const char *key, size_t count,
                        void (*put_members)(const trace *, json_line *, uint32_t)) {
    json_open_array(line, key);
    for (uint32_t i = 0; i < count; i++) {
        json_open_object(line, NULL);
        put_members(log, line, i);
        json_close_object(line);
    }
    json_close_array(line);
}

void trace_write_line(trace *log, FILE *out) {
    const uint64_t tick = world_tick(log->world);
    json_line line = json_line_begin(out);
    json_put_whole(&line, "tick", (int64_t)tick);
    json_put_number(&line, "t", (double)tick / level_tick_rate(world_level(log->world)));
    json_put_hash(&line, "hash", world_hash(log->world));
    if (log->with_state) {
        json_put_hash(&line, "environment", world_environment_hash(log->world));
    }
    put_objects(log, &line, "boats", world_count(log->world, ENTITY_BOAT), put_boat);
    put_objects(log, &line, "people", world_count(log->world, ENTITY_PERSON), put_person);
    put_objects(log, &line, "ropes", world_count(log->world, ENTITY_ROPE), put_rope);
    put_objects(log, &line, "events", log->event_count, put_event);
    json_line_end(&line);
    log->event_count = 0;
}
