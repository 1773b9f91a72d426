/* The Doris dialect: where it differs from what it shares in mysql/. */
#include <inttypes.h>

#include "rewrite/dialects/base/emit.h"
#include "rewrite/dialects/base/spellings.h"
#include "rewrite/dialects/ddl.h"
#include "rewrite/dialects/mysql/mysql.h"
#include "rewrite/lower/nonfinite.h"

extern const Spelling doris_spellings[];

static const Spelling *const spellings[] = {doris_spellings, WAREHOUSE_SPELLINGS};

static void write_type(Buf *out, const Type *part, Held held) {
    warehouse_write_type(out, part, held, "DATETIME(6)");
}

static bool write_constant(Buf *out, const Type *part, Held held, const Value *value, Error *error) {
    return warehouse_write_constant(out, &doris_dialect, part, held, value, error);
}

/* These releases print too few digits of a float for it to be read back. */
static bool rounds_floats(unsigned version) {
    return version >= 40000 && version < 40104;
}

static Expr *exact_digits(Compiler *c, Expr *value) {
    if (value->nonfinite)
        return with_nonfinite(c, exact_digits(c, value->nonfinite->value), value->nonfinite->sign);
    if (value->type->kind != TYPE_ARRAY)
        return SPELL(c, type_of(TYPE_STRING), HELD_TEXT,
                     "CASE WHEN $0:raw IS NOT NULL THEN format('{}', $0:raw) END", value);
    Loop loop = loop_open(c, &value, 1);
    Expr *digits = loop_collect(c, &loop, exact_digits(c, loop.elements.items[0]));
    loop_close(c);
    return digits;
}

/* Doris prints the strings in an array between quotes, but does not escape them. */
static Expr *for_fetch(Compiler *c, Expr *part) {
    const Type *scalar = part_scalar(part->type);
    if (type_is_float(scalar) && rounds_floats(c->request->backend_version)) return exact_digits(c, part);
    bool has_text = type_is_string(scalar) || (type_is_enum(scalar) && part->held == HELD_TEXT);
    return part->type->kind == TYPE_ARRAY && has_text ? warehouse_hex_elements(c, part) : part;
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
    WAREHOUSE_DIALECT,
    .write_name = mysql_write_name,
    .write_constant = write_constant,
    .write_type = write_type,
    .spellings = spellings,
    .coalesces_only_scalars = true,
    .for_fetch = for_fetch,
    .write_binding = write_binding,
    .write_series = write_series,
    .write_unnesting = write_unnesting,
};
