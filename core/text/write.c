#include <arpa/inet.h>

#include "core/number.h"
#include "core/quote.h"
#include "core/text/text.h"

enum { DATE_LENGTH = 10, CLOCK_LENGTH = 8 };

void text_context_free(TextContext *context) {
    buf_free(&context->scratch);
}

const Zone *text_zone(TextContext *context, const Type *type) {
    const char *name = type->zone ? type->zone : settings_zone(context->settings);
    size_t slot = 0;
    while (slot + 1 < COUNT_OF(context->zones) && context->zones[slot].name &&
           context->zones[slot].name != name)
        slot++;
    if (context->zones[slot].name != name) {
        context->zones[slot].name = name;
        context->zones[slot].zone = zone_find(name);
    }
    return context->zones[slot].zone;
}

static void put_two_digits(char *text, unsigned value) {
    text[0] = (char)('0' + value / 10);
    text[1] = (char)('0' + value % 10);
}

static void write_date(Buf *out, int64_t days) {
    CivilDate date = civil_from_days(days);
    char *text = buf_reserve(out, DATE_LENGTH);
    put_two_digits(text, (unsigned)date.year / 100 % 100);
    put_two_digits(text + 2, (unsigned)date.year % 100);
    text[4] = text[7] = '-';
    put_two_digits(text + 5, (unsigned)date.month);
    put_two_digits(text + 8, (unsigned)date.day);
    out->len += DATE_LENGTH;
}

static void write_clock(Buf *out, unsigned seconds) {
    char *text = buf_reserve(out, CLOCK_LENGTH);
    put_two_digits(text, seconds / 3600);
    text[2] = text[5] = ':';
    put_two_digits(text + 3, seconds / 60 % 60);
    put_two_digits(text + 6, seconds % 60);
    out->len += CLOCK_LENGTH;
}

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
    return value < low ? low : value > high ? high : value;
}

static void write_time(TextContext *context, Buf *out, const Type *type, int64_t ticks) {
    static const int64_t first_second = -62167219200, last_second = 253402300799; /* of the years 0 to 9999 */
    char notation = *context->settings->date_time_output_format; /* simple, iso or unix_timestamp */
    if (notation == 'u') {
        write_decimal(out, &ticks, sizeof ticks, type->scale, true);
        return;
    }
    int64_t per_second = (int64_t)power_of_ten(type->scale);
    int64_t seconds = type->scale ? floor_divide(ticks, per_second) : ticks;
    int64_t wall = clamp(seconds, first_second - DAY_SECONDS, last_second + DAY_SECONDS);
    if (notation != 'i') wall += zone_offset(text_zone(context, type), wall);
    wall = clamp(wall, first_second, last_second);
    int64_t days = floor_divide(wall, DAY_SECONDS);
    write_date(out, days);
    buf_byte(out, notation == 'i' ? 'T' : ' ');
    write_clock(out, (unsigned)(wall - days * DAY_SECONDS));
    if (type->scale)
        write_fraction(out, (uint64_t)((ticks % per_second + per_second) % per_second), type->scale, true);
    if (notation == 'i') buf_byte(out, 'Z');
}

static void write_uuid(Buf *out, const char *stored) {
    char bytes[16], text[36], *at = text;
    uuid_swap(bytes, stored);
    for (size_t i = 0; i < sizeof bytes; i++) {
        if (i == 4 || i == 6 || i == 8 || i == 10) *at++ = '-';
        *at++ = "0123456789abcdef"[bytes[i] >> 4 & 15];
        *at++ = "0123456789abcdef"[bytes[i] & 15];
    }
    buf_append(out, text, sizeof text);
}

static void write_ipv4(Buf *out, uint64_t address) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        write_uint64(out, address >> shift & 255);
        if (shift) buf_byte(out, '.');
    }
}

static void write_ipv6(Buf *out, const char *address) {
    char text[INET6_ADDRSTRLEN];
    buf_text(out, inet_ntop(AF_INET6, address, text, sizeof text));
}

Str text_of_string(const Column *column, size_t row) {
    if (!type_is_enum(column->type)) return column_bytes(column, row);
    const EnumItem *item = enum_by_value(column->type, (int)column_integer(column, row));
    return item ? item->name : STR("");
}

static void write_string(Buf *out, Str text, TextStyle style) {
    switch (style) {
    case TEXT_RAW: buf_str(out, text); break;
    case TEXT_ESCAPED: escape_string(out, text, '\''); break;
    case TEXT_QUOTED: quote_string(out, text); break;
    }
}

