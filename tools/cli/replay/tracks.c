#include "tools/cli/replay/tracks.h"

#include "sim/query/query.h"
#include "tools/cli/print.h"

#include <stdlib.h>

enum {
    LOOKS_PER_SECOND = 10,
    PAIRS_PER_BOAT = 8,
};

static void thin(track_log *log) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < log->fix_count; i++) {
        if (log->fixes[i].look % 2 == 0) {
            log->fixes[kept] = log->fixes[i];
            log->fixes[kept++].look /= 2;
        }
    }
    log->fix_count = kept;
    log->ticks_per_look *= 2;
}

static void add_fix(track_log *log, entity_ref entity, vec3 place) {
    if (log->fix_count < TRACKS_MAX_FIXES) {
        log->fixes[log->fix_count++] = (track_fix){
            entity, (uint32_t)((log->ticks + log->ticks_per_look - 1) / log->ticks_per_look),
            (float)print_metres(place.x), (float)print_metres(place.z)};
    }
}

/* People aboard are on their boat's track. */
static void look(track_log *log, const sim_world *world) {
    for (uint32_t i = 0; i < world_count(world, ENTITY_BOAT); i++) {
        sim_boat boat;
        world_read(world, ENTITY_BOAT, i, boat.fields);
        add_fix(log, (entity_ref){ENTITY_BOAT, boat.id}, boat_position(world, &boat));
    }
    for (uint32_t i = 0; i < world_count(world, ENTITY_PERSON); i++) {
        sim_person person;
        world_read(world, ENTITY_PERSON, i, person.fields);
        if (!person_is_aboard(&person)) {
            add_fix(log, (entity_ref){ENTITY_PERSON, person.id}, (vec3){person.x, 0, person.z});
        }
    }
    if (log->fix_count + 2 * ID_SLOTS > TRACKS_MAX_FIXES) {
        thin(log);
    }
}

track_log *tracks_create(const sim_world *world) {
    const uint32_t tick_rate = level_tick_rate(world_level(world));
    track_log *log = calloc(1, sizeof *log);
    if (log == NULL ||
        (log->filter = event_filter_create(
             tick_rate, PAIRS_PER_BOAT * world_capacity(world, ENTITY_BOAT))) == NULL) {
        free(log);
        return NULL;
    }
    log->ticks_per_look = tick_rate / LOOKS_PER_SECOND;
    look(log, world);
    return log;
}

void tracks_destroy(track_log *log) {
    event_filter_destroy(log->filter);
    free(log);
}

static void add_mark(track_log *log, const sim_world *world, const sim_event *event) {
    log->event_counts[event->type]++;
    sim_boat boat;
    if (log->mark_count < TRACKS_MAX_MARKS && world_get_boat(world, event->boat, &boat)) {
        const vec3 place = event->type == EVENT_IMPACT ? event->point : (vec3){boat.x, 0, boat.z};
        log->marks[log->mark_count++] =
            (track_mark){event->type, (float)print_metres(place.x), (float)print_metres(place.z)};
    }
}

void tracks_note_step(track_log *log, const sim_world *world) {
    uint32_t count = 0;
    const sim_event *events = world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (event_filter_pass(log->filter, &events[i])) {
            add_mark(log, world, &events[i]);
        }
    }
    if (++log->ticks % log->ticks_per_look == 0) {
        look(log, world);
    }
}

static int compare_fixes(const void *left, const void *right) {
    const track_fix *a = left, *b = right;
    if (track_continues(a, b)) {
        return (a->look > b->look) - (a->look < b->look);
    }
    return a->entity.kind != b->entity.kind ? (int)a->entity.kind - (int)b->entity.kind
                                            : (a->entity.id > b->entity.id ? 1 : -1);
}

void tracks_finish(track_log *log, const sim_world *world) {
    if (log->ticks % log->ticks_per_look != 0) {
        look(log, world);
    }
    qsort(log->fixes, log->fix_count, sizeof *log->fixes, compare_fixes);
}
