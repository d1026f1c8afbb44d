#include "server/backend/trust.h"

/* Some TLS libraries have no folder of certificates to go without. */
bool trust_configure(CURL *transfer, const char *ca_file) {
    if (ca_file == NULL) {
        return true;
    }
    const CURLcode code = curl_easy_setopt(transfer, CURLOPT_CAPATH, NULL);
    return (code == CURLE_OK || code == CURLE_NOT_BUILT_IN) &&
           curl_easy_setopt(transfer, CURLOPT_CAINFO, ca_file) == CURLE_OK;
}
