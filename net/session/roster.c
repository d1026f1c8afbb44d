/* What clients hear of the session beyond their view: the roster, the map, and that the server is
 * still there. The news is gathered once a round, and each tick of the round tells a share of the
 * connections. */
#include "net/session/session_state.h"

#include <string.h>

enum {
    ROUNDS_PER_SECOND = 4,
    ROUNDS_PER_MAP_PAGE = 2,
};

static roster_entry describe(const server_session *session, uint32_t slot) {
    const session_member *member = &session->members[slot];
    roster_entry entry = {.slot = slot, .presence = member_presence(member)};
    if (entry.presence == ROSTER_VACANT) {
        return entry;
    }
    sim_person person = {0};
    world_get_person(match_world(session->match), member_person(member), &person);
    entry.person = member_person(member);
    entry.boat = person.boat;
    memcpy(entry.name, member->profile.name, sizeof entry.name);
    return entry;
}

static void gather_roster(server_session *session) {
    for (uint32_t slot = 0; slot < session->member_end; slot++) {
        session_member *member = &session->members[slot];
        const roster_entry now = describe(session, slot);
        const roster_entry *listed = &member->listed;
        if (now.presence != listed->presence || now.person != listed->person ||
            now.boat != listed->boat || strcmp(now.name, listed->name) != 0) {
            member->listed = now;
            member->listed_revision = ++session->roster_revision;
        }
    }
}

static void send_changes(const server_session *session, session_connection *connection) {
    const bool knows_nothing = connection->roster_revision == 0;
    roster_message changes = {.afresh = knows_nothing};
    for (uint32_t slot = 0; slot < session->member_end; slot++) {
        const session_member *member = &session->members[slot];
        if (member->listed_revision <= connection->roster_revision ||
            (knows_nothing && member->listed.presence == ROSTER_VACANT)) {
            continue;
        }
        if (changes.entries.count == ROSTER_MESSAGE_ENTRIES) {
            connection_send_record(connection, MESSAGE_ROSTER, &changes);
            changes = (roster_message){0};
        }
        changes.entries.items[changes.entries.count++] = member->listed;
    }
    connection_send_record(connection, MESSAGE_ROSTER, &changes);
    connection->roster_revision = session->roster_revision;
}

static void tell(const server_session *session, session_connection *connection, bool has_page) {
    if (connection->stage > CONNECTION_GREETING && connection->stage < CONNECTION_PLAYING) {
        connection_send(connection, &(net_message){CHANNEL_UNRELIABLE, 1, {MESSAGE_PULSE}});
    }
    if (connection->stage != CONNECTION_PLAYING) {
        return;
    }
    if (connection->roster_revision != session->roster_revision) {
        send_changes(session, connection);
    }
    if (connection->wants_map && has_page) {
        replication_send_map_page(session->replication, connection->viewer);
    }
}

void roster_send(server_session *session) {
    const uint64_t ticks_run =
        world_tick(match_world(session->match)) - match_describe(session->match)->tick - 1;
    const uint32_t round_ticks = session->tick_rate / ROUNDS_PER_SECOND;
    const uint32_t turn = (uint32_t)(ticks_run % round_ticks);
    const bool has_page =
        !session->desc.no_map && ticks_run / round_ticks % ROUNDS_PER_MAP_PAGE == 0;
    if (turn == 0) {
        gather_roster(session);
    }
    if (turn == 0 && has_page) {
        replication_turn_map_page(session->replication);
    }
    for (uint32_t i = turn; i < session->connection_end; i += round_ticks) {
        tell(session, &session->connections[i], has_page);
    }
}
