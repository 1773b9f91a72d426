#include <arpa/inet.h>

#include "core/ascii.h"
#include "core/number.h"
#include "core/quote.h"
#include "core/text/text.h"

void scan_spaces(Scanner *s) {
    while (is_space(scan_peek(s))) s->at++;
}

bool scan_accept_text(Scanner *s, const char *text) {
    size_t length = strlen(text);
    if (scan_rest(s).len < length || memcmp(s->at, text, length) != 0) return false;
    s->at += length;
    return true;
}

bool scan_accept_nocase(Scanner *s, const char *text) {
    size_t length = strlen(text);
    if (scan_rest(s).len < length || strncasecmp(s->at, text, length) != 0) return false;
    s->at += length;
    return true;
}

/* The start of some text as a literal, for a message. */
static void quote_excerpt(Buf *out, Str text) {
    enum { SHOWN_MAX = 48 };
    size_t shown = text.len < SHOWN_MAX ? text.len : SHOWN_MAX;
    while (shown && shown < text.len && (text.ptr[shown] & 0xC0) == 0x80) shown--;
    quote_string(out, (Str){text.ptr, shown});
}

bool scan_fail(Scanner *s, ErrorCode code, const char *expected) {
    if (scan_at_end(s))
        return error_set(s->error, code, "Cannot parse input: expected %s, but the text ends", expected);
    Buf excerpt = {0};
    quote_excerpt(&excerpt, scan_rest(s));
    error_set(s->error, code, "Cannot parse input: expected %s before: %.*s", expected,
              STR_ARG(buf_view(&excerpt)));
    buf_free(&excerpt);
    return false;
}

bool scan_expect(Scanner *s, char c) {
    return scan_accept(s, c) ||
           scan_fail(s, CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED, (char[]){'\'', c, '\'', 0});
}

static bool scan_bool(Scanner *s, Column *column) {
    static const char *const words[] = {"false",   "true",   "0",        "1",      "f",   "t",
                                        "n",       "y",      "no",       "yes",    "off", "on",
                                        "disable", "enable", "disabled", "enabled"};
    const Settings *settings = s->context->settings;
    Str word = scan_rest(s);
    size_t found = str_is(word, settings->bool_true_representation);
    if (!found && !str_is(word, settings->bool_false_representation)) {
        for (word.len = 0; s->at + word.len < s->end && is_word_char(word.ptr[word.len]);) word.len++;
        while (found < COUNT_OF(words) && !str_is_nocase(word, words[found])) found++;
        if (found == COUNT_OF(words)) return scan_fail(s, CH_CANNOT_PARSE_BOOL, "true or false");
    }
    s->at += word.len;
    column_append_integer(column, found % 2);
    return true;
}

static bool scan_uuid(Scanner *s, Column *column) {
    Str text = scan_rest(s);
    bool has_dashes = text.len >= 36 && text.ptr[8] == '-';
    char bytes[16];
    size_t at = 0;
    for (size_t i = 0; i < sizeof bytes; i++, at += 2) {
        at += has_dashes && (i == 4 || i == 6 || i == 8 || i == 10);
        int high = at + 2 <= text.len ? hex_digit(text.ptr[at]) : -1,
            low = high < 0 ? -1 : hex_digit(text.ptr[at + 1]);
        if (low < 0) return scan_fail(s, CH_CANNOT_PARSE_UUID, "a UUID");
        bytes[i] = (char)(high << 4 | low);
    }
    s->at += at;
    column_append_value(column, &(Value){.bytes = {bytes, sizeof bytes}});
    return true;
}

static bool scan_octets(Scanner *s, uint32_t *address) {
    Scanner attempt = *s;
    *address = 0;
    for (int i = 0; i < 4; i++) {
        if ((i && !scan_accept(&attempt, '.')) || !is_digit(scan_peek(&attempt))) return false;
        uint32_t octet = 0;
        for (int digits = 0; digits < 3 && is_digit(scan_peek(&attempt)); digits++)
            octet = octet * 10 + (uint32_t)(*attempt.at++ - '0');
        if (octet > 255) return false;
        *address = *address << 8 | octet;
    }
    *s = attempt;
    return true;
}

