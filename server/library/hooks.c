/* The calls of the game's hooks: those that are told of events, and those that are asked. */
#include "server/library/embedded.h"

#include "net/library/views/view.h"

#include <string.h>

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

static void on_removing(void *context, sim_id boat, const char *reason) {
    events_add_removal(context, boat, reason);
    deliver_all(context);
}

void hooks_tell_first(tw_server *server) {
    if (server->event_count > 0) {
        queued_event first = server->events[0];
        memmove(server->events, server->events + 1, --server->event_count * sizeof first);
        deliver(server, &first);
    }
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
    match->observer = (match_observer){server, events_observe};
    match->rules = (match_rules){server,  deliver_all,      on_spawn,   on_board,
                                 on_tick, events_note_step, on_removing};
}
