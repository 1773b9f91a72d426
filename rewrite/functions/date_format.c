/* formatDateTime and its like. */
#include "rewrite/functions/date_format.h"

#include "core/ascii.h"
#include "rewrite/functions/text.h"

static const struct {
    char field;
    unsigned width;
    const char *value; /* of the wall time */
} fields[] = {
    {'Y', 4, "__year($0)"},
    {'y', 2, "__year($0) % 100"},
    {'C', 2, "intDiv(__year($0), 100)"},
    {'G', 4, "__isoYear($0)"},
    {'g', 2, "__isoYear($0) % 100"},
    {'V', 2, "__isoWeek($0)"},
    {'Q', 1, "toQuarter($0)"},
    {'m', 2, "__month($0)"},
    {'d', 2, "__day($0)"},
    {'j', 3, "__dayOfYear($0)"},
    {'u', 1, "__weekday($0)"},
    {'w', 1, "__weekday($0) % 7"},
    {'H', 2, "__hour($0)"},
    {'I', 2, "(__hour($0) + 11) % 12 + 1"},
    {'K', 2, "__hour($0) % 12"},
    {'k', 2, "(__hour($0) + 23) % 24 + 1"},
    {'i', 2, "__minute($0)"},
    {'S', 2, "__second($0)"},
    {'p', 0, "if(__hour($0) < 12, 'AM', 'PM')"},
    {'E', 0, "'AD'"},
    {'b', 0, "__characters('JanFebMarAprMayJunJulAugSepOctNovDec', __month($0) * 3 - 2, 3)"},
    {'a', 0, "__characters('MonTueWedThuFriSatSun', __weekday($0) * 3 - 2, 3)"},
    {'M', 0,
     "['January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September', 'October', "
     "'November', 'December'][__month($0)]"},
    {'W', 0, "['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'][__weekday($0)]"},
};

static size_t field_index(char field) {
    size_t i = 0;
    while (i < COUNT_OF(fields) && fields[i].field != field) i++;
    return i;
}

/* ---- Reading formats ---- */

static void add_text(Compiler *c, TimeFormat *format, Str text) {
    TimePiece *last = format->count ? &format->items[format->count - 1] : NULL;
    if (last && !last->field && last->text.ptr + last->text.len == text.ptr)
        last->text.len += text.len;
    else
        vec_push(c->arena, format, (TimePiece){.text = text});
}

static const char *shorthand(const Settings *settings, char letter) {
    switch (letter) {
    case 'D': return "%m/%d/%y";
    case 'F': return "%Y-%m-%d";
    case 'T': return "%H:%i:%S";
    case 'R': return "%H:%i";
    case 'r': return "%I:%i %p";
    case 'c': return "%m";
    case 'h':
    case 'l': return "%I";
    case 'k': return "%H";
    case 's': return "%S";
    case 'n': return "\n";
    case 't': return "\t";
    case 'M': return settings->formatdatetime_parsedatetime_m_is_month_name ? NULL : "%i";
    default: return NULL;
    }
}

static void add_mysql_field(Compiler *c, TimeFormat *format, const char *letter, unsigned scale) {
    const Settings *settings = c->settings;
    size_t index = field_index(*letter);
    if (*letter == '%') {
        add_text(c, format, (Str){letter, 1});
    } else if (*letter == 'e') {
        bool pads = settings->formatdatetime_e_with_space_padding;
        vec_push(c->arena, format, (TimePiece){'d', pads ? 2 : 1, pads});
    } else if (*letter == 'f') {
        unsigned digits = settings->formatdatetime_f_prints_scale_number_of_digits && scale ? scale : 6;
        if (settings->formatdatetime_f_prints_single_zero) digits = scale ? scale : 1;
        vec_push(c->arena, format, (TimePiece){'f', digits});
    } else if (*letter == 'z' || (index < COUNT_OF(fields) && !strchr("KE", *letter))) {
        vec_push(c->arena, format, (TimePiece){*letter, *letter == 'z' ? 0 : fields[index].width});
    } else {
        fail(c, *letter && strchr("UvxX", *letter) ? CH_NOT_IMPLEMENTED : CH_BAD_ARGUMENTS,
             "The format %%%c is not supported", *letter);
    }
}

TimeFormat read_mysql_format(Compiler *c, Str text, unsigned scale) {
    TimeFormat format = {0};
    for (size_t i = 0; i < text.len && !failed(c); i++) {
        const char *meaning = i + 1 < text.len ? shorthand(c->settings, text.ptr[i + 1]) : NULL;
        if (text.ptr[i] != '%') {
            add_text(c, &format, (Str){text.ptr + i, 1});
        } else if (++i == text.len) {
            fail(c, CH_BAD_ARGUMENTS,
                 "'%%' must not be the last character in the format string, use '%%%%' instead");
        } else if (meaning) {
            TimeFormat longhand = read_mysql_format(c, str_of(meaning), scale);
            vec_each (piece, longhand) vec_push(c->arena, &format, *piece);
        } else {
            add_mysql_field(c, &format, text.ptr + i, scale);
        }
    }
    return format;
}

