/* parseDateTime and parseDateTimeBestEffort, in all their forms. */
#include "core/ascii.h"
#include "rewrite/functions/date_format.h"

/* A row's variant. */
enum { OR_NULL = 1, OR_ZERO = 2, FINE = 4, MONTH_FIRST = 8, JODA = 16 };

static bool has(const Call *call, int trait) {
    return call->function->variant & trait;
}

static const Type *as_asked(Compiler *c, const Call *call, const Type *type) {
    return type_with_nullable(c->arena, type, has(call, OR_NULL));
}

static const char unreadable[] = "Cannot read a string as a time";

static Expr *failure_of(Compiler *c, const Call *call) {
    return lower_failure(c, type_with_nullable(c->arena, call->type, false), CH_CANNOT_PARSE_DATETIME,
                         unreadable, call->args[0]);
}

static Expr *or_as_asked(Compiler *c, const Call *call, Expr *parsed) {
    const Type *type = type_with_nullable(c->arena, call->type, false);
    if (has(call, OR_NULL)) return parsed;
    if (has(call, OR_ZERO)) return or_else(c, parsed, constant_default(c, type), type);
    if (is_constant(parsed))
        return parsed->value.is_null ? fail(c, CH_CANNOT_PARSE_DATETIME, unreadable) : parsed;
    return or_else(c, parsed, failure_of(c, call), type);
}

/* ---- Best effort ---- */

static const Type *resolve_best_effort(Compiler *c, Call *call) {
    const Expr *last = call->args[call->count - 1];
    const char *zone = last->value.bytes.len ? zone_named(c, last) : NULL;
    Int128 scale = call->count == 3 ? call->args[1]->value.integer : 0;
    if (scale < 0 || scale > 9) return fail(c, CH_ARGUMENT_OUT_OF_BOUND, "The scale is out of bounds")->type;
    return as_asked(c, call,
                    scale ? type_datetime64(c->arena, (unsigned)scale, zone) : type_datetime(c->arena, zone));
}

static Expr *lower_best_effort(Compiler *c, const Call *call) {
    const Type *type = type_with_nullable(c->arena, call->type, false);
    const char *mode = has(call, MONTH_FIRST) ? "best_effort_us" : "best_effort";
    Expr *text = text_of(c, call->args[0], NULL);
    if (!has(call, OR_NULL | OR_ZERO) && !is_constant(text))
        return parse_or_fail(c, text, type, zone_of(c, type), mode, failure_of(c, call));
    return or_as_asked(c, call, parse_or_null(c, text, type, zone_of(c, type), mode));
}

/* ---- By a format ---- */

static TimeFormat format_of(Compiler *c, const Call *call) {
    Str text = call->args[1]->value.bytes;
    return has(call, JODA) ? read_joda_format(c, text) : read_mysql_format(c, text, 0);
}

static const Type *resolve_formatted(Compiler *c, Call *call) {
    const char *zone = zone_named(c, call->args[2]);
    if (!has(call, FINE)) return as_asked(c, call, type_datetime(c->arena, zone));
    unsigned scale = has(call, JODA) ? 0 : 6;
    TimeFormat format = format_of(c, call);
    vec_each (piece, format)
        if (piece->field == 'f') scale = piece->width;
    if (scale > 6)
        return fail(c, CH_CANNOT_PARSE_DATETIME, "Precision %u is invalid (must be [0, 6])", scale)->type;
    return as_asked(c, call, type_datetime64(c->arena, scale, zone));
}

static const char *escaped_text(Compiler *c, Str text) {
    Buf pattern = {0};
    for (size_t i = 0; i < text.len; i++) {
        if (!text.ptr[i]) refuse(c, "A format cannot have a zero byte");
        if (strchr("\\^$.|?*+()[]{}", text.ptr[i])) buf_byte(&pattern, '\\');
        buf_byte(&pattern, text.ptr[i]);
    }
    return buf_finish(&pattern, c->arena);
}

static const char *any_case(Compiler *c, const char *words) {
    Buf pattern = {0};
    buf_text(&pattern, "(?:");
    for (; *words; words++)
        if (is_letter(*words))
            buf_printf(&pattern, "[%c%c]", *words, *words ^ ' ');
        else
            buf_byte(&pattern, *words);
    buf_byte(&pattern, ')');
    return buf_finish(&pattern, c->arena);
}

