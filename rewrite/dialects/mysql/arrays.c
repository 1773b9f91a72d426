/* Arrays on StarRocks and Doris, which have lambdas. */
#include "rewrite/dialects/mysql/mysql.h"

static Expr *map_over(Compiler *c, const Comprehension *loop, Expr *value) {
    const Type *type = type_array(c->arena, value->type);
    const Expr *bare = without_aliases(value);
    for (size_t i = 0; bare->kind == EXPR_SQL && !bare->count && i < loop->locals.count; i++)
        if (str_is(bare->sql.pieces[0], loop->locals.items[i]))
            return SPELL(c, type, value->held, "$0:raw", loop->arrays.items[i]);

    if (value->has & HAS_SUBQUERY)
        return refuse(c, "On %s, function %s cannot have a subquery or a dictionary in its lambda",
                      c->dialect->title, c->function);
    Buf names = {0};
    bool has_several = loop->locals.count > 1 || loop->reads_index;
    buf_text(&names, has_several ? "array_map((" : "array_map(");
    vec_each (name, loop->locals) buf_printf(&names, "%s%s", name == loop->locals.items ? "" : ", ", *name);
    if (loop->reads_index) buf_printf(&names, ", %s", loop->index);
    buf_text(&names, has_several ? ") -> " : " -> ");

    SqlBuilder sql = {c};
    sql_add(&sql, buf_finish(&names, c->arena));
    sql_add_expr(&sql, value);
    vec_each (array, loop->arrays) sql_add_template(&sql, NULL, HELD_NONE, ", $0:raw", array, 1);
    if (loop->reads_index)
        sql_add_template(&sql, NULL, HELD_NONE, ", $0:raw",
                         EXPRS(CALL(c, "arrayEnumerate", loop->arrays.items[0])));
    sql_add(&sql, ")");
    Expr *mapped = sql_finish(&sql, type, value->held);
    mapped->loops &= ~((uint64_t)1 << loop->depth);
    return mapped;
}

static Expr *kept(Compiler *c, const Comprehension *loop, Expr *value) {
    Expr *array = map_over(c, loop, value);
    if (!loop->keep) return array;
    return SPELL(c, array->type, array->held, "array_filter($0:raw, $1:raw)", array,
                 map_over(c, loop, loop->keep));
}

/* ---- Sorting. array_sortby takes one key, ascending, and does not keep ties in place. So the keys and the
 * position are made the digits of one LARGEINT. ---- */

enum { PACKED_BITS_MAX = 126, PLACE_BITS = 31 };

static unsigned bits_for(UInt128 highest) {
    unsigned bits = 0;
    for (; highest; highest >>= 1) bits++;
    return bits;
}

/* The bits that a key's own number takes, with room for NULL; 0 if it has none. */
static unsigned own_bits(const Expr *key) {
    const Type *type = key->type;
    bool is_counted = type_is_integer(type) || type_is_date(type) || type_is_time(type) ||
                      type->kind == TYPE_IPV4 || type->kind == TYPE_DECIMAL;
    if (!is_counted || !range_within(key->range, (Range){INT64_MIN, UINT64_MAX})) return 0;
    return bits_for((UInt128)(key->range.high - key->range.low) + 2);
}

/* From 0 to less than 2^bits. A key without a number counts by its place among the sorted keys. */
static Expr *digit_of(Compiler *c, SortKey key, Expr *keys, Expr *element, bool by_place, unsigned bits) {
    const Type *wide = type_of(TYPE_INT128);
    Range range = by_place ? (Range){1, INT32_MAX - 2} : key.expr->range;
    Expr *number =
        by_place ? SPELL(c, wide, HELD_INT32, "array_position(array_sort($0:raw), $1:raw)", keys, element)
                 : CALL(c, "__number", relabel(c, element, type_bare(c->arena, element->type)));
    Expr *digit =
        SPELL(c, wide, HELD_WIDE, key.direction.descending ? "$1:wide - $0" : "$0 - $1:wide", number,
              constant_integer(c, key.direction.descending ? range.high + 1 : range.low - 1));
    if (!key.expr->type->nullable) return digit;
    return SPELL(c, wide, HELD_WIDE, "if($0:raw IS NULL, $1:wide, $2:raw)", element,
                 constant_integer(c, key.direction.nulls_first ? 0 : ((Int128)1 << bits) - 1), digit);
}