static TimePiece joda_field(Compiler *c, char letter, unsigned count) {
    static const char joda[] = "GCYyxweDMdaKhHkmsS", mysql[] = "ECYYGVujmdpKIHkiSf";
    if (letter == 'E') return (TimePiece){count < 4 ? 'a' : 'W'};
    if (letter == 'M' && count > 2) return (TimePiece){count < 4 ? 'b' : 'M'};
    if (letter == 'G' && count > 3) return (TimePiece){.text = STR("Anno Domini")};
    if ((letter == 'y' || letter == 'Y') && count == 2) return (TimePiece){'y', 2};
    if (letter == 'z' && count > 3) return (TimePiece){'Z'};
    if (letter == 'Z') return (TimePiece){'z', count};
    const char *found = strchr(joda, letter);
    if (found) return (TimePiece){mysql[found - joda], letter == 'a' || letter == 'G' ? 0 : count};
    refuse(c, "The format %c is not supported", letter);
    return (TimePiece){0};
}

TimeFormat read_joda_format(Compiler *c, Str text) {
    TimeFormat format = {0};
    bool is_quoted = false;
    for (size_t i = 0, run; i < text.len && !failed(c); i += run) {
        char ch = text.ptr[i];
        for (run = 1; i + run < text.len && text.ptr[i + run] == ch;) run++;
        if (ch == '\'') {
            run = run > 1 ? 2 : 1;
            if (run == 2) add_text(c, &format, (Str){text.ptr + i, 1});
            is_quoted ^= run == 1;
        } else if (is_quoted || !is_letter(ch)) {
            add_text(c, &format, (Str){text.ptr + i, run});
        } else {
            vec_push(c->arena, &format, joda_field(c, ch, (unsigned)run));
        }
    }
    if (is_quoted) fail(c, CH_BAD_ARGUMENTS, "No closing single quote for literal");
    return format;
}

/* ---- Writing ---- */

static Expr *digits_of(Compiler *c, Expr *number, const TimePiece *piece) {
    Expr *text = CALL(c, "__text", number), *width = constant_integer(c, piece->width);
    if (piece->width <= 1) return text;
    return DEFINE(c, "leftPad($0, greatest($1, length($0)), $2)", text, width,
                  constant_text(c, piece->pads_with_space ? " " : "0"));
}

static Expr *piece_text(Compiler *c, const TimePiece *piece, Expr *wall) {
    if (!piece->field) return constant_string(c, piece->text);
    size_t index = field_index(piece->field);
    Expr *value = lower(c, DEFINE(c, fields[index].value, wall));
    if (!fields[index].width) return value;
    if (piece->pads_with_space || piece->width > 18 || value->range.high >= power_of_ten(piece->width))
        return digits_of(c, value, piece);
    if (piece->width == 1) return CALL(c, "__text", value);
    return DEFINE(c, "__characters(__text($0 + $1), 2)", value,
                  constant_integer(c, power_of_ten(piece->width)));
}

static Expr *joined(Compiler *c, ExprList texts) {
    if (texts.count <= 1) return texts.count ? texts.items[0] : constant_text(c, "");
    return call_with(c, "concat", texts.items, texts.count);
}

static Expr *lower_format_wall(Compiler *c, const Call *call) {
    TimeFormat format = read_mysql_format(c, call->args[1]->value.bytes, 0);
    ExprList texts = {0};
    vec_each (piece, format) vec_push(c->arena, &texts, piece_text(c, piece, call->args[0]));
    return joined(c, texts);
}

static Expr *instant_piece_text(Compiler *c, const TimePiece *piece, Expr *value, const char *zone) {
    if (piece->field == 'Z') return constant_text(c, zone);
    if (piece->field == 'z' && piece->width) return refuse(c, "The format Z is not supported");
    if (piece->field == 'z')
        return DEFINE(
            c,
            "concat(if((timezoneOffset($0, $1) AS o) < 0, '-', '+'), "
            "__characters(__text(10000 + intDiv(abs(o), 3600) * 100 + intDiv(abs(o) % 3600, 60)), 2))",
            value, constant_text(c, zone));
    Expr *width = constant_integer(c, piece->width < 9 ? piece->width : 9);
    if (!value->type->scale) return DEFINE(c, "repeat('0', $0)", width);
    return DEFINE(c, "__characters(__text(toNanosecond($0) + 1000000000), 2, $1)", value, width);
}

