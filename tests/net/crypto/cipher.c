#include "net/crypto/cipher.h"
#include "net/crypto/secret.h"

#include <criterion/criterion.h>
#include <string.h>

static net_cipher client, server;

static void agree(const char *client_signature, const char *server_signature) {
    cr_assert(secret_init());
    net_message from_client, from_server;
    cipher_start(&client, CIPHER_CLIENT, &from_client);
    cipher_start(&server, CIPHER_SERVER, &from_server);
    cr_assert(cipher_agree(&client, from_server.data, from_server.size));
    cr_assert(cipher_agree(&server, from_client.data, from_client.size));
    cipher_bind(&client, client_signature);
    cipher_bind(&server, server_signature);
}

static net_message seal(net_channel channel) {
    net_message sealed;
    cipher_seal(&client, channel, (const uint8_t *)"ahoy", 4, &sealed);
    return sealed;
}

static bool opens(net_cipher *cipher, net_channel channel, const net_message *sealed) {
    net_message opened;
    const bool sound = cipher_open(cipher, channel, sealed->data, sealed->size, &opened);
    cr_assert(!sound || (opened.size == 4 && memcmp(opened.data, "ahoy", 4) == 0));
    return sound;
}

Test(cipher, a_message_opens_once_for_the_other_side_on_its_own_channel) {
    agree("same", "same");
    for (net_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        const net_message sealed = seal(channel);
        cr_assert(!opens(&client, channel, &sealed), "reflected");
        cr_assert(!opens(&server, !channel, &sealed));
        cr_assert(opens(&server, channel, &sealed));
        cr_assert(!opens(&server, channel, &sealed));
    }
}

Test(cipher, no_bit_can_be_changed_and_no_byte_cut) {
    agree("same", "same");
    const net_message sealed = seal(CHANNEL_UNRELIABLE);
    for (size_t bit = 0; bit < 8 * sealed.size; bit++) {
        net_message altered = sealed;
        altered.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        cr_assert(!opens(&server, CHANNEL_UNRELIABLE, &altered), "bit %zu", bit);
        altered = sealed;
        altered.size = bit / 8;
        cr_assert(!opens(&server, CHANNEL_UNRELIABLE, &altered));
    }
    cr_assert(opens(&server, CHANNEL_UNRELIABLE, &sealed), "failures left the window alone");
}

Test(cipher, another_signature_or_another_connection_opens_nothing) {
    agree("ours", "theirs");
    net_message sealed = seal(CHANNEL_RELIABLE);
    cr_assert(!opens(&server, CHANNEL_RELIABLE, &sealed));
    agree("same", "same");
    sealed = seal(CHANNEL_RELIABLE);
    agree("same", "same");
    cr_assert(!opens(&server, CHANNEL_RELIABLE, &sealed));
}

Test(cipher, reliable_messages_keep_their_order) {
    agree("same", "same");
    const net_message first = seal(CHANNEL_RELIABLE);
    const net_message second = seal(CHANNEL_RELIABLE);
    cr_assert(!opens(&server, CHANNEL_RELIABLE, &second));
    cr_assert(opens(&server, CHANNEL_RELIABLE, &first) &&
              opens(&server, CHANNEL_RELIABLE, &second));
}

Test(cipher, unreliable_messages_may_be_overtaken_within_the_window) {
    agree("same", "same");
    static net_message sealed[3 * CIPHER_WINDOW];
    const int last = 3 * CIPHER_WINDOW - 1;
    for (int i = 0; i <= last; i++) {
        sealed[i] = seal(CHANNEL_UNRELIABLE);
    }
    cr_assert(opens(&server, CHANNEL_UNRELIABLE, &sealed[0]));
    for (int i = last; i >= 0; i--) {
        cr_assert(opens(&server, CHANNEL_UNRELIABLE, &sealed[i]) == (last - i < CIPHER_WINDOW));
        cr_assert(!opens(&server, CHANNEL_UNRELIABLE, &sealed[i]));
    }
}

Test(cipher, a_key_of_small_order_is_refused) {
    agree("same", "same");
    net_message offer;
    cipher_start(&server, CIPHER_SERVER, &offer);
    const uint8_t zero[1 + CIPHER_KEY_BYTES] = {MESSAGE_KEY};
    cr_assert(!cipher_agree(&server, zero, sizeof zero));
}
