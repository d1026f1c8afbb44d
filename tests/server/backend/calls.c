/* `game.call`, against stub.py on loopback. */
#include "server/backend/address.h"
#include "tests/server/fixture.h"
#include "tests/support/served.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <unistd.h>

#define REPORT                                                                                \
    "function on.reply(e) print(e.path, e.ok, e.status, e.error, game.encode(e.body):sub(1, " \
    "200)) "                                                                                  \
    "end\n"

static char *stub_text;
static FILE *stub;
static int listener = -1;
static char url[128];

static void set_up(void) {
    stub_text = folder_read("tests/server/backend/stub.py", NULL);
    folder_enter();
    folder_write("heard", "");
}

static void tear_down(void) {
    folder_write("release", "");
    stage_end();
    if (stub != NULL) {
        pclose(stub);
    }
    close(listener);
    free(stub_text);
    folder_leave();
}

TestSuite(backend, .init = set_up, .fini = tear_down);

/* Until something listens there, the port refuses. */
static void take_port(const char *start) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    listener = socket(AF_INET, SOCK_STREAM, 0);
    cr_assert(bind(listener, (struct sockaddr *)&address, sizeof address) == 0);
    cr_assert(getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}) ==
              0);
    snprintf(url, sizeof url, "%s127.0.0.1:%u/v1/", start, ntohs(address.sin_port));
}

static void start_stub(const char *start, const char *arguments) {
    char command[128];
    take_port(start);
    folder_write("stub.py", stub_text);
    snprintf(command, sizeof command, "exec python3 stub.py %d %s", listener, arguments);
    cr_assert(listen(listener, 512) == 0 && (stub = popen(command, "w")) != NULL);
}

static stage_desc calling(const char *lua) {
    return (stage_desc){.level = SEA(""), lua, .server = {.backend = url, .backend_timeout = 20}};
}

static void await_replies(void) {
    tw_server_tick(stage.server);
    for (int turn = 0; stage_status().calls_waiting > 0; turn++, pause_briefly()) {
        cr_assert(turn < 3000, "%s", stage.log);
        tw_server_tick(stage.server);
    }
    cr_expect(stage_status().rules_errors == 0, "%s", stage.log);
}

static void expect_heard(const char *lines) {
    char *heard = folder_read("heard", NULL);
    cr_expect_str_eq(heard, lines);
    free(heard);
}

Test(backend, a_call_goes_straight_there_and_its_answer_comes_back) {
    take_port("http://");
    const int proxy = listener;
    setenv("http_proxy", url, 1);
    setenv("ALL_PROXY", url, 1);
    unsetenv("no_proxy");
    unsetenv("NO_PROXY");
    start_stub("http://game:secret@", "");
    stage_open(
        calling("function on.start() state.id = game.call('/sale?n=1', { gold = 1 << 60, who = "
                "'Zoë' }) end\n"
                "function on.reply(e)\n"
                "  assert(e.call == state.id and e.ok and e.status == 200 and e.error == nil)\n"
                "  assert(e.body.got.gold == 1 << 60 and e.request.who == 'Zoë' and e.path == "
                "'/sale?n=1')\n"
                "  print(e.body.type, e.body.user, command.spawn { class = 'skiff', at = { 50, 50 "
                "} } > 0)\n"
                "end"));
    await_replies();
    expect_text(stage.log, "application/json Basic Z2FtZTpzZWNyZXQ= true\n");
    expect_heard("/v1/sale?n=1 {\"gold\":1152921504606846976,\"who\":\"Zoë\"}\n");
    cr_expect(stage_status().calls == 1 && stage_status().failed_calls == 0);
    close(proxy);
}

Test(backend, anything_but_json_with_a_good_status_is_a_failure) {
    start_stub("http://", "");
    stage_open(calling(REPORT "function on.start()\n"
                              "  for path in ('empty largest refuse redirect page large noise "
                              "close cut headers'):gmatch('%a+') do game.call(path) end\n"
                              "end"));
    await_replies();
    static const char *const lines[] = {
        "empty true 204 nil null\n",
        "largest true 200 nil \"xxx",
        "refuse false 402 the backend answered with status 402 {\"why\":\"no gold\"}\n",
        "redirect false 307 ",
        "page false 200 the answer is not JSON null\n",
        "large false nil the answer is larger than 64 KiB null\n",
        "noise false nil the answer is not HTTP null\n",
        "close false nil ",
        "cut false nil ",
        "headers false nil the answer has over 64 KiB of headers null\n",
    };
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        expect_text(stage.log, lines[i]);
    }
    char *heard = folder_read("heard", NULL);
    cr_expect(!strstr(heard, "elsewhere") && stage_status().failed_calls == 8, "%s", heard);
    free(heard);
}

Test(backend, one_that_is_down_or_not_named_gives_a_failure) {
    take_port("http://");
    stage_desc desc = calling(REPORT "function on.start() game.call('x') end");
    stage_open(desc);
    await_replies();
    expect_text(stage.log, "call 1, to x, failed: ");
    expect_text(stage.log, "connect to server null\n");
    stage_end();
    desc.server.backend = NULL;
    stage_open(desc);
    await_replies();
    expect_text(stage.log, "x false nil the server has no --backend");
}

