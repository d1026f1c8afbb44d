/* The life of a connection: its start, its deadlines and its end. */
#include "net/session/session_state.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    HELLO_SECONDS = 5,
    SILENT_SECONDS = 10,
};

/* ---- Sending ---- */

static void send_over(server_session *session, const net_link *link, const net_message *message) {
    session->counters.bytes_sent += message->size;
    link->send(link->context, message->channel, message->data, message->size);
}

void connection_send(void *context, const net_message *message) {
    session_connection *connection = context;
    ASSERT(connection->stage != CONNECTION_FREE);
    ASSERT(message->size > 0 && message->size <= connection->link.max_message_bytes);
    net_message marked;
    if (connection->is_marked && message->channel == CHANNEL_UNRELIABLE) {
        marked = *message;
        message_mark(&marked);
        message = &marked;
    }
    net_message checked;
    send_over(connection->session, &connection->link,
              checks_wrap(&connection->checks, message, &checked));
}

void connection_offer_checks(session_connection *connection) {
    net_message offer;
    checks_write_offer(&connection->checks, &offer);
    send_over(connection->session, &connection->link, &offer);
}

void connection_send_record(session_connection *connection, message_type type, const void *record) {
    net_message message;
    message_write(&message, type, record);
    connection_send(connection, &message);
}

/* ---- Ending ---- */

static void note_refusal(server_session *session, const player_profile *profile, const char *text) {
    session->counters.refusals++;
    match_announce(session->match,
                   (match_event){MATCH_REFUSED, .profile = profile, .reason = text});
}

/* Once its link is done with. `reason` is one of TW_CLOSE_*. */
static void release(session_connection *connection, uint32_t reason, const char *text) {
    ASSERT(connection->stage != CONNECTION_FREE);
    server_session *session = connection->session;
    session_member *member = connection->member;
    if (connection->stage == CONNECTION_PLAYING && member->spectator) {
        member_announce(member, (match_event){MATCH_SPECTATOR_LEFT, .reason = text});
    } else if (connection->stage == CONNECTION_PLAYING) {
        session->counters.players--;
    }
    if (connection->viewer != NULL) {
        replication_remove_viewer(session->replication, connection->viewer);
    }
    relay_release(connection);
    *connection = (session_connection){0};
    if (member != NULL) {
        member_lose_connection(member, reason, text);
    }
}

void connection_close(session_connection *connection, uint32_t reason, const char *format, ...) {
    server_session *session = connection->session;
    close_message why = {.reason = reason};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why.text, sizeof why.text, format, arguments);
    va_end(arguments);
    connection_send_record(connection, MESSAGE_CLOSE, &why);
    connection->link.close(connection->link.context, why.text);
    const session_member *member = connection->member;
    const bool was_in =
        connection->stage == CONNECTION_PLAYING || (member != NULL && member_person(member) != 0);
    if (!was_in && !session->stopped && reason != TW_CLOSE_REPLACED &&
        reason != TW_CLOSE_LEVEL_CHANGED) {
        note_refusal(session, member != NULL ? &member->profile : &connection->profile, why.text);
    }
    release(connection, reason, why.text);
}

void connection_take_close(session_connection *connection, const close_message *why) {
    const bool left = why->reason == TW_CLOSE_LEFT;
    const char *text = left                                    ? "the player left"
                       : strcmp(why->text, CHECKS_FAILED) == 0 ? CHECKS_FAILED
                                                               : "the client gave up";
    connection->link.close(connection->link.context, text);
    release(connection, left ? TW_CLOSE_LEFT : TW_CLOSE_LOST, text);
}

void connection_lose(session_connection *connection) {
    release(connection, TW_CLOSE_LOST, "the connection ended");
}

/* ---- Deadlines ---- */

void connection_keep_alive(session_connection *connection) {
    connection->deadline_ms = session_in_seconds(connection->session, SILENT_SECONDS);
}

void connection_allow_silence(session_connection *connection, uint32_t seconds) {
    if (connection->link.allow_silence != NULL) {
        connection->link.allow_silence(connection->link.context, seconds * 1000);
    }
}

