/* A served match: the match itself, its ports and its recording.
 *
 * It has no clock and never prints. Call host_tick at the level's tick rate, or let loop.h do so.
 */
#ifndef SERVER_PROCESS_HOST_H
#define SERVER_PROCESS_HOST_H

#include "net/record/recorder.h"
#include "net/transport/enet/listener.h"
#include "server/auth/auth.h"
#include "server/http/http.h"

typedef struct server_host server_host;
typedef struct saved_match saved_match; /* resume.h */

/* Tells of trouble that the match survives. */
typedef struct host_log {
    void *context;
    void (*warn)(void *context, const sim_problem *problem);
} host_log;

/* Sees the match before there is a port or a file, and may call the whole thing off. */
typedef struct host_preparation {
    void *context;
    bool (*prepare)(void *context, server_match *match, sim_problem *problem);
} host_preparation;

/* Hears of each tick once it is done, with the time that it took. */
typedef struct host_watch {
    void *context;
    void (*ticked)(void *context, uint64_t busy_ns);
} host_watch;

typedef struct host_desc {
    match_desc match; /* Its journal is the host's to set. */
    const char *bind; /* Null is 127.0.0.1. */
    uint16_t port;    /* 0 picks a free one. */
    auth_settings auth;
    uint32_t per_address;         /* Connections at once on each port; 0 selects the default. */
    bool limit_loopback;          /* Loopback is otherwise exempt from the limits per address. */
    bool tls_proxy;               /* Whatever reaches the HTTP port has come through TLS. */
    const http_settings *http;    /* Null for no HTTP port, and so no browsers. */
    recorder_desc record;         /* Zero makes none. Its names and roster are the host's. */
    const saved_match *resume;    /* Null, or what gives the match its level, world and players. */
    host_log log;                 /* May be zero. */
    host_preparation preparation; /* Likewise. */
    host_watch watch;             /* Likewise. */
} host_desc;

/* On failure no file is left behind. */
server_host *host_open(const host_desc *desc, sim_problem *problem);

/* Takes in what has arrived, runs one tick, and sends what comes of it. */
void host_tick(server_host *host);

/* Between ticks: writes a new recording of this one moment, and adds the roster to its notes. */
bool host_save(server_host *host, const char *path, twr_notes notes, sim_problem *problem);

/* Tells the clients that the match is over. No tick may follow. */
void host_stop(server_host *host);

/* After host_stop: call this now and then, for as long as it is true and can be afforded, so that
 * clients on a lossy link get the news too. */
bool host_linger(server_host *host);

/* Finishes the recording and frees the host. False if the match's end is not saved. */
bool host_close(server_host *host, sim_problem *problem);

typedef struct saving_status {
    bool saving;              /* There is a recording, and it keeps up with the match. */
    uint64_t unsaved_seconds; /* Of play, which a crash would lose. 0 without a recording. */
} saving_status;

saving_status host_saving(const server_host *host);

server_match *host_match(const server_host *host);
server_auth *host_auth(const server_host *host);
query_reply host_summary(const server_host *host);
const listener_info *host_network(const server_host *host);
http_server *host_http(const server_host *host); /* Or null. */

/* The libuv loop of the HTTP port. host_tick and host_linger give it a turn, unless they are called
 * from it: host_run runs it until uv_stop, and until the handles closed by then are gone. */
struct uv_loop_s *host_loop(server_host *host);
void host_run(server_host *host);

#endif
