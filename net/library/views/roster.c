/* The public calls for the roster, the map and a spectator's viewpoint. */
#include "net/library/library.h"

#include <math.h>
#include <string.h>
#include <truewake/roster.h>

_Static_assert((int)TW_MEMBER_PLAYING == (int)ROSTER_PLAYING &&
                   (int)TW_MEMBER_AWAY == (int)ROSTER_AWAY &&
                   (int)TW_MEMBER_WATCHING == (int)ROSTER_WATCHING,
               "one numbering of presences");

static bool has_directory(const tw_client *client) {
    return client != NULL && client->directory != NULL;
}

static tw_result why_not_found(const tw_client *client) {
    return client == NULL ? TW_ERROR_ARGUMENT : TW_ERROR_NOT_FOUND;
}

uint32_t tw_client_count_members(const tw_client *client) {
    return has_directory(client) ? client->directory->member_count : 0;
}

tw_result tw_client_get_member(const tw_client *client, uint32_t index, tw_member *member,
                               uint32_t member_size) {
    if (index >= tw_client_count_members(client)) {
        return why_not_found(client);
    }
    const roster_entry *entry = &client->directory->members[index];
    tw_member out = {.state = (uint32_t)entry->presence,
                     .person = (uint32_t)entry->person,
                     .boat = (uint32_t)entry->boat};
    memcpy(out.name, entry->name, sizeof out.name);
    return library_give(member, member_size, &out, sizeof out);
}

tw_result tw_client_find_member(const tw_client *client, tw_person_id person, tw_member *member,
                                uint32_t member_size) {
    for (uint32_t i = 0; person != 0 && i < tw_client_count_members(client); i++) {
        if (client->directory->members[i].person == person) {
            return tw_client_get_member(client, i, member, member_size);
        }
    }
    return why_not_found(client);
}

uint32_t tw_client_roster_revision(const tw_client *client) {
    return has_directory(client) ? client->directory->roster_changes : 0;
}

uint32_t tw_client_count_map_boats(const tw_client *client) {
    return has_directory(client) ? client->directory->boat_count : 0;
}

tw_result tw_client_get_map_boat(const tw_client *client, uint32_t index, tw_map_boat *boat,
                                 uint32_t boat_size) {
    if (index >= tw_client_count_map_boats(client)) {
        return why_not_found(client);
    }
    const mapped_boat *mapped = &client->directory->boats[index];
    const uint32_t ticks = (uint32_t)client->status.confirmed_tick - mapped->tick;
    const tw_map_boat out = {
        .id = (uint32_t)mapped->boat.id,
        .class_index = mapped->boat.class,
        .x = mapped->boat.x,
        .z = mapped->boat.z,
        .heading = mapped->boat.heading * 360.0 / MAP_HEADING_STEPS,
        .age = ticks <= INT32_MAX ? (double)ticks / client->tick_rate : 0,
    };
    return library_give(boat, boat_size, &out, sizeof out);
}

static tw_result watch(tw_client *client, viewpoint_message viewpoint) {
    if (client == NULL || client->core == NULL || !client->core->hello.spectator) {
        return TW_ERROR_ARGUMENT;
    }
    client_watch(client->core, &viewpoint);
    return TW_OK;
}

static int64_t whole_metres(double metres) {
    return llround(fmax(fmin(metres, MAX_COORDINATE_M), -MAX_COORDINATE_M));
}

tw_result tw_client_watch_point(tw_client *client, double x, double z) {
    return isnan(x) || isnan(z)
               ? TW_ERROR_ARGUMENT
               : watch(client, (viewpoint_message){.x = whole_metres(x), .z = whole_metres(z)});
}

tw_result tw_client_watch_boat(tw_client *client, tw_boat_id boat) {
    return boat == 0 || boat > INT32_MAX ? TW_ERROR_ARGUMENT
                                         : watch(client, (viewpoint_message){.boat = boat});
}