void connection_check_deadline(session_connection *connection) {
    /* One that is ready waits only for its turn. */
    if (connection->stage == CONNECTION_FREE || connection->stage == CONNECTION_READY ||
        (connection->link.traits & LINK_IN_PROCESS) != 0 ||
        session_now_ms(connection->session) < connection->deadline_ms) {
        return;
    }
    if (connection->stage == CONNECTION_PLAYING) {
        connection_close(connection, TW_CLOSE_LOST,
                         "the server heard nothing from the client for %d s", SILENT_SECONDS);
    } else {
        connection_close(connection, TW_CLOSE_TOO_SLOW, "%s took longer than the server allows",
                         connection->stage == CONNECTION_GREETING ? "the handshake"
                                                                  : "loading the level");
    }
}

/* ---- Starting ---- */

static session_connection *find_free(server_session *session) {
    uint32_t slot = 0;
    while (slot < session->connection_end && session->connections[slot].stage != CONNECTION_FREE) {
        slot++;
    }
    if (slot == session_max_connections(session)) {
        return NULL;
    }
    session->connection_end += slot == session->connection_end;
    return &session->connections[slot];
}

static void refuse(server_session *session, const net_link *link, const close_message *why) {
    net_message message;
    message_write(&message, MESSAGE_CLOSE, why);
    send_over(session, link, &message);
    link->close(link->context, why->text);
    note_refusal(session, NULL, why->text);
}

static uint32_t room_in_messages(const net_link *link) {
    const int64_t most = link->max_message_bytes != 0 ? link->max_message_bytes : MESSAGE_MAX_BYTES;
    const int64_t overhead = link->traits & LINK_FALLIBLE ? CHECKS_OVERHEAD_BYTES : 0;
    return (uint32_t)fixed_clamp(most - overhead, MESSAGE_MIN_LIMIT, MESSAGE_MAX_BYTES);
}

session_connection *session_connect(server_session *session, const net_link *link) {
    static const close_message crowded = {TW_CLOSE_FULL, "the server is full"};
    session_connection *connection = session->stopped ? NULL : find_free(session);
    if (connection == NULL) {
        refuse(session, link, session->stopped ? session_why_stopped(session) : &crowded);
        return NULL;
    }
    *connection = (session_connection){.stage = CONNECTION_GREETING,
                                       .session = session,
                                       .link = *link,
                                       .deadline_ms = session_in_seconds(session, HELLO_SECONDS)};
    connection->link.max_message_bytes = room_in_messages(link);
    memcpy(connection->profile.address, link->address, sizeof link->address);
    return connection;
}

void connection_start_playing(session_connection *connection, bool is_returning) {
    ASSERT(connection->stage == CONNECTION_READY);
    session_counters *counters = &connection->session->counters;
    session_member *member = connection->member;
    connection->stage = CONNECTION_PLAYING;
    connection_keep_alive(connection);
    member->held_until_ms = 0;
    relay_announce(connection);
    if (connection->viewer != NULL) {
        replication_start_viewer(connection->session->replication, connection->viewer,
                                 member_person(member));
    }
    if (member->spectator) {
        member_announce(member, (match_event){.type = MATCH_SPECTATOR_JOINED});
        return;
    }
    match_set_present(member->player, connection->viewer);
    counters->joins += !is_returning;
    counters->rejoins += is_returning;
    counters->players++;
    counters->players_peak = (uint32_t)fixed_max(counters->players_peak, counters->players);
    member_announce(member, (match_event){.type = is_returning ? MATCH_REJOINED : MATCH_JOINED});
}

/* ---- As an acceptor ---- */

static void *on_connect(void *session, const net_link *link) {
    return session_connect(session, link);
}

static void on_receive(void *connection, net_channel channel, const uint8_t *data, size_t size) {
    connection_receive(connection, channel, data, size);
}

static void on_disconnect(void *connection) {
    connection_lose(connection);
}

link_acceptor session_acceptor(server_session *session) {
    return (link_acceptor){session, on_connect, on_receive, on_disconnect};
}
