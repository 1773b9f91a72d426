/* Computing a heavy operand once. Expressions share nodes, and SQL would repeat each of them, doubling at
 * every level. A shared node is bound at its dominator: the lowest node through which all its uses pass. */
#include "rewrite/dialects/base/select.h"
#include "rewrite/lower/sql.h"

/* Past this, growth matters more than computing something that a CASE would have skipped. */
enum { ALWAYS_BIND_WEIGHT = 20000 };
/* Below this, a backend that computes a repeated operand once is better off without a binding. */
enum { SHARED_WEIGHT = 2000 };

typedef struct Use {
    Expr *expr;
    struct Use *dominator;
    unsigned depth, count;
    bool is_certain; /* computed whenever its dominator is */
    bool in_loop;    /* a loop that it does not depend on would compute it for each element */
    bool is_bound;
    size_t length; /* about that of its SQL, in which what is bound has only a name */
    ExprList bindings;
} Use;

typedef VEC(Use *) Uses;

static bool is_heavy(const Expr *expr) {
    return expr->weight > BINDING_WEIGHT && !expr->bound_as;
}

/* Arguments come before what uses them. */
static void collect(Emitter *e, Expr *expr, Uses *uses) {
    if (!is_heavy(expr) || expr->stamp == e->stamp) return;
    Use *use = arena_new(e->c->arena, Use);
    use->expr = expr;
    expr->stamp = e->stamp;
    expr->note = use;
    for (size_t i = 0; i < expr->count; i++) collect(e, expr->args[i], uses);
    vec_push(e->c->arena, uses, use);
}

static bool starts_branch(Str piece) {
    static const char *const words[] = {" THEN ", " AND ", " OR "};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (piece.len >= strlen(words[i]) && memmem(piece.ptr, piece.len, words[i], strlen(words[i])))
            return true;
    return false;
}

static bool has_deeper_loop(const Expr *a, const Expr *b) {
    return a->loops > b->loops && (a->loops ^ b->loops) > b->loops;
}

static Use *climb(Use *use, bool *is_certain) {
    *is_certain &= use->is_certain;
    return use->dominator;
}

static void add_use(Use *use, Use *parent, bool is_certain) {
    use->in_loop |= has_deeper_loop(parent->expr, use->expr);
    while (parent->dominator && has_deeper_loop(parent->expr, use->expr)) parent = climb(parent, &is_certain);
    Use *other = use->count++ ? use->dominator : parent;
    while (other != parent) {
        if (other->depth > parent->depth)
            other = climb(other, &use->is_certain);
        else
            parent = climb(parent, &is_certain);
    }
    use->dominator = parent;
    use->depth = parent->depth + 1;
    use->is_certain |= is_certain;
}

static bool is_worth_binding(const Dialect *dialect, const Use *use) {
    const Expr *expr = use->expr;
    if (!dialect->write_binding) return false;
    /* Each copy of an assertion repeats the conditions before it, which may hold copies too. */
    bool is_short = expr->weight < SHARED_WEIGHT && !(expr->has & HAS_ASSERTION && use->count > 2);
    if (dialect->shares_operands && (is_constant(expr) || is_short) && !(expr->has & HAS_VOLATILE))
        return false;
    if (!use->dominator || (use->count < 2 && !use->in_loop) || expr->loops & ~use->dominator->expr->loops)
        return false;
    if (!dialect->has_lateral && use->dominator->expr->has & HAS_SUBQUERY) return false; /* not in a lambda */
    if (expr->kind == EXPR_SUBQUERY && expr->subquery.kind == SUBQUERY_SET) return false;
    bool is_harmless = dialect->assertion && !(expr->has & HAS_ASSERTION); /* it is computed in any case */
    return is_harmless || use->is_certain || expr->has & HAS_VOLATILE || use->length > ALWAYS_BIND_WEIGHT;
}

static size_t printed_length(const Expr *expr) {
    size_t length = 0;
    for (size_t i = 0; expr->kind == EXPR_SQL && i <= expr->count; i++) length += expr->sql.pieces[i].len;
    for (size_t i = 0; i < expr->count; i++) {
        const Use *use = is_heavy(expr->args[i]) ? expr->args[i]->note : NULL;
        length += !use ? expr->args[i]->weight : use->is_bound ? 1 : use->length;
    }
    return expr->kind == EXPR_SQL ? length : expr->weight;
}

void plan_bindings(Emitter *e, Expr *root) {
    e->stamp = ++e->c->serial;
    if (!is_heavy(root)) return;
    Uses uses = {0};
    collect(e, root, &uses);
    for (size_t n = uses.count; n--;) {
        const Expr *expr = uses.items[n]->expr;
        bool is_certain = true;
        for (size_t i = 0; i < expr->count; i++) {
            if (is_certain && expr->kind == EXPR_SQL && starts_branch(expr->sql.pieces[i]))
                is_certain = false;
            if (is_heavy(expr->args[i])) add_use(expr->args[i]->note, uses.items[n], is_certain);
        }
    }
    vec_each (use, uses) {
        (*use)->length = printed_length((*use)->expr);
        (*use)->is_bound = is_worth_binding(e->c->dialect, *use);
        if ((*use)->is_bound) vec_push(e->c->arena, &(*use)->dominator->bindings, (*use)->expr);
    }
}

ExprList bindings_at(const Emitter *e, const Expr *expr) {
    return expr->stamp == e->stamp ? ((const Use *)expr->note)->bindings : (ExprList){0};
}
