/* From the end of one match to the start of the next, on the same connections. */
#include "net/session/session_state.h"

/* ---- The result ---- */

void connection_send_result(session_connection *connection) {
    const match_result *result = &connection->session->result;
    for (size_t offset = 0; offset < result->size;) {
        net_message piece;
        offset = result_write_piece(result, offset, connection->link.max_message_bytes, &piece);
        connection_send(connection, &piece);
    }
}

void session_tell_result(server_session *session, const char *json, uint32_t intermission_ms) {
    result_set(&session->result, json, intermission_ms);
    for (uint32_t i = 0; i < session->connection_end; i++) {
        session_connection *connection = &session->connections[i];
        /* The last scores come first, so that a table of results is right as soon as it shows. */
        if (connection->stage == CONNECTION_PLAYING && connection->viewer != NULL) {
            replication_send_news(session->replication, connection->viewer);
        }
        if (connection->stage >= CONNECTION_LOADING) {
            connection_send_result(connection);
        }
    }
}

void session_begin_intermission(server_session *session) {
    ASSERT(match_is_over(session->match));
    session->in_intermission = true;
}

bool session_is_in_intermission(const server_session *session) {
    return session->in_intermission;
}

/* ---- Out of the old ---- */

static void unseat_member(session_member *member) {
    member->has_played |= member_person(member) != 0;
    member->player = NULL;
    if (member->stage == MEMBER_LEAVING) {
        member_free(member);
    }
}

static void unseat_connection(session_connection *connection) {
    const uint64_t deadline_ms = loading_deadline_ms(connection);
    *connection = (session_connection){.stage = CONNECTION_CHANGING,
                                       .session = connection->session,
                                       .link = connection->link,
                                       .checks = connection->checks,
                                       /* One that may be silent has not heard the news. */
                                       .deadline_ms = deadline_ms > connection->deadline_ms
                                                          ? deadline_ms
                                                          : connection->deadline_ms,
                                       .profile = connection->profile,
                                       .member = connection->member,
                                       .relay = connection->relay,
                                       .plain = connection->plain,
                                       .light = connection->light,
                                       .wants_map = connection->wants_map,
                                       .follows = connection->follows,
                                       .is_marked = connection->is_marked};
}

static void leave_match(server_session *session) {
    session->counters = session_count(session);
    session->counters.players = 0;
    for (uint32_t i = 0; i < session->member_end; i++) {
        unseat_member(&session->members[i]);
    }
    for (uint32_t i = 0; i < session->connection_end; i++) {
        if (session->connections[i].stage > CONNECTION_GREETING) {
            unseat_connection(&session->connections[i]);
        }
    }
    session->epoch_ms = session_now_ms(session) + 1; /* So that rounding never sets it back. */
    session->in_intermission = false;
    session->intermission_ticks = 0;
    result_clear(&session->result);
    served_match_free(&session->served);
}

/* ---- Into the new ---- */

static void tell_of_match(const server_session *session, session_connection *connection) {
    if (connection->follows) {
        connection_send_record(connection, MESSAGE_NEW_MATCH,
                               &(new_match_message){session->match_number, session->tick_rate,
                                                    session->served.level_hash,
                                                    !connection->is_marked});
    } else {
        connection_close(connection, TW_CLOSE_LEVEL_CHANGED, "the server has begun another match");
    }
}

void session_change_match(server_session *session, served_match *next) {
    ASSERT(!session->stopped && world_tick(match_world(next->match)) == 0);
    ASSERT(match_describe(next->match)->max_players == session_max_players(session));
    leave_match(session);
    session_adopt(session, next);
    session->match_number++;
    for (uint32_t i = 0; i < session->connection_end; i++) {
        if (session->connections[i].stage == CONNECTION_CHANGING) {
            tell_of_match(session, &session->connections[i]);
        }
    }
}

uint32_t session_match_number(const server_session *session) {
    return session->match_number;
}

/* An answer about a match that has itself been replaced is followed by another. */
bool connection_take_followed(session_connection *connection, byte_reader *reader) {
    followed_message followed;
    if (!message_read(reader, MESSAGE_FOLLOWED, &followed, NULL)) {
        return false;
    }
    if (followed.match == connection->session->match_number) {
        connection->is_marked = !connection->is_marked;
        loading_begin(connection, followed.level_hash, followed.waits != 0);
    }
    return true;
}
