/* What a served game knows beyond its world, its roster and its rules' own state, as bytes: its
 * calls to the backend, how it ended, the match's orders, who is to blame, who is in which trigger,
 * the events that the hooks have yet to hear, the boats that the server helms, and the moves that
 * have yet to be held against the triggers. What changes least is at either end, since only the
 * change is stored. */
#include "server/library/server_state.h"

#include "server/game/saved_triggers.h"

#include <string.h>

/* ---- Events ---- */

#define AT(member) offsetof(tw_server_event, member)

static const size_t whole_members[] = {AT(boat),       AT(other), AT(person), AT(water),
                                       AT(rope),       AT(solid), AT(by),     AT(by_boat),
                                       AT(projectile), AT(kind),  AT(hit),    AT(buttons)};
static const size_t real_members[] = {AT(aim_heading), AT(aim_pitch), AT(point[0]), AT(point[1]),
                                      AT(point[2]),    AT(speed),     AT(impulse),  AT(surface)};

/* Only the first release queued these one by one. */
static bool has_trigger(uint32_t type) {
    return type == TW_EVENT_ENTER || type == TW_EVENT_EXIT;
}

static const level_desc *level_of(const tw_server *server) {
    return level_describe(world_level(server->game.world));
}

/* A player's address is left out, since recordings get passed around. */
static void save_event(const tw_server *server, const queued_event *queued, byte_writer *writer) {
    const tw_server_event *event = &queued->event;
    bytes_put_varint(writer, event->type + 1);
    bytes_put_varint(writer, event->tick);
    for (size_t i = 0; i < sizeof whole_members / sizeof *whole_members; i++) {
        uint32_t value = 0;
        memcpy(&value, (const char *)event + whole_members[i], sizeof value);
        bytes_put_varint(writer, value);
    }
    for (size_t i = 0; i < sizeof real_members / sizeof *real_members; i++) {
        uint64_t bits = 0;
        memcpy(&bits, (const char *)event + real_members[i], sizeof bits);
        bytes_put_varint(writer, bits);
    }
    bytes_put_varint(writer, (uint64_t)queued->damage);
    bytes_put_text(writer, queued->name);
    bytes_put_text(writer, queued->account);
    const size_t size = event->type == TW_EVENT_MESSAGE ? event->data_size : strlen(queued->text);
    bytes_put_varint(writer, size);
    bytes_put(writer, queued->text, size);
    if (has_trigger(event->type)) {
        bytes_put_varint(writer, event->trigger);
        bytes_put_text(writer, level_of(server)->triggers.items[event->trigger].name);
    }
    if (event->type == TW_EVENT_ARRIVE) {
        bytes_put_varint(writer, event->place);
    }
}

/* False if it is of a trigger that the level no longer has. */
static bool read_event(const tw_server *server, queued_event *queued, byte_reader *reader) {
    tw_server_event *event = &queued->event;
    event->tick = bytes_get_varint(reader);
    for (size_t i = 0; i < sizeof whole_members / sizeof *whole_members; i++) {
        const uint32_t value = (uint32_t)bytes_get_up_to(reader, UINT32_MAX);
        memcpy((char *)event + whole_members[i], &value, sizeof value);
    }
    for (size_t i = 0; i < sizeof real_members / sizeof *real_members; i++) {
        const uint64_t bits = bytes_get_varint(reader);
        memcpy((char *)event + real_members[i], &bits, sizeof bits);
    }
    queued->damage = (decimal)bytes_get_up_to(reader, DECIMAL_ONE);
    bytes_get_text(reader, queued->name, sizeof queued->name);
    bytes_get_text(reader, queued->account, sizeof queued->account);
    const size_t size = bytes_get_text(reader, queued->text, sizeof queued->text);
    event->data_size = event->type == TW_EVENT_MESSAGE ? (uint32_t)size : 0;
    const int32_t trigger = has_trigger(event->type) ? trigger_read(level_of(server), reader) : 0;
    event->trigger = (uint32_t)trigger;
    if (event->type == TW_EVENT_ARRIVE) {
        event->place = (uint32_t)bytes_get_up_to(reader, TW_MAX_PLACES);
    }
    return trigger >= 0;
}