static bool scan_ipv4(Scanner *s, Column *column) {
    uint32_t address;
    if (!scan_octets(s, &address)) return scan_fail(s, CH_CANNOT_PARSE_IPV4, "an IPv4 address");
    column_append_integer(column, address);
    return true;
}

static bool scan_ipv6(Scanner *s, Column *column) {
    char text[INET6_ADDRSTRLEN] = "", bytes[16] = {[10] = -1, [11] = -1};
    uint32_t mapped;
    if (scan_octets(s, &mapped)) {
        memcpy(bytes + 12, &(uint32_t){htonl(mapped)}, sizeof mapped);
    } else {
        Str rest = scan_rest(s);
        if (rest.len < sizeof text) memcpy(text, rest.ptr, rest.len);
        if (inet_pton(AF_INET6, text, bytes) != 1)
            return scan_fail(s, CH_CANNOT_PARSE_IPV6, "an IPv6 address");
        s->at += strlen(text);
    }
    column_append_value(column, &(Value){.bytes = {bytes, sizeof bytes}});
    return true;
}

static bool scan_enum(Scanner *s, Column *column) {
    const EnumItem *item = enum_by_name(column->type, scan_rest(s));
    Int128 number;
    if (!item && int128_parse(scan_rest(s), &number) && number == (int16_t)number)
        item = enum_by_value(column->type, (int)number);
    if (!item) return scan_fail(s, CH_UNKNOWN_ELEMENT_OF_ENUM, "an element of the Enum");
    s->at = s->end;
    column_append_integer(column, (uint64_t)item->value);
    return true;
}

bool text_end_string(Column *column, Error *error) {
    size_t length = column->type->length, end = (column->rows + 1) * length;
    if (length && column->data.len > end)
        return error_set(error, CH_TOO_LARGE_STRING_SIZE, "Too large value for FixedString(%zu)", length);
    if (length) {
        size_t padding = end - column->data.len;
        memset(buf_reserve(&column->data, padding), 0, padding);
        column->data.len = end;
    }
    column_end_row(column);
    return true;
}

static bool scan_elements(Scanner *s, Column *column, char close) {
    for (scan_spaces(s); !scan_accept(s, close); scan_spaces(s)) {
        if (!scan_literal(s, &column->children[0])) return false;
        scan_spaces(s);
        if (column->type->kind == TYPE_MAP) {
            if (!scan_expect(s, ':')) return false;
            scan_spaces(s);
            if (!scan_literal(s, &column->children[1])) return false;
            scan_spaces(s);
        }
        if (scan_peek(s) == close || scan_accept(s, ',')) continue;
        if (scan_at_end(s)) return scan_expect(s, close);
        return scan_fail(s, close == ']' ? CH_CANNOT_READ_ARRAY_FROM_TEXT : CH_CANNOT_READ_MAP_FROM_TEXT,
                         "a comma or a closing bracket");
    }
    return true;
}

static bool scan_tuple_elements(Scanner *s, Column *column) {
    for (size_t i = 0; i < column->type->count; i++) {
        if (i && !scan_expect(s, ',')) return false;
        scan_spaces(s);
        if (!scan_literal(s, &column->children[i])) return false;
        scan_spaces(s);
    }
    if (column->type->count == 1) scan_accept(s, ',');
    scan_spaces(s);
    return scan_expect(s, ')');
}

static bool scan_container(Scanner *s, Column *column) {
    bool ok;
    if (column->type->kind == TYPE_ARRAY)
        ok = scan_accept(s, '[') ? scan_elements(s, column, ']')
                                 : scan_fail(s, CH_CANNOT_READ_ARRAY_FROM_TEXT, "'['");
    else if (column->type->kind == TYPE_MAP)
        ok = scan_expect(s, '{') && scan_elements(s, column, '}');
    else
        ok = scan_expect(s, '(') && scan_tuple_elements(s, column);
    if (ok) column_end_row(column);
    return ok;
}

