/* The types, array literals and failures of StarRocks and Doris. */
#include "core/utf8.h"
#include "rewrite/dialects/base/emit.h"
#include "rewrite/dialects/mysql/mysql.h"

void warehouse_write_type(Buf *out, const Type *part, Held held, const char *time_type) {
    static const char *const names[HELD_INET + 1] = {
        [HELD_NONE] = "BIGINT",   [HELD_BOOL] = "BOOLEAN",   [HELD_INT16] = "SMALLINT",
        [HELD_INT32] = "INT",     [HELD_INT64] = "BIGINT",   [HELD_WIDE] = "LARGEINT",
        [HELD_FLOAT32] = "FLOAT", [HELD_FLOAT64] = "DOUBLE", [HELD_DATE] = "DATE"};
    if (part->kind == TYPE_ARRAY) {
        buf_text(out, "ARRAY<");
        warehouse_write_type(out, part->items[0], held, time_type);
        buf_byte(out, '>');
    } else if (held == HELD_DECIMAL) {
        buf_printf(out, "DECIMAL(38, %d)", part->kind == TYPE_DECIMAL ? part->scale : 0);
    } else {
        buf_text(out, held == HELD_TIMESTAMP ? time_type : names[held] ? names[held] : "STRING");
    }
}

/* Doris takes only literals between brackets, so all but small integers are strings there, to be cast. */
static bool write_elements(Buf *out, const Type *type, Held held, const Value *value) {
    bool ok = true;
    if (value->is_null) {
        buf_text(out, "NULL");
    } else if (type->kind == TYPE_ARRAY) {
        buf_byte(out, '[');
        for (size_t i = 0; ok && i < value->list.count; i++) {
            if (i) buf_text(out, ", ");
            ok = write_elements(out, type->items[0], held, &value->list.items[i]);
        }
        buf_byte(out, ']');
    } else if (type_is_string(type) || (type_is_enum(type) && held == HELD_TEXT)) {
        Str text = text_of_value(type, value);
        ok = !text.len || (!memchr(text.ptr, 0, text.len) && utf8_is_valid(text));
        mysql_write_text(out, text);
    } else {
        if (held > HELD_INT64) buf_byte(out, '\'');
        write_plain_value(out, type, held, value);
        if (held > HELD_INT64) buf_byte(out, '\'');
    }
    return ok;
}

bool warehouse_write_constant(Buf *out, const Dialect *dialect, const Type *part, Held held,
                              const Value *value, Error *error) {
    if (part->kind != TYPE_ARRAY) return mysql_write_scalar(out, dialect, part, held, value, error);
    bool is_plain = part_depth(part) == 1 && value->list.count && !value->list.items[0].is_null &&
                    (held == HELD_TEXT || (held >= HELD_INT16 && held <= HELD_INT64));
    if (!is_plain) buf_text(out, "CAST(");
    if (!write_elements(out, part, held, value))
        return error_set(error, CH_NOT_IMPLEMENTED,
                         "On %s a constant array cannot hold a string that is not UTF-8", dialect->title);
    if (is_plain) return true;
    buf_text(out, " AS ");
    dialect->write_type(out, part, held);
    buf_byte(out, ')');
    return true;
}

const char *warehouse_bound_name(Arena *arena, const char *name) {
    (void)arena;
    return name;
}

Expr *within_limit(Compiler *c, Expr *value, Expr *condition, const char *message) {
    const char *text = arena_printf(c->arena, "chshift error %d: %s", CH_NOT_IMPLEMENTED, message);
    return SPELL(c, value->type, value->held, "if(assert_true(coalesce($1:bool, true), $2), $0:raw, NULL)",
                 value, condition, constant_string(c, str_of(text)));
}

static Expr *hex_of_elements(Compiler *c, Expr *value) {
    if (value->type->kind != TYPE_ARRAY)
        return SPELL(c, type_of(TYPE_STRING), HELD_TEXT, "hex($0:raw)", value);
    Loop loop = loop_open(c, &value, 1);
    Expr *digits = loop_collect(c, &loop, hex_of_elements(c, loop.elements.items[0]));
    loop_close(c);
    return digits;
}

