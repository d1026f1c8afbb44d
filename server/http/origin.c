#include "server/http/origin.h"

#include "platform/socket.h"

#include <string.h>
#include <strings.h>

typedef struct span {
    const char *start;
    size_t length;
} span;

/* Takes the next origin of a list, without a final slash. It is empty at the end. */
static span next_listed(const char **list) {
    const char *start = *list + strspn(*list, ", ");
    const size_t length = strcspn(start, ", ");
    *list = start + length;
    return (span){start, length - (length > 1 && start[length - 1] == '/')};
}

static bool span_is(span text, const char *word) {
    return strlen(word) == text.length && strncasecmp(text.start, word, text.length) == 0;
}

static bool names_loopback(const char *host) {
    const span name = {host, host[0] == '[' ? strcspn(host, "]") + 1 : strcspn(host, ":")};
    char figures[INET_ADDRSTRLEN] = "";
    struct in_addr address;
    if (name.length < sizeof figures) {
        strncat(figures, host, name.length);
    }
    return span_is(name, "localhost") || span_is(name, "[::1]") ||
           (inet_pton(AF_INET, figures, &address) == 1 && ntohl(address.s_addr) >> 24 == 127);
}

bool origin_is_allowed(const origin_policy *policy, const char *origin, const char *host) {
    const char *list = policy->listed != NULL ? policy->listed : "";
    for (span entry; (entry = next_listed(&list)).length > 0;) {
        if (span_is(entry, "*") || span_is(entry, origin)) {
            return true;
        }
    }
    const char *separator = strstr(origin, "://");
    return separator != NULL && strcasecmp(separator + strlen("://"), host) == 0 &&
           (!policy->on_loopback || names_loopback(host));
}

bool origin_check_list(const char *listed, sim_problem *problem) {
    const char *list = listed != NULL ? listed : "";
    for (span entry; (entry = next_listed(&list)).length > 0;) {
        const char *end = entry.start + entry.length;
        const char *separator = strstr(entry.start, "://");
        const char *host = separator != NULL ? separator + strlen("://") : end;
        if (!span_is(entry, "*") && (host >= end || host + strcspn(host, "/*") < end)) {
            return problem_set(problem, "",
                               "\"%.*s\" is not an origin such as https://example.com:8443",
                               (int)entry.length, entry.start);
        }
    }
    return true;
}
