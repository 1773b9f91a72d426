/* What the dialects of MySQL's family share. The `mysql_` tables hold for all of them. The `warehouse_`
 * tables are for StarRocks and Doris, which add arrays, lambdas, RE2 and assert_true. */
#pragma once

#include "rewrite/lower/lower.h"

/* ---- values.c ---- */

void mysql_write_name(Buf *out, const char *name);
void mysql_write_text(Buf *out, Str text);
bool mysql_write_scalar(Buf *out, const Dialect *dialect, const Type *part, Held held, const Value *value,
                        Error *error);
extern const Conversion mysql_conversions[];

/* ---- strings.c ---- */

Expr *mysql_concat(Compiler *c, const Call *call);
Expr *mysql_repeat(Compiler *c, const Call *call);

/* ---- warehouse.c ---- */

void warehouse_write_type(Buf *out, const Type *part, Held held, const char *time_type);
bool warehouse_write_constant(Buf *out, const Dialect *dialect, const Type *part, Held held,
                              const Value *value, Error *error);
const char *warehouse_bound_name(Arena *arena, const char *name);
/* __floorSeconds by date_trunc, a template over the time and the unit. NULL if the step is no unit. */
Expr *warehouse_floor(Compiler *c, const Call *call, const char *sql);
/* As `asserted`, for a limit that is so rarely met that it may be checked on every row. NULL passes. */
Expr *within_limit(Compiler *c, Expr *value, Expr *condition, const char *message);
/* An array whose strings are hexadecimal digits, held as bytes. */
Expr *warehouse_hex_elements(Compiler *c, Expr *array);

/* ---- arrays.c, aggregates.c, regexps.c, json.c and letters.c ---- */

Expr *warehouse_comprehend(Compiler *c, const Comprehension *loop);
/* `counting` is a template for the array from 1 to $0. */
Expr *warehouse_range(Compiler *c, const Call *call, const char *counting);
Expr *warehouse_reduce(Compiler *c, const Call *call, const Spelling *spelling, const Loop *loop);
Expr *warehouse_collect(Compiler *c, const Call *call, bool aggregates_take_order);
Expr *warehouse_at_extreme(Compiler *c, const Call *call); /* argMin and argMax */
Expr *warehouse_quantile(Compiler *c, const Call *call, const char *sql);
/* The call's pattern. One that can match nothing is refused: the engines step past such a match otherwise. */
Regexp warehouse_parsed_not_empty(Compiler *c, const Call *call);
Expr *warehouse_is_json(Compiler *c, const Call *call, const char *judge); /* which is a template */
Expr *warehouse_change_case(Compiler *c, const Call *call);
/* The string, after a check that it does not hold MARK, which can then stand between its pieces. */
Expr *without_mark(Compiler *c, Expr *string);
#define MARK "\x01"

extern const Spelling mysql_core_spellings[], mysql_calendar_spellings[], mysql_casting_spellings[],
    mysql_strings_spellings[], mysql_math_spellings[];
extern const Spelling warehouse_core_spellings[], warehouse_aggregate_spellings[],
    warehouse_array_spellings[], warehouse_regexp_spellings[], warehouse_json_spellings[];

#define MYSQL_SPELLINGS \
    mysql_core_spellings, mysql_calendar_spellings, mysql_casting_spellings, mysql_strings_spellings, \
        mysql_math_spellings, standard_spellings, NULL
#define WAREHOUSE_SPELLINGS \
    warehouse_core_spellings, warehouse_aggregate_spellings, warehouse_array_spellings, \
        warehouse_regexp_spellings, warehouse_json_spellings, MYSQL_SPELLINGS

#define MYSQL_DIALECT \
    .write_text = mysql_write_text, .name_length_max = 64, .conversions = mysql_conversions, \
    .infers_text = true, .no_limit = "9223372036854775807", .null_safe_equals = "$0:raw <=> $1:raw"
#define WAREHOUSE_DIALECT \
    MYSQL_DIALECT, .stored_as = usually_stored_as, .comprehend = warehouse_comprehend, \
                   .reduce = warehouse_reduce, .bound_name = warehouse_bound_name, .shares_operands = true, \
                   .wide_wraps = true, .assertion = "assert_true("

/* The SQL beneath what only relabels it. */
static inline const Expr *without_aliases(const Expr *sql) {
    while (sql->kind == EXPR_SQL && sql->count == 1 && !sql->sql.pieces[0].len && !sql->sql.pieces[1].len)
        sql = sql->args[0];
    return sql;
}

/* A row whose SQL is NULL if any argument is. */
#define STRICT(name, arguments, sql, how) \
    { name, arguments, sql, .held = (how), .strict = true }
