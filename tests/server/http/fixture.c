#include "tests/server/http/fixture.h"

#include "levels/load.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    PATIENCE_TURNS = 20000
};

server_host *http_host;
static sim_level *level;

server_host *http_try_serving(http_settings settings, sim_problem *problem) {
    static level_report report;
    if (level == NULL) {
        level = level_parse(
            "{\"water\": [{}], \"spawns\": [{\"class\": \"launch\", \"at\": [0, 0]}]}", &report);
    }
    return host_open(
        &(host_desc){.match = {.level = level, .max_players = 2}, .ports.http = &settings},
        problem);
}

void http_serve(http_settings settings) {
    sim_problem problem;
    http_host = http_try_serving(settings, &problem);
    cr_assert(http_host, "%s: %s", problem.path, problem.message);
}

void http_stop_serving(void) {
    if (http_host != NULL) {
        host_close(http_host, NULL);
    }
    level_destroy(level);
    http_host = NULL;
    level = NULL;
}

void http_tick(void) {
    host_tick(http_host);
    nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
}

int caller_connect(int receive_buffer_bytes) {
    const int caller = socket(AF_INET, SOCK_STREAM, 0);
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port =
                                            htons(http_describe(host_http(http_host))->port),
                                        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    setsockopt(caller, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (receive_buffer_bytes > 0) {
        setsockopt(caller, SOL_SOCKET, SO_RCVBUF, &receive_buffer_bytes, sizeof(int));
    }
    cr_assert(connect(caller, (const struct sockaddr *)&address, sizeof address) == 0);
    return caller;
}

void caller_send(int caller, const void *data, size_t size) {
    for (size_t sent = 0, turn = 0; sent < size; turn++) {
        const ssize_t count =
            send(caller, (const char *)data + sent, size - sent, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count >= 0) {
            sent += (size_t)count;
        } else if (errno == EAGAIN) {
            cr_assert(turn < PATIENCE_TURNS, "the server reads nothing");
            http_tick();
        } else {
            return;
        }
    }
}

size_t caller_read(int caller, void *data, size_t size) {
    size_t got = 0;
    for (int turn = 0; got < size; turn++) {
        const ssize_t count = recv(caller, (char *)data + got, size - got, MSG_DONTWAIT);
        if (count > 0) {
            got += (size_t)count;
        } else if (count < 0 && errno == EAGAIN) {
            cr_assert(turn < PATIENCE_TURNS, "the server says nothing");
            http_tick();
        } else {
            break;
        }
    }
    return got;
}

const char *http_ask(const char *format, ...) {
    static char text[8 << 20];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const int caller = caller_connect(0);
    caller_send(caller, text, (size_t)length);
    text[caller_read(caller, text, sizeof text - 1)] = '\0';
    close(caller);
    return text;
}

int caller_upgrade(int caller, const char *path, const char *headers) {
    char text[1024];
    const int length = snprintf(text, sizeof text,
                                "GET %s HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                                "Sec-WebSocket-Key: AAECAwQFBgcICQoLDA0ODw==\r\n"
                                "Sec-WebSocket-Version: 13\r\n%s\r\n",
                                path, headers);
    caller_send(caller, text, (size_t)length);
    memset(text, 0, sizeof text);
    for (size_t i = 0; strstr(text, "\r\n\r\n") == NULL; i++) {
        cr_assert(i + 1 < sizeof text && caller_read(caller, text + i, 1) == 1, "%s", text);
    }
    return (int)strtol(text + strlen("HTTP/1.1 "), NULL, 10);
}

void caller_send_frame(int caller, uint8_t kind, const void *data, size_t size) {
    /* A mask of zeros leaves the payload as it is. */
    uint8_t frame[8 + sizeof((ws_frame *)0)->data] = {kind, (uint8_t)(0x80 | size)};
    const size_t head = size < 126 ? 6 : 8;
    if (size >= 126) {
        memcpy(frame + 1, (uint8_t[]){0x80 | 126, (uint8_t)(size >> 8), (uint8_t)size}, 3);
    }
    memcpy(frame + head, data, size);
    caller_send(caller, frame, head + size);
}

bool caller_poll_frame(int caller, ws_frame *frame) {
    uint8_t head[2];
    if (recv(caller, head, 1, MSG_DONTWAIT | MSG_PEEK) != 1) {
        return false;
    }
    cr_assert(caller_read(caller, head, 2) == 2);
    frame->kind = head[0];
    frame->size = head[1];
    if (frame->size == 126) {
        cr_assert(caller_read(caller, head, 2) == 2);
        frame->size = (size_t)(head[0] << 8 | head[1]);
    }
    cr_assert(frame->size <= 1 + MESSAGE_MAX_BYTES);
    cr_assert(caller_read(caller, frame->data, frame->size) == frame->size);
    return true;
}
