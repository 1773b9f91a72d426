/* What the families of functions over strings share.
 *
 * A String is held as text or as bytes (core/layout.h). A function that can cut a character in two gives
 * bytes. One that needs text converts them, which fails at run time if they are not UTF-8. */
#pragma once

#include "rewrite/functions/cast.h"

/* No backend holds a longer string. */
enum { STRING_LENGTH_MAX = (1 << 30) - 1 };
#define LENGTHS "0..1073741823"
/* In a pattern of arguments: a String, or a FixedString that arrives without its padding. */
#define AS_HELD "FixedString|String"

/* A String constant of the bytes in `text`, which it frees. */
Expr *constant_from_buf(Compiler *c, Buf *text);
/* The same backend value as a String, for a function that may ignore a FixedString's padding. */
Expr *unpadded(Compiler *c, Expr *string);
/* Any value as concat prints it. */
Expr *as_string(Compiler *c, Expr *value);
/* The strings end to end. There may be none. */
Expr *concatenated(Compiler *c, ExprList strings);
/* The low `width` bytes of an integer, at most 8, the lowest first. */
Expr *integer_bytes(Compiler *c, Expr *integer, size_t width);
/* An element of a call of extractGroups, or without an index its length. NULL for any other array. */
Expr *read_one_group(Compiler *c, const Expr *array, const Expr *index);
/* RE2's syntax for exactly this text. */
void write_regexp_literal(Buf *out, Str text);

/* The type of the first argument, if that is a FixedString, and otherwise String. */
Resolver resolve_same_string;

static inline Str bytes_of(const Call *call, size_t index) {
    return call->args[index]->value.bytes;
}

static inline bool is_ascii(Str text) {
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] & 0x80) return false;
    return true;
}
