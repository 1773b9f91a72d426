/* The rows of names and types that may open an input. */
#include "proto/formats/reader.h"

void scan_byte_order_mark(Scanner *s) {
    scan_accept_text(s, "\xEF\xBB\xBF");
}

static bool holds_strings(const Type *type) {
    for (size_t i = 0; type_is_container(type) && i < type->count; i++)
        if (holds_strings(type->items[i])) return true;
    return type_is_string(type);
}

void reader_skip_preamble(FormatReader *r, Scanner *s, uint64_t lines) {
    if (r->traits & WITH_NAMES || !holds_strings(r->header.items[0].type)) scan_byte_order_mark(s);
    for (; lines && !scan_at_end(s); lines--) {
        const char *end = memchr(s->at, '\n', scan_rest(s).len);
        s->at = end ? end + 1 : s->end;
    }
}

static bool use_names(FormatReader *r, NameList names, Error *error) {
    bool *is_named = arena_array(&r->arena, bool, r->header.count);
    r->place.fields = names.count;
    r->place.targets = arena_array(&r->arena, size_t, names.count);
    for (size_t i = 0; i < names.count; i++) {
        size_t *target = &r->place.targets[i];
        if (!reader_find_column(r, str_of(names.items[i]), i, target, error)) return false;
        if (*target == NO_COLUMN) continue;
        if (is_named[*target])
            return error_set(error, CH_INCORRECT_DATA, "Duplicate field found in the header: %s",
                             names.items[i]);
        is_named[*target] = true;
    }
    return true;
}

/* Zones do not change how a column is held. */
static bool is_same_type(const Type *a, const Type *b) {
    if (type_is_time(a) && a->kind == b->kind) return a->scale == b->scale && a->nullable == b->nullable;
    return type_equal(a, b);
}

bool reader_use_headings(FormatReader *r, NameList names, NameList types, Error *error) {
    if (names.count && r->settings->input_format_with_names_use_header && !use_names(r, names, error))
        return false;
    if (!types.count || !r->settings->input_format_with_types_use_header) return true;
    if (types.count != r->place.fields)
        return error_set(error, CH_INCORRECT_DATA,
                         "The number of data types differs from the number of column names");
    r->place.types = arena_array(&r->arena, const Type *, types.count);
    for (size_t i = 0; i < types.count; i++) {
        size_t target = r->place.targets[i];
        Error ignored = {0};
        const Type *given = r->place.types[i] = type_parse(&r->arena, str_of(types.items[i]), &ignored);
        if (target == NO_COLUMN || (given && is_same_type(given, r->header.items[target].type))) continue;
        return error_set(error, CH_INCORRECT_DATA, "Type of '%s' must be %s, not %s",
                         r->header.items[target].name, type_name(&r->arena, r->header.items[target].type),
                         types.items[i]);
    }
    return true;
}

/* All of the texts are columns, or all of the columns are among the texts. */
static bool are_names(FormatReader *r, NameList texts) {
    bool *is_named = arena_array(&r->arena, bool, r->header.count);
    size_t known = 0, named = 0;
    vec_each (text, texts) {
        size_t column = reader_column_named(r, str_of(*text), known);
        if (column == NO_COLUMN || !str_is(r->names[column], *text)) continue;
        known++;
        named += !is_named[column];
        is_named[column] = true;
    }
    return known == texts.count || named == r->header.count;
}

static bool are_types(FormatReader *r, NameList texts) {
    Error ignored = {0};
    vec_each (text, texts)
        if (!type_parse(&r->arena, str_of(*text), &ignored)) return false;
    return true;
}

/* Reads a row if it is a heading of the wanted kind. A row that may be cut short is left read, so that the
 * step runs again. */
static NameList detect(FormatReader *r, Scanner *s, HeadingReader read,
                       bool (*is_wanted)(FormatReader *, NameList)) {
    Error ignored = {0};
    Scanner attempt = {s->at, s->end, s->context, &ignored};
    NameList texts = {0};
    bool found = !scan_at_end(s) && read(r, &attempt, &texts) && is_wanted(r, texts);
    if (found || (scan_at_end(&attempt) && !r->has_all_input)) s->at = attempt.at;
    return found ? texts : (NameList){0};
}

bool reader_headings(FormatReader *r, Scanner *s, HeadingReader read, bool detects) {
    NameList names = {0}, types = {0};
    r->place.stage = IN_ROWS;
    if (r->traits & WITH_NAMES) {
        if (!scan_at_end(s) && !read(r, s, &names)) return false;
        if (r->traits & WITH_TYPES && !scan_at_end(s) && !read(r, s, &types)) return false;
    } else if (detects) {
        names = detect(r, s, read, are_names);
        if (names.count) types = detect(r, s, read, are_types);
    }
    return reader_use_headings(r, names, types, s->error);
}
