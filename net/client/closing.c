/* What the server says as it ends a connection, and whether the client then dials again. */
#include "net/client/client.h"

bool client_take_redial(net_client *client, message_type type, byte_reader *reader) {
    redial_message redial;
    if (!message_read(reader, type, &redial, NULL)) {
        return false;
    }
    client->redial_seconds = (double)redial.redial_ms / 1000;
    if (type == MESSAGE_RESTARTING) {
        client->server_restarting = true;
        client_redial_later(client);
    }
    return true;
}

/* A returning client may reach a server that has yet to exit, or one that all its players are
 * dialling at once. */
static bool is_passing_refusal(const net_client *client, int64_t reason) {
    return client->state == TW_STATE_RECONNECTING && !client->welcomed &&
           client->now < client->give_up_at &&
           (reason == TW_CLOSE_SERVER_STOPPED || reason == TW_CLOSE_FULL ||
            reason == TW_CLOSE_TOO_FAST || reason == TW_CLOSE_TOO_SLOW);
}

bool client_take_close(net_client *client, byte_reader *reader) {
    close_message why;
    if (!message_read(reader, MESSAGE_CLOSE, &why, NULL)) {
        return false;
    }
    if (why.reason == TW_CLOSE_LOST && client->welcome.grace_ms > 0) {
        client_lose_server(client);
        return true;
    }
    if (client->redial_seconds > 0 && is_passing_refusal(client, why.reason)) {
        client_redial_later(client);
        return true;
    }
    client_close(client, (uint32_t)why.reason, "%s", why.text);
    client->duties = 0;
    return true;
}
