/* A connection's way into a match: its viewer, the level, and the time that it has for them. */
#include "net/session/session_state.h"

enum {
    LOADING_SECONDS = 30, /* And as long as the level takes at the slowest rate. */
    SLOWEST_BYTES_PER_SECOND = 16 * 1024,
    WAITING_SECONDS = 120, /* More, for a client that asks. */
};

static void start_viewer(session_connection *connection, int64_t cached_level_hash) {
    const server_session *session = connection->session;
    const served_match *served = &session->served;
    connection->viewer = replication_add_viewer(session->replication,
                                                &(viewer_desc){connection, connection_send,
                                                               connection->link.max_message_bytes,
                                                               connection->plain});
    if (connection->member->spectator) {
        match_place_spectator(session->match, connection->viewer);
    }
    if (connection->plain) {
        plain_send_level(connection->viewer, match_describe(session->match)->level);
    } else if (!connection->light && cached_level_hash != served->level_hash) {
        connection->level =
            (transfer_sender){TRANSFER_LEVEL, served->packed_level, served->packed_size, 0, 0};
        viewer_send_pieces(connection->viewer, &connection->level);
    }
}

static uint32_t seconds_for_level(const session_connection *connection) {
    return LOADING_SECONDS + (uint32_t)(connection->level.size / SLOWEST_BYTES_PER_SECOND);
}

uint64_t loading_deadline_ms(const session_connection *connection) {
    return session_in_seconds(connection->session, seconds_for_level(connection));
}

void loading_begin(session_connection *connection, int64_t cached_level_hash, bool waits) {
    ASSERT(connection->member != NULL && connection->viewer == NULL);
    connection->stage = CONNECTION_LOADING;
    if (connection->session->replication != NULL) {
        start_viewer(connection, cached_level_hash);
    }
    connection->deadline_ms = loading_deadline_ms(connection);
    if (waits) {
        connection->deadline_ms += WAITING_SECONDS * UINT64_C(1000);
        connection_allow_silence(connection, seconds_for_level(connection) + WAITING_SECONDS);
    }
    connection_send_result(connection);
}
