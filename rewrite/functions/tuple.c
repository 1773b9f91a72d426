/* Tuples, and arithmetic on them. */
#include "rewrite/lower/lower.h"

static Expr *fold_tuple(Compiler *c, const Call *call) {
    Value *items = arena_array(c->arena, Value, call->count);
    for (size_t i = 0; i < call->count; i++) items[i] = call->args[i]->value;
    return constant(c, call->type, (Value){.list = {items, call->count}});
}

static Expr *lower_tuple(Compiler *c, const Call *call) {
    ExprList parts = {0};
    for (size_t i = 0; i < call->count; i++) {
        ExprList own = parts_of(c, call->args[i]);
        vec_each (part, own) vec_push(c->arena, &parts, *part);
    }
    return from_parts(c, call->type, parts.items);
}

/* From 0; or the tuple's size if it has no such element. */
static size_t element_index(const Call *call) {
    const Type *tuple = part_scalar(call->args[0]->type);
    const Expr *key = call->args[1];
    if (type_is_integer(key->type)) {
        Int128 index =
            key->value.integer < 0 ? key->value.integer + (Int128)tuple->count : key->value.integer - 1;
        return index >= 0 && index < (Int128)tuple->count ? (size_t)index : tuple->count;
    }
    size_t i = 0;
    while (i < tuple->count && !str_is(key->value.bytes, tuple->names ? tuple->names[i] : "")) i++;
    return i;
}

static const Type *element_type(Compiler *c, Call *call) {
    const Type *tuple = part_scalar(call->args[0]->type);
    if (tuple->kind != TYPE_TUPLE) return fail_arguments(c, call)->type;
    size_t index = element_index(call);
    if (index == tuple->count && call->count == 3) return call->args[2]->type;
    if (index == tuple->count)
        return fail(c,
                    type_is_integer(call->args[1]->type) ? CH_ARGUMENT_OUT_OF_BOUND
                                                         : CH_NOT_FOUND_COLUMN_IN_BLOCK,
                    "The tuple has no such element")
            ->type;
    const Type *type = tuple->items[index];
    for (unsigned depth = part_depth(call->args[0]->type); depth; depth--) type = type_array(c->arena, type);
    return type;
}

static Expr *lower_element(Compiler *c, const Call *call) {
    size_t index = element_index(call);
    return index == part_scalar(call->args[0]->type)->count ? call->args[2]
                                                            : member_of(c, call->args[0], index);
}

static Expr *element_at(Compiler *c, Expr *tuple, size_t index) {
    return tuple->type->kind == TYPE_TUPLE
               ? CALL(c, "tupleElement", tuple, constant_integer(c, (Int128)index + 1))
               : tuple;
}

static Expr *concatenated(Compiler *c, const Call *call) {
    ExprList elements = {0};
    for (size_t i = 0; i < call->count; i++)
        for (size_t k = 0; k < call->args[i]->type->count; k++)
            vec_push(c->arena, &elements, element_at(c, call->args[i], k));
    return call_with(c, "tuple", elements.items, elements.count);
}

static const char *const operations[] = {"plus", "minus", "multiply", "divide", "intDiv", "modulo", "negate"};

/* The operation on each element. A plain number goes with all of them. */
static Expr *elementwise(Compiler *c, const Call *call) {
    const Type *first = call->args[0]->type, *last = call->args[call->count - 1]->type;
    if (first->kind == last->kind && first->count != last->count) return fail_arguments(c, call);
    ExprList results = {0};
    for (size_t k = 0; k < (first->kind == TYPE_TUPLE ? first : last)->count; k++) {
        Expr *operands[] = {element_at(c, call->args[0], k), element_at(c, call->args[call->count - 1], k)};
        vec_push(c->arena, &results,
                 call_with(c, operations[call->function->variant], operands, call->count));
    }
    return call_with(c, "tuple", results.items, results.count);
}

static Expr *as_array(Compiler *c, const Call *call) {
    ExprList elements = {0};
    for (size_t k = 0; k < call->args[0]->type->count; k++)
        vec_push(c->arena, &elements, element_at(c, call->args[0], k));
    return call_with(c, "array", elements.items, elements.count);
}

static Expr *names_of(Compiler *c, const Call *call) {
    const Type *tuple = call->args[0]->type;
    ExprList names = {0};
    for (size_t k = 0; k < tuple->count; k++)
        vec_push(c->arena, &names,
                 constant_string(
                     c, str_of(tuple->names ? tuple->names[k] : arena_printf(c->arena, "%zu", k + 1))));
    return call_with(c, "array", names.items, names.count);
}

#define ON_TUPLES(name, args, operation) \
    { name, args, .build = elementwise, .variant = (operation) }

const Function tuple_functions[] = {
    {"tuple", "Any...?", .result = "Tuple($*)", .flags = SEES_NULLS | SEES_LOW_CARDINALITY,
     .fold = fold_tuple, .lower = lower_tuple},
    {"tupleElement", "Tuple|Array, const Int|String, Any?", .flags = SEES_NULLS | SEES_LOW_CARDINALITY,
     .resolve = element_type, .fold = lower_element, .lower = lower_element},
    {"tupleConcat", "Tuple...", .build = concatenated},
    {"concat", "Tuple, Tuple...", .build = concatenated},
    {"tupleNames", "Tuple", .build = names_of},
    {"tupleToNameValuePairs", "Tuple", .means = "arrayZip(tupleNames($0), __tupleToArray($0))"},
    {"__tupleToArray", "Tuple", .build = as_array},
    ON_TUPLES("plus", "Tuple, Tuple", 0),
    ON_TUPLES("tuplePlus", "Tuple, Tuple", 0),
    ON_TUPLES("minus", "Tuple, Tuple", 1),
    ON_TUPLES("tupleMinus", "Tuple, Tuple", 1),
    ON_TUPLES("multiply", "Tuple, Number", 2),
    ON_TUPLES("multiply", "Number, Tuple", 2),
    ON_TUPLES("tupleMultiply", "Tuple, Tuple", 2),
    ON_TUPLES("tupleMultiplyByNumber", "Tuple, Number", 2),
    ON_TUPLES("divide", "Tuple, Number", 3),
    ON_TUPLES("tupleDivide", "Tuple, Tuple", 3),
    ON_TUPLES("tupleDivideByNumber", "Tuple, Number", 3),
    ON_TUPLES("intDiv", "Tuple, Tuple|Number", 4),
    ON_TUPLES("tupleIntDiv", "Tuple, Tuple", 4),
    ON_TUPLES("tupleIntDivByNumber", "Tuple, Number", 4),
    ON_TUPLES("modulo", "Tuple, Tuple|Number", 5),
    ON_TUPLES("tupleModulo", "Tuple, Tuple", 5),
    ON_TUPLES("tupleModuloByNumber", "Tuple, Number", 5),
    ON_TUPLES("negate", "Tuple", 6),
    ON_TUPLES("tupleNegate", "Tuple", 6),
    {0},
};
