/* The Postgres dialect: its shapes of query. */
#include <inttypes.h>

#include "rewrite/dialects/base/spellings.h"
#include "rewrite/dialects/ddl.h"
#include "rewrite/dialects/postgres/values.h"
#include "rewrite/lower/lower.h"

#define SPELLINGS(name) extern const Spelling postgres_##name##_spellings[];
#include "rewrite/dialects/postgres/spellings.def"
#undef SPELLINGS

static const Spelling *const spellings[] = {
#define SPELLINGS(name) postgres_##name##_spellings,
#include "rewrite/dialects/postgres/spellings.def"
#undef SPELLINGS
    standard_spellings, NULL};

/* Without an ORDER BY, the rows of unnest reach ARRAY in the array's order. */
static Expr *comprehend(Compiler *c, const Comprehension *loop) {
    SqlBuilder sql = {c};
    sql_add(&sql, "ARRAY(SELECT ");
    sql_add_expr(&sql, loop->value);
    vec_each (array, loop->arrays) {
        sql_add(&sql, array == loop->arrays.items ? " FROM unnest(" : ", ");
        sql_add_expr(&sql, *array);
    }
    bool is_numbered = loop->reads_index || loop->order.count;
    Buf columns = {0};
    buf_printf(&columns, ")%s AS %s", is_numbered ? " WITH ORDINALITY" : "", loop->alias);
    vec_each (name, loop->locals)
        buf_printf(&columns, "%s%s", name == loop->locals.items ? "(" : ", ", *name);
    if (is_numbered) buf_printf(&columns, ", %s", loop->index);
    buf_byte(&columns, ')');
    sql_add(&sql, buf_finish(&columns, c->arena));
    if (loop->keep) sql_add_template(&sql, NULL, HELD_NONE, " WHERE $0:raw", &loop->keep, 1);
    if (loop->order.count) {
        sql_add(&sql, " ORDER BY ");
        sql_add_order(&sql, loop->order);
        sql_add(&sql, arena_printf(c->arena, ", %s.%s", loop->alias, loop->index));
    }
    sql_add(&sql, ")");
    return sql_finish(&sql, loop->type, HELD_NONE);
}

/* OFFSET 0 keeps the planner from putting the value back into each of its uses. */
static void write_binding(Buf *out, const char *name, const char *value, const char *body) {
    const char *const pieces[] = {"(SELECT ", body, " FROM (SELECT ", value, " AS v OFFSET 0) AS ",
                                  name,       ")"};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) buf_text(out, pieces[i]);
}

static const char *bound_name(Arena *arena, const char *name) {
    return arena_printf(arena, "%s.v", name);
}

/* In a select list the series streams; in FROM it would be stored whole first. */
static void write_series(Buf *out, uint64_t count, const char *alias) {
    int64_t last = count > INT64_MAX ? INT64_MAX : (int64_t)count - 1;
    buf_printf(out, "(SELECT generate_series(0::bigint, %" PRId64 ") AS number) AS %s", last, alias);
}

/* A read may create no table, so the rows wait in a setting, which lasts as long as the transaction. */
static const char *gather(Compiler *c, const char *table, const char *rows) {
    Plan *plan = c->plan;
    if (!plan->is_write && !plan->steps.count)
        vec_push(c->arena, &plan->steps, (Step){STEP_EXECUTE, "BEGIN"});
    const char *setting = arena_printf(c->arena, "'chshift.rows_%zu'", plan->steps.count);
    /* Two statements, or Citus could send the set_config to a worker. */
    const char *body =
        arena_printf(c->arena,
                     "DECLARE _json text; BEGIN SELECT coalesce(json_agg(_rows.*), '[]') INTO _json "
                     "FROM (%s OFFSET 0) AS _rows; PERFORM set_config(%s, _json, true); END",
                     rows, setting);
    vec_push(c->arena, &plan->steps,
             (Step){STEP_EXECUTE, arena_printf(c->arena, "DO %s", sql_text(c->arena, c->dialect, body))});
    return arena_printf(c->arena,
                        "json_populate_recordset(CAST(NULL AS %s), CAST(current_setting(%s) AS json))", table,
                        setting);
}

static void write_names(Buf *out, NameList names) {
    vec_each (name, names) buf_printf(out, "%s%s", name == names.items ? "" : ", ", *name);
}

static void write_unnesting(Buf *out, const Unnesting *unnesting) {
    buf_text(out, unnesting->is_first ? "unnest(" : "CROSS JOIN LATERAL unnest(");
    write_names(out, unnesting->arrays);
    buf_printf(out, ")%s AS %s(", unnesting->index ? " WITH ORDINALITY" : "", unnesting->alias);
    write_names(out, unnesting->elements);
    if (unnesting->index) buf_printf(out, ", %s", unnesting->index);
    buf_byte(out, ')');
}

const Dialect postgres_dialect = {
    .name = "postgres",
    .title = "Postgres",
    .ddl = &postgres_ddl,
    .write_name = postgres_write_name,
    .write_text = postgres_write_text,
    .write_constant = postgres_write_constant,
    .stored_as = postgres_stored_as,
    .write_type = postgres_write_type,
    .name_length_max = 63,
    .spellings = spellings,
    .conversions = postgres_conversions,
    .byte_order = "$0:raw COLLATE \"C\"",
    .comprehend = comprehend,
    .regexp_engine = REGEXP_ADVANCED,
    .locals_are_columns = true,
    .arrays_nest_as_text = true,
    .has_nan = true,
    .extremes_skip_nulls = true,
    .has_aggregate_filter = true,
    .write_binding = write_binding,
    .bound_name = bound_name,
    .write_series = write_series,
    .gather = gather,
    .write_unnesting = write_unnesting,
    .no_limit = "ALL",
    .fence = "OFFSET 0",
    .unestimated = "coalesce($0:raw, false)",
    .null_safe_equals = "$0:raw IS NOT DISTINCT FROM $1:raw",
    .sorts_to_count = true,
    .repeats_subqueries = true,
    .streams_series = true,
    .unnests_several = true,
    .has_values = true,
    .has_row_in = true,
    .has_set_all = true,
    .has_recursion = true,
    .has_lateral = true,
    .has_range_offsets = true,
};
