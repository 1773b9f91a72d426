/* The StarRocks dialect: where it differs from what it shares in mysql/. */
#include <inttypes.h>

#include "rewrite/dialects/base/emit.h"
#include "rewrite/dialects/base/spellings.h"
#include "rewrite/dialects/ddl.h"
#include "rewrite/dialects/mysql/mysql.h"

static const Spelling *const spellings[] = {mysql_core_spellings, standard_spellings, NULL};

static void write_type(Buf *out, const Type *part, Held held) {
    mysql_write_type(out, part, held, "STRING", "DATETIME");
}

static bool write_constant(Buf *out, const Type *part, Held held, const Value *value, Error *error) {
    return mysql_write_constant(out, &starrocks_dialect, part, held, value, error);
}

static Expr *comprehend(Compiler *c, const Comprehension *loop) {
    return mysql_comprehend(c, loop, ", array_generate(1, array_length($0:raw), 1)", true);
}

static void write_binding(Buf *out, const char *name, const char *value, const char *body) {
    buf_printf(out, "array_map(%s -> %s, [%s])[1]", name, body, value);
}

static void write_series(Buf *out, uint64_t count, const char *alias) {
    buf_printf(out, "(SELECT generate_series AS number FROM TABLE(generate_series(0, %" PRId64 "))) AS %s",
               count > INT64_MAX ? INT64_MAX : (int64_t)count - 1, alias);
}

static void write_unnesting(Buf *out, const Unnesting *unnesting) {
    buf_text(out, unnesting->is_first ? "(SELECT 1 AS one) AS _one CROSS JOIN LATERAL unnest("
                                      : "CROSS JOIN LATERAL unnest(");
    vec_each (array, unnesting->arrays)
        buf_printf(out, "%s%s", array == unnesting->arrays.items ? "" : ", ", *array);
    if (unnesting->index)
        buf_printf(out, ", array_generate(1, array_length(%s), 1)", unnesting->arrays.items[0]);
    buf_printf(out, ") AS %s(", unnesting->alias);
    vec_each (name, unnesting->elements)
        buf_printf(out, "%s%s", name == unnesting->elements.items ? "" : ", ", *name);
    if (unnesting->index) buf_printf(out, ", %s", unnesting->index);
    buf_text(out, ")");
}

const Dialect starrocks_dialect = {
    .name = "starrocks",
    .title = "StarRocks",
    .ddl = &starrocks_ddl,
    .write_name = mysql_write_name,
    .write_text = mysql_write_text,
    .write_constant = write_constant,
    .stored_as = usually_stored_as,
    .write_type = write_type,
    .name_length_max = 64,
    .spellings = spellings,
    .conversions = mysql_conversions,
    .comprehend = comprehend,
    .write_binding = write_binding,
    .bound_name = mysql_bound_name,
    .write_series = write_series,
    .write_unnesting = write_unnesting,
    .no_limit = "9223372036854775807",
    .null_safe_equals = "$0:raw <=> $1:raw",
    .has_values = true,
    .unnests_several = true,
};
