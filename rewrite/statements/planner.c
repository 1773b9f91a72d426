/* Building a plan's steps, and keeping the store in step with them. */
#include "rewrite/statements/planner.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/utf8.h"

bool reject(Planner *pl, Position position, ErrorCode code, const char *format, ...) {
    va_list args;
    va_start(args, format);
    error_vset(pl->error, position, code, format, args);
    va_end(args);
    return false;
}

bool refuse_for_backend(Planner *pl, const char *advice) {
    return reject(pl, 1, CH_NOT_IMPLEMENTED, "This %s is not supported on %s: %s", pl->doing,
                  pl->dialect->title, advice);
}

ParseOptions parse_options(Planner *pl) {
    return (ParseOptions){pl->arena, pl->error, &pl->plan->settings, pl->request->parameters};
}

AstQuery *query_from(Planner *pl, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *text = arena_vprintf(pl->arena, format, args);
    va_end(args);
    ParseOptions options = parse_options(pl);
    vec_push(pl->arena, &pl->texts, text);
    return parse_query_text(str_of(text), &options);
}

Compiler *new_compiler(Planner *pl) {
    Compiler *compiler = compiler_new(pl->rewriter, pl->request, pl->plan, pl->arena, pl->error);
    compiler_find_tables_with(compiler, find_for_query, pl);
    return compiler;
}

bool apply_settings(Planner *pl, SettingChanges changes) {
    vec_each (change, changes)
        if (strncmp(change->name, "param_", strlen("param_")) != 0 &&
            !settings_apply(&pl->plan->settings, pl->arena, change, pl->error))
            return false;
    return true;
}

const char *name_sql(Planner *pl, const char *name) {
    return sql_name(pl->arena, pl->dialect, name);
}

const char *text_sql(Planner *pl, const char *text) {
    return sql_text(pl->arena, pl->dialect, text);
}

const char *table_sql(Planner *pl, const Table *table) {
    return sql_table(pl->arena, pl->dialect, table);
}

const char *table_title(Planner *pl, const Table *table) {
    return qualified_name(pl->arena, table->database, table->name);
}

void add_sql(Planner *pl, const char *sql) {
    vec_push(pl->arena, &pl->plan->steps, (Step){STEP_EXECUTE, sql});
}

void note_target(Planner *pl, const Table *table) {
    pl->plan->steps.items[pl->plan->steps.count - 1].is_scratch = table->is_stage;
}

bool add_filled(Planner *pl, const char *template, size_t count, const char *const *args) {
    for (size_t i = 0; i < count; i++)
        if (!args[i]) return false;
    if (!template) return refuse_for_backend(pl, "make the change in the backend itself");
    add_sql(pl, sql_fill(pl->arena, template, args));
    return true;
}

bool add_create_table(Planner *pl, const Table *table, Lifetime lifetime) {
    if (table->problem)
        return reject(pl, 1, CH_NOT_IMPLEMENTED, "Cannot create %s: %s", table_title(pl, table),
                      table->problem);
    if (pl->ddl->lacks_default_schema && strcmp(table->backend_schema, pl->ddl->default_schema) == 0) {
        const char *schema = name_sql(pl, table->backend_schema);
        vec_push(
            pl->arena, &pl->plan->steps,
            (Step){STEP_EXECUTE, sql_fill(pl->arena, pl->ddl->create_schema, &schema), .is_scratch = true});
    }
    NameList statements = pl->ddl->create_table(pl->arena, pl->dialect, table, lifetime);
    vec_each (sql, statements) add_sql(pl, *sql);
    note_target(pl, table);
    return true;
}

static void add_lock(Planner *pl, const char *database, const char *name, bool exclusive) {
    int64_t key = (int64_t)(name_hash(qualified_name(pl->arena, database, name)) >> 1);
    vec_each (lock, pl->locks) {
        if (lock->key != key) continue;
        lock->exclusive |= exclusive;
        return;
    }
    vec_push(pl->arena, &pl->locks, (ObjectLock){key, exclusive});
    if (name) add_lock(pl, database, NULL, false);
}

void will_write(Planner *pl, const char *database, const char *name) {
    add_lock(pl, database, name, false);
    vec_each (known, pl->plan->writes)
        if (strcmp(known->database, database) == 0 &&
            strcmp(known->name ? known->name : "", name ? name : "") == 0)
            return;
    vec_push(pl->arena, &pl->plan->writes, (PlanTable){database, name});
}

void will_redefine(Planner *pl, const char *database, const char *name) {
    require_allowed(pl, database, 0);
    will_write(pl, database, name);
    add_lock(pl, database, name, true);
}

