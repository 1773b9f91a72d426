#include "rewrite/functions/registry.h"

#include <ctype.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "rewrite/tree/name_map.h"

#define FAMILY(name) extern const Function name##_functions[];
#include "rewrite/functions/families.def"
#undef FAMILY

static const Function *const families[] = {
#define FAMILY(name) name##_functions,
#include "rewrite/functions/families.def"
#undef FAMILY
};

static const struct {
    const char *name, *alias_of;
    bool ignores_case, is_aggregate;
} names[] = {
#define FUNCTION_NAME(name, alias_of, ignores_case, is_aggregate) \
    {name, alias_of, ignores_case, is_aggregate},
#include "rewrite/functions/names.def"
#undef FUNCTION_NAME
};

/* All that changes in a Rewriter once it is made. */
typedef struct {
    pthread_rwlock_t lock;
    Arena arena;
    NameMap by_text;
} Definitions;

/* Far more than the source has: only texts that are put together at run time can reach it. */
enum { DEFINITIONS_MAX = 4096 };

struct Rewriter {
    Definitions *definitions;
    Arena arena;
    const Dialect *dialect;
    NameMap by_name, by_any_case;
    VEC(ParsedConversion) conversions;
    Error error;
};

static FunctionEntry *entry_named(Rewriter *rewriter, const char *name) {
    FunctionEntry *entry = name_map_get(&rewriter->by_name, name);
    if (entry) return entry;
    entry = arena_new(&rewriter->arena, FunctionEntry);
    entry->name = name;
    name_map_put(&rewriter->arena, &rewriter->by_name, name, entry);
    return entry;
}

static void add_names(Rewriter *rewriter) {
    rewriter->by_any_case.ignores_case = true;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        FunctionEntry *entry = entry_named(rewriter, *names[i].alias_of ? names[i].alias_of : names[i].name);
        entry->is_aggregate = names[i].is_aggregate;
        name_map_put(&rewriter->arena, &rewriter->by_name, names[i].name, entry);
        if (names[i].ignores_case)
            name_map_put(&rewriter->arena, &rewriter->by_any_case, names[i].name, entry);
    }
}

static Ast *parse_definition(Rewriter *rewriter, const char *text) {
    ParseOptions options = {&rewriter->arena, &rewriter->error, &default_settings, .placeholders = true};
    return text ? parse_expression_text(str_of(text), &options) : NULL;
}

/* Turns each plain name in a result rule into a literal of that type. */
static void read_type_names(Rewriter *rewriter, Ast *rule) {
    if (rule->kind == AST_CALL)
        vec_each (arg, rule->call.args) read_type_names(rewriter, *arg);
    if (rule->kind != AST_IDENTIFIER) return;
    const Type *type = type_parse(&rewriter->arena, str_of(rule->identifier.items[0]), &rewriter->error);
    *rule = (Ast){.kind = AST_LITERAL, .literal.type = type};
}

static Range parse_range(const char *text) {
    if (!text) return (Range){INT128_LOWEST, INT128_HIGHEST};
    char *end = NULL;
    Int128 low = strtoll(text, &end, 10);
    return (Range){low, strtoll(end + strlen(".."), NULL, 10)};
}

static void add_function(Rewriter *rewriter, const Function *row) {
    FunctionEntry *entry = entry_named(rewriter, row->name);
    /* Spellings go by name alone, so two families must not choose the same internal one. */
    if (!strncmp(row->name, "__", 2) && entry->overloads.count &&
        entry->overloads.items[entry->overloads.count - 1]->row != row - 1)
        error_set(&rewriter->error, CH_LOGICAL_ERROR, "The name is taken");
    if (strcmp(entry->name, row->name) != 0)
        error_set(&rewriter->error, CH_LOGICAL_ERROR, "An alias of %s", entry->name);
    if (!row->result && !row->resolve && !row->means && !row->build)
        error_set(&rewriter->error, CH_LOGICAL_ERROR, "No result type");
    entry->is_aggregate = row->flags & AGGREGATE;

    Overload *overload = arena_new(&rewriter->arena, Overload);
    Ast *result = parse_definition(rewriter, row->result);
    if (result) read_type_names(rewriter, result);
    *overload = (Overload){.row = row,
                           .entry = entry,
                           .result = result,
                           .means = parse_definition(rewriter, row->means),
                           .empty = parse_definition(rewriter, row->empty),
                           .range = parse_range(row->range)};
    pattern_parse(&rewriter->arena, row->args, &overload->args, &rewriter->error);
    pattern_parse(&rewriter->arena, row->parameters, &overload->parameters, &rewriter->error);
    overload->parameter_count = overload->parameters.slots.count;
    vec_push(&rewriter->arena, &entry->overloads, overload);
}

static void add_spelling(Rewriter *rewriter, const Spelling *row) {
    FunctionEntry *entry = entry_named(rewriter, row->name);
    if (!entry->overloads.count)
        error_set(&rewriter->error, CH_LOGICAL_ERROR, "A spelling without a function");
    ParsedSpelling spelling = {row, .means = parse_definition(rewriter, row->means)};
    pattern_parse(&rewriter->arena, row->args, &spelling.args, &rewriter->error);
    vec_push(&rewriter->arena, &entry->spellings, spelling);
}

