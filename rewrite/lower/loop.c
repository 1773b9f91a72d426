/* Passes over arrays: what every higher-order function is made of. */
#include "rewrite/lower/lower.h"

enum { LOOP_DEPTH_MAX = 60 };

Expr *to_element(Compiler *c, Expr *part) {
    part = hold_stored(c, part);
    if (part->type->kind != TYPE_ARRAY || !c->dialect->arrays_nest_as_text) return part;
    return strict(SPELL(c, type_of(TYPE_STRING), HELD_TEXT, "CAST($0:raw AS $type)", part));
}

Expr *from_element(Compiler *c, Expr *raw, const Type *part) {
    if (part->kind != TYPE_ARRAY || !c->dialect->arrays_nest_as_text) return raw;
    return strict(SPELL(c, part, raw->held, "CAST($0:raw AS $type)", raw));
}

static const char *local_name(Compiler *c, const Loop *loop, char letter, size_t number) {
    if (c->dialect->locals_are_columns) return arena_printf(c->arena, "%c%zu", letter, number);
    return arena_printf(c->arena, "%s_%c%zu", loop->alias, letter, number);
}

static Expr *local(Compiler *c, const Loop *loop, const char *name, const Type *type, Held held) {
    SqlBuilder sql = {c};
    sql_add(&sql, c->dialect->locals_are_columns ? arena_printf(c->arena, "%s.%s", loop->alias, name) : name);
    Expr *expr = sql_finish(&sql, type, held);
    expr->loops = (uint64_t)1 << loop->depth;
    expr->has = HAS_COLUMN;
    return expr;
}

Loop loop_open(Compiler *c, Expr *const *arrays, size_t count) {
    Loop loop = {.alias = arena_printf(c->arena, "_e%u", ++c->loop_count)};
    for (size_t i = 0; i < count; i++) {
        Expr *array = lower(c, arrays[i]);
        if (array->type->kind == TYPE_UNKNOWN) array = relabel(c, array, type_array(c->arena, array->type));
        if (array->type->kind != TYPE_ARRAY)
            array = fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "Function %s needs an array", c->function);
        vec_push(c->arena, &loop.elements, array);
    }
    if (++c->loop_depth > LOOP_DEPTH_MAX)
        fail(c, CH_TOO_DEEP_RECURSION, "Lambdas are nested more than %d deep", LOOP_DEPTH_MAX);
    if (failed(c)) return loop;
    loop.depth = c->loop_depth;
    vec_each (element, loop.elements) {
        ExprList parts = parts_of(c, *element);
        vec_each (part, parts) {
            const char *name = local_name(c, &loop, 'x', loop.locals.count + 1);
            const Type *type = (*part)->type->items[0];
            vec_push(c->arena, &loop.array_parts, *part);
            vec_push(c->arena, &loop.locals, name);
            Expr *variable = local(c, &loop, name, type, (*part)->held);
            variable->element_of = *part;
            *part = from_element(c, variable, type);
        }
        *element = from_parts(c, (*element)->type->items[0], parts.items);
    }
    return loop;
}

Expr *loop_index(Compiler *c, Loop *loop) {
    if (!loop->index) {
        loop->index = local(c, loop, local_name(c, loop, 'i', 0), type_of(TYPE_UINT32), HELD_NONE);
        loop->index->range = (Range){1, INT32_MAX};
    }
    return loop->index;
}

Expr *loop_collect(Compiler *c, const Loop *loop, Expr *value) {
    value = lower(c, value);
    Comprehension pass = {.alias = loop->alias,
                          .depth = loop->depth,
                          .arrays = loop->array_parts,
                          .locals = loop->locals,
                          .index = local_name(c, loop, 'i', 0),
                          .reads_index = loop->index != NULL,
                          .ties_are_free = loop->ties_are_free,
                          .keep = loop->keep ? lower_condition(c, loop->keep) : NULL,
                          .order = lower_order(c, loop->order)};
    ExprList parts = parts_of(c, value);
    vec_each (part, parts) {
        pass.type = type_array(c->arena, (*part)->type);
        pass.value = to_element(c, *part);
        if (failed(c)) return failure(c);
        *part = c->dialect->comprehend(c, &pass);
        (*part)->loops &= ~((uint64_t)1 << loop->depth);
    }
    return from_parts(c, type_array(c->arena, value->type), parts.items);
}

void loop_close(Compiler *c) {
    c->loop_depth--;
}

Expr *check_equal_lengths(Compiler *c, Expr *const *arrays, size_t count) {
    Expr *first = lower(c, arrays[0]);
    for (size_t i = 1; i < count && !failed(c); i++) {
        Expr *equal =
            lower(c, DEFINE(c, "length($0) = length($1)", lower(c, arrays[0]), lower(c, arrays[i])));
        if (is_constant(equal) && !equal->value.integer)
            return fail(c, CH_SIZES_OF_ARRAYS_DONT_MATCH, "The arrays must have equal sizes");
        if (is_constant(equal)) continue;
        Expr *witness = is_constant(lower(c, arrays[0])) ? arrays[i] : arrays[0];
        ExprList parts = parts_of(c, first);
        const Type *type = parts.items[0]->type;
        Expr *mismatch = lower_failure(c, type, CH_SIZES_OF_ARRAYS_DONT_MATCH,
                                       "The arrays must have equal sizes", witness);
        parts.items[0] = choose(c, type, &equal, (Expr *[]){parts.items[0], mismatch}, 1);
        first = from_parts(c, first->type, parts.items);
    }
    return first;
}
