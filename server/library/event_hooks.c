/* The hooks that are told: of each event that waits, and of each tick. */
#include "server/library/server_state.h"

#include "server/game/shot_holes.h"

#include <string.h>

static void do_damage(tw_server *server, const tw_server_event *hit, decimal amount) {
    sim_command damage = command_make(COMMAND_DAMAGE);
    damage.as.damage = (amount_command){hit->boat, amount};
    blame_note(&server->game.blame, server->game.world, (sim_id)hit->boat,
               (harm_culprit){(sim_id)hit->by, (sim_id)hit->by_boat});
    match_apply(server->game.match, &damage, NULL);
    const decimal point[] = {server_decimal(hit->point[0]), server_decimal(hit->point[1]),
                             server_decimal(hit->point[2])};
    sim_command hole;
    if (shot_makes_hole(server->game.world, (sim_id)hit->boat, vec3_from_decimals(point, 16),
                        amount, &hole)) {
        match_apply(server->game.match, &hole, NULL);
    }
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
        const harm_culprit culprit = blame_find(&server->game.blame, (sim_id)event->boat);
        event->by = (uint32_t)culprit.person;
        event->by_boat = (uint32_t)culprit.boat;
    }
    if (queued->damage > 0 && event->boat != 0) {
        do_damage(server, event, queued->damage);
    }
    for (const tw_hooks *hooks = server->game.hooks; hooks < server->game.hooks + HOOK_OWNER_COUNT;
         hooks++) {
        if (hooks->event != NULL) {
            hooks->event(hooks->context, server, event);
        }
    }
}

static void deliver_all(void *context) {
    tw_server *server = context;
    for (uint32_t i = 0; i < server->game.event_count; i++) {
        queued_event queued = server->game.events[i]; /* A hook may make the queue move. */
        deliver(server, &queued);
    }
    server->game.event_count = 0;
}

static void on_removing(void *context, sim_id boat, const char *reason) {
    events_add_removal(context, boat, reason);
    deliver_all(context);
}

void event_hooks_deliver_first(tw_server *server) {
    if (server->game.event_count > 0) {
        queued_event first = server->game.events[0];
        memmove(server->game.events, server->game.events + 1,
                --server->game.event_count * sizeof first);
        deliver(server, &first);
    }
}

void event_hooks_deliver_last(tw_server *server) {
    if (server->game.event_count > 0) {
        queued_event last = server->game.events[--server->game.event_count];
        deliver(server, &last);
    }
}

static void on_tick(void *context) {
    tw_server *server = context;
    deliver_all(server);
    calls_deliver(server);
    for (const tw_hooks *hooks = server->game.hooks; hooks < server->game.hooks + HOOK_OWNER_COUNT;
         hooks++) {
        if (hooks->tick != NULL) {
            hooks->tick(hooks->context, server);
        }
    }
    helms_steer(&server->game.helms, server->game.match, helmed_boats_listener(server));
    triggers_note_starts(&server->game.triggers, server->game.world);
}

void event_hooks_attach(tw_server *server, match_desc *match) {
    match->observer = (match_observer){server, events_observe};
    match->rules = (match_rules){.context = server,
                                 .begin = deliver_all,
                                 .tick = on_tick,
                                 .stepped = events_note_step,
                                 .removing = on_removing};
}