Expr *warehouse_hex_elements(Compiler *c, Expr *array) {
    return SPELL(c, array->type, HELD_BYTES, "$0:raw", hex_of_elements(c, array));
}

Expr *warehouse_floor(Compiler *c, const Call *call, const char *sql) {
    Int128 step = call->args[1]->value.integer;
    const char *unit = step == 1       ? "second"
                       : step == 60    ? "minute"
                       : step == 3600  ? "hour"
                       : step == 86400 ? "day"
                                       : NULL;
    return unit ? strict(SPELL(c, call->type, HELD_TIMESTAMP, sql, call->args[0],
                               constant_string(c, str_of(unit))))
                : NULL;
}

/* ---- Operators ---- */

static Expr *lower_fail(Compiler *c, const Call *call) {
    return SPELL(c, call->type, stored_held(c, call->type), "if(assert_true($2:bool, $1), $0:stored, NULL)",
                 call->args[0], call->args[1], constant_integer(c, 0));
}

/* Past 38 digits Doris drops decimals without a word, where an operand that is too long is an error. */
static Expr *multiply_decimals(Compiler *c, const Call *call) {
    const Type *a = call->args[0]->type, *b = call->args[1]->type;
    if (call->type->kind != TYPE_DECIMAL || call->type->scale <= 6) return NULL;
    unsigned right = b->kind != TYPE_DECIMAL || b->precision <= 18 ? (b->scale > 14 ? b->scale + 4U : 18)
                     : a->precision <= 18                          ? 20
                                                                   : 19;
    if (right < b->scale || 38 - right < a->scale) return NULL;
    const char *sql = arena_printf(c->arena, "CAST($0 AS DECIMAL(%u, %u)) * CAST($1 AS DECIMAL(%u, %u))",
                                   38 - right, a->scale, right, b->scale);
    return strict(spell_with(c, call->type, HELD_DECIMAL, sql, call->args, 2));
}

/* Where a common type would need more than 38 digits, the engines drop decimals or turn to a double. */
static Expr *align_decimals(Compiler *c, const Call *call) {
    const Type *a = call->args[0]->type, *b = call->args[1]->type;
    bool has_constant = is_constant(call->args[0]) || is_constant(call->args[1]);
    if (a->scale == b->scale || (has_constant && call->type->kind != TYPE_DECIMAL)) return NULL;
    size_t coarser = a->scale > b->scale;
    if (type_is_integer(call->args[coarser]->type) && call->args[coarser]->held != HELD_WIDE &&
        a->scale + b->scale < 19)
        return NULL;
    Expr *args[] = {call->args[0], call->args[1]};
    args[coarser] = CALL(c, "__toDecimal", args[coarser],
                         constant_default(c, type_decimal(c->arena, 38, args[!coarser]->type->scale)));
    return call_with(c, call->function->name, args, 2);
}

static Expr *decimal_as_double(Compiler *c, const Call *call) {
    Expr *number = strict(SPELL(c, call->type, HELD_FLOAT64, "CAST($0 AS DOUBLE)", call->args[0]));
    number->maybe_nan = false;
    return number;
}

/* The engine picks an overload by the argument's own type, which is often narrower than it is held. */
static Expr *lower_wrap(Compiler *c, const Call *call) {
    Expr *number = hold_integer(c, call->args[0]);
    Range limits = type_range(call->type);
    if (type_width(call->type) == 8 || held_for_range(number->range) == HELD_WIDE) return NULL;
    return strict(SPELL(c, call->type, HELD_INT64,
                        limits.low ? "bitxor(bitand(CAST($0:raw AS BIGINT), $1), $2) - $2"
                                   : "bitand(CAST($0:raw AS BIGINT), $1)",
                        number, constant_integer(c, limits.high - limits.low),
                        constant_integer(c, -limits.low)));
}

/* ---- Hashes of integers, in BIGINTs that wrap ---- */

