/* The StarRocks dialect: where it differs from what it shares in mysql/. */
#include <inttypes.h>

#include "rewrite/dialects/base/emit.h"
#include "rewrite/dialects/base/spellings.h"
#include "rewrite/dialects/ddl.h"
#include "rewrite/dialects/mysql/mysql.h"

extern const Spelling starrocks_spellings[], starrocks_string_spellings[];

static const Spelling *const spellings[] = {starrocks_spellings, starrocks_string_spellings,
                                            WAREHOUSE_SPELLINGS};

static void write_type(Buf *out, const Type *part, Held held) {
    warehouse_write_type(out, part, held, "DATETIME");
}

static bool write_constant(Buf *out, const Type *part, Held held, const Value *value, Error *error) {
    return warehouse_write_constant(out, &starrocks_dialect, part, held, value, error);
}

/* StarRocks deletes a back quote from a name, which could make it another's. A look-alike stands in. */
static void write_name(Buf *out, const char *name) {
    buf_byte(out, '`');
    for (; *name; name++) buf_str(out, *name == '`' ? STR("\u02CB") : (Str){name, 1});
    buf_byte(out, '`');
}

static Expr *for_fetch(Compiler *c, Expr *part) {
    return part->type->kind == TYPE_ARRAY && part->held == HELD_BYTES ? warehouse_hex_elements(c, part)
                                                                      : part;
}

static void write_binding(Buf *out, const char *name, const char *value, const char *body) {
    buf_printf(out, "array_map(%s -> %s, [%s])[1]", name, body, value);
}

static void write_series(Buf *out, uint64_t count, const char *alias) {
    buf_printf(out,
               "(SELECT generate_series AS number FROM TABLE(generate_series(0, %" PRId64
               ")) AS _series) AS %s",
               count > INT64_MAX ? INT64_MAX : (int64_t)count - 1, alias);
}

static void write_unnesting(Buf *out, const Unnesting *unnesting) {
    buf_text(out, unnesting->is_first ? "(SELECT 1 AS one) AS _one CROSS JOIN LATERAL unnest("
                                      : "CROSS JOIN LATERAL unnest(");
    vec_each (array, unnesting->arrays)
        buf_printf(out, "%s%s", array == unnesting->arrays.items ? "" : ", ", *array);
    if (unnesting->index)
        buf_printf(out, ", array_generate(1, cardinality(%s), 1)", unnesting->arrays.items[0]);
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
    WAREHOUSE_DIALECT,
    .write_name = write_name,
    .write_constant = write_constant,
    .write_type = write_type,
    .spellings = spellings,
    .for_fetch = for_fetch,
    .write_binding = write_binding,
    .write_series = write_series,
    .write_unnesting = write_unnesting,
    .sorts_sets_outside = true,
    .has_values = true,
    .unnests_several = true,
};
