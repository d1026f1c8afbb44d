/* Whose certificate a backend may have. */
#ifndef SERVER_BACKEND_TRUST_H
#define SERVER_BACKEND_TRUST_H

#include <curl/curl.h>
#include <stdbool.h>

/* Those of the file alone; or with none, those that the system trusts. A transfer to anyone else
 * fails before its request is sent, perhaps with CURLE_ABORTED_BY_CALLBACK. */
bool trust_configure(CURL *transfer, const char *ca_file);

#endif
