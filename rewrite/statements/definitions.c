/* Checking a table's definition as ClickHouse does, and filling in what it leaves out. */
#include "rewrite/catalog/engines.h"
#include "rewrite/statements/planner.h"

static bool can_be_stored(const Type *type) {
    if (type->kind == TYPE_NOTHING || type->kind == TYPE_INTERVAL) return false;
    for (size_t i = 0; type_is_container(type) && type->kind != TYPE_AGGREGATE_STATE && i < type->count; i++)
        if (!can_be_stored(type->items[i])) return false;
    return true;
}

static bool reads_untyped_column(Planner *pl, const Definition *d, const Ast *expr) {
    vec_each (column, d->columns)
        if (!column->type && ast_mentions(pl->arena, expr, column->name)) return true;
    return false;
}

static const Type *type_among_typed(Planner *pl, const Definition *d, const Ast *expr) {
    Table *typed = arena_new(pl->arena, Table);
    *typed = (Table){d->name.database, d->name.name, .definition = d};
    vec_each (column, d->columns)
        if (column->type)
            table_add_column(pl->arena, pl->catalog, typed,
                             &(ColumnDefinition){.name = column->name, .type = column->type});
    return expression_type(pl->compiler, bind_table(pl, typed, typed->name), expr);
}

static bool infer_types(Planner *pl, Definition *d) {
    for (bool progressed = true; progressed;) {
        progressed = false;
        vec_each (column, d->columns) {
            if (column->type || !column->expr || reads_untyped_column(pl, d, column->expr)) continue;
            if (!(column->type = type_among_typed(pl, d, column->expr))) return false;
            progressed = true;
        }
    }
    vec_each (column, d->columns)
        if (!column->type)
            return reject(pl, column->position, CH_CYCLIC_ALIASES, "The type of column %s depends on itself",
                          column->name);
    return true;
}

/* ClickHouse writes out the default level or width of a codec. */
static Ast *complete_codec(Planner *pl, Ast *codec, const Type *type) {
    const char *name = ast_dotted_name(pl->arena, codec);
    if (!name) return codec;
    if (strcmp(name, "ZSTD") == 0 || strcmp(name, "LZ4HC") == 0)
        return ast_call(pl->arena, name, ast_integer(pl->arena, *name == 'Z'));
    while (type->kind == TYPE_ARRAY) type = type->items[0];
    if ((strcmp(name, "Delta") == 0 || strcmp(name, "Gorilla") == 0) && type_width(type))
        return ast_call(pl->arena, name, ast_integer(pl->arena, type_width(type)));
    return codec;
}

/* A default is computed for sessions in any database, so it names its dictionaries in full. */
static void qualify_dictionaries(Planner *pl, Ast *expr) {
    if (expr && expr->kind == AST_LAMBDA) qualify_dictionaries(pl, expr->lambda.body);
    if (!expr || expr->kind != AST_CALL || !expr->call.args.count) return;
    vec_each (arg, expr->call.args) qualify_dictionaries(pl, *arg);
    if (strncmp(expr->call.name, "dictGet", strlen("dictGet")) != 0 &&
        strcmp(expr->call.name, "dictHas") != 0)
        return;
    Ast **first = expr->call.args.items;
    const char *name =
        ast_is_string(*first) ? name_argument(*first, NULL) : ast_dotted_name(pl->arena, *first);
    if (!name) return;
    if (!strchr(name, '.')) name = arena_printf(pl->arena, "%s.%s", pl->request->database, name);
    *first = ast_string(pl->arena, str_of(name));
}

bool complete_columns(Planner *pl, Definition *d) {
    vec_each (column, d->columns) qualify_dictionaries(pl, column->expr);
    if (!infer_types(pl, d)) return false;
    if (pl->plan->settings.flatten_nested) flatten_nested(pl->arena, &d->columns);
    bool has_stored = false;
    vec_each (column, d->columns) {
        if (definition_column(d, column->name) != column)
            return reject(pl, column->position, CH_ILLEGAL_COLUMN,
                          "Cannot add column %s: column with this name already exists", column->name);
        if (!can_be_stored(column->type))
            return reject(pl, column->position, CH_DATA_TYPE_CANNOT_BE_USED_IN_TABLES,
                          "Data type %s of column '%s' cannot be used in tables",
                          type_name(pl->arena, column->type), column->name);
        vec_each (codec, column->codecs)
            if (complete_codec(pl, *codec, column->type) != *codec)
                *codec = complete_codec(pl, *codec, column->type);
        has_stored |= column->kind != COLUMN_ALIAS && column->kind != COLUMN_EPHEMERAL;
    }
    return has_stored || reject(pl, d->name.position,
                                d->columns.count ? CH_EMPTY_LIST_OF_COLUMNS_PASSED : CH_INCORRECT_QUERY,
                                "A table needs a list of columns, or AS");
}