Definition *reread_definition(Planner *pl, const Definition *definition) {
    const char *text =
        definition_text(pl->arena, definition, (PrintStyle){.database = pl->request->database});
    Statement *statement =
        parse_statement_text(str_of(text), &(ParseOptions){.arena = pl->arena, .error = pl->error});
    if (!statement) return NULL;
    statement->create.definition.name = definition->name;
    return &statement->create.definition;
}

/* Bytes that are not UTF-8 can only be in quotes, where an escape stands for them. */
static const char *saved_text(Planner *pl, const Definition *definition) {
    Buf out = {0};
    const char *text = definition_text(pl->arena, definition, (PrintStyle){0});
    const AstTableName *strayed = &definition->strayed_to;
    if (strayed->name)
        text = arena_printf(pl->arena, STRAY_HEADING "%s; %s",
                            qualified_name(pl->arena, strayed->database, strayed->name), text);
    for (Str rest = str_of(text); rest.len;) {
        size_t length = utf8_decode(rest, &(uint32_t){0});
        if (length)
            buf_append(&out, rest.ptr, length);
        else
            buf_printf(&out, "\\x%02X", (unsigned char)*rest.ptr);
        rest = (Str){rest.ptr + (length ? length : 1), rest.len - (length ? length : 1)};
    }
    return buf_finish(&out, pl->arena);
}

static void set_temporary(Planner *pl, const Table *table, const char *definition) {
    const char *drop = sql_fill(pl->arena, pl->ddl->drop_table, (const char *[]){table_sql(pl, table)});
    pl->plan->temporary_table = (TemporaryTable){table->name, definition, drop};
    pl->needs_store = true;
}

bool save_definition(Planner *pl, const Definition *d) {
    if (d->temporary) {
        set_temporary(pl, temporary_from_definition(pl, d), saved_text(pl, d));
        return true;
    }
    pl->plan->changes_catalog = true;
    return add_step(pl, pl->ddl->save_object, text_sql(pl, d->name.database),
                    text_sql(pl, d->name.name ? d->name.name : ""), text_sql(pl, saved_text(pl, d)));
}

bool forget_tokens(Planner *pl, const Table *table) {
    if (!pl->ddl->expire_tokens || !catalog_backend(pl->catalog)->has_store) return true;
    return add_step(pl, pl->ddl->expire_tokens, text_sql(pl, table->database), text_sql(pl, table->name), "0",
                    "0");
}

bool forget_definition(Planner *pl, const Table *table) {
    if (table->definition->temporary) {
        set_temporary(pl, table, NULL);
        return true;
    }
    pl->plan->changes_catalog = true;
    return add_step(pl, pl->ddl->forget_object, text_sql(pl, table->database), text_sql(pl, table->name)) &&
           forget_tokens(pl, table);
}

static int by_key(const void *a, const void *b) {
    int64_t left = ((const ObjectLock *)a)->key, right = ((const ObjectLock *)b)->key;
    return (left > right) - (left < right);
}

/* The version's row is written last, so that long statements on different tables do not wait for each other.
 */
bool finish_write(Planner *pl) {
    const BackendState *backend = catalog_backend(pl->catalog);
    Plan *plan = pl->plan;
    Plan body = *plan;
    plan->steps.items = NULL;
    plan->steps.count = plan->steps.capacity = 0;

    bool creates_store = !backend->has_store && (plan->changes_catalog || pl->needs_store);
    for (const char *const *sql = pl->ddl->create_store; creates_store && *sql; sql++)
        vec_push(pl->arena, &plan->steps, (Step){STEP_EXECUTE, *sql, .is_scratch = true});
    plan->changes_catalog |= creates_store;
    if (pl->locks.count) qsort(pl->locks.items, pl->locks.count, sizeof *pl->locks.items, by_key);
    if (pl->ddl->guard && backend->was_read && (backend->has_store || creates_store))
        vec_push(pl->arena, &plan->steps,
                 (Step){STEP_EXECUTE, pl->ddl->guard(pl->arena, pl->locks, backend->version),
                        .rides_along = true});
    vec_each (step, body.steps) vec_push(pl->arena, &plan->steps, *step);
    if (plan->changes_catalog &&
        !add_step(pl, pl->ddl->count_change, arena_printf(pl->arena, "%" PRId64, backend->version + 1)))
        return false;
    for (size_t i = 0; pl->ddl->drop_stage && i < pl->stages.count; i++) {
        const char *stage = table_sql(pl, pl->stages.items[i]);
        vec_push(pl->arena, &plan->steps,
                 (Step){STEP_EXECUTE, sql_fill(pl->arena, pl->ddl->drop_stage, &stage), .is_cleanup = true});
    }
    return true;
}