static void write_container(TextContext *context, Buf *out, const Column *column, size_t row) {
    if (column->type->names && context->write_named_tuple) {
        context->write_named_tuple(context->owner, out, column, row);
        return;
    }
    TypeKind kind = column->type->kind;
    bool is_list = kind == TYPE_ARRAY || kind == TYPE_MAP;
    const char *brackets = kind == TYPE_ARRAY ? "[]" : kind == TYPE_MAP ? "{}" : "()";
    size_t first = is_list ? column_offset(column, row) : row,
           end = is_list ? column_offset(column, row + 1) : row + 1;
    buf_byte(out, brackets[0]);
    for (size_t at = first; at < end; at++) {
        for (size_t i = 0; i < column->type->count; i++) {
            if (i || at > first) buf_byte(out, i && kind == TYPE_MAP ? ':' : ',');
            text_write(context, out, &column->children[i], at, TEXT_QUOTED);
        }
    }
    buf_byte(out, brackets[1]);
}

static void write_null(const Settings *settings, Buf *out, TextStyle style) {
    buf_text(out, style == TEXT_ESCAPED ? settings->format_tsv_null_representation : "NULL");
}

/* The types whose text needs quotes in a literal, and never an escape. */
static void write_formatted(TextContext *context, Buf *out, const Column *column, size_t row) {
    const Type *type = column->type;
    if (type_is_date(type)) write_date(out, column_integer(column, row));
    if (type_is_time(type)) write_time(context, out, type, column_integer(column, row));
    if (type->kind == TYPE_UUID) write_uuid(out, column_bytes(column, row).ptr);
    if (type->kind == TYPE_IPV4) write_ipv4(out, (uint64_t)column_integer(column, row));
    if (type->kind == TYPE_IPV6) write_ipv6(out, column_bytes(column, row).ptr);
}

void text_write(TextContext *context, Buf *out, const Column *column, size_t row, TextStyle style) {
    const Type *type = column->type;
    const Settings *settings = context->settings;
    const void *data = column->data.data;
    switch (column_is_null(column, row) ? TYPE_NOTHING : type->kind) {
    case TYPE_NOTHING:
    case TYPE_UNKNOWN: write_null(settings, out, style); break;
    case TYPE_BOOL:
        if (style == TEXT_QUOTED)
            buf_text(out, column->data.data[row] ? "true" : "false");
        else
            buf_text(out, column->data.data[row] ? settings->bool_true_representation
                                                 : settings->bool_false_representation);
        break;
    case TYPE_UINT8:
    case TYPE_UINT16:
    case TYPE_UINT32:
    case TYPE_UINT64: write_uint64(out, (uint64_t)column_integer(column, row)); break;
    case TYPE_INT8:
    case TYPE_INT16:
    case TYPE_INT32:
    case TYPE_INT64:
    case TYPE_INTERVAL: write_int64(out, column_integer(column, row)); break;
    case TYPE_UINT128:
    case TYPE_UINT256:
    case TYPE_INT128:
    case TYPE_INT256:
        write_wide(out, wide_load(column_bytes(column, row).ptr, type_width(type), type_holds_sign(type)),
                   type_holds_sign(type));
        break;
    case TYPE_FLOAT32: write_float32(out, ((const float *)data)[row]); break;
    case TYPE_FLOAT64: write_float64(out, ((const double *)data)[row]); break;
    case TYPE_DECIMAL:
        write_decimal(out, column_bytes(column, row).ptr, type_width(type), type->scale,
                      settings->output_format_decimal_trailing_zeros);
        break;
    case TYPE_STRING:
    case TYPE_FIXED_STRING:
    case TYPE_ENUM8:
    case TYPE_ENUM16: write_string(out, text_of_string(column, row), style); break;
    case TYPE_DATE:
    case TYPE_DATE32:
    case TYPE_DATETIME:
    case TYPE_DATETIME64:
    case TYPE_UUID:
    case TYPE_IPV4:
    case TYPE_IPV6:
        if (style == TEXT_QUOTED) buf_byte(out, '\'');
        write_formatted(context, out, column, row);
        if (style == TEXT_QUOTED) buf_byte(out, '\'');
        break;
    case TYPE_ARRAY:
    case TYPE_TUPLE:
    case TYPE_MAP:
    case TYPE_AGGREGATE_STATE: write_container(context, out, column, row); break;
    }
}
