/* The argument patterns and result rules of the function tables. */
#pragma once

#include "rewrite/compiler.h"

/* A set of types, or of ways to hold them, such as `Int|Array(Number)`. */
typedef struct TypeClass {
    uint64_t kinds;  /* a bit for each TypeKind */
    unsigned traits; /* what it asks beyond the kind */
    const struct TypeClass *element, *next;
} TypeClass;

typedef struct {
    const TypeClass *accepts;
    bool is_constant, is_optional, repeats;
    bool each;    /* the function works on each of the argument's parts by itself */
    bool is_zone; /* when left out, the first argument's zone */
    const Ast *otherwise;
} Slot;

typedef struct {
    VEC(Slot) slots;
    size_t required;
} Pattern;

bool pattern_parse(Arena *arena, const char *text, Pattern *pattern, Error *error);
bool pattern_takes_count(const Pattern *pattern, size_t count);
const Slot *pattern_slot(const Pattern *pattern, size_t index);
/* With `lenient`, a value of unknown type fits anywhere. */
bool pattern_accepts(const Pattern *pattern, Expr *const *args, size_t count, bool lenient);
/* Whether a FixedString goes in this slot as the String of all its bytes, padding included. */
bool slot_pads(const Slot *slot);
bool slot_takes_only_text(const Slot *slot);

const Type *result_rule_type(Compiler *c, const Ast *rule, Expr *const *args, size_t count);
