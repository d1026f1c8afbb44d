/* Without a file, libcurl leaves the check to Windows' TLS. Wine's makes none, and a game may be
 * hosted under Wine. So there the chain and the name are checked here. */
#include "server/backend/trust.h"

#include "platform/win32.h"

#define SECURITY_WIN32
#include <schannel.h>
#include <security.h>
#include <string.h>
#include <wincrypt.h>

static bool is_trusted(const CERT_CONTEXT *certificate, const char *host) {
    char *purpose = szOID_PKIX_KP_SERVER_AUTH;
    CERT_CHAIN_PARA wanted = {.cbSize = sizeof wanted, .RequestedUsage.Usage = {1, &purpose}};
    const CERT_CHAIN_CONTEXT *chain = NULL;
    if (!CertGetCertificateChain(NULL, certificate, NULL, certificate->hCertStore, &wanted, 0, NULL,
                                 &chain)) {
        return false;
    }
    wide_name name = win32_widen(host);
    SSL_EXTRA_CERT_CHAIN_POLICY_PARA server = {
        .cbSize = sizeof server, .dwAuthType = AUTHTYPE_SERVER, .pwszServerName = name.text};
    CERT_CHAIN_POLICY_PARA policy = {.cbSize = sizeof policy, .pvExtraPolicyPara = &server};
    CERT_CHAIN_POLICY_STATUS verdict = {.cbSize = sizeof verdict};
    const bool trusted =
        chain->TrustStatus.dwErrorStatus == CERT_TRUST_NO_ERROR &&
        CertVerifyCertificateChainPolicy(CERT_CHAIN_POLICY_SSL, chain, &policy, &verdict) &&
        verdict.dwError == ERROR_SUCCESS;
    CertFreeCertificateChain(chain);
    return trusted;
}

static bool has_trusted_peer(CURL *transfer) {
    const char *address = NULL;
    const struct curl_tlssessioninfo *session = NULL;
    const CERT_CONTEXT *certificate = NULL;
    char *host = NULL;
    CURLU *url = curl_url();
    const bool trusted =
        curl_easy_getinfo(transfer, CURLINFO_EFFECTIVE_URL, &address) == CURLE_OK &&
        curl_url_set(url, CURLUPART_URL, address, 0) == CURLUE_OK &&
        curl_url_get(url, CURLUPART_HOST, &host, 0) == CURLUE_OK &&
        curl_easy_getinfo(transfer, CURLINFO_TLS_SSL_PTR, &session) == CURLE_OK &&
        session->internals != NULL &&
        InitSecurityInterfaceW()->QueryContextAttributesW(
            session->internals, SECPKG_ATTR_REMOTE_CERT_CONTEXT, &certificate) == SEC_E_OK &&
        is_trusted(certificate, host);
    CertFreeCertificateContext(certificate);
    curl_free(host);
    curl_url_cleanup(url);
    return trusted;
}

static int before_request(void *transfer, char *peer, char *own, int peer_port, int own_port) {
    (void)peer, (void)own, (void)peer_port, (void)own_port;
    const char *address = NULL;
    const bool is_plain =
        curl_easy_getinfo(transfer, CURLINFO_EFFECTIVE_URL, &address) == CURLE_OK &&
        _strnicmp(address, "http://", strlen("http://")) == 0;
    return is_plain || has_trusted_peer(transfer) ? CURL_PREREQFUNC_OK : CURL_PREREQFUNC_ABORT;
}

static bool is_wine(void) {
    return GetProcAddress(GetModuleHandleW(L"ntdll"), "wine_get_version") != NULL;
}

/* A private authority seldom lists what it has revoked, and on other systems need not. */
bool trust_configure(CURL *transfer, const char *ca_file) {
    if (curl_easy_setopt(transfer, CURLOPT_SSL_OPTIONS, (long)CURLSSLOPT_REVOKE_BEST_EFFORT)) {
        return false;
    }
    if (ca_file != NULL) {
        return curl_easy_setopt(transfer, CURLOPT_CAINFO, ca_file) == CURLE_OK;
    }
    return !is_wine() || !(curl_easy_setopt(transfer, CURLOPT_PREREQFUNCTION, before_request) ||
                           curl_easy_setopt(transfer, CURLOPT_PREREQDATA, transfer));
}
