/* Events, their verdicts, and what comes into view and goes. */
#include "net/library/views/view.h"

#include <stdlib.h>
#include <string.h>

#define SAME_EVENT(upper, ...) SAME(TW_EVENT_##upper, EVENT_##upper)

/* clang-format off */
EVENTS(SAME_EVENT)
SAME(TW_STATUS_CONFIRMED, STATUS_CONFIRMED)
SAME(TW_STATUS_PREDICTED, STATUS_PREDICTED)
SAME(TW_STATUS_CANCELLED, STATUS_CANCELLED)
SAME(TW_STATUS_UNVERIFIED, STATUS_UNVERIFIED)
SAME(TW_KIND_BOAT, ENTITY_BOAT)
SAME(TW_KIND_PERSON, ENTITY_PERSON)
SAME(TW_KIND_ROPE, ENTITY_ROPE)
/* clang-format on */

static tw_result give_notice(tw_client *client, bool is_verdict, tw_event *event,
                             uint32_t event_size) {
    event_notice notice;
    if (client == NULL || event == NULL || event_size == 0) {
        return TW_ERROR_ARGUMENT;
    }
    if (!is_verdict && client->views.owes_new_match) {
        client->views.owes_new_match = false;
        return library_give(event, event_size, &(tw_event){.type = TW_EVENT_NEW_MATCH, .solid = -1},
                            sizeof(tw_event));
    }
    event_log *log = client->events;
    if (log == NULL || !notice_queue_take(is_verdict ? &log->verdicts : &log->news, &notice)) {
        return TW_ERROR_EMPTY;
    }
    const sim_event *taken = &notice.event;
    const bool impact = (event_info_of(taken->type)->parts & EVENT_HAS_IMPACT) != 0;
    tw_event out = {.tick = taken->tick,
                    .type = taken->type,
                    .boat = (uint32_t)taken->boat,
                    .other = (uint32_t)taken->other,
                    .person = (uint32_t)taken->person,
                    .water = (uint32_t)taken->water,
                    .solid = impact ? taken->solid : -1,
                    .speed = real(taken->speed, 16),
                    .impulse = real(taken->impulse, 16),
                    .surface = real(taken->surface, 16),
                    .serial = notice.serial,
                    .status = notice.status,
                    .rope = (uint32_t)taken->rope};
    real_vector(out.point, taken->point, 16);
    return library_give(event, event_size, &out, sizeof out);
}

tw_result tw_client_poll_event(tw_client *client, tw_event *event, uint32_t event_size) {
    return give_notice(client, false, event, event_size);
}

tw_result tw_client_poll_verdict(tw_client *client, tw_event *event, uint32_t event_size) {
    return give_notice(client, true, event, event_size);
}

/* What the latest snapshot still holds can be missing only because prediction removed it. */
static bool was_removed(const net_client *core, entity_ref entity) {
    const client_baseline *latest = core->replica.latest;
    return removal_log_has(&core->prediction.removals, entity) ||
           (latest != NULL && entity_set_find(&latest->states, entity.kind, entity.id) >= 0);
}

static bool find_stale(tw_client *client, entity_kind kind, tw_presence *found) {
    told_list *told = &client->views.told[kind];
    told->is_stale &= told->count > 0;
    if (told->is_stale) {
        *found = (tw_presence){TW_PRESENCE_REMOVED, kind, (uint32_t)told->ids[--told->count]};
    }
    return told->is_stale;
}

static bool find_departure(tw_client *client, entity_kind kind, tw_presence *found) {
    told_list *told = &client->views.told[kind];
    for (uint32_t i = 0; i < told->count; i++) {
        const sim_id id = told->ids[i];
        if (world_find(view_world(client), kind, id) < 0) {
            const bool removed =
                client->core == NULL || was_removed(client->core, (entity_ref){kind, id});
            *found = (tw_presence){removed ? TW_PRESENCE_REMOVED : TW_PRESENCE_LEFT_VIEW, kind,
                                   (uint32_t)id};
            memmove(told->ids + i, told->ids + i + 1, (--told->count - i) * sizeof id);
            return true;
        }
    }
    return false;
}

static bool make_room(told_list *told, uint32_t capacity) {
    if (told->capacity < capacity) {
        sim_id *ids = realloc(told->ids, capacity * sizeof *ids);
        if (ids == NULL) {
            return false;
        }
        told->ids = ids;
        told->capacity = capacity;
    }
    return true;
}

/* With no departure left, the list is part of the world's, and in the same order. */
static bool find_arrival(tw_client *client, entity_kind kind, tw_presence *found) {
    const sim_world *world = view_world(client);
    told_list *told = &client->views.told[kind];
    if (told->count == world_count(world, kind) || !make_room(told, world_capacity(world, kind))) {
        return false;
    }
    uint32_t i = 0;
    while (i < told->count && told->ids[i] == world_id_at(world, kind, i)) {
        i++;
    }
    memmove(told->ids + i + 1, told->ids + i, (told->count++ - i) * sizeof *told->ids);
    told->ids[i] = world_id_at(world, kind, i);
    *found = (tw_presence){TW_PRESENCE_ENTERED_VIEW, kind, (uint32_t)told->ids[i]};
    return true;
}

tw_result tw_client_poll_presence(tw_client *client, tw_presence *presence,
                                  uint32_t presence_size) {
    if (client == NULL || presence == NULL || presence_size == 0) {
        return TW_ERROR_ARGUMENT;
    }
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        tw_presence found;
        if (find_stale(client, kind, &found) ||
            (view_world(client) != NULL &&
             (find_departure(client, kind, &found) || find_arrival(client, kind, &found)))) {
            return library_give(presence, presence_size, &found, sizeof found);
        }
    }
    return TW_ERROR_EMPTY;
}
