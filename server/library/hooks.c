/* From what the match tells to the game's hooks.
 *
 * The match tells of things when it is in no state to be changed. So events wait in a queue for the
 * two points in a tick at which a hook may do anything. */
#include "server/library/embedded.h"

#include "net/library/views/view.h"
#include "net/protocol/slots.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_QUEUED_MESSAGES = 16384 /* With so many events waiting, a player's message is dropped. */
};

typedef struct queued_event {
    tw_server_event event;
    decimal damage; /* That a hit does. */
    char name[NAME_CAPACITY], account[NAME_CAPACITY], address[NAME_CAPACITY];
    char text[TW_GAME_MESSAGE_SIZE + 1]; /* The reason, or the data. */
} queued_event;

/* Null without memory, and the event is then lost. */
static queued_event *enqueue(tw_server *server, uint32_t type) {
    queued_event *events =
        slots_reach(server->events, &server->event_capacity, server->event_count, sizeof *events);
    if (events == NULL) {
        return NULL;
    }
    server->events = events;
    events[server->event_count] =
        (queued_event){.event = {.tick = world_tick(server->world), .type = type, .solid = -1}};
    return &events[server->event_count++];
}

/* ---- What there is to hear of ---- */

static void queue_world_event(tw_server *server, const sim_event *source) {
    queued_event *queued = enqueue(server, source->type);
    if (queued != NULL) {
        tw_server_event *event = &queued->event;
        event->boat = (uint32_t)source->boat;
        event->other = (uint32_t)source->other;
        event->person = (uint32_t)source->person;
        event->water = (uint32_t)source->water;
        event->rope = (uint32_t)source->rope;
        event->solid = source->type == EVENT_IMPACT ? source->solid : -1;
        event->speed = real(source->speed, 16);
        event->impulse = real(source->impulse, 16);
        event->surface = real(source->surface, 16);
        real_vector(event->point, source->point, 16);
    }
}

static void queue_player_event(tw_server *server, const match_event *source) {
    static const uint32_t types[] = {
        [MATCH_JOINED] = TW_EVENT_JOIN,
        [MATCH_DROPPED] = TW_EVENT_DROP,
        [MATCH_REJOINED] = TW_EVENT_REJOIN,
        [MATCH_LEFT] = TW_EVENT_LEAVE,
        [MATCH_REFUSED] = TW_EVENT_REFUSE,
        [MATCH_SPECTATOR_JOINED] = TW_EVENT_WATCH,
        [MATCH_SPECTATOR_LEFT] = TW_EVENT_UNWATCH,
        [MATCH_DESYNC] = TW_EVENT_DESYNC,
        [MATCH_USE] = TW_EVENT_USE,
        [MATCH_JUMP] = TW_EVENT_JUMP,
        [MATCH_SPAWNED] = TW_EVENT_SPAWNED,
        [MATCH_BUTTON] = TW_EVENT_BUTTON,
        [MATCH_MESSAGE] = TW_EVENT_MESSAGE,
    };
    queued_event *queued = enqueue(server, types[source->type]);
    if (queued == NULL) {
        return;
    }
    tw_server_event *event = &queued->event;
    match_player found;
    if (match_find_player(server->match, source->person, &found)) {
        const tw_player player = server_describe_player(server, &found);
        event->person = player.person;
        event->boat = player.boat;
        event->aim_heading = player.aim_heading;
        event->aim_pitch = player.aim_pitch;
    }
    event->buttons = source->buttons;
    event->data_size = (uint32_t)source->size;
    snprintf(queued->name, sizeof queued->name, "%s", source->name);
    snprintf(queued->account, sizeof queued->account, "%s", source->account);
    snprintf(queued->address, sizeof queued->address, "%s", source->address);
    snprintf(queued->text, sizeof queued->text, "%s", source->reason);
    if (source->size > 0) {
        memcpy(queued->text, source->data, source->size);
    }
}

static void observe(void *context, const match_event *event) {
    tw_server *server = context;
    if (event->type == MATCH_WORLD) {
        queue_world_event(server, event->world);
    } else if (event->type != MATCH_MESSAGE || server->event_count < MAX_QUEUED_MESSAGES) {
        queue_player_event(server, event);
    }
}

static void queue_visit(void *context, const trigger_visit *visit, bool enters) {
    tw_server *server = context;
    queued_event *queued = enqueue(server, enters ? TW_EVENT_ENTER : TW_EVENT_EXIT);
    if (queued != NULL) {
        tw_server_event *event = &queued->event;
        *(visit->visitor.kind == ENTITY_BOAT ? &event->boat : &event->person) =
            (uint32_t)visit->visitor.id;
        event->trigger = visit->trigger;
        memcpy(queued->name, view_level(server->view)->triggers.items[visit->trigger].name,
               sizeof queued->name);
    }
}

static void queue_hit(void *context, const launch_message *launch, const landing_message *landing) {
    queued_event *queued = enqueue(context, TW_EVENT_HIT);
    if (queued != NULL) {
        tw_server_event *event = &queued->event;
        event->projectile = (uint32_t)launch->id;
        event->kind = (uint32_t)launch->kind;
        event->by = (uint32_t)launch->person;
        event->by_boat = (uint32_t)launch->boat;
        event->hit = (uint32_t)landing->hit;
        event->boat = landing->hit == HIT_BOAT ? (uint32_t)landing->target : 0;
        event->water = landing->hit == HIT_WATER ? (uint32_t)landing->target : 0;
        event->solid = landing->hit == HIT_SOLID ? (int32_t)landing->target : -1;
        real_decimals(event->point, landing->point, 3);
        queued->damage = launch->damage;
    }
}

