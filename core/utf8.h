#pragma once

#include <stdint.h>

#include "core/buffer.h"

/* The bytes in the well-formed character that starts `text`, or 0 if it is ill-formed or there is none. */
size_t utf8_decode(Str text, uint32_t *code_point);
void utf8_encode(Buf *out, uint32_t code_point);
bool utf8_is_valid(Str text);