static Expr *packed_keys(Compiler *c, const Comprehension *loop, ExprList keys) {
    unsigned total = loop->ties_are_free ? 0 : PLACE_BITS;
    vec_each (key, loop->order) total += own_bits(key->expr) ? own_bits(key->expr) : PLACE_BITS;
    Loop packing = loop_open(c, keys.items, keys.count);
    Expr *packed = NULL;
    for (size_t i = 0; i < keys.count && !failed(c); i++) {
        unsigned bits = own_bits(loop->order.items[i].expr);
        bool by_place = !bits || (total > PACKED_BITS_MAX && bits > PLACE_BITS);
        if (by_place && bits) total -= bits - PLACE_BITS;
        if (by_place) bits = PLACE_BITS;
        Expr *digit =
            digit_of(c, loop->order.items[i], keys.items[i], packing.elements.items[i], by_place, bits);
        packed = !packed ? digit
                         : SPELL(c, digit->type, HELD_WIDE, "$0:raw * $1 + $2:raw", packed,
                                 constant_integer(c, (Int128)1 << bits), digit);
    }
    if (total > PACKED_BITS_MAX)
        refuse(c, "Function %s cannot sort by so many keys on %s", c->function, c->dialect->title);
    if (!loop->ties_are_free && !failed(c))
        packed =
            SPELL(c, packed->type, HELD_WIDE, "$0:raw * 2147483648 + $1", packed, loop_index(c, &packing));
    packed = failed(c) ? failure(c) : loop_collect(c, &packing, packed);
    loop_close(c);
    return packed;
}

static Expr *sorted(Compiler *c, const Comprehension *loop, Expr *array) {
    ExprList keys = {0};
    vec_each (key, loop->order) {
        if (key->expr->type->kind == TYPE_ARRAY)
            return refuse(c, "Function %s cannot sort by an array on %s", c->function, c->dialect->title);
        if (type_is_enum(key->expr->type))
            key->expr = relabel(c, key->expr,
                                type_with_nullable(c->arena, type_of(TYPE_INT16), key->expr->type->nullable));
        vec_push(c->arena, &keys, kept(c, loop, to_element(c, key->expr)));
    }
    const SortKey *first = loop->order.items;
    bool is_own_key = expr_equal(keys.items[0], array);
    bool nulls_are_lowest =
        !first->expr->type->nullable || first->direction.nulls_first != first->direction.descending;
    if (!nulls_are_lowest || !(is_own_key || (loop->ties_are_free && keys.count == 1)))
        return SPELL(c, loop->type, array->held, "array_sortby($0:raw, $1:raw)", array,
                     packed_keys(c, loop, keys));
    Expr *rising =
        SPELL(c, loop->type, array->held, is_own_key ? "array_sort($0:raw)" : "array_sortby($0:raw, $1:raw)",
              array, keys.items[0]);
    return first->direction.descending ? SPELL(c, loop->type, array->held, "reverse($0:raw)", rising)
                                       : rising;
}

Expr *warehouse_comprehend(Compiler *c, const Comprehension *loop) {
    Expr *array = kept(c, loop, loop->value);
    return loop->order.count ? sorted(c, loop, array) : SPELL(c, loop->type, array->held, "$0:raw", array);
}

/* ---- Primitives ---- */

Expr *warehouse_range(Compiler *c, const Call *call, const char *counting) {
    Expr *start = call->args[0], *step = call->args[2];
    Expr *count = DEFINE(
        c,
        "greatest(if($2 = 1, toInt128($1) - $0, intDiv(toInt128($1) - $0 + $2 - if($2 > 0, 1, -1), $2)), 0)",
        start, call->args[1], step);
    count =
        asserted(c, count, PREDICATE(c, "NOT coalesce($0:bool, false)", DEFINE(c, "$0 > 500000000", count)),
                 CH_ARGUMENT_OUT_OF_BOUND, "A range has more than 500000000 elements");
    Expr *places = SPELL(c, type_array(c->arena, type_of(TYPE_INT32)), HELD_INT32, counting, count);
    Loop loop = loop_open(c, &places, 1);
    Held held = stored_held(c, call->type);
    Expr *value = SPELL(c, call->type->items[0], held, "CAST($0 AS $type)",
                        DEFINE(c, "toInt128($0) + toInt128($1 - 1) * $2", start,
                               narrowed(c, loop.elements.items[0], (Range){1, INT32_MAX}), step));
    Expr *values = loop_collect(c, &loop, value);
    loop_close(c);
    return values;
}

/* A negative subscript would count from the end. */
static Expr *lower_subscript(Compiler *c, const Call *call) {
    const char *sql = call->args[1]->range.low < 0 ? "$0:stored[greatest($1:int, 0)]" : "$0:stored[$1:int]";
    return strict(spell_with(c, call->type, stored_held(c, call->type), sql, call->args, 2));
}

static Expr *lower_slice(Compiler *c, const Call *call) {
    return strict(
        SPELL(c, call->type, HELD_NONE, "array_slice($0:stored, $1:bigint, $2:bigint)", call->args[0],
              call->args[1],
              DEFINE(c, "greatest(toInt64($1) - toInt64($0) + 1, 0)", call->args[1], call->args[2])));
}

