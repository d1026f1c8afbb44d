/* The hooks that are told: of each event that waits, and of each tick. */
#include "server/library/server_state.h"

#include "server/game/shot_holes.h"

#include <string.h>

enum {
    TRIGGER_TESTS_PER_TICK = 30000,
    /* Rules that fall further behind hear all at once. A tick is then late, but memory is bounded.
     */
    MOST_WAITING_EVENTS = 1 << 16,
    MOST_WAITING_MOVES = 1 << 18,
};

static const telling_budget tick_budget = {TW_EVENTS_PER_TICK, TRIGGER_TESTS_PER_TICK};
static const telling_budget no_limit = {INT64_MAX, INT64_MAX};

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

static void deliver_crossing(void *context, const trigger_crossing *crossing) {
    queued_event queued = events_from_crossing(context, crossing);
    deliver(context, &queued);
}

void event_hooks_deliver_first(tw_server *server) {
    if (events_first(server) != NULL) {
        queued_event first = *events_first(server); /* A hook may make the queue move. */
        events_drop_first(server);
        deliver(server, &first);
    }
}

void event_hooks_deliver_last(tw_server *server) {
    event_queue *queue = &server->game.events;
    if (events_first(server) != NULL) {
        queued_event last = queue->items[--queue->end];
        deliver(server, &last);
    }
}

/* False if some are left for a later tick. */
static bool deliver_within_budget(tw_server *server) {
    telling_budget *budget = &server->game.events.budget;
    for (const queued_event *next; (next = events_first(server)) != NULL;) {
        if (next->event.type == EVENT_CROSSINGS) {
            if (!triggers_tell(&server->game.triggers, next->event.tick, budget,
                               (trigger_listener){server, deliver_crossing})) {
                return false;
            }
            events_drop_first(server);
        } else if (budget->events-- > 0) {
            event_hooks_deliver_first(server);
        } else {
            return false;
        }
    }
    return true;
}

static void on_begin(void *context) {
    tw_server *server = context;
    event_queue *queue = &server->game.events;
    const bool is_swamped = queue->end - queue->first > MOST_WAITING_EVENTS ||
                            triggers_backlog(&server->game.triggers) > MOST_WAITING_MOVES;
    queue->budget = is_swamped ? no_limit : tick_budget;
    deliver_within_budget(server);
}

static void on_winding_up(void *context) {
    tw_server *server = context;
    server->game.events.budget = no_limit;
    deliver_within_budget(server);
}

static bool has_heard_of(void *context, uint64_t tick) {
    const queued_event *next = events_first(context);
    return next == NULL || next->event.tick > tick;
}

/* The rules may yet keep the boat, so this is the one event that does not wait its turn. */
static void on_removing(void *context, sim_id boat, const char *reason) {
    tw_server *server = context;
    deliver_within_budget(server);
    events_add_removal(server, boat, reason);
    event_hooks_deliver_last(server);
    deliver_within_budget(server);
}

static void on_tick(void *context) {
    tw_server *server = context;
    deliver_within_budget(server);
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
                                 .begin = on_begin,
                                 .has_heard_of = has_heard_of,
                                 .tick = on_tick,
                                 .stepped = events_note_step,
                                 .removing = on_removing,
                                 .winding_up = on_winding_up};
}