Test(backend, a_silent_one_fails_every_call_in_time_and_more_are_refused) {
    take_port("http://");
    cr_assert(listen(listener, 512) == 0);
    stage_desc desc = calling("local count = 0\n"
                              "function on.start()\n"
                              "  for _ = 1, 256 do game.call('x') end\n"
                              "  print(pcall(game.call, 'x'))\n"
                              "end\n"
                              "function on.reply(e)\n"
                              "  count = count + 1\n"
                              "  assert(e.error == 'no answer within 200 ms', e.error)\n"
                              "  if count == 256 then print('all failed') end\n"
                              "end");
    desc.server.backend_timeout = 0.2;
    stage_open(desc);
    await_replies();
    expect_text(stage.log, "false 256 calls await their replies already\n");
    expect_text(stage.log, "all failed\n");
}

#define HELD "function on.start() game.call('held', { 7 }) end\n"

Test(backend, ticks_and_a_reload_go_on_while_an_answer_is_held_back) {
    start_stub("http://", "");
    stage_open(calling(HELD));
    testbed_run(story.bed, SECONDS(30));
    folder_write("rules.lua", REPORT);
    cr_assert(tw_server_reload(stage.server) == TW_OK && stage_status().calls_waiting == 1);
    folder_write("release", "");
    await_replies();
    expect_text(stage.log, "held true 200");
}

Test(backend, a_stop_waits_for_a_call_and_a_resume_hears_its_reply) {
    start_stub("http://", "");
    stage_desc desc = calling(REPORT HELD);
    desc.server.resume = desc.server.record_dir = "saves";
    stage_open(desc);
    testbed_run(story.bed, 700);
    folder_write("release", "");
    stage_end();
    expect_text(stage.log, "the match stops before the reply to call 1, to held: it succeeded\n");
    stage_open(desc);
    await_replies();
    expect_text(stage.log, "held true 200 nil {\"got\":[7]");
    expect_heard("/v1/held [7]\n");
}

Test(backend, a_save_with_a_call_in_flight_resumes_with_its_failure) {
    start_stub("http://", "");
    stage_desc desc = calling(HELD "function on.reply(e)\n"
                                   "  print(e.call, e.request[1], e.error)\n"
                                   "  if not e.ok then game.call(e.path, e.request) end\n"
                                   "end");
    stage_open(desc);
    testbed_run(story.bed, 100);
    cr_assert(tw_server_save(stage.server, "crash.twr") == TW_OK);
    folder_write("release", "");
    stage_end();
    desc.server.resume = "crash.twr";
    stage_open(desc);
    await_replies();
    expect_text(stage.log, "1 7 the server stopped before the answer came\n");
    expect_text(stage.log, "2 7 nil\n");
}

Test(backend, https_needs_a_certificate_that_is_trusted) {
    cr_assert(system("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj "
                     "/CN=stub -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem "
                     "2>log") == 0);
    start_stub("https://", "cert.pem key.pem");
    stage_desc desc = calling(REPORT "function on.start() game.call('empty') end");
    stage_open(desc);
    await_replies();
    expect_text(stage.log, "empty false nil SSL peer certificate");
    expect_heard("");
    stage_end();
    desc.server.backend_ca = "cert.pem";
    stage_open(desc);
    await_replies();
    expect_text(stage.log, "empty true 204");
}

static void note_reply(void *last, tw_server *server, const tw_reply *reply) {
    (void)server;
    snprintf(last, 64, "%u %u %s %s", reply->call, reply->status, reply->request, reply->body);
}

Test(backend, c_makes_calls_too_and_bad_ones_are_refused) {
    static char last[64], large[(64 << 10) + 2];
    start_stub("http://", "");
    stage_desc desc = calling(NULL);
    desc.hooks = (tw_hooks){.context = last, .reply = note_reply};
    stage_open(desc);
    memset(large, '1', sizeof large - 1);
    cr_expect_eq(tw_server_call(stage.server, "x", large, NULL), TW_ERROR_ARGUMENT);
    cr_expect_eq(tw_server_call(stage.server, "x", "{", NULL), TW_ERROR_ARGUMENT);
    cr_expect_eq(tw_server_call(stage.server, "../x", "{}", NULL), TW_ERROR_ARGUMENT);
    uint32_t id = 0;
    cr_assert(tw_server_call(stage.server, "refuse", "[1, /* two */ 2,]", &id) == TW_OK && id == 1);
    await_replies();
    cr_expect_str_eq(last, "1 402 [1,2] {\"why\":\"no gold\"}");
    expect_heard("/v1/refuse [1,2]\n");
    stage_end();
    expect_text(stage_refuse(calling("game.call('x')")), "rules.lua:1: a call may be made only");
}

Test(backend, no_path_or_url_leads_elsewhere) {
    static const char *const bad_paths[] = {"..",       "a/../../b",     "/%2e%2E/b", ".%2e%2fb",
                                            "//host/b", "http://host/b", "a b",       "a\r\nb: c",
                                            "a\\b",     "a#b",           "é"};
    for (size_t i = 0; i < sizeof bad_paths / sizeof *bad_paths; i++) {
        cr_expect(!backend_check_path(bad_paths[i], NULL), "%s", bad_paths[i]);
    }
    cr_expect(backend_check_path("a.b/c.json?to=http://x/..", NULL));
    char address[BACKEND_ADDRESS_CAPACITY];
    backend_join(address, "http://base", "@host:1");
    cr_expect_str_eq(address, "http://base/@host:1");

    static const char *const bad_urls[] = {"base:80",           "file:///x",      "http://",
                                           "http:///v1",        "http://base?x=", "http://base/#",
                                           "http://u:p@b:99999"};
    for (size_t i = 0; i < sizeof bad_urls / sizeof *bad_urls; i++) {
        cr_expect(!backend_check_url(bad_urls[i], NULL), "%s", bad_urls[i]);
    }
    expect_text(stage_refuse((stage_desc){.level = SEA(""), .server.backend = "base:80"}),
                "backend: must begin with http");
}