/* Scalars are joined into one text, and split again. Doris 4.0 writes floats with too few digits for that. */
static Expr *flatten_by_text(Compiler *c, Expr *arrays, const Type *type) {
    const Type *element = type->items[0], *string = type_of(TYPE_STRING);
    Held held = stored_held(c, type);
    Expr *filled = lower(c, DEFINE(c, "arrayFilter(a -> notEmpty(a), $0)", arrays));
    Loop outer = loop_open(c, &filled, 1), inner = loop_open(c, outer.elements.items, 1);
    Expr *text =
        SPELL(c, string, HELD_TEXT,
              held == HELD_TEXT ? "coalesce(hex($0:raw), 'N')" : "coalesce(CAST($0:raw AS $type), 'N')",
              inner.elements.items[0]);
    Expr *texts = loop_collect(c, &inner, text);
    loop_close(c);
    texts = loop_collect(c, &outer, DEFINE(c, "__join($0, ',')", texts));
    loop_close(c);
    Expr *pieces =
        lower(c, DEFINE(c, "arrayPopFront(__split(__join(arrayPushFront($0, ''), ','), ','))", texts));
    Loop each = loop_open(c, &pieces, 1);
    Expr *values =
        loop_collect(c, &each,
                     SPELL(c, element, held,
                           held == HELD_TEXT ? "unhex(nullif($0, 'N'))" : "CAST(nullif($0, 'N') AS $type)",
                           each.elements.items[0]));
    loop_close(c);
    return values;
}

/* Neither engine's oldest version flattens. Past scalars, each position finds its array by the running
 * lengths. */
static Expr *lower_flatten(Compiler *c, const Call *call) {
    const Type *element = call->type->items[0];
    if (element->kind != TYPE_ARRAY && element->kind != TYPE_NOTHING &&
        !(type_is_float(element) && c->request->backend_version >= 40000))
        return flatten_by_text(c, call->args[0], call->type);
    Expr *ends = lower(c, DEFINE(c, "arrayCumSum(arrayMap(a -> toUInt32(length(a)), $0))", call->args[0]));
    Expr *places = lower(c, DEFINE(c, "range(toUInt32(1), toUInt32(least($0[-1], 500000000) + 1))", ends));
    Expr *owners = lower(c, DEFINE(c, "arrayMap(p -> arrayCount(e -> e < p, $1) + 1, $0)", places, ends));
    return DEFINE(c,
                  "arrayMap((p, k) -> __subscript(__subscript($0, k) AS a, "
                  "toInt64(length(a)) + p - toInt64(__subscript($1, k))), $2, $3)",
                  call->args[0], ends, places, owners);
}

/* Only where the sums cannot wrap. */
static Expr *running_sums(Compiler *c, const Call *call) {
    const Type *element = call->args[0]->type->items[0];
    if (element->nullable || element->kind == TYPE_BOOL) return NULL;
    const char *sql = element->kind == TYPE_FLOAT64 ? "array_cum_sum($0:stored)"
                      : type_is_integer(element) && type_width(element) <= 4
                          ? "CAST(array_cum_sum(CAST($0:stored AS ARRAY<BIGINT>)) AS $type)"
                          : NULL;
    return sql ? strict(SPELL(c, call->type, HELD_NONE, sql, call->args[0])) : NULL;
}

static Expr *distinct_scalars(Compiler *c, const Call *call) {
    if (type_is_container(call->args[0]->type->items[0])) return NULL;
    return strict(SPELL(c, call->type, HELD_NONE, "array_distinct($0:stored)", call->args[0]));
}

static Expr *count_distinct_scalars(Compiler *c, const Call *call) {
    const Type *element = call->args[0]->type->items[0];
    return type_is_container(element) || element->nullable
               ? NULL
               : DEFINE(c, "length(__distinct($0))", call->args[0]);
}

const Spelling warehouse_array_spellings[] = {
    STRICT("__size", NULL, "cardinality($0:raw)", HELD_INT32),
    {"__subscript", .lower = lower_subscript},
    {"__slice", .lower = lower_slice},
    {"__append", .sql = "array_concat($0:stored, $1:stored)"},
    {"__flattenOnce", .lower = lower_flatten},
    {"__indexIn", .sql = "nullif(array_position($0:stored, $1:element), 0)", .held = HELD_INT32},
    {"__isElement", .sql = "array_contains($0:stored, $1:element)", .held = HELD_BOOL},
    {"__distinct", .lower = distinct_scalars},
    {"arrayUniq", "Array", .lower = count_distinct_scalars},
    {"arrayCumSum", "Array", .lower = running_sums},
    {"arrayReverse", "Array(Scalar)", "reverse($0:stored)", .strict = true},
    STRICT("__join", NULL, "array_join($0, $1)", HELD_TEXT),
    {0},
};
