/* Calls for which ClickHouse departs from what the function otherwise does. They concern only what a query
 * itself calls: a definition gets the plain function. */
#pragma once

#include "rewrite/functions/function.h"

/* With neither `means` nor `refusal`, ClickHouse rejects the arguments' types. */
typedef struct {
    const char *names; /* separated by spaces */
    const char *args;
    const char *means;
    const char *refusal; /* what ClickHouse does that is not copied */
} Quirk;

extern const Quirk quirks[];

Expr *call_as_written(Compiler *c, const char *name, ExprList parameters, ExprList args);
