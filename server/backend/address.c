#include "server/backend/address.h"

#include <curl/curl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool begins_with(const char *text, const char *start) {
    return strncasecmp(text, start, strlen(start)) == 0;
}

/* Whether it is printable ASCII, with no space and none of `others`. */
static bool is_bare(const char *text, const char *others) {
    for (; *text != '\0'; text++) {
        if (*text <= ' ' || *text > '~' || strchr(others, *text) != NULL) {
            return false;
        }
    }
    return true;
}

bool backend_check_url(const char *url, sim_problem *problem) {
    if (!begins_with(url, "http://") && !begins_with(url, "https://")) {
        return problem_set(problem, "backend", "must begin with http:// or https://");
    }
    if (strlen(url) >= BACKEND_URL_CAPACITY || !is_bare(url, "?#\\")) {
        return problem_set(problem, "backend",
                           "must be under %d ASCII characters, with no space, ?, # or \\",
                           BACKEND_URL_CAPACITY);
    }
    /* libcurl would pass over a third slash, and take the first word of a path for the host. */
    CURLUcode code = CURLUE_NO_HOST;
    if (strchr("/", strstr(url, "://")[strlen("://")]) == NULL) {
        CURLU *parsed = curl_url();
        code = parsed != NULL ? curl_url_set(parsed, CURLUPART_URL, url, 0) : CURLUE_OUT_OF_MEMORY;
        curl_url_cleanup(parsed);
    }
    return code == CURLUE_OK || problem_set(problem, "backend", "%s", curl_url_strerror(code));
}

/* A server may decode a path before it follows the steps, so an escaped dot or slash counts too. */
static bool leads_upward(const char *path) {
    int dots = 0;
    for (const char *at = path; *at != '\0' && *at != '?' && dots < 2; at++) {
        const bool is_escaped = begins_with(at, "%2e");
        dots = *at == '.' || is_escaped ? dots + 1 : 0;
        at += is_escaped ? strlen("2e") : 0;
    }
    return dots == 2;
}

bool backend_check_path(const char *path, sim_problem *problem) {
    if (strlen(path) >= BACKEND_PATH_CAPACITY || !is_bare(path, "#\\")) {
        return problem_set(problem, "path",
                           "must be under %d ASCII characters, with no space, # or \\",
                           BACKEND_PATH_CAPACITY);
    }
    const char *scheme = strstr(path, "://");
    const bool is_url =
        begins_with(path, "//") || (scheme != NULL && scheme < path + strcspn(path, "?"));
    return !(is_url || leads_upward(path)) ||
           problem_set(problem, "path", "must lie beneath the backend's URL, with no host or ..");
}

void backend_join(char address[BACKEND_ADDRESS_CAPACITY], const char *url, const char *path) {
    const size_t length = strlen(url);
    snprintf(address, BACKEND_ADDRESS_CAPACITY, "%.*s/%s", (int)(length - (url[length - 1] == '/')),
             url, path + (path[0] == '/'));
}
