#include "platform/socket.h"

#include <errno.h>
#include <mswsock.h>
#include <string.h>

/* The C library has no words for most of these. Windows reserves no ports for an administrator, so
 * it denies one only because another program has it. */
static const struct {
    int code, error;
    const char *text;
} errors[] = {
    {WSAEADDRINUSE, EADDRINUSE, "Address already in use"},
    {WSAEACCES, EADDRINUSE, "Address already in use"},
    {WSAEADDRNOTAVAIL, EADDRNOTAVAIL, "Cannot assign requested address"},
    {WSAEINVAL, EINVAL, "Invalid argument"},
    {WSAEMFILE, EMFILE, "Too many open sockets"},
    {WSAENETDOWN, ENETDOWN, "Network is down"},
    {WSAENOBUFS, ENOBUFS, "No buffer space available"},
};

void socket_close(socket_handle socket) {
    closesocket(socket);
}

int socket_last_error(void) {
    const int code = WSAGetLastError();
    for (size_t i = 0; i < ARRAYSIZE(errors); i++) {
        if (errors[i].code == code) {
            return errors[i].error;
        }
    }
    return EIO;
}

const char *socket_explain(int error) {
    for (size_t i = 0; i < ARRAYSIZE(errors); i++) {
        if (errors[i].error == error) {
            return errors[i].text;
        }
    }
    return strerror(error);
}

uint32_t socket_enlarge_buffer(socket_handle socket, int option, int bytes) {
    socket_set_option(socket, SOL_SOCKET, option, bytes);
    return getsockopt(socket, SOL_SOCKET, option, (char *)&bytes, &(int){sizeof bytes}) == 0
               ? (uint32_t)bytes
               : 0;
}

static void keep_from_children(socket_handle socket) {
    SetHandleInformation((HANDLE)socket, HANDLE_FLAG_INHERIT, 0);
}

bool socket_make_prompt(socket_handle socket) {
    keep_from_children(socket);
    return ioctlsocket(socket, (long)FIONBIO, &(u_long){1}) == 0;
}

/* Windows does so by itself. Its SO_REUSEADDR would let us take a port that is in use. */
bool socket_allow_restart(socket_handle socket) {
    (void)socket;
    return true;
}

/* Otherwise each datagram to a closed port fails a later read, which ENet takes for the last. */
void socket_prepare_datagrams(socket_handle socket) {
    keep_from_children(socket);
    socket_set_option(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, 1);
    WSAIoctl(socket, SIO_UDP_CONNRESET, &(BOOL){FALSE}, sizeof(BOOL), NULL, 0, &(DWORD){0}, NULL,
             NULL);
}

socket_handle socket_open_timed(int seconds) {
    const SOCKET link = WSASocketW(AF_INET, SOCK_STREAM, 0, NULL, 0,
                                   WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    if (link != INVALID_SOCKET &&
        !(socket_set_option(link, SOL_SOCKET, SO_SNDTIMEO, seconds * 1000) &&
          socket_set_option(link, SOL_SOCKET, SO_RCVTIMEO, seconds * 1000))) {
        closesocket(link);
        return SOCKET_NONE;
    }
    return link;
}

bool socket_send_text(socket_handle socket, const char *text) {
    const int size = (int)strlen(text);
    return send(socket, text, size, 0) == size;
}
