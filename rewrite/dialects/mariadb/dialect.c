/* A small dialect for MariaDB, without arrays. docs/new-dialect.md walks through it. */
#include <inttypes.h>

#include "rewrite/dialects/base/emit.h"
#include "rewrite/dialects/base/spellings.h"
#include "rewrite/dialects/mysql/ddl.h"
#include "rewrite/dialects/mysql/mysql.h"

/* ---- Types and literals ---- */

/* A FLOAT is sent with only six digits. */
static Held stored_as(const Type *scalar) {
    return scalar->kind == TYPE_FLOAT32 ? HELD_NONE : usually_stored_as(scalar);
}

static void write_type(Buf *out, const Type *part, Held held) {
    if (held == HELD_DECIMAL || held == HELD_WIDE)
        buf_printf(out, "DECIMAL(65, %d)", part->kind == TYPE_DECIMAL ? part->scale : 0);
    else if (held == HELD_DATE || held == HELD_TIMESTAMP)
        buf_text(out, held == HELD_DATE ? "DATE" : "DATETIME(6)");
    else
        buf_text(out, held <= HELD_INT64 ? "SIGNED" : held <= HELD_FLOAT64 ? "DOUBLE" : "CHAR");
}

static bool write_constant(Buf *out, const Type *part, Held held, const Value *value, Error *error) {
    if (part->kind == TYPE_ARRAY) return error_set(error, CH_NOT_IMPLEMENTED, "MariaDB has no arrays");
    return mysql_write_scalar(out, &mariadb_dialect, part, held, value, error);
}

/* ---- Functions ---- */

static Expr *no_arrays(Compiler *c, const Comprehension *loop) {
    (void)loop;
    return refuse(c, "Function %s needs arrays, which MariaDB does not have", c->function);
}

static Expr *unsupported(Compiler *c, const Call *call) {
    (void)call;
    return refuse(c, "Function %s is not supported on MariaDB", c->function);
}

#define FIRST_BY(direction) \
    "CAST(group_concat(if($1:raw IS NULL, NULL, $0:stored) ORDER BY $1:key " direction " LIMIT 1) AS $type)"

static const Spelling own_spellings[] = {
    /* The error of an overflow quotes its expression, and so the message. */
    {"__fail", .sql = "if(exp(1000 + length(concat($1, ' -- ', $2:raw IS NULL))), NULL, $0:stored)"},
    {"argMin", "Scalar, Scalar", FIRST_BY("ASC"), .strict = true},
    {"argMax", "Scalar, Scalar", FIRST_BY("DESC"), .strict = true},
    STRICT("__roundEven", NULL, "round($0)", HELD_FLOAT64),
    STRICT("__group", NULL, "regexp_replace($0:text, concat('(?s).*?(?:', $1, ').*|.+'), '\\\\1')",
           HELD_TEXT),
    /* The shared spellings would be wrong: zones are NULL until they are loaded, and Base64 has line breaks.
     */
    {"__wall", .lower = unsupported},
    {"__instant", .lower = unsupported},
    {"base64Encode", .lower = unsupported},
    {0},
};

static const Spelling *const spellings[] = {own_spellings, MYSQL_SPELLINGS};

/* ---- Queries ---- */

static void write_series(Buf *out, uint64_t count, const char *alias) {
    buf_printf(
        out, "(SELECT CAST(seq AS SIGNED) - 1 AS number FROM mysql.seq_0_to_%" PRIu64 " WHERE seq > 0) AS %s",
        count > INT64_MAX ? INT64_MAX : count, alias);
}

const Dialect mariadb_dialect = {
    .name = "mariadb",
    .title = "MariaDB",
    .ddl = &mariadb_ddl,
    MYSQL_DIALECT,
    .write_name = mysql_write_name,
    .write_constant = write_constant,
    .stored_as = stored_as,
    .write_type = write_type,
    .spellings = spellings,
    .comprehend = no_arrays,
    .write_series = write_series,
    .lacks_nulls_order = true,
    .has_set_all = true,
    .has_row_in = true,
};
