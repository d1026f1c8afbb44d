/* An HTTP request, its response, and the routes that lead from one to the other. */
#ifndef SERVER_HTTP_ROUTE_H
#define SERVER_HTTP_ROUTE_H

#include "sim/schema/bytes.h"
#include "sim/schema/problem.h"

enum {
    HTTP_MAX_BODY_BYTES = 256 << 10,
    HTTP_HEADERS_CAPACITY = 512, /* For those that a route adds. */
};

/* Valid only during a route's `answer`. */
typedef struct http_request {
    const char *method; /* HEAD arrives as GET, and the body of its answer is not sent. */
    const char *path;   /* Decoded, and without the query. */
    const char *body;   /* Never null, and with a terminator. */
    size_t body_size;
    const char *peer; /* Its IPv4 address. */
    bool from_loopback;
    struct lws *wsi;
} http_request;

bool http_has_header(const http_request *request, const char *name);

/* Copies its value. False if there is none or it does not fit. The name is in lower case. */
bool http_get_header(const http_request *request, const char *name, char *value, size_t capacity);

/* It starts as an empty 200 of plain text. */
typedef struct http_response {
    int status;
    const char *type;
    byte_writer body;        /* What http_print has added. */
    const uint8_t *constant; /* Or bytes that outlive the server, which are not copied. */
    size_t constant_size;
    void (*give_back)(void *lender); /* If this is set, they need last only until it is called. */
    void *lender;
    char headers[HTTP_HEADERS_CAPACITY];
    uint64_t ticket; /* If a route sets this, nothing is sent until http_answer_later. */
    bool failed;     /* Something did not fit, which makes it a 500. */
} http_response;

void http_print(http_response *response, const char *format, ...) PRINTF_LIKE(2);
void http_add_header(http_response *response, const char *name, const char *value);

/* Replaces the body with one line of text. */
void http_refuse(http_response *response, int status, const char *why);

/* Any method but GET reaches a route only from an allowed origin: see origin.h. */
typedef struct http_route {
    const char *method;
    const char *path; /* A path that ends in `*` matches every path with that prefix. */
    void *context;
    void (*answer)(void *context, const http_request *request, http_response *response);
} http_route;

#endif
