/* A local match: a session of one player, and a client joined to it in this process.
 *
 * The client speaks the plain protocol, whose inputs act on the next tick. It needs no snapshots,
 * since it reads the match's own world. */
#include "net/library/offline/memory_recording.h"
#include "net/library/offline/offline.h"
#include "net/match/saving.h"
#include "net/session/connection.h"
#include "net/session/members.h"
#include "net/transport/in_process.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* A game that has been held up for longer carries on from where it was. */
static const double longest_frame_seconds = 0.25;

typedef struct local_client {
    offline_client offline;
    server_session *session;
    memory_recording recording;
    in_process_link link;

    hello_message hello;
    client_controls controls;
    enum {
        OWES_HELLO,
        OWES_READY,
        OWES_INPUT,
        OWES_PRESS,
        OWES_NOTHING,
    } owes;
    uint16_t sequence;
} local_client;

static const sim_world *world_of(const local_client *local) {
    return match_world(session_match(local->session));
}

/* ---- The client's end of the link ---- */

static void write_input(local_client *local, net_message *message) {
    const sim_input input = local->controls.wanted;
    const uint16_t sequence = ++local->sequence;
    const uint8_t body[] = {(uint8_t)sequence, (uint8_t)(sequence >> 8), (uint8_t)input.x,
                            (uint8_t)input.y, input.buttons};
    message_write_bytes(message, MESSAGE_PLAIN_INPUT, body, sizeof body);
    message->channel = CHANNEL_UNRELIABLE;
}

static bool write_press(client_controls *controls, net_message *message) {
    if (controls->presses_acknowledged == controls->presses_made) {
        return false;
    }
    const uint8_t button =
        (uint8_t)controls->presses[controls->presses_acknowledged++ % CONTROLS_PRESSES].button;
    message_write_bytes(message, MESSAGE_PLAIN_PRESS, &button, 1);
    return true;
}

static bool take_message(void *context, net_message *message) {
    local_client *local = context;
    switch (local->owes) {
    case OWES_HELLO:
        local->owes = OWES_READY;
        message_write(message, MESSAGE_HELLO, &local->hello);
        return true;
    case OWES_READY:
        local->owes = OWES_NOTHING;
        message_write(message, MESSAGE_READY, NULL);
        return true;
    case OWES_INPUT:
        local->owes = OWES_PRESS;
        write_input(local, message);
        return true;
    case OWES_PRESS:
        local->owes = OWES_NOTHING;
        return write_press(&local->controls, message);
    default:
        return false;
    }
}

/* A welcome tells it nothing that it cannot read off the match, and a close comes below too. */
static void ignore_message(void *context, net_channel channel, const uint8_t *data, size_t size) {
    (void)context, (void)channel, (void)data, (void)size;
}

static void note_refusal(void *context, const char *why) {
    offline_client *offline = context;
    snprintf(offline->fault, sizeof offline->fault, "%s", why);
}

/* ---- Playing ---- */

static void tick(local_client *local, bool with_events) {
    in_process_pump(&local->link);
    match_set_next_spawn(session_match(local->session), 0); /* One player takes no turns. */
    offline_before_step(&local->offline);
    session_tick(local->session);
    offline_after_step(&local->offline, with_events);
    local->offline.first_tick = local->recording.first_tick;
    local->offline.last_tick = world_tick(world_of(local));
}

static void advance(offline_client *offline, double seconds) {
    local_client *local = (local_client *)offline;
    double *fraction = &offline->base.scene.fraction;
    *fraction += fmin(seconds, longest_frame_seconds) * offline->speed * offline->base.tick_rate;
    while (*fraction > 1 + 1e-6) {
        local->owes = OWES_INPUT;
        tick(local, true);
        *fraction -= 1;
    }
}

/* ---- Starting ---- */

/* With no spare boats, the one that a new start leaves behind is taken away. */
static bool open_session(local_client *local, sim_problem *problem) {
    const twr_replay *replay = &local->offline.replay;
    const match_desc match = {.level = replay->level,
                              .world = replay->world,
                              .path = local->offline.path,
                              .max_players = 1,
                              .least_boats = replay->shape.max_boats,
                              .least_people = replay->shape.max_people,
                              .names_players = true,
                              .journal = memory_recording_journal(&local->recording)};
    local->session = session_create(&(session_desc){0}, &match, problem);
    return local->session != NULL && offline_set_world(&local->offline, world_of(local)) &&
           memory_recording_begin(&local->recording, world_of(local), &replay->names);
}

