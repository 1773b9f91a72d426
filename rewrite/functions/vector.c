/* Norms and distances of arrays. */
#include "rewrite/lower/lower.h"

static const Type *length_type(Compiler *c, Call *call) {
    ExprList elements = {0};
    for (size_t i = 0; i < call->count; i++)
        vec_push(c->arena, &elements, expr_parameter(c, "", call->args[i]->type->items[0]));
    if (common_type(c, elements.items, elements.count)->kind != TYPE_FLOAT32) return type_of(TYPE_FLOAT64);
    return refuse(
               c,
               "Function %s is not supported for Float32, whose sums round in their own way: cast to Float64",
               call->function->name)
        ->type;
}

static const Type *product_type(Compiler *c, Call *call) {
    const Type *a = call->args[0]->type->items[0], *b = call->args[1]->type->items[0];
    if (a->kind == TYPE_FLOAT32 && b->kind == TYPE_FLOAT32) return length_type(c, call);
    return DEFINE(c, "$0 * $1", expr_parameter(c, "", a), expr_parameter(c, "", b))->type;
}

#define VECTOR "Array(Int|Float)"
#define DIFFERENCE "arrayMap(pair -> toFloat64(pair.1) - toFloat64(pair.2), arrayZip($0, $1))"
#define METRIC(name, definition) \
    {name "Norm", VECTOR, .means = (definition), .resolve = length_type}, { \
        name "Distance", VECTOR ", " VECTOR, .means = name "Norm(" DIFFERENCE ")", .resolve = length_type \
    }

const Function vector_functions[] = {
    METRIC("L1", "arraySum(x -> abs(toFloat64(x)), $0)"),
    METRIC("L2", "sqrt(L2SquaredNorm($0))"),
    METRIC("L2Squared", "arraySum(x -> toFloat64(x) * toFloat64(x), $0)"),
    METRIC("Linf", "arrayMax(x -> abs(toFloat64(x)), $0)"),
    {"arrayDotProduct", VECTOR ", " VECTOR,
     .means = "CAST(arraySum(pair -> pair.1 * pair.2, arrayZip($0, $1)), toTypeName($0[1] * $1[1]))",
     .resolve = product_type},
    {"dotProduct", VECTOR ", " VECTOR, .means = "arrayDotProduct($0, $1)"},
    {"dotProduct", "Tuple, Tuple", .means = "arraySum(__tupleToArray(tupleMultiply($0, $1)))"},
    {"cosineDistance", VECTOR ", " VECTOR, .resolve = length_type,
     .means = "1 - arraySum(pair -> toFloat64(pair.1) * toFloat64(pair.2), arrayZip($0, $1)) / "
              "sqrt(L2SquaredNorm($0) * L2SquaredNorm($1))"},
    {"L1Norm", "Tuple", .means = "arraySum(x -> abs(x), __tupleToArray($0))"},
    {"L2Norm", "Tuple", .means = "L2Norm(arrayMap(x -> toFloat64(x), __tupleToArray($0)))"},
    {"L1Distance", "Tuple, Tuple", .means = "L1Norm($0 - $1)"},
    {"L2Distance", "Tuple, Tuple", .means = "L2Norm($0 - $1)"},
    {"cosineDistance", "Tuple, Tuple", .means = "1 - dotProduct($0, $1) / (L2Norm($0) * L2Norm($1))"},
    {0},
};
