/* The system's sockets, and the calls on them that differ between systems. */
#ifndef PLATFORM_SOCKET_H
#define PLATFORM_SOCKET_H

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
typedef SOCKET socket_handle;
#else
#include <arpa/inet.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
typedef int socket_handle;
#endif

#define SOCKET_NONE ((socket_handle)-1)

void socket_close(socket_handle socket);

/* The errno of this thread's last call on a socket, and the words for one. */
int socket_last_error(void);
const char *socket_explain(int error);

static inline bool socket_set_option(socket_handle socket, int level, int option, int value) {
    return setsockopt(socket, level, option, (const void *)&value, sizeof value) == 0;
}

/* Asks for SO_RCVBUF or SO_SNDBUF, and gives what was granted. */
uint32_t socket_enlarge_buffer(socket_handle socket, int option, int bytes);

/* Its calls then never wait, and programs that we start do not inherit it. */
bool socket_make_prompt(socket_handle socket);

/* Before binding for TCP: a restart may have the port at once, though never beside a listener. */
bool socket_allow_restart(socket_handle socket);

/* Before binding for UDP: the port is ours alone, and a peer that has gone disturbs no read. */
void socket_prepare_datagrams(socket_handle socket);

/* For TCP, with calls that wait no longer than this. SOCKET_NONE on a failure. */
socket_handle socket_open_timed(int seconds);

/* False unless all of it went. A broken connection raises no signal. */
bool socket_send_text(socket_handle socket, const char *text);

#endif