static bool is_plain(const Compiler *c, const TimePiece *piece) {
    if (piece->field == 'M' && !c->settings->formatdatetime_parsedatetime_m_is_month_name) return false;
    return !piece->field || (strchr(PLAIN_TIME_FIELDS, piece->field) && !piece->pads_with_space &&
                             piece->width == fields[field_index(piece->field)].width);
}

static Expr *formatted(Compiler *c, Expr *value, TimeFormat format, const char *zone) {
    Expr *wall = wall_of(c, value->type->scale > 6 ? rescaled(c, value, 0) : value, zone);
    ExprList texts = {0};
    for (size_t i = 0; i < format.count && !failed(c);) {
        Buf run = {0};
        for (; i < format.count && is_plain(c, &format.items[i]); i++) {
            const TimePiece *piece = &format.items[i];
            if (piece->field) buf_printf(&run, "%%%c", piece->field);
            for (size_t k = 0; k < piece->text.len; k++)
                buf_append(&run, piece->text.ptr[k] == '%' ? "%%" : piece->text.ptr + k,
                           piece->text.ptr[k] == '%' ? 2 : 1);
        }
        if (run.len) {
            vec_push(c->arena, &texts, CALL(c, "__formatWall", wall, constant_from_buf(c, &run)));
            continue;
        }
        const TimePiece *piece = &format.items[i++];
        vec_push(c->arena, &texts,
                 strchr("fzZ", piece->field) ? instant_piece_text(c, piece, value, zone)
                                             : piece_text(c, piece, wall));
    }
    return joined(c, texts);
}

static Expr *lower_format(Compiler *c, const Call *call) {
    Expr *value = temporal(c, call->args[0]);
    Str text = call->args[1]->value.bytes;
    TimeFormat format =
        call->function->variant ? read_joda_format(c, text) : read_mysql_format(c, text, value->type->scale);
    return formatted(c, value, format, zone_named(c, call->args[2]));
}

static Expr *lower_date_name(Compiler *c, const Call *call) {
    static const struct {
        const char *name;
        TimePiece piece;
    } parts[] = {{"year", {'Y', 1}},      {"quarter", {'Q', 1}}, {"month", {'M'}},   {"week", {'V', 1}},
                 {"dayofyear", {'j', 1}}, {"day", {'d', 1}},     {"weekday", {'W'}}, {"hour", {'H', 1}},
                 {"minute", {'i', 1}},    {"second", {'S', 1}}};
    Expr *value = temporal(c, call->args[1]);
    const char *zone =
        call->args[2]->value.bytes.len ? zone_named(c, call->args[2]) : zone_of(c, value->type);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        TimePiece piece = parts[i].piece;
        if (!str_is(call->args[0]->value.bytes, parts[i].name)) continue;
        if (type_is_date(value->type) && strchr("HiS", piece.field)) return fail_arguments(c, call);
        return formatted(c, value->type->scale ? without_fraction(c, value) : value,
                         (TimeFormat){&piece, 1, 1}, zone);
    }
    return fail(c, CH_BAD_ARGUMENTS, "Invalid date part %.*s for function dateName",
                STR_ARG(call->args[0]->value.bytes));
}

const Function date_format_functions[] = {
    {"__formatWall", "DateTime64, const String", .result = "String", BUILT_BY(lower_format_wall)},
    {"formatDateTime", "Temporal, const String, Zone?", .result = "String", BUILT_BY(lower_format)},
    {"formatDateTimeInJodaSyntax", "Temporal, const String, Zone?", .result = "String",
     BUILT_BY(lower_format), .variant = true},
    {"fromUnixTimestamp", "Int", .means = "toDateTime($0)"},
    {"fromUnixTimestamp", "Int, const String, Zone?", .means = "formatDateTime(toDateTime($0), $1, $2)"},
    {"fromUnixTimestamp", "Temporal, const String, Zone?", .means = "formatDateTime($0, $1, $2)"},
    {"fromUnixTimestampInJodaSyntax", "Int", .means = "toDateTime($0)"},
    {"fromUnixTimestampInJodaSyntax", "Int, const String, Zone?",
     .means = "formatDateTimeInJodaSyntax(toDateTime($0), $1, $2)"},
    {"fromUnixTimestampInJodaSyntax", "Temporal, const String, Zone?",
     .means = "formatDateTimeInJodaSyntax($0, $1, $2)"},
    {"dateName", "const String, Temporal, Zone?", .result = "String", BUILT_BY(lower_date_name)},
    {"monthName", "Temporal", .means = "dateName('month', $0)"},
    {0},
};
