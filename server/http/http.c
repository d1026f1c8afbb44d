/* The port and its connections. It accepts them itself, so that it can say why a port cannot be
 * opened and can count each address before libwebsockets spends anything on it. */
#include "levels/file/source.h"
#include "platform/disk.h"
#include "server/http/origin.h"
#include "server/http/state.h"
#include "sim/number/assert.h"
#include "sim/schema/lfs_pointer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    BACKLOG = 512,
    ACCEPTS_AT_ONCE = 16,
    HANDSHAKE_SECONDS = 5,
    REQUEST_HEAD_BYTES = 16 << 10, /* Other servers on the same host may have left cookies. */
    WRITE_BYTES = 32 << 10,
    LIBRARY_DESCRIPTORS = 8,
    FEW_DESCRIPTORS = 512,
};

/* ---- Connections ---- */

static void forget(http_connection *connection) {
    http_server *server = connection->server;
    websocket_end(connection);
    exchange_free(&connection->exchange);
    ASSERT(connection->slot < server->info.connections);
    ASSERT(server->connections[connection->slot] == connection);
    http_connection *last = server->connections[--server->info.connections];
    last->slot = connection->slot;
    server->connections[last->slot] = last;
    lws_set_opaque_user_data(connection->wsi, NULL);
    free(connection);
}

static bool handle(http_connection *connection, enum lws_callback_reasons reason, void *data,
                   size_t size) {
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return exchange_begin(connection);
    case LWS_CALLBACK_HTTP_BODY:
        return exchange_take_body(connection, data, size);
    case LWS_CALLBACK_HTTP_BODY_COMPLETION:
        return exchange_end_body(connection);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return exchange_write(connection);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return exchange_allow_upgrade(connection, data);
    case LWS_CALLBACK_ESTABLISHED:
        websocket_begin(connection);
        return true;
    case LWS_CALLBACK_RECEIVE:
        return websocket_take(connection, data, size);
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return websocket_write(connection);
    case LWS_CALLBACK_CLOSED:
        websocket_end(connection);
        return true;
    case LWS_CALLBACK_WSI_DESTROY:
        forget(connection);
        return true;
    default:
        return true;
    }
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *data,
                    size_t size) {
    (void)user;
    http_connection *connection = wsi != NULL ? lws_get_opaque_user_data(wsi) : NULL;
    return connection == NULL || handle(connection, reason, data, size) ? 0 : -1;
}

static bool has_room(const http_server *server, struct in_addr address) {
    const http_settings *settings = &server->desc.settings;
    uint32_t same = 0;
    for (uint32_t i = 0; i < server->info.connections; i++) {
        same += server->connections[i]->address.s_addr == address.s_addr;
    }
    const bool exempt = http_is_loopback(address) && !settings->limit_loopback;
    const uint32_t limit =
        settings->per_address != 0 ? settings->per_address : HTTP_CONNECTIONS_PER_ADDRESS;
    return server->info.connections < server->capacity && (exempt || same < limit);
}

static bool prepare_socket(socket_handle socket) {
    return socket_make_prompt(socket) && socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
}

static void adopt(http_server *server, socket_handle socket, struct in_addr address) {
    http_connection *connection =
        has_room(server, address) && prepare_socket(socket) ? calloc(1, sizeof *connection) : NULL;
    if (connection == NULL) {
        server->info.refusals++;
        socket_close(socket);
        return;
    }
    connection->wsi = lws_adopt_socket_vhost(server->vhost, socket);
    if (connection->wsi == NULL) {
        free(connection);
        return;
    }
    connection->server = server;
    connection->address = address;
    inet_ntop(AF_INET, &address, connection->peer, sizeof connection->peer);
    ASSERT(server->info.connections < server->capacity);
    connection->slot = server->info.connections++;
    server->connections[connection->slot] = connection;
    lws_set_opaque_user_data(connection->wsi, connection);
}

/* Accepts a few connections, and then stops polling until the next tick. So neither a flood nor a
 * lack of descriptors can keep the loop busy. */
static void on_acceptable(uv_poll_t *acceptor, int status, int events) {
    (void)status;
    (void)events;
    http_server *server = acceptor->data;
    for (int i = 0; i < ACCEPTS_AT_ONCE; i++) {
        struct sockaddr_in from;
        const socket_handle socket =
            accept(server->socket, (struct sockaddr *)&from, &(socklen_t){sizeof from});
        if (socket == SOCKET_NONE) {
            break;
        }
        adopt(server, socket, from.sin_addr);
    }
    uv_poll_stop(acceptor);
}

void http_end_tick(http_server *server) {
    server->tick++;
    if (!uv_is_active((uv_handle_t *)&server->acceptor)) {
        uv_poll_start(&server->acceptor, UV_READABLE, on_acceptable);
    }
}

/* ---- Opening and closing ---- */

static bool bind_to(const http_server *server, struct sockaddr_in *address, uint16_t port) {
    address->sin_port = htons(port);
    return bind(server->socket, (struct sockaddr *)address, sizeof *address) == 0;
}

static bool open_port(http_server *server, sim_problem *problem) {
    const http_desc *desc = &server->desc;
    struct sockaddr_in address = {.sin_family = AF_INET};
    const bool is_address = inet_pton(AF_INET, desc->address, &address.sin_addr) == 1;
    server->socket = is_address ? socket(AF_INET, SOCK_STREAM, 0) : SOCKET_NONE;
    if (server->socket == SOCKET_NONE || !prepare_socket(server->socket) ||
        !socket_allow_restart(server->socket) ||
        !(bind_to(server, &address, desc->settings.port) ||
          (desc->settings.any_port_if_taken && bind_to(server, &address, 0))) ||
        listen(server->socket, BACKLOG) != 0 ||
        getsockname(server->socket, (struct sockaddr *)&address, &(socklen_t){sizeof address}) !=
            0 ||
        uv_poll_init_socket(desc->loop, &server->acceptor, server->socket) != 0) {
        const int error = is_address ? socket_last_error() : EINVAL;
        problem_set(problem, "", "cannot listen on TCP %s:%u: %s", desc->address,
                    desc->settings.port, socket_explain(error));
        return problem_set_transient(problem, error != EACCES);
    }
    server->acceptor.data = server;
    server->info.port = ntohs(address.sin_port);
    server->on_loopback = http_is_loopback(address.sin_addr);
    return true;
}

