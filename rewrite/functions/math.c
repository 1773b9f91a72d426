/* Functions of real numbers, the rarer arithmetic, and random numbers. */
#include <math.h>

#include "rewrite/functions/cast.h"

/* The primitives that the C library has under the same name. They take any number and give a Float64: an
 * infinity or NaN outside their domain. */
#define OF_ONE(X) \
    X(sqrt) \
    X(cbrt) \
    X(exp) \
    X(log) \
    X(log10) \
    X(sin) X(cos) X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(asinh) X(acosh) X(atanh) X(erf) X(erfc)

static double real_of(Compiler *c, Expr *number) {
    return convert(c, number, type_of(TYPE_FLOAT64), NULL)->value.real;
}

static Expr *fold_of_one(Compiler *c, const Call *call) {
#define ENTRY(name) {#name, name},
    static const struct {
        const char *name;
        double (*compute)(double);
    } library[] = {OF_ONE(ENTRY) ENTRY(log2) ENTRY(log1p)};
    for (size_t i = 0; i < COUNT_OF(library); i++)
        if (strcmp(library[i].name, call->function->name) == 0)
            return constant_float(c, library[i].compute(real_of(c, call->args[0])));
    return NULL;
}

static Expr *fold_of_two(Compiler *c, const Call *call) {
    static double (*const library[])(double, double) = {pow, atan2, hypot};
    return constant_float(
        c, library[call->function->variant](real_of(c, call->args[0]), real_of(c, call->args[1])));
}

static Expr *fold_gcd(Compiler *c, const Call *call) {
    Int128 a = call->args[0]->value.integer, b = call->args[1]->value.integer;
    while (b && b != -1) {
        Int128 rest = a % b;
        a = b;
        b = rest;
    }
    return a == INT128_LOWEST ? NULL : constant_of(c, call->type, b ? 1 : a < 0 ? -a : a);
}

static const Type *resolve_as_product(Compiler *c, Call *call) {
    return CALL(c, "multiply", expr_parameter(c, "", call->args[0]->type),
                expr_parameter(c, "", call->args[1]->type))
        ->type;
}

static const Type *resolve_bucket(Compiler *c, Call *call) {
    return CALL(c, "plus", expr_parameter(c, "", call->args[3]->type), constant_integer(c, 1))->type;
}

