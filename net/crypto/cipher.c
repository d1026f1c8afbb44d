#include "net/crypto/cipher.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

enum {
    COUNTER_BYTES = 6, /* Enough for a thousand messages a second, for thousands of years. */
    HEAD_BYTES = 1 + COUNTER_BYTES,
};

_Static_assert(HEAD_BYTES + crypto_aead_chacha20poly1305_IETF_ABYTES == CIPHER_OVERHEAD_BYTES,
               "a sealed message is its head, its text and a tag");

typedef struct cipher_nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_IETF_NPUBBYTES];
} cipher_nonce;

void cipher_start(net_cipher *cipher, cipher_side side, net_message *offer) {
    *cipher = (net_cipher){.side = side};
    crypto_kx_keypair(cipher->public_key, cipher->secret_key);
    message_write_bytes(offer, MESSAGE_KEY, cipher->public_key, CIPHER_KEY_BYTES);
}

bool cipher_agree(net_cipher *cipher, const uint8_t *offer, size_t size) {
    const bool agreed = size == 1 + CIPHER_KEY_BYTES && offer[0] == MESSAGE_KEY &&
                        (cipher->side == CIPHER_CLIENT ? crypto_kx_client_session_keys
                                                       : crypto_kx_server_session_keys)(
                            cipher->receive_key, cipher->send_key, cipher->public_key,
                            cipher->secret_key, offer + 1) == 0;
    if (agreed) {
        sodium_memzero(cipher->secret_key, sizeof cipher->secret_key);
    }
    return agreed;
}

static void mix_in(uint8_t key[CIPHER_KEY_BYTES], const char *signature) {
    uint8_t mixed[CIPHER_KEY_BYTES];
    crypto_generichash(mixed, sizeof mixed, key, CIPHER_KEY_BYTES, (const uint8_t *)signature,
                       strlen(signature));
    memcpy(key, mixed, sizeof mixed);
}

void cipher_bind(net_cipher *cipher, const char *signature) {
    mix_in(cipher->send_key, signature);
    mix_in(cipher->receive_key, signature);
}

static cipher_nonce nonce_of(net_channel channel, const uint8_t *sealed) {
    cipher_nonce nonce = {{(uint8_t)channel}};
    memcpy(nonce.bytes + 1, sealed + 1, COUNTER_BYTES);
    return nonce;
}

void cipher_seal(net_cipher *cipher, net_channel channel, const uint8_t *data, size_t size,
                 net_message *sealed) {
    assert(size + CIPHER_OVERHEAD_BYTES <= MESSAGE_MAX_BYTES);
    byte_writer head = {.data = sealed->data, .capacity = HEAD_BYTES};
    bytes_put_le(&head, MESSAGE_SEALED, 1);
    bytes_put_le(&head, cipher->sent[channel]++, COUNTER_BYTES);
    const cipher_nonce nonce = nonce_of(channel, sealed->data);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed->data + HEAD_BYTES, NULL, data, size, NULL, 0,
                                              NULL, nonce.bytes, cipher->send_key);
    sealed->channel = channel;
    sealed->size = size + CIPHER_OVERHEAD_BYTES;
}

static bool is_fresh(const net_cipher *cipher, net_channel channel, uint64_t counter) {
    const uint64_t expected = cipher->expected[channel];
    if (channel == CHANNEL_RELIABLE) {
        return counter == expected;
    }
    const uint64_t age = expected - 1 - counter;
    return counter >= expected || (age < CIPHER_WINDOW && (cipher->seen >> age & 1) == 0);
}

static void note_opened(net_cipher *cipher, net_channel channel, uint64_t counter) {
    uint64_t *expected = &cipher->expected[channel];
    const uint64_t advance = counter >= *expected ? counter + 1 - *expected : 0;
    *expected += advance;
    if (channel == CHANNEL_UNRELIABLE) {
        cipher->seen = advance < CIPHER_WINDOW ? cipher->seen << advance : 0;
        cipher->seen |= UINT64_C(1) << (*expected - 1 - counter);
    }
}

static bool has_sealed_form(const uint8_t *data, size_t size) {
    return size > CIPHER_OVERHEAD_BYTES && size <= MESSAGE_MAX_BYTES && data[0] == MESSAGE_SEALED;
}

static uint64_t counter_of(const uint8_t *data, size_t size) {
    return bytes_get_le(&(byte_reader){.data = data, .size = size, .at = 1}, COUNTER_BYTES);
}

bool cipher_is_stale(const net_cipher *cipher, const uint8_t *data, size_t size) {
    return has_sealed_form(data, size) &&
           !is_fresh(cipher, CHANNEL_UNRELIABLE, counter_of(data, size));
}

bool cipher_open(net_cipher *cipher, net_channel channel, const uint8_t *data, size_t size,
                 net_message *opened) {
    if (!has_sealed_form(data, size)) {
        return false;
    }
    const uint64_t counter = counter_of(data, size);
    const cipher_nonce nonce = nonce_of(channel, data);
    if (!is_fresh(cipher, channel, counter) ||
        crypto_aead_chacha20poly1305_ietf_decrypt(opened->data, NULL, NULL, data + HEAD_BYTES,
                                                  size - HEAD_BYTES, NULL, 0, nonce.bytes,
                                                  cipher->receive_key) != 0) {
        return false;
    }
    note_opened(cipher, channel, counter);
    opened->channel = channel;
    opened->size = size - CIPHER_OVERHEAD_BYTES;
    return true;
}

void cipher_wipe(net_cipher *cipher) {
    sodium_memzero(cipher, sizeof *cipher);
}
