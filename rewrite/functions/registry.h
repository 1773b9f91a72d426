/* The function tables of one dialect, parsed and indexed by name. */
#pragma once

#include "rewrite/functions/quirks.h"
#include "rewrite/functions/signature.h"

typedef struct {
    const Spelling *row;
    Pattern args;
    const Ast *means;
} ParsedSpelling;

typedef struct {
    const Quirk *row;
    Pattern args;
    const Ast *means;
} ParsedQuirk;

typedef struct {
    const char *name; /* its own, whichever alias found it */
    bool is_aggregate;
    VEC(Overload *) overloads; /* none for a function of ClickHouse's that is not built */
    VEC(ParsedSpelling) spellings;
    VEC(ParsedQuirk) quirks;
} FunctionEntry;

struct Overload {
    const Function *row;
    const FunctionEntry *entry;
    Pattern args, parameters;
    size_t parameter_count; /* as the call's first arguments */
    const Ast *result, *means, *empty;
    Range range;
};

typedef struct {
    const Conversion *row;
    Pattern types;
} ParsedConversion;

const FunctionEntry *registry_find(const Rewriter *rewriter, const char *name);
const ParsedConversion *registry_conversions(const Rewriter *rewriter); /* up to one without a row */
/* What a call has by itself: HAS_… */
uint16_t overload_traits(const Overload *overload);

/* The tree of a definition that a hook gives as text. Each text is parsed only once. */
const Ast *registry_definition(Compiler *c, const char *text);

/* Builds a parsed definition. `$*` stands for the arguments after the first `parameter_count`. */
Expr *expand_definition(Compiler *c, const Ast *definition, Expr *const *args, size_t count,
                        size_t parameter_count);

/* The row's own definition, by `build` or `means`; NULL if it has none. */
Expr *expand_overload(Compiler *c, const Overload *overload, const Call *call);

typedef struct {
    unsigned flags;      /* COMBINE_… */
    const char *wrapped; /* for -Map, -State and the like: the name before that suffix */
} Combinators;

/* The function behind a name with combinators, such as sumIfOrNull; NULL if there is none. */
const FunctionEntry *find_with_combinators(Compiler *c, const char *name, Combinators *found);
/* The same call with other arguments, which include its parameters. */
Expr *call_again(Compiler *c, const Overload *overload, unsigned combinators, Expr *const *args,
                 size_t count);
