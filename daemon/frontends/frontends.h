/* The protocols that a listener can speak. */
#pragma once

#include "daemon/connection.h"

extern const Frontend http_frontend, admin_frontend, native_frontend;
