#include "server/auth/auth_state.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int64_t system_date(void) {
    return time(NULL);
}

server_auth *auth_create(server_match *match, const auth_settings *settings, sim_problem *problem) {
    const char *id = settings->server_id != NULL ? settings->server_id : "";
    if (strlen(id) >= NAME_CAPACITY || (id[0] != '\0' && settings->key == NULL)) {
        problem_set(problem, "server_id", "needs a key, and must be under %d bytes", NAME_CAPACITY);
        return NULL;
    }
    const uint32_t capacity = match_max_connections(match) + 1;
    server_auth *auth = calloc(1, sizeof *auth + capacity * sizeof *auth->peers);
    if (auth != NULL && settings->key != NULL) {
        auth->key = *settings->key;
        auth->spent = calloc(1, sizeof *auth->spent);
    }
    if (auth == NULL || (settings->key != NULL && auth->spent == NULL)) {
        auth_destroy(auth);
        problem_set(problem, "", "not enough memory for the match");
        return NULL;
    }
    auth->match = match;
    auth->date = settings->date != NULL ? settings->date : system_date;
    memcpy(auth->server_id, id, strlen(id) + 1);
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

/* ---- The link that the match is given ---- */

static void forget(auth_peer *peer) {
    cipher_wipe(&peer->cipher);
    peer->stage = AUTH_FREE;
}

/* Until a peer has passed it may not share our keys, and all that it is sent is a refusal. */
static void on_send(void *context, net_channel channel, const uint8_t *data, size_t size) {
    auth_peer *peer = context;
    const match_link *link = &peer->transport.link;
    net_message sealed;
    if (peer->sealed && peer->stage == AUTH_PASSED) {
        cipher_seal(&peer->cipher, channel, data, size, &sealed);
        link->send(link->context, channel, sealed.data, sealed.size);
    } else {
        link->send(link->context, channel, data, size);
    }
}

static void on_close(void *context) {
    auth_peer *peer = context;
    peer->transport.link.close(peer->transport.link.context);
    forget(peer);
}

static void on_allow_silence(void *context, uint32_t milliseconds) {
    const match_link *link = &((auth_peer *)context)->transport.link;
    if (link->allow_silence != NULL) {
        link->allow_silence(link->context, milliseconds);
    }
}

static match_link link_through(auth_peer *peer) {
    match_link link = peer->transport.link;
    if (auth_needs_token(peer->auth)) {
        link.max_message_bytes =
            (link.max_message_bytes != 0 ? link.max_message_bytes : MESSAGE_MAX_BYTES) -
            CIPHER_OVERHEAD_BYTES;
    }
    link.context = peer;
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
                           match_seconds(auth->match), AUTH_CONNECTS_PER_SECOND,
                           AUTH_CONNECT_BURST);
}

auth_peer *auth_connect(server_auth *auth, const auth_link *link) {
    auth_peer *peer = auth->peers;
    while (peer->stage != AUTH_FREE) {
        peer++;
    }
    *peer = (auth_peer){.auth = auth, .stage = AUTH_NEW, .transport = *link};
    const match_link inner = link_through(peer);
    peer->peer = match_connect(auth->match, &inner);
    if (peer->peer == NULL) {
        return NULL;
    }
    if (admission_check_address(peer) && !link->exempt && !may_connect(auth, link->link.address)) {
        auth->counters.throttled++;
        match_close(auth->match, peer->peer, TW_CLOSE_TOO_FAST,
                    "this address has connected too often");
    }
    return peer->stage != AUTH_FREE ? peer : NULL;
}

static void take_sealed(auth_peer *peer, net_channel channel, const uint8_t *data, size_t size) {
    server_auth *auth = peer->auth;
    net_message opened;
    if (cipher_open(&peer->cipher, channel, data, size, &opened)) {
        match_receive(auth->match, peer->peer, channel, opened.data, opened.size);
        return;
    }
    auth->counters.unauthentic++;
    /* The transport has delivered this in place of the real one, which will never come. */
    if (channel == CHANNEL_RELIABLE) {
        match_close(auth->match, peer->peer, TW_CLOSE_LOST, "a message was altered on its way");
    }
}

void auth_receive(auth_peer *peer, net_channel channel, const uint8_t *data, size_t size) {
    server_auth *auth = peer->auth;
    if (!rate_limit_take(&peer->messages[channel], match_seconds(auth->match),
                         AUTH_MESSAGES_PER_SECOND, AUTH_MESSAGE_BURST)) {
        auth->counters.throttled++;
        if (channel == CHANNEL_RELIABLE) {
            match_close(auth->match, peer->peer, TW_CLOSE_TOO_FAST,
                        "the client sent too many messages");
        }
    } else if (peer->stage != AUTH_PASSED) {
        if (channel == CHANNEL_RELIABLE && size > 0) {
            admission_take(peer, data, size);
        }
    } else if (peer->sealed) {
        take_sealed(peer, channel, data, size);
    } else {
        match_receive(auth->match, peer->peer, channel, data, size);
    }
}

void auth_disconnect(auth_peer *peer) {
    match_disconnect(peer->auth->match, peer->peer);
    forget(peer);
}
