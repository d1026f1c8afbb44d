/* Routes, files and limits of the HTTP port. */
#include "tests/server/http/fixture.h"
#include "tests/support/folder.h"

#include <criterion/criterion.h>
#include <string.h>
#include <unistd.h>

#define HOST " HTTP/1.1\r\nHost: 127.0.0.1\r\n"

static void clear_up(void) {
    http_stop_serving();
    folder_leave();
}

TestSuite(http, .init = folder_enter, .fini = clear_up);

static void expect(const char *response, const char *status, const char *text) {
    cr_assert(strncmp(response + strlen("HTTP/1.1 "), status, 3) == 0 && strstr(response, text),
              "wanted %s and \"%s\" in: %.400s", status, text, response);
}

static const char *body_of(const char *response) {
    return strstr(response, "\r\n\r\n") + 4;
}

static void echo(void *context, const http_request *request, http_response *response) {
    char known[32] = "";
    char custom[32] = "";
    http_get_header(request, "authorization", known, sizeof known);
    http_get_header(request, "x-flag", custom, sizeof custom);
    http_add_header(response, "X-Route", context);
    http_print(response, "%s %s %s %d %s %s %zu %s", request->method, request->path, request->peer,
               request->from_loopback, known, custom, request->body_size, request->body);
}

static void serve_routes(void) {
    http_serve((http_settings){0});
    http_add_route(host_http(http_host), &(http_route){"GET", "/status", "status", echo});
    http_add_route(host_http(http_host), &(http_route){"POST", "/admin/*", "admin", echo});
    http_add_route(host_http(http_host), &(http_route){"PUT", "/admin/*", "a\r\nB: c", echo});
}

Test(http, a_route_sees_the_whole_request) {
    serve_routes();
    expect(http_ask("GET /status?whom=x&who=A%%20B" HOST "\r\n"), "200",
           "X-Route: status\r\n\r\nGET /status 127.0.0.1 1   0 ");
    expect(http_ask("POST /admin/kick" HOST "Authorization: Bearer k\r\nX-Flag: up\r\n"
                    "Content-Length: 5\r\n\r\nhello"),
           "200", "POST /admin/kick 127.0.0.1 1 Bearer k up 5 hello");
    expect(http_ask("POST /admin/save" HOST "\r\n"), "200", "POST /admin/save");
    expect(http_ask("POST /admin/a" HOST "Content-Length: 200000\r\n\r\n%0200000d", 7), "200",
           "07");
    cr_assert_str_eq(body_of(http_ask("HEAD /status" HOST "\r\n")), "");
}

Test(http, an_offer_of_http2_is_passed_over) {
    serve_routes();
    expect(http_ask("POST /admin/a" HOST "Connection: Upgrade\r\nUpgrade: h2c\r\n"
                    "Content-Length: 2\r\n\r\nhi"),
           "200", "2 hi");
}

Test(http, bad_requests_are_told_why) {
    serve_routes();
    expect(http_ask("DELETE /admin/kick" HOST "\r\n"), "405", "Allow: POST, PUT\r\n");
    expect(http_ask("GET /absent" HOST "\r\n"), "404", "Nothing");
    expect(http_ask("GET /play" HOST "\r\n"), "426", "WebSocket");
    expect(http_ask("POST /admin/a" HOST "Content-Length: 300000\r\n\r\n"), "413", "too long");
    expect(http_ask("POST /admin/a" HOST "Transfer-Encoding: chunked\r\n\r\n"), "411", "Length");
    expect(http_ask("POST /admin/a" HOST "Origin: http://pages.test\r\n\r\n"), "403", "--origins");
    expect(http_ask("PUT /admin/a" HOST "\r\n"), "500", "close\r\n\r\nThe answer");
    http_ask("\x16\x03\x01 no request at all\r\n\r\n");
    expect(http_ask("GET /" HOST "\r\n"), "200", "make web");
}

