/* `serve` with its HTTP port, as a process. */
#include "tests/support/folder.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>

TestSuite(serve_http, .init = folder_enter, .fini = folder_leave);

static void stop(program *server) {
    kill(server->pid, SIGTERM);
    program_wait(server);
    cr_assert(server->status == 0, "%s", server->err);
}

Test(serve_http, a_certificate_turns_the_port_to_tls) {
    folder_write("web/index.html", "<p>page");
    cr_assert(system("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes "
                     "-subj /CN=localhost -keyout key.pem -out cert.pem 2>log") == 0);
    program server = PROGRAM_START("serve", "--json", "--port", "0", "--web-root", "web",
                                   "--tls-cert", "cert.pem", "--tls-key", "key.pem");
    char command[256];
    snprintf(command, sizeof command,
             "printf 'GET / HTTP/1.1\\r\\nHost: localhost\\r\\n\\r\\n' | openssl s_client -quiet "
             "-verify_return_error -CAfile cert.pem -connect 127.0.0.1:%.0f >answer 2>log",
             json_number_at(program_json(&server, 0), "http_port"));
    cr_assert(system(command) != -1);
    char *answer = folder_read("answer", NULL);
    cr_assert(strstr(answer, "200 OK") && strstr(answer, "<p>page"), "%s", answer);
    free(answer);
    stop(&server);
    program_free(&server);
}

Test(serve_http, it_ends_in_a_link_unless_it_is_turned_off) {
    folder_write("web/index.html", "");
    program run = PROGRAM_RUN("serve", "--port", "0", "--seconds", "0.01", "--web-root", "web");
    cr_assert(strstr(run.out, "http://127.0.0.1:"), "%s", run.out);
    program_free(&run);
    run = PROGRAM_RUN("serve", "--json", "--port", "0", "--seconds", "0.01", "--no-http");
    cr_assert(cJSON_IsNull(json_at(program_json(&run, 0), "http_port")));
    program_free(&run);
}

Test(serve_http, a_port_that_was_asked_for_must_be_free) {
    program server = PROGRAM_START("serve", "--json", "--port", "0");
    char port[8];
    snprintf(port, sizeof port, "%.0f", json_number_at(program_json(&server, 0), "http_port"));
    program run = PROGRAM_RUN("serve", "--port", "0", "--http-port", port);
    cr_assert(run.status == 3 && strstr(run.err, "TCP") && strstr(run.err, "in use"), "%s",
              run.err);
    program_free(&run);
    stop(&server);
    program_free(&server);
}