/* The clock's digits, stirred. */
static Expr *fold_random(Compiler *c, const Call *call) {
    return constant_of(c, call->type, (uint64_t)c->request->now_micros * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

static const Type *resolve_wide_decimal(Compiler *c, Call *call) {
    unsigned a = call->args[0]->type->scale, b = call->args[1]->type->scale;
    Int128 scale = call->count == 3 ? call->args[2]->value.integer : a > b ? a : b;
    if (scale > 76) return fail(c, CH_ILLEGAL_TYPE_OF_ARGUMENT, "The scale must be at most 76")->type;
    return type_decimal(c->arena, 76, (unsigned)scale);
}

static Expr *lower_wide_decimal(Compiler *c, const Call *call) {
    Expr *a = call->args[0], *b = call->args[1], *sample = sample_of(c, call->type);
    if (call->function->variant) return CALL(c, "__divideDecimals", a, b, sample);
    Expr *wide = CALL(c, "__toDecimal", a, sample_of(c, type_decimal(c->arena, 76, a->type->scale)));
    return CALL(c, "__toDecimal", CALL(c, "multiply", wide, b), sample);
}

#define PRIMITIVE(name) {#name, "Number", .result = "Float64", .fold = fold_of_one},
#define REAL(name, args, definition) \
    { name, args, .result = "Float64", .means = (definition) }
#define RANDOM_BITS "__truncate(__random() * 4294967296, toInt64(0))"
#define NOT_ZERO(value) "__required(" value ", $0 != 0 AND $1 != 0, 153, 'Division by zero')"

const Function math_functions[] = {
    OF_ONE(PRIMITIVE){"pow", "Number, Number", .result = "Float64", .fold = fold_of_two},
    {"atan2", "Number, Number", .result = "Float64", .fold = fold_of_two, .variant = 1},
    {"__gcd", "Int, Int", .result = "Int128", .fold = fold_gcd},
    {"__random", .result = "Float64", .flags = VOLATILE}, /* from 0, below 1 */

    {"hypot", "Number, Number", .result = "Float64", .fold = fold_of_two, .variant = 2,
     .means =
         "if(isInfinite(toFloat64($0) AS x) OR isInfinite(toFloat64($1) AS y), inf, sqrt(x * x + y * y))"},
    /* The nearest power of two is taken out first, so that those are exact. */
    {"log2", "Number", .result = "Float64", .fold = fold_of_one,
     .means = "if((toFloat64($0) AS x) > 0 AND x < 1e308, (round(log(x) * 1.4426950408889634) AS n) + log(x "
              "/ exp2(n)) * 1.4426950408889634, "
              "log(x) * 1.4426950408889634)"},
    /* The quotient makes up for what the sum has rounded away. */
    {"log1p", "Number", .result = "Float64", .fold = fold_of_one,
     .means = "multiIf((1 + (toFloat64($0) AS x) AS sum) = 1, x, abs(x) >= 1, log(sum), log(sum) * x / (sum "
              "- 1))"},
    REAL("exp2", "Number", "pow(2, $0)"),
    REAL("exp10", "Number", "pow(10, $0)"),
    /* ClickHouse's own formula, which loses digits near zero. */
    REAL("tanh", "Number", "2 / (1 + exp(-2 * toFloat64($0))) - 1"),
    REAL("sigmoid", "Number", "1 / (1 + exp(-toFloat64($0)))"),
    REAL("pi", NULL, "3.141592653589793"),
    REAL("e", NULL, "2.718281828459045"),
    REAL("degrees", "Number", "toFloat64($0) * (180 / pi())"),
    REAL("radians", "Number", "toFloat64($0) * (pi() / 180)"),
    REAL("max2", "Number, Number", "if((toFloat64($0) AS x) > (toFloat64($1) AS y), x, y)"),
    REAL("min2", "Number, Number", "if((toFloat64($0) AS x) < (toFloat64($1) AS y), x, y)"),

    {"sign", "Number", .result = "Int8", .range = "-1..1", .means = "multiIf($0 < 0, -1, $0 = 0, 0, 1)"},
    {"sqr", "Number", .means = "$0 * $0"},
    {"gcd", "Int, Int", .resolve = resolve_as_product, .means = NOT_ZERO("__gcd($0, $1)")},
    {"lcm", "Int, Int", .resolve = resolve_as_product,
     .means = NOT_ZERO("abs(intDiv(toInt128($0), greatest(__gcd($0, $1), 1)) * $1)")},

    {"intExp2", "Int|Float", .result = "UInt64",
     .means = "multiIf($0 < 0, 0, $0 >= 64, 18446744073709551615, toUInt64(__shiftLeft(toInt64(1), "
              "toInt64($0) % 64)))"},
    {"intExp10", "UInt32|UInt64|Int64", .means = "intExp10(toInt32($0))"},
    {"intExp10", "Int|Float", .result = "UInt64",
     .means = "multiIf($0 < 0, 0, $0 >= 20, 18446744073709551615, toUInt64(exp10(least(toInt64($0), 19))))"},
    {"factorial", "Int", .result = "UInt64",
     .means = "__required([1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800, 39916800, 479001600, "
              "6227020800, 87178291200, "
              "1307674368000, 20922789888000, 355687428096000, 6402373705728000, 121645100408832000, "
              "2432902008176640000]"
              "[greatest(toInt64($0), 1)], $0 <= 20, 36, 'The maximum value for the input argument of "
              "function factorial is 20')"},

    {"widthBucket", "Int|Float, Int|Float, Int|Float, UInt", .resolve = resolve_bucket,
     .means =
         "__required(multiIf($0 < $1 OR $1 >= $2, 0, $0 >= $2, $3 + 1, "
         "toUInt64($3 * ((toFloat64($0) - $1) / (toFloat64($2) - $1)) + 1)), "
         "$3 > 0 AND isFinite($1) AND isFinite($2) AND NOT isNaN($0), 36, 'Bad arguments of widthBucket')"},
    {"multiplyDecimal", "Decimal, Decimal, const UInt?", .resolve = resolve_wide_decimal,
     .lower = lower_wide_decimal},
    {"divideDecimal", "Decimal, Decimal, const UInt?", .resolve = resolve_wide_decimal,
     .lower = lower_wide_decimal, .variant = true},

    /* An argument only keeps two calls from being one. */
    {"rand", "Any?", .result = "UInt32", .range = "0..4294967295",
     .flags = VOLATILE | SEES_NULLS | NO_LOW_CARDINALITY,
     .means = "__fromNumber(" RANDOM_BITS ", toUInt32(0))"},
    {"rand64", "Any?", .result = "UInt64", .flags = VOLATILE | SEES_NULLS | NO_LOW_CARDINALITY,
     .means = "toUInt64(rand(1)) * 4294967296 + rand(2)"},
    {"randCanonical", "Any?", .result = "Float64", .flags = VOLATILE | SEES_NULLS | NO_LOW_CARDINALITY,
     .means = "__random()"},
    {"randConstant", "const Any?", .result = "UInt32", .flags = SEES_NULLS, .fold = fold_random},
    {"randUniform", "const Number, const Number, Any?", .result = "Float64", .flags = VOLATILE,
     .means = "$0 + ($1 - $0) * __random()"},
    {"randBernoulli", "const Number, Any?", .result = "UInt8", .flags = VOLATILE, .means = "__random() < $0"},
    {"randExponential", "const Number, Any?", .result = "Float64", .flags = VOLATILE,
     .means = "-log(1 - __random()) / $0"},
    {"randNormal", "const Number, const Number, Any?", .result = "Float64", .flags = VOLATILE,
     .means = "$0 + $1 * sqrt(-2 * log(1 - __random())) * cos(2 * pi() * __random())"},
    {"randLogNormal", "const Number, const Number, Any?", .result = "Float64", .flags = VOLATILE,
     .means = "exp(randNormal($0, $1))"},
    {0},
};