/* The player's person and their own boat both bear their name, which is all that a save needs in
 * order to give them back. */
static sim_id find_own(const local_client *local, entity_kind kind) {
    const sim_world *world = world_of(local);
    sim_id own = 0;
    for (uint32_t i = 0; i < world_count(world, kind); i++) {
        const entity_ref entity = {kind, world_id_at(world, kind, i)};
        const char *name = twr_names_find(local->offline.names, world_level(world), entity);
        if (entity.id != id_of_placed(id_slot(entity.id)) && strcmp(name, local->hello.name) == 0) {
            own = entity.id;
        }
    }
    return own;
}

static void hold_saved_place(local_client *local, sim_id person) {
    const sim_id boat = find_own(local, ENTITY_BOAT);
    player_profile profile = {0};
    memcpy(profile.name, local->hello.name, sizeof profile.name);
    session_restore_member(local->session, &profile,
                           &(player_progress){.person = person, .last_boat = boat}, true);
    if (boat != 0) {
        match_set_made_for(session_match(local->session), boat, person);
    }
}

/* A new player takes a tick to be seated. */
static bool join(local_client *local, sim_problem *problem) {
    offline_client *offline = &local->offline;
    const sim_id saved = find_own(local, ENTITY_PERSON);
    if (saved != 0) {
        hold_saved_place(local, saved);
    }
    in_process_connect(&local->link,
                       (in_process_client){local, ignore_message, take_message, note_refusal},
                       session_acceptor(local->session));
    in_process_pump(&local->link);
    if (saved == 0) {
        tick(local, false);
    }
    member_info member;
    if (!session_next_member(local->session, &(uint32_t){0}, &member)) {
        return problem_set(problem, "", "the player cannot join: %.200s", offline->fault);
    }
    offline->base.status.person = (uint32_t)member.person;
    offline->first_tick = local->recording.first_tick;
    offline->last_tick = world_tick(world_of(local));
    offline_before_step(offline);
    offline_after_step(offline, false);
    return true;
}

static tw_result start(offline_client *offline, const tw_offline_desc *desc, sim_problem *problem) {
    local_client *local = (local_client *)offline;
    const char *name = desc->name != NULL && desc->name[0] != '\0' ? desc->name : "Player";
    if (strlen(name) >= NAME_CAPACITY || !text_is_plain(name, strlen(name))) {
        problem_set(problem, "name", "must be plain UTF-8 of at most %d bytes", NAME_CAPACITY - 1);
        return TW_ERROR_ARGUMENT;
    }
    local->hello = (hello_message){.level_hash = UNSET, .plain = true};
    memcpy(local->hello.name, name, strlen(name));
    twr_replay_seek(&offline->replay, UINT64_MAX);
    if (!twr_replay_holds(&offline->replay)) {
        *problem = offline->replay.problem;
        return TW_ERROR_FILE;
    }
    if (!open_session(local, problem)) {
        return TW_ERROR_MEMORY;
    }
    offline->names = &local->recording.journal.names;
    offline->base.controls = &local->controls;
    return join(local, problem) ? TW_OK : TW_ERROR_FILE;
}

static void free_local(offline_client *offline) {
    local_client *local = (local_client *)offline;
    session_destroy(local->session);
    memory_recording_free(&local->recording);
}

static const offline_kind local_kind = {sizeof(local_client), start, advance, free_local};

/* ---- Public ---- */

tw_result tw_client_create_local(const tw_offline_desc *desc, tw_client **client, char *error,
                                 uint32_t error_size) {
    return offline_create(&local_kind, desc, client, error, error_size);
}

tw_result tw_client_save_bytes(tw_client *client, const void **bytes, uint32_t *size) {
    local_client *local = (local_client *)offline_of(client, &local_kind);
    if (local == NULL || bytes == NULL || size == NULL) {
        return local == NULL ? offline_failure(client) : TW_ERROR_ARGUMENT;
    }
    const byte_writer *save = memory_recording_save(&local->recording);
    *bytes = save != NULL ? save->data : NULL;
    *size = save != NULL ? (uint32_t)save->size : 0;
    return save != NULL ? TW_OK : TW_ERROR_MEMORY;
}
