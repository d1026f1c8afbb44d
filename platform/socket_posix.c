#include "platform/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

void socket_close(socket_handle socket) {
    close(socket);
}

int socket_last_error(void) {
    return errno;
}

const char *socket_explain(int error) {
    return strerror(error);
}

uint32_t socket_enlarge_buffer(socket_handle socket, int option, int bytes) {
    socket_set_option(socket, SOL_SOCKET, option, bytes);
    if (getsockopt(socket, SOL_SOCKET, option, &bytes, &(socklen_t){sizeof bytes}) != 0) {
        return 0;
    }
#ifdef __linux__
    bytes /= 2; /* Linux reports twice what it granted. */
#endif
    return (uint32_t)bytes;
}

bool socket_make_prompt(socket_handle socket) {
    return fcntl(socket, F_SETFD, FD_CLOEXEC) == 0 && fcntl(socket, F_SETFL, O_NONBLOCK) == 0;
}

bool socket_allow_restart(socket_handle socket) {
    return socket_set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
}

void socket_prepare_datagrams(socket_handle socket) {
    (void)socket;
}

socket_handle socket_open_timed(int seconds) {
#ifdef SOCK_CLOEXEC
    const int link = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
#else
    const int link = socket(AF_INET, SOCK_STREAM, 0);
    fcntl(link, F_SETFD, FD_CLOEXEC);
#endif
    const struct timeval wait = {.tv_sec = seconds};
    if (link >= 0 && (setsockopt(link, SOL_SOCKET, SO_SNDTIMEO, &wait, sizeof wait) != 0 ||
                      setsockopt(link, SOL_SOCKET, SO_RCVTIMEO, &wait, sizeof wait) != 0)) {
        close(link);
        return SOCKET_NONE;
    }
    return link;
}

bool socket_send_text(socket_handle socket, const char *text) {
    return send(socket, text, strlen(text), MSG_NOSIGNAL) == (ssize_t)strlen(text);
}
