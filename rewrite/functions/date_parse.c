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

static Expr *or_as_asked(Compiler *c, const Call *call, Expr *parsed) {
    static const char message[] = "Cannot read a string as a time";
    const Type *type = type_with_nullable(c->arena, call->type, false);
    if (has(call, OR_NULL)) return parsed;
    if (has(call, OR_ZERO)) return or_else(c, parsed, constant_default(c, type), type);
    if (is_constant(parsed))
        return parsed->value.is_null ? fail(c, CH_CANNOT_PARSE_DATETIME, message) : parsed;
    return or_else(c, parsed, lower_failure(c, type, CH_CANNOT_PARSE_DATETIME, message, parsed), type);
}

/* ---- Best effort ---- */

static const Type *resolve_best_effort(Compiler *c, Call *call) {
    const Expr *last = call->args[call->count - 1];
    const char *zone = last->value.bytes.len ? zone_named(c, last) : NULL;
    Int128 scale = call->count == 3 ? call->args[1]->value.integer : 0;
    if (scale < 0 || scale > 9) return fail(c, CH_ARGUMENT_OUT_OF_BOUND, "The scale is out of bounds")->type;
    return as_asked(c, call,
                    scale || has(call, FINE) ? type_datetime64(c->arena, (unsigned)scale, zone)
                                             : type_datetime(c->arena, zone));
}

static Expr *lower_best_effort(Compiler *c, const Call *call) {
    const Type *type = type_with_nullable(c->arena, call->type, false);
    const char *mode = has(call, MONTH_FIRST) ? "best_effort_us" : "best_effort";
    return or_as_asked(c, call,
                       parse_or_null(c, text_of(c, call->args[0], NULL), type, zone_of(c, type), mode));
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

/* MySQL's numbers have all their digits. Joda's may have fewer, unless another number follows at once. */
static const char *piece_pattern(Compiler *c, const TimePiece *piece, bool is_joda, bool number_follows) {
    unsigned most = piece->field == 'Y' ? 4 : piece->field == 'j' ? 3 : 2;
    if (piece->width > most || piece->field == 'f') most = piece->width;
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
    if (piece->field == 'd' && !is_joda && (piece->width == 1 || piece->pads_with_space))
        return " ?[0-9]{1,2}";
    bool may_be_short = (is_joda && !number_follows && piece->field != 'y') || piece->field == 'f';
    return arena_printf(c->arena, "[0-9]{%u,%u}", may_be_short ? 1 : most, most);
}

/* The text of each field, by its letter. */
typedef struct {
    Expr *texts[128];
    Expr *matches;
} Fields;

static void find_fields(Compiler *c, const Call *call, Fields *fields) {
    TimeFormat format = format_of(c, call);
    Expr *text = call->args[0];
    const char *before = "^";
    vec_each (piece, format) {
        bool number_follows = piece + 1 < format.items + format.count && piece[1].width;
        const char *pattern = piece_pattern(c, piece, has(call, JODA), number_follows);
        if (piece->field)
            fields->texts[(int)piece->field] =
                CALL(c, "__group", text, constant_text(c, arena_printf(c->arena, "%s(%s)", before, pattern)));
        before = arena_printf(c->arena, "%s%s", before, pattern);
    }
    fields->matches = text_fits(c, text, arena_printf(c->arena, "%s$", before));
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

static Expr *lower_formatted(Compiler *c, const Call *call) {
    enum { FORMAT_BYTES_MAX = 200 };
    if (call->args[1]->value.bytes.len > FORMAT_BYTES_MAX)
        return refuse(c, "A format of more than %d bytes is not supported", FORMAT_BYTES_MAX);
    const Type *type = type_with_nullable(c->arena, call->type, false);
    Fields fields = {0};
    find_fields(c, call, &fields);
    Expr *const *texts = fields.texts, *has_hour, *name = texts['b'] ? texts['b'] : texts['M'];
    Expr *parts[] = {texts['y'] ? DEFINE(c, "if($0 >= 70, 1900, 2000) + $0", field_number(c, &fields, 'y', 0))
                                : field_number(c, &fields, 'Y', 1970),
                     name ? month_numbered(c, name) : field_number(c, &fields, 'm', 1),
                     field_number(c, &fields, 'd', 1),
                     hour_of(c, &fields, &has_hour),
                     field_number(c, &fields, 'i', 0),
                     field_number(c, &fields, 'S', 0)};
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
                ? field_number(c, &fields, 'f', 0)
                : DEFINE(c, "__read(__characters(concat($0, '00000'), 1, 6), toInt32(0))", texts['f']);
        time = add_ticks(c, rescaled(c, time, type->scale), ticks, 1);
    }
    Expr *value = wrapped_into(c, rescaled(c, time, type->scale), type);
    if (!has(call, FINE)) value = only_where(c, is_within(c, time, (Range){0, INT128_HIGHEST}), value);
    return or_as_asked(c, call, only_where(c, fields.matches, only_where(c, is_valid, value)));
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
