#include "rewrite/syntax/printer.h"

static void put_type(Printer *p, const Type *type) {
    if (!p->style.multiline || !type_is_container(type) || type->function || type->nested)
        return type_write(&p->out, type);
    put(p, type->kind == TYPE_ARRAY ? "Array(" : type->kind == TYPE_MAP ? "Map(" : "Tuple(");
    p->indent += type->names != NULL;
    for (size_t i = 0; i < type->count; i++) {
        if (i) put(p, type->names ? "," : ", ");
        if (type->names) {
            put_break(p);
            buf_printf(&p->out, "%s ", quoted_name(p->arena, type->names[i]));
        }
        put_type(p, type->items[i]);
    }
    p->indent -= type->names != NULL;
    put(p, ")");
}

const char *type_text(Arena *arena, const Type *type, bool multiline) {
    Printer p = {.arena = arena, .style.multiline = multiline};
    put_type(&p, type);
    return buf_finish(&p.out, arena);
}

static void put_column(Printer *p, const Definition *d, const ColumnDefinition *column) {
    write_backquoted(&p->out, column->name);
    if (column->type) {
        put(p, " ");
        put_type(p, column->type);
    }
    bool is_expression = d->kind == OBJECT_DICTIONARY && column->kind == COLUMN_ALIAS;
    if (column->kind)
        buf_printf(&p->out, " %s", is_expression ? "EXPRESSION" : column_kind_name(column->kind));
    put_after(p, " ", column->expr);
    if (column->comment && *column->comment)
        buf_printf(&p->out, " COMMENT %s", quoted_string(p->arena, column->comment));
    if (column->codecs.count) buf_printf(&p->out, " CODEC(%s)", list_text(p->arena, column->codecs));
    put_after(p, " TTL ", column->ttl);
}

static void put_element(Printer *p, const TableElement *element) {
    static const char *const before[] = {"INDEX", "PROJECTION", "CONSTRAINT", "CONSTRAINT"};
    static const char *const after[] = {" ", "", " CHECK ", " ASSUME "};
    buf_printf(&p->out, "%s %s", before[element->kind], quoted_name(p->arena, element->name));
    if (element->kind == ELEMENT_PROJECTION) put_break(p);
    put_after(p, after[element->kind], element->expr);
    put_after(p, " TYPE ", element->index_type);
    put_after(p, " GRANULARITY ", element->granularity);
}

static void put_structure(Printer *p, const Definition *d) {
    put_break(p);
    put(p, "(");
    p->indent++;
    vec_each (column, d->columns) {
        if (column == d->columns.items) {
            put_soft_break(p);
        } else {
            put(p, ",");
            put_break(p);
        }
        put_column(p, d, column);
    }
    vec_each (element, d->elements) {
        put(p, ",");
        put_break(p);
        put_element(p, element);
    }
    p->indent--;
    put_soft_break(p);
    put(p, ")");
}

static void put_storage(Printer *p, const Definition *d) {
    put(p, d->engine);
    if (d->engine_args.count) buf_printf(&p->out, "(%s)", list_text(p->arena, d->engine_args));
    put_clause(p, "PARTITION BY ", d->partition_by);
    put_clause(p, "PRIMARY KEY ", d->primary_key);
    put_clause(p, "ORDER BY ", d->order_by);
    put_clause(p, "SAMPLE BY ", d->sample_by);
    vec_each (rule, d->ttl) {
        if (rule == d->ttl.items)
            put_clause(p, "TTL ", rule->time);
        else
            put_after(p, ", ", rule->time);
        if (rule->other_action) buf_printf(&p->out, " %s", rule->other_action);
        put_after(p, " WHERE ", rule->where);
    }
    put_settings(p, d->settings);
}

const char *storage_text(Arena *arena, const Definition *definition) {
    Printer p = {.arena = arena};
    if (definition->engine) put_storage(&p, definition);
    return buf_finish(&p.out, arena);
}

static void put_dictionary_clause(Printer *p, const char *keyword, const DictionaryClause *clause) {
    if (!clause->name) return;
    put_break(p);
    buf_printf(&p->out, "%s(%s(", keyword, quoted_name(p->arena, clause->name));
    vec_each (option, clause->options) {
        const char *key = (*option)->alias;
        buf_printf(&p->out, "%s%s", option == clause->options.items ? "" : " ",
                   strcmp(key, "TABLE") == 0 ? key : quoted_name(p->arena, key));
        put_after(p, " ", ast_aliased(p->arena, *option, NULL));
    }
    put(p, "))");
}

static void put_dictionary(Printer *p, const Definition *d) {
    put_break(p);
    put(p, "PRIMARY KEY ");
    put_list(p, key_items(p->arena, d->primary_key));
    put_dictionary_clause(p, "SOURCE", &d->source);
    put_clause(p, "LIFETIME(MIN ", d->lifetime_min);
    put_after(p, " MAX ", d->lifetime_max);
    if (d->lifetime_max) put(p, ")");
    put_dictionary_clause(p, "LAYOUT", &d->layout);
}

const char *definition_text(Arena *arena, const Definition *d, PrintStyle style) {
    static const char *const kinds[] = {"TABLE", "VIEW", "MATERIALIZED VIEW", "DICTIONARY", "DATABASE"};
    Printer printer = {.arena = arena, .style = style}, *p = &printer;
    buf_printf(&p->out, "CREATE %s%s ", d->temporary ? "TEMPORARY " : "", kinds[d->kind]);
    put_table_name(p, d->temporary ? NULL : d->name.database, d->name.name);
    if (d->target.name) put(p, " TO ");
    put_table_name(p, d->target.database, d->target.name);
    if (d->columns.count) put_structure(p, d);
    if (d->kind == OBJECT_DICTIONARY) {
        put_dictionary(p, d);
    } else if (d->engine) {
        put_break(p);
        put(p, "ENGINE = ");
        put_storage(p, d);
    }
    if (d->comment && *d->comment) put_clause(p, "COMMENT ", ast_string(arena, str_of(d->comment)));
    if (d->query) {
        put_break(p);
        put(p, "AS ");
        put_query(p, d->query);
    }
    return buf_finish(&p->out, arena);
}
