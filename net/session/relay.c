/* Carries messages from one client to others, and tells each peer of the rest. */
#include "net/session/session_state.h"

enum {
    FIRST_ID = TW_PEER_HOST + 1,
    SERIALS = 65536, /* An id holds its connection's slot, and one of these. */
    /* An honest client keeps to the rate, but a stalled link delivers its messages in a heap. */
    BURST_SECONDS = 10,
};

_Static_assert(MATCH_MAX_PLAYERS + SESSION_MAX_SPECTATORS + SESSION_SPARE_CONNECTIONS <=
                   ROSTER_SLOTS,
               "an id has room for every slot");

static session_connection *find_peer(const server_session *session, tw_peer_id id) {
    if (id < FIRST_ID) {
        return id == TW_PEER_HOST ? session->host_peer : NULL;
    }
    const uint32_t slot = (id - FIRST_ID) % ROSTER_SLOTS;
    return slot < session->connection_end && session->connections[slot].relay.id == id
               ? &session->connections[slot]
               : NULL;
}

/* ---- Who is there ---- */

static void tell(session_connection *hearer, const session_connection *subject,
                 peer_standing standing) {
    const sim_id person = standing != PEER_GONE ? member_person(subject->member) : 0;
    net_message message;
    peer_news_write(&message, &(peer_news){standing, subject->relay.id, (tw_person_id)person});
    connection_send(hearer, &message);
}

static void tell_others(const session_connection *subject, peer_standing standing) {
    const server_session *session = subject->session;
    for (uint32_t i = 0; i < session->connection_end; i++) {
        session_connection *other = &session->connections[i];
        if (other != subject && other->relay.id != 0) {
            tell(other, subject, standing);
        }
    }
}

void relay_announce(session_connection *connection) {
    if (connection->relay.id != 0) {
        tell(connection, connection, PEER_ITSELF);
        tell_others(connection, PEER_PRESENT);
    }
}

bool relay_take_open(session_connection *connection, const byte_reader *reader) {
    server_session *session = connection->session;
    if (connection->relay.id != 0 || bytes_left(reader) != 0) {
        return false;
    }
    if ((connection->link.traits & LINK_IN_PROCESS) != 0 && session->host_peer == NULL) {
        session->host_peer = connection;
        connection->relay.id = TW_PEER_HOST;
    } else {
        connection->relay.id = FIRST_ID + (uint32_t)(connection - session->connections) +
                               ROSTER_SLOTS * (session->peers_opened++ % SERIALS);
    }
    for (uint32_t i = 0; i < session->connection_end; i++) {
        const session_connection *other = &session->connections[i];
        if (other != connection && other->relay.id != 0) {
            tell(connection, other, PEER_PRESENT);
        }
    }
    relay_announce(connection);
    return true;
}

void relay_release(session_connection *connection) {
    server_session *session = connection->session;
    if (connection->relay.id != 0 && !session->stopped) {
        tell_others(connection, PEER_GONE);
    }
    if (session->host_peer == connection) {
        session->host_peer = NULL;
    }
}

/* ---- Carrying ---- */

static void deliver(const session_connection *sender, net_channel channel,
                    const relay_parcel *parcel) {
    net_message message;
    relayed_write(&message, channel, sender->relay.id, &parcel->piece);
    for (uint32_t i = 0; i < parcel->target_count; i++) {
        session_connection *target = find_peer(sender->session, parcel->targets[i]);
        if (target != NULL && target != sender) {
            connection_send(target, &message);
        }
    }
}

/* To drop a reliable message would break the promise to its receiver, so its sender goes. */
static bool refuse_excess(session_connection *connection, net_channel channel) {
    connection->session->counters.excess_messages++;
    if (channel == CHANNEL_RELIABLE) {
        connection_close(connection, TW_CLOSE_TOO_FAST, "the client sent too much to its peers");
    }
    return true;
}

/* A heap may be all for one receiver, and a link drops one for whom 1 MiB waits. So full batches
 * may run less far ahead than small ones. */
static bool afford_heap(connection_relay *relay, net_channel channel, size_t size, double now) {
    const double per_second = (double)RELAY_BATCHES_PER_SECOND * RELAY_BATCH_BYTES / (double)size;
    const double seconds = channel == CHANNEL_RELIABLE ? 3 : 1;
    return rate_limit_take(&relay->heaps[channel], now, per_second, per_second * seconds);
}

bool relay_take_batch(session_connection *connection, net_channel channel, byte_reader *reader) {
    connection_relay *relay = &connection->relay;
    const double now = session_seconds(connection->session);
    if (relay->id == 0) {
        return false;
    }
    if (!rate_limit_take(&relay->batches[channel], now, RELAY_BATCHES_PER_SECOND,
                         RELAY_BATCHES_PER_SECOND * BURST_SECONDS) ||
        !afford_heap(relay, channel, reader->size, now)) {
        return refuse_excess(connection, channel);
    }
    do {
        relay_parcel parcel;
        if (!relay_parcel_read(&parcel, channel, reader)) {
            return false;
        }
        if (!relay_parcel_afford(&parcel, &relay->bytes[channel], now, BURST_SECONDS)) {
            return refuse_excess(connection, channel);
        }
        deliver(connection, channel, &parcel);
    } while (bytes_left(reader) > 0);
    return true;
}
