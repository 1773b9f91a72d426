#include "rewrite/lower/sql.h"

#include <ctype.h>

#include "core/ascii.h"
#include "rewrite/lower/lower.h"

/* ---- Precedence, read from the text itself ---- */

static Precedence word_precedence(Str word) {
    static const struct {
        char text[8];
        Precedence precedence;
    } words[] = {
        {"AS"},
        {"AND", BINDS_AND},
        {"OR", BINDS_OR},
        {"NOT", BINDS_NOT},
        {"IS", BINDS_COMPARISON},
        {"IN", BINDS_COMPARISON},
        {"WHEN"},
        {"THEN"},
        {"ELSE"},
        {"END"},
        {"CASE"},
        {"LIKE", BINDS_COMPARISON},
        {"REGEXP", BINDS_COMPARISON},
        {"DIV", BINDS_PRODUCT},
        {"BY"},
        {"SELECT"},
        {"WHERE"},
        {"ORDER"},
        {"DESC"},
        {"NULLS"},
        {"ROWS"},
        {"RANGE"},
    };
    char padded[sizeof words->text] = {0};
    if (word.len >= sizeof padded) return BINDS_ATOM;
    memcpy(padded, word.ptr, word.len);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (!memcmp(padded, words[i].text, sizeof padded)) return words[i].precedence;
    return BINDS_ATOM;
}

static Precedence token_precedence(Str token) {
    if (!token.len) return BINDS_ATOM;
    char first = token.ptr[0];
    if (first >= 'A' && first <= 'Z') return word_precedence(token);
    if (token.len > 1) {
        bool compares =
            str_is(token, "<=") || str_is(token, ">=") || str_is(token, "<>") || str_is(token, "<=>");
        return compares ? BINDS_COMPARISON : str_is(token, "->") ? BINDS_NOTHING : BINDS_ATOM;
    }
    if (first == '=' || first == '<' || first == '>') return BINDS_COMPARISON;
    if (first == '+' || first == '-') return BINDS_SUM;
    return first == '*' || first == '/' || first == '%' ? BINDS_PRODUCT : BINDS_ATOM;
}

static bool opens(char ch) {
    return ch == '(' || ch == '[';
}

static bool closes(char ch) {
    return ch == ')' || ch == ']';
}

static Precedence demand_of_text_before(Str text) {
    while (text.len && text.ptr[text.len - 1] == ' ') text.len--;
    if (!text.len || opens(text.ptr[text.len - 1]) || text.ptr[text.len - 1] == ',') return BINDS_NOTHING;
    size_t start = text.len;
    while (start && text.ptr[start - 1] != ' ' && text.ptr[start - 1] != '(') start--;
    Precedence precedence = token_precedence((Str){text.ptr + start, text.len - start});
    /* Operators group from the left, so an equal one on the right needs parentheses. */
    return precedence > BINDS_AND && precedence < BINDS_ATOM ? precedence + 1 : precedence;
}

static Precedence demand_of_text_after(Str text) {
    while (text.len && text.ptr[0] == ' ') text = (Str){text.ptr + 1, text.len - 1};
    if (!text.len || closes(text.ptr[0]) || text.ptr[0] == ',') return BINDS_NOTHING;
    size_t end = 0;
    while (end < text.len && text.ptr[end] != ' ' && text.ptr[end] != ')' && text.ptr[end] != ',') end++;
    Precedence precedence = token_precedence((Str){text.ptr, end});
    /* Comparisons do not chain, and NOT after an operand starts NOT IN or NOT LIKE. */
    return precedence == BINDS_COMPARISON || precedence == BINDS_NOT ? BINDS_UNKNOWN : precedence;
}

Precedence precedence_between(Str before, Str after) {
    Precedence left = demand_of_text_before(before), right = demand_of_text_after(after);
    Precedence demand = left > right ? left : right;
    return demand == BINDS_UNKNOWN ? BINDS_SUM : demand;
}

typedef struct {
    int depth;
    bool in_quotes, has_comparison;
    Precedence loosest;
} Scan;

