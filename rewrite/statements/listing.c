#include "rewrite/statements/listing.h"

#include <inttypes.h>

Listing listing_new(Planner *pl, const char *structure) {
    return (Listing){
        pl, type_parse(pl->arena, str_of(arena_printf(pl->arena, "Tuple(%s)", structure)), pl->error)};
}

void listing_add_row(Listing *listing) {
    Arena *arena = listing->planner->arena;
    vec_push(arena, &listing->rows, arena_array(arena, const char *, listing->structure->count));
}

void listing_literal(Listing *listing, const char *column, const char *literal) {
    for (size_t i = 0; i < listing->structure->count; i++)
        if (strcmp(listing->structure->names[i], column) == 0)
            listing->rows.items[listing->rows.count - 1][i] = literal;
}

void listing_text(Listing *listing, const char *column, const char *text) {
    if (text) listing_literal(listing, column, quoted_string(listing->planner->arena, text));
}

void listing_number(Listing *listing, const char *column, uint64_t number) {
    listing_literal(listing, column, arena_printf(listing->planner->arena, "%" PRIu64, number));
}

static bool is_ever_set(const Listing *listing, size_t column) {
    vec_each (row, listing->rows)
        if ((*row)[column]) return true;
    return false;
}

static const char *default_literal(Planner *pl, const Type *type) {
    Buf out = {0};
    Value value = value_default(pl->arena, type);
    value_write(&out, type, &value, TEXT_QUOTED, &pl->plan->settings);
    return buf_finish(&out, pl->arena);
}

/* A column that no row sets is one constant, outside the rows. */
const char *listing_query(const Listing *listing, const bool *wanted) {
    Planner *pl = listing->planner;
    const Type *structure = listing->structure;
    const char **defaults = arena_array(pl->arena, const char *, structure->count);
    NameList results = {0}, listed = {0};
    for (size_t i = 0; i < structure->count; i++) {
        if (wanted && !wanted[i]) continue;
        const char *name = quoted_name(pl->arena, structure->names[i]);
        if (is_ever_set(listing, i)) {
            defaults[i] = default_literal(pl, structure->items[i]);
            vec_push(pl->arena, &listed,
                     arena_printf(pl->arena, "%s %s", name, type_name(pl->arena, structure->items[i])));
        } else {
            name = arena_printf(pl->arena, "%s AS %s",
                                expression_text(pl->arena, type_default(pl, structure->items[i])), name);
        }
        vec_push(pl->arena, &results, name);
    }
    Buf out = {0};
    buf_printf(&out, "SELECT %s FROM ", sql_list(pl->arena, results, ", "));
    if (!listed.count) {
        buf_printf(&out, "numbers(%zu)", listing->rows.count);
        return buf_finish(&out, pl->arena);
    }
    buf_printf(&out, "values(%s", quoted_string(pl->arena, sql_list(pl->arena, listed, ", ")));
    vec_each (row, listing->rows) {
        const char *separator = ", (";
        for (size_t i = 0; i < structure->count; i++) {
            if (!defaults[i]) continue;
            buf_text(&out, separator);
            buf_text(&out, (*row)[i] ? (*row)[i] : defaults[i]);
            separator = ", ";
        }
        buf_byte(&out, ')');
    }
    buf_byte(&out, ')');
    return buf_finish(&out, pl->arena);
}

bool plan_listing(const Listing *listing) {
    const AstQuery *query = query_from(listing->planner, "%s", listing_query(listing, NULL));
    return query && plan_query(listing->planner->compiler, query);
}
