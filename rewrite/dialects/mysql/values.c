/* Names, literals and conversions. */
#include "core/utf8.h"
#include "rewrite/dialects/base/emit.h"
#include "rewrite/dialects/mysql/mysql.h"

void mysql_write_name(Buf *out, const char *name) {
    write_doubled(out, str_of(name), '`', false);
}

/* The line breaks are escaped only to keep a statement's layout. */
void mysql_write_text(Buf *out, Str text) {
    buf_byte(out, '\'');
    for (size_t i = 0; i < text.len; i++) {
        char byte = text.ptr[i];
        if (byte == '\'' || byte == '\\' || byte == '\n' || byte == '\r') buf_byte(out, '\\');
        buf_byte(out, (char)(byte == '\n' ? 'n' : byte == '\r' ? 'r' : byte));
    }
    buf_byte(out, '\'');
}

static void write_string(Buf *out, Str text) {
    if (!text.len || (!memchr(text.ptr, 0, text.len) && utf8_is_valid(text)))
        return mysql_write_text(out, text);
    buf_text(out, "unhex('");
    write_hex(out, text);
    buf_text(out, "')");
}

/* A bare number with a point or an exponent is a DECIMAL, and a bare integer has the narrowest type. */
bool mysql_write_scalar(Buf *out, const Dialect *dialect, const Type *part, Held held, const Value *value,
                        Error *error) {
    (void)error;
    bool is_float = held == HELD_FLOAT32 || held == HELD_FLOAT64;
    bool is_cast = is_float || held == HELD_TIMESTAMP ||
                   (held == HELD_WIDE && value->integer == (int64_t)value->integer);
    Buf text = {0};
    if (type_is_string(part) || (type_is_enum(part) && held == HELD_TEXT)) {
        write_string(out, text_of_value(part, value));
    } else if (held == HELD_BOOL) {
        buf_text(out, value->integer ? "true" : "false");
    } else {
        write_plain_value(&text, part, held, value);
        bool is_short = text.len < 16 && !memchr(text.data, 'e', text.len) && !str_is(buf_view(&text), "-0");
        bool is_quoted = held >= HELD_TEXT || (is_float && !is_short);
        buf_printf(out, is_quoted ? "%s'%.*s'" : "%s%.*s",
                   is_cast             ? "CAST("
                   : held == HELD_DATE ? "DATE "
                                       : "",
                   STR_ARG(buf_view(&text)));
    }
    buf_free(&text);
    if (!is_cast) return true;
    buf_text(out, " AS ");
    dialect->write_type(out, part, held);
    buf_byte(out, ')');
    return true;
}

#define EPOCH "DATE '1970-01-01'"
/* A count of seconds may be more than the INT that an INTERVAL takes. */
#define AT_SECOND(seconds) \
    "date_add(date_add(CAST(" EPOCH " AS $type), INTERVAL (" seconds " DIV 86400) DAY), " \
    "INTERVAL (" seconds " % 86400) SECOND)"
#define FRACTION "CAST(date_format($0:raw, '%f') AS $type)"

/* A string is any bytes to the engines, whichever way chshift holds it. */
const Conversion mysql_conversions[] = {
    {"Any", HELD_BOOL, HELD_INT32, "CAST($0:raw AS $type)"},
    {"Any", HELD_TEXT, HELD_BYTES, "$0:raw"},
    {"Any", HELD_BYTES, HELD_TEXT, "$0:raw"},
    {"AnyDate", HELD_DATE, HELD_INT32, "datediff($0:raw, " EPOCH ")"},
    {"AnyDate", HELD_INT64, HELD_DATE, "CAST(date_add(" EPOCH ", INTERVAL $0:int DAY) AS DATE)"},
    {"SecondTime", HELD_TIMESTAMP, HELD_INT64, "timestampdiff(SECOND, " EPOCH ", $0:raw)"},
    {"SecondTime", HELD_INT64, HELD_TIMESTAMP, AT_SECOND("$0:bigint")},
    {"DateTime64", HELD_TIMESTAMP, HELD_INT64,
     "(timestampdiff(SECOND, DATE '0001-01-01', $0:raw) - 62135596800) * $1 + " FRACTION " * $1 DIV 1000000"},
    {"NanoTime", HELD_INT64, HELD_TIMESTAMP,
     "microseconds_add(" AT_SECOND("$0:bigint DIV $1") ", CAST(floor($0:bigint % $1 / $2) AS INT))"},
    {"DateTime64", HELD_INT64, HELD_TIMESTAMP,
     "microseconds_add(" AT_SECOND("$0:bigint DIV $1") ", CAST($0:bigint % $1 * $2 AS INT))"},
    {0},
};
