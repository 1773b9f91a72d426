/* StarRocks's concat, repeat and translate give NULL for a result of over 1 MiB, which a filter or an
 * aggregate would pass over. Each is checked wherever its result could be that long. */
#include "rewrite/dialects/mysql/mysql.h"
#include "rewrite/functions/text.h"

enum { STRING_BYTES_MAX = 1 << 20, CHARACTER_BYTES_MAX = 4, INSPECTED_NODES_MAX = 2000 };

/* Text that is made only of numbers, times and literals. */
static bool is_short(const Expr *part, int *budget) {
    if (is_constant(part)) return part->weight < STRING_BYTES_MAX / INSPECTED_NODES_MAX;
    TypeKind kind = part->type->kind;
    if (kind != TYPE_STRING && kind != TYPE_FIXED_STRING) return kind != TYPE_ARRAY && kind != TYPE_UNKNOWN;
    if (part->kind != EXPR_SQL || --*budget < 0 || str_is(part->sql.pieces[0], "repeat(")) return false;
    for (size_t i = 0; i < part->count; i++)
        if (!is_short(part->args[i], budget)) return false;
    return true;
}

static Expr *unless_too_long(Compiler *c, Expr *value, Expr *length) {
    if (failed(c) || is_short(value, &(int){INSPECTED_NODES_MAX})) return value;
    Expr *fits = PREDICATE(c, "$0:raw <= $1", length, constant_integer(c, STRING_BYTES_MAX));
    return strict(within_limit(c, value, fits, "A string of over 1 MiB"));
}

static Expr *length_times(Compiler *c, Expr *string, Expr *factor) {
    return SPELL(c, type_of(TYPE_INT64), HELD_INT64, "length($0:raw) * $1:bigint", string, factor);
}

static Expr *lower_concat(Compiler *c, const Call *call) {
    SqlBuilder sum = {c};
    size_t literal_bytes = 0;
    for (size_t i = 0; i < call->count; i++) {
        if (is_constant(call->args[i])) {
            literal_bytes += call->args[i]->value.bytes.len;
            continue;
        }
        sql_add_expr(&sum, SPELL(c, type_of(TYPE_INT64), HELD_INT32, "length($0:raw)", call->args[i]));
        sql_add(&sum, " + ");
    }
    sql_add_expr(&sum, lower(c, constant_integer(c, literal_bytes)));
    return unless_too_long(c, mysql_concat(c, call), sql_finish(&sum, type_of(TYPE_INT64), HELD_INT64));
}

static Expr *lower_repeat(Compiler *c, const Call *call) {
    return unless_too_long(c, mysql_repeat(c, call), length_times(c, call->args[0], call->args[1]));
}

/* A table of ASCII takes a way that has no limit. */
static Expr *lower_translate(Compiler *c, const Call *call) {
    if (is_ascii(bytes_of(call, 1)) && is_ascii(bytes_of(call, 2))) return NULL;
    return unless_too_long(
        c, strict(spell_with(c, call->type, HELD_TEXT, "translate($0, $1, $2)", call->args, 3)),
        length_times(c, call->args[0], constant_integer(c, CHARACTER_BYTES_MAX)));
}

const Spelling starrocks_string_spellings[] = {
    {"__concat", .lower = lower_concat},
    {"__repeat", .lower = lower_repeat},
    {"__translate", .lower = lower_translate},
    {0},
};
