#include "daemon/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>

static bool check(int status, const char *what, const char *path, Error *error) {
    if (status == 1) return true;
    char reason[256];
    ERR_error_string_n(ERR_peek_error(), reason, sizeof reason);
    ERR_clear_error();
    return error_set(error, CH_INVALID_CONFIG_PARAMETER, "cannot use %s as the TLS %s: %s", path, what,
                     reason);
}

bool tls_context_load(const Config *config, SSL_CTX **context, Error *error) {
    const char *certificate = config->tls.certificate, *key = config->tls.key,
               *client_ca = config->tls.client_ca;
    *context = NULL;
    if (!certificate || !key) return true;
    SSL_CTX *tls = SSL_CTX_new(TLS_server_method());
    if (!check(tls != NULL, "certificate", certificate, error)) return false;
    SSL_CTX_set_min_proto_version(tls, TLS1_2_VERSION);
    SSL_CTX_set_options(tls, SSL_OP_NO_RENEGOTIATION | SSL_OP_IGNORE_UNEXPECTED_EOF);
    SSL_CTX_set_mode(tls, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER |
                              SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_session_id_context(tls, (const unsigned char *)"chshift", strlen("chshift"));
    SSL_CTX_set_default_passwd_cb_userdata(tls, ""); /* never prompt for a key's passphrase */
    if (client_ca) SSL_CTX_set_verify(tls, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, NULL);
    if (!check(SSL_CTX_use_certificate_chain_file(tls, certificate), "certificate", certificate, error) ||
        !check(SSL_CTX_use_PrivateKey_file(tls, key, SSL_FILETYPE_PEM), "key", key, error) ||
        !check(SSL_CTX_check_private_key(tls), "key", key, error) ||
        (client_ca && !check(SSL_CTX_load_verify_file(tls, client_ca), "client CA", client_ca, error))) {
        SSL_CTX_free(tls);
        return false;
    }
    *context = tls;
    return true;
}