Test(http, only_the_clients_own_files_are_served) {
    folder_write("private.json", "private");
    folder_write("web/index.html", "<p>page");
    folder_write("web/models/hull.glb", "hull");
    folder_write("web/.hidden.json", "private");
    folder_write("web/server.pem", "private");
    cr_assert(symlink("../private.json", "web/link.json") == 0);
    http_serve((http_settings){.root = "web"});

    expect(http_ask("GET /?name=Ann" HOST "\r\n"), "200", "<p>page");
    expect(http_ask("GET /models/hull.glb" HOST "\r\n"), "200", "model/gltf-binary");
    static const char *const paths[] = {"/../private.json", "/%2e%2e/private.json", "/link.json",
                                        "/.hidden.json",    "/server.pem",          "/models/"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        expect(http_ask("GET %s" HOST "\r\n", paths[i]), "404", "Nothing");
    }
}

Test(http, a_large_file_arrives_whole_packed_or_not_at_all_if_cached) {
    static char script[6 << 20];
    memset(script, 'x', sizeof script - 1);
    folder_write("web/index.html", "");
    folder_write("web/app.js", script);
    folder_write("web/app.js.gz", "packed");
    http_serve((http_settings){.root = "web"});

    const char *response = http_ask("GET /app.js" HOST "\r\n");
    cr_assert(strcmp(body_of(response), script) == 0);
    char tag[19] = "";
    strncat(tag, strstr(response, "ETag: ") + strlen("ETag: "), sizeof tag - 1);
    response = http_ask("GET /app.js" HOST "If-None-Match: %s\r\n\r\n", tag);
    expect(response, "304", tag);
    cr_assert_str_eq(body_of(response), "");
    response = http_ask("GET /app.js" HOST "Accept-Encoding: br, gzip\r\n\r\n");
    expect(response, "200", "Content-Encoding: gzip");
    cr_assert_str_eq(body_of(response), "packed");
}

Test(http, one_address_cannot_take_every_connection) {
    http_serve((http_settings){.per_address = 2, .limit_loopback = true});
    const int idle[] = {caller_connect(0), caller_connect(0)};
    cr_assert_str_eq(http_ask("GET /" HOST "\r\n"), "");
    close(idle[0]);
    for (int turn = 0; http_describe(host_http(http_host))->connections > 1; turn++) {
        cr_assert(turn < 10000);
        http_tick();
    }
    expect(http_ask("GET /" HOST "\r\n"), "200", "Truewake");
    close(idle[1]);
}

static void expect_refusal(http_settings settings, const char *path, const char *why) {
    sim_problem problem;
    cr_assert_null(http_try_serving(settings, &problem));
    cr_assert(strcmp(problem.path, path) == 0 && strstr(problem.message, why), "%s: %s",
              problem.path, problem.message);
}

Test(http, bad_settings_are_refused_by_name) {
    folder_write("empty/notes.txt", "");
    folder_write("junk.pem", "junk");
    expect_refusal((http_settings){.root = "absent"}, "absent", "No such");
    expect_refusal((http_settings){.root = "empty"}, "empty", "index.html");
    expect_refusal((http_settings){.origins = "https://a.test,b.test"}, "", "\"b.test\" is not");
    expect_refusal((http_settings){.origins = "https://a.test/game"}, "", "not an origin");
    expect_refusal((http_settings){.certificate = "junk.pem"}, "", "both");
    expect_refusal((http_settings){.certificate = "junk.pem", .private_key = "k"}, "k", "No such");
    expect_refusal((http_settings){.certificate = "junk.pem", .private_key = "junk.pem"},
                   "junk.pem", "PEM");

    http_serve((http_settings){0});
    const uint16_t port = http_describe(host_http(http_host))->port;
    expect_refusal((http_settings){.port = port}, "", "in use");
    server_host *other =
        http_try_serving((http_settings){.port = port, .any_port_if_taken = true}, NULL);
    cr_assert(other != NULL && http_describe(host_http(other))->port != port);
    host_close(other, NULL);
}