typedef struct {
    const Definition *definition;
    const char *unknown;
} NameCheck;

static bool starts_name(const char *start, const char *name) {
    size_t length = strlen(start);
    return strncmp(start, name, length) == 0 && (!name[length] || name[length] == '.');
}

static Ast *check_name(void *context, const char *name) {
    NameCheck *check = context;
    vec_each (column, check->definition->columns)
        if (starts_name(column->name, name) || starts_name(name, column->name)) return NULL;
    if (strncasecmp(name, "current_", strlen("current_")) != 0)
        check->unknown = name; /* CURRENT_DATE is a call */
    return NULL;
}

/* Only names are checked. A key may use a function that the backend lacks, since nothing may ever compute it.
 */
static bool check_names(Planner *pl, const Definition *d, const Ast *expr) {
    NameCheck check = {d};
    ast_replace_names(pl->arena, expr, check_name, &check);
    return !check.unknown ||
           reject(pl, expr->position, CH_UNKNOWN_IDENTIFIER, "Missing columns: '%s' while processing: '%s'",
                  check.unknown, expression_text(pl->arena, expr));
}

static bool check_key(Planner *pl, const Definition *d, Ast *key) {
    const char *allowed = definition_setting(d, "allow_nullable_key");
    AstList items = key_items(pl->arena, key);
    vec_each (item, items) {
        const char *name = ast_dotted_name(pl->arena, *item);
        const ColumnDefinition *column = name ? definition_column(d, name) : NULL;
        if (column && column->type->nullable &&
            (!allowed || strcmp(allowed, "0") == 0 || strcmp(allowed, "false") == 0))
            return reject(
                pl, (*item)->position, CH_ILLEGAL_COLUMN,
                "A key contains the nullable column %s, but the setting `allow_nullable_key` is disabled",
                name);
    }
    return check_names(pl, d, key);
}

bool check_references(Planner *pl, const Definition *d) {
    bool ok = check_key(pl, d, d->order_by) && check_key(pl, d, d->primary_key) &&
              check_key(pl, d, d->partition_by) && check_names(pl, d, d->sample_by);
    vec_each (column, d->columns)
        ok = ok && (d->kind == OBJECT_DICTIONARY || check_names(pl, d, column->expr)) &&
             check_names(pl, d, column->ttl);
    vec_each (rule, d->ttl) ok = ok && check_names(pl, d, rule->time) && check_names(pl, d, rule->where);
    vec_each (element, d->elements)
        ok = ok && (element->kind != ELEMENT_INDEX || check_names(pl, d, element->expr));
    return ok;
}

/* Takes away each column whose default reads only those already taken. What is left is a cycle. */
static bool check_no_cycle(Planner *pl, const Definition *d) {
    Definition *rest = definition_copy(pl->arena, d);
    vec_each (column, rest->columns) column->type = NULL;
    for (bool progressed = true; progressed;) {
        progressed = false;
        vec_each (column, rest->columns) {
            if (column->type || (column->expr && reads_untyped_column(pl, rest, column->expr))) continue;
            column->type = type_of(TYPE_NOTHING);
            progressed = true;
        }
    }
    vec_each (column, rest->columns)
        if (!column->type)
            return reject(pl, column->position, CH_CYCLIC_ALIASES, "The value of column %s depends on itself",
                          column->name);
    return true;
}

/* NULL with no error for what only this backend cannot compute: that is refused if it is ever needed. */
static const Type *checked_type(Planner *pl, const Definition *d, const Ast *expr) {
    const Type *type = expr && !pl->error->code ? type_among_typed(pl, d, expr) : NULL;
    ErrorCode code = pl->error->code;
    if (code != CH_UNKNOWN_FUNCTION && code != CH_BAD_TTL_EXPRESSION) *pl->error = (Error){0};
    return type;
}

static void check_expiry(Planner *pl, const Definition *d, const Ast *time) {
    const Type *type = checked_type(pl, d, time);
    if (type && !type_is_date(type) && !type_is_time(type))
        reject(pl, time->position, CH_BAD_TTL_EXPRESSION,
               "A TTL must be a date or a time, but this has type %s", type_name(pl->arena, type));
}

static bool check_engine_column(Planner *pl, const Definition *d, Merging merging, size_t index) {
    const Ast *arg = engine_own_args(d).items[index];
    const char *name = ast_dotted_name(pl->arena, arg);
    const ColumnDefinition *column = name ? definition_column(d, name) : NULL;
    if (!column)
        return reject(pl, arg->position, CH_BAD_ARGUMENTS, "An argument of %s must name a column", d->engine);
    const Type *type = column->type;
    bool is_version = index == (merging == MERGING_REPLACING ? 0 : 1);
    const char *flag_type = merging == MERGING_REPLACING ? "UInt8" : "Int8";
    bool fits = is_version ? type_is_integer(type) || type_is_date(type) || type_is_time(type)
                           : type_is_integer(type) && type_width(type) == 1 &&
                                 type_is_unsigned(type) == (*flag_type == 'U');
    return (fits && !type->nullable) ||
           reject(pl, arg->position, CH_BAD_TYPE_OF_FIELD, "The column %s of %s must be %s", name, d->engine,
                  is_version ? "an integer, a date or a time" : flag_type);
}

