#include "net/record/buffer.h"
#include "server/http/state.h"
#include "sim/number/assert.h"

#include <string.h>

enum {
    SIZE_BYTES = 2,
    HANG_UP_SECONDS = 5,
    /* The system would otherwise queue megabytes, which is minutes of stale snapshots. */
    SOCKET_UNSENT_BYTES = 1024,
    SOCKET_BUFFER_BYTES = 64 << 10,
};

/* ---- Queues ---- */

static bool queue_add(message_queue *queue, const uint8_t *data, size_t size) {
    byte_writer *bytes = &queue->bytes;
    if (queue->sent > 0) {
        bytes->size -= queue->sent;
        memmove(bytes->data, bytes->data + queue->sent, bytes->size);
        queue->sent = 0;
    }
    if (bytes->size + size > WEBSOCKET_MAX_QUEUED_BYTES ||
        !twr_buffer_reserve(bytes, SIZE_BYTES + size)) {
        return false;
    }
    bytes_put_le(bytes, size, SIZE_BYTES);
    bytes_put(bytes, data, size);
    queue->count++;
    return true;
}

/* Gives the size of the oldest message, which it copies to `data`. */
static size_t queue_take(message_queue *queue, uint8_t *data) {
    ASSERT(queue->count > 0);
    byte_reader reader = {.data = queue->bytes.data, .size = queue->bytes.size, .at = queue->sent};
    const size_t size = (size_t)bytes_get_le(&reader, SIZE_BYTES);
    ASSERT(size <= MESSAGE_MAX_BYTES && size <= bytes_left(&reader));
    memcpy(data, bytes_get(&reader, size), size);
    queue->sent = reader.at;
    queue->count--;
    return size;
}

static void queue_empty(message_queue *queue) {
    queue->sent = queue->bytes.size;
    queue->count = 0;
}

/* ---- Sending ---- */

void websocket_send(http_connection *connection, net_channel channel, const uint8_t *data,
                    size_t size) {
    websocket_state *state = &connection->websocket;
    http_server *server = connection->server;
    ASSERT(channel < CHANNEL_COUNT);
    message_queue *queue = &state->queues[channel];
    if (state->broken || size > MESSAGE_MAX_BYTES) {
        return;
    }
    if (channel == CHANNEL_UNRELIABLE && state->unreliable_tick != server->tick) {
        state->unreliable_tick = server->tick;
        server->info.skipped += queue->count;
        queue_empty(queue);
    }
    if (!queue_add(queue, data, size) && channel == CHANNEL_RELIABLE) {
        state->broken = true;
        server->info.overflows++;
        lws_set_timeout(connection->wsi, PENDING_TIMEOUT_LAGGING, LWS_TO_KILL_ASYNC);
        return;
    }
    lws_callback_on_writable(connection->wsi);
}

bool websocket_write(http_connection *connection) {
    websocket_state *state = &connection->websocket;
    for (size_t channel = 0; channel < CHANNEL_COUNT; channel++) {
        while (state->queues[channel].count > 0) {
            if (lws_send_pipe_choked(connection->wsi)) {
                lws_callback_on_writable(connection->wsi);
                return true;
            }
            uint8_t frame[LWS_PRE + 1 + MESSAGE_MAX_BYTES];
            frame[LWS_PRE] = (uint8_t)channel;
            const size_t size = 1 + queue_take(&state->queues[channel], frame + LWS_PRE + 1);
            if (lws_write(connection->wsi, frame + LWS_PRE, size, LWS_WRITE_BINARY) < 0) {
                return false;
            }
        }
    }
    /* Merely ending the connection from here would cut it before the closing frame has gone. */
    if (state->closing) {
        state->closing = false;
        lws_close_reason(connection->wsi, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        lws_set_timeout(connection->wsi, PENDING_TIMEOUT_CLOSE_SEND, LWS_TO_KILL_SYNC);
    }
    return true;
}

void websocket_hang_up(http_connection *connection) {
    websocket_state *state = &connection->websocket;
    state->user = NULL;
    state->closing = true;
    queue_empty(&state->queues[CHANNEL_UNRELIABLE]);
    lws_set_timeout(connection->wsi, PENDING_TIMEOUT_CLOSE_SEND, HANG_UP_SECONDS);
    lws_callback_on_writable(connection->wsi);
}

/* ---- Receiving ---- */

static void report_disconnect(http_connection *connection) {
    const websocket_hooks *hooks = &connection->server->desc.hooks;
    void *user = connection->websocket.user;
    connection->websocket.user = NULL;
    if (user != NULL && !connection->server->closing) {
        hooks->disconnect(hooks->context, user);
    }
}

static bool reject(http_connection *connection, enum lws_close_status status, const char *why) {
    report_disconnect(connection);
    lws_close_reason(connection->wsi, status, (unsigned char *)why, strlen(why));
    return false;
}

bool websocket_take(http_connection *connection, const uint8_t *data, size_t size) {
    websocket_state *state = &connection->websocket;
    if (state->user == NULL) {
        return true;
    }
    if (!lws_frame_is_binary(connection->wsi)) {
        return reject(connection, LWS_CLOSE_STATUS_UNACCEPTABLE_OPCODE, "messages must be binary");
    }
    ASSERT(state->arrived_size <= sizeof state->arrived);
    if (size > sizeof state->arrived - state->arrived_size) {
        return reject(connection, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE, "the message is too long");
    }
    if (size > 0) {
        memcpy(state->arrived + state->arrived_size, data, size);
        state->arrived_size += size;
    }
    if (!lws_is_final_fragment(connection->wsi)) {
        return true;
    }
    size = state->arrived_size;
    state->arrived_size = 0;
    if (size == 0 || state->arrived[0] >= CHANNEL_COUNT) {
        return reject(connection, LWS_CLOSE_STATUS_POLICY_VIOLATION,
                      "a message must start with its channel");
    }
    const websocket_hooks *hooks = &connection->server->desc.hooks;
    hooks->receive(hooks->context, state->user, (net_channel)state->arrived[0], state->arrived + 1,
                   size - 1);
    return true;
}

/* ---- Beginning and ending ---- */

static void shorten_system_queue(socket_handle socket) {
    socket_set_option(socket, SOL_SOCKET, SO_SNDBUF, SOCKET_BUFFER_BYTES);
#ifdef TCP_NOTSENT_LOWAT
    socket_set_option(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, SOCKET_UNSENT_BYTES);
#endif
}

void websocket_begin(http_connection *connection) {
    const websocket_hooks *hooks = &connection->server->desc.hooks;
    shorten_system_queue(lws_get_socket_fd(connection->wsi));
    connection->server->info.sockets++;
    connection->websocket.open = true;
    connection->websocket.user = hooks->connect(hooks->context, connection);
    if (connection->websocket.user == NULL) {
        websocket_hang_up(connection);
    }
}

void websocket_end(http_connection *connection) {
    websocket_state *state = &connection->websocket;
    report_disconnect(connection);
    ASSERT(connection->server->info.sockets >= state->open);
    connection->server->info.sockets -= state->open;
    state->open = false;
    for (size_t channel = 0; channel < CHANNEL_COUNT; channel++) {
        twr_buffer_free(&state->queues[channel].bytes);
        state->queues[channel] = (message_queue){0};
    }
}

const char *websocket_peer(const http_connection *connection) {
    return connection->peer;
}
