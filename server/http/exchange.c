/* One request and its response, after which the connection closes. */
#include "net/record/buffer.h"
#include "server/http/origin.h"
#include "server/http/state.h"
#include "sim/number/assert.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    HEADER_CAPACITY = 512,
    PIECE_BYTES = 16 << 10,
    BODY_SECONDS = 10,
    ANSWER_SECONDS = 60,
};

static const char *const methods[] = {
    [LWSHUMETH_GET] = "GET",         [LWSHUMETH_POST] = "POST",   [LWSHUMETH_OPTIONS] = "OPTIONS",
    [LWSHUMETH_PUT] = "PUT",         [LWSHUMETH_PATCH] = "PATCH", [LWSHUMETH_DELETE] = "DELETE",
    [LWSHUMETH_CONNECT] = "CONNECT", [LWSHUMETH_HEAD] = "GET",
};

static const char *status_text(int status) {
    static const struct {
        int status;
        const char *text;
    } texts[] = {
        {200, "OK"},
        {304, "Not Modified"},
        {400, "Bad Request"},
        {401, "Unauthorized"},
        {403, "Forbidden"},
        {404, "Not Found"},
        {405, "Method Not Allowed"},
        {409, "Conflict"},
        {411, "Length Required"},
        {413, "Content Too Large"},
        {426, "Upgrade Required"},
        {500, "Internal Server Error"},
        {503, "Service Unavailable"},
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        if (texts[i].status == status) {
            return texts[i].text;
        }
    }
    return "";
}

static http_request request_of(const http_connection *connection) {
    char *path = NULL;
    const int method = lws_http_get_uri_and_method(connection->wsi, &path, &(int){0});
    const bool known = method >= 0 && (size_t)method < sizeof methods / sizeof *methods;
    return (http_request){.method = known ? methods[method] : "",
                          .path = known && path != NULL ? path : "",
                          .body = "",
                          .peer = connection->peer,
                          .from_loopback = http_is_loopback(connection->address),
                          .wsi = connection->wsi};
}

/* ---- Answering ---- */

static bool send_body(http_connection *connection) {
    http_exchange *exchange = &connection->exchange;
    while (exchange->unsent_size > 0) {
        if (lws_send_pipe_choked(connection->wsi)) {
            lws_callback_on_writable(connection->wsi);
            return true;
        }
        uint8_t piece[LWS_PRE + PIECE_BYTES];
        const size_t size =
            exchange->unsent_size < PIECE_BYTES ? exchange->unsent_size : PIECE_BYTES;
        memcpy(piece + LWS_PRE, exchange->unsent, size);
        exchange->unsent += size;
        exchange->unsent_size -= size;
        if (lws_write(connection->wsi, piece + LWS_PRE, size, LWS_WRITE_HTTP) < 0) {
            return false;
        }
    }
    return false;
}

static bool send_response(http_connection *connection) {
    http_exchange *exchange = &connection->exchange;
    http_response *response = &exchange->response;
    if (response->failed) {
        response->headers[0] = '\0';
        http_refuse(response, 500, "The answer could not be made.");
    }
    const bool constant = response->constant != NULL;
    const size_t size = constant ? response->constant_size : response->body.size;
    const bool bodiless =
        response->status == 304 || lws_hdr_total_length(connection->wsi, WSI_TOKEN_HEAD_URI) > 0;
    exchange->stage = EXCHANGE_ANSWERING;
    exchange->unsent = constant ? response->constant : response->body.data;
    exchange->unsent_size = bodiless ? 0 : size;
    connection->server->info.requests++;
    lws_set_timeout(connection->wsi, PENDING_TIMEOUT_HTTP_CONTENT, ANSWER_SECONDS);

    char head[LWS_PRE + HEADER_CAPACITY + HTTP_HEADERS_CAPACITY];
    const int length =
        snprintf(head + LWS_PRE, sizeof head - LWS_PRE,
                 "HTTP/1.1 %d %s\r\nContent-Type: %.100s\r\nContent-Length: %zu\r\n"
                 "Cache-Control: no-cache\r\nX-Content-Type-Options: nosniff\r\n"
                 "Connection: close\r\n%s\r\n",
                 response->status, status_text(response->status),
                 response->type != NULL ? response->type : "text/plain; charset=utf-8", size,
                 response->headers);
    ASSERT(length > 0 && (size_t)length < sizeof head - LWS_PRE);
    return lws_write(connection->wsi, (uint8_t *)head + LWS_PRE, (size_t)length,
                     LWS_WRITE_HTTP_HEADERS) >= 0 &&
           send_body(connection);
}

bool exchange_write(http_connection *connection) {
    switch (connection->exchange.stage) {
    case EXCHANGE_READY:
        return send_response(connection);
    case EXCHANGE_ANSWERING:
        return send_body(connection);
    default:
        return true;
    }
}

void http_answer_later(http_server *server, uint64_t ticket, void *context,
                       void (*answer)(void *context, http_response *response)) {
    for (uint32_t i = 0; i < server->info.connections; i++) {
        http_exchange *exchange = &server->connections[i]->exchange;
        if (exchange->stage == EXCHANGE_WAITING && exchange->response.ticket == ticket) {
            answer(context, &exchange->response);
            exchange->stage = EXCHANGE_READY;
            lws_callback_on_writable(server->connections[i]->wsi);
        }
    }
}

