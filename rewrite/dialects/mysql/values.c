/* The types and literals of StarRocks and Doris. */
#include <math.h>

#include "core/utf8.h"
#include "rewrite/dialects/base/emit.h"
#include "rewrite/dialects/mysql/mysql.h"

void mysql_write_name(Buf *out, const char *name) {
    write_doubled(out, str_of(name), '`', false);
}

void mysql_write_text(Buf *out, Str text) {
    buf_byte(out, '\'');
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '\'' || text.ptr[i] == '\\') buf_byte(out, '\\');
        buf_byte(out, text.ptr[i]);
    }
    buf_byte(out, '\'');
}

void mysql_write_type(Buf *out, const Type *part, Held held, const char *text_type, const char *time_type) {
    static const char *const names[] = {
        [HELD_NONE] = "BIGINT",   [HELD_BOOL] = "BOOLEAN",   [HELD_INT16] = "SMALLINT",
        [HELD_INT32] = "INT",     [HELD_INT64] = "BIGINT",   [HELD_WIDE] = "LARGEINT",
        [HELD_FLOAT32] = "FLOAT", [HELD_FLOAT64] = "DOUBLE", [HELD_DATE] = "DATE",
        [HELD_INET] = NULL};
    if (part->kind == TYPE_ARRAY) {
        buf_text(out, "ARRAY<");
        mysql_write_type(out, part->items[0], held, text_type, time_type);
        buf_byte(out, '>');
    } else if (held == HELD_DECIMAL) {
        buf_printf(out, "DECIMAL(38, %d)", part->kind == TYPE_DECIMAL ? part->scale : 0);
    } else {
        buf_text(out, held == HELD_TIMESTAMP ? time_type : names[held] ? names[held] : text_type);
    }
}

static void write_cast_end(Buf *out, const Dialect *dialect, const Type *part, Held held) {
    buf_text(out, " AS ");
    dialect->write_type(out, part, held);
    buf_byte(out, ')');
}

static bool write_array(Buf *out, const Dialect *dialect, const Type *part, Held held, const Value *array,
                        Error *error) {
    buf_text(out, "CAST([");
    for (size_t i = 0; i < array->list.count; i++) {
        const Value *item = &array->list.items[i];
        if (i) buf_text(out, ", ");
        if (item->is_null)
            buf_text(out, "NULL");
        else if (!dialect->write_constant(out, part->items[0], held, item, error))
            return false;
    }
    buf_byte(out, ']');
    write_cast_end(out, dialect, part, held);
    return true;
}

bool mysql_write_constant(Buf *out, const Dialect *dialect, const Type *part, Held held, const Value *value,
                          Error *error) {
    if (part->kind == TYPE_ARRAY) return write_array(out, dialect, part, held, value, error);
    if (type_is_float(part) && !isfinite(value->real))
        return error_set(error, CH_NOT_IMPLEMENTED, "NaN and infinity are not supported on %s",
                         dialect->title);
    if (type_is_string(part) || (type_is_enum(part) && held == HELD_TEXT)) {
        Str text = text_of_value(part, value);
        if (text.len && (memchr(text.ptr, 0, text.len) || !utf8_is_valid(text)))
            return error_set(error, CH_NOT_IMPLEMENTED, "On %s a string must be UTF-8 without zero bytes",
                             dialect->title);
        mysql_write_text(out, text);
    } else if (held == HELD_BOOL) {
        buf_text(out, value->integer ? "true" : "false");
    } else if (held_is_integer(held) && held <= HELD_INT32) {
        write_plain_value(out, part, held, value);
    } else {
        /* A number with a point or an exponent would be a DECIMAL, so it is cast from text. */
        buf_text(out, "CAST('");
        write_plain_value(out, part, held, value);
        buf_byte(out, '\'');
        write_cast_end(out, dialect, part, held);
    }
    return true;
}

const Conversion mysql_conversions[] = {
    {"Any", HELD_BOOL, HELD_INT32, "CAST($0:raw AS INT)"},
    {"AnyDate", HELD_DATE, HELD_INT32, "datediff($0:raw, DATE '1970-01-01')"},
    {"AnyDate", HELD_INT64, HELD_DATE, "CAST(days_add(DATE '1970-01-01', $0:int) AS DATE)"},
    {"DateTime", HELD_TIMESTAMP, HELD_INT64, "seconds_diff($0:raw, CAST('1970-01-01' AS DATETIME))"},
    {"DateTime", HELD_INT64, HELD_TIMESTAMP,
     "seconds_add(days_add(CAST('1970-01-01' AS DATETIME), CAST($0:raw DIV 86400 AS INT)), CAST($0:raw % "
     "86400 AS INT))"},
    {0},
};
