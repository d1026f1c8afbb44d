/* Adds the certificate on standard input, in DER, to the authorities that the tests' Wine trusts.
 */
#include <windows.h>

#include <wincrypt.h>

int main(void) {
    BYTE certificate[4096];
    DWORD size = 0;
    ReadFile(GetStdHandle(STD_INPUT_HANDLE), certificate, sizeof certificate, &size, NULL);
    const HCERTSTORE store =
        CertOpenStore(CERT_STORE_PROV_SYSTEM_W, 0, 0, CERT_SYSTEM_STORE_LOCAL_MACHINE, L"Root");
    return !(CertAddEncodedCertificateToStore(store, X509_ASN_ENCODING, certificate, size,
                                              CERT_STORE_ADD_REPLACE_EXISTING, NULL) &&
             CertCloseStore(store, 0));
}