void hooks_announce_start(tw_server *server, bool resumed) {
    enqueue(server, resumed ? TW_EVENT_RESUME : TW_EVENT_START);
    if (resumed) {
        triggers_note_starts(&server->triggers, server->world);
        triggers_sweep(&server->triggers, server->world, NULL, NULL);
    }
}

static void on_stepped(void *context) {
    tw_server *server = context;
    blame_note_step(&server->blame, server->world);
    triggers_sweep(&server->triggers, server->world, queue_visit, server);
    flights_advance(&server->flights, server->match, queue_hit, server);
}

/* ---- Telling ---- */

static void do_damage(tw_server *server, const tw_server_event *hit, decimal amount) {
    sim_command damage = command_make(COMMAND_DAMAGE);
    damage.as.damage = (amount_command){hit->boat, amount};
    blame_note(&server->blame, server->world, (sim_id)hit->boat,
               (harm_culprit){(sim_id)hit->by, (sim_id)hit->by_boat});
    match_apply(server->match, &damage, NULL);
}

static void deliver(tw_server *server, queued_event *queued) {
    tw_server_event *event = &queued->event;
    const bool is_message = event->type == TW_EVENT_MESSAGE;
    event->name = queued->name;
    event->account = queued->account;
    event->address = queued->address;
    event->reason = is_message ? "" : queued->text;
    event->data = is_message ? queued->text : "";
    if (event->type == TW_EVENT_WRECKED || event->type == TW_EVENT_SUNK) {
        const harm_culprit culprit = blame_find(&server->blame, (sim_id)event->boat);
        event->by = (uint32_t)culprit.person;
        event->by_boat = (uint32_t)culprit.boat;
    }
    if (queued->damage > 0 && event->boat != 0) {
        do_damage(server, event, queued->damage);
    }
    for (const tw_hooks *hooks = server->hooks; hooks < server->hooks + HOOK_OWNER_COUNT; hooks++) {
        if (hooks->event != NULL) {
            hooks->event(hooks->context, server, event);
        }
    }
}

static void deliver_all(void *context) {
    tw_server *server = context;
    for (uint32_t i = 0; i < server->event_count; i++) {
        queued_event queued = server->events[i]; /* A hook may make the queue move. */
        deliver(server, &queued);
    }
    server->event_count = 0;
}

static void on_tick(void *context) {
    tw_server *server = context;
    deliver_all(server);
    for (const tw_hooks *hooks = server->hooks; hooks < server->hooks + HOOK_OWNER_COUNT; hooks++) {
        if (hooks->tick != NULL) {
            hooks->tick(hooks->context, server);
        }
    }
    triggers_note_starts(&server->triggers, server->world);
}

/* ---- Asking ---- */

static tw_spawn show_spawn(const tw_server *server, const spawn_desc *spawn, bool is_joining) {
    tw_spawn shown = {.heading = real_decimal(spawn->heading), .joining = is_joining};
    real_decimals(shown.at, spawn->at, 3);
    shown.at[1] = given(spawn->at[1]) ? shown.at[1] : NAN;
    if (given(spawn->class)) {
        memcpy(shown.class_name, view_level(server->view)->classes.items[spawn->class].name,
               sizeof shown.class_name);
    }
    return shown;
}

static bool take_spawn(tw_server *server, tw_spawn *chosen, spawn_desc *spawn) {
    chosen->class_name[TW_NAME_SIZE - 1] = '\0';
    const spawn_desc taken = {
        .class = chosen->class_name[0] != '\0'
                     ? level_find_class(world_level(server->world), chosen->class_name)
                     : UNSET,
        .at = {server_decimal(chosen->at[0]),
               isnan(chosen->at[1]) ? UNSET : server_decimal(chosen->at[1]),
               server_decimal(chosen->at[2])},
        .heading = server_decimal(chosen->heading)};
    sim_problem problem;
    if (taken.class == -1 ? problem_set(&problem, "class", "no class \"%s\"", chosen->class_name)
                          : record_check(spawn_desc_schema(), &taken, &problem)) {
        *spawn = taken;
        return true;
    }
    server_log(server, TW_LOG_WARNING, "the rules' spawn is refused: %s: %s", problem.path,
               problem.message);
    return false;
}

static bool on_spawn(void *context, const match_player *player, bool is_joining,
                     spawn_desc *spawn) {
    tw_server *server = context;
    const tw_player shown = server_describe_player(server, player);
    bool allowed = true;
    server->read_only = true;
    for (const tw_hooks *hooks = server->hooks; hooks < server->hooks + HOOK_OWNER_COUNT; hooks++) {
        if (allowed && hooks->spawn != NULL) {
            tw_spawn chosen = show_spawn(server, spawn, is_joining);
            allowed = hooks->spawn(hooks->context, server, &shown, &chosen) != 0 &&
                      take_spawn(server, &chosen, spawn);
        }
    }
    server->read_only = false;
    return allowed;
}

static bool on_board(void *context, const seat_command *seat) {
    tw_server *server = context;
    bool allowed = true;
    server->read_only = true;
    for (const tw_hooks *hooks = server->hooks; hooks < server->hooks + HOOK_OWNER_COUNT; hooks++) {
        allowed = allowed && (hooks->board == NULL ||
                              hooks->board(hooks->context, server, (uint32_t)seat->person,
                                           (uint32_t)seat->boat, (uint32_t)seat->seat) != 0);
    }
    server->read_only = false;
    return allowed;
}

void hooks_attach(tw_server *server, match_desc *match) {
    match->observer = (match_observer){server, observe};
    match->rules = (match_rules){server, deliver_all, on_spawn, on_board, on_tick, on_stepped};
}
