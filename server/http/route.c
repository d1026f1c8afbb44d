#include "server/http/route.h"

#include "net/record/buffer.h"

#include <libwebsockets.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    HEADER_NAME_CAPACITY = 64
};

/* libwebsockets files the headers that it knows by number, and the rest by name. Without a `value`,
 * this only measures. */
static int read_header(const http_request *request, const char *name, char *value, int capacity) {
    char key[HEADER_NAME_CAPACITY];
    const int length = snprintf(key, sizeof key, "%s:", name);
    if (length >= (int)sizeof key) {
        return 0;
    }
    for (enum lws_token_indexes token = 0; token < WSI_TOKEN_COUNT; token++) {
        const char *known = (const char *)lws_token_to_string(token);
        if (known != NULL && strcmp(known, key) == 0) {
            return value != NULL ? lws_hdr_copy(request->wsi, value, capacity, token)
                                 : lws_hdr_total_length(request->wsi, token);
        }
    }
    return value != NULL ? lws_hdr_custom_copy(request->wsi, value, capacity, key, length)
                         : lws_hdr_custom_length(request->wsi, key, length);
}

bool http_has_header(const http_request *request, const char *name) {
    return read_header(request, name, NULL, 0) > 0;
}

bool http_get_header(const http_request *request, const char *name, char *value, size_t capacity) {
    return read_header(request, name, value, (int)capacity) > 0;
}

void http_print(http_response *response, const char *format, ...) {
    byte_writer *body = &response->body;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0 || !twr_buffer_reserve(body, (size_t)length + 1)) {
        response->failed = true;
        return;
    }
    va_start(arguments, format);
    vsnprintf((char *)body->data + body->size, (size_t)length + 1, format, arguments);
    va_end(arguments);
    body->size += (size_t)length;
}

void http_add_header(http_response *response, const char *name, const char *value) {
    const size_t used = strlen(response->headers);
    const size_t room = sizeof response->headers - used;
    response->failed |=
        strpbrk(value, "\r\n") != NULL ||
        (size_t)snprintf(response->headers + used, room, "%s: %s\r\n", name, value) >= room;
}

void http_refuse(http_response *response, int status, const char *why) {
    response->status = status;
    response->type = NULL;
    response->constant = NULL;
    response->body.size = 0;
    http_print(response, "%s\n", why);
}
