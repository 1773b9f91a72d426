#include "rewrite/compiler.h"

/* The stand-in's type is its own element, so that code which expected a container can go on to its end. */
static const Type failed_type;
static const Type *const failed_items[] = {&failed_type, &failed_type};
static const Type failed_type = {.kind = TYPE_NOTHING, .items = failed_items};

static const Table *find_in_catalog(void *context, const AstTableName *name, const char *current,
                                    const AstList *args, Error *error) {
    (void)error;
    const Compiler *c = context;
    return args ? NULL
                : catalog_table(c->request->catalog, name->database ? name->database : current, name->name);
}

Compiler *compiler_new(const Rewriter *rewriter, const RewriteRequest *request, Plan *plan, Arena *arena,
                       Error *error) {
    Compiler *c = arena_new(arena, Compiler);
    *c = (Compiler){.rewriter = rewriter,
                    .dialect = rewriter_dialect(rewriter),
                    .request = request,
                    .plan = plan,
                    .arena = arena,
                    .error = error,
                    .settings = &plan->settings};
    compiler_find_tables_with(c, find_in_catalog, c);
    return c;
}

void compiler_find_tables_with(Compiler *c, TableFinder *finder, void *context) {
    c->find_table = finder;
    c->find_table_context = context;
}

Expr *failure(Compiler *c) {
    if (!c->error->position) c->error->position = c->position;
    Expr *stand_in = arena_new(c->arena, Expr);
    *stand_in = (Expr){.kind = EXPR_CONSTANT, .type = &failed_type, .is_lowered = true, .held = HELD_TEXT};
    stand_in->value.is_null = true;
    return stand_in;
}

Expr *fail(Compiler *c, ErrorCode code, const char *format, ...) {
    va_list args;
    va_start(args, format);
    error_vset(c->error, c->position, code, format, args);
    va_end(args);
    return failure(c);
}

Expr *refuse(Compiler *c, const char *format, ...) {
    va_list args;
    va_start(args, format);
    error_vset(c->error, c->position, CH_NOT_IMPLEMENTED, format, args);
    va_end(args);
    return failure(c);
}

bool descend(Compiler *c) {
    if (c->nesting >= EXPRESSION_DEPTH_MAX)
        fail(c, CH_TOO_DEEP_AST,
             "The query is nested more than %d deep once its aliases and views are expanded",
             EXPRESSION_DEPTH_MAX);
    if (c->arena->reserved > TRANSLATION_BYTES_MAX || ++c->steps > TRANSLATION_STEPS_MAX)
        fail(c, CH_TOO_BIG_AST, "The query is too big once its aliases and views are expanded");
    if (failed(c)) return false;
    c->nesting++;
    return true;
}

const char *name_of_type(Compiler *c, const Type *type) {
    return type_name(c->arena, type);
}

const char *zone_of(const Compiler *c, const Type *type) {
    if (type->zone) return type->zone;
    return type->in_server_zone ? c->settings->server_timezone : settings_zone(c->settings);
}

const Type *as_stored(Compiler *c, const Type *type) {
    if (!*c->settings->session_timezone || (!type_is_container(type) && (!type_is_time(type) || type->zone)))
        return type;
    Type *copy = arena_copy(c->arena, type, sizeof *type);
    copy->in_server_zone = type_is_time(type);
    const Type **items = arena_array(c->arena, const Type *, type->count);
    for (size_t i = 0; i < type->count; i++) items[i] = as_stored(c, type->items[i]);
    copy->items = items;
    return copy;
}

const Type *common_type(Compiler *c, Expr *const *exprs, size_t count) {
    if (failed(c)) return &failed_type;
    const Type **types = arena_array(c->arena, const Type *, count);
    bool has_signed = false, has_unsigned = false;
    for (size_t i = 0; i < count; i++) {
        types[i] = exprs[i]->type;
        if (types[i]->kind == TYPE_UNKNOWN) return types[i];
        has_signed |= type_is_integer(types[i]) && !type_is_unsigned(types[i]);
        has_unsigned |=
            types[i]->kind == TYPE_UINT64 &&
            !(is_constant(exprs[i]) && range_has((Range){UINT32_MAX, INT64_MAX}, exprs[i]->value.integer));
    }
    /* Beside a signed integer, a UInt64 literal that fits is taken as an Int64. */
    for (size_t i = 0; i < count && has_signed && !has_unsigned; i++)
        if (types[i]->kind == TYPE_UINT64)
            types[i] = type_with_nullable(c->arena, type_of(TYPE_INT64), types[i]->nullable);
    const Type *common = type_common(c->arena, count, types, c->error);
    return common ? common : failure(c)->type;
}