/* The most characters that a piece takes; 0 for a month's full name. */
static unsigned full_width(const TimePiece *piece) {
    unsigned width = piece->field == 'Y' ? 4 : piece->field == 'b' ? 3 : piece->field == 'z' ? 5 : 2;
    if (piece->field == 'M') return 0;
    if (piece->field)
        return piece->field != 'z' && (piece->width > width || piece->field == 'f') ? piece->width : width;
    width = 0;
    for (size_t i = 0; i < piece->text.len; i++) width += (piece->text.ptr[i] & 0xC0) != 0x80;
    return width;
}

/* MySQL's numbers have all their digits. Joda's may have fewer, unless another number follows at once. */
static const char *piece_pattern(Compiler *c, const TimePiece *piece, bool is_joda, bool is_full) {
    unsigned most = full_width(piece);
    switch (piece->field) {
    case 0: return escaped_text(c, piece->text);
    case 'b': return any_case(c, "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec");
    case 'M':
        return any_case(
            c, "january|february|march|april|may|june|july|august|september|october|november|december");
    case 'p': return any_case(c, "am|pm");
    case 'z': return "[+-][0-9]{4}";
    default: break;
    }
    if (!strchr("YymdHIKkiSf", piece->field))
        refuse(c, "Function %s cannot read this field of its format", c->function);
    if (is_full) return arena_printf(c->arena, "[0-9]{%u}", most);
    if (piece->field == 'd' && !is_joda && (piece->width == 1 || piece->pads_with_space))
        return " ?[0-9]{1,2}";
    bool may_be_short = (is_joda && piece->field != 'y') || piece->field == 'f';
    return arena_printf(c->arena, may_be_short ? "[0-9]{1,%u}" : "[0-9]{%u}", most);
}

/* The text of each field, by its letter. */
typedef struct {
    Expr *texts[128];
    const char *pattern;
} Fields;

/* Where every piece has its full width, the fields are at known places, which is far quicker than groups. */
static void find_fields(Compiler *c, const Call *call, bool at_full_width, Fields *fields) {
    TimeFormat format = format_of(c, call);
    Expr *text = call->args[0];
    const char *before = "^";
    unsigned place = at_full_width;
    vec_each (piece, format) {
        bool number_follows = has(call, JODA) && piece + 1 < format.items + format.count && piece[1].width;
        const char *pattern = piece_pattern(c, piece, has(call, JODA), at_full_width || number_follows);
        unsigned width = full_width(piece);
        if (!width) place = 0;
        if (piece->field)
            fields->texts[(int)piece->field] =
                place ? CALL(c, "__characters", text, constant_integer(c, place), constant_integer(c, width))
                      : CALL(c, "__group", text,
                             constant_text(c, arena_printf(c->arena, "%s(%s)", before, pattern)));
        if (place) place += width;
        before = arena_printf(c->arena, "%s%s", before, pattern);
    }
    fields->pattern = arena_printf(c->arena, "%s$", before);
}

static Expr *field_number(Compiler *c, const Fields *fields, char field, int otherwise) {
    Expr *text = fields->texts[(int)field];
    return text ? narrowed(c, read_as(c, text, type_of(TYPE_INT32)), (Range){0, 999999})
                : constant_integer(c, otherwise);
}

static Expr *hour_of(Compiler *c, const Fields *fields, Expr **is_valid) {
    const char *letter = "HIKk";
    while (letter[1] && !fields->texts[(int)*letter]) letter++;
    Expr *hour = field_number(c, fields, *letter, 24), *half = fields->texts['p'];
    int length = strchr("IK", *letter) ? 12 : 24, first = strchr("Ik", *letter) != NULL;
    *is_valid = is_within(c, hour, (Range){first, first + length - 1});
    hour = CALL(c, "modulo", hour, constant_integer(c, length));
    return half && length == 12 ? DEFINE(c, "$0 + 12 * (lower($1) = 'pm')", hour, half) : hour;
}

