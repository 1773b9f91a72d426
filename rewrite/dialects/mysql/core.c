/* Operators. A division by zero is NULL here, where ClickHouse has an error, an infinity or NaN. */
#include <stdlib.h>

#include "rewrite/dialects/mysql/mysql.h"
#include "rewrite/functions/cast.h"
#include "rewrite/lower/nonfinite.h"

static Expr *unless_by_zero(Compiler *c, Expr *result, Expr *divisor) {
    if (divisor->type->kind != TYPE_UNKNOWN && !range_has(divisor->range, 0)) return strict(result);
    return asserted(c, result, PREDICATE(c, "NOT ($0:raw <=> 0)", divisor), CH_ILLEGAL_DIVISION,
                    "Division by zero");
}

static Expr *divide_integers(Compiler *c, const Call *call) {
    Expr *a = hold_usual(c, call->args[0]), *b = hold_usual(c, call->args[1]);
    bool is_remainder = strcmp(call->function->name, "__remainder") == 0;
    Held held = a->held == HELD_DECIMAL ? HELD_DECIMAL
                : !a->held || !b->held  ? HELD_NONE
                : a->held > b->held     ? a->held
                                        : b->held;
    return unless_by_zero(
        c, SPELL(c, call->type, held, is_remainder ? "$0:raw % $1:raw" : "$0:raw DIV $1:raw", a, b), b);
}

/* Each engine rounds a quotient of decimals at a scale of its own, so it is the digits that are divided. */
static Expr *divide_decimals(Compiler *c, const Call *call) {
    Expr *sample = constant_default(c, type_of(TYPE_INT128)), *digits[2];
    for (size_t i = 0; i < 2; i++)
        digits[i] = call->args[i]->type->kind == TYPE_DECIMAL
                        ? narrowed(c, CALL(c, "__digits", call->args[i], sample), call->args[i]->range)
                        : call->args[i];
    int shift = call->type->scale + call->args[1]->type->scale - call->args[0]->type->scale;
    if (abs(shift) > 37) return NULL;
    Expr **scaled = &digits[shift < 0], *power = constant_integer(c, power_of_ten((unsigned)abs(shift)));
    if (shift) {
        Expr *most = constant_integer(c, INT128_HIGHEST / power->value.integer);
        bool is_positive = lower(c, *scaled)->range.low > 0;
        Expr *product = SPELL(c, sample->type, HELD_WIDE, "$0:wide * $1", *scaled, power);
        *scaled = asserted(c, is_positive ? narrowed(c, product, (Range){1, INT128_HIGHEST}) : product,
                           DEFINE(c, "ifNull(toNullable($0 <= $1 AND $0 >= -$1), 1)", *scaled, most),
                           CH_DECIMAL_OVERFLOW, "Decimal math overflow");
    }
    return CALL(c, "__fromDigits", call_with(c, "__quotient", digits, 2), call->args[2]);
}

static Expr *divide_floats(Compiler *c, const Call *call) {
    return divide_to_nonfinite(c, hold(c, call->args[0], HELD_FLOAT64), hold(c, call->args[1], HELD_FLOAT64),
                               strcmp(call->function->name, "__divideFloats") == 0);
}

static Expr *key_text(Compiler *c, Expr *part) {
    const Type *string = type_of(TYPE_STRING);
    if (part->type->kind == TYPE_ARRAY) {
        Loop loop = loop_open(c, &part, 1);
        Expr *texts = loop_collect(c, &loop, key_text(c, loop.elements.items[0]));
        loop_close(c);
        /* The length tells [''] from []. */
        return lower(c, DEFINE(c, "__concat(toString(length($0)), '[', $1, ']')", part,
                               SPELL(c, string, HELD_TEXT, "array_join($0:raw, ',')", texts)));
    }
    Expr *text = part->held == HELD_DECIMAL ? lower(c, CALL(c, "__text", part))
                 : part->held == HELD_TEXT || part->held == HELD_BYTES
                     ? SPELL(c, string, HELD_TEXT, "hex($0:raw)", part)
                 : part->held == HELD_TIMESTAMP
                     ? SPELL(c, string, HELD_TEXT, "date_format($0:raw, '%Y%m%d%H%i%s%f')", part)
                     : SPELL(c, string, HELD_TEXT, "CAST($0:raw AS $type)", part);
    return part->type->nullable ? SPELL(c, string, HELD_TEXT, "coalesce($0:raw, 'N')", text) : text;
}

static Expr *lower_row_key(Compiler *c, const Call *call) {
    ExprList pieces = {0};
    for (size_t i = 0; i < call->count; i++) {
        if (call->args[i]->type->kind == TYPE_UNKNOWN) return refuse_unknown(c, call->args[i]);
        if (i) vec_push(c->arena, &pieces, constant_string(c, STR(",")));
        vec_push(c->arena, &pieces, relabel(c, key_text(c, call->args[i]), type_of(TYPE_STRING)));
    }
    return call_with(c, "__concat", pieces.items, pieces.count);
}

/* The value so many rows away, or NULL. */
static Expr *neighbour(Compiler *c, const Call *call, Expr *value) {
    Expr *args[] = {lower(c, value), call->args[1]};
    const char *sql =
        strcmp(call->function->name, "__lag") == 0 ? "lag($0:stored, $1, NULL)" : "lead($0:stored, $1, NULL)";
    return place_aggregate(c, &(Call){call->function, args, 2, args[0]->type, call->original},
                           &(Spelling){.sql = sql, .element = true});
}

/* The offset must be a positive literal. So must what stands past the partition's end, which few types have.
 */
static Expr *lower_neighbour(Compiler *c, const Call *call) {
    Expr *value = call->args[0], *offset = call->args[1], *otherwise = call->args[2];
    if (!is_constant(offset))
        return refuse(c, "Function %s needs a constant offset on %s", c->function, c->dialect->title);
    if (!offset->value.integer) return value;
    Expr *found = neighbour(c, call, value);
    if (is_null_constant(otherwise)) return found;
    if (!value->type->nullable) return first_not_null(c, call->type, EXPRS(found, otherwise));
    Expr *is_inside =
        PREDICATE(c, "$0:raw IS NOT NULL", neighbour(c, call, PREDICATE(c, "$0:raw IS NULL", value)));
    return choose(c, call->type, &is_inside, (Expr *[]){found, otherwise}, 1);
}

const Spelling mysql_core_spellings[] = {
    {"__quotient", .lower = divide_integers},
    {"__remainder", .lower = divide_integers},
    {"__divideDecimals", .lower = divide_decimals},
    {"__divideFloats", .lower = divide_floats},
    {"__divideByWhole", .lower = divide_floats},
    STRICT("__uuidOrder", NULL, "concat(substr($0, 20), $0)", HELD_TEXT),
    {"__rowKey", .lower = lower_row_key},
    /* Several columns in count(DISTINCT) would skip rows with a NULL, and Doris takes only one such count. */
    {"__countDistinctRows", .means = "__countDistinct(__rowKey($*))"},
    {"__countDistinct", "Array", .means = "__countDistinct(__rowKey($0))"},
    {"__lag", .lower = lower_neighbour},
    {"__lead", .lower = lower_neighbour},
    {0},
};
