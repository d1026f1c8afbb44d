/* A served match: its session, the transports that lead to it, and its recording.
 *
 * It has no clock and never prints. Call host_tick at the level's tick rate, or let loop.h do so.
 */
#ifndef SERVER_HOST_HOST_H
#define SERVER_HOST_HOST_H

#include "server/auth/auth.h"
#include "server/host/ports.h"
#include "server/host/recording.h"

typedef struct server_host server_host;

/* Sees the session before there is a port or a file, and may call the whole thing off. */
typedef struct host_preparation {
    void *context;
    bool (*prepare)(void *context, server_session *session, sim_problem *problem);
} host_preparation;

/* Hears of each tick once it is done, with the time that it took. */
typedef struct host_watch {
    void *context;
    void (*ticked)(void *context, uint64_t busy_ns);
} host_watch;

typedef struct host_desc {
    match_desc match;     /* Its journal is the host's to set. */
    session_desc session; /* Likewise its services. */
    auth_settings auth;
    bool no_socket; /* Or else it opens `ports`. */
    ports_desc ports;
    recorder_desc record;         /* Zero makes none. */
    const saved_match *resume;    /* Null, or what gives the match its level, world and players. */
    warning_log log;              /* May be zero. */
    host_preparation preparation; /* Likewise. */
    host_watch watch;             /* Likewise. */
} host_desc;

/* On failure no file is left behind. */
server_host *host_open(const host_desc *desc, sim_problem *problem);

/* The host then runs it, and closes it in the end. It should hand its links to host_acceptor. */
void host_add_transport(server_host *host, server_transport transport);
link_acceptor host_acceptor(const server_host *host);

/* Takes in what has arrived, runs one tick, and sends what comes of it. */
void host_tick(server_host *host);

/* The same without the tick, for a match that is paused or has stopped. True while a transport has
 * more to deliver: after host_stop, call it now and then for as long as that can be afforded, so
 * that clients on a lossy link get the news too. */
bool host_idle(server_host *host);

/* Between ticks: ends the recording of the match and winds it up; and then puts the next in its
 * place. That must have the journal of the first. */
void host_end_match(server_host *host);
void host_begin_match(server_host *host, served_match *next, twr_notes notes);

/* Tells the clients that the match is over. No tick may follow. */
void host_stop(server_host *host);

/* Finishes the recording and frees the host. False if the match's end is not saved. */
bool host_close(server_host *host, sim_problem *problem);

server_session *host_session(const server_host *host);
server_match *host_match(const server_host *host);
server_auth *host_auth(const server_host *host);
const host_recording *host_recording_of(const server_host *host);
query_reply host_summary(const server_host *host);
const listener_info *host_network(const server_host *host); /* Null without a socket. */
http_server *host_http(const server_host *host);            /* Or null. */

/* The libuv loop of the HTTP port. host_tick and host_idle give it a turn, unless they are called
 * from it: host_run runs it until uv_stop, and until the handles closed by then are gone. */
struct uv_loop_s *host_loop(server_host *host);
void host_run(server_host *host);

#endif
