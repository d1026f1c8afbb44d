/* Where a call may go: the backend's URL, and paths that stay beneath it. */
#ifndef SERVER_BACKEND_ADDRESS_H
#define SERVER_BACKEND_ADDRESS_H

#include "sim/schema/problem.h"

enum {
    BACKEND_URL_CAPACITY = 1024,
    BACKEND_PATH_CAPACITY = 512,
    BACKEND_ADDRESS_CAPACITY = BACKEND_URL_CAPACITY + BACKEND_PATH_CAPACITY,
};

/* The URL may hold a password, so no problem quotes it. */
bool backend_check_url(const char *url, sim_problem *problem);
bool backend_check_path(const char *path, sim_problem *problem);

/* For a URL and a path that have passed those checks. */
void backend_join(char address[BACKEND_ADDRESS_CAPACITY], const char *url, const char *path);

#endif
