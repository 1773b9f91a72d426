/* Values as text, as toString writes them. */
#include "rewrite/functions/calendar.h"

static Expr *constant_as_text(Compiler *c, const Expr *value, const char *zone) {
    Type type = *value->type;
    if (type.kind == TYPE_FIXED_STRING) {
        Str bytes = value->value.bytes;
        while (bytes.len && !bytes.ptr[bytes.len - 1]) bytes.len--;
        return constant_string(c, bytes);
    }
    if (type_is_time(&type) && zone) type.zone = zone;
    Buf text = {0};
    value_write(&text, &type, &value->value, TEXT_RAW, c->settings);
    size_t length = text.len;
    return constant_string(c, (Str){buf_finish(&text, c->arena), length});
}

static Expr *time_text(Compiler *c, Expr *time, const char *zone) {
    const char *style = c->settings->date_time_output_format;
    if (strcmp(style, "simple") != 0)
        return refuse(c, "A time cannot be made a String with date_time_output_format = '%s'", style);
    unsigned scale = time->type->scale;
    Expr *seconds = CALL(c, "__text", wall_of(c, rescaled(c, time, 0), zone));
    if (!scale) return seconds;
    Int128 second = power_of_ten(scale);
    return DEFINE(c, "concat($0, '.', __characters(__text($1 + $2), 2))", seconds,
                  floor_remainder(c, number_of(c, time), second), constant_integer(c, second));
}

/* As it is written inside a container. */
static Expr *literal_text(Compiler *c, Expr *value) {
    value = lower(c, value);
    const Type *type = value->type;
    if (type->kind == TYPE_NOTHING) return constant_text(c, "NULL");
    Expr *bare = relabel(c, value, type_with_nullable(c->arena, type, false));
    Expr *text =
        type->kind == TYPE_FIXED_STRING
            ? DEFINE(c, "replaceAll(replaceAll(__padded($0), '\\\\', '\\\\\\\\'), '\\0', '\\\\0')", bare)
            : text_of(c, bare, type->zone ? type->zone : settings_zone(c->settings));
    if (type->kind == TYPE_STRING || type_is_enum(type)) {
        bool may_have_zeros = text->held == HELD_BYTES;
        text = DEFINE(c, "replaceAll($0, '\\\\', '\\\\\\\\')", text);
        if (may_have_zeros) text = DEFINE(c, "replaceAll($0, '\\0', '\\\\0')", text);
    }
    static const char *const escapes[][2] = {{"'", "\\'"},  {"\n", "\\n"}, {"\t", "\\t"},
                                             {"\r", "\\r"}, {"\b", "\\b"}, {"\f", "\\f"}};
    for (size_t i = 0; (type_is_string(type) || type_is_enum(type)) && i < COUNT_OF(escapes); i++)
        text = CALL(c, "replaceAll", text, constant_text(c, escapes[i][0]), constant_text(c, escapes[i][1]));
    if (!type_is_number(type) && !type_is_container(type) && type->kind != TYPE_INTERVAL)
        text = DEFINE(c, "concat('''', $0, '''')", text);
    if (!type->nullable) return text;
    return either(c, text->type, CALL(c, "isNull", value), constant_text(c, "NULL"), text);
}

static Expr *members_text(Compiler *c, Expr *tuple, const char *open, const char *between,
                          const char *close) {
    ExprList pieces = {0};
    for (size_t i = 0; i < tuple->type->count; i++) {
        vec_push(c->arena, &pieces, constant_text(c, i ? between : open));
        vec_push(c->arena, &pieces, literal_text(c, member_of(c, tuple, i)));
    }
    vec_push(c->arena, &pieces, constant_text(c, close));
    return call_with(c, "concat", pieces.items, pieces.count);
}

static Expr *elements_text(Compiler *c, Expr *value) {
    bool is_map = value->type->kind == TYPE_MAP;
    if (is_map)
        value = relabel(c, value, type_array(c->arena, type_tuple(c->arena, 2, value->type->items, NULL)));
    Loop loop = loop_open(c, &value, 1);
    Expr *element = loop.elements.items[0];
    Expr *texts =
        loop_collect(c, &loop, is_map ? members_text(c, element, "", ":", "") : literal_text(c, element));
    loop_close(c);
    return DEFINE(c,
                  is_map ? "concat('{', arrayStringConcat($0, ','), '}')"
                         : "concat('[', arrayStringConcat($0, ','), ']')",
                  texts);
}

static Expr *any_text(Compiler *c, Expr *value, const char *zone) {
    const Type *type = value->type;
    if (is_constant(value)) return constant_as_text(c, value, zone);
    if (type_is_string(type)) return relabel(c, value, type_of(TYPE_STRING));
    if (type_is_enum(type)) return relabel(c, hold(c, value, HELD_TEXT), type_of(TYPE_STRING));
    if (type_is_time(type)) return time_text(c, value, zone);
    if (type->kind == TYPE_BOOL) return DEFINE(c, "if($0, 'true', 'false')", value);
    if (type->kind == TYPE_TUPLE) return members_text(c, value, "(", ",", ")");
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_MAP) return elements_text(c, value);
    if (type->kind == TYPE_AGGREGATE_STATE) return refuse(c, "An aggregate's state has no text in chshift");
    if (type->kind == TYPE_UNKNOWN) return refuse_unknown(c, value);
    if (type->kind == TYPE_DECIMAL && c->settings->output_format_decimal_trailing_zeros)
        return CALL(c, "toDecimalString", value, constant_integer(c, type->scale));
    return CALL(c, "__text", type->kind == TYPE_INTERVAL ? number_of(c, value) : value);
}

Expr *text_of(Compiler *c, Expr *value, const char *zone) {
    value = lower(c, value);
    return failed(c) ? value : lower(c, any_text(c, value, zone));
}
