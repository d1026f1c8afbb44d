#include "server/auth/auth_state.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int64_t system_date(void) {
    return time(NULL);
}

static bool is_banned(void *context, const char *account) {
    const server_auth *auth = context;
    return bans_hold(&auth->bans, BAN_ACCOUNT, account, session_now_ms(auth->session));
}

server_auth *auth_create(server_session *session, const auth_settings *settings,
                         sim_problem *problem) {
    const char *id = settings->server_id != NULL ? settings->server_id : "";
    if (strlen(id) >= NAME_CAPACITY || (id[0] != '\0' && settings->key == NULL)) {
        problem_set(problem, "server_id", "needs a key, and must be under %d bytes", NAME_CAPACITY);
        return NULL;
    }
    const uint32_t capacity = session_max_connections(session) + 1;
    server_auth *auth = calloc(1, sizeof *auth + capacity * sizeof *auth->connections);
    if (auth != NULL && settings->key != NULL) {
        auth->key = *settings->key;
        auth->spent = calloc(1, sizeof *auth->spent);
    }
    if (auth == NULL || (settings->key != NULL && auth->spent == NULL)) {
        auth_destroy(auth);
        problem_set(problem, "", "not enough memory for the match");
        return NULL;
    }
    auth->session = session;
    auth->date = settings->date != NULL ? settings->date : system_date;
    memcpy(auth->server_id, id, strlen(id) + 1);
    session_set_ban_check(session, is_banned, auth);
    crypto_shorthash_keygen(auth->salt);
    return auth;
}

void auth_destroy(server_auth *auth) {
    if (auth != NULL) {
        sodium_memzero(&auth->key, sizeof auth->key);
        free(auth->spent);
        free(auth);
    }
}

bool auth_needs_token(const server_auth *auth) {
    return auth->spent != NULL;
}

auth_counters auth_count(const server_auth *auth) {
    return auth->counters;
}

ban_list *auth_bans(server_auth *auth) {
    return &auth->bans;
}

/* ---- The link that the session is given ---- */

static void forget(auth_connection *connection) {
    cipher_wipe(&connection->cipher);
    connection->stage = AUTH_FREE;
}

/* Until a connection has passed it may not share our keys, and all that it is sent is a refusal. */
static void on_send(void *context, net_channel channel, const uint8_t *data, size_t size) {
    auth_connection *connection = context;
    const net_link *link = &connection->link;
    net_message sealed;
    if (connection->sealed && connection->stage == AUTH_PASSED) {
        cipher_seal(&connection->cipher, channel, data, size, &sealed);
        link->send(link->context, channel, sealed.data, sealed.size);
    } else {
        link->send(link->context, channel, data, size);
    }
}

static void on_close(void *context, const char *why) {
    auth_connection *connection = context;
    connection->link.close(connection->link.context, why);
    forget(connection);
}

static void on_allow_silence(void *context, uint32_t milliseconds) {
    const net_link *link = &((auth_connection *)context)->link;
    if (link->allow_silence != NULL) {
        link->allow_silence(link->context, milliseconds);
    }
}

static net_link link_through(auth_connection *connection) {
    net_link link = connection->link;
    if (auth_needs_token(connection->auth)) {
        link.max_message_bytes =
            (link.max_message_bytes != 0 ? link.max_message_bytes : MESSAGE_MAX_BYTES) -
            CIPHER_OVERHEAD_BYTES;
    }
    link.context = connection;
    link.send = on_send;
    link.close = on_close;
    link.allow_silence = on_allow_silence;
    return link;
}

/* ---- From the transports ---- */

static bool may_connect(server_auth *auth, const char *address) {
    uint16_t hash[crypto_shorthash_BYTES / 2];
    crypto_shorthash((uint8_t *)hash, (const uint8_t *)address, strlen(address), auth->salt);
    return rate_limit_take(&auth->connects[hash[0] % AUTH_ADDRESS_SLOTS],
                           session_seconds(auth->session), AUTH_CONNECTS_PER_SECOND,
                           AUTH_CONNECT_BURST);
}

auth_connection *auth_connect(server_auth *auth, const net_link *link) {
    auth_connection *connection = auth->connections;
    while (connection->stage != AUTH_FREE) {
        connection++;
    }
    *connection = (auth_connection){.auth = auth, .stage = AUTH_NEW, .link = *link};
    const net_link inner = link_through(connection);
    connection->inner = session_connect(auth->session, &inner);
    if (connection->inner == NULL) {
        return NULL;
    }
    if (admission_check_address(connection) && (link->traits & LINK_EXEMPT) == 0 &&
        !may_connect(auth, link->address)) {
        auth->counters.throttled++;
        connection_close(connection->inner, TW_CLOSE_TOO_FAST,
                         "this address has connected too often");
    }
    return connection->stage != AUTH_FREE ? connection : NULL;
}

static void take_sealed(auth_connection *connection, net_channel channel, const uint8_t *data,
                        size_t size) {
    server_auth *auth = connection->auth;
    net_message opened;
    if (cipher_open(&connection->cipher, channel, data, size, &opened)) {
        connection_receive(connection->inner, channel, opened.data, opened.size);
        return;
    }
    auth->counters.unauthentic++;
    /* A reliable one came in place of the real one, which will never come. Anyone can forge an
     * unreliable one on our own ports, but a game's transport has promised to pass none. */
    if (channel == CHANNEL_RELIABLE || ((connection->link.traits & LINK_FALLIBLE) != 0 &&
                                        !cipher_is_stale(&connection->cipher, data, size))) {
        connection_close(connection->inner, TW_CLOSE_LOST, "a message was altered on its way");
    }
}

void auth_receive(auth_connection *connection, net_channel channel, const uint8_t *data,
                  size_t size) {
    server_auth *auth = connection->auth;
    if (!rate_limit_take(&connection->messages[channel], session_seconds(auth->session),
                         AUTH_MESSAGES_PER_SECOND, AUTH_MESSAGE_BURST)) {
        auth->counters.throttled++;
        if (channel == CHANNEL_RELIABLE) {
            connection_close(connection->inner, TW_CLOSE_TOO_FAST,
                             "the client sent too many messages");
        }
    } else if (connection->stage != AUTH_PASSED) {
        if (channel == CHANNEL_RELIABLE && size > 0) {
            admission_take(connection, data, size);
        }
    } else if (connection->sealed) {
        take_sealed(connection, channel, data, size);
    } else {
        connection_receive(connection->inner, channel, data, size);
    }
}

void auth_disconnect(auth_connection *connection) {
    connection_lose(connection->inner);
    forget(connection);
}

/* ---- As an acceptor ---- */

static void *on_connect(void *auth, const net_link *link) {
    return auth_connect(auth, link);
}

static void on_receive(void *connection, net_channel channel, const uint8_t *data, size_t size) {
    auth_receive(connection, channel, data, size);
}

static void on_disconnect(void *connection) {
    auth_disconnect(connection);
}

link_acceptor auth_acceptor(server_auth *auth) {
    return (link_acceptor){auth, on_connect, on_receive, on_disconnect};
}