static void scan_word(Scan *scan, Str word, bool is_first) {
    if (str_is(word, "CASE"))
        scan->depth++;
    else if (str_is(word, "END"))
        scan->depth--;
    if (scan->depth || str_is(word, "END") || str_is(word, "TIMESTAMP") || str_is(word, "INTERVAL")) return;
    Precedence precedence = token_precedence(word);
    if (precedence == BINDS_NOT && !is_first) precedence = BINDS_COMPARISON;
    if (precedence == BINDS_ATOM || precedence == BINDS_NOTHING) precedence = BINDS_UNKNOWN;
    if (precedence < scan->loosest) scan->loosest = precedence;
}

static bool ends_word(char ch) {
    return ch == ' ' || ch == ',' || ch == '\'' || opens(ch) || closes(ch);
}

static void scan_piece(Scan *scan, Str piece, bool is_first) {
    for (size_t i = 0; i < piece.len; i++) {
        char ch = piece.ptr[i];
        if (ch == '\'') scan->in_quotes = !scan->in_quotes;
        if (scan->in_quotes || ch == '\'' || ch == ' ' || ch == ',') continue;
        if (opens(ch))
            scan->depth++;
        else if (closes(ch))
            scan->depth--;
        else {
            size_t start = i;
            while (i + 1 < piece.len && !ends_word(piece.ptr[i + 1])) i++;
            Str word = {piece.ptr + start, i + 1 - start};
            bool is_call = i + 1 < piece.len && opens(piece.ptr[i + 1]) && is_letter(ch);
            if (!is_call && !is_digit(ch) && ch != '_') scan_word(scan, word, is_first && !start);
        }
    }
}

static Precedence precedence_of(const Str *pieces, size_t count) {
    Scan scan = {.loosest = BINDS_ATOM};
    for (size_t i = 0; i < count; i++) scan_piece(&scan, pieces[i], i == 0);
    return scan.loosest;
}

/* ---- Building ---- */

static void add_text(SqlBuilder *sql, Str text) {
    if (sql->pieces.count == sql->args.count) {
        vec_push(sql->c->arena, &sql->pieces, text);
        return;
    }
    Str *last = &sql->pieces.items[sql->pieces.count - 1];
    char *joined = arena_alloc(sql->c->arena, last->len + text.len);
    memcpy(mempcpy(joined, last->ptr, last->len), text.ptr, text.len);
    *last = (Str){joined, last->len + text.len};
}

void sql_add(SqlBuilder *sql, const char *text) {
    add_text(sql, str_of(text));
}

void sql_add_expr(SqlBuilder *sql, Expr *lowered) {
    if (sql->pieces.count == sql->args.count) add_text(sql, STR(""));
    vec_push(sql->c->arena, &sql->args, lowered);
}

const char *backend_type(Compiler *c, const Type *part, Held held) {
    Buf text = {0};
    c->dialect->write_type(&text, part, held ? held : stored_held(c, part));
    return buf_finish(&text, c->arena);
}

static Expr *in_form(Compiler *c, Expr *arg, Str form) {
    static const struct {
        const char *name;
        Held held;
    } forms[] = {{"bool", HELD_BOOL},       {"int", HELD_INT32},          {"bigint", HELD_INT64},
                 {"wide", HELD_WIDE},       {"real", HELD_FLOAT32},       {"float", HELD_FLOAT64},
                 {"decimal", HELD_DECIMAL}, {"text", HELD_TEXT},          {"bytes", HELD_BYTES},
                 {"date", HELD_DATE},       {"timestamp", HELD_TIMESTAMP}};
    arg = lower(c, arg);
    if (has_several_parts(arg->type))
        return refuse(c, "Function %s is not supported for %s", c->function, name_of_type(c, arg->type));
    if (!form.len) return hold_usual(c, arg);
    if (str_is(form, "raw")) return arg;
    if (str_is(form, "number")) return hold_integer(c, arg);
    if (str_is(form, "stored")) return hold_stored(c, arg);
    if (str_is(form, "element")) return to_element(c, arg);
    if (str_is(form, "key")) return order_key(c, arg);
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (str_is(form, forms[i].name)) return hold(c, arg, forms[i].held);
    return fail(c, CH_LOGICAL_ERROR, "A template has the unknown form %.*s", STR_ARG(form));
}

