/* TLS for the listeners. */
#pragma once

#include <openssl/types.h>

#include "conf/config.h"

/* Reads the certificate and key. `*context` is NULL if the configuration names none. */
MUST_CHECK bool tls_context_load(const Config *config, SSL_CTX **context, Error *error);