static void add_quirk(Rewriter *rewriter, const Quirk *row) {
    ParsedQuirk quirk = {row, .means = parse_definition(rewriter, row->means)};
    pattern_parse(&rewriter->arena, row->args, &quirk.args, &rewriter->error);
    for (char *rest = arena_cstring(&rewriter->arena, str_of(row->names)); rest;) {
        FunctionEntry *entry = entry_named(rewriter, strsep(&rest, " "));
        if (!entry->overloads.count)
            error_set(&rewriter->error, CH_LOGICAL_ERROR, "A quirk without a function");
        vec_push(&rewriter->arena, &entry->quirks, quirk);
    }
}

/* The tables are source code, so a fault in them is the programmer's and no caller could handle it. */
static void check_row(const Rewriter *rewriter, const char *name) {
    if (!rewriter->error.code) return;
    fprintf(stderr, "chshift: bad table row for %s in %s: %s\n", name, rewriter->dialect->name,
            rewriter->error.message);
    abort();
}

Rewriter *rewriter_new(const Dialect *dialect) {
    Rewriter *rewriter = must_realloc(NULL, sizeof *rewriter);
    *rewriter = (Rewriter){.dialect = dialect};
    rewriter->definitions = arena_new(&rewriter->arena, Definitions);
    pthread_rwlock_init(&rewriter->definitions->lock, NULL);
    add_names(rewriter);
    for (size_t i = 0; i < COUNT_OF(families); i++)
        for (const Function *row = families[i]; row->name; row++) {
            add_function(rewriter, row);
            check_row(rewriter, row->name);
        }
    for (const Quirk *row = quirks; row->names; row++) {
        add_quirk(rewriter, row);
        check_row(rewriter, row->names);
    }
    for (const Spelling *const *table = dialect->spellings; *table; table++)
        for (const Spelling *row = *table; row->name; row++) {
            add_spelling(rewriter, row);
            check_row(rewriter, row->name);
        }
    for (const Conversion *row = dialect->conversions; row->sql; row++) {
        ParsedConversion conversion = {row};
        pattern_parse(&rewriter->arena, row->types, &conversion.types, &rewriter->error);
        check_row(rewriter, row->sql);
        vec_push(&rewriter->arena, &rewriter->conversions, conversion);
    }
    vec_push(&rewriter->arena, &rewriter->conversions, (ParsedConversion){0});
    return rewriter;
}

void rewriter_free(Rewriter *rewriter) {
    if (!rewriter) return;
    pthread_rwlock_destroy(&rewriter->definitions->lock);
    arena_free(&rewriter->definitions->arena);
    arena_free(&rewriter->arena);
    free(rewriter);
}

const Dialect *rewriter_dialect(const Rewriter *rewriter) {
    return rewriter->dialect;
}

const FunctionEntry *registry_find(const Rewriter *rewriter, const char *name) {
    const FunctionEntry *entry = name_map_get(&rewriter->by_name, name);
    return entry ? entry : name_map_get(&rewriter->by_any_case, name);
}

const Ast *registry_definition(Compiler *c, const char *text) {
    Definitions *known = c->rewriter->definitions;
    pthread_rwlock_rdlock(&known->lock);
    Ast *ast = name_map_get(&known->by_text, text);
    pthread_rwlock_unlock(&known->lock);
    if (ast) return ast;

    pthread_rwlock_wrlock(&known->lock);
    Arena *arena = known->by_text.count < DEFINITIONS_MAX && strlen(text) < 4096 ? &known->arena : c->arena;
    const char *copy = arena_cstring(arena, str_of(text));
    ast = parse_expression_text(str_of(copy),
                                &(ParseOptions){arena, c->error, &default_settings, .placeholders = true});
    if (ast && arena != c->arena) name_map_put(arena, &known->by_text, copy, ast);
    pthread_rwlock_unlock(&known->lock);
    return ast;
}

const ParsedConversion *registry_conversions(const Rewriter *rewriter) {
    return rewriter->conversions.items;
}

Expr *expand_overload(Compiler *c, const Overload *overload, const Call *call) {
    if (overload->row->build) return overload->row->build(c, call);
    if (!overload->means) return NULL;
    return expand_definition(c, overload->means, call->args, call->count, overload->parameter_count);
}

uint16_t overload_traits(const Overload *overload) {
    unsigned flags = overload->row->flags;
    if (flags & (AGGREGATE | WINDOW_ONLY)) return HAS_AGGREGATE | HAS_COLUMN;
    if (flags & VOLATILE) return HAS_VOLATILE | HAS_COLUMN;
    if (flags & LOOKS_UP) return HAS_LOOKUP;
    if (!(flags & NOT_CONSTANT)) return 0;
    return strcmp(overload->row->name, "arrayJoin") == 0 ? HAS_ARRAY_JOIN | HAS_COLUMN : HAS_COLUMN;
}
