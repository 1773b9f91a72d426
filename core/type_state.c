/* What an aggregate state holds. This is a stored format.
 *
 * A *summary* is the number of rows, then the value so far, then for argMin and argMax its key.
 * Any other function keeps its input: an array for each argument. */
#include "core/layout.h"

static const char *const summaries[] = {
    [STATE_COUNT] = "count",      [STATE_SUM] = "sum",        [STATE_AVG] = "avg",
    [STATE_MIN] = "min",          [STATE_MAX] = "max",        [STATE_ANY] = "any",
    [STATE_ANY_LAST] = "anyLast", [STATE_ARG_MIN] = "argMin", [STATE_ARG_MAX] = "argMax",
};

const char *state_function(StateKind kind) {
    return summaries[kind];
}

StateKind state_kind(const char *function, bool *has_condition) {
    Str name = {function, strcspn(function, "(")};
    *has_condition = name.len > 2 && memcmp(name.ptr + name.len - 2, "If", 2) == 0;
    if (*has_condition) name.len -= 2;
    for (size_t kind = STATE_COUNT; kind < COUNT_OF(summaries); kind++)
        if (str_is_nocase(name, summaries[kind])) return (StateKind)kind;
    return STATE_INPUT;
}

const Type *type_of_sum(Arena *arena, const Type *type) {
    if (type->kind == TYPE_DECIMAL) return type_decimal(arena, type->precision <= 38 ? 38 : 76, type->scale);
    if (type_is_float(type)) return type_of(TYPE_FLOAT64);
    return type_integer(!type_is_unsigned(type), type_width(type) > 8 ? type_width(type) : 8);
}

const Type *type_state(Arena *arena, const char *function, size_t count, const Type *const *arguments) {
    bool has_condition = false;
    StateKind kind = state_kind(function, &has_condition);
    TypeList items = {0};
    if (kind != STATE_INPUT) vec_push(arena, &items, type_of(TYPE_UINT64));
    for (size_t i = 0; i + has_condition < count && kind != STATE_COUNT; i++) {
        const Type *type = type_plain(arena, arguments[i]);
        if (kind == STATE_INPUT)
            type = type_array(arena, type);
        else if (kind == STATE_SUM || kind == STATE_AVG)
            type = type_of_sum(arena, type);
        vec_push(arena, &items, type_with_nullable(arena, type, false));
    }
    Type state = {TYPE_AGGREGATE_STATE, .count = items.count, .items = items.items, .function = function,
                  .arguments = type_tuple(arena, count, arguments, NULL)};
    return arena_copy(arena, &state, sizeof state);
}