static bool refuse(http_connection *connection, int status, const char *why) {
    http_refuse(&connection->exchange.response, status, why);
    send_response(connection);
    return false;
}

static bool check_origin(http_connection *connection, const http_request *request) {
    http_server *server = connection->server;
    const origin_policy policy = {server->desc.settings.origins, server->on_loopback};
    char origin[HEADER_CAPACITY];
    char host[HEADER_CAPACITY];
    if (lws_hdr_total_length(connection->wsi, WSI_TOKEN_ORIGIN) == 0 ||
        (http_get_header(request, "origin", origin, sizeof origin) &&
         http_get_header(request, "host", host, sizeof host) &&
         origin_is_allowed(&policy, origin, host))) {
        return true;
    }
    server->info.refusals++;
    return refuse(connection, 403, "A page of that origin may not connect: see --origins.");
}

static bool path_matches(const char *pattern, const char *path) {
    const size_t fixed = strcspn(pattern, "*");
    return pattern[fixed] == '*' ? strncmp(pattern, path, fixed) == 0 : strcmp(pattern, path) == 0;
}

static void route(const http_server *server, const http_request *request, http_response *response) {
    char allowed[HEADER_CAPACITY] = "";
    for (uint32_t i = 0; i < server->route_count; i++) {
        const http_route *candidate = &server->routes[i];
        if (!path_matches(candidate->path, request->path)) {
            continue;
        }
        if (strcmp(candidate->method, request->method) == 0) {
            candidate->answer(candidate->context, request, response);
            return;
        }
        const size_t used = strlen(allowed);
        snprintf(allowed + used, sizeof allowed - used, "%s%s", used > 0 ? ", " : "",
                 candidate->method);
    }
    if (allowed[0] != '\0' || strcmp(request->method, "GET") != 0) {
        http_add_header(response, "Allow", allowed[0] != '\0' ? allowed : "GET");
        http_refuse(response, 405, "That method has no meaning here.");
    } else if (strcmp(request->path, WEBSOCKET_PATH) == 0) {
        http_add_header(response, "Upgrade", "websocket");
        http_refuse(response, 426, "This is for a WebSocket.");
    } else {
        files_answer(&server->files, request, response);
    }
}

static bool answer(http_connection *connection) {
    http_exchange *exchange = &connection->exchange;
    http_request request = request_of(connection);
    if (exchange->body.size > 0) {
        ASSERT(exchange->body.size < exchange->body.capacity);
        exchange->body.data[exchange->body.size] = '\0';
        request.body = (const char *)exchange->body.data;
        request.body_size = exchange->body.size;
    }
    exchange->response.status = 200;
    route(connection->server, &request, &exchange->response);
    if (exchange->response.ticket == 0) {
        return send_response(connection);
    }
    exchange->stage = EXCHANGE_WAITING;
    lws_set_timeout(connection->wsi, PENDING_TIMEOUT_HTTP_CONTENT, ANSWER_SECONDS);
    return true;
}

/* ---- Reading ---- */

bool exchange_begin(http_connection *connection) {
    const http_request request = request_of(connection);
    if (connection->exchange.stage != EXCHANGE_UNREAD ||
        (strcmp(request.method, "GET") != 0 && !check_origin(connection, &request))) {
        return false;
    }
    if (lws_hdr_total_length(connection->wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING) > 0) {
        return refuse(connection, 411, "A body needs a Content-Length.");
    }
    char figures[HEADER_CAPACITY];
    const unsigned long long size =
        http_get_header(&request, "content-length", figures, sizeof figures)
            ? strtoull(figures, NULL, 10)
            : 0;
    if (size > HTTP_MAX_BODY_BYTES) {
        return refuse(connection, 413, "The body is too long.");
    }
    if (size == 0) {
        return answer(connection);
    }
    connection->exchange.stage = EXCHANGE_READING_BODY;
    lws_set_timeout(connection->wsi, PENDING_TIMEOUT_HTTP_CONTENT, BODY_SECONDS);
    return true;
}

bool exchange_take_body(http_connection *connection, const void *data, size_t size) {
    byte_writer *body = &connection->exchange.body;
    return connection->exchange.stage != EXCHANGE_READING_BODY ||
           (body->size + size <= HTTP_MAX_BODY_BYTES && twr_buffer_reserve(body, size + 1) &&
            twr_buffer_put(body, data, size));
}

bool exchange_end_body(http_connection *connection) {
    return connection->exchange.stage != EXCHANGE_READING_BODY || answer(connection);
}

bool exchange_allow_upgrade(http_connection *connection, char *protocol) {
    const http_request request = request_of(connection);
    http_server *server = connection->server;
    if (strcasecmp(protocol, "websocket") != 0) {
        /* An offer of HTTP/2. With its name struck out, the request goes on as any other. */
        protocol[0] = '\0';
        return true;
    }
    if (strcmp(request.path, WEBSOCKET_PATH) != 0) {
        return refuse(connection, 404, "The WebSocket is at " WEBSOCKET_PATH ".");
    }
    if (server->info.sockets >= server->desc.max_sockets) {
        server->info.refusals++;
        return refuse(connection, 503, "The server is full.");
    }
    return check_origin(connection, &request);
}

void exchange_free(http_exchange *exchange) {
    if (exchange->response.give_back != NULL) {
        exchange->response.give_back(exchange->response.lender);
    }
    twr_buffer_free(&exchange->body);
    twr_buffer_free(&exchange->response.body);
}