/* Each start of the server announces itself. */
static bool is_saved(uint64_t type) {
    return type < EVENT_TYPE_COUNT || (type > TW_EVENT_RESUME && type <= TW_EVENT_GIVE_UP) ||
           type == EVENT_CROSSINGS;
}

static void save_events(const tw_server *server, byte_writer *writer) {
    const event_queue *queue = &server->game.events;
    for (uint32_t i = queue->first; i < queue->end; i++) {
        if (is_saved(queue->items[i].event.type)) {
            save_event(server, &queue->items[i], writer);
        }
    }
    uint32_t count = 0;
    const sim_event *unreported = match_unreported_events(server->game.match, &count);
    for (uint32_t i = 0; i < count; i++) {
        const queued_event queued = events_from_world(server, &unreported[i]);
        save_event(server, &queued, writer);
    }
    bytes_put_varint(writer, 0);
}

static bool restore_events(tw_server *server, byte_reader *reader) {
    for (uint64_t code; (code = bytes_get_varint(reader)) != 0;) {
        queued_event *queued = is_saved(code - 1) ? events_add(server, (uint32_t)code - 1) : NULL;
        if (queued == NULL) {
            return false;
        }
        server->game.events.end -= !read_event(server, queued, reader);
    }
    return true;
}

/* ---- The end ---- */

static void save_end(const tw_server *server, byte_writer *writer) {
    bytes_put_varint(writer, server->game.is_finished);
    bytes_put_text(writer, server->game.result != NULL ? server->game.result : "");
}

static bool restore_end(tw_server *server, byte_reader *reader) {
    server->game.was_finished = bytes_get_up_to(reader, 1) != 0;
    const size_t size = (size_t)bytes_get_up_to(reader, bytes_left(reader));
    const char *result = (const char *)bytes_get(reader, size);
    return !server->game.was_finished ||
           finish_set_result(server, size > 0 ? result : NULL, size) == TW_OK;
}

/* ---- All of it ---- */

void progress_save(const void *subject, byte_writer *writer) {
    const tw_server *server = subject;
    call_list_save(&server->calls.list, writer);
    save_end(server, writer);
    match_export_orders(server->game.match, writer);
    blame_save(&server->game.blame, writer);
    triggers_save_visits(&server->game.triggers, writer);
    bytes_put_varint(writer, (uint64_t)server->game.projectiles.last_id);
    save_events(server, writer);
    helms_save(&server->game.helms, writer);
    triggers_save_moves(&server->game.triggers, writer);
}

bool progress_restore(tw_server *server, const byte_writer *state) {
    byte_reader reader = {.data = state->data, .size = state->size};
    if (state->size > 0 && !calls_restore(server, &reader)) {
        return false;
    }
    if (world_tick(server->game.world) == 0) {
        return true; /* It starts afresh, but for calls that an earlier match made. */
    }
    if (state->size == 0) {
        /* As for a scenario's recording: whoever is in a trigger has been there all along. */
        triggers_note_starts(&server->game.triggers, server->game.world);
        triggers_sweep(&server->game.triggers, server->game.world);
        return triggers_tell(&server->game.triggers, UINT64_MAX,
                             &(telling_budget){INT64_MAX, INT64_MAX}, (trigger_listener){0});
    }
    const level_desc *saved = level_describe(world_level(server->game.save.replay.world));
    if (!restore_end(server, &reader) || !match_import_orders(server->game.match, &reader) ||
        !blame_restore(&server->game.blame, &reader) ||
        !triggers_restore_visits(&server->game.triggers, level_of(server), saved, &reader)) {
        return false;
    }
    server->game.projectiles.last_id = (int64_t)bytes_get_up_to(&reader, INT32_MAX);
    /* A save of the first release ends with its events. */
    return restore_events(server, &reader) &&
           (bytes_left(&reader) == 0 ||
            (helms_restore(&server->game.helms, server->game.world, &reader) &&
             triggers_restore_moves(&server->game.triggers, server->game.save.migrated != NULL,
                                    &reader))) &&
           !reader.failed && bytes_left(&reader) == 0;
}