static Expr *time_from_fields(Compiler *c, const Call *call, const Fields *fields) {
    const Type *type = type_with_nullable(c->arena, call->type, false);
    Expr *const *texts = fields->texts, *has_hour, *name = texts['b'] ? texts['b'] : texts['M'];
    Expr *parts[] = {texts['y'] ? DEFINE(c, "if($0 >= 70, 1900, 2000) + $0", field_number(c, fields, 'y', 0))
                                : field_number(c, fields, 'Y', 1970),
                     name ? month_numbered(c, name) : field_number(c, fields, 'm', 1),
                     field_number(c, fields, 'd', 1),
                     hour_of(c, fields, &has_hour),
                     field_number(c, fields, 'i', 0),
                     field_number(c, fields, 'S', 0)};
    Range years = has(call, FINE) ? (Range){1900, 2299} : (Range){1970, 2106};
    Expr *is_valid = DEFINE(c, "$0 AND $1 AND $2 AND $3 < 60 AND $4 < 60", is_within(c, parts[0], years),
                            is_valid_date(c, parts[0], parts[1], parts[2]), has_hour, parts[4], parts[5]);
    parts[0] = narrowed(c, parts[0], years);
    Expr *time = wall_from_parts(c, parts);
    if (texts['z'])
        time = add_ticks(
            c, time, DEFINE(c, "intDiv(__read($0, toInt16(0)) AS n, 100) * 3600 + n % 100 * 60", texts['z']),
            -1);
    else
        time = instant_of(c, time, type->zone);
    if (has(call, FINE) && texts['f']) {
        Expr *ticks =
            has(call, JODA)
                ? field_number(c, fields, 'f', 0)
                : DEFINE(c, "__read(__characters(concat($0, '00000'), 1, 6), toInt32(0))", texts['f']);
        time = add_ticks(c, rescaled(c, time, type->scale), ticks, 1);
    }
    /* Only the first and the last year can leave a DateTime. */
    Expr *value = wrapped_into(c, rescaled(c, time, type->scale), type);
    if (!has(call, FINE)) {
        Expr *is_inner = is_within(c, parts[0], (Range){1971, 2105});
        value = usual_or_wrapped(c, type, is_inner, time, time);
        is_valid =
            CALL(c, "and", is_valid, CALL(c, "or", is_inner, is_within(c, time, (Range){0, INT128_HIGHEST})));
    }
    return only_where(c, is_valid, value);
}

static Expr *lower_formatted(Compiler *c, const Call *call) {
    enum { FORMAT_BYTES_MAX = 200 };
    if (call->args[1]->value.bytes.len > FORMAT_BYTES_MAX)
        return refuse(c, "A format of more than %d bytes is not supported", FORMAT_BYTES_MAX);
    Fields full = {0}, any = {0};
    find_fields(c, call, true, &full);
    find_fields(c, call, false, &any);
    Expr *parsed = constant_null(c, call->type);
    const Type *type = parsed->type;
    if (strcmp(full.pattern, any.pattern) != 0)
        parsed = either(c, type, text_fits(c, call->args[0], any.pattern), time_from_fields(c, call, &any),
                        parsed);
    return or_as_asked(
        c, call,
        either(c, type, text_fits(c, call->args[0], full.pattern), time_from_fields(c, call, &full), parsed));
}

#define FORMS(name, args, resolver, hook, traits) \
    {name, args, .resolve = (resolver), BUILT_BY(hook), .variant = (traits)}, \
        {name "OrNull", args, .resolve = (resolver), BUILT_BY(hook), .variant = (traits) | OR_NULL}, { \
        name "OrZero", args, .resolve = (resolver), BUILT_BY(hook), .variant = (traits) | OR_ZERO \
    }
#define BEST_EFFORT(name, more, traits) \
    FORMS(name, "FixedString|String" more ", Zone?", resolve_best_effort, lower_best_effort, traits)
#define FORMATTED(name, usual, traits) \
    FORMS(name, "String, const String = '" usual "', Zone?", resolve_formatted, lower_formatted, traits)

const Function date_parse_functions[] = {
    BEST_EFFORT("parseDateTimeBestEffort", "", 0),
    BEST_EFFORT("parseDateTimeBestEffort", ", const Int", 0),
    BEST_EFFORT("parseDateTime32BestEffort", "", 0),
    BEST_EFFORT("parseDateTimeBestEffortUS", "", MONTH_FIRST),
    BEST_EFFORT("parseDateTime64BestEffort", ", const Int = 3", FINE),
    BEST_EFFORT("parseDateTime64BestEffortUS", ", const Int = 3", FINE | MONTH_FIRST),
    FORMATTED("parseDateTime", "%Y-%m-%d %H:%i:%s", 0),
    FORMATTED("parseDateTime64", "%Y-%m-%d %H:%i:%s.%f", FINE),
    FORMATTED("parseDateTimeInJodaSyntax", "yyyy-MM-dd HH:mm:ss", JODA),
    FORMATTED("parseDateTime64InJodaSyntax", "yyyy-MM-dd HH:mm:ss", JODA | FINE),
    {0},
};
