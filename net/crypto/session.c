#include "net/crypto/session.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

enum {
    COUNTER_BYTES = 6, /* Enough for a thousand messages a second, for thousands of years. */
    HEAD_BYTES = 1 + COUNTER_BYTES,
};

_Static_assert(HEAD_BYTES + crypto_aead_chacha20poly1305_IETF_ABYTES == SESSION_OVERHEAD_BYTES,
               "a sealed message is its head, its text and a tag");

typedef struct session_nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_IETF_NPUBBYTES];
} session_nonce;

void session_start(net_session *session, session_side side, net_message *offer) {
    *session = (net_session){.side = side};
    crypto_kx_keypair(session->public_key, session->secret_key);
    message_write_bytes(offer, MESSAGE_KEY, session->public_key, SESSION_KEY_BYTES);
}

bool session_agree(net_session *session, const uint8_t *offer, size_t size) {
    const bool agreed = size == 1 + SESSION_KEY_BYTES && offer[0] == MESSAGE_KEY &&
                        (session->side == SESSION_CLIENT ? crypto_kx_client_session_keys
                                                         : crypto_kx_server_session_keys)(
                            session->receive_key, session->send_key, session->public_key,
                            session->secret_key, offer + 1) == 0;
    if (agreed) {
        sodium_memzero(session->secret_key, sizeof session->secret_key);
    }
    return agreed;
}

static void mix_in(uint8_t key[SESSION_KEY_BYTES], const char *signature) {
    uint8_t mixed[SESSION_KEY_BYTES];
    crypto_generichash(mixed, sizeof mixed, key, SESSION_KEY_BYTES, (const uint8_t *)signature,
                       strlen(signature));
    memcpy(key, mixed, sizeof mixed);
}

void session_bind(net_session *session, const char *signature) {
    mix_in(session->send_key, signature);
    mix_in(session->receive_key, signature);
}

static session_nonce nonce_of(net_channel channel, const uint8_t *sealed) {
    session_nonce nonce = {{(uint8_t)channel}};
    memcpy(nonce.bytes + 1, sealed + 1, COUNTER_BYTES);
    return nonce;
}

void session_seal(net_session *session, net_channel channel, const uint8_t *data, size_t size,
                  net_message *sealed) {
    assert(size + SESSION_OVERHEAD_BYTES <= MESSAGE_MAX_BYTES);
    byte_writer head = {.data = sealed->data, .capacity = HEAD_BYTES};
    bytes_put_le(&head, MESSAGE_SEALED, 1);
    bytes_put_le(&head, session->sent[channel]++, COUNTER_BYTES);
    const session_nonce nonce = nonce_of(channel, sealed->data);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed->data + HEAD_BYTES, NULL, data, size, NULL, 0,
                                              NULL, nonce.bytes, session->send_key);
    sealed->channel = channel;
    sealed->size = size + SESSION_OVERHEAD_BYTES;
}

static bool is_fresh(const net_session *session, net_channel channel, uint64_t counter) {
    const uint64_t expected = session->expected[channel];
    if (channel == CHANNEL_RELIABLE) {
        return counter == expected;
    }
    const uint64_t age = expected - 1 - counter;
    return counter >= expected || (age < SESSION_WINDOW && (session->seen >> age & 1) == 0);
}

static void note_opened(net_session *session, net_channel channel, uint64_t counter) {
    uint64_t *expected = &session->expected[channel];
    const uint64_t advance = counter >= *expected ? counter + 1 - *expected : 0;
    *expected += advance;
    if (channel == CHANNEL_UNRELIABLE) {
        session->seen = advance < SESSION_WINDOW ? session->seen << advance : 0;
        session->seen |= UINT64_C(1) << (*expected - 1 - counter);
    }
}

bool session_open(net_session *session, net_channel channel, const uint8_t *data, size_t size,
                  net_message *opened) {
    if (size <= SESSION_OVERHEAD_BYTES || size > MESSAGE_MAX_BYTES || data[0] != MESSAGE_SEALED) {
        return false;
    }
    const uint64_t counter =
        bytes_get_le(&(byte_reader){.data = data, .size = size, .at = 1}, COUNTER_BYTES);
    const session_nonce nonce = nonce_of(channel, data);
    if (!is_fresh(session, channel, counter) ||
        crypto_aead_chacha20poly1305_ietf_decrypt(opened->data, NULL, NULL, data + HEAD_BYTES,
                                                  size - HEAD_BYTES, NULL, 0, nonce.bytes,
                                                  session->receive_key) != 0) {
        return false;
    }
    note_opened(session, channel, counter);
    opened->channel = channel;
    opened->size = size - SESSION_OVERHEAD_BYTES;
    return true;
}

void session_wipe(net_session *session) {
    sodium_memzero(session, sizeof *session);
}
