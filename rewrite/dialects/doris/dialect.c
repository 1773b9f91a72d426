/* The Doris dialect: where it differs from what it shares in mysql/. */
#include <inttypes.h>

#include "rewrite/dialects/base/emit.h"
#include "rewrite/dialects/base/spellings.h"
#include "rewrite/dialects/ddl.h"
#include "rewrite/dialects/mysql/mysql.h"

static const Spelling *const spellings[] = {mysql_core_spellings, standard_spellings, NULL};

static void write_type(Buf *out, const Type *part, Held held) {
    mysql_write_type(out, part, held, "STRING", "DATETIME(6)");
}

static bool write_constant(Buf *out, const Type *part, Held held, const Value *value, Error *error) {
    return mysql_write_constant(out, &doris_dialect, part, held, value, error);
}

static Expr *comprehend(Compiler *c, const Comprehension *loop) {
    return mysql_comprehend(c, loop, ", array_enumerate($0:raw)", false);
}

static void write_binding(Buf *out, const char *name, const char *value, const char *body) {
    buf_printf(out, "array_map(%s -> %s, array(%s))[1]", name, body, value);
}

static void write_series(Buf *out, uint64_t count, const char *alias) {
    buf_printf(out, "numbers(\"number\" = \"%" PRIu64 "\") AS %s", count > INT64_MAX ? INT64_MAX : count,
               alias);
}

static void write_unnesting(Buf *out, const Unnesting *unnesting) {
    if (unnesting->is_first) buf_text(out, "(SELECT 1 AS one) AS _one ");
    buf_printf(out, "LATERAL VIEW explode(%s) %s AS %s", unnesting->arrays.items[0], unnesting->alias,
               unnesting->elements.items[0]);
}

const Dialect doris_dialect = {
    .name = "doris",
    .title = "Doris",
    .ddl = &doris_ddl,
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
    .has_values = false,
    .unnests_several = false,
};
