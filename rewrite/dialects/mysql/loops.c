/* Passes over arrays on StarRocks and Doris, which have lambdas. */
#include "rewrite/dialects/mysql/mysql.h"

static Expr *map_over(Compiler *c, const Comprehension *loop, const char *positions, Expr *value) {
    Buf names = {0};
    bool has_several = loop->locals.count > 1 || loop->reads_index;
    buf_text(&names, has_several ? "array_map((" : "array_map(");
    vec_each (name, loop->locals) buf_printf(&names, "%s%s", name == loop->locals.items ? "" : ", ", *name);
    if (loop->reads_index) buf_printf(&names, ", %s", loop->index);
    buf_text(&names, has_several ? ") -> " : " -> ");

    SqlBuilder sql = {c};
    sql_add(&sql, buf_finish(&names, c->arena));
    sql_add_expr(&sql, value);
    vec_each (array, loop->arrays) sql_add_template(&sql, NULL, HELD_NONE, ", $0:raw", array, 1);
    if (loop->reads_index) sql_add_template(&sql, NULL, HELD_NONE, positions, loop->arrays.items, 1);
    sql_add(&sql, ")");
    return sql_finish(&sql, type_array(c->arena, value->type), value->held);
}

static Expr *kept(Compiler *c, const Comprehension *loop, const char *positions, Expr *value) {
    Expr *array = map_over(c, loop, positions, value);
    if (!loop->keep) return array;
    return SPELL(c, array->type, array->held, "array_filter($0:raw, $1:raw)", array,
                 map_over(c, loop, positions, loop->keep));
}

Expr *mysql_comprehend(Compiler *c, const Comprehension *loop, const char *positions, bool sorts_by_several) {
    Expr *array = kept(c, loop, positions, loop->value);
    if (!loop->order.count) return relabel(c, array, loop->type);
    ExprList args = {0};
    vec_push(c->arena, &args, array);
    vec_each (key, loop->order) {
        if (key->direction.descending || key->expr->type->nullable || (args.count > 1 && !sorts_by_several))
            return refuse(c, "Function %s cannot sort by these keys on %s", c->function, c->dialect->title);
        vec_push(c->arena, &args, kept(c, loop, positions, key->expr));
    }
    return spell_with(c, loop->type, HELD_NONE, "array_sortby($*:raw)", args.items, args.count);
}

const char *mysql_bound_name(Arena *arena, const char *name) {
    (void)arena;
    return name;
}
