#include "rewrite/dialects/ddl.h"

#include "rewrite/syntax/build.h"

const char *sql_name(Arena *arena, const Dialect *dialect, const char *name) {
    Buf out = {0};
    dialect->write_name(&out, name);
    return buf_finish(&out, arena);
}

const char *sql_text(Arena *arena, const Dialect *dialect, const char *text) {
    Buf out = {0};
    dialect->write_text(&out, str_of(text));
    return buf_finish(&out, arena);
}

const char *sql_table(Arena *arena, const Dialect *dialect, const Table *table) {
    Buf out = {0};
    dialect->write_name(&out, table->backend_schema);
    buf_byte(&out, '.');
    dialect->write_name(&out, table->backend_name);
    return buf_finish(&out, arena);
}

const char *sql_type(Arena *arena, const Dialect *dialect, const Type *part, Held held) {
    Buf out = {0};
    dialect->write_type(&out, part, held);
    return buf_finish(&out, arena);
}

const char *sql_list(Arena *arena, NameList items, const char *separator) {
    Buf out = {0};
    vec_each (item, items) {
        if (item != items.items) buf_text(&out, separator);
        buf_text(&out, *item);
    }
    return buf_finish(&out, arena);
}

const char *sql_fill(Arena *arena, const char *template, const char *const *args) {
    Buf out = {0};
    for (const char *at = template; *at; at++) {
        if (at[0] == '$' && at[1] >= '1' && at[1] <= '9')
            buf_text(&out, args[*++at - '1']);
        else
            buf_byte(&out, *at);
    }
    return buf_finish(&out, arena);
}

ColumnList key_columns(Arena *arena, const Table *table, AstList key) {
    ColumnList columns = {0};
    vec_each (item, key) {
        const TableColumn *only = NULL;
        size_t count = 0;
        vec_each (column, table->columns) {
            if (!column->parts || !ast_mentions(arena, *item, column->name)) continue;
            only = column;
            count++;
        }
        vec_each (known, columns) count += *known == only;
        if (count == 1) vec_push(arena, &columns, only);
    }
    return columns;
}
