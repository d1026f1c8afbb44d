#include "server/ops/sidecar.h"

#include "platform/socket.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WAIT_SECONDS = 1,         /* For each step of a request. */
    ANSWER_BYTES = 512 << 10, /* Kubernetes allows a GameServer 256 KiB of annotations. */
};

/* With HTTP/1.0 the answer is all that comes until the connection ends. */
static void exchange(uint16_t port, const char *request, char *answer) {
    const struct sockaddr_in sidecar = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const socket_handle link = socket_open_timed(WAIT_SECONDS);
    if (link == SOCKET_NONE) {
        return;
    }
    if (connect(link, (const struct sockaddr *)&sidecar, sizeof sidecar) == 0 &&
        socket_send_text(link, request)) {
        recv(link, answer, ANSWER_BYTES - 1, MSG_WAITALL);
    }
    socket_close(link);
}

/* The whole answer, for the caller to free; null unless its status is a success. */
static char *call(uint16_t port, const char *method, const char *path, const char *body) {
    char request[256];
    snprintf(request, sizeof request,
             "%s %s HTTP/1.0\r\nHost: localhost\r\nContent-Length: %zu\r\n"
             "Content-Type: application/json\r\n\r\n%s",
             method, path, strlen(body), body);
    char *answer = calloc(1, ANSWER_BYTES);
    if (answer == NULL) {
        return NULL;
    }
    exchange(port, request, answer);
    if (strncmp(answer, "HTTP/1.", strlen("HTTP/1.")) != 0 || answer[strlen("HTTP/1.0 ")] != '2') {
        free(answer);
        return NULL;
    }
    return answer;
}

bool sidecar_tell(uint16_t port, const char *method, const char *path, const char *body) {
    char *answer = call(port, method, path, body);
    const bool accepted = answer != NULL;
    free(answer);
    return accepted;
}

cJSON *sidecar_ask(uint16_t port, const char *path) {
    char *answer = call(port, "GET", path, "");
    const char *body = answer != NULL ? strstr(answer, "\r\n\r\n") : NULL;
    cJSON *tree = body != NULL ? cJSON_Parse(body) : NULL;
    free(answer);
    return tree;
}
