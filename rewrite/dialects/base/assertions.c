/* Assertions on a backend that computes every branch for every row (Dialect.assertion). ClickHouse would not
 * have computed a branch that a row does not take, so an assertion there must hold for such a row too. The
 * printer keeps the conditions that it has passed, and each assertion gets them as alternatives. */
#include "rewrite/dialects/base/select.h"
#include "rewrite/lower/sql.h"

static bool ends_with(Str text, const char *end) {
    size_t length = strlen(end);
    return text.len >= length && memcmp(text.ptr + text.len - length, end, length) == 0;
}

void add_excuse(Emitter *e, const Buf *out, size_t start, ExcuseKind kind) {
    if (e->c->dialect->assertion)
        vec_push(e->c->arena, &e->excuses, (Excuse){out, start, out->len - start, kind});
}

void note_operand(Emitter *e, const Expr *sql, size_t index, const Buf *out, size_t start) {
    Str before = sql->sql.pieces[index], after = sql->sql.pieces[index + 1];
    bool starts_operand = !before.len || str_equal(before, after);
    bool is_searched_case = sql->sql.pieces[0].len >= 10 && !memcmp(sql->sql.pieces[0].ptr, "CASE WHEN ", 10);
    if (is_searched_case && ends_with(before, "WHEN ") && str_is(after, " THEN ")) {
        add_excuse(e, out, start, EXCUSE_UNLESS_TRUE);
    } else if (is_searched_case && str_is(before, " THEN ") && index &&
               ends_with(sql->sql.pieces[index - 1], "WHEN ")) {
        if (e->excuses.count)
            e->excuses.items[e->excuses.count - 1].kind =
                sql->args[index - 1]->type->nullable ? EXCUSE_IF_SURELY_TRUE : EXCUSE_IF_TRUE;
    } else if (starts_operand && (str_is(after, " AND ") || str_is(after, " OR "))) {
        add_excuse(e, out, start, after.ptr[1] == 'A' ? EXCUSE_IF_FALSE : EXCUSE_IF_TRUE);
    } else if (str_is(sql->sql.pieces[0], "coalesce(") && str_is(after, ", ") && (!index || starts_operand)) {
        add_excuse(e, out, start, EXCUSE_UNLESS_NULL);
    }
}

/* The assertions in an excuse are made where it stands. A copy of them would grow with each copy of that. */
static void copy_unchecked(Buf *out, const Excuse *excuse, Str assertion) {
    buf_reserve(out, excuse->length); /* the text may lie in `out` itself */
    const char *at = excuse->text->data + excuse->start, *end = at + excuse->length;
    char quote = 0;
    for (size_t skipped_depth = 0; at < end; at++) {
        if (!quote && !skipped_depth && (size_t)(end - at) > assertion.len &&
            !memcmp(at, assertion.ptr, assertion.len)) {
            buf_text(out, "true");
            at += assertion.len;
            skipped_depth = 1;
        }
        bool is_escape = quote == '\'' && *at == '\\';
        if (!skipped_depth) buf_append(out, at, 1U + is_escape);
        if (is_escape)
            at++;
        else if (quote ? *at == quote : *at == '\'' || *at == '`')
            quote = (char)(quote ? 0 : *at);
        else if (!quote && skipped_depth)
            skipped_depth = skipped_depth + (*at == '(') - (*at == ')');
    }
}

void print_excuses(Emitter *e, Buf *out, Str piece) {
    static const char *const around[][2] = {
        [EXCUSE_IF_TRUE] = {"", ""},
        [EXCUSE_IF_SURELY_TRUE] = {"coalesce(", ", false)"},
        [EXCUSE_IF_FALSE] = {"NOT (", ")"},
        [EXCUSE_UNLESS_TRUE] = {"NOT coalesce(", ", false)"},
        [EXCUSE_UNLESS_NULL] = {"(", ") IS NOT NULL"},
    };
    if (!starts_assertion(e->c->dialect, piece)) return;
    for (size_t i = e->first_excuse; i < e->excuses.count; i++) {
        const Excuse *excuse = &e->excuses.items[i];
        buf_text(out, around[excuse->kind][0]);
        copy_unchecked(out, excuse, str_of(e->c->dialect->assertion));
        buf_text(out, around[excuse->kind][1]);
        buf_text(out, " OR ");
    }
}