static Expr *word(Compiler *c, const char *sql, Expr *a, Expr *b) {
    return strict(SPELL(c, type_of(TYPE_INT64), HELD_INT64, sql, a, b));
}

static Expr *word_of(Compiler *c, uint64_t bits) {
    return constant_of(c, type_of(TYPE_INT64), (int64_t)bits);
}

static Expr *xor_words(Compiler *c, Expr *a, Expr *b) {
    return CALL(c, "__bitXor", a, b);
}

/* The word with its high bits folded into its low ones, times a constant. */
static Expr *mixed(Compiler *c, Expr *x, int shift, uint64_t factor) {
    Expr *high = CALL(c, "__bitAnd", CALL(c, "__shiftRight", x, constant_integer(c, shift)),
                      word_of(c, UINT64_MAX >> shift));
    Expr *folded = xor_words(c, x, high);
    return factor == 1 ? folded : word(c, "$0:raw * $1", folded, word_of(c, factor));
}

static Expr *lower_int_hash(Compiler *c, const Call *call) {
    Expr *x = xor_words(c, CALL(c, "toInt64", call->args[0]), word_of(c, 0x4CF2D2BAAE6DA887));
    x = mixed(c, mixed(c, mixed(c, x, 33, 0xff51afd7ed558ccd), 33, 0xc4ceb9fe1a85ec53), 33, 1);
    return CALL(c, "toUInt64", x);
}

static Expr *lower_hash_pair(Compiler *c, const Call *call) {
    Expr *factor = word_of(c, 0x9ddfea08eb382d69), *high = CALL(c, "toInt64", call->args[1]);
    Expr *a = mixed(c, word(c, "$0:raw * $1", xor_words(c, CALL(c, "toInt64", call->args[0]), high), factor),
                    47, 1);
    return CALL(c, "toUInt64",
                mixed(c, word(c, "$0:raw * $1", xor_words(c, high, a), factor), 47, 0x9ddfea08eb382d69));
}

#define ALIGNED(name) \
    { name, "Int|Decimal, Int|Decimal", .lower = align_decimals }
#define WORD(n) "CAST($" #n " AS BIGINT)"

const Spelling warehouse_core_spellings[] = {
    STRICT("__bitAnd", NULL, "bitand(" WORD(0) ", $1:bigint)", HELD_INT64),
    STRICT("__bitOr", NULL, "bitor(" WORD(0) ", $1:bigint)", HELD_INT64),
    STRICT("__bitXor", NULL, "bitxor(" WORD(0) ", $1:bigint)", HELD_INT64),
    STRICT("__shiftLeft", NULL, "bit_shift_left(" WORD(0) ", CAST($1 AS TINYINT))", HELD_INT64),
    {"__intHash64", .lower = lower_int_hash},
    {"__hashPair", .lower = lower_hash_pair},
    {"lowerUTF8", .lower = warehouse_change_case},
    {"upperUTF8", .lower = warehouse_change_case},
    STRICT("__translate", NULL, "translate($0, $1, $2)", HELD_TEXT),
    ALIGNED("plus"),
    ALIGNED("minus"),
    ALIGNED("equals"),
    ALIGNED("notEquals"),
    ALIGNED("less"),
    ALIGNED("lessOrEquals"),
    ALIGNED("greater"),
    ALIGNED("greaterOrEquals"),
    {"multiply", .lower = multiply_decimals},
    /* They divide the digits by a power of ten, as ClickHouse does. */
    {"toFloat64", "Decimal", .lower = decimal_as_double},
    {"__cast", "Decimal, Float64", .lower = decimal_as_double},
    {"__wrap", .lower = lower_wrap},
    {"__fail", .lower = lower_fail},
    /* A BIGINT's sum wraps as ClickHouse's does. */
    {"sum", "Int64", "sum($0:bigint)", .held = HELD_INT64, .strict = true},
    STRICT("__addMicroseconds", NULL,
           "microseconds_add(date_add($0, INTERVAL ($1 DIV 60000000) MINUTE), CAST($1 % 60000000 AS INT))",
           HELD_TIMESTAMP),
    {0},
};