static bool scan_bare(Scanner *s, Column *column) {
    switch (column->type->kind) {
    case TYPE_BOOL: return scan_bool(s, column);
    case TYPE_STRING:
    case TYPE_FIXED_STRING:
        buf_str(&column->data, scan_rest(s));
        s->at = s->end;
        return text_end_string(column, s->error);
    case TYPE_DATE:
    case TYPE_DATE32: return scan_date(s, column);
    case TYPE_DATETIME:
    case TYPE_DATETIME64: return scan_time(s, column);
    case TYPE_ENUM8:
    case TYPE_ENUM16: return scan_enum(s, column);
    case TYPE_UUID: return scan_uuid(s, column);
    case TYPE_IPV4: return scan_ipv4(s, column);
    case TYPE_IPV6: return scan_ipv6(s, column);
    case TYPE_ARRAY:
    case TYPE_TUPLE:
    case TYPE_MAP: return scan_container(s, column);
    case TYPE_NOTHING:
    case TYPE_AGGREGATE_STATE:
    case TYPE_UNKNOWN:
        return error_set(s->error, CH_NOT_IMPLEMENTED, "chshift cannot read a value of this type from text");
    default: return scan_number(s, column);
    }
}

bool text_read(TextContext *context, Column *column, Str text, ErrorCode leftover, Error *error) {
    Scanner s = {text.ptr, text.ptr + text.len, context, error};
    if (!scan_bare(&s, column)) return false;
    if (scan_at_end(&s)) return true;
    Buf about = {0};
    quote_excerpt(&about, text);
    buf_text(&about, " as ");
    type_write(&about, column->type);
    error_set(error, leftover, "Cannot parse %.*s", STR_ARG(buf_view(&about)));
    buf_free(&about);
    return false;
}

bool text_read_escaped(TextContext *context, Column *column, Str text, ErrorCode leftover, Error *error) {
    const char *at = text.ptr, *end = at + text.len, *escape = memchr(at, '\\', text.len);
    if (!escape || type_is_container(column->type)) return text_read(context, column, text, leftover, error);
    Buf *decoded = &context->scratch;
    for (decoded->len = 0; escape; escape = memchr(at, '\\', (size_t)(end - at))) {
        buf_append(decoded, at, (size_t)(escape - at));
        at = unescape_one(decoded, escape, end);
        if (!at) return error_set(error, CH_CANNOT_PARSE_ESCAPE_SEQUENCE, "Cannot parse escape sequence");
    }
    buf_append(decoded, at, (size_t)(end - at));
    return text_read(context, column, buf_view(decoded), leftover, error);
}

static bool scan_quoted(Scanner *s, Column *column) {
    if (scan_peek(s) != '\'') return scan_fail(s, CH_CANNOT_PARSE_QUOTED_STRING, "an opening quote");
    Buf *decoded = &s->context->scratch;
    decoded->len = 0;
    const char *after = unquote_string(type_is_string(column->type) ? &column->data : decoded, s->at, s->end);
    s->at = after ? after : s->end;
    if (!after) return scan_fail(s, CH_CANNOT_PARSE_QUOTED_STRING, "a closing quote");
    if (type_is_string(column->type)) return text_end_string(column, s->error);
    return text_read(s->context, column, buf_view(decoded), CH_CANNOT_PARSE_INPUT_ASSERTION_FAILED, s->error);
}

bool scan_literal(Scanner *s, Column *column) {
    const Type *type = column->type;
    if ((scan_peek(s) | 0x20) == 'n' &&
        (type->nullable || s->context->settings->input_format_null_as_default) &&
        scan_accept_nocase(s, "null")) {
        column_append_default(column);
        return true;
    }
    bool is_quoted = scan_peek(s) == '\'';
    if (type_is_time(type) && !is_quoted) return scan_ticks(s, column);
    if (type->kind == TYPE_BOOL
            ? !is_quoted
            : type_is_number(type) || type_is_container(type) || type->kind == TYPE_INTERVAL)
        return scan_bare(s, column);
    return scan_quoted(s, column);
}
