/* What the game's hooks have yet to hear of.
 *
 * The match tells of things when it is in no state to be changed. So events wait in a queue for the
 * points in a tick at which a hook may do anything. */
#include "server/library/server_state.h"

#include "net/library/views/view.h"
#include "net/protocol/slots.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_QUEUED_MESSAGES = 16384 /* With so many waiting, a player's message is dropped. */
};

queued_event *events_add(tw_server *server, uint32_t type) {
    event_queue *queue = &server->game.events;
    if (queue->first > 0 && queue->first >= queue->end - queue->first) {
        queue->end -= queue->first;
        memmove(queue->items, queue->items + queue->first, queue->end * sizeof *queue->items);
        queue->first = 0;
    }
    queued_event *items = slots_reach(queue->items, &queue->capacity, queue->end, sizeof *items);
    if (items == NULL) {
        return NULL;
    }
    queue->items = items;
    queue->messages += type == TW_EVENT_MESSAGE;
    items[queue->end] = (queued_event){
        .event = {.tick = world_tick(server->game.world), .type = type, .solid = -1}};
    return &items[queue->end++];
}

queued_event *events_first(const tw_server *server) {
    const event_queue *queue = &server->game.events;
    return queue->first < queue->end ? &queue->items[queue->first] : NULL;
}

void events_drop_first(tw_server *server) {
    event_queue *queue = &server->game.events;
    ASSERT(queue->first < queue->end);
    queue->messages -= queue->items[queue->first++].event.type == TW_EVENT_MESSAGE;
}

queued_event events_from_world(const tw_server *server, const sim_event *source) {
    queued_event queued = {.event = {.tick = world_tick(server->game.world),
                                     .type = source->type,
                                     .boat = (uint32_t)source->boat,
                                     .other = (uint32_t)source->other,
                                     .person = (uint32_t)source->person,
                                     .water = (uint32_t)source->water,
                                     .rope = (uint32_t)source->rope,
                                     .solid = source->type == EVENT_IMPACT ? source->solid : -1,
                                     .speed = real(source->speed, 16),
                                     .impulse = real(source->impulse, 16),
                                     .surface = real(source->surface, 16)}};
    real_vector(queued.event.point, source->point, 16);
    return queued;
}

static void queue_world_event(tw_server *server, const sim_event *source) {
    queued_event *queued = events_add(server, source->type);
    if (queued != NULL) {
        *queued = events_from_world(server, source);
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
    queued_event *queued = events_add(server, types[source->type]);
    if (queued == NULL) {
        return;
    }
    tw_server_event *event = &queued->event;
    player_info found;
    if (match_find_player(server->game.match, source->person, &found)) {
        const tw_player player = server_describe_player(server, &found);
        event->person = player.person;
        event->boat = player.boat;
        event->aim_heading = player.aim_heading;
        event->aim_pitch = player.aim_pitch;
    }
    event->buttons = source->buttons;
    event->data_size = (uint32_t)source->size;
    snprintf(queued->name, sizeof queued->name, "%s", source->profile->name);
    snprintf(queued->account, sizeof queued->account, "%s", source->profile->account);
    snprintf(queued->address, sizeof queued->address, "%s", source->profile->address);
    snprintf(queued->text, sizeof queued->text, "%s", source->reason);
    if (source->size > 0) {
        memcpy(queued->text, source->data, source->size);
    }
}

void events_observe(void *context, const match_event *event) {
    tw_server *server = context;
    if (session_has_stopped(server->session)) {
        return; /* Those whom the stop sends away have not left. */
    }
    if (event->type == MATCH_WORLD) {
        queue_world_event(server, event->world);
    } else if (event->type != MATCH_MESSAGE || server->game.events.messages < MAX_QUEUED_MESSAGES) {
        queue_player_event(server, event);
    }
}

queued_event events_from_crossing(const tw_server *server, const trigger_crossing *crossing) {
    queued_event queued = {.event = {.tick = crossing->tick,
                                     .type = crossing->enters ? TW_EVENT_ENTER : TW_EVENT_EXIT,
                                     .solid = -1,
                                     .trigger = crossing->trigger}};
    *(crossing->visitor.kind == ENTITY_BOAT ? &queued.event.boat : &queued.event.person) =
        (uint32_t)crossing->visitor.id;
    memcpy(queued.name, view_level(&server->game.view)->triggers.items[crossing->trigger].name,
           sizeof queued.name);
    return queued;
}

static void queue_hit(void *context, const launch_message *launch, const landing_message *landing) {
    queued_event *queued = events_add(context, TW_EVENT_HIT);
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

void events_add_removal(tw_server *server, sim_id boat, const char *reason) {
    queued_event *queued = events_add(server, TW_EVENT_REMOVE);
    if (queued != NULL) {
        queued->event.boat = (uint32_t)boat;
        snprintf(queued->text, sizeof queued->text, "%s", reason);
    }
}

void events_note_step(void *context) {
    tw_server *server = context;
    blame_note_step(&server->game.blame, server->game.world);
    helms_note_step(&server->game.helms, server->game.world, helmed_boats_listener(server));
    if (triggers_sweep(&server->game.triggers, server->game.world)) {
        events_add(server, EVENT_CROSSINGS);
    }
    projectiles_advance(&server->game.projectiles, server->game.match, queue_hit, server);
}
