/* Backend errors whose cause and cure are known, told in the client's terms. */
#pragma once

#include "core/error.h"

/* Sets the error and returns true if the message is one of those. */
bool explain_backend_error(const char *sqlstate, const char *message, Error *error);
