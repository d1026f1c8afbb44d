/* A host with an HTTP port, and bare TCP callers to it, on one thread. Waiting ticks the host. */
#ifndef TESTS_SERVER_HTTP_FIXTURE_H
#define TESTS_SERVER_HTTP_FIXTURE_H

#include "server/host/host.h"

extern server_host *http_host;

/* Null, with the reason in `problem`, if it could not open. */
server_host *http_try_serving(http_settings settings, sim_problem *problem);
void http_serve(http_settings settings);
void http_stop_serving(void);
void http_tick(void);

/* `receive_buffer_bytes` may be 0. */
int caller_connect(int receive_buffer_bytes);
void caller_send(int caller, const void *data, size_t size);

/* Waits for that many bytes, and gives fewer only if the server hangs up. */
size_t caller_read(int caller, void *data, size_t size);

/* The whole response to a request, which lasts until the next. */
const char *http_ask(const char *format, ...) PRINTF_LIKE(1);

/* Asks for a WebSocket with further headers, and gives the status. */
int caller_upgrade(int caller, const char *path, const char *headers);

enum {
    FRAME_CONTINUES = 0x00,
    FRAME_TEXT = 0x01,
    FRAME_BINARY = 0x02,
    FRAME_CLOSE = 0x08,
    FRAME_FINAL = 0x80,
};

typedef struct ws_frame {
    uint8_t kind;
    size_t size;
    uint8_t data[2 * MESSAGE_MAX_BYTES];
} ws_frame;

void caller_send_frame(int caller, uint8_t kind, const void *data, size_t size);

/* False at once if no frame has begun to arrive. */
bool caller_poll_frame(int caller, ws_frame *frame);

#endif
