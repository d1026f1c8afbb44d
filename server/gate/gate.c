#include "server/gate/gate_state.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int64_t system_date(void) {
    return time(NULL);
}

server_gate *gate_create(server_match *match, const gate_settings *settings, sim_problem *problem) {
    const char *id = settings->server_id != NULL ? settings->server_id : "";
    if (strlen(id) >= NAME_CAPACITY || (id[0] != '\0' && settings->key == NULL)) {
        problem_set(problem, "server_id", "needs a key, and must be under %d bytes", NAME_CAPACITY);
        return NULL;
    }
    const uint32_t capacity = match_max_connections(match) + 1;
    server_gate *gate = calloc(1, sizeof *gate + capacity * sizeof *gate->peers);
    if (gate != NULL && settings->key != NULL) {
        gate->key = *settings->key;
        gate->ledger = calloc(1, sizeof *gate->ledger);
    }
    if (gate == NULL || (settings->key != NULL && gate->ledger == NULL)) {
        gate_destroy(gate);
        problem_set(problem, "", "not enough memory for the match");
        return NULL;
    }
    gate->match = match;
    gate->date = settings->date != NULL ? settings->date : system_date;
    memcpy(gate->server_id, id, strlen(id) + 1);
    crypto_shorthash_keygen(gate->salt);
    return gate;
}

void gate_destroy(server_gate *gate) {
    if (gate != NULL) {
        sodium_memzero(&gate->key, sizeof gate->key);
        free(gate->ledger);
        free(gate);
    }
}

bool gate_needs_token(const server_gate *gate) {
    return gate->ledger != NULL;
}

gate_counters gate_count(const server_gate *gate) {
    return gate->counters;
}

ban_list *gate_bans(server_gate *gate) {
    return &gate->bans;
}

/* ---- The link that the match is given ---- */

static void forget(gate_peer *peer) {
    session_wipe(&peer->session);
    peer->stage = GATE_FREE;
}

/* Until a peer has passed it may not share our keys, and all that it is sent is a refusal. */
static void on_send(void *context, net_channel channel, const uint8_t *data, size_t size) {
    gate_peer *peer = context;
    const match_link *link = &peer->transport.link;
    net_message sealed;
    if (peer->sealed && peer->stage == GATE_PASSED) {
        session_seal(&peer->session, channel, data, size, &sealed);
        link->send(link->context, channel, sealed.data, sealed.size);
    } else {
        link->send(link->context, channel, data, size);
    }
}

static void on_close(void *context) {
    gate_peer *peer = context;
    peer->transport.link.close(peer->transport.link.context);
    forget(peer);
}

static void on_allow_silence(void *context, uint32_t milliseconds) {
    const match_link *link = &((gate_peer *)context)->transport.link;
    if (link->allow_silence != NULL) {
        link->allow_silence(link->context, milliseconds);
    }
}

static match_link link_through(gate_peer *peer) {
    match_link link = peer->transport.link;
    if (gate_needs_token(peer->gate)) {
        link.max_message_bytes =
            (link.max_message_bytes != 0 ? link.max_message_bytes : MESSAGE_MAX_BYTES) -
            SESSION_OVERHEAD_BYTES;
    }
    link.context = peer;
    link.send = on_send;
    link.close = on_close;
    link.allow_silence = on_allow_silence;
    return link;
}

/* ---- From the transports ---- */

static bool may_connect(server_gate *gate, const char *address) {
    uint16_t hash[crypto_shorthash_BYTES / 2];
    crypto_shorthash((uint8_t *)hash, (const uint8_t *)address, strlen(address), gate->salt);
    return rate_limit_take(&gate->connects[hash[0] % GATE_ADDRESS_SLOTS],
                           match_seconds(gate->match), GATE_CONNECTS_PER_SECOND,
                           GATE_CONNECT_BURST);
}

gate_peer *gate_connect(server_gate *gate, const gate_link *link) {
    gate_peer *peer = gate->peers;
    while (peer->stage != GATE_FREE) {
        peer++;
    }
    *peer = (gate_peer){.gate = gate, .stage = GATE_NEW, .transport = *link};
    const match_link inner = link_through(peer);
    peer->peer = match_connect(gate->match, &inner);
    if (peer->peer == NULL) {
        return NULL;
    }
    if (admission_check_address(peer) && !link->exempt && !may_connect(gate, link->link.address)) {
        gate->counters.throttled++;
        match_close(gate->match, peer->peer, TW_CLOSE_TOO_FAST,
                    "this address has connected too often");
    }
    return peer->stage != GATE_FREE ? peer : NULL;
}

static void take_sealed(gate_peer *peer, net_channel channel, const uint8_t *data, size_t size) {
    server_gate *gate = peer->gate;
    net_message opened;
    if (session_open(&peer->session, channel, data, size, &opened)) {
        match_receive(gate->match, peer->peer, channel, opened.data, opened.size);
        return;
    }
    gate->counters.unauthentic++;
    /* The transport has delivered this in place of the real one, which will never come. */
    if (channel == CHANNEL_RELIABLE) {
        match_close(gate->match, peer->peer, TW_CLOSE_LOST, "a message was altered on its way");
    }
}

void gate_receive(gate_peer *peer, net_channel channel, const uint8_t *data, size_t size) {
    server_gate *gate = peer->gate;
    if (!rate_limit_take(&peer->messages[channel], match_seconds(gate->match),
                         GATE_MESSAGES_PER_SECOND, GATE_MESSAGE_BURST)) {
        gate->counters.throttled++;
        if (channel == CHANNEL_RELIABLE) {
            match_close(gate->match, peer->peer, TW_CLOSE_TOO_FAST,
                        "the client sent too many messages");
        }
    } else if (peer->stage != GATE_PASSED) {
        if (channel == CHANNEL_RELIABLE && size > 0) {
            admission_take(peer, data, size);
        }
    } else if (peer->sealed) {
        take_sealed(peer, channel, data, size);
    } else {
        match_receive(gate->match, peer->peer, channel, data, size);
    }
}

void gate_disconnect(gate_peer *peer) {
    match_disconnect(peer->gate->match, peer->peer);
    forget(peer);
}
