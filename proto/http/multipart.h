/* multipart/form-data bodies. */
#pragma once

#include "proto/http/request.h"

bool http_is_form(const char *content_type); /* takes NULL */
/* Appends a copy of each part of a whole body. */
MUST_CHECK bool http_read_form(Arena *arena, const char *content_type, Str body, HttpFields *fields,
                               Error *error);