bool check_expressions(Planner *pl, const Definition *d) {
    if (!check_no_cycle(pl, d)) return false;
    vec_each (column, d->columns) {
        checked_type(pl, d, column->expr);
        check_expiry(pl, d, column->ttl);
    }
    vec_each (rule, d->ttl) check_expiry(pl, d, rule->time);
    if (pl->error->code) return false;
    Merging merging = engine_find(d->engine)->merging;
    for (size_t i = 0; merging && !lists_folded_columns(merging) && i < engine_own_args(d).count; i++)
        if (!check_engine_column(pl, d, merging, i)) return false;
    return true;
}

static bool check_merging_columns(Planner *pl, const Definition *d, AstList args) {
    vec_each (arg, args) {
        AstList names = key_items(pl->arena, *arg);
        vec_each (item, names) {
            const char *name = ast_dotted_name(pl->arena, *item);
            if (!name)
                return reject(pl, (*item)->position, CH_BAD_ARGUMENTS,
                              "The arguments of %s must be names of columns", d->engine);
            NameCheck check = {d};
            check_name(&check, name);
            if (check.unknown)
                return reject(pl, (*item)->position, CH_NO_SUCH_COLUMN_IN_TABLE,
                              "Column %s does not exist in table declaration", name);
        }
    }
    return true;
}

static bool complete_merge_tree(Planner *pl, Definition *d) {
    if (!d->order_by)
        d->order_by = d->primary_key ? d->primary_key : ast_call_list(pl->arena, "tuple", (AstList){0});
    AstList primary = key_items(pl->arena, d->primary_key), sorting = key_items(pl->arena, d->order_by);
    for (size_t i = 0; i < primary.count; i++)
        if (i >= sorting.count || strcmp(expression_text(pl->arena, primary.items[i]),
                                         expression_text(pl->arena, sorting.items[i])) != 0)
            return reject(pl, d->primary_key->position, CH_BAD_ARGUMENTS,
                          "Primary key must be a prefix of the sorting key");
    if (!definition_setting(d, "index_granularity"))
        vec_push(pl->arena, &d->settings, (SettingChange){"index_granularity", "8192"});
    return check_merging_columns(pl, d, engine_own_args(d));
}

/* The current database is written out, since the definition outlives the session. */
static bool complete_reference(Planner *pl, Definition *d, const Engine *engine) {
    for (size_t i = 0; i < engine->database_arg + 2; i++) {
        Ast **arg = &d->engine_args.items[i];
        const char *name = name_argument(*arg, pl->request->database);
        if (name)
            *arg = ast_string(pl->arena, str_of(name));
        else if (engine->kind == ENGINE_ALIAS)
            return reject(pl, (*arg)->position, CH_BAD_ARGUMENTS, "This argument of %s must be a name",
                          d->engine);
    }
    return true;
}

bool complete_engine(Planner *pl, Definition *d) {
    if (!d->engine) d->engine = d->temporary ? "Memory" : pl->plan->settings.default_table_engine;
    const Engine *engine = engine_find(d->engine);
    if (!engine)
        return reject(pl, d->name.position, CH_UNKNOWN_STORAGE, "Unknown table engine %s", d->engine);
    if (engine->kind == ENGINE_UNSUPPORTED) return true; /* the table's `problem` says so */
    size_t count = engine_own_args(d).count;
    if (count < engine->args_min || count > engine->args_max)
        return reject(pl, d->name.position, CH_NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                      "The engine %s takes from %zu to %zu arguments", d->engine, engine->args_min,
                      engine->args_max);
    if (engine->merging && !pl->ddl->has_sequence)
        return refuse_for_backend(pl, "its merging engine needs the order of insertion");
    if (engine->kind == ENGINE_MERGE_TREE) return complete_merge_tree(pl, d);
    if (d->order_by || d->primary_key || d->partition_by || d->sample_by || d->ttl.count)
        return reject(
            pl, d->name.position, CH_BAD_ARGUMENTS,
            "Engine %s doesn't support PARTITION_BY, PRIMARY_KEY, ORDER_BY, SAMPLE_BY or TTL clauses",
            d->engine);
    return (engine->kind != ENGINE_ALIAS && engine->kind != ENGINE_MERGE) ||
           complete_reference(pl, d, engine);
}