static const char *add_arguments(SqlBuilder *sql, const char *at, Expr *const *args, size_t count) {
    bool all = *at == '*';
    size_t first = all ? 0 : (size_t)(*at - '0'), end = all ? count : first + 1;
    Str form = {++at + 1, 0};
    while (*at == ':' && islower((unsigned char)form.ptr[form.len])) form.len++;
    if (end > count)
        fail(sql->c, CH_LOGICAL_ERROR, "A template for %s has no argument %zu", sql->c->function, first);
    for (size_t i = first; i < end && !failed(sql->c); i++) {
        if (i > first) sql_add(sql, ", ");
        sql_add_expr(sql, in_form(sql->c, args[i], form));
    }
    return form.len ? form.ptr + form.len : at;
}

static void add_row_order(SqlBuilder *sql) {
    const Aggregation *rows = sql->c->aggregation;
    if (!rows || (rows->over && !rows->reordered)) return;
    SortKeys order = lower_order(sql->c, rows->order);
    if (order.count) sql_add(sql, " ORDER BY ");
    sql_add_order(sql, order);
}

void sql_add_template(SqlBuilder *sql, const Type *type, Held held, const char *template, Expr *const *args,
                      size_t count) {
    for (const char *at = template; *at && !failed(sql->c);) {
        const char *dollar = strchrnul(at, '$');
        if (dollar > at) add_text(sql, (Str){at, (size_t)(dollar - at)});
        if (!*dollar) return;
        at = dollar + 1;
        if (*at == '$') {
            add_text(sql, (Str){at++, 1});
        } else if (is_digit(*at) || *at == '*') {
            at = add_arguments(sql, at, args, count);
        } else if (strncmp(at, "type", strlen("type")) == 0) {
            sql_add(sql, backend_type(sql->c, type, held));
            at += strlen("type");
        } else if (strncmp(at, "order", strlen("order")) == 0) {
            add_row_order(sql);
            at += strlen("order");
        } else {
            fail(sql->c, CH_LOGICAL_ERROR, "A template has an unknown placeholder: %s", template);
        }
    }
}

bool starts_assertion(const Dialect *dialect, Str piece) {
    size_t length = dialect->assertion ? strlen(dialect->assertion) : 0;
    return length && piece.len >= length &&
           !memcmp(piece.ptr + piece.len - length, dialect->assertion, length);
}

/* Pieces are short, and few have even the second letter. */
static bool has_text(Str piece, Str text) {
    return piece.len >= text.len && memchr(piece.ptr, text.ptr[1], piece.len) &&
           memmem(piece.ptr, piece.len, text.ptr, text.len);
}

Expr *sql_finish(SqlBuilder *sql, const Type *type, Held held) {
    Compiler *c = sql->c;
    if (failed(c)) return failure(c);
    if (sql->pieces.count == sql->args.count) add_text(sql, STR(""));
    Expr *expr = expr_new(c, EXPR_SQL, type, sql->args.items, sql->args.count);
    expr->sql.pieces = sql->pieces.items;
    expr->sql.precedence = precedence_of(sql->pieces.items, sql->pieces.count);
    expr->is_lowered = true;
    expr->held = held || type_is_integer(type) || type->kind == TYPE_INTERVAL ? held : stored_held(c, type);
    expr->range = held == HELD_BOOL ? (Range){0, 1} : type_range(type);
    if (held == HELD_INT64) expr->range = range_overlap(expr->range, (Range){INT64_MIN, INT64_MAX});
    expr->maybe_nan = type_is_float(part_scalar(type));

    uint64_t weight = 0;
    vec_each (piece, sql->pieces) {
        weight += piece->len;
        if (starts_assertion(c->dialect, *piece)) expr->has |= HAS_ASSERTION;
        if (has_text(*piece, STR("SELECT")) || has_text(*piece, STR(" -> "))) expr->has |= HAS_INNER_SCOPE;
    }
    vec_each (arg, sql->args) weight += (*arg)->weight;
    /* The backend runs a subquery anew for each copy. */
    if (expr->has & HAS_INNER_SCOPE && weight <= BINDING_WEIGHT) weight = BINDING_WEIGHT + 1;
    expr->weight = (uint32_t)(weight < INT32_MAX ? weight : INT32_MAX);
    return expr;
}

Expr *spell_with(Compiler *c, const Type *type, Held held, const char *template, Expr *const *args,
                 size_t count) {
    SqlBuilder sql = {c};
    sql_add_template(&sql, type, held, template, args, count);
    return sql_finish(&sql, type, held);
}

Expr *strict(Expr *sql) {
    if (sql->kind == EXPR_SQL) sql->sql.strict = true;
    return sql;
}