#ifdef LWS_WITH_TLS
static bool check_readable(const char *path, sim_problem *problem) {
    return disk_can_read(path) || problem_set(problem, path, "%s", strerror(errno));
}

static bool check_tls_files(const http_settings *settings, sim_problem *problem) {
    return check_readable(settings->certificate, problem) &&
           check_readable(settings->private_key, problem);
}

static void describe_tls(const http_settings *settings, struct lws_context_creation_info *info) {
    info->ssl_cert_filepath = settings->certificate;
    info->ssl_private_key_filepath = settings->private_key;
    info->ssl_private_key_password = ""; /* Or OpenSSL would ask at the terminal. */
    info->alpn = "http/1.1";
}
#else
static bool check_tls_files(const http_settings *settings, sim_problem *problem) {
    (void)settings;
    return problem_set(problem, "", "this build has no TLS; put a proxy that has it in front");
}

static void describe_tls(const http_settings *settings, struct lws_context_creation_info *info) {
    (void)settings, (void)info;
}
#endif

static bool check_tls(const http_settings *settings, sim_problem *problem) {
    return (settings->certificate == NULL) == (settings->private_key == NULL)
               ? settings->certificate == NULL || check_tls_files(settings, problem)
               : problem_set(problem, "", "TLS needs both a certificate and its private key");
}

static bool open_library(http_server *server, sim_problem *problem) {
    static const struct lws_protocols protocols[] = {
        {.name = WEBSOCKET_PROTOCOL, .callback = on_event, .tx_packet_size = WRITE_BYTES}, {0}};
    const http_settings *settings = &server->desc.settings;
    const uint32_t descriptors = server->capacity + LIBRARY_DESCRIPTORS;
    server->loops[0] = server->desc.loop;
    server->info.secure = settings->certificate != NULL;
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN |
                   (server->info.secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .foreign_loops = server->loops,
        .pcontext = &server->context,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        /* With a limit libwebsockets searches a short table; without, it indexes one as long as
         * `ulimit -n`.
         */
        .fd_limit_per_thread = descriptors <= FEW_DESCRIPTORS ? descriptors : 0,
        .max_http_header_data2 = REQUEST_HEAD_BYTES,
        .timeout_secs = HANDSHAKE_SECONDS,
        .timeout_secs_ah_idle = HANDSHAKE_SECONDS,
    };
    describe_tls(settings, &info);
    lws_set_log_level(0, NULL);
    server->context = lws_create_context(&info);
    if (server->context == NULL) {
        return problem_set(problem, "",
                           "cannot start libwebsockets; is its libuv plugin installed?");
    }
    server->vhost = lws_create_vhost(server->context, &info);
    if (server->vhost == NULL && server->info.secure) {
        const char *const files[] = {settings->certificate, settings->private_key};
        for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
            if (source_is_empty(files[i])) {
                return problem_set(problem, files[i], "is empty");
            }
            if (source_is_lfs_pointer(files[i])) {
                return problem_set(problem, files[i], LFS_POINTER_MESSAGE);
            }
        }
        return problem_set(problem, settings->certificate,
                           "must be a PEM certificate, and %s its key, with no passphrase",
                           settings->private_key);
    }
    return server->vhost != NULL || problem_set(problem, "", "out of memory");
}

http_server *http_open(const http_desc *desc, sim_problem *problem) {
    const http_settings *settings = &desc->settings;
    const uint32_t capacity = desc->max_sockets + HTTP_SPARE_CONNECTIONS;
    http_server *server = calloc(1, sizeof *server + capacity * sizeof(http_connection *));
    if (server == NULL) {
        problem_set(problem, "", "out of memory");
        return NULL;
    }
    server->desc = *desc;
    server->capacity = capacity;
    server->socket = SOCKET_NONE;
    if (!origin_check_list(settings->origins, problem) || !check_tls(settings, problem) ||
        (settings->root != NULL && !files_load(&server->files, settings->root, problem)) ||
        !open_port(server, problem) || !open_library(server, problem)) {
        http_close(server);
        return NULL;
    }
    server->info.has_page = files_have_page(&server->files);
    http_end_tick(server);
    return server;
}

void http_close(http_server *server) {
    if (server == NULL) {
        return;
    }
    server->closing = true;
    if (server->acceptor.data != NULL) {
        uv_close((uv_handle_t *)&server->acceptor, NULL);
    }
    /* The first lws_context_destroy closes the libuv handles, and the second frees their memory. */
    if (server->context != NULL) {
        lws_context_destroy(server->context);
    }
    uv_run(server->desc.loop, UV_RUN_DEFAULT);
    if (server->context != NULL) {
        lws_context_destroy(server->context);
    }
    if (server->socket != SOCKET_NONE) {
        socket_close(server->socket);
    }
    files_free(&server->files);
    free(server);
}

bool http_add_route(http_server *server, const http_route *route) {
    if (server->route_count == HTTP_MAX_ROUTES) {
        return false;
    }
    server->routes[server->route_count++] = *route;
    return true;
}

const http_info *http_describe(const http_server *server) {
    return &server->info;
}
